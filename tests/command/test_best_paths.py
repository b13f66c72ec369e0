"""Expressions against Python's own meaning, and what the command prints of best paths."""

import json
import math
import random
import re
import shlex
from fractions import Fraction

import pytest

OPERATORS = ["+", "-", "*", "/", "//", "%", "&", "|", "^", "<", "<=", ">", ">=", "==", "!=", " and ", " or "]
FUNCTIONS = {"gcd": math.gcd, "sign": lambda value: (value > 0) - (value < 0)}


def random_text(dice, depth):
    """Few brackets, so that precedence decides."""
    if depth == 0:
        return dice.choice(["cell", "prev", "cell", "0", "1", "2", "3", "7", "0.25", "(move == 'E')", "ord(move)"])
    a, b, c = (random_text(dice, dice.randrange(depth)) for _ in range(3))
    plain = [f"{a}{dice.choice(OPERATORS)}{b}{dice.choice(OPERATORS)}{c}"] * 8
    others = [f"({a})", f"-{a}", f"~{a}", f"(not {a})", f"({a} if {b} else {c})", f"({a})**2", f"({a} << 2)"]
    calls = [f"abs({a})", f"sign({a})", f"min({a},{b},{c})", f"max({a},{b})", f"gcd({a},{b})", f"[{a},5,{b}][{c}]"]
    return dice.choice([*plain, *others, *calls, f"({a} in ({b},{c}))", f"({a} not in [1,2])", f"({a} >> 1)"])


def by_python(text, prev, cell):
    """With exact division."""
    exact = re.sub(r"(?<!/)/(?!/)", "*ONE/", text).replace("0.25", "QUARTER")
    names = {"prev": prev, "cell": cell, "move": "E", "ONE": Fraction(1), "QUARTER": Fraction(1, 4), **FUNCTIONS}
    return eval(exact, names)


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::SyntaxWarning")
@pytest.mark.slow
def test_expressions_mean_what_python_does(command):
    dice = random.Random(14)
    compared = 0
    while compared < 250:
        text, prev, cell = random_text(dice, 3), dice.randint(-9, 9), dice.randint(-3, 3)
        line = f"route --rule numbers --no-header --moves E --print value --cost={shlex.quote(text)}"
        try:
            expected = Fraction(by_python(text, prev, cell))
        except TypeError:
            continue  # Python takes no Fraction for a whole number, even 4/2.
        except ZeroDivisionError:
            assert "divides by zero" in command.refusal(line, f"{prev} {cell}\n"), text
        except IndexError:
            assert "out of range" in command.refusal(line, f"{prev} {cell}\n"), text
        else:
            assert Fraction(command(line, f"{prev} {cell}\n")) == round(expected, 6), text
        compared += 1


@pytest.mark.parametrize(
    ("options", "grid", "printed"),
    [
        ("--metric cost --longest", "1 -2\n-3 1\n", "0.000000 0,0 0,1 1,1"),
        ("--metric cost --longest --print moves", "1 -2\n-3 1\n", "0.000000 E S"),
        ("--metric cost --print moves", "1 2\n3 1\n", "4.000000 E S"),
        ("--size 1x3 --moves 'a=0,1 b=0,1' --cost \"move == 'a'\" --print moves", "", "0.000000 b b"),
        ("--metric cost --moves E --print value", "0.1 -0.35 0.05\n", "-0.200000"),
        ("--metric cost --moves E --print value", "0.1 0.7 0.2\n", "1"),
        ("--metric cost --longest --print value", f"{2**63 - 1} {2**63 - 1} 3\n", str(2**64 + 1)),
        ("--metric cost --longest", f"{2**60} 1 2\n", f"{2**60 + 3}.000000 0,0 0,1 0,2"),
        ("--metric cost --longest --print value", "1e30 -1e30 2\n", "2"),
        ("--size 1x3 --cost 1/3 --print value", "", "0.666667"),
        ("--size 2x2 --moves E,S,SE --longest --print value", "", "2"),
        ("--size 2x2 --moves 8 --bottleneck --longest --print value", "", "1.414214"),
        ("--size 2x2 --moves 4 --longest", "", "unbounded"),
        ("--size 2x2 --moves 4 --longest --length 0..5 --print value", "", "4"),
        ("--size 2x2 --moves E --longest --print value", "", "none"),
        ("--size 1x1 --cost 5 --bottleneck --longest --print value", "", "0"),
        ("--size 1x5 --wrap --cost 1+turn --heading E --print moves", "", "2.000000 W"),
        ("--size 3x3 --track 't = 0 -> t + 1' --accept 't > 8' --print value", "", "10"),
        ("--metric cost --goal 0,2 --moves E --print value", "1 2 3\n-9 -9 -9\n", "6"),
    ],
)
def test_what_route_prints(command, options, grid, printed):
    assert command(f"route {'--no-header' if grid else ''} {options}", grid) == printed


def test_a_gaining_loop_counts_only_on_a_path(command):
    arrows = "route --rule arrows --legend 'b=E,S e=E w=W x=' --goal 0,1 --longest --print value"
    assert command(arrows, "bx\new\n") == "1"
    assert command(arrows.replace("0,1", "1,1"), "bx\new\n") == "unbounded"


def test_routes_as_json(command):
    assert json.loads(command("route --size 1x2 --print moves --json")) == {"length": 1, "moves": ["E"]}
    assert json.loads(command("route --size 1x2 --print value --json")) == {"length": 1}
    unbounded = json.loads(command("route --size 1x2 --moves 4 --longest --json"))
    assert unbounded == {"length": None, "unbounded": True, "cells": []}


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("route --size 2x2 --shortest --longest", 2, "contradicts --longest"),
        ("route --size 2x2 --cost 1 --metric moves", 2, "contradicts --metric"),
        ("count --size 2x2 --cost 1", 2, "--shortest or --longest"),
        ("route --size 2x2 --longest --smooth", 2, "--longest"),
        ("route --size 2x2 --smooth --print moves", 2, "--print moves"),
        ("count --size 2x2 --moves 4 --longest", 1, "unbounded"),
        ("table --size 2x2 --moves 4 --longest --of distance", 1, "unbounded"),
        ("count --size 2x2 --shortest --cost 0", 1, "infinitely many"),
        ("route --size 2x2 --moves E,S --cost 1//row", 1, "divides by zero at the cell 0,1"),
    ],
)
def test_refusals_name_the_cause(command, line, code, words):
    assert words in command.refusal(line, code=code)


def test_a_route_through_free_loops_can_be_drawn(command):
    assert command("route --size 1x3 --cost 0 -o route.svg") == "0.000000 0,0 0,1 0,2"
    assert "<svg" in (command.folder / "route.svg").read_text()
