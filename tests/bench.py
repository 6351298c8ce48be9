"""Stations for tests: a controller with no threads on a clock that skips, or a whole one."""

import time

from rules.library import GameLibrary
from station.app.config import Config
from station.app.station import Station
from station.keypad.panel import Panel
from station.play.clerk import Clerk
from station.play.pin import PinGuard
from station.runtime.controller import Controller
from station.store.journal import Journal

PIN = "246810"
LIBRARY = GameLibrary()


class Clock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now

    def skip(self, seconds):
        self.now += seconds


def controller_in(
    folder, clock=None, *, library=LIBRARY, menu=(), name="medbay", samples=True, panel=Panel
):
    clock = clock or Clock()
    clerk = Clerk(Journal(folder, name), library, samples=samples, clock=clock)
    return Controller(clerk, PinGuard(PIN, clock), menu, panel)


def press(controller, keys):
    """Press each character of `keys`, and return the view."""
    for key in keys:
        controller.press(key)
    return controller.view()


def key_for(view, label):
    """The key of the menu row whose label starts so."""
    rows = [row for row in view.page.rows if row.label.startswith(label)]
    return min(rows, key=lambda row: len(row.label)).key


def pick(controller, *labels):
    """Walk through menus by label, turning pages as a person would."""
    for label in labels:
        for _ in range(20):
            if any(row.label.startswith(label) for row in controller.view().page.rows):
                break
            controller.press("0")
        controller.press(key_for(controller.view(), label))
    return controller.view()


def station_in(folder, **config):
    """A whole station with its threads, to be used in a `with`."""
    return Station(Config.model_validate({"name": "medbay", "samples": True, **config}), folder)


def until(condition, seconds=30):
    """Wait for another thread or process. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result
