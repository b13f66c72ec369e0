"""The public functions."""

from __future__ import annotations

import os
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

from numpy.typing import NDArray

from . import _core, _keywords, _values
from ._errors import InputError, UsageError
from ._grids import Grid, open_grid, plain_form
from ._keywords import Cell, FileName
from ._numbers import numbers_of, table_of
from ._settings import Command, settings_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from typing_extensions import Unpack


def _call(command: Command, grid: Grid | None, options: Mapping[str, Any]) -> _core.Call:
    return _core.Call(command, None if grid is None else open_grid(plain_form(grid)), settings_of(command, options))


def _saved(call: _core.Call, output: FileName) -> _core.Drawing:
    drawing = call.draw()
    drawing.save(os.fsencode(output))
    return drawing


def _printed(options: Mapping[str, Any]) -> str:
    return str(options.get("print") or "cells").lower()


def _seeded(options: Mapping[str, Any]) -> Mapping[str, Any]:
    return {**options, "seed": random.getrandbits(64)} if options.get("seed") is None else options


def _path_options(options: Mapping[str, Any]) -> Mapping[str, Any]:
    if options.get("sample") is not None:
        return _seeded(options)
    return {**options, "all": True} if options.get("nth") is None else options


class _LengthAndCells(NamedTuple):
    length: float
    cells: list[Cell]


class Route(_LengthAndCells):
    """A route's length, by the metric, and its cells. If a loop improves it without end: infinity, and no cells."""

    moves: Sequence[str] = ()  # by name
    exact: int | Fraction | None = None  # the length, where it is a sum of costs


def _route(found: tuple[float, list[Cell], list[str], Any] | None) -> Route | None:
    if found is None:
        return None
    length, cells, moves, exact = found
    made = Route(exact if isinstance(exact, int) and exact != length else length, cells)
    made.moves = moves
    made.exact = None if exact is None else numbers_of(exact)
    return made


class Picture:
    """A figure that shows in a notebook."""

    def __init__(self, drawing: _core.Drawing) -> None:
        self._drawing = drawing

    def save(self, path: FileName) -> None:
        """Writes .svg or .png. A failure leaves any old file whole."""
        self._drawing.save(os.fsencode(path))

    def _repr_svg_(self) -> str:
        return self._drawing.render(".svg").decode()

    def _repr_png_(self) -> bytes:
        return self._drawing.render(".png")


def count(grid: Grid | None = None, *, executor: Executor | None = None, **options: Unpack[_keywords.Count]) -> Any:
    """The number of paths: an int, or with approx=True a Decimal. Weights can make it a Fraction.

    With total=, that sum over all the paths. With tally=, a dict from each sum that occurs, rising, to its count.
    With an executor, its workers count modulo batches of primes, and the results are combined here.
    """
    if executor is None:
        return numbers_of(_call(Command.count, grid, options).count())
    from ._cluster import distribute

    return distribute(executor, Command.count, grid, options)


def series(*, executor: Executor | None = None, **options: Unpack[_keywords.Series]) -> list[Any]:
    """The terms of a sequence of lattice walks, from n = offset; rows of them for a triangle, unless flat=True.

    With sample=, that many walks of the last term instead, each a list of points. The executor is used as by count().
    """
    if options.get("sample") is not None:
        if executor is not None:
            raise UsageError("executor= shares out the residues of counts, so it contradicts sample=; keep one")
        return _call(Command.series, None, _seeded(options)).walks()
    if executor is None:
        return list(numbers_of(_call(Command.series, None, options).series()))
    from ._cluster import distribute

    return list(distribute(executor, Command.series, None, options))


class Guess(NamedTuple):
    """A recurrence that the given terms obey. It is not proved, and neither are the terms that it adds."""

    recurrence: str  # such as "(n + 1)*a(n) - (4*n - 2)*a(n-1) = 0"
    polynomials: list[list[int]]  # those of a(n), a(n-1) and so on, each from its constant up
    holds_from: int  # the least n
    spare: int  # how many terms confirm it, beyond those that determine it
    offset: int  # the n of the first term
    terms: list[int]  # those given, or as many as terms= asks for

    def __str__(self) -> str:
        return self.recurrence

    def __repr__(self) -> str:
        return f"<guess: {self.recurrence}, from n = {self.holds_from}, with {self.spare} spare terms>"


def guess(sequence: Iterable[int] | os.PathLike[str] | str | bytes, **options: Unpack[_keywords.Guess]) -> Guess:
    """A linear recurrence, with polynomial coefficients, for a list of ints, a b-file's pathlib.Path, or its text."""
    call = _call(Command.guess, None, options)
    if isinstance(sequence, os.PathLike):
        return Guess(*call.guess((os.fsencode(os.path.abspath(sequence)),)))
    if isinstance(sequence, str | bytes):
        return Guess(*call.guess(sequence.encode() if isinstance(sequence, str) else sequence))
    try:
        return Guess(*call.guess(_values.exact_terms(sequence)))
    except _values.Unfit as unfit:
        raise InputError(f"the terms: {unfit}") from None


def judge(grid: Grid, puzzle: int | str, **options: Unpack[_keywords.Judge]) -> Any:
    """The answer to a contest puzzle: arrows, commute, downhill or jump, or its number.

    An input of several commutes gives a list.
    """
    answers = numbers_of(_call(Command.judge, grid, options).judge(str(puzzle)))
    return answers[0] if len(answers) == 1 else answers


def table(grid: Grid | None = None, **options: Unpack[_keywords.Table]) -> NDArray[Any]:
    """A value for each cell, as of= says. Exact counts are int64, or Python's ints if one is too large for that."""
    return table_of(_call(Command.table, grid, options).table())


@overload
def paths(
    grid: Grid | None = None, *, print: Literal["cells"] = ..., **options: Unpack[_keywords.Paths]
) -> Iterator[list[Cell]]: ...
@overload
def paths(
    grid: Grid | None = None, *, print: Literal["moves"], **options: Unpack[_keywords.Paths]
) -> Iterator[list[str]]: ...
def paths(grid: Grid | None = None, **options: Any) -> Iterator[Any]:
    """All the paths in order, one by one; or the nth=, or a uniform sample=. Without seed=, `random` draws one.

    A path is a list of cells, or with print="moves" of the names of its moves.
    """
    if "rank" in options:
        raise TypeError("paths() gives paths; for a path's position, use rank(grid, path=...)")
    call = _call(Command.paths, grid, _path_options(options))
    if (output := options.get("output")) is not None:
        drawing = _saved(call, output)
        if _printed(options) == "cells":
            return iter(drawing.paths())
    return iter(call.paths().next, None)


def rank(grid: Grid | None = None, *, path: Sequence[Cell], **options: Unpack[_keywords.Problem]) -> int:
    """The position of a path among paths(), from 0."""
    return _call(Command.paths, grid, {**options, "rank": path}).rank()


@overload
def route(
    grid: Grid | None = None, *, print: Literal["cells"] = ..., **options: Unpack[_keywords.Route]
) -> Route | None: ...
@overload
def route(
    grid: Grid | None = None, *, print: Literal["moves"], **options: Unpack[_keywords.Route]
) -> list[str] | None: ...
@overload
def route(
    grid: Grid | None = None, *, print: Literal["value"], **options: Unpack[_keywords.Route]
) -> float | Fraction | None: ...
def route(grid: Grid | None = None, **options: Any) -> Any:
    """The most travelled of the best paths, or None if there is no way.

    With print="moves", only the names of its moves. With print="value", only its metric, which is exact for costs.
    """
    if "scenarios" in options:
        raise TypeError("route() answers one query; use Planner(grid).scenarios(path)")
    call = _call(Command.route, grid, options)
    output = options.get("output")
    found = _route((call if output is None else _saved(call, output)).route())
    wanted = _printed(options)
    if found is None or wanted == "cells":
        return found
    if wanted == "value":
        return found.length if found.exact is None else found.exact
    if not found.cells:
        raise InputError('a loop improves the route without end, so it has no moves; print="value" gives infinity')
    return found.moves


@overload
def picture(grid: Grid | None = None, **options: Unpack[_keywords.Picture]) -> Picture: ...
@overload
def picture(**options: Unpack[_keywords.Series]) -> Picture: ...
def picture(grid: Grid | None = None, **options: Any) -> Picture:
    """With of=, the table; with all=, limit=, nth= or sample=, those paths; otherwise the route over its share map.

    With steps= and no grid, a sample= of the walks of that series; by default one.
    """
    if "print" in options:
        raise TypeError("picture() got an unexpected keyword argument 'print'")
    if grid is None and "steps" in options:
        sample = 1 if options.get("sample") is None else options["sample"]
        return Picture(_call(Command.series, None, _seeded({**options, "sample": sample})).draw())
    if options.get("of") is not None:
        return Picture(_call(Command.table, grid, options).draw())
    if not options.get("all") and all(options.get(mode) is None for mode in ("limit", "nth", "sample")):
        return Picture(_call(Command.route, grid, options).draw())
    return Picture(_call(Command.paths, grid, _path_options(options)).draw())


class Planner:
    """Answers many route queries on one map, which is read once."""

    def __init__(self, grid: Grid | None = None, **options: Unpack[_keywords.Problem]) -> None:
        self._planner = _core.Planner(_call(Command.route, grid, options))

    def route(self, start: Cell, goal: Cell, *, smooth: bool = False) -> Route | None:
        """As gridpaths.route()."""
        return _route(self._planner.route(start, goal, smooth))

    def scenarios(self, path: FileName, *, smooth: bool = False) -> list[Route | None]:
        """The route for each query of a Moving AI .scen file, on all threads."""
        return [_route(found) for found in self._planner.scenarios(os.fspath(path), smooth)]
