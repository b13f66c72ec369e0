"""A keyword's value means what its type says, or is refused by name."""

from decimal import Decimal
from fractions import Fraction

import gridpaths
import numpy as np
import pytest

BOARD = {"size": (5, 5)}
WALKS = {"size": (3, 3), "moves": 4, "goal": "all"}
DIAGONAL = [(at, at - 1) for at in range(1, 11)]
LETTERS = ["a x.", "..y.", "...."]


@pytest.mark.parametrize(
    ("posed", "name", "text", "values"),
    [
        (BOARD, "wall", ["1,1", "2,3"], [zip((1, 2), (1, 3), strict=True), {(1, 1), (2, 3)}, ["1,1", (2.0, 3)]]),
        (BOARD, "wall", ["1,1", "2,3"], [np.array([[1, 1], [2, 3]], kind) for kind in ("i1", "u8", ">i4", "f4")]),
        (BOARD, "wall", ["1,1", "2,3"], [np.array([[1, 2], [1, 3]]).T, [map(int, "11"), iter((2, 3))]]),
        (
            {"size": (12, 12)},
            "wall",
            [f"{at},{at - 1}" for at in range(1, 11)],
            [DIAGONAL, np.int8(DIAGONAL), np.array(DIAGONAL, order="F")],
        ),
        (BOARD, "start", "1,2", [(1, 2), [1, 2], np.array([1, 2]), [(1, 2)], (np.uint8(1), np.array(2))]),
        (BOARD, "via", ["1,1", "2,3"], [((1, 1), (2, 3))]),
        (BOARD, "close", "0,0:0,1", [((0, 0), (0, 1)), [[(0, 0), (0, 1)]], np.array([[0, 0], [0, 1]])]),
        (BOARD, "close", ["0,0:0,1", "1,1:2,1"], [[((0, 0), (0, 1)), ((1, 1), (2, 1))], ["0,0:0,1", ("1,1", "2,1")]]),
        (BOARD, "moves", "E,S,SE", [["E", (1, 0), "SE"], np.array([[0, 1], [1, 0], [1, 1]]), ["E,S", [1, 1]]]),
        (BOARD, "moves", "1,1", [(1, 1), [(1, 1)]]),
        (BOARD, "forbid", "E,E", [("E", "E"), ["E", (0, 1)], [["E", "E"]], [(0, 1), (0, 1)], ["E E"]]),
        (BOARD, "forbid", ["E,E,E", "S,S"], [[("E", "E", "E"), [(1, 0), "S"]], ("E E E", ["S", "S"])]),
        ({**BOARD, "moves": "E,S,SE"}, "forbid", "E", [(0, 1), ["E"], [["E"]]]),
        ({**BOARD, "max_turns": 2}, "heading", "S", [(1, 0), np.array([1, 0])]),
        ({"size": (40, 40)}, "mod", "1e9+7", [10**9 + 7, 1e9 + 7, np.int32(10**9 + 7), Decimal("1000000007.0")]),
        ({"size": (40, 40)}, "mod", "1e18+9", [10**18 + 9, np.uint64(10**18 + 9), Fraction(10**18 + 9)]),
        (WALKS, "length", "4..8", [(4, 8), [4, 8], range(4, 9), range(8, 3, -1)]),
        (WALKS, "length", "4", [4, 4.0, range(4, 5), range(4, 6, 2)]),
        ({"grid": LETTERS, "start": (0, 0)}, "wall_chars", "xy", [["x", "y"], {"x", "y"}, np.array(["x", "y"])]),
        ({}, "size", "4x6", [(4, 6), np.zeros((4, 6)).shape, np.array([4, 6]), (4.0, 6.0)]),
        (
            {"grid": ["ab.", "a1.", "aaz"], "rule": "arrows"},
            "legend",
            "a=E,S b=wall .=S 1=E z=",
            [{"a": ["E", (1, 0)], "b": "wall", ".": (1, 0), 1: "E", "z": None}],
        ),
    ],
)
def test_typed_values_mean_what_the_text_does(posed, name, text, values):
    expected = gridpaths.count(**posed, **{name: text})
    assert [gridpaths.count(**posed, **{name: value}) for value in values] == [expected] * len(values)


def test_a_list_of_single_moves_is_one_forbidden_sequence():
    assert gridpaths.count(size=(3, 3), forbid=("E", "E")) == 3
    assert gridpaths.count(size=(3, 3), moves="E,S,SE", forbid=[["E"], ["S"]]) == 1
    assert (
        gridpaths.count(size=(3, 3), forbid=["EEE", "SE"]) == gridpaths.count(size=(3, 3), forbid=["ES", "SE"]) + 1 == 1
    )
    assert gridpaths.count(size=(3, 3), moves=iter(["E", "S", (1, 1)]), forbid=("SE", "SE")) == 12
    assert gridpaths.series(steps="E,N", length="n", terms=6, forbid=("E", "E")) == [1, 2, 3, 5, 8, 13]


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("mod", 1e18 + 9, "rounded"),
        ("mod", np.float32(1e9 + 7), "rounded"),
        ("mod", 7.5, "whole"),
        ("mod", float("nan"), "whole"),
        ("mod", True, "whole"),
        ("mod", (1, 7), "whole"),
        ("mod", 10**5000, "too large"),
        ("size", (3, 1e18), "rounded"),
        ("size", (3, 3, 3), "rows, cols"),
        ("length", range(4, 9, 4), "gaps"),
        ("length", range(4, 4), "empty"),
        ("length", [4, 6, 8], "least, most"),
        ("length", {4, 8}, "no order"),
        ("length", (-1, 8), "between"),
        ("start", [], "no cell"),
        ("start", (0.5, 1), "whole"),
        ("start", (2**70, 1), "between"),
        ("wall", (1, 2, 0), "a cell"),
        ("wall", np.eye(2, dtype=bool), "argwhere"),
        ("wall", {(1, 1): False}, "a cell"),
        ("moves", [(0, 1, 1, 0)], "a move"),
        ("moves", [], "no move"),
        ("moves", ["E", "up-down"], "not a move"),
        ("close", [(0, 0), (0, 1), (0, 2)], "two cells"),
        ("wall_chars", ["x", "yz"], "one character"),
        ("approx", "no", "True or False"),
        ("threshold", [1], "a number"),
    ],
    ids=lambda value: type(value).__name__ if isinstance(value, int) else None,
)
def test_a_doubtful_value_is_refused_by_name(name, value, cause):
    with pytest.raises(gridpaths.Error, match=f"^{name}: .*{cause}"):
        gridpaths.count(**{"size": (3, 3), name: value})


def test_a_refusal_keeps_the_users_text_and_spells_its_advice():
    with pytest.raises(gridpaths.UsageError, match="^rule: '--mod' is none of"):
        gridpaths.count(size=(3, 3), rule="--mod")
    with pytest.raises(gridpaths.UsageError, match='use wall="value:V"'):
        gridpaths.count(["..", ".."], wall_chars="#", threshold=1)
    with pytest.raises(gridpaths.InputError, match="header=True or header=False"):
        gridpaths.count("2 2\n1 1\n1 1\n1 1\n"[:8].replace("2 2", "1 2"), rule="downhill")


def test_values_may_be_a_dict():
    letters = {"grid": ["Sab", "c #"], "metric": "cost", "goal": (1, 1), "moves": "E,S"}
    values = {"S": 0.5, "a..c": range(3, 0, -1), " ": Fraction(1, 4), "#": None}
    assert gridpaths.route(**letters, values=values) == (1.75, [(0, 0), (1, 0), (1, 1)])
    assert gridpaths.route(**{**letters, "goal": (1, 2)}, values=values) is None


@pytest.mark.parametrize("threshold", [0.7, np.float32(0.7), Fraction(7, 10), Decimal("0.7"), "0.7"])
@pytest.mark.parametrize("kind", ["f4", "f8"])
def test_a_cell_at_the_threshold_is_free(threshold, kind):
    assert gridpaths.count(np.array([[0.7, 0.69], [0.7, 0.7]], kind), threshold=threshold) == 1
