"""Times whole processes, checks that they agree, and prints Markdown rows."""

import os
import resource
import shlex
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from inputs import BASELINES, FOLDER, ROOT

NOTHING = Path(os.devnull)


@dataclass(frozen=True)
class Run:
    """A command line that starts with `gridpaths` or a baseline, and its standard input."""

    line: str
    source: Path = NOTHING

    def arguments(self) -> list[str]:
        program, *rest = shlex.split(self.line)
        return [str((ROOT / "build" if program in ("gridpaths", "library-call") else BASELINES) / program), *rest]

    def output(self) -> bytes:
        with self.source.open() as source:
            return subprocess.check_output(self.arguments(), stdin=source, stderr=subprocess.DEVNULL, cwd=FOLDER)


@cache
def measure(
    run: Run, feed: str = "file", instruction_set: str = "", output: str = "dropped", budget: float = 0.7
) -> tuple[float, ...]:
    """The median seconds, the peak bytes and the least seconds."""
    command = [str(BASELINES / "measure"), str(budget), feed, str(run.source), output, *run.arguments()]
    figures = subprocess.check_output(command, cwd=FOLDER, env={**os.environ, "GRIDPATHS_ISA": instruction_set}).split()
    return tuple(map(float, figures))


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
    if same is not None and same(ours.output()) != same(theirs.output()):
        raise SystemExit(f"the answers differ: {ours.line}")
    (seconds, peak, _), other = measure(ours), measure(theirs)[0]
    piped = ours.source != NOTHING and not theirs.line.startswith("gridpaths")
    pipe_seconds, pipe_peak, _ = measure(ours, "pipe") if piped else (0, 0, 0)
    peak = max(peak, pipe_peak) if most_bytes else peak
    has_avx2 = "avx2" in Path("/proc/cpuinfo").read_text()
    row(
        name,
        "own count" if theirs.line.startswith("gridpaths") else f"`{theirs.line.split()[0]}`",
        duration(seconds),
        f"{peak / 1e6:.0f}"
        + (f" of {most_bytes / 1e6:.0f}" if most_bytes else "")
        + " MB"
        + (", **missed**" if 0 < most_bytes < peak else ""),
        times(other / seconds),
        against(other / seconds, target),
        times(measure(theirs, "pipe")[0] / pipe_seconds) if piped else "",
        times(other / measure(ours, "file", "avx2")[0]) if has_avx2 else "",
        times(other / measure(Run(f"{ours.line} --threads 1", ours.source))[0]),
    )
