"""Turns keyword arguments into the core's settings. What an option means is the library's business."""

from collections.abc import Callable, Iterator, Mapping
from enum import IntEnum
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from . import _core, _values
from ._errors import UsageError

# The place of each option in the library's list, and its value.
Settings = list[tuple[int, Any]]
Reader = Callable[[Any], list[Any]]

Command = IntEnum("Command", "judge count table paths route series guess", start=0)
_NOTHING, _ONE, _MANY = range(3)

# An option that is not listed here takes text or a whole number, and a list of those if it repeats.
_READERS: dict[str, Reader] = {
    **dict.fromkeys(["allow", "within", "accept"], _values.expressions),
    **dict.fromkeys(["weight", "tally", "total", "cost"], _values.expression),
    **dict.fromkeys(["threshold", "by", "max_memory"], _values.level),
    **dict.fromkeys(["output", "scenarios"], _values.file_name),
    **dict.fromkeys(["start", "goal"], _values.some_cells),
    **dict.fromkeys(["wall", "via"], _values.cells),
    "close": _values.closed,
    "rank": _values.path,
    "size": _values.size,
    "length": _values.lengths,
    "moves": _values.moves,
    "heading": _values.heading,
    "legend": _values.legend,
    "values": _values.cell_values,
    "wall_chars": _values.characters,
    "wrap": _values.wrap,
    "track": _values.trackers,
}
_SERIES_READERS: dict[str, Reader] = {
    **_READERS,
    **dict.fromkeys(["start", "goal", "heading"], _values.point),
    "k": _values.row_range,
    "steps": _values.steps,
    "length": _values.word,
}


class _Keyword(NamedTuple):
    place: int
    read: Reader | None  # none for a flag


def _keywords_of(command: Command) -> dict[str, _Keyword]:
    readers = _SERIES_READERS if command == Command.series else _READERS
    keywords = {}
    for place, (option, takes, commands) in enumerate(_core.options()):
        name = option.replace("-", "_")
        if commands >> command & 1:
            plain = {_ONE: _values.word, _MANY: _values.words}.get(takes)
            keywords[name] = _Keyword(place, readers.get(name, plain))
    return keywords


KEYWORDS = [_keywords_of(command) for command in Command]


def _forbidden(command: Command, options: Mapping[str, Any]) -> list[Any]:
    """Whether "SE" is one move or two depends on the moves."""
    moves = options.get("steps" if command == Command.series else "moves")
    spelled = _values.moves_text("4" if moves is None else moves)
    return _values.forbidden(
        options["forbid"], lambda word: _core.is_one_move(word, spelled, command == Command.series)
    )


def _flag(known: Mapping[str, _Keyword], name: str, value: Any) -> Settings:
    if not isinstance(value, int | np.bool_ | np.integer):
        raise _values.Unfit(f"give True or False, not {type(value).__name__}")
    keyword = known[name] if value else known.get(f"no_{name}")
    return [] if keyword is None else [(keyword.place, b"")]


def settings_of(command: Command, options: Mapping[str, Any]) -> Settings:
    """In the order in which the command applies its options, whatever that of the keywords."""
    known = KEYWORDS[command]
    settings: Settings = []
    if "forbid" in options:  # which reads the moves a second time
        options = {name: list(value) if isinstance(value, Iterator) else value for name, value in options.items()}
    for name, value in options.items():
        if name not in known:
            raise TypeError(f"{command.name}() got an unexpected keyword argument {name!r}")
        if value is None:
            continue
        place, read = known[name]
        try:
            if read is None:
                settings += _flag(known, name, value)
                continue
            values = _forbidden(command, options) if name == "forbid" else read(value)
        except _values.Unfit as unfit:
            raise UsageError(f"{name}: {unfit}") from None
        for one in values:
            settings.append((place, one))
    settings.sort(key=itemgetter(0))
    return settings
