"""Every question, under every rule and kind of number, on grids of every size and shape."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

Options = dict[str, Any]
MODULUS = 1_000_000_007

# Rows, columns, and whether walls, forks, long jumps, hills or different costs are dense.
GRIDS = {
    "tiny": (5, 6, False),
    "500², sparse": (500, 500, False),
    "500², dense": (500, 500, True),
    "1580², sparse": (1580, 1580, False),
    "100000×25, sparse": (100_000, 25, False),
    "25×100000, dense": (25, 100_000, True),
}
RULES: dict[str, Options] = {
    "open": {},
    "arrows": {"rule": "arrows"},
    "jump": {"rule": "jump"},
    "downhill": {"rule": "downhill"},
    "king": {"moves": 8},
    "cost": {"metric": "cost"},
}
NUMBERS: dict[str, tuple[str, Options]] = {
    "modular": ("", {"mod": MODULUS}),
    "exact": ("_exact", {}),
    "approximate": ("_approx", {"approx": True}),
}
# The command, its options, and the one kind of number that the plain program uses, unless all apply.
QUESTIONS: dict[str, tuple[str, Options, str | None]] = {
    "count": ("count", {}, None),
    "reachable": ("count", {"reachable": True, "start": "all"}, "modular"),
    "walks 20": ("count", {"length": 20, "start": "all", "goal": "all"}, None),
    "shortest": ("count", {"shortest": True}, None),
    "from-start": ("table", {"of": "from-start"}, None),
    "to-goal": ("table", {"of": "to-goal"}, None),
    "through": ("table", {"of": "through"}, None),
    "share": ("table", {"of": "share"}, "approximate"),
    "distance": ("table", {"of": "distance"}, "modular"),
    "sample 10": ("paths", {"sample": 10, "seed": 1}, "exact"),
    "all 10": ("paths", {"all": True, "limit": 10}, "modular"),
    "route": ("route", {}, "approximate"),
    "longest": ("route", {"longest": True, "metric": "moves", "print": "value"}, "modular"),
    "total": ("count", {"total": "1", "mod": MODULUS}, "modular"),
    "weight": ("count", {"weight": "2", "mod": MODULUS}, "modular"),
    "threes": ("count", {"accept": "steps % 3 == 0", "mod": MODULUS}, "modular"),
}
SHORTEST = ("shortest", "distance", "route")
SERIES: dict[str, tuple[Options, int]] = {
    "motzkin": ({"steps": "NE,E,SE", "within": "y>=0", "goal": "n,0"}, 6000),
    "schroeder": ({"steps": "E,N,NE", "within": "y<=x", "goal": "n,n"}, 4000),
    "king": ({"steps": 8, "within": "x>=0,y>=0", "length": "n"}, 250),
}


@dataclass(frozen=True)
class Job:
    question: str
    number: str
    rule: str
    grid: str
    command: str
    options: Options
    baseline: str

    def __str__(self) -> str:
        return "; ".join(filter(None, [self.question, self.number, self.rule, self.grid]))


@cache
def cells_of(rule: str, grid: str) -> NDArray[Any]:
    """Random but for the border, along which there is always a path."""
    rows, cols, dense = GRIDS.get(grid, (1, 1, False))
    draws = np.random.default_rng([rows, cols, dense]).random((rows, cols))
    y, x = np.mgrid[:rows, :cols]
    border = (y == 0) | (x == 0) | (y == rows - 1) | (x == cols - 1)
    if rule == "arrows":
        forks = border | (draws < (0.8 if dense else 0.34))
        arrows = np.where(forks, b"B", np.where(draws * 1000 % 1 < 0.5, b"E", b"S"))
        arrows[-1], arrows[:, -1], arrows[-1, -1] = b"E", b"S", b"X"
        return arrows
    if rule == "jump":
        return np.where(border, 1, 1 + draws * (100 if dense else 9)).astype(np.int32)
    if rule == "downhill":
        relief = 600 * np.sin(y / 40) * np.sin(x / 40) + 3 * draws if dense else 12 * draws - 6
        # A thin grid falls steeply across, or paths that wind along it would be too many to print.
        fall = (1000 if rows < cols / 100 else 10) * (rows - y) + (1000 if cols < rows / 100 else 10) * (cols - x)
        return np.asarray(1000 + fall + np.where(border, 0, relief)).astype(np.int32)
    if rule == "cost":
        return (1 + draws * (1000 if dense else 3)).astype(np.int32)
    return np.where(~border & (draws < (0.25 if dense else 0.03)), b"#", b".")


def jobs() -> Iterator[Job]:
    for (question, (command, asked, only)), number, rule, grid in product(QUESTIONS.items(), NUMBERS, RULES, GRIDS):
        if only not in (None, number) or (rule in ("king", "cost") and question not in SHORTEST):
            continue
        if (command, number, grid) == ("table", "exact", "1580², sparse") and rule != "arrows":
            continue  # gigabytes of digits
        suffix, arithmetic = NUMBERS[number]
        options = asked | RULES[rule] | ({} if only else arithmetic)
        if rule == "jump" and question in SHORTEST:
            options["metric"] = "moves"
        if rule == "open" and "length" in asked:
            options["moves"] = 4
        yield Job(question, "" if only else number, rule, grid, command, options, f"plain{suffix} {rule} {question}")
    for (name, (walks, most)), (number, (suffix, arithmetic)) in product(SERIES.items(), NUMBERS.items()):
        for size, terms in [("tiny", 8), ("short", most // 4), ("long", most)]:
            options = walks | arithmetic | {"terms": terms}
            yield Job("series", number, name, size, "series", options, f"lattice{suffix} {name} {terms}")
