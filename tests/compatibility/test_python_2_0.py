"""The Python names that release 2.0 added, and a pickle that it wrote."""

import inspect
import pickle
from pathlib import Path

import coordlife as cl

QUESTIONS = {
    "oscillator": "period size symmetry rule",
    "ship": "period move size symmetry rule",
    "still_life": "cells rule",
    "stable": "pattern dead",
    "parent": "pattern generations bounds margin orphan smallest",
    "collision": "gliders makes generations rule",
    "catalyst": "pattern catalysts generations survives_for",
}


def test_each_question_keeps_its_parameters():
    for name, promised in QUESTIONS.items():
        found = inspect.signature(getattr(cl.find, name)).parameters
        assert {*promised.split(), "timeout", "threads"} <= {*found}, name


def test_a_finder_keeps_its_attributes():
    finder = cl.find.still_life(5)
    assert [boat.population for boat in finder] == [5]
    assert (finder.outcome, finder.complete, finder.covered) == ("found", True, 1.0)
    assert hasattr(finder, "partial")


def test_an_entry_keeps_its_attributes():
    loafer = cl.library("loafer c/7")[0]
    assert (loafer.name, loafer.kind, loafer.period) == ("Loafer", "spaceship", 7)
    assert (loafer.discoverer, loafer.year, loafer.rule) == ("Josh Ball", 2013, "B3/S23")
    assert loafer.population == loafer.pattern.population == 20
    for name in ["other_names", "speed", "apgcode", "description"]:
        assert hasattr(loafer, name), name


def test_a_pickle_opens_whole():
    marked = pickle.loads((Path(__file__).parents[1] / "fixtures/2.0/marked.pickle").read_bytes())
    assert (marked.rule, marked.generation, marked.bounds) == ("LifeHistory", 7, (-3, 4, 0, 4))
    assert marked.to_numpy().tolist() == [[2, 1, 4, 6]]
