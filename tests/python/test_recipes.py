"""The recipes of docs/rasters.md."""

import json
import re

import numpy as np
import pytest
import rasterio
from PIL import Image
from rasterio.transform import Affine


def test_the_recipes_of_the_manual_run(tmp_path, root, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    degrees = Affine(4e-4, 0, 10.31, 0, -4e-4, 46.885)
    with rasterio.open("costs.tif", "w", "GTiff", 50, 40, 1, "EPSG:4326", degrees, "float32", -1) as file:
        file.write(np.full((40, 50), 2, "f4"), 1)
    room = np.full((40, 60), 254, "u1")
    room[:25, 30] = 205
    Image.fromarray(room).save("map.pgm")
    for recipe in re.findall(r"```python\n(.*?)```", (root / "docs/rasters.md").read_text(), re.DOTALL):
        exec(recipe, {})
    travel, detour = map(float, capsys.readouterr().out.split())
    assert travel == pytest.approx(2 * (200 + 500 * 2**0.5), rel=0.05)
    assert 2.8 < detour < 3.3
    assert json.loads((tmp_path / "route.geojson").read_text())["coordinates"][0][0] == pytest.approx(10.315, abs=1e-3)
