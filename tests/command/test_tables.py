"""Tables as R and pandas save them, and the other lines that may stand above a grid."""

import numpy as np
import pandas as pd
import pytest

HEIGHTS = "table --rule downhill --of through"
GRID = np.array([[92, 85, 71], [80, 90, 64], [73, 69, 8]])
THROUGH = "2 1 1\n1 0 1\n1 1 2"


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(
    "labels",
    [
        {},
        {"columns": ["west", "the middle", "east"]},
        {"index": [7, 3, 12]},
        {"index": ["New York", "Rome, Italy", "Oslo"], "columns": list("abc")},
        {"index": pd.Index([5, 6, 7], name="id")},
        {"index": [60.5, 30.5, 0.5], "columns": list("xyz")},
    ],
)
def test_pandas_tables(command, separator, labels):
    assert command(HEIGHTS, pd.DataFrame(GRID, **labels).to_csv(sep=separator)) == THROUGH


@pytest.mark.parametrize(
    "text",
    [
        '"","V1","V2","V3"\n"1",92,85,71\n"2",80,90,64\n"3",73,69,8\n',
        '"";"V1";"V2";"V3"\r\n"1";9,2;8,5;7,1\r\n"2";8;9;6,4\r\n"3";7,3;6,9;0,8\r\n',
        '"V1" "V2" "V3"\n"1" 92 85 71\n"2" 80 90 64\n"3" 73 69 8\n',
        '"V1","V2","V3"\n"1",92,85,71\n"2",80,NA,64\n"3",73,69,8\n',
        "V1\tV2\tV3\n1\t92\t85\t71\n2\t80\t#N/A\t64\n3\t73\t69\t8\n",
        "     [,1] [,2] [,3]\n[1,]   92   85   71\n[2,]   80   90   64\n[3,]   73   69    8\n",
        "Survey of the north field\n,a,b,c\n0,92,85,71\n1,80,,64\n2,73,69,8\n",
        "west mid east\nnorth 92 85 71\ncentre 80 90 64\nsouth 73 69 8\n",
        pd.DataFrame(GRID).to_string(),
        "Heights, measured\n92,85,71\n80,90,64\n73,69,8\n",
        "Some heights\n92 85 71\n80 90 64\n73 69 8\n",
    ],
)
def test_labels_are_no_cells_and_cells_no_labels(command, text):
    assert command(HEIGHTS, text) == THROUGH


def test_an_empty_cell_of_a_labelled_table_has_no_data(command):
    holes = np.array([[np.nan, 1, 1], [1, 1, np.nan], [np.nan] * 3])
    line = "table --rule numbers --start all --length 0 --of from-start"
    assert command(line, pd.DataFrame(holes).to_csv()) == "0 1 1\n1 1 0\n0 0 0"
    assert "line 3, column 3" in command.refusal(line, ",0,1,2\n0,1,1,1\n1,1,1\n")


def test_truth_values_and_characters_in_tables(command):
    walls = pd.DataFrame(GRID == 90)
    for text in [walls.to_csv(), walls.to_csv(index=False, header=False).upper(), walls.map(".#".__getitem__).to_csv()]:
        assert command("count", text) == "2"


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("0,1,2\n92,85,71\n80,90,64\n73,69,8\n", "--skip 1"),
        ("0\t1\t2\n92\t85\t71\n80\t90\t64\n73\t69\t8\n", "--skip 1"),
        (",10,20,30\n5,92,85,71\n9,80,90,64\n7,73,69,8\n", "--header"),
        ("low mid high\n1 92 85 71\n2 80 90 64\n3 73 69 8\n", "--header"),
        ("3 3 7 1\n92 85 71\n80 90 64\n73 69 8\n", "--skip 1"),
        ("3 9\n92 85 71\n80 90 64\n73 69 8\n", "--skip 1"),
        ("3 3\n1 1\n3 3\n92 85 71\n80 90 64\n73 69 8\n", "--skip 3"),
    ],
)
def test_an_unclear_first_line_is_refused_with_advice_that_works(command, text, options):
    assert options in command.refusal(HEIGHTS, text)
    assert command(f"{HEIGHTS} {options}", text) == THROUGH


def test_a_counting_row_may_be_a_row(command):
    assert command("count --rule uphill --no-header", "0,1,2\n1,2,3\n2,3,4\n") == "6"
    assert command("count --rule uphill", "0 1 2\n1 2 3\n2 3 4\n") == "6"


def test_a_size_line_with_a_third_number_is_blamed(command):
    text = "2 4 9\n....\n..#.\n"
    message = command.refusal("count", text)
    assert "line 1" in message
    assert "--skip 1" in message
    assert command("count --skip 1", text) == "1"


@pytest.mark.parametrize("first", ["inf inf -inf", "NA NA NA", "True nan False"])
def test_a_row_of_words_for_numbers_is_a_row(command, first):
    assert len(command("table --rule numbers --of to-goal", f"{first}\n1 2 3\n").splitlines()) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("null none missing\n1 2 3\n", "line 1, column 1"),
        ("#REF!,#DIV/0!,#NAME?\n1,2,3\n", "line 1, column 1"),
        ("12m 13m 14m\n1 2 3\n", "line 1, column 1"),
        ("x,y,z\n0,0,5\n0,1,6\n", "list of points"),
        ("DSAA\n2 2\n0 1\n0 1\n5 8\n5 6\n7 8\n", "Surfer"),
        ("Exported today\nncols 3\nnrows 1\n1 2 3\n", "ESRI"),
        (",8,7\n6,5,4\n3,2,1\n", "write nan"),
    ],
)
def test_what_is_no_title_is_not_dropped(command, text, cause):
    assert cause in command.refusal(HEIGHTS, text)


@pytest.mark.parametrize(("null", "hole"), [("", "*"), ("null: -1\n", "-1.0"), ("null:NA\ntype: int\n", "NA")])
def test_grass_grids(command, null, hole):
    header = f"north: 90\nsouth: 30\neast: 130\nwest: 100\nrows: 2\ncols: 3\n{null}multiplier: 0.1\n"
    text = f"{header}10 20 30\n40 {hole} 60\n"
    assert command("table --of distance --metric cost", text) == "1 3 6\n5 -1 12"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "grid",
    [
        "3 3\n...\n.#.\n...",
        "[[0,0,0],\n[0,1,0],[0,0,0]]",
        "ncols 3\nnrows 3\n0 0 0 0 1 0 0 0 0",
        "type octile\nheight 3\nwidth 3\nmap\n...\n.@.\n...",
    ],
)
def test_skipped_lines_may_hold_anything(command, newline, grid):
    text = f"\ufeff[[1]]\n\n{'5 ' * 3000}\n{grid}\n".replace("\n", newline)
    assert command("count --skip 3", text) == "2"


def test_skipping_keeps_line_numbers_and_has_limits(command):
    assert "line 4, column 2" in command.refusal("count --skip 2", "a\nb\n..\n.?\n")
    assert "leaves no grid" in command.refusal("count --skip 2", "..\n..\n")
    assert "--skip" in command.refusal("count --skip 1 examples/plan.png", code=2)
