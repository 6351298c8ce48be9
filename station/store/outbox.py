"""The Discord outbox's own SQLite file: how far each result has got towards being posted."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from rules.errors import BadInput

FILE_NAME = "discord.sqlite"
FORMAT = 1
SCHEMA = f"""
BEGIN;
CREATE TABLE posts (
    roll TEXT PRIMARY KEY,  -- The result as it was first made,
    latest TEXT NOT NULL,   -- and as it was last corrected.
    undone INTEGER NOT NULL DEFAULT 0,
    due INTEGER NOT NULL DEFAULT 1,
    message TEXT            -- Null until it is sent, and empty if Discord's answer never came.
);
CREATE INDEX posts_due ON posts (due) WHERE due;
CREATE INDEX posts_latest ON posts (latest);
CREATE TABLE read (position INTEGER NOT NULL, writer TEXT NOT NULL);
INSERT INTO read VALUES (0, '');
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class DuePost(NamedTuple):
    roll: str
    latest: str
    undone: bool
    message: str | None


class OutboxFile:
    def __init__(self, folder: Path) -> None:
        self._db = db = sqlite3.connect(folder / FILE_NAME)
        if (found := db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise BadInput(f"{FILE_NAME} was written by a newer Dice Station. Upgrade this one.")
        # With less, a power cut can undo the last commit, and a result would be posted twice.
        db.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;")
        db.executescript("" if found else SCHEMA)

    def close(self) -> None:
        self._db.close()

    def read_so_far(self) -> tuple[int, str]:
        """The journal's position that has been read up to, and the writer that read it."""
        position, writer = self._db.execute("SELECT position, writer FROM read").fetchone()
        return position, writer

    def first_due(self) -> DuePost | None:
        due = "SELECT roll, latest, undone, message FROM posts WHERE due ORDER BY rowid LIMIT 1"
        return next(map(DuePost._make, self._db.execute(due)), None)

    def mark(self, roll: str, message: str | None, *, due: bool) -> None:
        with self._db as db:
            db.execute("UPDATE posts SET message = ?, due = ? WHERE roll = ?", (message, due, roll))

    @contextmanager
    def reading_up_to(self, position: int, writer: str) -> Iterator[None]:
        """One transaction, for the calls below and for how far the journal has been read."""
        with self._db as db:
            yield
            db.execute("UPDATE read SET position = ?, writer = ?", (position, writer))

    def add(self, roll: str) -> None:
        self._db.execute("INSERT OR IGNORE INTO posts (roll, latest) VALUES (?1, ?1)", (roll,))

    def correct(self, roll: str, latest: str) -> None:
        correcting = "UPDATE posts SET latest = ?, undone = 0, due = 1 WHERE roll = ?"
        self._db.execute(correcting, (latest, roll))

    def revise(self, undone: Iterable[str], standing: Callable[[str], str | None]) -> None:
        """Bring posts into line with the version of each result that counts, if any does."""
        taken_back = [id for (id,) in self._db.execute("SELECT latest FROM posts WHERE undone")]
        revising = """
            UPDATE posts SET latest = ifnull(?2, latest), undone = ?2 IS NULL, due = 1
            WHERE latest = ?1 AND NOT (undone AND ?2 IS NULL)"""
        self._db.executemany(revising, ((id, standing(id)) for id in {*undone, *taken_back}))
