"""Text as people save it gives the clean file's result, or a message that names the cause."""

import random
import subprocess
import time

import pytest

HEIGHTS = "table --rule downhill --of through"
CLEAN = "92 85 71\n80 90 64\n73 69 8\n"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff3 3\r\n92 85 71\r\n80 90 64\r\n73 69 8",
        "3\n\n92 85 71  \n\n  80  90 64\n73 69 8\n\n\n",
        f"```csv\n{CLEAN}```\n",
        "-8 -15 -29\n-20 -10 -36\n-27 -31 -2147483648\n",
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(" ", ", "),
        "3;3;;\n92;85;71;\n80;90;64;\n73;69;8;\n;;;\n",
        ",92,85,71\n,80,90,64\n,73,69,8\n",
        "9,2;8,5;7,1\n8;9;6,4\n7,3;6,9;0,8\n",
        '"9,2","8,5","7,1"\n"8","9","6,4"\n"7,3","6,9","0,8"\n',
        "Survey of 2026, north field\n\nwest,middle,east\n92,85,71\n80,90,64\n73,69,8\n",
        "Höhen\n".encode("latin-1") + CLEAN.encode(),
        "+9.2e1 85. 7.1E+1\n80 90 64\n73 69 \u22128\n",
        "grid = [[92,85,71],\n [80, 90, 64,], [73,69,8]];\n",
        "{{92,85,71},{80,90,64},{73,69,8}}",
        "[[92 85 71]\n [80 90 64]\n [73 69  8]]",
        "".join(" ".join(str(2**64 - 100 + int(word)) for word in line.split()) + "\n" for line in CLEAN.splitlines()),
    ],
)
def test_heights_read_alike(command, text):
    assert command(HEIGHTS, text) == "2 1 1\n1 0 1\n1 1 2"


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ("", "...\r\n.#.\r\n..."),
        ("", "My maze\n3 3\n  ...\n  .*.\n  ...\n"),
        ("", "0,0,0\n0,1,0\n0,0,0\n"),
        ("", "0.0 0.0 0.0\n0.0 1.0e+00 0.0\n0.0 0.0 0.0\n"),
        ("", '"..."\n".#."\n"..."\n'),
        ("", "['...', '.#.', '...']"),
        ("", "[[false,false,false],[false,true,false],[false,false,false]]"),
        ("--wall-chars █", "···\n·█·\n···\n"),
        ("--wall-chars '#'", "a b\nc#d\n  e\n"),
        ("--rule arrows", "b>v\nD#↓\nrEx\n"),
        ("--rule arrows", "5 1 4\n4 nan 4\n1 1 0\n"),
        ("--start 0,0 --goal 2,2 --moves E,S", "type octile\r\nheight 3\r\nwidth 3\r\nmap\r\n.GS\r\n.T.\r\n...\r\n"),
    ],
)
def test_walls_read_alike(command, options, text):
    assert command(f"count {options}", text) == "2"


@pytest.mark.parametrize(
    ("line", "text", "cause"),
    [
        ("judge arrows", "2 3\nEES\nEX\n", "line 3, column 3"),
        ("judge arrows", "2 2\nEQ\nEX\n", "line 2, column 2: 'Q'"),
        ("judge arrows", "2 2\nES\nEX\nEX\n", "line 4, column 1: an extra row"),
        ("judge downhill", "3 2\n9 8\n7 6\n", "line 4, column 1: a row is missing"),
        ("judge downhill", "2000000000 2\n1 2\n", "a row is missing"),
        ("judge downhill", "1 2\n1 99999999999999999999\n", "line 2, column 2: '99999999999999999999' is too large"),
        ("judge jump", "2\n1 -1\n1 0\n", "line 2, column 2"),
        ("judge commute", "3 4\n5\n", "line 2"),
        ("judge arrows --strict", "2 2\nEB\nEX\n", "line 2, column 2"),
        ("judge commute --strict", "3 4\r\n", "one LF"),
        ("judge downhill --strict", "1 2\n10001 1\n", "from 1 to 10000"),
        ("judge jump --strict", "40\n" + ("1 " * 39 + "1\n") * 39 + "1 " * 39 + "0\n", "at most 9223372036854775807"),
        (HEIGHTS, "9,8,7\n6,,4\n3,2,1\n", "line 2, column 2: the cell is empty"),
        (HEIGHTS, "9,8,7\n,,\n3,2,1\n", "line 2"),
        (HEIGHTS, "9 x 7\n6 5 4\n", "line 1, column 2"),
        (HEIGHTS, "? ? ?\n6 5 4\n", "line 1, column 1"),
        (HEIGHTS, "3,5 2,5\n2,5 1,5\n", "semicolons"),
        (HEIGHTS, "1,234\t5\n4\t3\n", "thousands"),
        (HEIGHTS, "2 2\n9 8\n7 1\n", "--no-header"),
        (HEIGHTS, "987\n654\n", "--digits"),
        (HEIGHTS, CLEAN.encode("utf-16"), "UTF-16"),
        (HEIGHTS, "[[1,2],[3]]", "row 2 has 1 cell"),
        (HEIGHTS, "\u00a0\n[83 29:\n8 9\n", "line 2"),
        (HEIGHTS, "''\n8 9\n", "line 1"),
        ("count", "", "empty"),
        ("count", "..\n.\x1b\n", "'\\x1B'"),
        ("count", b" " + b"\xb9" * 100, "UTF-8"),
        ("count --start value:S", "..\n..\n", "matches no cell"),
        ("count", "type octile\nheight 1\nwidth 2\nmap\n@.\n", "--start"),
    ],
)
def test_bad_text_is_refused_with_its_cause(command, line, text, cause):
    assert cause in command.refusal(line, text)


@pytest.mark.parametrize("instruction_set", ["", "portable"])
@pytest.mark.parametrize("separator", [" ", ","])
def test_long_lines_of_numbers_are_read_and_checked(command, monkeypatch, instruction_set, separator):
    monkeypatch.setenv("GRIDPATHS_ISA", instruction_set)
    dice = random.Random(1)
    for digits in [1, 4, 8, 9]:
        costs = [dice.randrange(1, 10 ** dice.randint(1, digits)) for _ in range(700)]
        line = "table --of distance --metric cost"
        sums = [sum(costs[: index + 1]) for index in range(len(costs))]
        assert [int(word) for word in command(line, separator.join(map(str, costs))).split()] == sums
        words, bad = list(map(str, costs)), dice.randrange(len(costs))
        text = separator.join(words) + "\n" + separator.join([*words[:bad], ":", *words[bad + 1 :]])
        assert f"line 2, column {bad + 1}:" in command.refusal(line, text)


def test_the_first_of_several_faults_is_named_on_any_threads(command):
    rows = ["B" * 2000] * 1000
    rows[700] = rows[130] = "B" * 1999 + "?"
    for threads in [1, 2, 3]:
        assert "line 132, column 2000" in command.refusal(
            f"judge arrows --engine sweep --threads {threads}", "\n".join(["1000 2000", *rows])
        )


def test_lists_of_cells_and_scenarios(command):
    (command.folder / "walls").write_text("\ufeff1,1\r\n\r\n x=0, y=2 \r\n")
    assert command("count --size 3x3 --wall @walls") == "1"
    line = "route examples/floor.map --scenarios -"
    assert command(line, "version 1\n0 a map 64 36 0 0 2 2 1\n") == "none"
    assert "line 2" in command.refusal(line, "version 1\n0 map 64 36 2 2\n")
    assert "line 3" in command.refusal(line, "version 1\n0 map 64 36 2 2 2 2 0\n0 map 36 64 2 2 2 2 0\n")


@pytest.mark.parametrize(
    "text", ["0, 0, 0\n0, 1, 0\n0, 0, 0\n", ".; .; .\n.; #; .\n.;.;.\n", "[[0,0, 0],[0, 1, 0 ],[0,0,0,]]"]
)
def test_single_characters_may_be_padded(command, text):
    assert command("count --moves E,S,SE", text) == "4"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0, 0, 0\n0, ,, 0\n", "line 2, column 2: the cell is empty"),
        ("[[0,0,0],[0,,0]]", "line 1, column 13: the cell is empty"),
        ("[[0,0,0],[0,0]]", "row 2 has 2 cells"),
        ("[[0,0,0],[0,-,0]]", "column 2: '-' is neither"),
    ],
)
def test_padded_rows_and_lists_are_checked(command, text, cause):
    assert cause in command.refusal("count", text)


@pytest.mark.slow
def test_a_long_pipe_is_read_again_when_a_late_jump_is_new(command):
    rows = 600_000
    text = f"{rows} 4\n" + "1 0 0 0\n" * (rows - 1) + "3 0 0 0\n"
    assert command("count --rule jump", text) == command("count --rule jump --engine sweep", text) == "1"


def test_a_pipe_that_pauses_after_a_new_jump_is_read_whole(command):
    side = 2000
    rows = [b"1 " * (side - 1) + b"1\n"] * side
    rows[1000] = b"12 " + rows[0][2:]
    line = ["count", "--rule", "jump", "--mod", "1e9+7", "--threads", "2"]
    expected = command(" ".join(line), b"2000\n" + b"".join(rows))
    for pause_at in [1010, 1040, 1070, 1100, 1200]:
        with subprocess.Popen([command.path, *line], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            process.stdin.write(b"2000\n" + b"".join(rows[:pause_at]))
            process.stdin.flush()
            time.sleep(0.15)
            assert process.communicate(b"".join(rows[pause_at:]), timeout=60)[0].decode().strip() == expected


@pytest.mark.parametrize("between", [" ", ",", ", ", ";"])
def test_an_odd_cell_does_not_make_the_first_row_a_title(command, between):
    def grid(first):
        return f"{first}\n0 1 0\n0 0 0\n".replace(" ", between)

    assert command("count", grid("nan 0 0")) == command("count", grid("nan nan nan")) == "0"
    assert command("count", grid("left middle right")) == "1"
    assert "line" in command.refusal("count", "nan\n0\n0\n")
    for first in ["n/a 0 0", "0 #VALUE! inf", "about 0 0 0"]:
        assert "line" in command.refusal("count", grid(first))


@pytest.mark.parametrize("text", ["```json\n{}\n```\n", "// heights [m]\n{}\n", "# heights\ngrid = {}\n"])
def test_a_list_may_follow_a_fence_or_a_comment(command, text):
    assert command("count --rule downhill", text.format("[[9, 8, 7],\n [6, 5, 4]]")) == "3"
