"""Times programs and calls in turns, checks that they agree, and prints Markdown rows."""

import operator
import os
import resource
import shlex
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from inputs import BASELINES, FOLDER, ROOT

NOTHING = Path(os.devnull)


class Timing(NamedTuple):
    seconds: float  # the median
    peak: float  # in bytes
    least: float  # seconds


@dataclass(frozen=True)
class Run:
    """A command line that starts with `gridpaths` or a baseline, and its standard input."""

    line: str
    source: Path = NOTHING
    feed: str = "file"  # or "pipe"
    instruction_set: str = ""
    sink: str = "dropped"  # or "kept", in memory

    def arguments(self) -> list[str]:
        program, *rest = shlex.split(self.line)
        return [str((ROOT / "build" if program in ("gridpaths", "library-call") else BASELINES) / program), *rest]

    def plus(self, words: str) -> "Run":
        return replace(self, line=f"{self.line} {words}")

    def output(self) -> bytes:
        with self.source.open() as source:
            return subprocess.check_output(self.arguments(), stdin=source, stderr=subprocess.DEVNULL, cwd=FOLDER)

    def messages(self) -> str:
        """Its standard error."""
        with self.source.open() as source:
            return subprocess.run(
                self.arguments(),
                stdin=source,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                cwd=FOLDER,
                check=True,
            ).stderr.decode()

    def once(self) -> tuple[float, float]:
        """The seconds and the peak bytes of the whole process."""
        command = [str(BASELINES / "measure"), self.feed, str(self.source), self.sink, *self.arguments()]
        environment = {**os.environ, "GRIDPATHS_ISA": self.instruction_set}
        seconds, peak = subprocess.check_output(command, cwd=FOLDER, env=environment).split()
        return float(seconds), float(peak)


# A whole process, or a function that returns the seconds that it took.
Contestant = Run | Callable[[], float]

# What each of our own command lines took, for estimates.py.
MEASURED: dict[Run, Timing] = {}


def timed(call: Callable[[], object], repeats: int = 1) -> Callable[[], float]:
    """A call in this process, as a contestant. Freeing its last result is not timed."""

    def seconds() -> float:
        began = time.perf_counter()
        for _ in range(repeats):
            _result = call()
        return (time.perf_counter() - began) / repeats

    return seconds


def in_turns(contestants: Sequence[Contestant], budget: float = 0.7) -> list[Timing]:
    """Runs one after the other, round after round, so that none finds the cores and caches as it left them.

    There are at least three rounds unless they are slow, and more until they have taken `budget` seconds for each.
    """
    samples: list[list[tuple[float, float]]] = [[] for _ in contestants]
    began = time.perf_counter()
    for rounds in range(1, 301):
        for own, contestant in zip(samples, contestants, strict=True):
            own.append(contestant.once() if isinstance(contestant, Run) else (contestant(), 0))
        spent = (time.perf_counter() - began) / len(contestants)
        if spent > budget * (6 if rounds == 1 else 4 if rounds == 2 else 1):
            break
    timings = []
    for own, contestant in zip(samples, contestants, strict=True):
        seconds, peaks = zip(*own, strict=True)
        timings.append(Timing(median(seconds), max(peaks), min(seconds)))
        if isinstance(contestant, Run) and contestant.line.startswith("gridpaths"):
            MEASURED.setdefault(Run(contestant.line, contestant.source), timings[-1])
    return timings


def measure(run: Run, budget: float = 0.7) -> Timing:
    """For a job that has nothing to take turns with."""
    return in_turns([run], budget)[0]


def is_zero(output: bytes) -> bool:
    """Whether a job has no path, and so may have had nothing to do."""
    return not output.strip(b"0 \n")


def prepare() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    limit = resource.getrlimit(resource.RLIMIT_STACK)[1]
    resource.setrlimit(resource.RLIMIT_STACK, (limit, limit))  # the downhill baseline recurses


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def duration(seconds: float) -> str:
    return (
        f"{seconds * 1e6:.3g} µs"
        if seconds < 1e-4
        else f"{seconds * 1e3:.3g} ms"
        if seconds < 1
        else f"{seconds:.3g} s"
    )


def times(ratio: float) -> str:
    return f"{ratio:.2f}×" if ratio < 1 else f"{ratio:.1f}×" if ratio < 100 else f"{ratio:.0f}×"


def against(ratio: float, target: float) -> str:
    return f"{target:g}×" + ("" if ratio >= target else ", **missed**")


def comparison_heading(title: str) -> None:
    heading(title, "job", "against", "time", "memory", "speed", "target", "pipe", "AVX2", "1 thread")


def compare(
    name: str,
    ours: Run,
    theirs: Run,
    target: float,
    same: Callable[[bytes], object] | None = bytes,
    most_bytes: float = 0,
) -> None:
    """Speeds are the other run's time over ours. `same` picks what must agree; `most_bytes` holds for the pipe too."""
    answer = ours.output()
    if same is not None and same(answer) != same(theirs.output()):
        raise SystemExit(f"the answers differ: {ours.line}")
    if answer and is_zero(answer):
        return
    pairs = {"file": (ours, theirs), "1 thread": (ours.plus("--threads 1"), theirs)}
    if ours.source != NOTHING and not theirs.line.startswith("gridpaths"):
        pairs["pipe"] = (replace(ours, feed="pipe"), replace(theirs, feed="pipe"))
    if "avx512" in Path("/proc/cpuinfo").read_text():
        pairs["AVX2"] = (replace(ours, instruction_set="avx2"), theirs)
    timings = {column: in_turns(pair) for column, pair in pairs.items()}
    speeds = {column: other.seconds / own.seconds for column, (own, other) in timings.items()}
    peak = max(timings[column][0].peak for column in ("file", "pipe" if most_bytes else "file") if column in timings)
    row(
        name,
        "own count" if theirs.line.startswith("gridpaths") else f"`{theirs.line.split()[0]}`",
        duration(timings["file"][0].seconds),
        f"{peak / 1e6:.0f}"
        + (f" of {most_bytes / 1e6:.0f}" if most_bytes else "")
        + " MB"
        + (", **missed**" if 0 < most_bytes < peak else ""),
        times(speeds["file"]),
        against(speeds["file"], target),
        *(times(speeds[column]) if column in speeds else "" for column in ("pipe", "AVX2", "1 thread")),
    )


def calls_heading(title: str) -> None:
    heading(title, "job", "against", "time", "speed", "target")


def compare_calls(
    name: str,
    peer: str,
    ours: Callable[[], Any],
    theirs: Callable[[], Any],
    target: float,
    agree: Callable[[Any, Any], object] = operator.eq,
) -> None:
    """As compare(), for two calls in this process."""
    if not agree(ours(), theirs()):
        raise SystemExit(f"the answers differ: {name}")
    own, other = in_turns([timed(ours), timed(theirs)])
    ratio = other.seconds / own.seconds
    row(name, peer, duration(own.seconds), times(ratio), against(ratio, target))
