"""Starting is nearly all imports, so each stage is held to those that it needs."""

import subprocess
import sys

from tests.needs import ROOT

ONLY_WHEN_USED = {"cryptography", "cv2", "httpx", "icepool", "numpy", "openpyxl", "ruamel", "segno"}
REPORT = "import atexit, sys; atexit.register(lambda: print('imported', *sys.modules))"


def imported_by(script, *arguments):
    command = [sys.executable, "-c", f"{REPORT}\n{script}", *arguments]
    ran = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True)
    return set(ran.stdout.rpartition("imported")[2].split())


def test_play_imports_one_game_and_no_station():
    script = "from station.cli.launch import launch; launch()"
    modules = imported_by(script, "play", "stress.roll", "base=1", "--answer", "6")

    def parts_of(package):
        inside = (name for name in modules if name.startswith(f"{package}."))
        return {name.removeprefix(f"{package}.").partition(".")[0] for name in inside}

    assert parts_of("rules.games") == {"stress"}
    assert parts_of("station") == {"cli"}
    assert not modules & {*ONLY_WHEN_USED, "PIL", "rich", "sqlite3"}


def test_the_keys_do_not_wait_for_the_web():
    modules = imported_by("import station.app.starting")
    assert "station.keypad.panel" in modules
    assert not modules & {*ONLY_WHEN_USED, "PIL", "fastapi", "uvicorn"}


def test_the_web_leaves_large_libraries_until_they_are_used():
    modules = imported_by("import station.web.server")
    assert "fastapi" in modules
    assert not modules & ONLY_WHEN_USED
