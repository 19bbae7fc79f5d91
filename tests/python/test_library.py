"""The library of named patterns."""

import dataclasses
import json
import os
import subprocess
from pathlib import Path

import coordlife as cl
import pytest


def test_an_entry_has_its_facts_and_its_pattern():
    loafer = cl.library("c/7 spaceship")[0]
    assert (loafer.name, loafer.discoverer, loafer.year) == ("Loafer", "Josh Ball", 2013)
    assert loafer.pattern == cl.Pattern("loafer")
    assert loafer.pattern.identify().apgcode == loafer.apgcode
    assert loafer in {loafer}


def test_the_entries_are_those_of_the_command_line():
    printed = subprocess.check_output([os.environ["COORDLIFE"], "patterns", "guns", "--json"])
    entries = [dataclasses.asdict(entry) for entry in cl.library("guns")]
    assert json.loads(json.dumps(entries)) == json.loads(printed)["patterns"]


def test_no_words_give_every_entry_and_strange_ones_none():
    assert len(cl.library()) > 1900
    assert cl.library("xyzzy") == []


def test_an_entry_keeps_its_rule_and_is_not_hidden_by_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Bomber").write_text("3o!")
    bomber = cl.library("bomber")[0].pattern
    assert (bomber.rule, bomber.identify().name) == ("B36/S23", "bomber")


def test_the_analyses_name_a_whole_pattern():
    assert cl.Pattern("gun")[47].transform("rcw").identify(2000).name == "Gosper glider gun"
    assert cl.Pattern("honey farm").census().name == "honey farm"


@pytest.mark.parametrize("heading", ["The library of patterns", "Finding patterns"])
def test_the_code_of_the_manual_holds(heading):
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text()
    exec(manual.split(f"## {heading}\n")[1].split("```python\n")[1].split("```")[0], {})
