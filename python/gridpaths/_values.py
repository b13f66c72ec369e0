"""Reads the value of a keyword by its type. A value that could mean two things is refused, never guessed at.

Each reader returns the settings that the value stands for. A setting is the command's own text as bytes, an int, or a
typed form that core/settings.cpp takes. Settings hold no iterator, so they can be used twice and sent to a worker.
"""

import math
import operator
import os
import reprlib
from collections.abc import Callable, Iterable, Mapping, Set
from decimal import Decimal
from numbers import Integral, Number, Rational
from typing import Any, NoReturn

import numpy as np

from . import _core

_FARTHEST = 2**62


class Unfit(Exception):
    """Says what is wrong with a value. The caller adds the keyword."""


def _refuse(value: Any, wanted: str) -> NoReturn:
    raise Unfit(f"{reprlib.repr(value)} is not {wanted}")


def _text(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _is_number(value: Any) -> bool:
    return type(value) is int or isinstance(value, Number) or (isinstance(value, np.ndarray) and value.ndim == 0)


def _is_list(value: Any) -> bool:
    return type(value) in (tuple, list) or (
        isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping) and not _is_number(value)
    )


def _items(value: Any, wanted: str) -> list[Any]:
    if not _is_list(value):
        _refuse(value, wanted)
    if isinstance(value, Set) and any(map(_is_number, value)):
        _refuse(value, f"{wanted}: a set has no order")
    return list(value)


def _is_point(items: list[Any]) -> bool:
    return bool(items) and all(map(_is_number, items))


def _whole(value: Any) -> int:
    if type(value) is int:
        return value
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value[()]
    if isinstance(value, bool) or not _is_number(value) or isinstance(value, complex | np.complexfloating):
        _refuse(value, "a whole number")
    if isinstance(value, Integral):
        return operator.index(value)
    is_float = isinstance(value, float | np.floating)
    if value != value or abs(value) == math.inf or value != int(value):
        _refuse(value, "a whole number")
    if is_float and abs(value) >= 2 ** (np.finfo(type(value)).nmant + 1):
        raise Unfit(f"the float {value} may have been rounded; write an int, such as 10**18+9")
    return int(value)


def _point(value: Any, wanted: str) -> tuple[int, ...]:
    point = tuple(map(_whole, _items(value, wanted)))
    if not point or max(point) > _FARTHEST or min(point) < -_FARTHEST:
        _refuse(value, f"{wanted} between -2**62 and 2**62")
    return point


def _is_plain_pair(value: Any) -> bool:
    """The usual case, which a small call has no time to check at length."""
    if type(value) is not tuple or len(value) != 2:
        return False
    first, second = value
    return type(first) is int and type(second) is int and abs(first) + abs(second) <= _FARTHEST


def _pair(value: Any, wanted: str) -> tuple[int, ...]:
    if _is_plain_pair(value):
        return tuple(value)
    if len(pair := _point(value, wanted)) != 2:
        _refuse(value, wanted)
    return pair


def _decimal(value: Any) -> Decimal:
    """A float is the short decimal that it prints as, so 0.1 is a tenth."""
    try:
        return Decimal(str(float(value) if isinstance(value, Rational) else value))
    except ArithmeticError:
        _refuse(value, "a number")


def exact_terms(value: Any) -> list[int]:
    """A Decimal such as 1.2345678901E+20, as approx=True gives, has lost its last digits."""
    terms = _items(value, "a list of whole numbers")
    for term in terms:
        if isinstance(term, Decimal) and term.is_finite() and term.adjusted() >= len(term.as_tuple().digits):
            _refuse(term, "exact")
    return list(map(_whole, terms))


def word(value: Any) -> list[Any]:
    """Text, or a whole number."""
    return [_text(value) if isinstance(value, str) else _whole(value)]


def words(value: Any) -> list[Any]:
    return [setting for one in value for setting in word(one)] if _is_list(value) else word(value)


def level(value: Any) -> list[Any]:
    return word(value) if isinstance(value, str | Integral) else [_text(str(_decimal(value)))]


def expression(value: Any) -> list[Any]:
    if isinstance(value, str):
        return [_text(value)]
    if isinstance(value, bool | np.bool_):
        return [int(value)]
    if isinstance(value, Rational):
        return [_text(str(value))]
    if not _is_number(value):
        _refuse(value, 'a number or the text of an expression, such as "cell > prev"')
    return [_text(format(_decimal(value), "f"))]


def expressions(value: Any) -> list[Any]:
    return [setting for one in value for setting in expression(one)] if _is_list(value) else expression(value)


def trackers(value: Any) -> list[Any]:
    """Also a dict from each name to "FIRST -> NEXT", or to the two as a pair."""
    if not isinstance(value, Mapping):
        return words(value)
    settings = []
    for name, rule in value.items():
        parts = expressions(rule)
        if len(parts) != (1 if isinstance(rule, str) else 2):
            _refuse(rule, 'a first value and the next, such as (0, "s + cell")')
        settings.append(_text(f"{name} = ") + b" -> ".join(parts))
    return settings


def file_name(value: Any) -> list[Any]:
    if not isinstance(value, str | os.PathLike):
        _refuse(value, "a file's name")
    return [os.fsencode(value)]


def _character(value: Any) -> str:
    character = value.decode("latin-1") if isinstance(value, bytes) else str(value)
    if len(character) != 1:
        _refuse(value, "one character")
    return character


def characters(value: Any) -> list[Any]:
    return [
        _text(
            "".join(map(_character, value))
            if _is_list(value)
            else value
            if isinstance(value, str)
            else _character(value)
        )
    ]


def size(value: Any) -> list[Any]:
    return [_pair(value, "(rows, cols)")] if _is_list(value) else word(value)


def lengths(value: Any) -> list[Any]:
    if not _is_list(value):
        return word(value)
    if isinstance(value, range):
        if not value:
            raise Unfit(f"{value} is empty")
        least, most = sorted((value[0], value[-1]))
        if least != most and abs(value.step) != 1:
            step = abs(value.step)
            raise Unfit(f'{value} has gaps; write length=({least}, {most}), accept="steps % {step} == {least % step}"')
    elif len(ends := _items(value, "(least, most)")) == 2:
        least, most = map(_whole, ends)
    else:
        _refuse(value, "a number, a range or (least, most)")
    if min(least, most) < 0 or max(least, most) >= 2**64:
        _refuse(value, "between 0 and 2**64-1")
    return [(least, most)]


def _cell(value: Any) -> tuple[int, ...]:
    return _pair(value, "a cell, (row, col)")


def cells(value: Any) -> list[Any]:
    """A cell, a selector such as "row:0", a file that lists cells, or any number of these."""
    if _is_plain_pair(value):
        return [[value]]
    if isinstance(value, str):
        return [_text(value)]
    if isinstance(value, os.PathLike):
        return [b"@" + os.fsencode(os.path.abspath(value))]
    array = value if isinstance(value, np.ndarray) else _core.array_of_rows(value)
    if array is not None and array.ndim == 2:
        if array.dtype == bool:
            raise Unfit("this is a mask, not a list of cells; write numpy.argwhere(mask)")
        if array.shape[1] == 2 and array.dtype.kind == "i" and len(array) > 8 and abs(array).max() <= _FARTHEST:
            return [np.array(array, np.int64)]
    items = _items(value, "a cell or a list of cells")
    if _is_point(items):
        return [[_cell(items)]]
    settings: list[Any] = []
    for item in items:
        if isinstance(item, str | os.PathLike):
            settings += cells(item)
        elif settings and isinstance(settings[-1], list):
            settings[-1].append(_cell(item))
        else:
            settings.append([_cell(item)])
    return settings


def some_cells(value: Any) -> list[Any]:
    """An empty list would otherwise mean the default cell."""
    if not (settings := cells(value)):
        raise Unfit("the list has no cell")
    return settings


def path(value: Any) -> list[Any]:
    return word(value) if isinstance(value, str) else [list(map(_cell, _items(value, "a list of cells")))]


def closed(value: Any) -> list[Any]:
    """Two cells, or any number of such pairs."""
    if isinstance(value, str):
        return word(value)
    wanted = "two cells"
    items = [item if isinstance(item, str) else _items(item, wanted) for item in _items(value, wanted)]
    settings: list[Any] = []
    for ends in [items] if any(isinstance(item, list) and _is_point(item) for item in items) else items:
        if isinstance(ends, str):
            settings += word(ends)
        elif len(ends) != 2:
            _refuse(ends, wanted)
        elif all(isinstance(end, str) for end in ends):
            settings += word(":".join(map(str, ends)))
        else:
            settings.append([_cell(end) for end in ends])
    return settings


# A name or other text for moves, or an offset.
_Move = str | tuple[int, ...]


def _move(value: Any) -> _Move:
    if isinstance(value, str):
        return value
    return str(_whole(value)) if _is_number(value) else _point(value, "a move")


def _moves(value: Any) -> list[_Move]:
    if not _is_list(value):
        return [_move(value)]
    items = _items(value, "a list of moves")
    return [_move(items)] if len(items) > 1 and _is_point(items) else list(map(_move, items))


def _on_grid(moves: list[_Move]) -> list[_Move]:
    return [move if isinstance(move, str) else _pair(move, "a move, (drow, dcol)") for move in moves]


def _spelled(move: _Move) -> str:
    return move if isinstance(move, str) else f"({','.join(map(str, move))})"


def _named_moves(value: Any) -> list[tuple[str, _Move]]:
    if isinstance(value, Mapping):
        named = [(name, _move(move)) for name, move in value.items()]
        for name, _ in named:
            if not isinstance(name, str) or not name.isidentifier():
                _refuse(name, "a name for a move")
    else:
        named = [("", move) for move in _moves(value)]
    if not named:
        raise Unfit("the list has no move")
    return named


def moves(value: Any) -> list[Any]:
    if isinstance(value, str) or _is_number(value):
        return word(value)
    return [[(name, _on_grid([move])[0]) for name, move in _named_moves(value)]]


def moves_text(value: Any) -> str:
    return " ".join(f"{name}{'=' if name else ''}{_spelled(move)}" for name, move in _named_moves(value))


def steps(value: Any) -> list[Any]:
    if _is_list(value) and not isinstance(value, tuple) and _is_point(value := _items(value, "a list of steps")):
        raise Unfit(f"{value} could be one step or several; write {[tuple(value)]} or {[(one,) for one in value]}")
    return word(moves_text(value))


def row_range(value: Any) -> list[Any]:
    """Of a triangle: its first and last k, which may be expressions in n."""
    if isinstance(value, range):
        if not value or (len(value) > 1 and value.step != 1):
            _refuse(value, "a rising range without gaps")
        value = (value[0], value[-1])
    if not _is_list(value):
        return word(value)
    if len(ends := _items(value, "(first, last)")) != 2:
        _refuse(value, "(first, last)")
    return word("..".join(end if isinstance(end, str) else str(_whole(end)) for end in ends))


def heading(value: Any) -> list[Any]:
    return _on_grid([_move(value)]) if _is_list(value) else word(value)


def point(value: Any) -> list[Any]:
    """Of a series: a whole number for each dimension, or for a goal an expression, or None where it is free."""
    if not _is_list(value):
        return word(value)
    parts = (
        "*" if part is None else part if isinstance(part, str) else _whole(part) for part in _items(value, "a point")
    )
    return word(",".join(map(str, parts)))


def forbidden(value: Any, is_one_move: Callable[[str], bool]) -> list[Any]:
    """A list of single moves is one sequence of them. In any other list, each item is a sequence."""
    items = _items(value, "a list of moves") if _is_list(value) else [value]
    items = [_items(item, "a list of moves") if _is_list(item) else item for item in items]
    are_single = (
        is_one_move(item) if isinstance(item, str) else _is_number(item) or (_is_list(item) and _is_point(item))
        for item in items
    )
    sequences = [_moves(item) for item in ([items] if items and all(are_single) else items)]
    if not all(sequences):
        raise Unfit("a sequence has no move")
    return [_text(" ".join(map(_spelled, sequence))) for sequence in sequences]


def wrap(value: Any) -> list[Any]:
    """True, False, or the edges as text."""
    return [b""] * bool(value) if isinstance(value, bool | np.bool_) else words(value)


def legend(value: Any) -> list[Any]:
    """Also a dict from each character to its moves, "wall", or None for no move."""
    if not isinstance(value, Mapping):
        return word(value)
    if not value:
        raise Unfit("the dict has no entry")

    def meaning(given: Any) -> list[_Move] | None:
        found = [] if given is None else _moves(given)
        return None if found == ["wall"] else [] if found in (["none"], [""]) else _on_grid(found)

    return [[(ord(_character(key)), meaning(given)) for key, given in value.items()]]


def cell_values(value: Any) -> list[Any]:
    """Also a dict from each character to its number, or to None or "wall"; or from "a..z" to a range."""
    if not isinstance(value, Mapping):
        return words(value)
    settings: list[Any] = []
    for key, number in value.items():
        if isinstance(number, range) and number and abs(number.step) == 1:
            number = f"{number[0]}..{number[-1]}"
        if isinstance(number, str) or (isinstance(key, str) and len(key) > 1):
            settings += word(f"{'space' if key == ' ' else key}={'wall' if number is None else number}")
        elif number is None or isinstance(number, Integral):
            settings.append((ord(_character(key)), None if number is None else _point([int(number)], "a number")[0]))
        else:
            real = float(_decimal(number))
            settings.append((ord(_character(key)), real if math.isfinite(real) else None))
    return settings
