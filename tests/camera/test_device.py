"""A whole station whose camera is faked at OpenCV's and picamera2's own calls."""

import subprocess
import sys

import cv2
import pytest

from rules.errors import BadInput
from simulation.trays import picture
from station.app.config import load_config
from station.camera.sources import USUAL_METRES
from station.vision.profile import Profile
from tests.bench import PIN, pick, press, station_in, until
from tests.camera.conftest import Rig
from tests.camera.trays import PiCamera
from tests.devices.rig import fault_of


def test_a_pushed_roll_into_panic_is_played_by_throwing(rig):
    rig.begin("stress.roll", base=3, stress=2)
    rig.lay("k6 k2 k3 y4 y5")
    rig.in_loop(lambda controller: controller.press("yes"))
    assert until(lambda: rig.view.notice) == "Take all but the 6s out of the tray, then throw."
    rig.lay("k6")
    assert rig.view.notice == ""
    rig.lay("k6 k5 k4 y2 y3 y1")
    rig.lay("")
    rig.lay("w6")
    assert rig.view.roll.result.facts.items() >= {"successes": 1, "panic": 9}.items()
    photos = [answer.photo for answer in rig.answers() if answer.source == "camera"]
    assert len(photos) == 3
    assert photos == sorted(path.name for path in (rig.station.data / "photos").iterdir())


def test_a_missing_bead_is_mended_in_two_presses(rig):
    rig.begin("beads.test", skill=3)
    rig.lay("n n")
    page = until(lambda: rig.view.page.spots and rig.view.page)
    assert (page.text[0], page.hint) == ("Saw 2 beads, expected 3.", "1 Red   2 Navy   * Key it in")
    assert rig.in_loop(lambda controller: press(controller, "1")).page.text == ("1 red, 2 navy",)
    assert (
        rig.in_loop(lambda controller: press(controller, "#")).roll.result.facts["success"] is False
    )
    assert [(a.source, bool(a.photo)) for a in rig.answers()] == [("camera, checked", True)]


def test_nothing_is_read_for_a_hidden_roll_or_while_play_is_paused(rig):
    rig.begin("stress.roll", hidden=True, base=2)
    before = rig.view
    rig.lay("k6 k2")
    assert rig.view == before
    assert rig.in_loop(lambda controller: controller.clerk.turns[True].play.answers) == ()
    rig.lay("")
    rig.begin("stress.roll", base=2)
    rig.in_loop(lambda controller: controller.press("pause"))
    rig.lay("k6 k2")
    rig.in_loop(lambda controller: controller.clerk.pause(False))
    until(lambda: "old dice" in rig.view.notice)
    assert rig.view.roll.answered == 0
    assert not (rig.station.data / "photos").exists()


def test_dice_left_across_a_restart_are_not_counted(tmp_path, camera):
    camera.picture = picture("k6 k2")
    with station_in(tmp_path) as station:
        station.loop.post(lambda d: d.clerk.begin("stress.roll", {"base": 2}, referee=True))
    with station_in(tmp_path, camera={}) as station:
        until(lambda: "old dice" in station.loop.view.notice)
        assert station.loop.view.roll.answered == 0


def test_teaching_from_the_keys_answers_no_question(rig):
    def task(*labels):
        rig.in_loop(lambda controller: (pick(controller, *labels), press(controller, "#")))
        page = until(lambda: "Done" in rig.view.page.hint and rig.view.page)
        rig.in_loop(lambda controller: press(controller, "#"))
        return page.text[0]

    rig.begin("stress.roll", base=2, stress=2)
    rig.in_loop(
        lambda controller: (press(controller, f"*2{PIN}#"), pick(controller, "Camera", "Teach"))
    )
    rig.lay("k1 k2 k3 k4")
    assert task("Base dice") == "Learnt 4 base dice."
    rig.lay("y1 y2 y3")
    assert task("Stress dice") == "Learnt 3 stress dice."
    rig.lay("w2 . . . w3 w4 . . . w5")
    assert task("Tray's area") == "Learnt the tray's area."
    stored = Profile.load(rig.station.data / "profile")
    assert stored.known_roles == {"base", "stress"}
    assert stored.area == pytest.approx((0.12, 0.19, 0.92, 0.89), abs=0.04)
    rig.in_loop(lambda controller: press(controller, "*"))
    rig.lay("n n r n")
    assert task("Count a bag") == "4 beads: 3 navy, 1 red."
    task("Forget")
    assert Profile.load(rig.station.data / "profile") == Profile()
    assert rig.view.roll.answered == 0


def test_the_exposure_is_locked_where_the_camera_had_it(rig):
    settings = rig.camera.settings
    assert (settings[cv2.CAP_PROP_AUTO_EXPOSURE], settings[cv2.CAP_PROP_AUTO_WB]) == (1, 0)
    assert settings[cv2.CAP_PROP_EXPOSURE] == pytest.approx(150, rel=0.1)
    rig.in_loop(
        lambda controller: (press(controller, f"*{PIN}#"), pick(controller, "Camera", "Adjust"))
    )
    until(lambda: rig.camera.opens == 2)


@pytest.mark.parametrize("lens", ["stays", "jumps"])
def test_a_usb_camera_is_focused_once_and_held(tmp_path, camera, lens):
    camera.autofocus, camera.picture = lens, picture("k6 w2 y3")
    with station_in(tmp_path, camera={}) as station:
        Rig(station, camera).settle()
    assert camera.settings[cv2.CAP_PROP_AUTOFOCUS] == 0
    assert camera.settings[cv2.CAP_PROP_FOCUS] == pytest.approx(camera.SHARPEST, abs=6)


@pytest.mark.parametrize(
    ("lacks", "focus"),
    [
        ((), {"AfMode": 0, "LensPosition": 3.2}),
        (PiCamera.FIXED_FOCUS, {}),
        ((*PiCamera.FIXED_FOCUS, "AwbEnable", "ColourGains"), {}),
    ],
    ids=["module 3", "fixed focus", "mono"],
)
def test_a_pi_camera_is_focused_and_locked_from_its_metadata(tmp_path, pi_camera, lacks, focus):
    chosen = {"ExposureTime": 9000, "AnalogueGain": 2.0, "ColourGains": (1.9, 1.5), **focus}
    for control in lacks:
        del pi_camera.camera_controls[control]
        chosen.pop(control, None)
    with station_in(tmp_path, camera={"source": "Pi"}) as station:
        rig = Rig(station, pi_camera)
        rig.begin("beads.test", skill=3)
        rig.lay("n r n")
        assert [answer.text for answer in rig.answers()] == ["navy red navy"]
    assert pi_camera.controls.items() >= chosen.items()
    assert pi_camera.scans == bool(focus)


def test_a_bare_tray_gets_the_usual_focus_and_adjusting_focuses_again(tmp_path, pi_camera, caplog):
    pi_camera.sees_detail = False
    with station_in(tmp_path, camera={"source": "pi"}) as station:
        rig = Rig(station, pi_camera)
        rig.settle()
        assert pi_camera.lens == 1 / USUAL_METRES
        assert "nothing to focus on" in caplog.text
        pi_camera.sees_detail, pi_camera.light = True, lambda: (0.5, 0.5, 0.5)
        rig.in_loop(
            lambda controller: (press(controller, f"*{PIN}#"), pick(controller, "Camera", "Adjust"))
        )
        until(lambda: pi_camera.controls["ExposureTime"] == 18000)
        assert (pi_camera.lens, pi_camera.controls["AfMode"]) == (pi_camera.sharpest, 0)


def test_a_webcam_is_not_taken_for_the_pi_camera(tmp_path, pi_camera):
    pi_camera.attached = [{"Id": "/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.3:1.0-046d:0825"}]
    with station_in(tmp_path, camera={"source": "pi"}) as station:
        assert "No Pi camera" in until(lambda: fault_of(station, "camera"))


def test_the_configuration(tmp_path):
    def load(text):
        (tmp_path / "station.yaml").write_text(text)
        return load_config(tmp_path / "station.yaml").camera

    assert (load("name: a"), load("camera: false"), load("camera:").source) == (None, None, 0)
    assert load("Camera: {Source: '2', photos-mb: 5}").source == 2
    with pytest.raises(BadInput, match=r"line 2.*number \(0\) or path"):
        load("camera:\n  source: webcam")


def test_opencv_is_not_loaded_until_the_camera_runs():
    code = (
        "import sys, station.web.app; from station.app.config import Config;"
        "from station.app.devices import configured_devices;"
        "assert configured_devices(Config(camera={})) and 'cv2' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
