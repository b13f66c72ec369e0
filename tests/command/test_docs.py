"""Every command that the docs or the help show is run."""

import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SESSIONS = [
    pytest.param(line, output, id=f"{page.name}: {line[:60]}")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.S)
    for line, output in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ |# (?!The terms)).*\n)*)", block, re.M)
]
COMMANDS = ["judge", "count", "table", "paths", "route", "series", "guess"]


@pytest.mark.parametrize(("line", "output"), SESSIONS)
def test_shown_commands_give_what_is_shown(command, line, output):
    (command.folder / "docs/images").mkdir(parents=True)
    script = f"PATH={command.path.parent}:$PATH; set -o pipefail; {line}"
    done = subprocess.run(["bash", "-c", script], cwd=command.folder, capture_output=True, text=True, check=True)
    assert done.stdout.split() == output.split()
    for picture in command.folder.glob("docs/images/*.svg"):
        assert picture.read_text() == (ROOT / "docs/images" / picture.name).read_text()


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_a_working_example_and_documented_options(command, name):
    text = command(f"{name} --help")
    assert command.run(re.search(r"Example:\n +gridpaths (.*)", text)[1], check=True).stdout
    assert set(re.findall(r"--[a-z][a-z0-9-]+", text)) <= set(
        re.findall(
            r"--[a-z][a-z0-9-]+", "".join((ROOT / f"docs/{page}.md").read_text() for page in ("options", "sequences"))
        )
    )
