"""Each kind of refusal gives advice, and following it gives an answer."""

import re

import pytest

SLOPE = "".join(" ".join(str(2000 - row - col) for col in range(700)) + "\n" for row in range(700))
GREYS = "P2 4 1 255\n250 120 240 250\n"
SMALL = "--max-memory 20MB"

# The command, its input, the advice, and the words that follow it. {0} stands for the advice, and {1} for its group.
# Words in brackets are those that the advice takes out or replaces.
ADVICE = [
    ("count", "", "--size", "--size 2x2"),
    ("count --size 3x3 --moves 4", "", "--length", "--length 4"),
    ("count --size 3x3 --moves 4", "", "--shortest", "{0}"),
    ("count --size 3x3 --cost 1", "", "--longest", "{0}"),
    ("count --size 3x3 --moves 4 --longest", "", "--length", "--length 0..6"),
    ("count --size 3x3 --shortest --cost 0", "", "--length", "--length 0..6"),
    ("route --size 3x3 --cost 1 [--metric moves]", "", "keep one", ""),
    ("count --size 3x3 --moves 4", "", "--self-avoiding", "{0}"),
    ("count --size 60x60 --self-avoiding", "", "--length", "--length 20"),
    ("count --size 4x1e15 --self-avoiding", "", "--mod", "{0} 1e9+7"),
    ("count --size 3x3 --cycles [--start 0,0]", "", "leave it out", ""),
    ("count --size 3x3 --cycles [--moves E,S,W]", "", "can be reversed", "--moves 8"),
    ("count --size 3x3 --overall", "", "--shortest", "{0}"),
    ("count --size 3x3 [--start S]", "", "ROW,COL", "--start 0,1"),
    ("count [--start S]", "S.\n..\n", "value:S", "--start {0}"),
    ("count", ".x\n..\n", "--wall-chars", "{0} x"),
    ("count --by 1", "3 2\n2 1\n", "--rule downhill", "{0}"),
    ("count --rule arrows", "ab\nbb\n", "--legend", "{0} 'a=E,S b=E'"),
    ("count --rule arrows [--moves 4]", "ab\nbb\n", "--legend", "{0} 'a=E,S b=E'"),
    ("count --rule downhill", "1 2\n2 1\n", "--header", "{0}"),
    ("count --rule downhill", "1 2\n2 1\n", "--no-header", "{0}"),
    ("count --rule downhill", "4321\n", "--digits", "{0}"),
    ("count", GREYS, r"--threshold.* (\d+)", "--threshold {1}"),
    ("count [--wall-chars x]", GREYS, "--threshold", "{0} 100"),
    ("count --size 3x3 [--moves 'E S 0,2'] --slide", "", "keep the shorter", "--moves E,S"),
    ("count --size 3x3 [--engine wave]", "", "leave it out", ""),
    ("count --size 3x3 [--mod 7] --approx", "", "keep one", ""),
    ("count --size 1e13x1e13", "", "--mod", "{0} 2"),
    ("count --size 1e13x1e13", "", "--approx", "{0}"),
    ("count --size 3x3 --moves 8 --length 1e18", "", "--mod", "{0} 1e9+7"),
    ("count --size 3x3 --moves 8 --length 1e18", "", "--approx", "{0}"),
    ("count --size 1x3 --moves '0,0 E' --shortest", "", "--metric moves", "{0}"),
    (
        f"count --rule downhill --moves 8 --start all --goal all --engine flow [{SMALL}]",
        SLOPE,
        "--max-memory",
        "{0} 2GB",
    ),
    ("table --size 3x3", "", "--of, with ([a-z-]+)", "--of {1}"),
    (f"table --size 500x500 --of from-start {SMALL} -o t.csv", "", "--mod", "{0} 7"),
    (f"table --size 500x500 --of from-start {SMALL} -o t.csv", "", "--approx", "{0}"),
    ("table --size 50x50 --of through -o t.npy", "", "--log10", "{0}"),
    ("table --size 50x50 --of through -o t.npy", "", "--approx", "{0}"),
    ("table --size 50x50 --of through [-o t.npy]", "", r"\.csv", "-o t{0}"),
    ("table --size 3x3 --of share [-o t.xls]", "", r"one of (\.\w+)", "-o t{1}"),
    ("paths --size 3x3", "", "--all", "{0}"),
    ("paths --size 3x3 --seed 1 [--all]", "", "--sample", "{0} 1"),
    ("paths --size 3x3 --nth 1 [--limit 2]", "", "leave it out", ""),
    ("paths --size 3x3 --all [--mod 7]", "", "leave it out", ""),
    ("paths --size 3x3 [--nth 6]", "", "only 6", "--nth 5"),
    ("paths --size 9x9 --all -o p.png", "", "--limit", "{0} 9"),
    ("paths --size 9x9 --seed 1 [--sample 1e18]", "", "smaller --sample", "--sample 9"),
    (f"paths --size 900x900 --nth 1 [{SMALL}]", "", "--max-memory", "{0} 1GB"),
    (
        "paths --rule downhill --moves 8 --start all --goal all --nth 1 --engine flow [--max-memory 50MB]",
        SLOPE,
        "--max-memory",
        "{0} 2GB",
    ),
    (f"route --size 1500x1500 [{SMALL}]", "", "--max-memory", "{0} 1GB"),
    ("route --size 3x3 [-o r.csv]", "", r"\.svg", "-o r{0}"),
    ("series", "", "--steps", "{0} E,N --length n"),
    ("series --steps 4", "", "--length", "{0} n"),
    ("series --steps E,N --goal n,n [--terms 1e9]", "", "fewer --terms", "--terms 9"),
    (f"series --steps 8 --within x>=0,y>=0 --length n --terms 900 {SMALL}", "", "--mod", "{0} 7"),
    ("[judge 1]", "", "15924", "judge {0} examples/arrows.txt"),
    ("route --metric friction", "1 -9\n2 3\n", r"--wall value:\S+", "{0}"),
    ("route --metric friction", "1 -9\n2 3\n", "--threshold 0", "{0}"),
    ("count --metric cost --shortest", "0 0\n0 0\n", "--length", "{0} 0..4"),
    ("table --size 3x3 --pairs [--of share]", "", "--of flow", "{0}"),
    ("route --size 5x5 --wrap [--moves 16]", "", "--moves 8,knight", "{0}"),
    ("count --size 3x3 [--wrong]", "", "gridpaths count (--help)", "{1}"),
]


@pytest.mark.capped
@pytest.mark.parametrize(
    ("line", "given", "advice", "following"), ADVICE, ids=[f"{row[0]}: {row[2]}" for row in ADVICE]
)
def test_the_advice_works(command, line, given, advice, following):
    refused = command.run(re.sub(r"[][]", "", line), given)
    message = refused.stderr.decode()
    assert (refused.returncode > 0, refused.stdout) == (True, b"")
    assert (found := re.search(advice, message)), message
    if line.startswith(("paths", "route")):
        assert not re.search(";.*--(mod|approx)", message)
    done = command.run(re.sub(r"\[.*?\]", "", line) + " " + following.format(found[0], *found.groups()), given)
    assert done.returncode == 0, done.stderr


def test_a_limit_implies_all_paths(command):
    assert command("paths --size 3x3 --limit 2").splitlines() == command("paths --size 3x3 --all").splitlines()[:2]
