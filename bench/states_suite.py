"""Options that multiply the states, against the plainest question about the same grid."""

from harness import Run, compare, comparison_heading
from inputs import puzzle, scattered


def run() -> None:
    comparison_heading("Turns, vias and lengths")
    count = "gridpaths count --rule downhill --start all --goal all --mod 1e9+7"
    for kind in ("slope", "hills"):
        plain = Run(count, puzzle(kind, 3000, 3000))
        compare(f"{kind} 3000², `--turn-gap 2`", plain.plus("--turn-gap 2"), plain, 1 / 8, None)
        compare(f"{kind} 3000², `--via`", plain.plus("--via 1400,1600"), plain, 1 / 3, None)
    walls = scattered(1000, 1000)
    distances = Run("gridpaths table --moves 4 --of distance -o x.npy", walls)
    for lengths in ("0..500", "500"):
        ours = Run(f"gridpaths count --moves 4 --length {lengths} --reachable --start all", walls)
        compare(f"`--length {lengths} --reachable`, 1000²", ours, distances, 1 / 3, None)
