"""A damaged journal is set aside whole, and play goes on from what can still be read of it."""

import json
import shutil
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from rules.errors import BadInput
from rules.wording import counted
from station import disk
from station.store.journal import LOCK, Journal
from station.store.opening import WRITE_AHEAD_LOG, connect, is_emptied, is_newer
from station.store.queries import LASTING_NOTES
from station.store.schema import COLUMNS, FILE_NAME, record_from
from station.store.scratch import scratch_folder

PART = "journal"
MARK = "journal-is-damaged"
"""A file whose presence makes the next start salvage the journal."""
CHECKED_AT_START = 5_000_000
"""A journal of more bytes than this is checked a little later, so that the keys need not wait."""
CHECK_AFTER_SECONDS = 10
SMALLEST_ROW = 50
SIDE_FILES = (WRITE_AHEAD_LOG, f"{FILE_NAME}-shm")
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
START_AGAIN = "The journal is damaged. Switch off and on, and all that can be read is saved."


def salvage_if_damaged(data: Path) -> str | None:
    """Called before the journal is opened. Returns what to tell the referee."""
    path = data / FILE_NAME
    if not is_emptied(data):
        if not path.is_file():
            return None
        whole = path.stat().st_size <= CHECKED_AT_START
        if not (data / MARK).exists() and _is_sound(path, whole=whole):
            return None
        if is_newer(path):
            return None  # Opening the journal will say so.
    try:
        with disk.lock_file(data / LOCK, wait=False):
            return _salvage(data)
    except TimeoutError:
        return None  # Opening the journal will say that another station has it.
    except OSError as error:
        raise BadInput(f"{path} is damaged, and cannot be set aside: {error.strerror}.") from error


def check_later(data: Path, report: Callable[[str], object]) -> threading.Timer:
    """A timer, not yet started, that reads a large journal through while play goes on."""

    def check() -> None:
        if not _is_sound(data / FILE_NAME, whole=True):
            (data / MARK).touch()
            report(START_AGAIN)

    timer = threading.Timer(CHECK_AFTER_SECONDS, check)
    timer.daemon = True
    return timer


@contextmanager
def noticing_damage(data: Path) -> Iterator[None]:
    """Around any reading of a journal that may not have been checked."""
    try:
        yield
    except (sqlite3.DatabaseError, json.JSONDecodeError, ValidationError, RecursionError) as error:
        if isinstance(error, sqlite3.Error) and not _is_damage(error):
            raise BadInput(f"Cannot read the journal in {data}: {error}.") from error
        with suppress(OSError):
            (data / MARK).touch()
        message = f"The journal in {data} is damaged. The station's next start saves what it can."
        raise BadInput(message) from error


def _is_damage(error: sqlite3.Error) -> bool:
    # An error with no code is Python's own, on meeting text that is not UTF-8.
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in DAMAGE


def _is_sound(path: Path, *, whole: bool) -> bool:
    garbled = """
        SELECT 1 FROM records WHERE NOT (json_valid(body) AND json_valid(ifnull(effects, '[]')))
        UNION ALL SELECT 1 FROM steps WHERE NOT json_valid(body)
        UNION ALL SELECT 1 FROM notes WHERE NOT json_valid(value)"""
    try:
        with closing(connect(path, "ro")) as db:
            if not db.execute("SELECT 1 FROM sqlite_schema").fetchone() or not whole:
                return True
            (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
            return verdict == "ok" and not db.execute(garbled).fetchone()
    except sqlite3.Error as error:
        return not _is_damage(error)


def _salvage(data: Path) -> str:
    aside = next(path for n in count(1) if not (path := data / f"damaged-{n}").exists())
    with scratch_folder(data) as scratch:
        copies = scratch / aside.name
        copies.mkdir()
        for name in (FILE_NAME, *SIDE_FILES):
            with suppress(FileNotFoundError):
                shutil.copy(data / name, copies)
        most = sum(path.stat().st_size for path in copies.iterdir()) // SMALLEST_ROW
        with closing(Journal(scratch, "")) as new:
            if not is_emptied(data):
                _copy_readable(data / FILE_NAME, new, most)
            saved = new.last_position()
        copies.rename(aside)
        for path in (*aside.iterdir(), aside, data):  # It is on the card before the original goes.
            disk.flush_path(path)
        for name in SIDE_FILES:
            (data / name).unlink(missing_ok=True)
        disk.replace(scratch / FILE_NAME, data / FILE_NAME)
    (data / MARK).unlink(missing_ok=True)
    return (
        f"It was damaged. Saved {counted(saved, 'record')}; the original is in {aside.name}. "
        f"{'Check the sheets' if saved else 'Restore a backup'}."
    )


def _copy_readable(damaged: Path, new: Journal, most: int) -> None:
    with closing(sqlite3.connect(f"{damaged.absolute().as_uri()}?mode=ro", uri=True)) as old:
        new.commit(records=_each(old, COLUMNS, "records", most, record_from))
        notes = _each(old, "key, value", "notes", most, lambda row: (row[0], json.loads(row[1])))
        new.commit(notes={key: value for key, value in notes if LASTING_NOTES.fullmatch(key)})


def _each(
    db: sqlite3.Connection, columns: str, table: str, most: int, read: Callable[[Any], Any]
) -> Iterator[Any]:
    """Every row that can be read, found one at a time so that a bad page hides only its own."""
    with suppress(sqlite3.Error):
        db.execute("PRAGMA writable_schema = ON")  # Or a file that was cut short will not open.
    query = f"SELECT rowid, {columns} FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    position = 0
    while position <= most:
        try:
            if (row := db.execute(query, (position,)).fetchone()) is None:
                return
            if position <= row[0] <= most:
                position = row[0]
                yield read(row[1:])
        except (sqlite3.Error, ValueError, TypeError, RecursionError):
            pass
        position += 1
