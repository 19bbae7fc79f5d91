"""The Python names of release 1.1, and a pickle that it wrote."""

import inspect
import pickle
from operator import attrgetter
from pathlib import Path

import coordlife as cl

PARAMETERS = {
    "Pattern": ["source", "rule", "seed"],
    "Pattern.advance": ["generations", "engine"],
    "Pattern.animate": ["generations"],
    "Pattern.cells": [],
    "Pattern.census": ["generations"],
    "Pattern.components": ["reach"],
    "Pattern.find": ["object"],
    "Pattern.from_cells": ["cells", "rule"],
    "Pattern.from_numpy": ["array", "rule", "origin"],
    "Pattern.identify": ["generations"],
    "Pattern.replace": ["object", "replacement"],
    "Pattern.rle": [],
    "Pattern.save": ["path"],
    "Pattern.shift": ["dx", "dy"],
    "Pattern.to_numpy": ["bounds"],
    "Pattern.transform": ["name"],
    "Pattern.with_rule": ["rule"],
    "search": ["count", "rule", "symmetry", "root", "first"],
    "set_limits": ["max_memory", "threads"],
}
ATTRIBUTES = {
    "Pattern": ["bounds", "generation", "name", "population", "rule"],
    "Animation": ["gif"],
    "Census": ["fate", "generation", "population", "objects", "names"],
    "Growth": ["kind", "period", "speed"],
    "Haul": [
        "rule",
        "symmetry",
        "root",
        "soups",
        "indices",
        "objects",
        "notable",
        "samples",
        "names",
        "longest",
        "text",
    ],
    "Identity": [
        "kind",
        "period",
        "dx",
        "dy",
        "speed",
        "apgcode",
        "name",
        "min_population",
        "max_population",
        "mod",
        "heat",
        "rotor",
        "stator",
        "volatility",
        "generation",
        "searched",
        "growth",
    ],
    "Longest": ["generation", "index"],
}


def test_each_call_keeps_its_parameters():
    for name, promised in PARAMETERS.items():
        found = [
            each for each in inspect.signature(attrgetter(name)(cl)).parameters if each != "self"
        ]
        assert found[: len(promised)] == promised, name


def test_each_class_keeps_its_attributes():
    for name, promised in ATTRIBUTES.items():
        kind = getattr(cl, name)
        assert set(promised) <= {*dir(kind), *getattr(kind, "__dataclass_fields__", ())}, name
    assert issubclass(cl.LimitError, Exception) and callable(cl.Haul.soup)


def test_a_pickle_opens_whole():
    wire = pickle.loads((Path(__file__).parents[1] / "fixtures/1.1/wire.pickle").read_bytes())
    assert (wire.rule, wire.generation, wire.bounds) == ("WireWorld", 7, (-3, 4, 0, 4))
    assert wire.to_numpy().tolist() == [[2, 1, 3, 3]]
