"""The forms that a grid may take."""

import io
import json
import os
from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._errors import InputError

Grid = NDArray[Any] | Sequence[Sequence[Any]] | os.PathLike[str] | str | bytes


def _of_array(array: NDArray[Any]) -> _core.Grid:
    masked = None
    if type(array) is not np.ndarray:
        if isinstance(array, np.ma.MaskedArray):
            masked = np.ascontiguousarray(np.ma.getmaskarray(array))
        array = np.asarray(array)
    kind = array.dtype.kind
    if kind == "O" or (kind in "SU" and (array.ndim == 1 or array.itemsize > (4 if kind == "U" else 1))):
        cells = array.astype(str if kind == "S" else object).astype(object)
        return _of_rows((cells if masked is None else np.where(masked, None, cells)).tolist())  # type: ignore[call-overload, unused-ignore]
    if not array.dtype.isnative:
        array = array.astype(array.dtype.newbyteorder("="))
    return _core.Grid.of_array(array, kind, masked)


def _of_rows(rows: Sequence[Any]) -> _core.Grid:
    if rows and all(isinstance(row, str) for row in rows):
        return _core.Grid.of_bytes("\n".join(row.rstrip("\n") for row in rows).encode())
    try:
        array = np.array(rows)
    except ValueError:  # ragged, which the library's reader explains better
        array = np.array(None)
    kind = array.dtype.kind
    # NumPy rounds long integers that stand beside floats.
    if array.ndim == 2 and (kind in "biu" or array.dtype == "U1" or (kind == "f" and not (abs(array) >= 2**53).any())):
        return _of_array(array)
    lines = (json.dumps(row, ensure_ascii=False, default=lambda cell: cell.tolist()) for row in rows)
    return _core.Grid.of_bytes(("[" + ",\n".join(lines) + "]").encode())


def grid_of(grid: Grid | None) -> _core.Grid | None:
    if isinstance(grid, np.ndarray):
        return _of_array(grid)
    if grid is None:
        return None
    if isinstance(grid, os.PathLike):
        return _core.Grid.of_file(os.fsencode(os.path.abspath(grid)))
    if isinstance(grid, str) and "\n" not in grid and os.path.splitext(grid)[1][1:].isalpha():
        raise InputError(f"a string is the grid's own text; for the file, write pathlib.Path({grid!r})")
    if isinstance(grid, str | bytes):
        return _core.Grid.of_bytes(grid.encode() if isinstance(grid, str) else grid)
    if hasattr(grid, "getbands"):  # a Pillow image, whose dark pixels are walls
        file = io.BytesIO()
        cast(Any, grid).save(file, "PNG", compress_level=1)
        return _core.Grid.of_bytes(file.getvalue())
    return _of_array(np.asarray(grid)) if hasattr(grid, "__array__") else _of_rows(list(grid))
