"""Things that a test may need from outside the repository."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PHOTOS = Path(os.environ.get("DICESTATION_PHOTOS", ROOT.parent / "shared" / "photos"))


def photos():
    """The folder of labelled photographs, which are not ours to ship."""
    if not PHOTOS.is_dir():
        pytest.skip("the photographs are absent: point DICESTATION_PHOTOS at them")
    return PHOTOS


def program(name):
    """The path of a system program."""
    # Debian keeps servers, such as mosquitto, off an ordinary user's PATH.
    if path := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
        return path
    return lacking(f"{name} is not installed")


def chromium():
    """The path of a Chromium. Its headless shell opens a page in half the time."""
    return shutil.which("chromium-headless-shell") or program("chromium")


def lacking(reason):
    """Skip the test. CI provides all that the tests need, so there it is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
