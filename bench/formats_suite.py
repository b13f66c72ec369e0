"""Ways to write the same grid, against its plainest form."""

import numpy as np
from harness import Run, compare, comparison_heading
from inputs import cached

SIDE = 2000
COUNT = "gridpaths count --mod 1e9+7 --rule numbers"


def run() -> None:
    comparison_heading("Labels, ragged rows and values")
    numbers = np.random.default_rng(2027).integers(1, 100, (SIDE, SIDE))
    rows = [list(map(str, row)) for row in numbers.tolist()]

    def saved(name: str, lines: list[list[str]], separator: str = ",") -> Run:
        return Run(COUNT, cached(f"formats-{name}", lambda: "\n".join(map(separator.join, lines)).encode()))

    names = list(map(str, range(SIDE)))
    labelled = [["", *names], *([name, *row] for name, row in zip(names, rows, strict=True))]
    compare("a table from pandas, 2000²", saved("labelled", labelled), saved("plain", rows), 0.9)

    triangle = [row[: index + 1] for index, row in enumerate(rows)]
    padded = saved("padded", [row + ["0"] * (SIDE - len(row)) for row in triangle]).plus("--wall value:0")
    compare("`--ragged`, 2000 rows", saved("ragged", triangle).plus("--ragged"), padded, 0.8)

    letters = saved("letters", [[chr(97 + number % 10) for number in row] for row in numbers.tolist()], "")
    digits = saved("digits", [[cell[-1] for cell in row] for row in rows], "")
    compare("`--values`, 2000²", letters.plus("--values a..j=0..9"), digits.plus("--digits"), 0.5)
