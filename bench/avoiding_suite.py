"""Self-avoiding paths, against a frontier that knows only the empty square, and against Graphillion."""

import itertools
import multiprocessing
import os
import random
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from harness import Run, against, duration, heading, in_turns, measure, row, times
from inputs import as_text, cached

MODULAR = "--mod 2^63-25"
PATHS = "gridpaths count --self-avoiding"
ONE = "--threads 1"


def walled(side: int, count: int) -> Path:
    def make() -> bytes:
        walls = np.zeros((side, side), bool)
        inner = [cell for cell in itertools.product(range(side), repeat=2) if 2 < sum(cell) < 2 * side - 4]
        for cell in random.Random(2027).sample(inner, count):
            walls[cell] = True
        return as_text(walls, "#")

    return cached(f"avoiding-{side}-{count}", make)


def corridors() -> Path:
    """A maze of 141 by 141, whose winding corridors join 36 junctions in six rows of six."""

    def make() -> bytes:
        dice = random.Random(2027)
        walls = np.ones((141, 141), bool)
        walls[0, 0:6] = walls[0:6, 5] = walls[135:, 135] = walls[140, 135:] = False
        for line, first in itertools.product(range(5, 136, 26), range(5, 135, 26)):
            for grid in walls, walls.T:
                grid[line, first : first + 27] = False
                for bend in range(first + 6, first + 19, 4):
                    depth = dice.randint(1, 4)
                    grid[line, bend + 1] = True
                    grid[line : line + depth + 1, [bend, bend + 2]] = grid[line + depth, bend + 1] = False
        return as_text(walls, "#")

    return cached("avoiding-corridors", make)


def graphillion_count(text: str, moves: list[tuple[int, int]]) -> tuple[int, float]:
    """The count from corner to corner, and its seconds without the import."""
    from graphillion import GraphSet  # noqa: PLC0415

    free = [(r, c) for r, line in enumerate(text.split()) for c, cell in enumerate(line) if cell == "."]
    edges = [((r, c), (r + down, c + right)) for r, c in free for down, right in moves if (r + down, c + right) in free]
    began = time.perf_counter()
    GraphSet.set_universe(edges, traversal="as-is")
    return GraphSet.paths(free[0], free[-1]).len(), time.perf_counter() - began


def against_frontier() -> None:
    heading(
        "Self-avoiding paths, against `frontier` on one thread",
        "job",
        "threads",
        "time",
        "`frontier`",
        "speed",
        "target",
        "memory",
    )
    square = "--size 16x16"
    jobs = [
        *(
            (f"{side}², corner to corner", Run(f"{PATHS} --size {side}x{side} {MODULAR}"), side, threads, target)
            for side in (16, 18)
            for threads, target in ((1, 1), (2, 1.7))
        ),
        ("16², exact", Run(f"{PATHS} {square}"), 16, 1, 1 / 3),
        ("16², four walls", Run(f"{PATHS} {MODULAR}", walled(16, 4)), 16, 1, 0.5),
        ("16², `--cycles`", Run(f"{PATHS} {square} --cycles {MODULAR}"), 16, 1, 0.5),
        ("16², `--hamiltonian`", Run(f"{PATHS} {square} --hamiltonian --goal -1,0 {MODULAR}"), 16, 1, 0.5),
        ("16², from 5,5 to 10,10", Run(f"{PATHS} {square} --start 5,5 --goal 10,10 {MODULAR}"), 16, 1, 0.1),
    ]
    for name, ours, side, threads, target in jobs:
        theirs = Run(f"frontier {side}")
        if "corner" in name and threads == 2 and ours.output() != theirs.output():
            raise SystemExit(f"the answers differ: {ours.line}")
        own, other = in_turns([ours.plus(f"--threads {threads}"), theirs], 0.3)
        speed = other.seconds / own.seconds
        too_large = "corner" in name and own.peak > 1.2 * other.peak
        memory = f"{own.peak / 1e6:.0f} MB, against {other.peak / 1e6:.0f}" + (", **missed**" if too_large else "")
        row(
            name,
            str(threads),
            duration(own.seconds),
            duration(other.seconds),
            times(speed),
            against(speed, round(target, 2)),
            memory,
        )


def against_graphillion() -> None:
    heading(
        "Self-avoiding paths, against Graphillion, on one thread each", "job", "time", "Graphillion", "speed", "target"
    )
    os.environ["OMP_NUM_THREADS"] = "1"
    for name, source, words, moves, target in (
        ("15², 10% walls, exact", walled(15, 22), "", [(0, 1), (1, 0)], 10),
        ("7², king's moves, exact", walled(7, 0), "--moves 8", [(0, 1), (1, -1), (1, 0), (1, 1)], 2),
    ):
        ours = Run(f"{PATHS} {words} {ONE}", source)
        # Graphillion remembers its diagrams, so each run has a new process.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            count, theirs = pool.submit(graphillion_count, source.read_text(), moves).result()
        if int(ours.output()) != count:
            raise SystemExit(f"the answers differ: {ours.line}")
        own = measure(ours, 0.3).seconds
        row(name, duration(own), duration(theirs), times(theirs / own), against(theirs / own, target))


def other_queries() -> None:
    heading("Other queries about self-avoiding paths", "job", "time", "limit")
    pattern = "?" * 20 + "S" + "?" * 27
    count = Run(f"{PATHS} --size 12x12")
    for name, ours, seconds in (
        ("`--of through` on 12²", Run("gridpaths table --self-avoiding --size 12x12 --of through"), 0),
        ("100 samples on 12²", Run("gridpaths paths --self-avoiding --size 12x12 --sample 100 --seed 1"), 0),
        ("the longest route, 141² maze", Run("gridpaths route --self-avoiding --longest", corridors()), 1),
        (
            "7² Hamiltonian paths that match a pattern",
            Run(f"{PATHS} --size 7x7 --goal -1,0 --hamiltonian --allow \"'{pattern}'[steps-1] in ('?', move)\""),
            1,
        ),
        ("a strip of 6 by 10¹⁵", Run(f"{PATHS} --size 6x1e15 --mod 1e9+7"), 1),
    ):
        own, other = in_turns([ours, count], 0.2)
        limit = seconds or 10 * other.seconds + 0.05
        row(name, duration(own.seconds), duration(limit) + (", **missed**" if own.seconds > limit else ""))


def run() -> None:
    against_frontier()
    against_graphillion()
    other_queries()
