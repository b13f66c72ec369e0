"""Every form of a grid keeps its values and its missing cells."""

from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import dask.array
import gridpaths
import numpy as np
import pandas as pd
import pytest
from PIL import Image

# The middle cell would lie on four more paths.
HOLED = np.ma.masked_equal([[9, 8, 7], [8, 6, 5], [7, 5, 1]], 6)
NULLABLE = pd.DataFrame(HOLED.tolist(), dtype="Int64")


@pytest.mark.parametrize(
    "grid",
    [
        list(HOLED),
        [HOLED[0].tolist(), HOLED[1], HOLED[2].data],
        list(HOLED + 2**60),
        HOLED[None],
        HOLED[:, :, None],
        HOLED.astype(object),
        dask.array.from_array(HOLED, chunks=2, asarray=False),
        NULLABLE,
        NULLABLE.astype("Float64"),
        NULLABLE.to_numpy().tolist(),
        [row for _, row in NULLABLE.iterrows()],
        [[cell and Decimal(cell) / 4 for cell in row] for row in HOLED.tolist()],
        Image.fromarray(HOLED.astype("f4").filled(np.nan) / 16),
    ],
)
def test_missing_cells_stay_missing(grid):
    assert gridpaths.count(grid, rule="downhill") == 2
    with ThreadPoolExecutor(1) as executor:
        assert gridpaths.count(grid, rule="downhill", executor=executor) == 2


def test_rows_may_be_iterators():
    assert gridpaths.count([map(int, line.split()) for line in ("4 3", "2 1")], rule="downhill") == 2


@pytest.mark.parametrize("levels", [HOLED.data * 100_000 - 300_000, HOLED.data * 7000])
def test_deep_images_are_not_clipped(levels):
    image = Image.fromarray(levels.astype("i4" if levels.min() < 0 else ">u2"))
    assert gridpaths.count(image, rule="downhill") == 6


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "PA", "RGBA", "RGBX", "CMYK", "YCbCr", "HSV"])
def test_a_picture_of_any_mode_has_dark_walls(mode):
    image = Image.fromarray(np.where(HOLED.mask, 0, 255).astype(np.uint8)).convert("RGB")
    assert gridpaths.count(image.convert(mode)) == 2


@pytest.mark.parametrize(
    "grid", [np.zeros((2, 2), complex), np.zeros((2, 2), "M8[s]"), [[object()]], np.zeros((2, 2, 3))]
)
def test_other_cells_are_refused(grid):
    with pytest.raises(gridpaths.InputError):
        gridpaths.count(grid)


def test_spaces_in_a_list_of_strings_are_cells():
    assert gridpaths.table(["   ", " # ", "   ", "   "], wall_chars="#", of="from-start")[:, -1].tolist() == [
        1,
        1,
        2,
        4,
    ]


@pytest.mark.parametrize(
    "triangle", [[[4], [1, 7], [9, 2, 3]], ["4", "1 7", "9 2 3"], [np.array([4]), (1, 7), np.array([9, 2, 3])]]
)
def test_ragged_rows(triangle):
    posed = {"ragged": True, "rule": "numbers", "moves": "S,SE", "goal": "row:-1", "metric": "cost"}
    assert gridpaths.route(triangle, **posed) == (7, [(0, 0), (1, 0), (2, 1)])
    assert gridpaths.route(triangle, **posed, longest=True, print="value") == 14


def test_lines_may_be_skipped():
    assert gridpaths.count(["7 7 7", "..", ".."], skip=1) == 2
