"""Expressions and best paths, against sums over the paths in plain Python."""

import math
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

import gridpaths
import numpy as np
import pytest

CELLS = np.random.default_rng(3).integers(-4, 9, (4, 5)).tolist()
POSED = {"grid": CELLS, "rule": "numbers"}
PATHS = list(gridpaths.paths(size=(4, 5)))


def values_on(path):
    return [CELLS[row][col] for row, col in path]


@pytest.fixture(params=["here", "by residues"])
def count(request):
    with ThreadPoolExecutor(2) as executor:
        yield lambda **options: gridpaths.count(**options, executor=None if request.param == "here" else executor)


def test_conditions_and_trackers(count):
    gentle = [path for path in PATHS if all(b - a < 9 for a, b in pairwise(values_on(path)))]
    assert 0 < count(**POSED, allow="cell - prev < 9") == len(gentle) < len(PATHS)
    assert count(**POSED, within=["row <= col", "col - row < 3"]) == sum(
        all(0 <= c - r < 3 for r, c in path) for path in PATHS
    )
    thirds = sum(sum(values_on(path)) % 3 == 0 for path in PATHS)
    for track in ["s = cell -> s + cell", {"s": "cell -> s + cell"}, {"s": (CELLS[0][0], "s + cell"), "t": (-1, -1)}]:
        assert count(**POSED, track=track, accept="s % 3 == 0") == thirds
    assert count(size=(3, 3), wall=["where:row == 1 and col > 0"]) == 1


@pytest.mark.parametrize(
    ("weight", "factor"),
    [
        (3, 3),
        ("1/3", Fraction(1, 3)),
        (Fraction(5, 7), Fraction(5, 7)),
        (0.1, Fraction(1, 10)),
        (1e-7, Fraction(1, 10**7)),
        (Decimal("2.5"), Fraction(5, 2)),
        (0, 0),
    ],
)
def test_a_weight_may_be_any_number(count, weight, factor):
    found = count(size=(30, 40), weight=weight)
    assert found == math.comb(68, 29) * factor**68
    assert type(found) is type(factor)


def test_weighted_tables_hold_fractions():
    found = gridpaths.table(size=(3, 4), of="from-start", weight=Fraction(1, 2))
    assert found.tolist() == [[Fraction(math.comb(r + c, r), 2 ** (r + c)) for c in range(4)] for r in range(3)]
    assert np.allclose(
        gridpaths.table(size=(3, 4), of="from-start", weight=0.5, log10=True, exact=True), np.log10(found.astype(float))
    )


def test_tallies_and_totals(count):
    sums = Counter(sum(values_on(path)[1:]) - 20 for path in PATHS)
    assert list(count(**POSED, tally="cell - 20 * (steps == 1)").items()) == sorted(sums.items())
    assert count(**POSED, tally="cell", weight="1/2") == {key + 20: Fraction(n, 128) for key, n in sums.items()}
    assert count(size=(1, 2), wall=(0, 1), goal=(0, 1), tally=1) == {}
    assert count(size=(90, 90), total=-1) == -178 * math.comb(178, 89)
    assert count(size=(90, 90), total="drow - dcol") == 0
    assert count(size=(9, 9), total=1, weight="1/3") == Fraction(16 * math.comb(16, 8), 3**16)
    assert count(size=(2, 2), tally="turn", approx=True) == {1: Decimal(2)}


def test_named_moves():
    named = {"size": (3, 3), "moves": {"R": (0, 1), "D": "S", "J": (0, 1)}}
    assert gridpaths.count(**named) == 24
    for forbid in [("J", "J"), "JJ", [["J", "J"]]]:
        assert gridpaths.count(**named, forbid=forbid) == 21
    assert gridpaths.count(**named, forbid=["DR", "DJ"]) == 4
    assert next(gridpaths.paths(**named, print="moves")) == ["R", "R", "D", "D"]
    assert list(gridpaths.paths(**named, nth=23, print="moves")) == [["J", "J", "D", "D"]]
    assert [len(moves) for moves in gridpaths.paths(**named, sample=2, print="moves")] == [4, 4]


def test_wrapping():
    counts = [
        gridpaths.count(size=(2, 3), moves=4, length=2, goal="all", wrap=wrap) for wrap in (False, "rows", "cols", True)
    ]
    assert counts == [5, 10, 9, 16]


def test_best_paths():
    sums = [sum(values_on(path)) for path in PATHS]
    best = gridpaths.route(**POSED, metric="cost", longest=True)
    assert best.length == best.exact == sum(values_on(best.cells)) == max(sums)
    assert best.moves == ["E" if a[0] == b[0] else "S" for a, b in pairwise(best.cells)]
    assert gridpaths.route(**POSED, metric="cost", longest=True, print="moves") == best.moves
    assert gridpaths.route(**POSED, moves="E,S", cost="cell / 3", print="value") == Fraction(min(sums) - CELLS[0][0], 3)
    assert gridpaths.route(**POSED, moves="E,S", metric="cost", bottleneck=True, print="value") == min(
        max(values_on(path)) for path in PATHS
    )
    assert gridpaths.route(size=(1, 2), cost=2**60 + 1).length == 2**60 + 1


def test_a_loop_that_always_helps_is_unbounded():
    assert gridpaths.route(size=(2, 2), cost=-1) == (-math.inf, [])
    assert gridpaths.route(size=(2, 2), moves=4, longest=True, print="value") == math.inf
    with pytest.raises(gridpaths.InputError, match="without end"):
        gridpaths.route(size=(2, 2), cost=-1, print="moves")


@pytest.mark.parametrize("cols", [4, 70])
def test_a_table_of_totals_may_be_negative(cols):
    found = gridpaths.table(size=(cols, cols), of="from-start", total=-1)
    assert found[-1].tolist() == [-(cols - 1 + col) * math.comb(cols - 1 + col, col) for col in range(cols)]
