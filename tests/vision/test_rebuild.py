"""The whole recipe for the networks, rehearsed with a few scenes and steps."""

import subprocess
import sys

import numpy as np
import pytest

from station.vision import marks, networks
from tests.needs import photos
from tools.vision import fancy_dice, markings

SIDES = {"dice": 64, "beads": 64, "faces": marks.CROP_PIXELS, "polyhedra": marks.WHOLE_DIE_PIXELS}


@pytest.mark.soak
def test_one_command_rebuilds_every_network_in_an_empty_workshop(tmp_path):
    pytest.importorskip("torch", reason="the train extra is not installed")
    installed = {path.stem for path in markings.FONTS.rglob("*.?tf")}
    if missing := {*fancy_dice.FONTS, markings.SYMBOL_FONT} - installed:
        pytest.skip(f"the font {min(missing)} is not installed")
    shipped = {path: path.read_bytes() for path in networks.FOLDER.glob("*.onnx")}
    command = sys.executable, "-m", "tools.vision.rebuild", photos(), tmp_path, "--rehearse"
    subprocess.run(command, check=True)
    for path, content in shipped.items():
        picture = np.zeros((1, 3, SIDES[path.stem], SIDES[path.stem]), np.float32)
        answer = networks.Network(tmp_path / path.name)(picture)
        assert answer.shape == networks.Network(path)(picture).shape
        assert np.isfinite(answer).all()
        assert path.read_bytes() == content
