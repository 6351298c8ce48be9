"""A controller with no threads, on a clock that skips, and ways to play it and to wait."""

import time

from rules.library import GameLibrary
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


def roll(clerk, text="navy", procedure="beads.test", *, hidden=False, **given):
    """Play a procedure with one draw, or none, and return its record."""
    clerk.begin(procedure, given or {"skill": 1}, referee=True, hidden=hidden)
    if turn := clerk.turns.get(hidden):
        clerk.answer(turn.question_id, text, "test", referee=True)
    return clerk.closings[hidden].record


def until(condition, seconds=30):
    """Wait for another thread or process. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result
