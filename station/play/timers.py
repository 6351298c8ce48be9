"""Countdowns on owed rolls, in play time.

A Pi's wall clock is wrong at boot and jumps later, so time served is counted on the monotonic
clock and checkpointed. A power cut adds at most `CHECKPOINT` seconds to a job.
"""

from collections.abc import Callable, Collection, Mapping

from station.store.journal import Journal

SERVED = "served"
"""The note that holds the seconds served, by the id of the owed roll."""
CHECKPOINT = 5.0
REMEMBERED = 200
"""Finished countdowns are kept for a while, since an undo can bring their roll back."""


def with_longer(own: Mapping[str, float], other: Mapping[str, float]) -> dict[str, float]:
    return {id: max(own.get(id, 0), other.get(id, 0)) for id in {**other, **own}}


class Timers:
    def __init__(self, journal: Journal, clock: Callable[[], float]) -> None:
        self._journal = journal
        self._clock = clock
        self._served: dict[str, float] = journal.note(SERVED) or {}
        self._running: Collection[str] = ()
        self._counted_at = self._saved_at = clock()

    def served(self, owed: str) -> float:
        running_for = self._clock() - self._counted_at if owed in self._running else 0
        return self._served.get(owed, 0.0) + running_for

    def take_up(self, served: Mapping[str, float]) -> None:
        """Count time that was served elsewhere, such as in a backup, where it is the longer."""
        self._served = with_longer(self._served, served)
        self._journal.remember(SERVED, dict(self._served))

    def run(self, running: Collection[str]) -> None:
        """Count the time since the last call, and say which countdowns run from now on."""
        now = self._clock()
        for owed in self._running:
            self._served[owed] = self._served.pop(owed, 0.0) + now - self._counted_at
        due = running != self._running or now - self._saved_at >= CHECKPOINT
        if self._running and due:
            self._served = dict(list(self._served.items())[-REMEMBERED - len(self._running) :])
            self._journal.remember(SERVED, dict(self._served))
            self._saved_at = now
        self._running, self._counted_at = running, now
