"""The core's numbers, as Python's own types."""

from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray


def numbers_of(result: Any) -> Any:
    """The core gives an approximation as text, and a fraction as a tuple, alone or in lists and dicts."""
    if isinstance(result, int):
        return result
    if isinstance(result, list):
        return [part if type(part) is int else numbers_of(part) for part in result]
    if isinstance(result, dict):
        return {key: numbers_of(part) for key, part in result.items()}
    return Decimal(result) if isinstance(result, str) else Fraction(*result)


def table_of(result: NDArray[Any] | tuple[NDArray[Any], NDArray[Any]]) -> NDArray[Any]:
    return np.asarray(np.frompyfunc(Fraction, 2, 1)(*result)) if isinstance(result, tuple) else result
