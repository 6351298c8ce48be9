"""A tray that was marked in one camera's pictures crops only that camera's photographs."""

import pytest

from station.vision import pictures, teaching
from station.vision.profile import Profile
from tests.cli.commands import dicestation
from tests.vision.tray import Tray

EMPTY_CORNER = (0.8, 0.8, 1.0, 1.0)


@pytest.mark.parametrize("same_camera", [True, False])
def test_read_and_play_crop_only_the_marked_cameras_photographs(tmp_path, same_camera):
    frame, photo = Tray().dice([5, 2]).frame(), tmp_path / "throw.jpg"
    photo.write_bytes(pictures.encode(frame))
    marked_in = frame if same_camera else frame[:100]
    teaching.teach_area(Profile(), EMPTY_CORNER, marked_in).save(tmp_path)
    read = dicestation(f"read {photo} --profile {tmp_path} --json").json
    assert [die["face"] for die in read["dice"]] == ([] if same_camera else [5, 2])
    check = "courage.check courage=7 trigger=scream"
    played = dicestation(f"play {check} --answer @{photo} --profile {tmp_path}")
    assert ("> 5 2" in played.out, "saw 0 dice" in played.err) == (not same_camera, same_camera)
