import math
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import partial

import gridpaths
import numpy as np
import pytest

CATALAN = [math.comb(2 * n, n) // (n + 1) for n in range(200)]


def test_a_guess_takes_terms_in_any_form(tmp_path):
    b_file = tmp_path / "b.txt"
    b_file.write_text("".join(f"{n} {term}\n" for n, term in enumerate(CATALAN[:30])))
    for given in [CATALAN[:30], iter(CATALAN[:30]), np.array(CATALAN[:30]), b_file, b_file.read_text()]:
        found = gridpaths.guess(given, terms=200)
        assert str(found) == "(n + 1)*a(n) - (4*n - 2)*a(n-1) = 0"
        assert (found.polynomials, found.offset, found.terms) == ([[1, 1], [2, -4]], 0, CATALAN)


def test_a_guess_keeps_signs_and_offsets():
    terms = [(-3) ** n * math.factorial(n) for n in range(2, 90)]
    assert gridpaths.guess(terms[:40], offset=2, terms=len(terms)).terms == terms


def test_a_guess_refuses_rounded_terms():
    approximate = gridpaths.series(steps="E,N", within="y<=x", goal="n,n", terms=40, approx=True)
    for given in [approximate, np.array(CATALAN[:40], float), [[1], [1, 1]]]:
        with pytest.raises(gridpaths.InputError, match="^the terms: "):
            gridpaths.guess(given)


DYCK = {"steps": {"U": (1, 1), "D": (1, -1)}, "within": "y >= 0", "goal": ("2n", 0)}


def narayana(n, k):
    return math.comb(n, k) * math.comb(n, k - 1) // n


def test_steps_in_any_dimension():
    assert gridpaths.series(steps=[(1,), (-1,)], within="x >= 0", goal=0, length="2n", terms=9) == CATALAN[:9]
    assert gridpaths.series(steps={"U": 1, "D": -1}, forbid=("U", "U"), length="n", terms=5) == [1, 2, 3, 5, 8]
    cubes = [math.factorial(3 * n) // math.factorial(n) ** 3 for n in range(6)]
    assert gridpaths.series(steps=np.eye(3, dtype=int), start=(0, 0, 1), goal=("n", "n", "n + 1"), terms=6) == cubes
    assert gridpaths.series(steps=6, goal=(None, None, 0), length="n", terms=3) == [1, 4, 18]
    assert gridpaths.series(steps=4, self_avoiding=True, length="n", terms=5) == [1, 4, 12, 36, 100]
    with pytest.raises(gridpaths.UsageError, match=r"write \[\(1, -1\)\] or \[\(1,\), \(-1,\)\]"):
        gridpaths.series(steps=[1, -1], length="n")


@pytest.mark.parametrize("shared", [False, True])
def test_triangles_weights_and_totals(shared):
    with ThreadPoolExecutor(2) as executor:
        series = partial(gridpaths.series, **DYCK, offset=1, terms=45, executor=executor if shared else None)
        rows = [[narayana(n, k) for k in range(1, n + 1)] for n in range(1, 46)]
        assert series(tally="ends('UD')") == [[0, *row] for row in rows]
        assert series(tally="ends('UD')", k=(1, "n"), flat=True) == [term for row in rows for term in row]
        assert series(tally="ends('UD')", k=range(1, 3))[3] == [1, 6]
        assert series(weight=Fraction(1, 3)) == [Fraction(CATALAN[n], 9**n) for n in range(1, 46)]
        assert series(total="-ends('UD')") == [-math.comb(2 * n - 1, n) for n in range(1, 46)]


def test_samples_of_walks(tmp_path):
    walks = gridpaths.series(**DYCK, terms=4, sample=60, seed=2, output=tmp_path / "walks.svg")
    assert walks == gridpaths.series(**DYCK, terms=4, sample=60, seed=2)
    assert len(set(map(tuple, walks))) == 5
    assert [(0, 0), (1, 1), (2, 2), (3, 3), (4, 2), (5, 1), (6, 0)] in walks
    assert gridpaths.picture(**DYCK, terms=4, sample=60, seed=2)._repr_svg_() == (tmp_path / "walks.svg").read_text()
