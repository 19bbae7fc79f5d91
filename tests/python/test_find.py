"""The finder's questions, as iterators."""

import _thread
import threading

import coordlife as cl
import pytest


def endless(**options):
    """A search that has no result, and would take ages to prove that."""
    return cl.find.ship(period=19, move=(0, 1), size=(40, 40), **options)


def test_an_oscillator_and_a_ship():
    finder = cl.find.oscillator(period=2, size=(3, 3))
    assert [found.identify().name for found in finder] == ["blinker"]
    assert (finder.outcome, finder.complete, finder.covered) == ("found", True, 1)
    ship = next(cl.find.ship(period=4, move=(1, 1), size=(4, 4), rule="HighLife"))
    assert ship.rule == "B36/S23" and ship[4] == ship.shift(1, 1)


def test_a_finder_that_ends_with_nothing_has_proved_it():
    finder = cl.find.oscillator(period=3, size=(4, 4), symmetry="C2")
    assert finder.outcome == "stopped"
    assert list(finder) == [] and finder.outcome == "none"


@pytest.mark.parametrize("threads", [1, 3])
def test_no_still_life_is_lost_or_given_twice(threads):
    found = list(cl.find.still_life(10, threads=threads))
    assert len(found) == len({each.identify().apgcode for each in found}) == 25


def test_a_drawing_is_completed():
    half = cl.Pattern("2o$obo$2bo!")
    dead = cl.Pattern.from_cells([(1, 2)])
    whole = next(cl.find.stable(half, dead=dead))
    assert whole[1] == whole and half - whole == cl.Pattern() and not whole & dead


def test_a_parent_is_under_the_rule_of_its_child():
    child = cl.Pattern("glider", rule="HighLife")
    assert next(cl.find.parent(child, generations=2))[2] == child


def test_a_collision_and_a_catalyst():
    gliders = next(cl.find.collision(gliders=2, makes="pond"))
    assert gliders.population == 10 and gliders[200].identify().name == "pond"
    glider = cl.Pattern("glider")
    places = cl.find.catalyst(glider, catalysts=["eater"], generations=20)
    assert any(place[60] == place - glider for place in places)


def test_a_timeout_is_not_taken_for_a_proof():
    finder = endless(timeout=0.05)
    with pytest.raises(TimeoutError):
        next(finder)
    assert (finder.outcome, finder.complete) == ("stopped", False)


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_search_which_can_then_go_on(threads):
    finder = endless(threads=threads)
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.1, _thread.interrupt_main).start()
            next(finder)
    assert not finder.complete


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: cl.find.oscillator(period=2, size=(3, 3), symmetry="C3"), "C3"),
        (lambda: cl.find.oscillator(period=-2, size=(3, 3)), "not negative"),
        (lambda: cl.find.ship(period=4, move=(0, 0), size=(4, 4)), "must move"),
        (lambda: cl.find.still_life(4, rule="B0/S"), "B0"),
        (lambda: cl.find.still_life(4, timeout=-1), "timeout"),
        (lambda: cl.find.parent(cl.Pattern("glider", rule="B3/S23:T9,9")), "board"),
    ],
)
def test_a_question_that_cannot_be_asked_is_refused_at_once(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
