import doctest
import math
import os
import signal
import threading
import typing
from decimal import Decimal

import gridpaths
import numpy as np
import pytest
from gridpaths import _keywords, _settings
from PIL import Image

HEIGHTS = np.array([[92, 85, 71], [80, 90, 64], [73, 69, 8]])


@pytest.mark.parametrize(
    "grid",
    [
        *(HEIGHTS.astype(kind) for kind in ["u1", "i1", ">i2", "u4", "u8", "f2", "f4", ">f8", "g", object, str]),
        np.asfortranarray(HEIGHTS),
        HEIGHTS[::-1, ::-1].copy()[::-1, ::-1],
        np.repeat(HEIGHTS, 2, axis=1)[:, ::2],
        HEIGHTS + 2**62,
        HEIGHTS.tolist(),
        [[2**60 + 1, 2**60, 71.5], [80, None, 64], [73, 69, 8]],
        ["92 85 71", "80 90 64", "73 69 8"],
        "92,85,71\n80,90,64\n73,69,8\n",
    ],
)
def test_every_form_of_grid(grid):
    assert gridpaths.table(grid, rule="downhill", of="through").tolist() == [[2, 1, 1], [1, 0, 1], [1, 1, 2]]


def test_characters_masks_and_files(root):
    rows = ["...", ".#.", "..."]
    masked = np.ma.masked_equal([[0, 0, 0], [0, 7, 0], [0, 0, 0]], 7)
    for grid in [rows, np.array(rows), np.array(rows, "S"), [list(row) for row in rows], masked, masked.mask]:
        assert gridpaths.count(grid) == 2
    assert gridpaths.judge(root / "examples/downhill.txt", 1520) == 14
    assert gridpaths.judge("3 4\n2 2\n", "commute") == [5, 2]


def test_keywords():
    assert gridpaths.count(size=(9000, 9000)) == math.comb(17998, 8999)
    assert gridpaths.count(size=(600, 600), approx=True) == Decimal("9.9210086629e358")
    assert gridpaths.count(size=(3, 3), wall=np.array([[1, 1], [0, 2]]), mod=10**9 + 7) == 1
    assert gridpaths.count(size=(2, 2), moves=["E", (1, 0), "SE"], wall=(0, 1), cut_corners=False) == 1
    assert gridpaths.count(size=(3, 3), close=((0, 0), (0, 1)), forbid=[["S", "S"]]) == 2
    assert (
        gridpaths.count(size=(1, 2), moves=4, length=range(4))
        == gridpaths.count(size=(1, 2), moves=4, length=(0, 3))
        == 2
    )
    assert gridpaths.count(["a.", ".."], rule="arrows", legend={"a": ["E", "S"], ".": "S"}) == 1
    assert gridpaths.series(steps=[(1, 0), (0, 1)], goal=("n", "k"), within=["y<=x"], terms=3) == [
        [1],
        [1, 1],
        [1, 2, 2],
    ]


def test_the_typed_keywords_are_the_librarys():
    for command, known in zip(_settings.Command, _settings.KEYWORDS, strict=True):
        hints = getattr(_keywords, command.name.title())
        elsewhere = {"no_header", "no_cut_corners", "rank", "print", "scenarios" if command.name == "route" else ""}
        assert set(typing.get_type_hints(hints)) == set(known) - elsewhere


def test_tables_never_wrap_or_round():
    assert gridpaths.table(size=(40, 40), of="from-start")[-1, -1] == math.comb(78, 39)
    with pytest.raises(gridpaths.InputError, match="log10=True"):
        gridpaths.table(size=(600, 600), of="from-start", approx=True)


def test_paths():
    assert next(gridpaths.paths(size=(2, 99))) == [*((0, col) for col in range(99)), (1, 98)]
    assert len(list(gridpaths.paths(size=(9, 9), limit=7))) == len(list(gridpaths.paths(size=(9, 9), sample=7))) == 7
    [path] = gridpaths.paths(size=(40, 40), nth=10**22)
    assert gridpaths.rank(size=(40, 40), path=path) == 10**22
    with pytest.raises(gridpaths.InputError, match="only 6"):  # str() would refuse so long an int
        gridpaths.paths(size=(3, 3), nth=10**4400)


def test_routes_and_pictures(root, tmp_path):
    floor = root / "examples/floor.map"
    planner = gridpaths.Planner(floor)
    assert planner.route((2, 2), (4, 6)) == gridpaths.route(floor, start=(2, 2), goal=(4, 6), output=tmp_path / "r.png")
    assert planner.scenarios(root / "examples/floor.map.scen")[0] == planner.route((2, 2), (4, 6))
    assert planner.route((0, 0), (2, 2)) is None
    assert gridpaths.picture(floor, start=(2, 2), goal=(4, 6))._repr_png_() == (tmp_path / "r.png").read_bytes()
    assert "<polyline" in gridpaths.picture(size=(3, 3), nth=1)._repr_svg_()


def test_refusals_speak_python():
    with pytest.raises(gridpaths.InputError, match="with length=, keep the best with shortest=True"):
        gridpaths.count(size=(3, 3), moves=4)
    with pytest.raises(gridpaths.UsageError, match='by= has no meaning with rule="open"'):
        gridpaths.count(size=(3, 3), by=1)
    with pytest.raises(gridpaths.LimitError, match="mod= or approx=True"):
        gridpaths.count(size=(10**13, 10**13))
    with pytest.raises(gridpaths.InputError, match="row 2 has 1 cell"):
        gridpaths.count([[0, 0], [0]])
    with pytest.raises(TypeError, match="turngap"):
        gridpaths.count(size=(3, 3), turngap=2)


def test_a_pillow_image_is_read_as_its_file_is():
    image = Image.fromarray(np.array([[255, 255, 255], [255, 0, 255], [255, 255, 255]], np.uint8))
    assert [gridpaths.count(image.convert(mode)) for mode in ("1", "L", "RGBA")] == [2, 2, 2]


def test_what_is_drawn_is_what_is_returned(tmp_path):
    drawn = gridpaths.paths(size=(4, 4), sample=3, seed=5, output=tmp_path / "paths.svg")
    assert list(drawn) == list(gridpaths.paths(size=(4, 4), sample=3, seed=5))
    assert gridpaths.route(size=(4, 4), output=tmp_path / "route.png") == gridpaths.route(size=(4, 4))
    assert len(list(tmp_path.iterdir())) == 2


def test_another_thread_runs_meanwhile_and_ctrl_c_interrupts(interruptible):
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        gridpaths.count(size=(10**9, 3000), moves="E,S,SW", mod=7)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_docs_examples(root, monkeypatch, page):
    monkeypatch.chdir(root)
    text = (root / page).read_text().replace("```", "\n")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert results.attempted > 0
    assert results.failed == 0


def test_long_integers_keep_every_digit():
    row = gridpaths.series(steps="E,N,S", length="n", terms=700, within="x>=0")
    assert row == [3**n for n in range(700)]
    assert gridpaths.series(steps="E,N", length="n", terms=700) == [2**n for n in range(700)]


def test_changing_one_path_leaves_the_next_alone():
    found = gridpaths.paths(size=(2, 3))
    next(found).clear()
    assert list(found) == [[(0, 0), (0, 1), (1, 1), (1, 2)], [(0, 0), (1, 0), (1, 1), (1, 2)]]


@pytest.mark.parametrize(("size", "samples"), [("90x90", 300), ("3x9000", 4)])
def test_many_or_long_paths_are_the_commands(command, size, samples):
    found = gridpaths.paths(size=size, sample=samples, seed=4)
    lines = [" ".join(f"{row},{col}" for row, col in path) for path in found]
    assert lines == command(f"paths --size {size} --sample {samples} --seed 4").splitlines()
