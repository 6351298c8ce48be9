"""The outbox: which results Discord should show, and how far each has got. It survives a restart.

It follows the journal from a file of its own, so it never takes the loop's time. Each station posts
only the public results that it wrote itself, and edits them whoever corrects or undoes them.
"""

from dataclasses import dataclass
from pathlib import Path

from station.discord.wording import message
from station.store.outbox import OutboxFile
from station.store.queries import JournalReader
from station.store.records import Ended, Record, is_a
from station.view.public_view import closed_roll_view


@dataclass(frozen=True)
class Post:
    roll: str
    text: str
    message: str | None
    """The Discord message to edit, or None for a new one."""


class Outbox:
    def __init__(self, folder: Path, journal: JournalReader, writer: str) -> None:
        self._journal = journal
        self._file = OutboxFile(folder)
        self._position, earlier = self._file.read_so_far()
        # The boot before may have been cut off with results that had not reached the outbox.
        self._writers = earlier, writer
        self._follow(journal.last_position())
        self._writers = writer, writer

    def close(self) -> None:
        self._file.close()

    def follow(self) -> None:
        if (last := self._journal.last_position()) != self._position:
            self._follow(last)

    def next(self) -> Post | None:
        while due := self._file.first_due():
            # Neither is found if the journal has been replaced by one without them.
            first, last = self._journal.find(due.roll), self._journal.find(due.latest)
            wanted = due.message or (due.message is None and not due.undone)
            if wanted and first and is_a(last, Ended):
                roll = closed_roll_view(last.body, undone=due.undone)
                corrected = due.roll != due.latest and not due.undone
                text = message(first.station, roll, corrected=corrected)
                return Post(due.roll, text, due.message)
            self.mark(due.roll, due.message, due=False)
        return None

    def mark(self, roll: str, message: str | None, *, due: bool) -> None:
        self._file.mark(roll, message, due=due)

    def _follow(self, last: int) -> None:
        with self._file.reading_up_to(last, self._writers[-1]):
            voids = False
            for record in self._journal.arrived_news(self._position, last, self._writers):
                voids |= record.kind == "voided"
                if is_a(record, Ended) and not record.body.hidden:
                    self._add(record)
            if voids:
                history = self._journal.history()
                self._file.revise(history.undone, history.standing_version)
        self._position = last

    def _add(self, record: Record[Ended]) -> None:
        if earlier := self._journal.earlier_versions(record):
            self._file.correct(earlier[-1].id, record.id)
        elif record.writer in self._writers:
            self._file.add(record.id)
