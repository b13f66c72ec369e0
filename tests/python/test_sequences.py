import math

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
