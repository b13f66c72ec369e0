import math

import gridpaths
import numpy as np
import pytest
import tifffile

COSTS = np.array([[1, 9, 1], [1, 2, 1]], np.float32)


def test_friction_and_detours():
    posed = {"moves": 8, "metric": "friction", "goal": (0, 2)}
    found = gridpaths.route(COSTS, **posed)
    assert (found.length, found.moves) == (pytest.approx(3 * math.sqrt(2)), ["SE", "NE"])
    detours = gridpaths.table(COSTS, **posed, of="detour")
    side = 2.5 - 1.5 * math.sqrt(2)
    assert np.allclose(detours, [[0, 10 - found.length, 0], [side, 0, side]])


def test_flows(root):
    assert gridpaths.table(size=(2, 2), of="flow", start=[(0, 0), (0, 1)]).tolist() == [[1, 1.5], [0.5, 2]]
    ends = {"start": "all", "goal": "all", "shortest": True}
    assert gridpaths.table(size=(1, 3), of="flow", pairs=True, **ends).tolist() == [[4, 6, 4]]
    floor = root / "examples/floor.map"
    flow = gridpaths.table(floor, of="flow", shortest=True, scenarios=root / "examples/floor.map.scen")
    routes = gridpaths.Planner(floor).scenarios(root / "examples/floor.map.scen")
    assert flow.sum() == pytest.approx(sum(len(found.cells) for found in routes))


def test_a_table_is_written_as_a_tiff(tmp_path):
    found = gridpaths.table(COSTS, metric="friction", of="distance", output=tmp_path / "distance.tif")
    assert (tifffile.imread(tmp_path / "distance.tif") == found).all()


def test_cells_that_are_not_square_give_a_warning(tmp_path):
    placing = [(33550, "d", 3, (30, 10, 0)), (33922, "d", 6, (0, 0, 0, 500, 900, 0))]
    tifffile.imwrite(tmp_path / "wide.tif", COSTS, extratags=placing)
    with pytest.warns(UserWarning, match="3 times as wide") as caught:
        gridpaths.route(tmp_path / "wide.tif", metric="friction")
    assert caught[0].filename == __file__
