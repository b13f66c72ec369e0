"""Impossible jobs are refused at once, and contradictions by name."""

import resource
import struct
import zlib

import pytest


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (2, 2))


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


BOMB = (
    b"\x89PNG\r\n\x1a\n"
    + chunk(b"IHDR", struct.pack(">IIBBBBB", 2_000_000, 2_000_000, 8, 0, 0, 0, 0))
    + chunk(b"IDAT", zlib.compress(bytes(10**6)))
)
VIAS = " ".join(f"--via {cell // 10},{cell % 10}" for cell in range(60))


@pytest.mark.capped
@pytest.mark.parametrize(
    ("line", "given", "cause"),
    [
        ("count --size 1e13x1e13", "", "--mod or --approx"),
        ("count --size 1e13x1e5 --moves E,S,SW --mod 7", "", "--force"),
        ("count --size 1e9x1e9 --moves 4 --length 9 --start all --goal all", "", "4e9 cells"),
        ("count --size 8x8 --moves 8 --length 1e18", "", "--mod or --approx"),
        ("count --size 999x999 --moves 8 --length 1e18 --mod 7", "", "--force"),
        ("count --size 9x9 --mod 9^9^9", "", "too large"),
        (f"count --size 10x10 --moves 4 --length 99 {VIAS}", "", "60 --via"),
        ("series --steps E,N --goal n,n --terms 1e9", "", "--terms"),
        ("series --steps 8 --length n --terms 1e5", "", "--mod or --approx"),
        ("series --steps E,N,NE --goal n,n --terms 1e6", "", "--terms"),
        ("table --size 3000x3000 --of through", "", "--mod or --approx"),
        ("table --size 1e5x1e5 --of share", "", "memory"),
        ("paths --size 9x9 --nth 9^9^9", "", "too large"),
        ("paths --size 9x9 --sample 1e18", "", "--sample"),
        ("paths --size 9x9 --moves 4 --length 1e9 --nth 0", "", "--length"),
        ("judge downhill", "2000000000 2000000000\n1 2\n", "line 2"),
        ("count", "ncols 2000000000\nnrows 2000000000\n1 2\n", "only 2"),
        ("count", "type octile\nheight 2000000000\nwidth 1\nmap\n.\n", "missing"),
        ("count", "P5 2000000000 2000000000 255\n", "ends before"),
        ("count", BOMB, "2000000x2000000"),
        ("count", "[" * 10**6, "nest"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_impossible_jobs_are_refused_under_a_cap(command, line, given, cause):
    assert cause in command.refusal(line, given, preexec_fn=cap)


@pytest.mark.capped
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("--size 1e13x1e13 --mod 2", "0"),
        ("--size 1e13x3", str(10**13 * (10**13 + 1) // 2)),
        ("--size 1e9x1e9 --max-turns 2", str(2 * (10**9 - 1))),
        ("--size 99x99 --length 0..1e18 --goal 1,1 --moves E,S,SW", "4"),
        ("--size 1e4x1e4 --goal 0,0 --moves E,S,SW --mod 9", "1"),
        (f"--size 61x61 --moves E,S,SE --slide {' '.join(f'--via {at},{at}' for at in range(60))}", str(3**60)),
    ],
)
def test_huge_jobs_that_are_easy_run_under_a_cap(command, line, expected):
    assert command.run(f"count {line}", preexec_fn=cap).stdout.decode() == expected + "\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("count --size 3x3 --mod 0", "--mod"),
        ("count --size 3x3 --mod 2^64+1", "--mod"),
        ("count --size 3x3 --mod 7 --approx", "exclude"),
        ("count --size 3x3 --moves E,0,1", "twice"),
        ("count --size 3x3 --moves E,0,2 --slide", "--slide"),
        ("count --size 3x3 --overall", "--shortest"),
        ("count --size 3x3 --by 1", "--by"),
        ("count --size 3x3 --cut-corners --no-cut-corners", "contradicts"),
        ("count --size 3x3 examples/walls.txt", "--size"),
        ("count examples/arrows.txt --rule arrows --moves 4", "--moves"),
        ("count --size 3x3 --wrong", "--help"),
        ("table --size 3x3 --of from-start --stop-at-goal", "--stop-at-goal"),
        ("table --size 3x3 --of share --mod 7", "--mod"),
        ("paths --size 3x3 --all --nth 1", "exactly one"),
        ("route --size 3x3 --moves knight --smooth", "--smooth"),
        ("series --steps E,N --within xy<1", "--within"),
        ("judge 1", "15924"),
        ("", "name a command"),
    ],
)
def test_bad_usage_is_refused_by_name(command, line, cause):
    assert cause in command.refusal(line, code=2)
