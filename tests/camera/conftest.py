import sys
from types import SimpleNamespace

import cv2
import pytest

from simulation.trays import picture
from station.camera.service import camera_service
from station.runtime import link
from station.vision import tray
from tests.bench import station_in, until
from tests.camera.trays import PiCamera, UsbCamera


class Rig:
    """A running station with a camera over its tray."""

    def __init__(self, station, camera):
        self.station, self.camera = station, camera
        self.service = camera_service(station.loop.post)

    @property
    def view(self):
        return self.station.loop.view

    def in_loop(self, work):
        return self.station.loop.post(work).result()

    def begin(self, procedure, hidden=False, **given):
        self.in_loop(
            lambda controller: controller.clerk.begin(procedure, given, referee=True, hidden=hidden)
        )
        self.settle()

    def lay(self, layout):
        self.camera.picture = picture(layout)
        self.settle()

    def settle(self):
        """Wait until the station has seen the tray as it is now, and acted on it."""
        for _ in range(5):
            frame = self.watched()
            until(lambda frame=frame: self.watched() is not frame)
        until(lambda: self.service.state in ("empty", "still"))
        frame = self.watched()
        until(lambda: self.watched() is not frame)
        self.in_loop(lambda controller: None)

    def watched(self):
        until(lambda: self.service.state)
        return self.service.picture()

    def answers(self):
        return self.in_loop(lambda controller: controller.clerk.closings[False].record.body.answers)


@pytest.fixture
def camera(monkeypatch):
    """The camera's frames come some ten times too fast, so every wait is cut to match."""
    usb = UsbCamera()
    monkeypatch.setattr(cv2, "VideoCapture", usb)
    monkeypatch.setattr(link, "RETRY_SECONDS", 0.05)
    monkeypatch.setattr(tray, "STILL_SECONDS", 0.02)
    monkeypatch.setattr(tray, "DOUBT_SECONDS", 0.06)
    monkeypatch.setattr(tray, "HINT_SECONDS", 0.1)
    monkeypatch.setattr(tray, "SHORT_SECONDS", {"dice": 0.1, "beads": 0.1})
    yield usb
    usb.answering.set()


@pytest.fixture
def pi_camera(camera, monkeypatch):
    """A Camera Module 3, with the same short waits."""
    module = PiCamera()
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=module))
    return module


@pytest.fixture(params=["usb", "pi"])
def either_camera(request, camera, pi_camera):
    """Each kind in turn, with autofocus, and its section of the configuration."""
    camera.autofocus = "stays"
    return (pi_camera, {"source": "pi"}) if request.param == "pi" else (camera, {})


@pytest.fixture
def rig(tmp_path, camera):
    with station_in(tmp_path / "data", camera={}) as station:
        running = Rig(station, camera)
        running.settle()
        yield running
