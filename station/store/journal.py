"""The journal: an append-only SQLite file. When `commit` returns, the plug may be pulled.

One `Journal` writes to a data folder at a time, and holds a lock on it.
"""

import secrets
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from rules.effects import Effect
from rules.errors import BadInput
from rules.phrases import _
from station.disk import lock_file, make_folder
from station.errors import FolderInUse, NotStored
from station.store.opening import create, is_emptied
from station.store.queries import JournalReader
from station.store.records import AnyRecord, B, Record, RunBegan
from station.store.schema import COLUMNS, FILE_NAME, LATER_INDEXES, SCHEMA, row_of, to_json
from station.store.scratch import delete_abandoned
from station.store.steps import Step

LOCK = "lock"


class Journal(JournalReader):
    def __init__(self, folder: Path, station: str) -> None:
        try:
            make_folder(folder, 0o700)
            self._lock = lock_file(folder / LOCK, wait=False)
            self._lock.acquire()
            delete_abandoned(folder)
            if not (folder / FILE_NAME).exists() and not is_emptied(folder):
                with self._storing():
                    create(folder)
        except TimeoutError as error:
            raise FolderInUse(f"Another station is running on {folder}. Stop it first.") from error
        except OSError as error:
            raise BadInput(f"Cannot keep data in {folder}: {error.strerror}.") from error
        super().__init__(folder, "rw")
        with self._storing():
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("PRAGMA fullfsync = ON")  # Or macOS leaves it in the drive's cache.
            self._db.execute("PRAGMA secure_delete = ON")  # Only some builds of SQLite assume it.
            if not self._format:  # The first release could be killed before it made the tables.
                self._db.executescript(SCHEMA)
        with suppress(sqlite3.Error):  # On a full or read-only card, play goes on without them.
            self._db.executescript(LATER_INDEXES)
        self.station = station
        self.trouble: str | None = None
        """Why the last commit failed, until one succeeds."""
        self.writer = secrets.token_hex(6)
        self._pending_notes: dict[str, Any] = {}
        self._unsaved_notes: dict[str, Any] = {}
        self.listeners: list[Callable[[], None]] = []
        """Called once new records are on disk. They must return at once."""

    def close(self) -> None:
        super().close()
        self._lock.release()

    def draft(
        self, body: B, effects: Sequence[Effect] = (), about: str | None = None, *, after: int = 0
    ) -> Record[B]:
        """This writer's next record, or the one `after` so many others. It is not yet stored."""
        seq, clock = self.last_seq(self.writer) + 1 + after, self.last_clock() + 1 + after
        run = str(int(self.current_run()) + isinstance(body, RunBegan))
        now = round(time.time(), 3)
        return Record(self.writer, seq, clock, run, self.station, now, about, effects, body)

    def commit(
        self,
        *,
        records: Iterable[AnyRecord] = (),
        steps: Iterable[Step] = (),
        notes: Mapping[str, Any] | None = None,
    ) -> None:
        """Store all of these or, raising `NotStored`, none. A record already held is skipped."""
        notes = {**self._unsaved_notes, **self._pending_notes, **(notes or {})}
        with self._storing(), self._db:
            added = self._db.executemany(
                f"INSERT INTO records ({COLUMNS}) VALUES (?,?,?,?,?,?,?,?,?,?) "
                "ON CONFLICT (writer, seq) DO NOTHING",
                map(row_of, records),
            ).rowcount
            self._db.executemany(
                "INSERT INTO steps (kind, hidden, body) VALUES (?,?,?)",
                ((body.kind, hidden, to_json(body.as_json())) for hidden, body in steps),
            )
            self._db.executemany(
                "REPLACE INTO notes VALUES (?,?)",
                ((key, to_json(value)) for key, value in notes.items()),
            )
        self._pending_notes, self._unsaved_notes, self.trouble = {}, {}, None
        for listener in self.listeners if added > 0 else ():
            listener()

    def note(self, key: str) -> Any:
        return self._unsaved_notes[key] if key in self._unsaved_notes else super().note(key)

    def remember(self, key: str, value: Any) -> None:
        """Store a note or, on a full card, keep it in memory until a commit succeeds."""
        try:
            self.commit(notes={key: value})
        except NotStored:
            self._unsaved_notes[key] = value

    @contextmanager
    def noting(self, key: str, value: Any) -> Iterator[None]:
        """Store a note in the same commit as whatever the block stores, or else on its own.

        This is how a device's "I have taken event 17" can never disagree with the journal.
        """
        self._pending_notes = {key: value}
        try:
            yield
            if self._pending_notes:
                self.commit()
        finally:
            self._pending_notes = {}

    @contextmanager
    def _storing(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            self.trouble = f"Cannot save ({error}). Is the card full, or read-only?"
            raise NotStored(
                _(
                    "Cannot save ({error}). Is the card full, or read-only? Nothing was changed.",
                    error=str(error),
                )
            ) from error
        except UnicodeEncodeError as error:  # No page could show it, and no station would take it.
            raise BadInput("That text holds half a character. Type it again.") from error
