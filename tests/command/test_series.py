import json
import re
from math import comb

import pytest

DYCK = "series --steps 'U=1,1 D=1,-1' --within y>=0 --goal 2n,0"
KING = "series --steps 8 --within x>=0,y>=0 --length n"


def terms(command, line):
    return " ".join(row.partition(" ")[2] for row in command(line).splitlines())


@pytest.mark.parametrize(
    "steps",
    [
        "{(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, \u22121)}",
        "{{1,0,0},{-1,0,0},{0,1,0},{0,-1,0},{0,0,1},{0,0,-1}}",
        "[[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]]",
        "a = (1,0,0), b=-1,0,0,c=0,1,0; 0,-1,0 up=0,0,1 down=0,0,-1",
        "6",
    ],
)
def test_steps_as_people_write_them(command, steps):
    assert terms(command, f"series --steps '{steps}' --length 2n --goal '(0, 0, 0)' --terms 4") == "1 6 90 1860"


@pytest.mark.parametrize("steps", ["1 -1", "U=1,D=-1", "{(1), (-1)}"])
def test_walks_on_a_line(command, steps):
    assert (
        terms(command, f"series --steps '{steps}' --within x>=1 --start 1 --length 2n --goal 1 --terms 5")
        == "1 1 2 5 14"
    )


def test_and_binds_tighter_than_or_and_a_comma_last(command):
    walks = "series --steps E,W --length n --offset 2 --terms 1 --within"
    assert command(f"{walks} 'x>=0 and x<=1 or x<=-1'") == "2 3"
    assert command(f"{walks} 'x>=0, x<=1 or x<=-1'") == "2 1"


def test_triangles_in_rows_flat_and_as_json(command):
    peaks = f"{DYCK} --tally \"ends('UD')\" --offset 2 --terms 2"
    assert command(peaks) == "2 0 1 1\n3 0 1 3 1"
    assert command(f"{peaks} --k 2..n --flat") == "2 1\n3 3\n4 1"
    assert json.loads(command(f"{peaks} --k 3..n --json")) == {"offset": 2, "terms": [[], ["1"]]}
    assert json.loads(command(f"{peaks} --k 2 --flat --json")) == {"offset": 2, "terms": ["1", "3"]}


def test_fractions_and_negative_totals(command):
    assert terms(command, f"{DYCK} --weight 1/2 --terms 4") == "1 1/4 1/8 5/64"
    assert terms(command, f"{DYCK} --total=-y --terms 4") == "0 -1 -6 -29"
    assert terms(command, f"{DYCK} --total=-y --offset 3 --terms 1 --approx") == "-2.9000000000e+01"


@pytest.mark.slow
def test_a_coordinate_that_nothing_reads_costs_nothing(command):
    assert command("series --steps 6 --within z>=0 --length n --offset 3000 --terms 1 --max-memory 50MB").startswith(
        "3000 "
    )
    assert command("series --steps knight --length n --offset 4000 --terms 1 --max-memory 50MB") == f"4000 {8**4000}"


def test_long_output_keeps_its_order(command):
    assert command(f"{DYCK} --terms 2000").splitlines() == [f"{n} {comb(2 * n, n) // (n + 1)}" for n in range(2000)]


def test_samples_repeat_and_are_drawn_cropped(command):
    line = f"{KING} --start 500,700 --offset 30 --terms 1 --sample 2 --seed 5"
    walks = json.loads(command(f"{line} --json"))["walks"]
    assert [walk[0] for walk in walks] == [[500, 700]] * 2
    assert command(f"{line} -o walks.svg") == "\n".join(" ".join(f"{x},{y}" for x, y in walk) for walk in walks)
    assert float(re.search(r'viewBox="\S+ \S+ (\S+)', (command.folder / "walks.svg").read_text())[1]) < 2000


@pytest.mark.parametrize(
    "line",
    [
        f"{KING} --offset 400 --terms 1",
        "paths --size 401x401 --moves 8 --goal all --length 400",
    ],
)
@pytest.mark.slow
def test_a_long_sample_keeps_only_checkpoints(command, line):
    points = [
        tuple(map(int, point.split(","))) for point in command(f"{line} --sample 1 --seed 1 --max-memory 150MB").split()
    ]
    assert len(points) == 401
    assert all(
        min(b) >= 0 and max(abs(b[0] - a[0]), abs(b[1] - a[1])) == 1 for a, b in zip(points, points[1:], strict=False)
    )


@pytest.mark.slow
def test_a_rank_survives_the_checkpoints(command):
    grid = "paths --size 150x150 --moves 8 --wall 3,4 --goal row:20 --length 240..250 --engine layers"
    path = command(f"{grid} --nth 10^200")
    assert command(f"{grid} --rank '{path}'") == str(10**200)


@pytest.mark.parametrize(
    ("line", "cause", "code"),
    [
        (f"{KING} --terms 1e5", "gridpaths guess", 1),
        (f"{KING} --terms 1e11", "fewer --terms", 1),
        ("series --steps 4 --within 0<=y<=3 --length n --offset 2e7 --terms 1 --approx", "1e-9", 1),
        ("series --steps 4 --self-avoiding --length n --terms 60", "more than a day", 1),
        ("series --steps 4 --self-avoiding --goal n,n", "--length", 1),
        ("series --steps E,N --slide --length n", "slides", 1),
        (f"{DYCK} --tally dy-1", "--k", 1),
        (f"{DYCK} --allow '6 // (y - 2)'", "divides by zero at the point 2,2", 1),
        (f"{DYCK} --track 's = 1 -> 3 * s + y' --accept 's > 0' --terms 19 --max-memory 60MB", "tracker 's'", 1),
        (f"{DYCK} --offset 1 --terms 1 --within y<1 --sample 1", "no walk", 1),
        (f"{DYCK} --k 1..n", "--k needs", 2),
        (f"{DYCK} --tally y --total y", "exclude", 2),
        (f"{DYCK} --total y --sample 1", "--total", 2),
        (f"{DYCK} --seed 1", "--sample", 2),
        (f"{DYCK} --sample 1 --mod 7", "--mod", 2),
        (f"{DYCK} --within z>0", "'z'", 2),
        (f"{DYCK} --within y<10^3", "10**3", 2),
        ("series --steps 6 --goal n,n --length n", "--goal has 2 coordinates, but the steps have 3", 2),
        ("series --steps '1,0 1,1,1' --length n", "another 3", 2),
        ("series --steps 'U=1,0 U=0,1' --length n", "two different steps", 2),
        ("series --steps E,N --goal n*n,n", "not linear", 2),
    ],
)
def test_refusals_name_the_cause(command, line, cause, code):
    assert cause in command.refusal(line, code=code)
