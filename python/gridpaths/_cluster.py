"""Exact counts from residues, which any executor can compute apart."""

import math
import os
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from . import _core
from ._grids import Grid, Plain, open_grid, plain_form
from ._numbers import numbers_of
from ._settings import Command, Settings, settings_of

_MOST_BATCHES = 256
# A residue of this many bits fewer than its modulus is not that small by chance.
_SPARE_BITS = 120

# The indices or keys that lead to a number in a result.
Place = tuple[int, ...]


class Query(NamedTuple):
    """All that a worker needs."""

    command: Command
    grid: Plain | None
    settings: Settings

    def call(self, **more: Any) -> _core.Call:
        grid = None if self.grid is None else open_grid(self.grid)
        return _core.Call(self.command, grid, self.settings + settings_of(self.command, more))


class Residues(NamedTuple):
    modulus: int
    numbers: dict[Place, int]
    example: Any  # a result of the right shape


def _answer(query: Query, **more: Any) -> Any:
    call = query.call(**more)
    return numbers_of(call.series() if query.command == Command.series else call.count())


def _flat(result: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    if isinstance(result, list | dict):
        for key, part in result.items() if isinstance(result, dict) else enumerate(result):
            yield from _flat(part, (*place, key))
    else:
        yield place, result


def _shaped(example: Any, numbers: Mapping[Place, Any], place: Place = ()) -> Any:
    if isinstance(example, dict):
        return {key: _shaped(part, numbers, (*place, key)) for key, part in example.items()}
    if isinstance(example, list):
        return [_shaped(part, numbers, (*place, index)) for index, part in enumerate(example)]
    return numbers[place]


def _combine(parts: list[Residues]) -> Residues:
    """The Chinese remainder theorem, in a balanced tree."""
    if len(parts) == 1:
        return parts[0]
    first, second = _combine(parts[: len(parts) // 2]), _combine(parts[len(parts) // 2 :])
    inverse = pow(first.modulus, -1, second.modulus)
    numbers = {
        place: low + (second.numbers[place] - low) * inverse % second.modulus * first.modulus
        for place, low in first.numbers.items()
    }
    return Residues(first.modulus * second.modulus, numbers, first.example)


def _residues(query: Query, moduli: list[int]) -> Residues:
    results = ((modulus, _answer(query, mod=modulus)) for modulus in moduli)
    return _combine([Residues(modulus, dict(_flat(result)), result) for modulus, result in results])


def _primes() -> Iterator[int]:
    prime = 0xF3A7_C15B_9E37_79B9  # far from any power of two, which could leave small residues
    while True:
        yield (prime := _core.prime_below(prime))


def _gather(executor: Executor, query: Query, primes: Iterator[int], bits: float) -> Residues:
    """Residues modulo enough further primes for that many bits."""
    moduli = [next(primes) for _ in range(max(1, math.ceil(bits / 63.9)))]
    batches = min(len(moduli), _MOST_BATCHES)
    futures = [executor.submit(_residues, query, moduli[first::batches]) for first in range(batches)]
    try:
        return _combine([future.result() for future in futures])
    finally:
        for future in futures:
            future.cancel()


def _rational(residue: int, modulus: int) -> int | Fraction | None:
    """The fraction with this residue that is far too short to have it by chance, if any, by Euclid's algorithm."""
    before, numerator, earlier, denominator = modulus, residue, 0, 1
    while numerator.bit_length() + denominator.bit_length() + _SPARE_BITS > modulus.bit_length():
        if numerator == 0:
            return None
        quotient, rest = divmod(before, numerator)
        before, numerator, earlier, denominator = numerator, rest, denominator, earlier - quotient * denominator
    return numerator * denominator if abs(denominator) == 1 else Fraction(numerator, denominator)


def _lifted(residues: Residues) -> dict[Place, int | Fraction] | None:
    numbers = {}
    for place, residue in reversed(residues.numbers.items()):  # the last term is the likeliest to need more primes
        if (number := _rational(residue, residues.modulus)) is None:
            return None
        numbers[place] = number
    return numbers


def _portable(grid: Grid) -> Plain:
    """A file's contents travel to the workers, unless GDAL's mask beside it is needed too."""
    if not isinstance(grid, os.PathLike):
        return plain_form(grid)
    path = Path(grid).absolute()
    return path if Path(f"{path}.msk").exists() else path.read_bytes()


def _bits(query: Query) -> float:
    """Of the largest number in the answer, by an approximate run."""
    largest = max((Decimal(size).adjusted() for _, size in _flat(_answer(query, approx=True))), default=0)
    return (max(largest, 0) + 2) * math.log2(10)


def distribute(executor: Executor, command: Command, grid: Grid | None, options: Mapping[str, Any]) -> Any:
    """What count() or series() gives without an executor."""
    plain = None if grid is None else _portable(grid)
    if options.get("mod") is not None or options.get("approx") or options.get("reachable"):
        return executor.submit(_answer, Query(command, plain, settings_of(command, options))).result()
    query = Query(command, plain, settings_of(command, {**options, "exact": None}))
    bits = executor.submit(_bits, query).result()
    primes = _primes()
    if options.get("weight") is None and options.get("total") is None:
        residues = _gather(executor, query, primes, bits)
        return _shaped(residues.example, residues.numbers)
    # The size says nothing of a denominator, or of a sum whose terms cancel. So the primes double until they suffice.
    residues = _gather(executor, query, primes, bits + _SPARE_BITS + 2)
    while (numbers := _lifted(residues)) is None:
        residues = _combine([residues, _gather(executor, query, primes, residues.modulus.bit_length())])
    return _shaped(residues.example, numbers)
