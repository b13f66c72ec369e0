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


@pytest.mark.parametrize(
    "place", [PLACE, Affine(30, 0, 5e5, 0, -20, 5e6), Affine(30, 0, 5e5, 0, 30, 5e6), Affine(24, 18, 5e5, 18, -24, 5e6)]
)
@pytest.mark.parametrize("anchor", ["Area", "Point"])
def test_a_table_stays_where_its_raster_is(command, place, anchor):
    costs = np.array([[1.25, -3.4e38, 2], [3, -3.4e38, 4]], "f4")
    with write(command.folder / "in.tif", costs, transform=place, nodata=-3.4e38) as file:
        file.update_tags(AREA_OR_POINT=anchor)
    north_up = place.b == 0 and place.e < 0
    for name in ["out.tif", "out.asc"]:
        done = command.run(f"{DISTANCE} in.tif -o {name}")
        if name == "out.asc" and not north_up:
            assert (done.returncode, b"write a .tif" in done.stderr) == (1, True)
            continue
        assert (done.returncode, done.stderr == b"") == (0, north_up)
        with rasterio.open(command.folder / name) as out, rasterio.open(command.folder / "in.tif") as original:
            assert out.transform.almost_equals(place)
            assert out.read(1, masked=True).tolist() == [[1.25, None, None], [4.25, None, None]]
            assert name == "out.asc" or (out.crs, out.nodata) == (original.crs, original.nodata)


@pytest.mark.parametrize(
    "header",
    [
        "ncols 3\nnrows 2\nxllcenter 115\nyllcenter 45\ncellsize 30\nnodata_value 0\n",
        "north: 90\nsouth: 30\neast: 190\nwest: 100\nrows: 2\ncols: 3\nnull: 0\n",
    ],
)
@pytest.mark.parametrize("name", ["out.tif", "out.asc"])
def test_a_count_of_zero_is_data_even_if_the_input_says_zero_for_none(command, header, name):
    command(f"table --rule downhill --of from-start -o {name}", f"{header}5 4 9\n3 0 1\n")
    with rasterio.open(command.folder / name) as out:
        assert out.transform == Affine(30, 0, 100, 0, -30, 90)
        assert out.read(1, masked=True).tolist() == [[1, 1, 0], [1, None, 0]]


@pytest.mark.parametrize("name", ["out.tif", "out.asc"])
@pytest.mark.parametrize(
    "options",
    [
        "--size 16x16 --of from-start",
        "--size 28x28 --of from-start",
        "--size 300x300 --of from-start --approx",
        "--size 90x400 --of share",
        "--size 9x9 --of through --wall 4,4 --log10",
        "--size 5x5 --of from-start --total drow-2*dcol",
    ],
)
def test_gdal_reads_what_is_printed(command, name, options):
    command(f"table {options} -o {name}")
    with rasterio.open(command.folder / name) as out:
        values = out.read(1, masked=True).astype(float).filled(-np.inf)
    exact = not any(word in options for word in ["approx", "share", "log10"])
    np.testing.assert_allclose(values, numbers(command(f"table {options}")), 0 if exact else 1e-9)


@pytest.mark.parametrize("name", ["out.tif", "out.asc"])
def test_counts_are_not_rounded_to_doubles_unasked(command, name):
    assert "--approx" in command.refusal(f"table --size 40x40 --of from-start -o {name}")
    assert "--log10" not in command.refusal(f"table --size 40x40 --of from-start --mod 2^61-1 -o {name}")


@pytest.mark.parametrize(
    ("options", "line", "note"),
    [
        ({"transform": Affine(30, 0, 0, 0, -10, 0)}, "route --metric friction", "3 times as wide"),
        ({"transform": Affine(30, 0, 0, 0, -10, 0)}, "route --metric cost", ""),
        ({"transform": Affine(30, 0, 0, 0, -10, 0)}, "count --rule numbers", ""),
        ({"transform": Affine(1e-3, 0, 9, 0, -1e-3, 60), "crs": "EPSG:4326"}, "route --rule numbers", "0.5 times"),
        ({"transform": Affine(30, 0, 0, 0, 30, 0)}, "count --rule arrows", "south-up"),
    ],
)
def test_odd_cells_and_directions_are_explained(command, options, line, note):
    write(command.folder / "in.tif", np.ones((2, 3), "u1"), **options).close()
    done = command.run(f"{line} in.tif", check=True)
    assert note in done.stderr.decode() if note else done.stderr == b""
