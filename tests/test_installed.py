"""What a user installs, away from the checkout: a wheel, and the git URL, with no extras."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.needs import PHOTOS, ROOT, program

PLAYED = [
    "tests/scenarios/test_pins_to_pixels.py",
    "tests/camera/test_web.py",
    "tests/cli/test_run.py",
    "tests/web/test_box_page.py",
]


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, **options)


@pytest.mark.soak
@pytest.mark.parametrize("source", ["wheel", "git URL"])
def test_an_installed_station_plays_by_pins_serial_camera_and_web(tmp_path, source):
    program("git")
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    pip = tmp_path / "venv/bin/pip", "--quiet"
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    run(*pip, "install", package)
    dicestation = tmp_path / "venv/bin/dicestation"
    run(dicestation, "check", cwd=tmp_path)

    run(*pip, "install", "hypothesis", "playwright", "pytest", "pytest-timeout")
    for folder in ("simulation", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    environment = {**os.environ, "DICESTATION_PHOTOS": str(PHOTOS)}
    run(tmp_path / "venv/bin/pytest", "-q", *PLAYED, cwd=tmp_path, env=environment)
