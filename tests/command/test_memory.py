"""A job stays within --max-memory, or is refused before it is far past it."""

import shlex
import subprocess
import sys

import numpy as np
import pytest

# A child starts with its parent's peak, so a small parent stands between.
PEAK = """
import resource, subprocess, sys
code = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
print(code, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
"""


@pytest.mark.capped
@pytest.mark.parametrize(
    "line",
    [
        "count slope.npy --rule downhill --moves 8 --start all --goal all",
        "route --size 2400x2400",
        "paths --size 400x400 --sample 10000 --seed 1 -o paths.svg",
        "paths --size 900x900 --sample 10000 --seed 1 -o paths.png",
        "table --size 900x900 --of through -o table.json",
    ],
)
def test_the_limit_holds_for_what_is_really_taken(command, line):
    if "slope" in line:
        side = np.arange(2500, dtype=np.int16)
        np.save(command.folder / "slope.npy", side[:, None] + side)
    words = [sys.executable, "-c", PEAK, command.path, *shlex.split(line), "--max-memory", "100MB"]
    done = subprocess.run(words, cwd=command.folder, capture_output=True, text=True, check=True)
    code, peak = map(int, done.stdout.split())
    if code == 0:
        assert peak < 105e6
    else:
        assert (code, "--max-memory" in done.stderr) == (1, True)
        assert peak < 125e6
