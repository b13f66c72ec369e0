"""Pictures over terrain, their legends, and tables of fractions and negative sums."""

import json
import os
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

START, GOAL, PATH = (0, 112, 222), (232, 110, 0), (226, 48, 38)


def picture(command, line, grid=None):
    if grid is not None:
        np.save(command.folder / "grid.npy", grid)
    command(f"{line} {'' if grid is None else 'grid.npy'} -o out.png")
    return np.asarray(Image.open(command.folder / "out.png").convert("RGB")).astype(int)


def words(command, line, given=b""):
    command(f"{line} -o out.svg", given)
    return [element.text for element in ElementTree.parse(command.folder / "out.svg").findall(".//{*}text")]


def has(pixels, colour):
    return (pixels == colour).all(axis=-1).any()


def test_costs_lie_beneath_a_route(command):
    costs = np.ones((100, 100))
    costs[50:, :50], costs[50:, 50:] = 5, 9
    pixels = picture(command, "route --metric cost --goal 0,99", costs)
    cheap, middling, dear = pixels[200, 200], pixels[700, 200], pixels[700, 700]
    assert cheap[0] > middling[0] > dear[0] > 50
    assert len(set(dear)) == 1
    assert has(pixels[:9], PATH)


def test_hills_are_lit_from_the_top_left_and_the_highest_count_stands_out(command):
    rows, cols = np.mgrid[:100, :100]
    pixels = picture(command, "table --rule downhill --of from-start --start 90,5", -np.hypot(rows - 50, cols - 50))
    assert pixels[300, 300, 0] > pixels[600, 600, 0] + 30
    cells = pixels[4:900:9, 4::9]
    grey = (cells == cells[..., :1]).all(axis=-1) & (cells[..., 0] < 255)
    assert cells[99, 0, 1] > cells[grey].max() + 20


def test_a_table_marks_its_ends_and_has_a_legend_where_there_is_room(command):
    pixels = picture(command, "table --size 30x30 --of through --start 3,4 --goal 20,25")
    assert has(pixels[90:120, 120:150], START)
    assert has(pixels[600:630, 750:780], GOAL)
    assert has(pixels[900:], START)
    assert not has(picture(command, "table --size 30x30 --of from-start"), GOAL)
    assert picture(command, "table --size 30x3 --of through").shape == (900, 90, 3)


@pytest.mark.parametrize(
    ("options", "ticks"),
    [
        ("--size 100x139 --of distance", ["0", "50", "100", "150", "200"]),
        ("--size 100x100 --of from-start", ["1", "1e10", "1e20", "1e30", "1e40", "1e50"]),
        ("--size 100x100 --of share", ["1e-6", "1e-5", "1e-4", "0.001", "0.01", "0.1", "1"]),
        ("--size 1x100 --of from-start", ["1"]),
    ],
)
def test_ticks_are_round(command, options, ticks):
    assert [word for word in words(command, f"table {options}") if word[0].isdigit()] == ticks


def test_a_path_that_wraps_leaves_by_one_edge_and_comes_in_at_the_other(command):
    line = "route --size 3x9 --wrap --start 1,1 --goal 1,7"
    row = picture(command, line)[144]
    assert has(row[:3], PATH)
    assert has(row[-3:], PATH)
    assert not has(row[300:560], PATH)
    words(command, line)
    assert len(ElementTree.parse(command.folder / "out.svg").findall(".//{*}polyline")) == 2 * 2


def test_fractions_in_every_format(command):
    line = "table --size 2x2 --of from-start --weight '1/2 if drow else 3'"
    assert command(line) == "1 3\n1/2 3"
    assert json.loads(command(f"{line} --json"))["values"] == [["1", "3"], ["1/2", "3"]]
    assert "1/2" in words(command, line)
    for name in ["t.csv", "t.npy", "t.asc"]:
        command(f"{line} -o {name}")
    assert (command.folder / "t.csv").read_text() == "1,3\n1/2,3\n"
    assert np.load(command.folder / "t.npy").tolist() == [[1, 3], [0.5, 3]]
    assert np.loadtxt(command.folder / "t.asc", skiprows=6).tolist() == [[1, 3], [0.5, 3]]
    assert float(command(f"{line} --exact --log10").split()[2]) == pytest.approx(np.log10(0.5))


def test_negative_totals_in_every_format(command):
    line = "table --size 2x2 --of from-start --total 'dcol - 3drow'"
    assert command(line) == "0 1\n-3 -4"
    assert [float(word) for word in command(f"{line} --approx").split()] == [0, 1, -3, -4]
    assert "-4" in words(command, line)
    command(f"{line} -o t.npy")
    assert np.load(command.folder / "t.npy").tolist() == [[0, 1], [-3, -4]]
    assert "negative" in command.refusal(f"{line} --log10", code=2)


def test_flows_and_detours_are_drawn_wherever_the_corners_are(command):
    room = "type octile\nheight 2\nwidth 3\nmap\n@..\n..@\n"
    assert "Expected visits" in words(command, "table --of flow --pairs --shortest --start all --goal all", room)
    (command.folder / "s.scen").write_text("version 1\n0 m 3 2 1 0 0 1 2\n")
    assert "start" not in words(command, "table --of flow --scenarios s.scen", room)
    assert "start" in words(command, "table --of detour --start 0,2 --goal 1,0", room)


@pytest.mark.parametrize("option", ["--wall @", "--start @", "--goal @", "--via @", "--scenarios "])
def test_the_output_spares_every_input(command, option):
    text = "version 1\n0 m 3 3 0 0 1 1 2\n" if "scen" in option else "1,1\n"
    (command.folder / "list.txt").write_text(text)
    os.link(command.folder / "list.txt", command.folder / "same.csv")
    for output in ["./list.txt", "same.csv"]:
        assert "input" in command.refusal(f"table --size 3x3 --of flow {option}list.txt -o {output}", code=2)
    assert (command.folder / "list.txt").read_text() == text
