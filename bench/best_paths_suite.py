"""Best paths, against what a strong contestant writes."""

from pathlib import Path

import numpy as np
from harness import Run, compare, comparison_heading
from inputs import cached
from numpy.typing import NDArray


def as_numbers(cells: NDArray[np.int64]) -> bytes:
    return "".join(" ".join(map(str, line)) + "\n" for line in [cells.shape, *cells.tolist()]).encode()


def numbers(side: int, least: int, most: int) -> Path:
    return cached(
        f"numbers-{side}-{least}-{most}",
        lambda: as_numbers(np.random.default_rng(2027).integers(least, most + 1, (side, side))),
    )


def ones(side: int, percent: int) -> Path:
    def make() -> bytes:
        cells = (np.random.default_rng(2027).random((side, side)) < percent / 100).astype(np.int64)
        cells[0, 0] = 0
        return as_numbers(cells)

    return cached(f"ones-{side}-{percent}", make)


def against_contest(name: str, options: str, job: str, source: Path, target: float) -> None:
    compare(name, Run(f"gridpaths route --print value {options}", source), Run(f"contest {job}", source), target)


def run() -> None:
    comparison_heading("Best paths")
    for most in (9, 100, 10_000):
        options = "--metric cost --longest --moves E,S,SE"
        against_contest(f"greatest sum, 3000², cells to {most}", options, "max-sum", numbers(3000, 0, most), 3)
    for percent in (30, 38):
        options = "--rule numbers --track 'broken = 0 -> broken + cell' --within 'broken <= 10'"
        against_contest(f"ten walls broken, 1500², {percent}% walls", options, "budget 10", ones(1500, percent), 2)
    for toll in (5, 1000):
        options = f"--rule numbers --cost 'cell + {toll}*turn'"
        against_contest(f"a turn costs {toll}, 1500²", options, f"turns {toll}", numbers(1500, 1, 9), 2)
