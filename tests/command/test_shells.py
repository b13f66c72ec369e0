"""The help, and completion in a shell."""

import re
import subprocess

import pytest


def test_help_leads_with_the_common_options(command):
    groups = re.findall(r"^(\w+):\n((?:  .*\n)+)", command("count --help") + "\n", re.M)
    name, lines = groups[2]
    assert name == "Common"
    assert {"--size", "--moves", "--start", "--mod"} < set(lines.split())


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ta", ["table"]),
        ("judge d", ["downhill"]),
        ("count --turn", ["--turn-gap"]),
        ("count --stri", []),
        ("table --size 3x3 --of t", ["to-goal", "through"]),
        ("route --rule = d", ["downhill"]),
        ("series --expl", ["--explain"]),
    ],
)
def test_bash_completes_commands_options_and_choices(command, typed, offered):
    asking = f'COMP_WORDS=(gridpaths {typed}); COMP_CWORD={len(typed.split())}; _gridpaths; echo "${{COMPREPLY[@]}}"'
    assert (
        subprocess.check_output(["bash", "-c", f"{command('--completion bash')}\n{asking}"], text=True).split()
        == offered
    )


@pytest.mark.parametrize(("shell", "spelling"), [("zsh", "--{}"), ("fish", "-l {} ")])
def test_other_shells_get_every_option(command, shell, spelling):
    script = command(f"--completion {shell}")
    for name in re.findall(r"^  --([a-z0-9-]+)", command("table --help"), re.M):
        assert spelling.format(name) in script
