"""The forms that a grid may take."""

import io
import json
import os
from collections.abc import Iterable, Sequence
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._errors import InputError

Grid = NDArray[Any] | Sequence[Sequence[Any]] | os.PathLike[str] | str | bytes
# What the core reads: a file, a file's contents, or an array and any mask. It survives pickling whole.
Plain = os.PathLike[str] | bytes | tuple[NDArray[Any], NDArray[np.bool_] | None]

_PNG_MODES = ("1", "L", "LA", "P", "RGB", "RGBA")


def _of_array(array: NDArray[Any]) -> Plain:
    if array.ndim == 3 and 1 in (array.shape[0], array.shape[2]):  # a raster's only band
        array = array[0] if array.shape[0] == 1 else array[:, :, 0]
    masked = None
    if type(array) is not np.ndarray:
        if isinstance(array, np.ma.MaskedArray):
            masked = np.ascontiguousarray(np.ma.getmaskarray(array))
        array = np.asarray(array)
    kind = array.dtype.kind
    if kind in "OT" or (kind in "SU" and (array.ndim == 1 or array.itemsize > (4 if kind == "U" else 1))):
        cells = array.astype(str if kind == "S" else object).astype(object)
        if masked is not None:
            cells[masked] = None
        return _of_rows(cells.tolist())
    if kind not in "biufSU":
        raise InputError(f"the array's cells must be booleans, integers, floats or characters, not {array.dtype}")
    return array if array.dtype.isnative else array.astype(array.dtype.newbyteorder("=")), masked


def _for_json(value: Any) -> Any:
    """A cell or a row of a type that JSON does not know."""
    if type(value).__name__ == "NAType":  # pandas.NA
        return None
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, Iterable):
        return list(value)
    if isinstance(value, Number) and not isinstance(value, complex):  # a Decimal or a Fraction
        number: Any = value
        return int(number) if number % 1 == 0 else float(number)
    raise InputError(f"a cell must be a number, a character or None, not {type(value).__name__}")


def _of_rows(rows: Sequence[Any]) -> Plain:
    if (ints := _core.array_of_rows(rows)) is not None:
        return ints, None
    if rows and all(isinstance(row, str | bytes) for row in rows):
        return b"\n".join((row.encode() if isinstance(row, str) else row).rstrip(b"\n") for row in rows)
    try:
        array = np.array(rows)
    except ValueError:  # ragged, which is the library's reader's business
        array = np.array(None)
    kind = array.dtype.kind
    # NumPy rounds long integers that stand beside floats.
    if array.ndim >= 2 and (kind in "biu" or array.dtype == "U1" or (kind == "f" and not (abs(array) >= 2**53).any())):
        if any(isinstance(row, np.ma.MaskedArray) for row in rows):
            array = np.ma.MaskedArray(array, [np.ma.getmaskarray(row) for row in rows])
        return _of_array(array)
    return ("[" + ",\n".join(json.dumps(row, ensure_ascii=False, default=_for_json) for row in rows) + "]").encode()


def _of_image(image: Any) -> Plain:
    """A Pillow image is read as its file would be: dark pixels are walls, but those of 32 bits are plain numbers."""
    if image.mode in ("I", "F"):
        return _of_array(np.asarray(image))
    if image.mode.startswith("I;16"):
        return b"P5 %d %d 65535\n" % image.size + np.asarray(image).astype(">u2").tobytes()
    if image.mode not in _PNG_MODES:
        image = image.convert("LA" if image.mode == "La" else "RGBA")
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=0)
    return file.getvalue()


def plain_form(grid: Grid) -> Plain:
    if isinstance(grid, np.ndarray):
        return _of_array(grid)
    if isinstance(grid, str) and "\n" not in grid and os.path.splitext(grid)[1][1:].isalpha():
        raise InputError(f"a string is the grid's own text; for the file, write pathlib.Path({grid!r})")
    if isinstance(grid, os.PathLike | bytes | str):
        return grid.encode() if isinstance(grid, str) else grid
    if hasattr(grid, "getbands"):
        return _of_image(grid)
    given: Any = grid
    if hasattr(given, "__dask_graph__") and hasattr(given, "compute"):  # converting it would lose its mask
        given = given.compute()
    return _of_array(np.asanyarray(given)) if hasattr(given, "__array__") else _of_rows(list(given))


def open_grid(plain: Plain) -> _core.Grid:
    if isinstance(plain, tuple):
        return _core.Grid.of_array(plain[0], plain[0].dtype.kind, plain[1])
    if isinstance(plain, bytes):
        return _core.Grid.of_bytes(plain)
    return _core.Grid.of_file(os.fsencode(os.path.abspath(plain)))
