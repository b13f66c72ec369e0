"""Times each job of matrix_jobs.py through each interface, beside a plain program and the floor."""

import csv
import shlex
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial
from pathlib import Path
from statistics import median

import gridpaths
from harness import Run, duration, heading, in_turns, is_zero, measure, row, times
from inputs import FOLDER, cached
from matrix_jobs import Job, cells_of, jobs

SECONDS = 0.02
INTERFACES = ("file", "pipe", "C++", "Python")
Result = tuple[Job, dict[str, float]]


def source_of(job: Job) -> Path:
    def as_text() -> bytes:
        cells = cells_of(job.rule, job.grid)
        lines = (
            b"".join(line) if cells.itemsize == 1 else " ".join(map(str, line)).encode() for line in cells.tolist()
        )
        return b"%d %d\n" % cells.shape + b"\n".join(lines) + b"\n"

    return cached(f"matrix {job.rule} {job.grid}", as_text)


def command_of(job: Job) -> Run:
    words = (f"--{name}" + ("" if value is True else f"={value}") for name, value in job.options.items())
    return Run(shlex.join(["gridpaths", job.command, *words]), source_of(job))


def checked_answer(job: Job, ours: Run, theirs: Run) -> bytes:
    """Compares the outputs, or where they are rounded their last numbers."""
    first, second = ours.output(), theirs.output()

    def numbers(output: bytes) -> list[Decimal]:
        words = output.split()[:1] if job.command == "route" else output[-(10**6) :].split()[-10_000:]
        return [Decimal(word.decode()) for word in words]

    rounded = "_approx" in job.baseline or (job.rule, job.question) == ("king", "distance")
    if not (
        all(abs(a - b) <= abs(b) / 10**9 for a, b in zip(numbers(first), numbers(second), strict=True))
        if rounded
        else first == second
    ):
        raise SystemExit(f"the answers differ: {job}")
    return first


def self_timed(run: Run) -> Callable[[], float]:
    return lambda: float(run.messages())


def library_call(job: Job) -> Run:
    cells = cells_of(job.rule, job.grid)
    words = [*map(str, (*cells.shape, cells.itemsize)), job.command, *(f"{k}={v}" for k, v in job.options.items())]
    return Run(shlex.join(["library-call", *words]), cached(f"array {job.rule} {job.grid}", cells.tobytes))


def python_call(job: Job) -> float:
    grid = [] if job.command == "series" else [cells_of(job.rule, job.grid)]
    began = time.perf_counter()
    try:
        result = getattr(gridpaths, job.command)(*grid, **job.options)
    except gridpaths.InputError:  # no float holds these
        began = time.perf_counter()
        result = gridpaths.table(*grid, **job.options, log10=True)
    if isinstance(result, Iterator):
        deque(result, 0)
    return time.perf_counter() - began


def time_job(job: Job) -> dict[str, float] | None:
    """Whole processes race whole processes, and calls race the plain program's own clock. None if there is no path."""
    ours, theirs = replace(command_of(job), sink="kept"), Run(job.baseline, source_of(job), sink="kept")
    answer = checked_answer(job, ours, theirs)
    if is_zero(answer):
        return None
    file = in_turns([ours, theirs], SECONDS)
    pipe = in_turns([replace(ours, feed="pipe"), replace(theirs, feed="pipe")], SECONDS)
    library, plain, python = in_turns(
        [self_timed(library_call(job)), self_timed(theirs), partial(python_call, job)], SECONDS
    )
    floor = measure(Run(f"floor {len(answer)}", ours.source, sink="kept"), SECONDS).least
    pairs = (file, pipe, (library, plain), (python, plain))
    speeds = {name: other.least / own.least for name, (own, other) in zip(INTERFACES, pairs, strict=True)}
    return {"seconds": file[0].least, "floor": file[0].least / floor, **speeds}


def is_below(name: str, target: float, figures: dict[str, float]) -> bool:
    return figures[name] < target


def summarise(title: str, results: list[Result], group_of: Callable[[Job], str]) -> None:
    heading(title, "jobs", *INTERFACES, "over the floor")
    for group in dict.fromkeys(group_of(job) for job, _ in results):
        members = [figures for job, figures in results if group_of(job) == group]
        columns = [[figures[name] for figures in members] for name in (*INTERFACES, "floor")]
        worst = [*map(min, columns[:-1]), max(columns[-1])]
        row(
            group,
            *(f"{times(median(all_))[:-1]} ({times(one)[:-1]})" for all_, one in zip(columns, worst, strict=True)),
        )


def run(only: str) -> None:
    results = [(job, figures) for job in jobs() if only in str(job) and (figures := time_job(job))]
    with (FOLDER / "matrix.csv").open("w") as file:
        csv.writer(file).writerows([["job", *results[0][1]], *([job, *figures.values()] for job, figures in results)])
    larger = [result for result in results if result[0].grid != "tiny"]
    summarise("All but the tiny jobs", larger, lambda job: f"{len(larger)} jobs")
    summarise("Every question", larger, lambda job: ", ".join(filter(None, [job.question, job.number])))
    summarise("Every rule", [result for result in larger if result[0].command != "series"], lambda job: job.rule)
    summarise("Every grid", [result for result in results if result[0].command != "series"], lambda job: job.grid)
    heading("Jobs that miss", "test", "jobs", "missed by")
    tests: dict[str, tuple[list[Result], Callable[[dict[str, float]], bool]]] = {
        **{f"{name}: as fast as the plain program": (larger, partial(is_below, name, 1)) for name in INTERFACES},
        "tiny: at most twice its time, by file and pipe": (
            [result for result in results if result[0].grid == "tiny"],
            lambda figures: min(figures[name] for name in INTERFACES[:2]) < 0.5,
        ),
    }
    for name, (members, misses) in tests.items():
        row(name, str(len(members)), str(sum(misses(figures) for _, figures in members)))
    heading("The slowest jobs, by the worst of four interfaces", "job", "time", *INTERFACES)
    for job, figures in sorted(larger, key=lambda result: min(result[1][name] for name in INTERFACES))[:10]:
        row(str(job), duration(figures["seconds"]), *(times(figures[name]) for name in INTERFACES))
