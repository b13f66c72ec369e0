"""Holds what --explain foretold to what the suites have measured."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

from harness import MEASURED, Run, duration, heading, row, times

SECONDS = {"ms": 1e-3, "s": 1, "min": 60, "h": 3600, "days": 86400, "years": 365.25 * 86400}
BYTES = {"kB": 1e3, "MB": 1e6, "GB": 1e9, "TB": 1e12}
# Starting the process and reading its input hide whatever is smaller.
LEAST_SECONDS, LEAST_BYTES = 0.02, 20e6
SHOWN = 8


class Miss(NamedTuple):
    factor: float
    run: Run
    estimated: float
    measured: float


def miss(run: Run, estimated: float, measured: float, least: float) -> Miss:
    return Miss(math.exp(abs(math.log(max(estimated, least) / max(measured, least)))), run, estimated, measured)


def print_worst(title: str, misses: list[Miss], allowed: float, as_text: Callable[[float], str]) -> None:
    beyond = sum(one.factor > allowed for one in misses)
    heading(
        f"{title}: {beyond} of {len(misses)} are out by more than {allowed:g}×", "job", "estimate", "truth", "out by"
    )
    for factor, run, estimated, measured in sorted(misses, key=lambda one: -one.factor)[:SHOWN]:
        line = re.sub(r"/\S*/", "", run.line.removeprefix("gridpaths "))
        source = "" if run == Run(run.line) else f" < {run.source.name}"
        row(f"`{line}{source}`".replace("|", "\\|"), as_text(estimated), as_text(measured), times(factor))


def print_misestimates() -> None:
    in_time, in_memory = [], []
    for run, timing in MEASURED.items():
        if "--threads" in run.line and Run(re.sub(r" --threads[ =]\d+", "", run.line), run.source) in MEASURED:
            continue
        steps = re.findall(r"estimated time (\S+) (\w+), memory (\S+) (\w+)", run.plus("--explain").messages())
        if steps:
            seconds = sum(float(amount) * SECONDS[unit] for amount, unit, _, _ in steps)
            peak = max(float(amount) * BYTES[unit] for _, _, amount, unit in steps)
            in_time.append(miss(run, seconds, timing.seconds, LEAST_SECONDS))
            in_memory.append(miss(run, peak, timing.peak, LEAST_BYTES))
    if in_time:
        print_worst("Estimates of time", in_time, 10, duration)
        print_worst("Estimates of memory", in_memory, 3, lambda size: f"{size / 1e6:.3g} MB")
