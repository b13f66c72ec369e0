import json
from math import comb

import pytest

TERMS = [(-1) ** n * comb(2 * n, n) for n in range(1, 21)]
RECURRENCE = "n*a(n) + (4*n - 2)*a(n-1) = 0"
B_FILE = "".join(f"{n} {term}\n" for n, term in enumerate(TERMS, 1))
LIST = ", ".join(map(str, TERMS))


def guessed(command, options, given):
    done = command.run(f"guess {options}", given)
    assert done.returncode == 0, done.stderr
    assert done.stderr == b"gridpaths: this guess holds from n = 2, and 16 spare terms confirm it\n"
    return done.stdout.decode().removesuffix("\n")


@pytest.mark.parametrize(
    "given",
    [
        B_FILE,
        "\ufeff# A comment\n\n" + B_FILE.replace("\n", "\r\n") + "\r\n\r\n",
        "n,a(n)\n" + B_FILE.replace(" ", ","),
        'Table of n, a(n) for n = 1..20\n"n";"a"\n' + B_FILE.replace(" ", ";"),
        B_FILE.replace(" ", "\t").replace("-", "\u2212"),
        json.dumps({"offset": 1, "terms": list(map(str, TERMS))}, separators=(",", ":")),
    ],
)
def test_b_files_as_people_save_them(command, given):
    assert guessed(command, "", given) == RECURRENCE


@pytest.mark.parametrize(
    "given",
    [
        LIST,
        LIST + ", ...",
        LIST + ".",
        f"[{LIST}]",
        f"a={LIST}".replace(" ", ""),
        f"A999999 ,{LIST},".replace(", ", ","),
        f"Terms: {{{LIST}}}".replace("70, ", "70,\n"),
        LIST.replace(", ", "\n"),
        LIST.replace("184756", "184\\\n756"),
    ],
)
def test_lists_as_people_paste_them(command, given):
    assert guessed(command, "--offset 1", given) == RECURRENCE


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("", "no terms"),
        (B_FILE.replace("5 -252\n", ""), "line 5 should be the term for n = 5"),
        (B_FILE.replace("12870", "12,870"), "line 8 has 3 numbers"),
        ("\n".join(f"{term:,}" for term in TERMS), "may group digits"),
        (LIST + ", 5.38258E+11", "without rounding"),
        (LIST.replace("70", "7O", 1), "'7O' is not a whole number"),
        ("NaN, " + LIST, "'NaN' is not a whole number"),
        (LIST.replace(", ", "\n").replace("-252", "#N/A"), "line 5: '#N/A'"),
        (LIST.replace("-252", ""), "empty cell"),
        ("".join(f"{term},{n}\n" for n, term in enumerate(TERMS)), "second column"),
        (LIST + ", 3/8", "denominators"),
        ("0 1\n1 1 1\n2 1 2 1\n3 1 3 3 1\n", "--flat"),
        (B_FILE.encode("utf-16"), "UTF-8"),
        ("1 2 4 8", "at least 12"),
        (" ".join(str(n**n) for n in range(40)), "(r + 1)*(d + 2) <= 32"),
    ],
)
def test_refusals_name_the_cause(command, given, cause):
    assert cause in command.refusal("guess", given)


def test_an_offset_must_agree_with_a_b_file(command):
    assert "starts at n = 1" in command.refusal("guess --offset 0", B_FILE, code=2)


def test_more_terms_are_marked_as_guessed(command):
    comment, *lines = guessed(command, "--terms 1500", B_FILE).splitlines()
    assert comment == f"# The terms after n = 20 rest on a guess: {RECURRENCE}"
    assert lines == [f"{n} {(-1) ** n * comb(2 * n, n)}" for n in range(1, 1501)]
    assert json.loads(guessed(command, "--terms 2 --json", B_FILE)) == {
        "guess": RECURRENCE,
        "holds_from": 2,
        "spare": 16,
        "offset": 1,
        "terms": ["-2", "6"],
    }


def test_a_term_that_cannot_be_given_leaves_no_output(command):
    assert "--terms 31" in command.refusal("guess --terms 40", " ".join(str(30 - n) for n in range(20)))
