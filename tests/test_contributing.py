"""The recipes of CONTRIBUTING.md are followed in a copy of the project, and their tests pass."""

import re
import shutil
import subprocess
import sys

from tests.needs import ROOT, chromium

RECIPES = (ROOT / "CONTRIBUTING.md").read_text()


def apply_diff(project, diff):
    header, hunks = diff.split("\n", 1)
    file = project / header.removeprefix("+++ ")
    text = file.read_text()
    for hunk in hunks.split("@@\n"):
        lines = hunk.splitlines(keepends=True)
        before = "".join(line[1:] for line in lines if not line.startswith("+"))
        assert text.count(before) == 1, f"{file.name} should have this once: {before}"
        text = text.replace(before, "".join(line[1:] for line in lines))
    file.write_text(text)


def add_file(project, block):
    header, text = block.split("\n", 1)
    file = project / header.split()[1]
    file.parent.mkdir(exist_ok=True)
    file.write_text(text)


def test_the_recipes_work_as_printed(tmp_path):
    chromium()
    for folder in ("rules", "simulation", "station", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for language, block in re.findall(r"(?s)```(\w+)\n(.*?)```", RECIPES):
        (apply_diff if language == "diff" else add_file)(tmp_path, block)
    tests = re.findall(r"(?m)^# (tests/\S+)", RECIPES)
    command = [sys.executable, "-m", "pytest", "-q", *tests]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
    assert "3 passed" in run.stdout
