"""A backup is a ZIP of a data folder. Restoring adds what is missing, and never takes away.

Records have the same id everywhere, so a backup can be restored onto a blank card or onto a
station that has played on, and any number of times.
"""

import re
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from rules.errors import BadInput
from rules.questions import counted
from station.store.checking import as_row, checked
from station.store.journal import Journal
from station.store.queries import JournalReader
from station.store.records import AnyRecord
from station.store.schema import FILE_NAME

KEPT_FILE = re.compile(r"(games|profile|photos)/[^./\\][^/\\]*")
LARGEST_UNPACKED = 4 * 10**9
RECORDS_AT_ONCE = 500
"""Few enough that a running station answers its keys between two lots."""

Store = Callable[[Sequence[AnyRecord], Mapping[str, Any]], int]
"""Stores those of the records and notes that the journal lacks, and counts the records."""


@dataclass
class Restored:
    records: int = 0
    files: int = 0
    remarks: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        added = f"Added {counted(self.records, 'record')} and {counted(self.files, 'file')}."
        return " ".join([added, *self.remarks])


def back_up(data: Path, file: IO[bytes], *, photos: bool = True) -> None:
    """Safe while the station runs."""
    with (
        _scratch(data) as scratch,
        ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as zip,
    ):
        with closing(JournalReader(data)) as journal:
            journal.copy_to(scratch / FILE_NAME)
        zip.write(scratch / FILE_NAME, FILE_NAME)
        for path in sorted(data.glob("*/*")):
            name = path.relative_to(data).as_posix()
            wanted = KEPT_FILE.fullmatch(name) and (photos or path.parent.name != "photos")
            if wanted and path.is_file():
                zip.write(path, name)


def restore(file: IO[bytes], data: Path, store: Store, *, code: bool) -> Restored:
    """`code` allows games' Python files, which run with the station's own rights."""
    restored = Restored()
    with _scratch(data) as scratch:
        names = _unpack(file, scratch)
        with closing(_checked_journal(scratch)) as journal:
            store((), journal.lasting_notes())
            records = journal.records()
            while lot := list(islice(records, RECORDS_AT_ONCE)):
                restored.records += store(lot, {})
        for name in names:
            target = data / name
            if target.exists():
                if target.read_bytes() != (scratch / name).read_bytes():
                    restored.remarks.append(f"Kept this station's own {name}, which differs.")
            elif name.startswith("games/") and target.suffix.lower() == ".py" and not code:
                restored.remarks.append(f"Left out {name}: restore code from the command line.")
            else:
                target.parent.mkdir(exist_ok=True)
                (scratch / name).replace(target)
                restored.files += 1
    return restored


def storing_in(journal: Journal, accept: Callable[[Sequence[AnyRecord]], None]) -> Store:
    def store(records: Sequence[AnyRecord], notes: Mapping[str, Any]) -> int:
        before = journal.last_position()
        journal.commit(notes={k: v for k, v in notes.items() if journal.note(k) is None})
        accept(records)
        return journal.last_position() - before

    return store


def _unpack(file: IO[bytes], folder: Path) -> list[str]:
    """Everything is unpacked, and so checked, before anything is restored."""
    try:
        with ZipFile(file) as zip:
            names = list(dict.fromkeys(filter(KEPT_FILE.fullmatch, zip.namelist())))
            size = sum(zip.getinfo(name).file_size for name in (FILE_NAME, *names))
            if size > (room := min(LARGEST_UNPACKED, shutil.disk_usage(folder).free // 2)):
                raise BadInput(f"That unpacks to {size:,} bytes, and there is room for {room:,}.")
            zip.extractall(folder, (FILE_NAME, *names))
    except (BadZipFile, KeyError, EOFError, RuntimeError, zlib.error) as error:
        raise BadInput("That is not a whole Dice Station backup. Nothing was changed.") from error
    return names


def _checked_journal(folder: Path) -> JournalReader:
    try:
        journal = JournalReader(folder)
        for record in journal.records():
            checked(as_row(record))
    except (BadInput, sqlite3.Error, ValueError, TypeError) as error:
        raise BadInput("The journal in that backup is damaged. Nothing was changed.") from error
    return journal


@contextmanager
def _scratch(data: Path) -> Iterator[Path]:
    """Beside the data, since a Pi's /tmp is its memory."""
    try:
        with TemporaryDirectory(prefix=".scratch-", dir=data) as folder:
            yield Path(folder)
    except OSError as error:
        raise BadInput(f"Cannot work in {data}: {error.strerror}.") from error
