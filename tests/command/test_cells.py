"""What cells mean: numbers, --values, ragged rows, spaces, and the values that make walls."""

import random

import pytest

DISTANCE = "table --of distance --metric cost"


def test_every_number_is_free_under_numbers(command):
    text = "0 -7 1\n2.5 nan 1e30\n1 1 18446744073709551615\n"
    assert command("count --rule numbers", text) == "2"
    assert command("count --rule numbers --wall value:-7", text) == "1"
    assert command("count --rule numbers --threshold 0", text) == "1"
    assert command("count --rule numbers --slide", text) == "8"
    assert command("route --rule numbers --moves 8", text).startswith("4.000000")
    assert command("count --rule numbers --shortest --start -1,-1 --goal 0,0", text) == "2"
    assert "not a number" in command.refusal("count --rule numbers", "1 x\n1 1\n")


@pytest.mark.parametrize("text", ["Sb.\n3Xc\n", "S b .\n3 X c\n", "2 3\nS,b,.\n3,X,c", '["Sb.", "3Xc"]'])
def test_values_make_numbers_of_characters(command, text):
    assert command(f"{DISTANCE} --values 'S=1 X=wall a..c=10..12 .=0.1'", text) == "1 12 12.1\n4 -1 24.1"


def test_values_are_exact_and_stand_beside_numbers(command):
    assert command("count --shortest --metric cost --values 'a=0.1 b=0.2 c=0.15 X=wall'", "1ab\ncX1\nc11\n") == "2"
    assert command(f"{DISTANCE} --values 'X=wall S=2'", "S 10 1.5\nX X 300\n") == "2 12 13.5\n-1 -1 313.5"
    assert command(f"{DISTANCE} --values '1=wall 0=5 space=2'", "0 0\n1 0\n") == "5 7 12\n-1 9 14"
    huge = "--values 'a=18446744073709551615 b=18446744073709551614' --rule downhill --by 1"
    assert command(f"count {huge}", "ab\n") == "1"


def test_value_names_the_character_and_highest_the_number(command):
    line = "table --of from-start --length 0 --values 'S=0 a..z=25..0'"
    assert command(f"{line} --start value:S", "zS0a\n") == "0 1 0 0"
    assert command(f"{line} --start value:0", "zS0a\n") == "0 0 1 0"
    assert command(f"{line} --start lowest", "zS0a\n") == "1 1 1 0"
    assert command(f"{line} --start value:25", "zS0a\n") == "0 0 0 1"
    assert command(f"{line} --start all --wall value:#", "z#0a\n") == "1 0 1 1"


def test_values_serve_every_rule_of_numbers(command):
    assert command("count --rule jump --values H=wall --goal all", "21H1\n1H11\n1111\n") == "5"
    assert command("count --rule uphill --values a..z=0..25 --by 1", "abc\nbcd\n") == "3"
    terrain = "type octile\nheight 1\nwidth 3\nmap\n.ST\n"
    assert command(f"{DISTANCE} --values '.=1 S=5 T=wall'", terrain) == "1 6 -1"


@pytest.mark.parametrize(
    ("options", "cause", "code"),
    [
        ("--values a=1", "line 1, column 2: 'b' has no entry", 1),
        ("--values 'a=1 a=2'", "two entries", 2),
        ("--values a..c=1..5", "must end at 3", 2),
        ("--values ab=1", "one character", 2),
        ("--values a=x", "a number or the word wall", 2),
        ("--values a=1 --rule arrows", "--legend", 2),
        ("--values a=1 --wall-chars b", "X=wall", 2),
    ],
)
def test_bad_values_are_refused(command, options, cause, code):
    assert cause in command.refusal(f"count {options}", "ab\n", code=code)


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ("", "5\n1 2\n3 4 6\n"),
        ("", "A triangle\n    5\n  1   2\n3   4   6  \n\n"),
        ("", "5,,\r\n1,2,\r\n3,4,6\r\n"),
        ("--header", "3\n5\n1 2\n3 4 6\n"),
        ("--digits", "5\n12\n346\n"),
        ("--values a=6", "5\n12\n34a\n"),
        ("", "rows = [[5], [1, 2], [3.0, 4, 6]]"),
    ],
)
def test_a_triangle(command, options, text):
    assert command(f"{DISTANCE} --ragged --moves S,SE {options}", text) == "5 -1 -1\n6 7 -1\n9 10 13"


def test_what_is_missing_has_no_corners_and_no_ends(command):
    line = "count --ragged --moves SE --no-cut-corners"
    assert command(line, ".\n..\n") == "1"
    assert command(line, ".#\n..\n") == "0"
    assert command(f"{line} --rule jump --shortest", "1\n1 0\n") == "1"
    assert command("count --ragged", "...\n..\n") == command("count --ragged --goal -1,-1", "...\n..\n") == "2"
    assert command("count --ragged --goal 1,2", "...\n..\n") == "0"
    assert "--digits" in command.refusal("count --ragged --rule numbers", "5\n12\n346\n")
    assert "--ragged" in command.refusal("count", "...\n..\n")


def test_a_large_ragged_grid_is_the_grid_with_no_data(command):
    dice = random.Random(2)
    rows = [[str(dice.randrange(1, 999)) for _ in range(dice.randrange(300, 400))] for _ in range(400)]
    padded = "\n".join(" ".join(row + ["nan"] * (400 - len(row))) for row in rows)
    line = "count --rule numbers --goal row:-1 --wall value:7 --mod 1e9+7"
    assert command(f"{line} --ragged", "\n".join(map(" ".join, rows))) == command(line, padded)


@pytest.mark.parametrize(
    "rows",
    [
        ["   ", " # ", "   "],
        ["    ", "    "],
        [" ##", " ##", "   "],
        ["# #", "# #"],
        ["#   #", "#   #"],
        ["  ", "  ", " #"],
        ["..#", "   ", ".#."],
        [".# ", " #."],
        *[["##.#"] * 30 + [last] for last in ["    ", " #  "]],
    ],
)
def test_spaces_are_free_cells(command, rows):
    free = "\n".join(" ".join(str(int(cell != "#")) for cell in row) for row in rows)
    sized = f"{len(rows)} {len(rows[0])}"
    for text in ["\n".join(rows), "\r\n".join([sized, *rows, ""]), repr(rows), repr([list(row) for row in rows])]:
        options = "--header" if text.startswith(sized) else ""
        assert command(f"table --wall-chars '#' --start all --length 0 --of from-start {options}", text) == free


def test_spaces_may_still_separate_and_pad(command):
    for text in [
        ". . .\n. # .\n. . .\n",
        "  ...\n  .#.\n  ...\n",
        "... \n.#.\n...  \n",
        ' "." "." "."\n "." "#" "."\n "." "." "."\n',
    ]:
        assert command("count --wall-chars '#'", text) == "2"
    assert command("count --wall-chars '#' --start value:S", "1 2\n  SS\n") == "2"


@pytest.mark.parametrize("text", ["  #\n #\n  #\n", "  #\n\n  #\n"])
def test_a_drawing_that_lost_its_last_spaces_is_refused(command, text):
    assert "spaces" in command.refusal("count --wall-chars '#'", text)


def test_infinite_costs_are_walls_and_other_infinities_numbers(command):
    assert command(DISTANCE, "1 inf\n2 Infinity\n3 4\n") == "1 -1\n3 -1\n6 10"
    assert command("count --rule downhill", "inf 5\n7 -inf\n") == "2"
    assert command("count --rule downhill --wall value:inf --start all", "inf 5\n7 -inf\n") == "3"
    assert "too large" in command.refusal(DISTANCE, "1 1e999\n")


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ("--rule jump --wall value:-2", "1 1\n-2 0\n"),
        ("--rule arrows --wall value:300", "1 4\n300 0\n"),
        ("--rule downhill --wall value:X", "2.5 2\nX 1\n"),
        ("--rule downhill --wall value:X --wall value:Y --start 1,0", "X Y\n2 1\n"),
    ],
)
def test_a_wall_may_hold_what_the_rule_refuses(command, options, text):
    assert command(f"count {options}", text) == "1"


def test_a_refused_number_is_offered_as_a_wall(command):
    assert "--wall value:-2" in command.refusal("count --rule jump", "3 1 1\n-2 0 0\n")


def test_negative_flow_directions_are_sinks(command):
    assert command("count --rule arrows --start all --goal 1,1", "2 4\n1 -1\n") == "4"
