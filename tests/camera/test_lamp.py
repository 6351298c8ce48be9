"""The ring lights the tray: the real firmware's LEDs decide what the camera sees."""

import numpy as np
import pytest

from simulation.trays import picture
from tests.bench import station_in, until
from tests.camera.conftest import Rig
from tests.devices.serial_cable import Cable
from tests.firmware.board import Board

ROOM = 0.3
"""The room's share of the light on the tray, when the whole ring is white."""
LEDS = 8
WHITE, DARK = [[255] * 3] * LEDS, [[0] * 3] * LEDS


class Pico(Board):
    """A board that remembers all that its ring has shown."""

    def __init__(self, folder):
        self.cable = Cable(folder / "ttyACM0")
        self.section = {"port": str(self.cable.path), "keypad": True}
        self.section |= {"ring": LEDS, "ring_brightness": 100}
        self.shown = [DARK]
        super().__init__(folder / "pico", None)

    ring = property(lambda self: self.shown[-1], lambda self, leds: self.shown.append(leds or DARK))

    def plug_in(self):
        self._usb = self.cable.plug_in().far_end
        self.power_on()

    def pull_out(self):
        self.power_off()
        self.cable.pull_out()
        self.ring = DARK

    def light_on_tray(self):
        return ROOM + (1 - ROOM) * np.mean(self.ring, axis=0)[::-1] / 255


@pytest.fixture
def pico(tmp_path):
    pico = Pico(tmp_path)
    yield pico
    pico.pull_out()
    assert not pico.complaints


def wait_for_a_true_picture(rig, opens):
    """Wait until the camera, opened more than `opens` times, shows the bare tray as it is."""
    until(lambda: rig.camera.opens > opens)
    until(lambda: rig.watched().mean() == pytest.approx(picture().mean(), rel=0.12))
    rig.settle()


def test_the_light_never_changes_through_a_roll(tmp_path, pico, either_camera):
    camera, section = either_camera
    camera.light = pico.light_on_tray
    with station_in(tmp_path / "data", camera=section, serial=pico.section) as station:
        rig = Rig(station, camera)
        # The camera comes first, so that its opening afresh for the lamp can be waited for.
        wait_for_a_true_picture(rig, 0)
        opens = camera.opens
        pico.plug_in()
        until(lambda: pico.ring == WHITE)
        since = len(pico.shown)
        wait_for_a_true_picture(rig, opens)
        rig.begin("stress.roll", base=3)
        rig.lay("k6 k2 k3")
        assert rig.view.roll.thrown.groups[0] == ("6", "2", "3")
        pico.press("2#")
        assert until(lambda: rig.view.roll.result).tone == "success"
        rig.settle()
        assert rig.service.state == "still"
        rig.lay("")
        rig.begin("stress.roll", base=2, pushes=0)
        rig.lay("k1 k2")
        assert rig.view.roll.result.tone == "failure"
        assert [answer.source for answer in rig.answers()] == ["camera"]
        rig.in_loop(lambda controller: controller.press("pause"))
        rig.settle()
        assert all(leds == WHITE for leds in pico.shown[since:])
    until(lambda: pico.ring == DARK)


def test_exposure_follows_a_pico_that_comes_late_goes_and_returns(tmp_path, pico, either_camera):
    camera, section = either_camera
    camera.light = pico.light_on_tray
    with station_in(tmp_path / "data", camera=section, serial=pico.section) as station:
        rig = Rig(station, camera)
        wait_for_a_true_picture(rig, 0)
        for change in (pico.plug_in, pico.pull_out, pico.plug_in):
            opens = camera.opens
            change()
            wait_for_a_true_picture(rig, opens)
        rig.begin("beads.test", skill=3)
        rig.lay("n r n")
        assert [answer.text for answer in rig.answers()] == ["navy red navy"]
