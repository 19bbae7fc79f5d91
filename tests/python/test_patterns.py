"""Making, changing and storing patterns."""

import copy
import doctest
import pickle
import random
from collections import Counter

import coordlife as cl
import numpy as np
import pytest

GLIDER = cl.Pattern("bo$2bo$3o!")
WIRE = cl.Pattern("x = 4, y = 1, rule = WireWorld\nBA2C!").shift(-7, 9)


def step(cells):
    around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    counts = Counter((x + dx, y + dy) for x, y in cells for dx, dy in around)
    return {cell for cell, count in counts.items() if count == 3 or (count == 2 and cell in cells)}


def random_cells(seed):
    chance = random.Random(seed)
    return {(chance.randrange(-9, 9), chance.randrange(-9, 9)) for _ in range(150)}


def test_the_docstring_holds():
    assert doctest.testmod(cl) == (0, 3)


@pytest.mark.parametrize("engine", ["auto", "coords", "tiles", "hashlife"])
def test_it_runs_as_a_plain_set_does(engine):
    cells = random_cells(1)
    later = cl.Pattern.from_cells(cells).advance(60, engine=engine)
    for _ in range(60):
        cells = step(cells)
    assert (set(later), later.generation, later.population) == (cells, 60, len(cells))


def test_the_operators_are_those_of_sets():
    a, b = random_cells(2), random_cells(3)
    p, q = cl.Pattern.from_cells(a), cl.Pattern.from_cells(b)
    assert [set(each) for each in (p | q, p & q, p ^ q, p - q)] == [a | b, a & b, a ^ b, a - b]
    assert set(p[-3:4, :2]) == {(x, y) for x, y in a if -3 <= x < 4 and y < 2}
    assert not p[4:4, :] and p[:, :] == p and cl.Pattern().bounds is None
    assert all(((x, 0) in p) == ((x, 0) in a) == bool(p[x, 0]) for x in range(-9, 9))


@pytest.mark.parametrize(
    ("name", "image"),
    {
        "identity": (1, 2),
        "flip_x": (-1, 2),
        "flip_y": (1, -2),
        "rot180": (-1, -2),
        "rcw": (-2, 1),
        "rccw": (2, -1),
        "swap_xy": (2, 1),
        "swap_xy_flip": (-2, -1),
    }.items(),
)
def test_a_transform_is_about_the_origin(name, image):
    assert cl.Pattern.from_cells([(1, 2)]).transform(name).cells() == [image]


def test_equality_is_of_the_cells_and_the_rule():
    assert len({GLIDER, GLIDER[4].shift(-1, -1), cl.Pattern("#N Mine\nbo$2bo$3o!")}) == 1
    assert GLIDER not in (GLIDER.shift(1, 0), GLIDER.with_rule("HighLife"), "bo$2bo$3o!")
    assert GLIDER.with_rule("B3/S23:T8,8")[32] == GLIDER.with_rule("B3/S23:T8,8")


def test_no_cell_beyond_the_plane_is_alive():
    assert (1, 0) in GLIDER
    assert (2**62, 0) not in GLIDER and (1, -(2**70)) not in GLIDER


def test_every_kind_of_source_opens(tmp_path):
    path = tmp_path / "glider.cells"
    path.write_text(".O\n..O\nOOO\n")
    assert {cl.Pattern(each) for each in (path, str(path), path.read_bytes())} == {GLIDER}
    assert cl.Pattern("xq4_153").population == cl.Pattern("glider").population == 5
    assert cl.Pattern("soup:8x8", seed=1) != cl.Pattern("soup:8x8")
    assert cl.Pattern("soup:C1/abc", rule="b36s23").rule == "B36/S23"


def test_a_rule_table_is_found_in_the_current_folder(tmp_path, monkeypatch):
    table = "@RULE Up\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
    (tmp_path / "Up.rule").write_text(table)
    monkeypatch.chdir(tmp_path)
    pickled = pickle.dumps(cl.Pattern.from_cells([(0, 0)], "Up"))
    (tmp_path / "Up.rule").unlink()
    assert pickle.loads(pickled)[1][0, 0] == 2


@pytest.mark.parametrize("ending", ["rle", "lif", "life", "csv", "mc", "rle.gz", "png"])
def test_a_saved_file_opens_again(tmp_path, ending):
    path = tmp_path / f"a.{ending}"
    cl.Pattern("o!").save(path)
    GLIDER.shift(-5, 3).save(path)
    assert cl.Pattern(path) == GLIDER.shift(-5, 3)
    assert list(tmp_path.iterdir()) == [path]


def test_what_a_file_cannot_hold_is_a_warning(tmp_path):
    with pytest.warns(UserWarning, match="cannot hold the position"):
        GLIDER.shift(1, 1).save(tmp_path / "a.cells")


def test_pickles_and_copies_keep_everything_at_any_size():
    huge = cl.Pattern("glider gun")[10**18]
    assert huge.population > 10**17
    for pattern in (huge, WIRE[1], GLIDER.with_rule("B3/S23:K20*,10"), cl.Pattern()):
        for again in (pickle.loads(pickle.dumps(pattern)), copy.deepcopy(pattern)):
            assert (again, again.generation) == (pattern, pattern.generation)


def test_arrays_go_both_ways_with_states():
    assert GLIDER.to_numpy().tolist() == [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    assert WIRE.to_numpy().tolist() == [[2, 1, 3, 3]]
    assert WIRE.to_numpy((-8, 9, -7, 10)).tolist() == [[0, 2], [0, 0]]
    assert cl.Pattern.from_numpy([[2, 1, 3, 3]], "WireWorld", origin=(-7, 9)) == WIRE
    assert cl.Pattern.from_numpy(cl.Pattern().to_numpy()) == cl.Pattern()
    array = np.random.default_rng(1).random((70, 300)) < 0.5
    assert np.array_equal(cl.Pattern.from_numpy(array.T[::-1]).to_numpy(), array.T[::-1])


def test_a_notebook_gets_a_picture_and_a_gif():
    assert cl.Pattern(GLIDER._repr_png_()) == GLIDER
    assert cl.Pattern()._repr_png_().startswith(b"\x89PNG")
    animation = GLIDER.animate()
    assert animation.gif.startswith(b"GIF89a") and b"NETSCAPE2.0" in animation.gif
    assert "data:image/gif;base64,R0lG" in animation._repr_html_()
