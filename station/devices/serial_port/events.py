"""Plays the Pico's key presses, beads and badges: each once, and only on the page it was for.

The board stamps every event with the `Moment` that it last heard of, and says how old it is.
"""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from rules.phrases import _
from station.devices.chute import Chute
from station.errors import NotStored
from station.firmware.frames import checksum
from station.runtime.controller import Controller
from station.view.model import View

SOURCE = "pico"
NOTE = "pico/taken"
LATE_SECONDS = 5.0
SET_ASIDE = _("Presses made while the station was away were not used. Press again.")


class Moment(NamedTuple):
    start: str = ""
    """New each time that the station starts."""
    question: str = ""
    page: str = ""


@dataclass(frozen=True)
class PicoEvent:
    boot: str
    number: int
    age: float
    moment: Moment
    kind: str
    values: tuple[str, ...]

    @classmethod
    def from_words(cls, words: Sequence[str]) -> Self:
        """Raises `ValueError` if they are not those of an event."""
        boot, number, age_ms, moment, kind, first, *rest = words
        if kind == "bead" and not all(0 <= int(light) < 2**32 for light in (first, *rest)):
            raise ValueError("no sensor reads that")
        if not 0 <= int(age_ms) < 2**53:
            raise ValueError("no board is that old")
        stamp = Moment(*moment.split(".", 2))
        return cls(boot, int(number), int(age_ms) / 1000, stamp, kind, (first, *rest))


class PicoEvents:
    """Made and used in the controller's thread, apart from `moment`, which only reads a view."""

    def __init__(self, controller: Controller, *, chute: bool) -> None:
        self._controller = controller
        self._chute = Chute(controller) if chute else None
        self._start = secrets.token_hex(3)
        self._first_page = self.moment(controller.view()).page
        self._played: tuple[str, int] | None = None
        self._set_aside_at = float("-inf")

    def moment(self, view: View) -> Moment:
        question, page = view.roll.question.id if view.roll.question else "", view.page
        rows = [(row.label, row.current, row.ticked) for row in page.rows]
        shown = question, page.kind, page.title, rows, page.slots
        return Moment(self._start, checksum(question), checksum(repr(shown)))

    def take(self, event: PicoEvent) -> None:
        """When this returns, the event may be acknowledged. After `NotStored`, it may not."""
        journal = self._controller.clerk.journal
        boot, number = journal.note(NOTE) or ("", 0)
        if event.boot == boot and event.number <= number:
            return
        with journal.noting(NOTE, [event.boot, event.number]):
            # A press that only moves a menu has happened even if its note could not be stored.
            if self._played == (event.boot, event.number):
                return
            self._played = event.boot, event.number
            try:
                self._play(event)
            except NotStored:
                self._played = None
                raise

    def _play(self, event: PicoEvent) -> None:
        controller, value = self._controller, event.values[0]
        if event.kind == "bead" and self._chute:
            asked_now = self.moment(controller.view()).question == event.moment.question
            self._chute.bead([int(value) for value in event.values], asked_now=asked_now)
        elif (event.kind, value) == ("key", "pause"):  # A safety stop fits every page.
            controller.press(value, SOURCE)
        elif self._out_of_date(event):
            controller.notify(SET_ASIDE)
        elif event.kind == "key":
            controller.press(value, SOURCE)
        elif event.kind == "badge":
            controller.badge(value, SOURCE)

    def _out_of_date(self, event: PicoEvent) -> bool:
        now, moment = self._controller.clerk.clock(), event.moment
        restarted = moment.start not in ("", self._start)
        if event.age > LATE_SECONDS or (restarted and moment.page != self._first_page):
            self._set_aside_at = now
        # The end of a run of presses means something else without its beginning.
        return now - event.age <= self._set_aside_at
