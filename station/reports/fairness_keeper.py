"""Counting throws as play goes on, so that the fairness report never has much left to read.

The counts are kept in a note of the journal's. It is disposable: without it a report is slower,
and no less right.
"""

import threading
from contextlib import closing, suppress

from station.background import in_thread
from station.errors import NotStored
from station.reports.fairness import NOTE, FairnessReport, SetReport
from station.runtime.controller import Controller
from station.runtime.loop import Loop
from station.store.journal import Journal
from station.store.queries import JournalReader

SAVE_EVERY = 500
"""How many records may arrive before they are counted."""


class FairnessKeeper:
    """It is made, and ticks, in the station's loop."""

    def __init__(self, journal: Journal, loop: Loop) -> None:
        self._journal, self._loop = journal, loop
        self._report = FairnessReport(journal.note(NOTE))
        self._due_at = self._report.position + SAVE_EVERY
        self._lock = threading.Lock()

    def report(self) -> list[SetReport]:
        """For any thread but the loop's."""
        with self._lock, closing(JournalReader(self._journal.path.parent)) as journal:
            return self._report.report(journal)

    def tick(self) -> None:
        if (last := self._journal.last_position()) >= self._due_at and not self._lock.locked():
            self._due_at = last + SAVE_EVERY
            in_thread("fairness", self._count)

    def _count(self) -> None:
        self.report()
        with self._lock:
            counts = self._report.as_note()
        self._loop.post(lambda _: self._save(counts))

    def _save(self, counts: object) -> None:
        with suppress(NotStored):
            self._journal.commit(notes={NOTE: counts})


def start_counting(loop: Loop) -> None:
    def start(controller: Controller) -> None:
        controller.services.put(keeper := FairnessKeeper(controller.clerk.journal, loop))
        controller.on_tick.append(keeper.tick)

    loop.post(start)
