"""Writes keyword arguments as the command's words. What the words mean is the library's business."""

import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

from . import _core

COMMANDS = ("judge", "count", "table", "paths", "route", "series")
_NOTHING, _ONE, _MANY = range(3)

_OPTIONS = [
    {
        name.replace("-", "_"): (index, takes)
        for index, (name, takes, commands, _) in enumerate(_core.options())
        if commands >> command & 1
    }
    for command in range(len(COMMANDS))
]


def _is_pair(value: Any) -> bool:
    return not isinstance(value, str) and len(value) == 2 and all(isinstance(part, Real) for part in value)


def _word(name: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Integral):
        return format(Decimal(int(value)), "f")  # str() refuses long integers
    if isinstance(value, os.PathLike):
        return os.fsdecode(value) if name == "output" else f"@{os.fsdecode(value)}"
    if isinstance(value, Mapping):
        return " ".join(f"{key}={_word('moves', moves)}" for key, moves in value.items())
    if not isinstance(value, Iterable):
        return str(value)
    if name == "length":
        return (
            f"{value.start}..{value.stop - 1}"
            if isinstance(value, range) and value.step == 1
            else "..".join(map(str, value))
        )
    parts = list(value)
    separator = "," if _is_pair(parts) or name == "goal" else ":" if name == "close" else " "
    return separator.join(_word(name, part) for part in parts)


def _repeats(name: str, value: Any) -> list[Any]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [value]
    values = list(value)
    single = len(values) == 2 and all(map(_is_pair, values)) if name == "close" else _is_pair(values)
    if not values and name in ("start", "goal"):
        raise ValueError(f"{name}= lists no cell")
    return [values] if single else values


def words_of(command: int, options: Mapping[str, Any]) -> list[tuple[int, str]]:
    known = _OPTIONS[command]
    words: list[tuple[int, str]] = []
    for name, value in options.items():
        if name not in known:
            raise TypeError(f"{COMMANDS[command]}() got an unexpected keyword argument {name!r}")
        index, takes = known[name]
        if value is None:
            continue
        if takes == _ONE:
            words.append((index, _word(name, value)))
        elif takes == _MANY:
            words.extend((index, _word(name, one)) for one in _repeats(name, value))
        elif value:
            words.append((index, ""))
        elif f"no_{name}" in known:
            words.append((known[f"no_{name}"][0], ""))
    return words
