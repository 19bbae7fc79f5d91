"""Finding, naming and counting."""

import runpy
from collections import Counter
from pathlib import Path

import coordlife as cl

GLIDER = cl.Pattern("bo$2bo$3o!")
BLOCK = cl.Pattern("2o$2o!")


def test_identify_has_the_keys_of_each_kind():
    ship = GLIDER.identify()
    assert (ship.name, ship.dx, ship.speed, ship.mod) == ("glider", 1, "c/4 diagonal", 2)
    blinker = cl.Pattern("3o!").identify()
    assert (blinker.kind, blinker.rotor, blinker.volatility) == ("oscillator", 4, 0.8)
    assert repr(cl.Pattern("o!").identify()) == "Identity(kind='dies', name='dot', generation=1)"
    assert cl.Pattern("glider gun").identify().growth == cl.Growth(
        kind="gun", period=30, speed=None
    )


def test_the_census_of_the_r_pentomino():
    census = cl.Pattern("b2o$2o$bo!").census()
    assert (census.fate, census.generation, census.population) == ("settled", 1103, 116)
    assert (census.objects["xq4_153"], census.names["xs4_33"]) == (6, "block")
    assert cl.Pattern("acorn").census(100).fate == "unsettled"


def test_copies_are_found_and_replaced():
    other = GLIDER[1].transform("rcw").shift(20, 0)
    scene = GLIDER | other | BLOCK.shift(0, 20)
    assert set(scene.find(GLIDER)) == {GLIDER, other}
    assert set(scene.components()) == {GLIDER, other, BLOCK.shift(0, 20)}
    assert scene.components(30) == [scene]
    assert scene.replace(GLIDER, BLOCK).census().objects == {"xs4_33": 3}


def test_a_search_is_the_sum_of_its_soups():
    haul = cl.search(40, rule="b2-as12", symmetry="C2_4", root="k_test_", first=7)
    each = (Counter(haul.soup(index).census().objects) for index in range(7, 47))
    assert haul.objects == sum(each, Counter())
    assert (haul.soups, haul.indices, haul.rule) == (40, [(7, 46)], "B2-a/S12")
    assert haul.soup(haul.longest.index).census().generation == haul.longest.generation
    assert "@NUM_SOUPS 40" in haul.text


def test_rules_with_more_states_or_a_wider_reach_are_searched():
    for rule in ["g7b34s12", "r2b7t8s6t9", "g4r2b7t9s6t9"]:
        haul = cl.search(10, rule=rule, root="2015-06-07 08:09 #")
        each = (Counter(haul.soup(index).census().objects) for index in range(10))
        assert haul.objects and haul.objects == sum(each, Counter())
        assert f"@RULE {rule}\n" in haul.text


def test_the_example_finds_the_two_glider_mess():
    example = Path(__file__).parents[2] / "docs/examples/collisions.py"
    longest = runpy.run_path(str(example), run_name="__main__")["longest"]
    census = longest.census()
    assert census.objects["xq4_153"] == 4
    # It lasts for 530 generations from when the gliders first touch.
    assert 530 <= census.generation < 590
    manual = (example.parents[1] / "python.md").read_text()
    assert example.read_text().partition("\n\n")[2] in manual


def test_the_first_code_of_the_manual_holds(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text()
    monkeypatch.chdir(tmp_path)
    exec(manual.split("```python")[1].split("```")[0], {})
    assert cl.Pattern("longest.rle").rule == "B36/S23"
