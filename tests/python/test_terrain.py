"""Friction against scikit-image, and flows against a sum over every path."""

import itertools

import gridpaths
import numpy as np
import pytest


@pytest.fixture
def peer():
    from skimage import graph

    return graph


def raster(seed, kind, shape=(40, 57)):
    random = np.random.default_rng(seed)
    costs = {
        "classes": lambda: random.choice([1, 2, 5], shape).astype(np.float64),
        "single": lambda: random.uniform(0.5, 9, shape).astype(np.float32),
        "double": lambda: np.exp(random.normal(0, 6, shape)),
        "free cells": lambda: random.choice([0, 0, 0.3, 1 / 3], shape),
    }[kind]()
    costs[random.random(shape) < 0.1] = np.inf
    costs[:2, :2] = costs[-2:, -2:] = 1
    return costs


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("kind", ["classes", "single", "double", "free cells"])
def test_friction_is_that_of_scikit_image(peer, kind, moves):
    costs = raster(moves, kind)
    options = {"metric": "friction", "moves": moves, "cut_corners": True}
    # A single-precision cost is read as the decimal that it prints as.
    search = peer.MCP_Geometric(costs.astype(str).astype(float), fully_connected=moves == 8)
    outward = search.find_costs([(0, 0)])[0].copy()
    back = search.find_costs([(39, 56)])[0]
    best = outward[-1, -1]
    assert np.isfinite(best)
    reached = np.isfinite(outward)
    np.testing.assert_allclose(gridpaths.table(costs, of="distance", **options), np.where(reached, outward, -1), 1e-12)
    assert gridpaths.route(costs, **options).length == pytest.approx(best, rel=1e-12)
    detours = np.where(reached, outward + back - best, -1)
    np.testing.assert_allclose(gridpaths.table(costs, of="detour", **options), detours, 1e-12, 1e-12 * best)


def test_cost_is_that_of_scikit_image(peer):
    costs = raster(1, "double")
    expected = peer.MCP(costs).find_costs([(0, 0)])[0]
    found = gridpaths.table(costs, of="distance", metric="cost", moves=8, cut_corners=True)
    np.testing.assert_allclose(found, np.where(np.isfinite(expected), expected, -1), 1e-12)


@pytest.mark.parametrize("form", [np.asarray, np.asfortranarray, np.ma.masked_invalid, lambda costs: costs[::-1, ::-1]])
def test_a_short_route_on_a_large_array_is_the_planners(form):
    costs = form(raster(2, "single", (300, 300)))
    options = {"metric": "friction", "moves": 16, "one_based": True}
    planner = gridpaths.Planner(costs, **options)
    for start, goal in [((150, 150), (153, 146)), ((2, 3), (6, 1)), ((299, 296), (300, 300))]:
        assert gridpaths.route(costs, start=start, goal=goal, **options) == planner.route(start, goal)


def test_a_far_negative_cost_is_not_overlooked():
    costs = np.ones((200, 200))
    costs[150, 150] = -5
    assert gridpaths.route(costs, metric="cost", start=(3, 3), goal=(4, 4)).length == -np.inf


def summed(grid, trips, weigh=lambda path: 1, **options):
    visits = np.zeros(grid.shape)
    for start, goal in trips:
        paths = list(gridpaths.paths(grid, start=start, goal=goal, **options))
        for path in paths:
            np.add.at(visits, tuple(np.transpose(path)), weigh(path) / sum(map(weigh, paths)))
    return visits


GRID = np.array([[1, 2, 1, 3], [2, np.nan, 1, 1], [1, 1, 2, 1]])
CELLS = [(int(row), int(col)) for row, col in np.argwhere(GRID > 0)]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"moves": 4, "length": (0, 4)},
        {"shortest": True},
        {"shortest": True, "metric": "friction", "moves": 8},
        {"shortest": True, "metric": "friction", "slide": True},
        {"shortest": True, "cost": "cell + 2 * turn"},
        {"shortest": True, "wrap": True},
        {"shortest": True, "bottleneck": True, "metric": "cost", "moves": "E,S"},
        {"longest": True, "metric": "cost"},
        {"track": "s = 0 -> s + cell", "accept": "s % 2 == 0"},
        {"self_avoiding": True},
    ],
    ids=str,
)
def test_flows_are_sums_over_the_paths(options, tmp_path):
    options = {"rule": "numbers", **options}
    pairs = gridpaths.table(GRID, of="flow", pairs=True, start="all", goal="all", **options)
    np.testing.assert_allclose(pairs, summed(GRID, itertools.permutations(CELLS, 2), **options), 1e-12)

    trips = [((0, 0), (2, 3)), ((0, 2), (2, 3)), ((0, 0), (2, 3)), ((2, 0), (2, 0))]
    lines = [f"0 grid 4 3 {start[1]} {start[0]} {goal[1]} {goal[0]} 0" for start, goal in trips]
    (tmp_path / "trips.scen").write_text("\n".join(["version 1", *lines]))
    queries = gridpaths.table(GRID, of="flow", scenarios=tmp_path / "trips.scen", **options)
    np.testing.assert_allclose(queries, summed(GRID, trips, **options), 1e-12)

    if "bottleneck" not in options:
        each = gridpaths.table(GRID, of="flow", start=[(0, 0), (0, 2)], **options)
        np.testing.assert_allclose(each, summed(GRID, trips[:2], **options), 1e-12)


def test_walkers_pick_paths_by_their_weights():
    def weigh(path):
        return np.prod([GRID[cell] / 3 for cell in path[1:]])

    found = gridpaths.table(GRID, rule="numbers", of="flow", pairs=True, start="all", goal="all", weight="cell / 3")
    np.testing.assert_allclose(found, summed(GRID, itertools.permutations(CELLS, 2), weigh, rule="numbers"), 1e-12)


def test_flows_are_the_same_on_any_number_of_threads():
    walls = np.random.default_rng(3).random((24, 24)) < 0.2
    options = {"of": "flow", "pairs": True, "start": "all", "goal": "all", "shortest": True}
    for engine in ("wave", "dijkstra"):
        one, three = (gridpaths.table(walls, engine=engine, threads=threads, **options) for threads in (1, 3))
        assert np.array_equal(one, three)


def test_a_planner_takes_expressions():
    planner = gridpaths.Planner(GRID, rule="numbers", cost="cell + 2 * turn")
    assert planner.route((2, 0), (0, 3)) == gridpaths.route(
        GRID, rule="numbers", cost="cell + 2 * turn", start=(2, 0), goal=(0, 3)
    )
