"""Which records still stand, after every undo and correction. It depends only on the records held.

- An undo stands unless it has been undone.
- A result and its corrections are *versions* of one roll. The latest that no standing undo names
  is the one that counts, and it is folded in at the place of the first.
- A result that settled an owed roll stands only while the version that counts still owes that roll.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from station.store.records import AnyRecord, Change, Order

FOLD_VERSION = 2
"""Grows whenever a release would make other sheets of the same records than the last one did."""


class Undo(NamedTuple):
    order: Order
    about: str
    replaced_by: str | None

    @property
    def id(self) -> str:
        return f"{self.order[1]}-{self.order[2]}"


class Consequence(NamedTuple):
    """A result that another record caused, and the owed roll that it settled."""

    id: str
    settles: str | None


@dataclass
class History:
    undone: set[str] = field(default_factory=set)
    """The records that do not count: those undone or corrected, and those that they caused."""
    undos: dict[str, list[Undo]] = field(default_factory=dict)
    """The standing undos, by the record that they name."""
    first_versions: dict[str, str] = field(default_factory=dict)
    """For each version of a corrected roll, the id of the first."""
    corrections: dict[str, AnyRecord] = field(default_factory=dict)
    """By the id of a roll's first version, the correction that counts."""
    awaited: set[str] = field(default_factory=set)
    """Corrections that have not arrived yet. Their originals stand until they do."""

    def standing_version(self, id: str) -> str | None:
        """The record that counts for this one: itself, another version of it, or none."""
        first = self.first_versions.get(id, id)
        standing = self.corrections[first].id if first in self.corrections else first
        return None if standing in self.undone else standing

    def replacements(self) -> dict[str, Change]:
        """What to fold in at each place whose own record is not folded in there."""
        corrections = (id for id, first in self.first_versions.items() if id != first)
        skipped = dict.fromkeys([*self.undone, *corrections], Change())
        return skipped | {first: record.change for first, record in self.corrections.items()}

    def touches(self, id: str, about: str | None) -> bool:
        """Whether a record that is no undo changes any of this by arriving."""
        return id in self.awaited or about in self.undone or about in self.first_versions

    @property
    def needs_this_release(self) -> bool:
        """Whether a station with an earlier `FOLD_VERSION` would fold these records differently."""
        return bool(self.first_versions) or not self.undone.issuperset(self.undos)


def history_of(
    undos: Iterable[Undo],
    find: Callable[[str], AnyRecord | None],
    caused_by: Callable[[str], Iterable[Consequence]],
) -> History:
    history, ordered = History(), sorted(undos)
    versions = _versions(history, ordered, find)
    for undo in reversed(ordered):  # An undo of an undo comes later, so it is met first.
        if undo.id not in history.undos and undo.replaced_by not in history.awaited:
            history.undos.setdefault(undo.about, []).append(undo)
    # A correction is taken back by undoing the undo that was stored with it.
    in_force = {undo.replaced_by for each in history.undos.values() for undo in each} | {*versions}

    gone = list(history.undos.keys() - history.first_versions.keys() - {u.id for u in ordered})
    for first, records in versions.items():
        left = [each for each in records if each.id in in_force and each.id not in history.undos]
        if not left:
            gone.append(first)
            continue
        standing = left[-1]
        history.undone.update(each.id for each in records if each is not standing)
        if standing.id != first:
            history.corrections[first] = standing
        owed = {effect.sheet for effect in standing.effects}
        gone += [c.id for each in records for c in caused_by(each.id) if c.settles not in owed]

    taken_out: set[str] = set()
    while gone:
        first = history.first_versions.get(id := gone.pop(), id)
        if first not in taken_out:
            ids = [each.id for each in versions.get(first, ())] or [first]
            taken_out.update(ids)
            history.corrections.pop(first, None)
            gone += [consequence.id for id in ids for consequence in caused_by(id)]
    history.undone |= taken_out
    return history


def _versions(
    history: History, undos: Sequence[Undo], find: Callable[[str], AnyRecord | None]
) -> dict[str, list[AnyRecord]]:
    """Each corrected roll's versions, oldest first, by the id of the first."""
    versions: dict[str, list[AnyRecord]] = {}
    for undo in undos:
        if not undo.replaced_by or undo.replaced_by in history.first_versions:
            continue
        first = history.first_versions.get(undo.about, undo.about)
        original, correction = find(first), find(undo.replaced_by)
        if original and correction and correction.replaces == undo.about:
            versions.setdefault(first, [original]).append(correction)
            history.first_versions[first] = history.first_versions[correction.id] = first
        else:
            history.awaited.add(undo.replaced_by)
    return versions
