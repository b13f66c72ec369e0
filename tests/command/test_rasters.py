"""Files that other libraries wrote."""

import io
import struct
import zlib

import numpy as np
import pytest
import tifffile
from PIL import Image

COSTS = np.random.default_rng(1).integers(1, 100, (21, 37))
COSTS[3, 4] = 111
DISTANCE = "table --of distance --metric cost"


def text_of(array):
    return "\n".join(" ".join(map(str, row)) for row in array.tolist())


def saved(write, *arguments, **options):
    file = io.BytesIO()
    write(file, *arguments, **options)
    return file.getvalue()


def png(image, **options):
    return saved(image.save, "png", **options)


@pytest.fixture
def expected(command):
    return command(DISTANCE, text_of(COSTS))


@pytest.fixture
def with_hole(command):
    return command(DISTANCE, text_of(COSTS).replace("111", "nan"))


@pytest.mark.parametrize("kind", ["u1", "i1", "u2", ">i2", "u4", "i4", ">u8", "i8", "f2", ">f4", "f8"])
def test_every_number_type(command, expected, kind):
    for array in [COSTS.astype(kind), np.asfortranarray(COSTS.astype(kind)), COSTS.astype(kind)[None]]:
        assert command(DISTANCE, saved(np.save, array)) == expected
    assert command(DISTANCE, saved(tifffile.imwrite, COSTS.astype(kind))) == expected


@pytest.mark.parametrize("compression", [None, "lzw", "zlib", "packbits", "zstd", "lzma"])
@pytest.mark.parametrize("layout", [{"rowsperstrip": 5}, {"tile": (16, 16), "bigtiff": True}])
def test_geotiff(command, with_hole, compression, layout):
    for kind, hole in [("i2", "-9999"), ("f4", "-3.4028235e+38"), ("f8", "nan")]:
        array = np.where(COSTS == 111, float(hole), COSTS).astype(kind)
        options = {"compression": compression, "predictor": compression in ("lzw", "zlib"), **layout}
        assert (
            command(DISTANCE, saved(tifffile.imwrite, array, extratags=[(42113, "s", 0, hole)], **options)) == with_hole
        )


def test_tiff_mask_and_overview(command, with_hole):
    file = io.BytesIO()
    with tifffile.TiffWriter(file) as writer:
        writer.write(COSTS.astype("u1"), metadata=None)
        writer.write(COSTS[::2, ::2].astype("u1"), subfiletype=1, metadata=None)
        writer.write(COSTS != 111, subfiletype=4, photometric="mask", metadata=None)
    assert command(DISTANCE, file.getvalue()) == with_hole


def test_esri_grid(command, with_hole):
    cells = [str(cell) for cell in COSTS.ravel()]
    body = "\r\n".join(" ".join(cells[at : at + 10]) for at in range(0, len(cells), 10))
    header = (
        "NROWS 21\r\nNCols 37\r\nXLLCENTER -105.550416666684\r\nyllcenter 4\r\nCELLSIZE 0.5\r\nnodata_value 111.0\r\n"
    )
    assert command(DISTANCE, header + body) == with_hole
    command(f"{DISTANCE} -o out.asc", header + body)
    assert "xllcenter -105.550416666684\nyllcenter 4\ncellsize 0.5\n" in (command.folder / "out.asc").read_text()
    assert "line 8, column 3: '5x'" in command.refusal(DISTANCE, header + "1 2\r\n 3 4 5x 6")
    assert "only 776" in command.refusal(DISTANCE, header + body[:-3])


def test_images_as_numbers(command, expected, with_hole):
    grey = Image.fromarray(COSTS.astype("u1"))
    for image in [
        grey,
        grey.convert("RGB"),
        grey.convert("P"),
        grey.convert("LA"),
        Image.fromarray(COSTS.astype("u2")),
    ]:
        assert command(DISTANCE, png(image)) == expected
    assert command(DISTANCE, png(grey, transparency=111)) == with_hole
    assert command(DISTANCE, saved(grey.save, "ppm")) == expected
    assert command(DISTANCE, b"P5 37 21 999\n" + COSTS.astype(">u2").tobytes()) == expected
    assert command(DISTANCE, "P2\n# levels\n37 21\n255\n" + text_of(COSTS)) == expected


def test_interlaced_png(command, expected):
    passes = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2), (1, 0, 2, 1)]
    lines = [line for top, left, down, right in passes for line in COSTS.astype("u1")[top::down, left::right]]
    header = b"IHDR" + struct.pack(">IIBBBBB", 37, 21, 8, 0, 0, 0, 1)
    data = b"IDAT" + zlib.compress(b"".join(b"\0" + line.tobytes() for line in lines))
    chunks = [struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body)) for body in (header, data)]
    assert command(DISTANCE, b"\x89PNG\r\n\x1a\n" + b"".join(chunks)) == expected


@pytest.mark.parametrize(("kind", "bits"), [("u1", 7), ("u2", 12), ("u4", 19)])
def test_tiff_samples_of_odd_widths(command, expected, kind, bits):
    assert command(DISTANCE, saved(tifffile.imwrite, COSTS.astype(kind), bitspersample=bits)) == expected


def test_images_as_walls(command):
    walls = np.zeros((3, 3), bool)
    walls[1, 1] = True
    ink_on_clear = np.dstack([np.zeros((3, 3, 3)), 255 * walls]).astype("u1")
    for array in [~walls, np.where(walls, 90, 200).astype("u1"), ink_on_clear]:
        assert command("count", png(Image.fromarray(array))) == "2"
    assert command("count", saved(np.save, walls)) == "2"
    assert command("count", png(Image.new("L", (3, 3), 255))) == "6"
    levels = png(Image.fromarray(np.array([[200, 210, 220], [230, 5, 240], [250, 250, 250]], "u1")))
    assert "--threshold" in command.refusal("count", levels)
    assert command("count --threshold 128", levels) == "2"


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (saved(np.save, np.ones((2, 3, 4))), "3 dimensions"),
        (saved(np.save, np.ones((2, 3), complex)), "c16"),
        (saved(np.save, COSTS)[:-1], "ends before"),
        (saved(tifffile.imwrite, np.ones((5, 5, 3), "f4"), photometric="rgb"), "3 bands"),
        (saved(tifffile.imwrite, np.ones((2, 5, 5), "u1"), photometric="minisblack"), "several pages"),
        (saved(tifffile.imwrite, COSTS)[:-99], "cannot be read"),
        (png(Image.fromarray(COSTS.astype("u1")))[:-99], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_grid_is_refused(command, contents, cause):
    assert cause in command.refusal(DISTANCE, contents)


def test_a_grey_image_suggests_a_threshold_and_a_jpeg_is_named(command):
    image = Image.fromarray(np.arange(40, 251, 14, dtype="u1").reshape(4, 4))
    assert "--threshold 145" in command.refusal("count", saved(image.save, "png"))
    assert "JPEG" in command.refusal("count", saved(image.save, "jpeg"))


def test_a_few_grey_levels_are_listed(command):
    image = saved(Image.fromarray(np.array([[254, 254], [205, 254], [0, 254]], "u1")).save, "ppm")
    message = command.refusal("count", image)
    assert "0, 205, 254" in message
    assert "--threshold 254" in message
    assert command("count --threshold 254", image) == "1"


@pytest.mark.parametrize("mode", ["1", "L", "P", "LA", "RGB", "RGBA", "CMYK"])
@pytest.mark.parametrize("compression", [None, "tiff_lzw"])
def test_a_tiff_picture_is_read_as_its_png(command, mode, compression):
    pixels = np.random.default_rng(3).integers(1, 256, (9, 11, 4), "u1")
    pixels[..., 3] = np.where(pixels[..., 3] < 40, 0, 255)
    pixels[0, 0] = 255
    image = Image.fromarray(pixels).convert("RGB" if mode in "1LP" else "RGBA").convert(mode)
    reference = png(image.convert("RGB") if mode == "CMYK" else image)
    for line in ["table --of from-start --start all --threshold 100", f"{DISTANCE} --threshold 1"]:
        assert command(line, saved(image.save, "tiff", compression=compression)) == command(line, reference)


def test_black_is_a_wall_in_every_image(command):
    white = np.ones((3, 11), bool)
    white[1, 1:10] = False
    bits = "\n".join("".join("01"[cell] for cell in row) for row in (~white).tolist())
    grey = 255 * white.astype("u1")
    for contents in [
        saved(Image.fromarray(white).save, "tiff", compression="group4"),
        saved(Image.fromarray(white).save, "ppm"),
        saved(Image.fromarray(grey).convert("RGB").save, "ppm"),
        f"P1\n# bits\n11 3\n{bits}\n",
        saved(tifffile.imwrite, grey),
        saved(tifffile.imwrite, ~grey, photometric="miniswhite"),
        saved(tifffile.imwrite, ~white),
        saved(tifffile.imwrite, (~white).astype("u1")),  # too dark for a picture, so 1 is a wall as in text
    ]:
        assert command("count", contents) == "2"
    assert "ends before" in command.refusal("count", saved(Image.fromarray(white).save, "ppm")[:-1])


def test_a_threshold_is_rounded_as_the_cells_were(command):
    for kind in ["f4", "f8"]:
        assert command("count --threshold 0.7", saved(np.save, np.array([[0.7, 0.8], [0.69, 1]], kind))) == "1"


def test_the_picture_of_an_image_keeps_its_lettering(command):
    image = Image.fromarray(np.array([[255, 255, 255], [0, 130, 255], [0, 255, 255]], np.uint8))
    command("route --threshold 100 --goal 0,2 -o route.png", saved(image.save, "png"))
    picture = Image.open(command.folder / "route.png").convert("L").resize((3, 3), Image.NEAREST)
    assert picture.getpixel((0, 1)) < picture.getpixel((1, 1)) < picture.getpixel((1, 2))
