"""Announcement: each public result made here, told once, for whatever cues the room.

Only records that this boot writes are news. So nothing that is found in the journal at start-up,
or that another station sends, can open a door.
"""

from dataclasses import dataclass

from rules.effects import Sheets, kind_of
from station.play.clerk import Clerk
from station.store.records import AnyRecord, Ended, is_a
from station.view.model import RollView
from station.view.public_view import closed_roll_view

JOB = "job"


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


class ResultFeed:
    def __init__(self, clerk: Clerk) -> None:
        """What has been written before now is never told."""
        self._clerk = clerk
        self._told = clerk.journal.last_seq(clerk.journal.writer)

    def latest(self) -> list[Announcement]:
        """Call this at the controller."""
        journal = self._clerk.journal
        records = journal.written_by(journal.writer, after=self._told)
        self._told += len(records)
        corrected = {record.replaces for record in records}
        return [
            news
            for record in records
            if record.kind == "ended" or (record.kind == "voided" and record.about not in corrected)
            if (news := self._news(record))
        ]

    def _news(self, record: AnyRecord) -> Announcement | None:
        journal = self._clerk.journal
        if undoing := record.kind == "voided":
            record = journal.record(str(record.about))
        if not is_a(record, Ended) or record.body.hidden:
            return None
        earlier = journal.earlier_versions(record)
        replaced = record if undoing else next(iter(earlier), None)
        successes = [each for each in (record, *earlier) if each.body.tone == "success"]
        return Announcement(
            [record, *earlier][-1].station,
            closed_roll_view(record.body, undone=undoing),
            job_of(record.body, self._clerk.sheets),
            replaced.body.ticket if replaced else None,
            successes == [record] and not undoing,
        )


def job_of(result: Ended, sheets: Sheets) -> str | None:
    """The name of the job that a result is about. Jobs are on the menu for all to see."""
    jobs = [id for id in result.read if kind_of(id) == JOB]
    return sheets.get(jobs[0], {}).get("name") if len(jobs) == 1 else None
