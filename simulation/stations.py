"""A controller with no threads, on a clock that skips, and ways to play it and to wait."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from rules.library import GameLibrary
from station.keypad.panel import MakePanel, Panel
from station.keypad.shortcuts import Shortcut
from station.play.clerk import Clerk
from station.play.pin import PinGuard
from station.runtime.controller import Controller
from station.store.journal import Journal
from station.store.records import Record

PIN = "246810"
LIBRARY = GameLibrary()

T = TypeVar("T")


class Clock:
    def __init__(self) -> None:
        self.now = 1000.0

    def __call__(self) -> float:
        return self.now

    def skip(self, seconds: float) -> None:
        self.now += seconds


def controller_in(
    folder: Path,
    clock: Callable[[], float] | None = None,
    *,
    library: GameLibrary = LIBRARY,
    menu: Sequence[Shortcut] = (),
    name: str = "medbay",
    samples: bool = True,
    panel: MakePanel = Panel,
) -> Controller:
    clock = clock or Clock()
    clerk = Clerk(Journal(folder, name), library, samples=samples, clock=clock)
    return Controller(clerk, PinGuard(PIN, clock), menu, panel)


def roll(
    clerk: Clerk,
    text: str = "navy",
    procedure: str = "beads.test",
    *,
    hidden: bool = False,
    **given: object,
) -> Record[Any]:
    """Play a procedure with one draw, or none, and return its record."""
    clerk.begin(procedure, given or {"skill": 1}, referee=True, hidden=hidden)
    if turn := clerk.turns.get(hidden):
        clerk.answer(turn.question_id, text, "test", referee=True)
    return clerk.closings[hidden].record


def until(condition: Callable[[], T], seconds: float = 30) -> T:
    """Wait for another thread or process. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result
