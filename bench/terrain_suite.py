"""Routes, distances and flows on maps, against scikit-image, pyastar2d and igraph. Each peer has one thread."""

from collections.abc import Callable
from functools import partial
from typing import Any

import gridpaths
import igraph
import numpy as np
import pyastar2d
from harness import Run, against, compare, comparison_heading, duration, heading, in_turns, row, timed, times
from inputs import cached, chambers
from numpy.typing import NDArray
from skimage.graph import MCP_Geometric

SIDE = 2000
FIRST, LAST = (0, 0), (SIDE - 1, SIDE - 1)
Costs = NDArray[np.float32]


def noise() -> Costs:
    return np.random.default_rng(2027).uniform(1, 10, (SIDE, SIDE)).astype(np.float32)


def land_cover() -> Costs:
    """Patches of five classes, on which many routes tie."""
    spectrum = np.fft.rfft2(np.random.default_rng(2027).random((SIDE, SIDE)) - 0.5)
    waves = np.fft.fftfreq(SIDE)[:, None] ** 2 + np.fft.rfftfreq(SIDE) ** 2
    field = np.fft.irfft2(spectrum * np.exp(-9000 * waves))
    classes = np.digitize(field, np.quantile(field, [0.3, 0.55, 0.75, 0.9]))
    return np.asarray(np.array([1, 1.5, 2.2, 4, 25], np.float32)[classes])


def versus(name: str, peer: str, ours: Callable[..., Any], theirs: Callable[[], Any], target: float) -> None:
    """`ours` takes the keyword `threads`. The answers are sums of floats."""
    if not np.allclose(ours(), theirs(), rtol=1e-5):
        raise SystemExit(f"the answers differ: {name}")
    own, alone, other = (t.seconds for t in in_turns([timed(ours), timed(partial(ours, threads=1)), timed(theirs)]))
    row(
        name,
        peer,
        duration(own),
        duration(other),
        times(other / own),
        against(other / own, target),
        times(other / alone),
    )


def route_length(costs: Costs, **options: Any) -> float:
    found = gridpaths.route(costs, moves=8, **options)
    return found.length if found else np.inf


def least_cost_route(costs: Costs) -> float:
    search = MCP_Geometric(costs)
    distances, _ = search.find_costs([FIRST], [LAST])
    search.traceback(LAST)
    return float(distances[LAST])


def on_raster(name: str, costs: Costs) -> None:
    versus(
        f"friction, one route, {name}",
        "scikit-image",
        partial(route_length, costs, metric="friction"),
        partial(least_cost_route, costs),
        4,
    )
    versus(
        f"friction, all distances, {name}",
        "scikit-image",
        partial(gridpaths.table, costs, of="distance", metric="friction", moves=8),
        lambda: MCP_Geometric(costs).find_costs([FIRST])[0],
        4,
    )
    versus(
        f"cost, one route, {name}",
        "pyastar2d",
        partial(route_length, costs, metric="cost"),
        lambda: costs[tuple(pyastar2d.astar_path(costs, FIRST, LAST, allow_diagonal=True).T)].sum(dtype=float),
        2,
    )


def betweenness() -> None:
    walls = np.random.default_rng(2027).random((100, 100)) < 0.2
    graph = igraph.Graph.Lattice([100, 100], circular=False)
    graph.delete_vertices(np.flatnonzero(walls).tolist())
    parts = graph.connected_components()
    # A walker also stands on its two ends, and there is one each way.
    ends = 2 * (np.array(parts.sizes())[parts.membership] - 1)
    versus(
        "flow between all pairs, 100² with walls",
        "igraph",
        lambda **options: gridpaths.table(
            walls, of="flow", pairs=True, shortest=True, start="all", goal="all", **options
        )[~walls],
        lambda: 2 * np.array(graph.betweenness()) + ends,
        4,
    )


def short_scenarios(name: str, grid: NDArray[Any], free: NDArray[np.bool_], **options: Any) -> None:
    random = np.random.default_rng(2027)
    lines = ["version 1"]
    while len(lines) <= 100:
        start = random.integers(40, len(grid) - 40, 2)
        goal = start + random.integers(-40, 41, 2)
        if free[tuple(start)] and free[tuple(goal)]:
            lines.append(f"0 map {len(grid)} {len(grid)} {start[1]} {start[0]} {goal[1]} {goal[0]} 0")
    path = cached(f"short-{name}.scen", lambda: "\n".join(lines).encode())
    planners = [gridpaths.Planner(grid, moves=8, threads=threads, **options) for threads in (2, 1)]
    two, one = (t.seconds for t in in_turns([timed(partial(planner.scenarios, path)) for planner in planners]))
    row(
        f"a hundred short scenarios, {name}",
        "one thread",
        duration(two),
        duration(one),
        times(one / two),
        against(one / two, 1.7),
        "",
    )


def run() -> None:
    heading("Terrain, from Python", "job", "against", "time", "its time", "speed", "target", "1 thread")
    costs = noise()
    on_raster("2000² of noise", costs)
    on_raster("2000² of land cover", land_cover())
    seconds = in_turns([timed(partial(route_length, costs, metric="friction", start=(990, 990), goal=(1009, 1004)))])[
        0
    ].seconds
    row(
        "a route of 20 cells on 2000²",
        "",
        duration(seconds),
        "",
        "",
        "5 ms" + ("" if seconds < 5e-3 else ", **missed**"),
        "",
    )
    betweenness()
    short_scenarios("friction", costs, costs > 0, metric="friction")
    rooms = chambers(1024, 31, 3, 0.6)
    short_scenarios("rooms", rooms, ~rooms)

    comparison_heading("Shortest paths from every cell")
    line = "gridpaths table --size 100x100 --shortest --of from-start --start all"
    compare("100², exact", Run(line), Run("each_start 100 exact"), 2)
    compare("100², modular", Run(f"{line} --mod 1000000007"), Run("each_start 100 modular"), 2)
