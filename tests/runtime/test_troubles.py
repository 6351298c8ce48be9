"""Devices hang, vanish and return in the middle of a bead test, under the shipped time-outs.

The tests break all of them at once. The soak takes each alone, and holds it to five seconds.
"""

import signal
import threading
import time
from contextlib import ExitStack, contextmanager
from functools import partial

import cv2
import pytest

from simulation.pi import SimulatedPi, same
from station.runtime import link
from station.screens.paper import draw
from tests.bench import station_in, until
from tests.camera.trays import UsbCamera
from tests.devices.rig import in_loop
from tests.devices.serial_cable import Cable, faults
from tests.firmware.board import Board

PARTS = {part: {} for part in ("keypad", "matrix", "oled", "lights", "buzzer", "camera")}
PARTS |= {"eink": {"panel": "2.13"}, "buttons": {"no": 14, "ok": 15}}
MOST_SECONDS = 5


class Box:
    def __init__(self, folder, stack):
        self.cable = Cable(folder / "ttyACM0")
        self.camera = UsbCamera(frame_seconds=1 / 60)
        self.station = station_in(
            folder / "data", serial={"port": str(self.cable.path), "ring": 8}, **PARTS
        )
        self.pi = stack.enter_context(SimulatedPi(self.station.config))
        self._folder = folder
        self.plug_in_pico()
        stack.callback(self.pull_out_pico)

    def plug_in_pico(self):
        self.pico = Board(self._folder / "pico", self.cable.plug_in().far_end).power_on()

    def pull_out_pico(self):
        self.pico.power_off()
        self.cable.pull_out()

    def press(self, key):
        presses, self.pi.down = self.station.loop.view.presses, {key}
        until(lambda: self.station.loop.view.presses > presses)
        self.pi.down = set()

    def all_is_well(self):
        view = self.station.loop.view
        answered = all(each.expected is not None for each in self.station._supervisor.links)
        return answered and not view.faults and same(self.pi.eink.picture(), draw(view, (250, 122)))


@contextmanager
def while_set(thing, name, value):
    before = getattr(thing, name)
    setattr(thing, name, value)
    yield
    setattr(thing, name, before)


@contextmanager
def hung_bus(bus, box):
    box.pi.hung.add(bus)
    yield
    box.pi.hung.remove(bus)


@contextmanager
def hung_pin(number, use, box):
    pin, freed = box.pi.pin(number), threading.Event()
    wire = getattr(pin, use)
    with while_set(pin, use, lambda *level: freed.wait() and wire and wire(*level)):
        yield
    freed.set()


@contextmanager
def hung_camera(box):
    box.camera.answering.clear()
    yield
    box.camera.answering.set()


@contextmanager
def hung_pico(box):
    box.pico.signal(signal.SIGSTOP)
    yield
    box.pico.signal(signal.SIGCONT)


@contextmanager
def pulled_pico(box):
    box.pull_out_pico()
    yield
    box.plug_in_pico()


@contextmanager
def pulled_eink(box):
    box.pi.eink.power(False)
    with while_set(box.pi.pin(18), "drives", None):
        yield
    box.pi.eink.power(True)


@contextmanager
def pulled_oled(box):
    with while_set(box.pi, "oled", None):
        yield
    box.pi.oled.lose_power()


# Each has the words that its fault must contain. A cut wire to a key, a light, the buzzer or the
# matrix is not here, since nothing comes back on those wires for the station to miss.
HANGS = {
    "buttons": (partial(hung_pin, 14, "reads"), "stopped answering"),
    "lights": (partial(hung_pin, 13, "drives"), "stopped answering"),
    "buzzer": (partial(hung_pin, 12, "drives"), "stopped answering"),
    "matrix": (partial(hung_bus, "spi1"), "stopped answering"),
    "eink": (partial(hung_bus, "spi0"), "stopped answering"),
    "oled": (partial(hung_bus, "i2c"), "stopped answering"),
    "serial": (hung_pico, "Unplug it"),
    "camera": (hung_camera, "Unplug it"),
}
VANISHES = {
    "eink": (pulled_eink, "BUSY never fell"),
    "oled": (pulled_oled, "Check the power"),
    "serial": (pulled_pico, "Plug it in"),
    "camera": (lambda box: while_set(box.camera, "plugged_in", False), "Plug it in"),
}
FREEZES = {
    "keypad": (partial(hung_pin, 22, "reads"), "stopped answering"),
    "eink": (lambda box: while_set(box.pi.eink, "jammed", True), "BUSY never fell"),
    "camera": (lambda box: while_set(box.camera, "frozen", True), "Uncover the lens"),
}
TROUBLES = {"hang": HANGS, "vanish": VANISHES, "freeze": FREEZES}


@pytest.fixture
def box(tmp_path, monkeypatch):
    with ExitStack() as stack:
        box = Box(tmp_path, stack)
        monkeypatch.setattr(cv2, "VideoCapture", box.camera)
        yield box


def play_through(box, troubles):
    """Returns how long the last fault took to show, and how long the shutdown took."""
    station = box.station
    number, confirm = ("no", "ok") if "keypad" in troubles else ("0", "#")

    def break_in_mid_test(broken):
        in_loop(
            station,
            lambda controller: controller.clerk.begin("beads.test", {"skill": 2}, referee=True),
        )
        until(box.all_is_well)
        for cause, _ in troubles.values():
            broken.enter_context(cause(box))
        began = time.monotonic()
        box.press(number)
        box.press(confirm)
        assert station.loop.view.roll.result
        return began

    def all_are_shown():
        return all(words in faults(station).get(part, "") for part, (_, words) in troubles.items())

    with ExitStack() as until_the_end:
        with station:
            with ExitStack() as for_a_while:
                began = break_in_mid_test(for_a_while)
                until(all_are_shown)
                shown_after = time.monotonic() - began
            until(box.all_is_well)
            break_in_mid_test(until_the_end)
            began = time.monotonic()
        assert station.loop.view.off
        return shown_after, time.monotonic() - began


@pytest.mark.parametrize("kind", TROUBLES)
def test_faults_show_the_keys_play_on_parts_return_and_shutdown_completes(box, kind, monkeypatch):
    monkeypatch.setattr(link, "SHUTDOWN_SECONDS", 1)
    play_through(box, TROUBLES[kind])


@pytest.mark.soak
@pytest.mark.parametrize(
    ("kind", "part"), [(kind, part) for kind, parts in TROUBLES.items() for part in parts]
)
def test_each_fault_shows_within_five_seconds(box, kind, part):
    shown_after, stopped_after = play_through(box, {part: TROUBLES[kind][part]})
    print(f"\n{part}, {kind}: shown after {shown_after:.1f} s, off after {stopped_after:.1f} s")
    assert shown_after < MOST_SECONDS
