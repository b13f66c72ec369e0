"""What is written reads back, and nothing is lost when writing fails."""

import csv
import json
import math
import os
import pty
import resource
import signal
import subprocess
import time
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image


def binomials(side):
    return [[math.comb(row + col, row) for col in range(side)] for row in range(side)]


def test_tables_read_back(command):
    table, out = "table --of from-start --size", command.folder
    for name in ["t.csv", "t.json"]:
        command(f"{table} 50x50 -o {name}")
    assert [list(map(int, row)) for row in csv.reader((out / "t.csv").read_text().splitlines())] == binomials(50)
    assert [list(map(int, row)) for row in json.loads((out / "t.json").read_text())["values"]] == binomials(50)
    command(f"{table} 34x34 -o t.npy")
    assert np.load(out / "t.npy").tolist() == binomials(34)
    command(f"{table} 50x50 --mod 2^64 -o t.npy")
    assert np.load(out / "t.npy").tolist() == [[ways % 2**64 for ways in row] for row in binomials(50)]
    command(f"{table} 50x50 --approx -o t.npy")
    np.testing.assert_allclose(np.load(out / "t.npy"), np.array(binomials(50), float), 1e-12)
    command(f"{table} 600x600 --log10 --wall 0,599 -o t.npy")
    np.testing.assert_allclose(np.load(out / "t.npy")[[0, 599], -1], [-np.inf, math.log10(math.comb(1198, 599) - 1)])
    command(f"{table} 20x20 -o t.asc")
    assert np.loadtxt(out / "t.asc", skiprows=6).tolist() == binomials(20)


@pytest.mark.parametrize("options", ["36x36 -o t.npy", "600x600 --approx -o t.npy", "30x30 -o t.asc"])
def test_values_too_large_for_the_format_are_refused(command, options):
    assert "--log10" in command.refusal(f"table --of from-start --size {options}")
    assert os.listdir(command.folder) == ["examples"]


def test_a_share_keeps_its_digits_below_the_range_of_doubles(command):
    corner = command("table --size 600x600 --of share").split("\n")[0].split()[-1]
    assert corner == f"{10**359 / math.comb(1198, 599):.11f}e-359"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("count --size 3x3", {"count": "6"}),
        ("count --size 3x3 --start all --reachable", {"reachable": "9"}),
        ("judge commute examples/commute.txt", {"answers": ["26"]}),
        ("paths --size 1x2 --all", {"paths": [[[0, 0], [0, 1]]]}),
        ("paths --size 2x2 --one-based --rank '1,1 2,1 2,2'", {"rank": "1"}),
        ("route --size 1x2", {"length": 1, "cells": [[0, 0], [0, 1]]}),
        ("route --size 1x2 --wall 0,1", {"length": None, "cells": []}),
        ("series --steps E,N --goal n,k --terms 2", {"offset": 0, "terms": [["1"], ["1", "2"]]}),
        (
            "table --size 1x2 --of to-goal --goal 0,0 --log10",
            {"of": "to-goal", "rows": 1, "cols": 2, "values": [[0, None]]},
        ),
    ],
)
def test_json(command, line, expected):
    assert json.loads(command(f"{line} --json")) == expected


def test_a_heat_map_tells_walls_and_empty_cells_from_low_counts(command):
    command("table --of from-start -o t.png", ".#.\n.#.\n..#\n..." + "\n")
    image = Image.open(command.folder / "t.png").convert("RGB")
    assert image.size == (288, 384)
    low, wall, empty, high = (
        image.getpixel((96 * col + 9, 96 * row + 9)) for row, col in [(0, 0), (0, 1), (0, 2), (3, 2)]
    )
    assert len({low, wall, empty, high}) == 4
    assert sum(wall) < sum(low) < sum(high) < sum(empty)


def test_characters_stay_text_in_a_figure(command):
    command("paths --wall-chars '#' --all -o t.svg", "<&>\n]'\x01\n")
    figure = ElementTree.parse(command.folder / "t.svg")
    assert {"<", "&", ">", "]", "'"} <= {element.text for element in figure.findall(".//{*}text")}
    assert len(figure.findall(".//{*}polyline")) == 2 * 3


def test_samples_are_fixed_by_their_seed(command):
    # The first draws of mt19937_64 with seed 5489 end in the bits 110, 100 and 000.
    assert command("paths --size 3x3 --sample 2 --seed 5489").split("\n") == [
        command(f"paths --size 3x3 --nth {rank}") for rank in (4, 0)
    ]
    done = command.run("paths --size 9x9 --sample 3")
    assert (
        command(f"paths --size 9x9 --sample 3 --seed {done.stderr.split()[-1].decode()}") + "\n" == done.stdout.decode()
    )


def test_a_full_disk_leaves_the_old_file(command):
    old = command.folder / "t.csv"
    old.write_text("old")
    command.refusal(
        "table --size 99x99 --of through -o t.csv",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)),
    )
    assert (old.read_text(), sorted(os.listdir(command.folder))) == ("old", ["examples", "t.csv"])


def test_ctrl_c_leaves_the_old_file(command, interruptible):
    old = command.folder / "t.csv"
    old.write_text("old")
    with subprocess.Popen(
        [command.path, "table", "--size", "700x700", "--of", "from-start", "-o", "t.csv"], cwd=command.folder
    ) as process:
        while not list(command.folder.glob(".gridpaths*")):
            assert process.poll() is None
            time.sleep(0.001)
        process.send_signal(signal.SIGINT)
    assert (process.returncode, old.read_text(), len(os.listdir(command.folder))) == (-signal.SIGINT, "old", 2)


def test_the_input_is_never_overwritten(command):
    (command.folder / "in.csv").write_text("0,0\n")
    (command.folder / "link.csv").symlink_to("in.csv")
    assert "is the input" in command.refusal("table in.csv --of through -o link.csv", code=2)


def test_standard_output_may_close_but_not_fail(command):
    with open("/dev/full", "w") as full:
        assert "standard output" in command.refusal("count --size 3x3", stdout=full)
    done = subprocess.run(
        f"set -o pipefail; {command.path} paths --size 40x40 --all | head -1",
        shell=True,
        executable="bash",
        capture_output=True,
    )
    assert (done.returncode, done.stderr, len(done.stdout.split())) == (0, b"", 79)


@pytest.mark.parametrize(
    ("grid", "cause"),
    [("#.\n..\n", "the start 0,0 is a wall"), (".#\n#.\n", "has no exit"), ("..#\n.#.\n#..\n", "no further than 0,1")],
)
def test_a_zero_explains_itself_on_a_terminal(command, grid, cause):
    ours, theirs = pty.openpty()
    assert command.run("count", grid, stderr=theirs).stdout == b"0\n"
    assert cause in os.read(ours, 999).decode()


def test_no_route_explains_itself_and_shows_its_ends(command):
    ours, theirs = pty.openpty()
    assert command.run("route --moves 8", ".#\n#.\n", stderr=theirs).stdout == b"none\n"
    assert "--cut-corners would let them" in os.read(ours, 999).decode()
    assert command("route -o none.svg", "#.\n..\n") == "none"
    assert ">start<" in (command.folder / "none.svg").read_text()


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("route --size 2x2 -o r.jpg", "drawn as .png or .svg"),
        ("count --size 2x2 --start S", "value:S"),
        ("count --size 2x2 --moves a=,5", "is not a move"),
        ("count --rule uphill --by 0..1", "give one number"),
        ("series --steps E,N --goal n,n --within '|x-y|<=2'", "character 1: write abs(a)"),
    ],
)
def test_a_common_slip_gets_its_remedy(command, line, advice):
    assert advice in command.refusal(line, code=2)


def test_long_work_shows_progress_on_a_terminal(command):
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [command.path, *["count", "--size", "1e8x3000", "--moves", "E,S,SW", "--mod", "7"]], stderr=theirs
    ) as process:
        shown = os.read(ours, 999).decode()
        process.kill()
    assert "left" in shown
