"""Counts with expressions, against a strong contestant's program and against the same count without them."""

import numpy as np
from best_paths_suite import numbers
from harness import Run, compare, comparison_heading
from inputs import as_text, cached, scattered

MOD = "--mod 1e9+7"


def trackers() -> None:
    for modulus, most in [(50, 9), (50, 1000), (37, 100)]:
        rule = f"--track 's = cell -> s + cell' --accept 's % {modulus} == 0'"
        source = numbers(1500, 0, most)
        ours = Run(f"gridpaths count --rule numbers {rule} {MOD}", source)
        name = f"the sum is a multiple of {modulus}, 1500², cells to {most}"
        compare(name, ours, Run(f"contest sum-mod {modulus}", source), 2)
    source = numbers(1500, 0, 15)
    ours = Run(f"gridpaths count --rule numbers --track 's = cell -> s ^ cell' --accept 's == 5' {MOD}", source)
    compare("the xor is given, 1500²", ours, Run("contest xor 5", source), 2)


def conditions() -> None:
    rows, cols = np.indices((3000, 3000))
    walls = cached("triangle-3000", lambda: as_text(rows > cols, "#"))
    empty = cached("empty-3000", lambda: as_text(rows < 0, "#"))
    ours = Run(f"gridpaths count --within 'row <= col' {MOD}", empty)
    compare("`--within 'row <= col'`, 3000²", ours, Run(f"gridpaths count {MOD}", walls), 1 / 1.5)
    source = numbers(3000, 0, 9)
    count = f"gridpaths count --rule numbers --start row:0 --goal row:-1 {MOD}"
    walled = Run(f"{count} --wall value:7", source)
    compare("`--within 'cell != 7'`", Run(f"{count} --within 'cell != 7'", source), walled, 1 / 1.5)
    rule = "--allow '(cell + 3*prev + row) % 11 != 0'"
    compare(f"`{rule}`", Run(f"{count} {rule}", source), walled, 1 / 1.5, None)


def labels() -> None:
    jobs = [
        (scattered(3000, 3000), "", rule) for rule in ("--weight '1/3 + dcol/3'", "--total turn", "--total row*dcol")
    ]
    jobs += [(numbers(3000, 1, 9), "--rule numbers", rule) for rule in ("--weight cell/10", "--total cell")]
    for source, kind, rule in jobs:
        for number in (MOD, "--approx"):
            plain = f"gridpaths count {kind} {number}"
            compare(f"`{rule} {number}`, 3000²", Run(f"{plain} {rule}", source), Run(plain, source), 1 / 3, None)


def run() -> None:
    comparison_heading("Expressions")
    trackers()
    conditions()
    labels()
