"""A feed of this station's public results. Each is delivered once, to cues and outputs.

Only records that this boot writes are announced. So nothing that is found in the journal at
start-up, or that another station sends, can open a door.
"""

from dataclasses import dataclass
from itertools import groupby

from rules.effects import OUTPUTS, OWED, kind_of, slug
from station.play.clerk import Clerk
from station.store.records import AnyRecord, Ended, Record, Voided, is_a
from station.view.model import RollView
from station.view.public_view import closed_roll_view


@dataclass(frozen=True)
class Announcement:
    station: str
    """Where the roll was made, even if the referee has corrected it from here."""
    roll: RollView
    job: str | None
    replaces: str | None
    """The public id of the result that this one corrects or takes back."""
    first_success: bool
    """Whether this is a success, and no earlier version of the same roll was."""
    fired: tuple[str, ...] = ()
    """The outputs that it fires, and that no earlier version of the same roll did."""


class ResultFeed:
    def __init__(self, clerk: Clerk) -> None:
        """What has been written before now is never announced."""
        self._clerk = clerk
        self._told = clerk.journal.last_seq(clerk.journal.writer)

    def latest(self) -> list[Announcement]:
        """What has been written since the last call. Call it in the station's loop."""
        journal = self._clerk.journal
        records = journal.written_by(journal.writer, after=self._told)
        self._told += len(records)
        announced = filter(None, map(self._announce, records))
        # Several undos that are lifted together put one result back, which is announced once.
        return [each for each, _ in groupby(announced)]

    def _announce(self, record: AnyRecord) -> Announcement | None:
        journal = self._clerk.journal
        if is_a(record, Ended):
            replaced = next(iter(journal.earlier_versions(record)), None)
            return self._of(record, replaced)
        if not is_a(record, Voided) or record.body.replaced_by:
            return None
        named: AnyRecord | None = record
        while is_a(named, Voided):
            named = journal.find(named.body.replaced_by or str(named.about))
        if not is_a(named, Ended):
            return None
        standing = journal.find(journal.history().standing_version(named.id) or "")
        if is_a(standing, Ended):
            return self._of(standing, named, new=False)
        return self._of(named, named, new=False, undone=True)

    def _of(
        self,
        result: Record[Ended],
        replaced: Record[Ended] | None,
        *,
        new: bool = True,
        undone: bool = False,
    ) -> Announcement | None:
        versions = [result, *self._clerk.journal.earlier_versions(result)]
        # A roll may yet claim an unasked throw, and a cue cannot be taken back.
        if result.body.hidden or versions[-1].body.is_unasked:
            return None
        successes = [each for each in versions if each.body.tone == "success"]
        already = {slug(name) for each in versions[1:] for name in _fired(each)}
        return Announcement(
            versions[-1].station,
            closed_roll_view(result.body, undone=undone),
            self._job_of(result),
            replaced.body.ticket if replaced else None,
            new and successes == [result],
            tuple(name for name in _fired(result) if new and slug(name) not in already),
        )

    def _job_of(self, result: Record[Ended]) -> str | None:
        """The name of the job that a result is about. Jobs are on the menu for all to see."""
        given = [value for value in result.body.given.values() if isinstance(value, str)]
        # A skill test reads the jobs too, but only to list their skills.
        read = result.body.read if any(id.startswith(f"{OWED}/") for id in given) else ()
        counted = (effect.sheet for effect in result.effects if effect.verb == "add")
        for ids in given, counted, read:
            jobs = [id for id in ids if "/" in id and kind_of(id) in self._clerk.library.job_kinds]
            if len(jobs) == 1:
                return self._clerk.public_sheets.get(jobs[0], {}).get("name")
        return None


def _fired(result: Record[Ended]) -> list[str]:
    firing = (each for each in result.effects if each.sheet == OUTPUTS and each.verb == "create")
    return list(dict.fromkeys(str(each.value.get("fired")) for each in firing))
