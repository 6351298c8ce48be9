"""Making a journal's file, and opening it for reading on any card, even a full or read-only one."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from station import disk
from station.store.schema import FILE_NAME, FORMAT, SCHEMA
from station.store.scratch import scratch_folder

HEADER_BYTES = 100
WRITE_AHEAD_LOG = f"{FILE_NAME}-wal"
WITHOUT_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"


def create(folder: Path) -> None:
    """The file appears whole or not at all, so an empty one is always a sign of damage."""
    with scratch_folder(folder) as scratch:
        with closing(sqlite3.connect(scratch / FILE_NAME)) as db:
            db.executescript(f"PRAGMA journal_mode = OFF; {SCHEMA}")
        disk.replace(scratch / FILE_NAME, folder / FILE_NAME)


def is_emptied(folder: Path) -> bool:
    """Whether there was a journal here, and its file is gone or cut to nothing."""
    if (path := folder / FILE_NAME).is_file():
        return path.stat().st_size < HEADER_BYTES
    return (folder / WRITE_AHEAD_LOG).exists()


def is_newer(path: Path) -> bool:
    """Whether a later release wrote it. Its rows may then look damaged here, and be sound."""
    try:
        with closing(connect(path, "ro")) as db:
            return bool(db.execute("PRAGMA user_version").fetchone()[0] > FORMAT)
    except sqlite3.Error:
        return False


def connect(path: Path, mode: str) -> sqlite3.Connection:
    """A reader shares an index file with the writer, and SQLite makes that file if it is absent.

    If the card refuses it, no station is writing, so the journal is read without locks.
    """
    try:
        return _connect(path, f"mode={mode}")
    except sqlite3.OperationalError as error:
        refusals = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)
        if mode != "ro" or error.sqlite_errorcode & 0xFF not in refusals:
            raise
    if path.with_name(WRITE_AHEAD_LOG).exists():  # It holds the latest records.
        return _connect(path, f"mode=ro&vfs={WITHOUT_LOCKS}", "PRAGMA locking_mode = EXCLUSIVE;")
    return _connect(path, "immutable=1")


def _connect(path: Path, options: str, first: str = "") -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.absolute().as_uri()}?{options}", uri=True, check_same_thread=False)
    try:
        db.executescript(f"{first} PRAGMA user_version;")  # SQLite opens files at the first read.
        db.execute("PRAGMA cache_size = -256")  # In KB. The system caches the file too.
    except sqlite3.Error:
        db.close()
        raise
    return db
