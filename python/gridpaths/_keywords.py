"""The keywords of each function, for type checkers and editors. docs/options.md says what they mean."""

import os
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, TypedDict

from numpy.typing import NDArray

Cell = tuple[int, int]
FileName = str | os.PathLike[str]
Cells = Cell | FileName | Iterable[Cell | FileName] | NDArray[Any]
Expression = str | float | Fraction
Point = tuple[int, ...]
Move = Point | str
Moves = int | str | Sequence[Move]


class Limits(TypedDict, total=False):
    threads: int | None
    max_memory: float | str | None
    force: bool


class Guess(Limits, total=False):
    terms: int | None
    offset: int | None


class Running(Limits, total=False):
    mod: int | str | None
    exact: bool
    approx: bool
    engine: str | None


class Expressions(Running, total=False):
    allow: str | Sequence[str] | None
    within: str | Sequence[str] | None
    accept: str | Sequence[str] | None
    track: str | Sequence[str] | Mapping[str, str | tuple[Expression, Expression]] | None
    weight: Expression | None


class Turns(Running, total=False):
    turn_gap: int | None
    max_turns: int | None
    max_run: int | None
    forbid: str | Sequence[Moves] | None
    heading: Move | None
    slide: bool


class Problem(Turns, Expressions, total=False):
    size: tuple[int, int] | str | None
    rule: Literal["open", "arrows", "jump", "downhill", "uphill", "numbers"]
    wall_chars: Iterable[str] | None
    threshold: float | None
    legend: str | Mapping[str, Moves | None] | None
    by: float | None
    digits: bool
    header: bool | None
    values: str | Sequence[str] | Mapping[str, float | str | range | None] | None
    ragged: bool
    skip: int | None
    start: Cells | None
    goal: Cells | None
    wall: Cells | None
    via: Cells | None
    close: tuple[Cell, Cell] | Sequence[tuple[Cell, Cell]] | None
    stop_at_goal: bool
    one_based: bool
    moves: Moves | Mapping[str, Move] | None
    wrap: bool | Literal["rows", "cols", "both"] | None
    cut_corners: bool | None
    length: int | str | tuple[int, int] | range | None
    self_avoiding: bool
    hamiltonian: bool
    cycles: bool
    shortest: bool
    longest: bool
    overall: bool
    bottleneck: bool
    cost: Expression | None
    metric: Literal["length", "moves", "cost", "friction"] | None


class Count(Problem, total=False):
    reachable: bool
    tally: Expression | None
    total: Expression | None


class Judge(Running, total=False):
    strict: bool


class Table(Problem, total=False):
    of: Literal["from-start", "to-goal", "through", "share", "distance", "flow", "detour"]
    pairs: bool
    scenarios: FileName | None
    log10: bool
    total: Expression | None
    output: FileName | None


class Paths(Problem, total=False):
    all: bool
    limit: int | None
    nth: int | None
    sample: int | None
    seed: int | None
    output: FileName | None


class Route(Problem, total=False):
    smooth: bool
    output: FileName | None


class Picture(Table, Paths, Route, total=False):
    pass


class Series(Turns, Expressions, total=False):
    steps: int | str | Iterable[Point | str] | Mapping[str, Point | int | str]
    terms: int
    offset: int
    start: Point | int | str | None
    goal: tuple[int | str | None, ...] | int | str | None
    length: int | str | None
    self_avoiding: bool
    tally: Expression | None
    total: Expression | None
    k: int | str | tuple[int | str, int | str] | range | None
    flat: bool
    sample: int | None
    seed: int | None
    output: FileName | None
