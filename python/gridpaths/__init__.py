"""Counts, maps and samples the paths on a grid, exactly.

A grid is a NumPy array (masked cells and NaN are walls), nested lists, a list of strings, a Pillow image, a
pathlib.Path, or the text or bytes of a file; or size=(rows, cols) stands for an empty one. Keywords are the options of
the gridpaths command.
"""

from ._errors import Error, InputError, LimitError, UsageError
from ._queries import Guess, Picture, Planner, Route, count, guess, judge, paths, picture, rank, route, series, table

__all__ = [
    "Error",
    "Guess",
    "InputError",
    "LimitError",
    "Picture",
    "Planner",
    "Route",
    "UsageError",
    "count",
    "guess",
    "judge",
    "paths",
    "picture",
    "rank",
    "route",
    "series",
    "table",
]
