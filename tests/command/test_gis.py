"""Rasters as GDAL writes and reads them."""

import numpy as np
import pytest
import rasterio
import tifffile
from rasterio.transform import Affine

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

PLACE = Affine(30, 0, 598250, 0, -30, 5193000)
FREE = "table --rule numbers --start all --length 0 --of from-start"
DISTANCE = "table --of distance --metric cost"


def write(path, array, **options):
    options = {"driver": "GTiff", "transform": PLACE, "crs": "EPSG:32632", **options}
    file = rasterio.open(path, "w", height=len(array), width=len(array[0]), count=1, dtype=array.dtype, **options)
    file.write(array, 1)
    return file


def numbers(text):
    return np.array([line.split() for line in text.splitlines()], float)


@pytest.mark.parametrize("kind", ["f4", "f8"])
@pytest.mark.parametrize(
    "tag", ["-3.40282e+38", "-3.4e38", "-3.4028235e+38", "-1.797693e+308", "-9999", "-9999,9", "1.#QNAN", "-1.#INF"]
)
def test_no_data_is_what_gdal_masks(command, kind, tag):
    cells = np.array([[np.finfo("f4").min, -3.4e38, -1e30, -9999, -9999.001, -9999.1, -9999.9, -np.inf, 5]], "f4")
    tifffile.imwrite(command.folder / "in.tif", cells.astype(kind), extratags=[(42113, "s", 0, tag)])
    with rasterio.open(command.folder / "in.tif") as file:
        assert (numbers(command(f"{FREE} in.tif")) == (file.read_masks(1) != 0)).all()


@pytest.mark.parametrize("no_data", [-3.4e38, float(np.finfo("f4").min), -9999.9])
def test_no_data_in_an_asc_file_of_floats(command, no_data):
    write(command.folder / "in.asc", np.array([[1.5, no_data, 3]], "f4"), driver="AAIGrid", nodata=no_data).close()
    assert command(f"{FREE} in.asc") == "1 0 1"


def test_whole_numbers_beside_the_no_data_value_are_data(command):
    assert command(FREE, "ncols 2\nnrows 1\nnodata_value 2147483647\n2147483646 2147483647\n") == "1 0"


@pytest.mark.parametrize("order", ["LITTLE", "BIG"])
@pytest.mark.parametrize("bits", [12, 24, 27])
def test_samples_of_odd_widths_are_gdals(command, order, bits):
    costs = np.random.default_rng(bits).integers(1, 2**bits, (1, 9), "u4")
    write(command.folder / "in.tif", costs.astype("u4" if bits > 16 else "u2"), nbits=bits, endianness=order).close()
    assert (numbers(command(f"{DISTANCE} in.tif")) == costs.cumsum()).all()


def test_scale_and_offset_give_exact_decimals(command):
    with write(
        command.folder / "in.tif", np.array([[10, 11, 12], [13, -1, 10], [10, 10, 10]], "i2"), nodata=-1
    ) as file:
        file.scales, file.offsets = [0.1], [-0.9]
    assert command(f"{DISTANCE} in.tif") == "0.1 0.3 0.6\n0.5 -1 0.7\n0.6 0.7 0.8"
    assert command("count --shortest --metric cost in.tif") == "2"


@pytest.mark.parametrize("internal", [True, False])
def test_a_mask_in_or_beside_the_file(command, internal):
    with (
        rasterio.Env(GDAL_TIFF_INTERNAL_MASK=internal),
        write(command.folder / "in.tif", np.ones((2, 3), "f4")) as file,
    ):
        file.write_mask(np.array([[1, 0, 1], [1, 1, 0]], bool))
    assert (command.folder / "in.tif.msk").exists() != internal
    assert command(f"{FREE} in.tif") == "1 0 1\n1 1 0"
    (command.folder / "in.tif.msk").write_text("damaged")
    assert "in.tif.msk" in command.refusal(f"{FREE} in.tif")


def test_the_palette_of_a_map_only_colours_its_classes(command):
    with write(command.folder / "in.tif", np.array([[11, 42, 90]], "u1"), photometric="palette") as file:
        file.write_colormap(1, {11: (0, 0, 255), 42: (0, 99, 0), 90: (200, 200, 200)})
    assert command(f"{DISTANCE} in.tif") == "11 53 143"


@pytest.mark.parametrize(("kind", "sink"), [("u1", 255), ("i2", -1), ("f4", -2)])
def test_sinks_among_flow_directions(command, kind, sink):
    write(command.folder / "in.tif", np.array([[2, 4, 8], [1, sink, 16]], kind)).close()
    assert command("count --rule arrows --start all --goal 1,1 in.tif") == "6"
