"""Named moves, wrapping, where: and the printing of weighted answers, as the command takes them."""

import json

import pytest

DIGITS = "1 2 3\n4 5 6\n"


@pytest.mark.parametrize(
    ("line", "text", "expected"),
    [
        ("count --size 2x2 --moves 'a=0,1 b=0,1 d=S'", "", "4"),
        ("count --size 3x3 --moves 'R=E D=S' --forbid RDR", "", "4"),
        ("count --size 3x3 --forbid east,south,0,1", "", "4"),
        ("paths --size 1x3 --moves 'a=0,1 b=0,1' --nth 2 --print moves", "", "b a"),
        ("paths --size 1x3 --moves W --wrap --length 1 --all --print moves", "", "W"),
        ("count --size 3x3 --moves N --wrap=rows --goal 2,0 --length 0..7", "", "3"),
        ("count --size 3x3 --moves N --wrap=cols --goal 2,0 --length 0..7", "", "0"),
        ("count --size 1x4 --moves E --slide --wrap --goal all --length 1", "", "3"),
        ("count --rule numbers --wall 'where:cell % 5 == 0'", DIGITS, "1"),
        ("count --rule numbers --one-based --goal 'where:row == 2 and at(row - 1, col) > 1'", DIGITS, "5"),
        ("count --rule numbers --weight cell/10", DIGITS, "27/125"),
        ("count --rule numbers --total=-cell --approx", DIGITS, "-3.9000000000e+01"),
        ("count --rule numbers --tally 'cell - 5'", DIGITS, "-4 1\n-2 1\n0 1"),
        ("count --rule numbers --allow '6 // (cell - 3) < 9' --goal 1,1 --wall 0,1", DIGITS, "1"),
    ],
)
def test_answers(command, line, text, expected):
    assert command(line, text) == expected


def test_json(command):
    assert json.loads(command("count --size 2x2 --weight 1/3 --json")) == {"count": "2/9"}
    assert json.loads(command("count --size 2x3 --tally turn --json")) == {"tally": {"1": "2", "2": "1"}}
    assert json.loads(command("paths --size 2x2 --all --print moves --json")) == {"paths": [["E", "S"], ["S", "E"]]}


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("count --rule numbers --allow '6 // (cell - 3) < 9'", 1, "at the cell 0,2"),
        ("count --rule numbers --weight 'cell - 4'", 1, "negative"),
        ("count --rule numbers --within 'prev > 0'", 2, "only in a move"),
        ("count --rule numbers --track 'row = 0 -> 1'", 2, "taken"),
        ("count --rule numbers --tally cell --total cell", 2, "keep one"),
        ("count --rule numbers --start 'where:cell > 9'", 1, "matches no cell"),
        ("count --rule numbers --moves 'a=E a=S'", 2, "twice"),
        ("count --rule numbers --forbid E,Q", 2, "'Q' is not a move"),
        ("paths --rule numbers --weight cell --nth 0", 2, "--sample"),
        ("table --rule numbers --total cell --of share", 2, "--total"),
    ],
)
def test_refusals(command, line, code, cause):
    assert cause in command.refusal(line, DIGITS, code)


def test_thousands_of_moves(command):
    moves = " ".join(f"0,{far}" for far in range(1, 4097))
    assert command(f"count --size 1x12 --moves '{moves}'") == str(2**10)
    assert "4096" in command.refusal(f"count --size 1x12 --moves '{moves} 1,0'")
