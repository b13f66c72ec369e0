"""The Python module, against Numba and rustworkx, within one process."""

import gridpaths
import numba
import numpy as np
import rustworkx
from harness import calls_heading, compare_calls, duration, in_turns, row, timed
from inputs import chambers, puzzle
from numpy.typing import NDArray

MODULUS = 1_000_000_009


def arrow_loop(cells: NDArray[np.uint8]) -> int:
    north = np.zeros(cells.shape[1], np.int64)
    here = 0
    for r in range(cells.shape[0]):
        west = 0
        for c in range(cells.shape[1]):
            here = north[c] + west + 1
            here = here - MODULUS if here >= MODULUS else here
            west = here * ((cells[r, c] == 69) | (cells[r, c] == 66))  # E or B
            north[c] = here * ((cells[r, c] == 83) | (cells[r, c] == 66))  # S or B
    return here


def run() -> None:
    calls_heading("Python")
    arrows = np.array(puzzle("arrows", 3000, 3000).read_bytes().split()[2:]).view("S1").reshape(3000, 3000)
    compiled = numba.njit(arrow_loop)
    compare_calls(
        "arrows 3000², `S1` array",
        "Numba",
        lambda: gridpaths.count(arrows, rule="arrows", start="all", mod=MODULUS),
        lambda: compiled(arrows.view(np.uint8)),
        10,
    )

    walls = chambers(512, 1, 1, 0.02)
    graph = rustworkx.generators.grid_graph(512, 512)
    graph.remove_nodes_from(np.flatnonzero(walls).tolist())
    compare_calls(
        "shortest paths to every cell, maze 512²",
        "rustworkx",
        lambda: gridpaths.table(walls, of="from-start", shortest=True, start=(1, 1))[509, 509],
        lambda: rustworkx.num_shortest_paths_unweighted(graph, 513)[509 * 513],
        5,
    )
    compare_calls(
        "to one cell",
        "rustworkx",
        lambda: gridpaths.count(walls, shortest=True, start=(1, 1), goal=(509, 509)),
        lambda: rustworkx.num_shortest_paths_unweighted(graph, 513)[509 * 513],
        5,
    )
    small = np.zeros((10, 10), np.uint8)
    seconds = in_turns([timed(lambda: gridpaths.count(small), 1000)])[0].seconds
    row("10² array", "", duration(seconds), "", "20 µs" + ("" if seconds < 20e-6 else ", **missed**"))
