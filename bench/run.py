"""run.py [--maps FOLDER] [SUITE...]: the tables that docs/performance.md draws on.

A suite is a function here, or the run() of a file NAME_suite.py beside this one.
"""

import argparse
import importlib
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from estimates import print_misestimates
from harness import Run, against, compare, comparison_heading, duration, heading, in_turns, measure, prepare, row, times
from inputs import FOLDER, FORMS, MAPS, ROOT, as_map, cached, chambers, drawn_map, heights_as, puzzle, scattered

MOD = "--mod 1e9+7"
ARROWS = "count --rule arrows --start all --mod 1e9+9"


def on(source: Path, name: str, ours: str, theirs: str, target: float, most_bytes: float = 0) -> None:
    compare(name, Run(f"gridpaths {ours}", source), Run(theirs, source), target, most_bytes=most_bytes)


def puzzles() -> None:
    comparison_heading("Puzzles")
    arrows, jump, hills = puzzle("arrows", 3000, 3000), puzzle("jump", 3000, 3000), puzzle("hills", 1500, 1500)
    on(arrows, "arrows 3000²", "judge 15924", "arrows_mod", 5)
    on(puzzle("arrows", 10000, 10000), "arrows 10000²", "judge 15924", "arrows_mod", 6, 16e6)
    on(arrows, "arrows 3000², exact", "judge 15924 --exact", "arrows_exact", 6)
    on(jump, "jump 3000², modular", f"judge 1890 {MOD}", "jump", 3)
    on(jump, "jump 3000², exact", "judge 1890", "jump_exact", 4)
    for kind, target in [("slope", 4), ("hills", 3.5), ("snake", 5), ("noise", 1)]:
        on(puzzle(kind, 3000, 3000), f"{kind} 3000², modulo 2^64", "judge 1520 --mod 2^64", "downhill", target)
    on(puzzle("slope", 500, 500), "slope 500², exact", "judge 1520", "downhill_exact", 4)
    on(hills, "hills 1500², exact", "judge 1520", "downhill_exact", 6, measure(Run("downhill_exact", hills))[1] / 4)
    on(cached("commute", lambda: b"10000 10000\n"), "commute 10000²", "judge 5569", "commute_mod", 50)
    for name, baseline in [
        ("arrows", "arrows_mod"),
        ("commute", "commute_mod"),
        ("downhill", "downhill"),
        ("jump", "jump"),
    ]:
        on(ROOT / f"examples/{name}.txt", f"{name}, sample", f"judge {name}", baseline, 0.5)


def rules() -> None:
    comparison_heading("Rules, on 3000² with 10% walls")
    walls = scattered(3000, 3000)
    jobs = {
        "plain": "--moves E,S",
        "diagonal": "--moves E,S,SE",
        "slide": "--moves E,S,SE --slide",
        "gap": "--turn-gap 2",
    }
    for job, options in jobs.items():
        on(walls, f"`{options}`, modular", f"count {options} {MOD}", f"walls {job}", 5 if job == "plain" else 3)
        on(walls, "exact", f"count {options}", f"walls_exact {job}", 4)
        compare(
            "approximate",
            Run(f"gridpaths count {options} --approx", walls),
            Run(f"gridpaths count {options} {MOD}", walls),
            0.5,
            None,
        )


def sequences() -> None:
    comparison_heading("Sequences and formulas")
    walks = {
        "king": "1,0 1,1 0,1 -1,1 -1,0 -1,-1 0,-1 1,-1",
        "Gessel": "1,0 -1,0 1,1 -1,-1",
        "four steps, no symmetry": "1,1 -1,0 0,-1 1,-1",
        "five steps, no symmetry": "1,0 -1,1 0,-1 1,1 -1,0",
    }
    for name, steps in walks.items():
        ours = Run(f"gridpaths series --steps '{steps}' --within x>=0,y>=0 --length n --terms 500")
        compare(f"500 terms: {name}", ours, Run(f"quadrant_walks 500 {steps}"), 20)
    compare("empty 10⁶×10⁶, exact", Run("gridpaths count --size 1e6x1e6"), Run("binomial 1000000"), 0.5)

    heading("Without a baseline", "job", "time", "memory")
    cells = np.random.default_rng(1).integers(1, 99_999, (3000, 2))
    listed = cached("3000-walls", lambda: "".join(f"{r},{c}\n" for r, c in cells).encode())
    large = as_map("rooms-4096", chambers(4096, 31, 4, 0.6))
    across = "--shortest --start 1,1 --goal 4060,4060"
    for name, line in {
        "100000² with 3000 walls, modulo a prime": f"count --size 1e5x1e5 --wall @{listed} {MOD}",
        "10¹⁸ king moves on 8², modulo a prime": f"count --size 8x8 --moves 8 --length 1e18 {MOD}",
        "the same, modulo 10⁹": "count --size 8x8 --moves 8 --length 1e18 --mod 1e9",
        "share of the shortest paths, rooms 4096²": f"table {large} --of share {across} -o x.npy",
    }.items():
        seconds, peak, _ = measure(Run(f"gridpaths {line}"))
        row(name, duration(seconds), f"{peak / 1e6:.0f} MB")


def paths() -> None:
    comparison_heading("Tables and paths, on 3000² with 10% walls")
    walls = scattered(3000, 3000)
    on(walls, "share, to `.npy`", "table --of share -o x.npy", "share x.raw", 3, 500e6)
    if not np.allclose(np.load(FOLDER / "x.npy").ravel(), np.fromfile(FOLDER / "x.raw"), 1e-8, 1e-300):
        raise SystemExit("the shares differ")
    for name, options in [("100 samples", "--sample 100 --seed 1"), ("the path of a 1000-digit rank", "--nth 7e999")]:
        compare(name, Run(f"gridpaths paths {options}", walls), Run("gridpaths count", walls), 0.1, None, 500e6)
    compare("all paths of an empty 14²", Run("gridpaths paths --size 14x14 --all"), Run("enumerate 14"), 3, hash)


def routes(folder: Path | None) -> None:
    heading("Routes", "map", "queries", "1 thread", "speed", "target", "2 threads over 1", "one query, cold")
    maps = [drawn_map(name) for name in MAPS]
    maps += [
        (path, Path(f"{path}.scen").read_text().splitlines()[1::10])
        for path in sorted(folder.resolve().glob("*.map") if folder else [])
    ]
    targets = {"caves": 4.7, "den520d": 4.7, "streets": 4.4, "Berlin_0_256": 4.4, "rooms": 8.2, "32room_000": 8.2}
    for path, queries in maps:
        seconds = {}
        for part, lines in [("all", queries), ("one", [queries[len(queries) // 2]])]:
            scenarios = FOLDER / f"{path.stem}-{part}.scen"
            scenarios.write_text("\n".join(["version 1", *lines, ""]))
            ours, theirs = (
                f"gridpaths route {path} --scenarios {scenarios} --threads",
                Run(f"central {path} {scenarios}"),
            )
            for line, other in zip(Run(f"{ours} 2").output().splitlines(), theirs.output().splitlines(), strict=True):
                if line != other and abs(float(line.split()[0]) - float(other.split()[0])) > 2e-6:
                    raise SystemExit(f"the lengths differ on {path}")
            seconds[part] = [one.seconds for one in in_turns([theirs, Run(f"{ours} 1"), Run(f"{ours} 2")])]
        other_time, one, two = seconds["all"]
        ratio = other_time / one
        row(
            path.stem,
            str(len(queries)),
            duration(one),
            times(ratio),
            against(ratio, targets.get(path.stem, 6.5)),
            times(one / two),
            times(seconds["one"][0] / seconds["one"][1]),
        )


def others() -> None:
    comparison_heading("Other shapes, formats and questions")
    arrows, slope, walls = puzzle("arrows", 3000, 3000), puzzle("slope", 3000, 3000), scattered(3000, 3000)
    on(arrows, "arrows 3000², by `count`", ARROWS, "arrows_mod", 5)
    for rows, cols in [(13, 700_000), (700_000, 13), (300, 300)]:
        on(
            puzzle("arrows", rows, cols),
            f"arrows {rows}×{cols}",
            "judge 15924",
            "arrows_mod",
            1 if rows != cols else 0.5,
        )
    on(puzzle("arrows", 3000, 3000, 100), "arrows 3000², all B, exact", "judge 15924 --exact", "arrows_exact", 1)
    compare(
        "arrows 3000², modulo 2^64−59",
        Run("gridpaths judge 15924 --mod 2^64-59", arrows),
        Run("arrows_mod", arrows),
        1,
        None,
    )
    on(arrows, "arrows 3000², `--reachable`", f"{ARROWS} --reachable", "tables reachable", 1)
    on(puzzle("jump", 3000, 3000, 3), "jump 3000², up to 3", f"judge 1890 {MOD}", "jump", 1)
    for rows, cols in [(13, 300_000), (300_000, 13)]:
        on(puzzle("slope", rows, cols), f"slope {rows}×{cols}", "judge 1520 --mod 2^64", "downhill", 1)
    on(
        cached("slope.csv", lambda: slope.read_bytes().replace(b" ", b",")),
        "slope 3000², as CSV",
        "count --rule downhill --mod 2^64",
        "downhill",
        4,
    )
    on(walls, "`table --of from-start`, modular, as text", f"table --of from-start {MOD}", "tables from-start", 1)
    on(walls, "`table --of distance`, as text", "table --of distance", "tables distance", 1)
    on(walls, "`count --shortest`, modular", f"count --shortest {MOD}", "tables shortest", 1)
    on(
        scattered(500, 500),
        "1000 moves on 500², modular",
        f"count --moves 4 --length 1000 --goal all {MOD}",
        "tables walks",
        1,
    )


def cliffs() -> None:
    heading("Where the method changes", "job", "time", "after one change", "time")
    walls = scattered(3000, 3000)
    cells = np.random.default_rng(2).integers(1, 2999, (3000, 2))
    grid = np.array([list(line) for line in walls.read_bytes().split()[2:]]) == ord("#")

    def spaced(between: str) -> Path:
        lines = (between.join("01"[wall] for wall in line) for line in grid.tolist())
        return cached(f"walls-{between.encode().hex()}", lambda: "\n".join(lines).encode())

    def among_walls(count: int) -> str:
        listed = cached(f"{count}-of-walls", lambda: "".join(f"{r},{c}\n" for r, c in cells[:count]).encode())
        return f"count --size 3000x3000 --wall @{listed} {MOD}"

    low, high = 0, len(cells)
    while high - low > 1:
        middle = (low + high) // 2
        done = subprocess.run(Run(f"gridpaths {among_walls(middle)} --explain").arguments(), capture_output=True)
        low, high = (middle, high) if b"formula" in done.stderr else (low, middle)

    plain, rows = f"count {walls} {MOD}", "--moves E,W,S --forbid E,W --forbid W,E"
    for name, before, change, after in [
        (f"{low} walls, by formula", among_walls(low), "one more, by sweep", among_walls(high)),
        ("modulo 2^31", f"count {walls} --mod 2^31", "modulo 2^32+15", f"count {walls} --mod 2^32+15"),
        ("0 and 1 between spaces", f"count {spaced(' ')} {MOD}", "between commas", f"count {spaced(',')} {MOD}"),
        ("", f"count {spaced(' ')} {MOD}", "between commas and spaces", f"count {spaced(', ')} {MOD}"),
        ("moves E and S", plain, "with `--length 5998`", f"{plain} --length 5998"),
        ("", plain, "N and W", f"{plain} --moves N,W --start -1,-1 --goal 0,0"),
        ("", plain, "with NE and SE for S", f"{plain} --moves NE,E,SE --goal col:-1"),
        ("", plain, "with W, never turning back", f"{plain} {rows}"),
        ("with a move 1,64", f"{plain} --moves 'E S 1,64'", "1,65, too long to sweep", f"{plain} --moves 'E S 1,65'"),
    ]:
        first, second = (
            duration(one.seconds) for one in in_turns([Run(f"gridpaths {line}") for line in (before, after)])
        )
        row(name, first if name else "", change, second)


def scaling() -> None:
    heading("Ten times the cells", "job, on 900×1000 and 9000×1000", "time", "times as long", "times the memory")
    downhill = f"count --rule downhill --start all --goal all {MOD}"
    jobs = [(f"read {form}", partial(heights_as, form), downhill) for form in FORMS]
    for line in ["count", "count --shortest", "table --of through -o x.csv"]:
        jobs.append((f"`{line}`, modular", partial(scattered, cols=1000, percent=1), f"{line} {MOD}"))
    for line in ["table --of share -o x.png", "paths --all --limit 1", "paths --nth 0", "route --moves 8"]:
        jobs.append((f"`{line}`", partial(scattered, cols=1000, percent=1), line))
    for name, make, line in jobs:
        small, large = in_turns([Run(f"gridpaths {line}", make(rows)) for rows in (900, 9000)])
        row(name, duration(large[0]), times(large[0] / small[0]), times(large[1] / small[1]))


def run_file(module: str) -> None:
    importlib.import_module(module).run()


def matrix(only: str) -> None:
    import matrix

    matrix.run(only)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--maps", type=Path, help="a folder of Moving AI .map and .map.scen files")
    parser.add_argument("--only", default="", help="the jobs of the matrix whose names hold this")
    parser.add_argument("suites", nargs="*")
    arguments = parser.parse_args()
    suites: dict[str, Callable[[], None]] = {suite.__name__: suite for suite in (puzzles, rules, sequences, paths)}
    suites |= {
        "routes": lambda: routes(arguments.maps),
        "others": others,
        "cliffs": cliffs,
        "scaling": scaling,
    }
    for path in sorted(Path(__file__).parent.glob("*_suite.py")):
        suites[path.stem.removesuffix("_suite")] = partial(run_file, path.stem)
    suites["matrix"] = lambda: matrix(arguments.only)
    prepare()
    for name in arguments.suites or suites:
        suites[name]()
    print_misestimates()


if __name__ == "__main__":
    main()
