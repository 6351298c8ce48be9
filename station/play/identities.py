"""Giving out the ids of sheets, so that no two people ever have the same one.

Links, owed rolls and results refer to a person by id, so it stays the same through a rename. The
first Otto Lind is `character/otto-lind`. Once that id has been used, in any run and even by a
record that was undone, the next Otto Lind is `character/otto-lind~2`. Ids are not random, so that
two cut-off stations which import the same file agree on who is who.
"""

from collections.abc import Container
from itertools import chain, count

from rules.effects import Effect, Sheets, name_of, sheet_id
from station.store.queries import JournalReader


class Identities:
    """What a journal says about ids. Each question reads only the records that are new."""

    def __init__(self, journal: JournalReader) -> None:
        self._journal = journal
        self._position = 0
        self._used: set[str] = set()
        self._removals: dict[str, list[str]] = {}
        """By the id of a sheet, the ids of the records that removed it."""

    def used(self) -> frozenset[str]:
        """Every id that an edit, an import or a new run has touched."""
        self._catch_up()
        return frozenset(self._used)

    def times_removed(self, id: str) -> int:
        """Removals that were undone do not count."""
        self._catch_up()
        return sum(record not in self._journal.undone() for record in self._removals.get(id, ()))

    def _catch_up(self) -> None:
        last = self._journal.last_position()
        for position, record in self._journal.referees_acts(self._position, most=-1):
            last = max(last, position)
            for effect in record.effects:
                self._used.add(effect.sheet)
                # The first release's removals have no value. Counting them would withdraw links
                # that were given out since.
                if effect.verb == "remove" and effect.value:
                    self._removals.setdefault(effect.sheet, []).append(record.id)
        self._position = last


def new_id(kind: str, name: str, *taken: Container[str]) -> str:
    plain = sheet_id(kind, name)
    candidates = chain([plain], (f"{plain}~{number}" for number in count(2)))
    return next(id for id in candidates if all(id not in each for each in taken))


def removal_of(id: str, sheets: Sheets) -> Effect:
    """The effect that removes a sheet, and that `times_removed` counts."""
    return Effect("remove", id, value=name_of(id, sheets))
