"""This station's report to the others: what it is doing, and what only it holds so far."""

from contextlib import suppress

from rules.effects import CHARACTER, kind_of
from station.errors import NotStored
from station.runtime.controller import Controller
from station.sharing import known_stations
from station.sharing.messages import LONGEST_LINE, Report
from station.store.history import FOLD_VERSION
from station.store.journal import Journal
from station.store.records import LARGEST_NUMBER

SHARED = "shared"
"""The note of the position up to which another station is known to hold this journal's results."""


def report_of(controller: Controller, unshared: int) -> Report:
    clerk = controller.clerk
    turn = clerk.public_turn
    ids = [value for value in (turn.play.given.values() if turn else ()) if isinstance(value, str)]
    people = [clerk.public_sheets.get(id, {}) for id in ids if kind_of(id) == CHARACTER]
    return Report(
        name=clerk.journal.station,
        rules=clerk.library.version,
        paused=clerk.paused,
        rolling=turn.progress.title[:LONGEST_LINE] if turn else "",
        people=tuple(fields["name"][:LONGEST_LINE] for fields in people if "name" in fields),
        faults=tuple(
            (fault.part, fault.message[:LONGEST_LINE]) for fault in controller.view().faults
        ),
        unshared=unshared,
        unsaved_stop=clerk.stop.unsaved,
        stations=known_stations.counters(clerk.journal),
        fold=FOLD_VERSION,
        left={job.id: min(job.left, LARGEST_NUMBER) for job in clerk.owed() if job.seconds},
    )


class Unshared:
    """The results made here that would be lost with this box. Use it at the controller."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._position = journal.last_position()
        self._positions = journal.result_positions(journal.note(SHARED) or 0, journal.station)

    def count(self, shared: int) -> int:
        """`shared` is a position up to which some other station holds this journal."""
        journal = self._journal
        self._positions += journal.result_positions(self._position, journal.station, journal.writer)
        self._position = journal.last_position()
        if self._positions and self._positions[0] <= shared:
            self._positions = [position for position in self._positions if position > shared]
            with suppress(NotStored):  # The next start would only count too many, for a moment.
                journal.commit(notes={SHARED: shared})
        return len(self._positions)
