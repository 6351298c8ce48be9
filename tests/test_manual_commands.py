"""The manual's commands work, each page's in order and in a folder of its own.

A `console` block must print what it shows, and an `sh` block must succeed. A block that begins with
`# games/NAME` is a file in that folder. Mark a block that cannot run here with what it lacks, as in
"```sh needs=a-card". Its options are still checked, and so are those of commands within a sentence.
"""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.cli.commands import dicestation
from tests.needs import ROOT

PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in sorted([ROOT / "README.md", *ROOT.glob("docs/**/*.md")])
}
NEEDS_PHOTOGRAPHS = "docs/reader.md"  # Its commands read the pictures that a user takes.
CREW = "Name,Rolle,Kraft\nOtto Lind,Otto,3\n"


def blocks(text, language):
    """Each fenced block in that language that carries no mark."""
    return re.findall(rf"(?ms)^ *```{language}\n(.*?)^ *```", text)


def pages_with(language):
    names = (name for name, text in PAGES.items() if blocks(text, language))
    return [name for name in names if name != NEEDS_PHOTOGRAPHS]


def save_games(text):
    Path("games").mkdir()
    for block in blocks(text, "(?:yaml|python)"):
        if named := re.match(r"# (games/\S+)", block):
            Path(named[1]).write_text(block, "utf-8")


def run(command):
    program, _, arguments = command.strip().partition(" ")
    assert program == "dicestation", f"Mark the block of `{command}` with what it needs"
    ran = dicestation(arguments)
    assert ran.status == 0, f"{command}: {ran.err}"
    return ran.out


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands_print_what_is_shown(page):
    save_games(PAGES[page])
    for block in blocks(PAGES[page], "console"):
        for example in re.split(r"(?m)^\$ ", block)[1:]:
            command, _, shown = example.partition("\n")
            assert run(command).strip() == shown.strip()


@pytest.mark.parametrize("page", pages_with("sh"))
def test_commands_succeed(page):
    shutil.copytree(ROOT / "tests/stored/1/data", "DIR")
    Path("crew.csv").write_text(CREW)
    for block in blocks(PAGES[page], "sh"):
        for command in block.splitlines():
            run(command)


@pytest.mark.parametrize("page", [name for name, text in PAGES.items() if "\n# games/" in text])
def test_game_files_have_no_faults(page):
    save_games(PAGES[page])
    assert "no faults" in run("dicestation check games")


def test_every_command_that_is_mentioned_takes_the_options_that_it_is_given():
    mention = r"(?m)(?:^[ $]*|`|sudo (?:-u \w+ )?)(dicestation [a-z][^`#\n]*)"
    commands = {found for text in PAGES.values() for found in re.findall(mention, text)}
    assert len(commands) > 20
    for command in sorted(commands):
        run(f"{command} --help")


def test_the_call_by_curl_begins_a_roll(referee):
    [block] = blocks(PAGES["docs/reference.md"], "sh needs=a-station")
    words = shlex.split(block)
    body = json.loads(words[words.index("--json") + 1])
    reply = referee.post(words[-1].removeprefix("http://127.0.0.1:8080"), json=body)
    assert reply.json()["question"]["kind"] == "beads"
