"""Sequences in space and by statistics, their samples, and guessed recurrences."""

import random

from harness import Run, compare, comparison_heading, duration, heading, measure, row
from inputs import cached

OCTANT = {
    "six steps along the axes": "1,0,0 -1,0,0 0,1,0 0,-1,0 0,0,1 0,0,-1",
    "four steps, Kreweras's": "1,1,1 -1,0,0 0,-1,0 0,0,-1",
    "five steps, no symmetry": "-1,-1,1 -1,1,0 0,0,-1 1,0,1 1,1,-1",
    "seven steps, no symmetry": "-1,0,-1 -1,1,1 0,-1,0 0,1,-1 1,-1,1 1,0,0 1,1,1",
}
DYCK = "gridpaths series --steps 'U=1,1 D=1,-1' --within y>=0 --goal 2n,0"
KING = "gridpaths series --steps 8 --within x>=0,y>=0 --length n"


def without_comment(output: bytes) -> bytes:
    return output.partition(b"\n")[2] if output.startswith(b"#") else output


def run() -> None:
    comparison_heading("Sequences")
    for name, steps in OCTANT.items():
        ours = Run(f"gridpaths series --steps '{steps}' --within x>=0,y>=0,z>=0 --length n --terms 150")
        compare(f"150 terms in the octant: {name}", ours, Run(f"octant_walks 150 {steps}"), 20)
    compare(
        "Dyck paths by peaks, 300 rows", Run(f"{DYCK} --tally \"ends('UD')\" --terms 300"), Run("dyck peaks 300"), 4
    )
    compare("Dyck paths by area, 60 rows", Run(f"{DYCK} --tally y --terms 60"), Run("dyck area 60"), 4)
    no_hills = Run(f"{DYCK} --allow \"not (ends('UD') and y == 0)\" --terms 2000")
    compare("Dyck paths without hills, 2000 terms", no_hills, Run("dyck hills 2000"), 4)
    for terms in (1500, 6000, 50_000):
        ours = Run(f"gridpaths series --steps NE,E,SE --within y>=0 --goal n,0 --mod 1e9+7 --terms {terms}")
        compare(f"Motzkin paths, {terms} modular terms", ours, Run(f"lattice motzkin {terms}"), 1)
    king = cached("king-50", Run(f"{KING} --terms 50").output)
    extended = Run("gridpaths guess --terms 10000", king)
    compare("10,000 guessed terms of a king's walks", extended, Run("king_recurrence 10000", king), 2, without_comment)

    heading("Sequences without a baseline", "job", "time", "memory")
    dice = random.Random(1)
    noise = [dice.getrandbits(100) for _ in range(2000)]
    # Constant coefficients of a high order come last, so finding them takes the whole search.
    for n in range(990, 2000):
        noise[n] = noise[n - 1] + noise[n - 990]
    jobs = {
        "guess on 50 terms of a king's walks": Run("gridpaths guess", king),
        "guess on 2000 terms, to the end of the search": Run(
            "gridpaths guess", cached("late-2000", lambda: " ".join(map(str, noise)).encode())
        ),
        "10,000 modular terms in a strip": Run(
            "gridpaths series --steps 4 --within 0<=y<=3 --length n --terms 10000 --mod 1e9+7"
        ),
        "a king's walk of 1000 steps, by series": Run(f"{KING} --offset 1000 --terms 1 --sample 1 --seed 1"),
        "the same on a grid": Run(
            "gridpaths paths --size 1001x1001 --moves 8 --goal all --length 1000 --sample 1 --seed 1"
        ),
    }
    for name, job in jobs.items():
        timing = measure(job)
        row(name, duration(timing.seconds), f"{timing.peak / 1e6:.0f} MB")
