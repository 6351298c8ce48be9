"""A backup is a ZIP of a data folder. This makes one, and unpacks and checks one.

Making one needs no room on the card, so it works when the card is full or read-only.
"""

import io
import lzma
import re
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Annotated, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import Field, TypeAdapter

from rules.errors import BadInput
from station.store.checking import StationName, as_row, checked
from station.store.opening import connect, is_newer
from station.store.queries import JournalReader
from station.store.records import Count
from station.store.schema import FILE_NAME, SCHEMA
from station.store.scratch import scratch_folder

KEPT_FILE = re.compile(r"(games|languages|profile|photos)/[^./\\][^/\\]{0,200}")
LARGEST_UNPACKED = 4 * 10**9
MOST_SHRINKAGE = 200
"""How many times its own size a backup may unpack to."""
MOST_FILES = 100_000
CHUNK = 1 << 16

NOTES: dict[str, TypeAdapter[Any]] = {
    "pin": TypeAdapter(Annotated[str, Field(pattern="^[0-9]{1,64}$")]),
    "secret": TypeAdapter(Annotated[str, Field(pattern="^[0-9a-f]{64}$")]),
    "served": TypeAdapter(dict[str, Annotated[float, Field(ge=0, le=10**12)]]),
    "stations": TypeAdapter(dict[StationName, Count]),
    "rules": TypeAdapter(dict[str, dict[str, str]]),
}
"""What each lasting note must hold, by the first part of its key."""


@dataclass(frozen=True)
class Backup:
    """Unpacked in `folder`, and checked."""

    folder: Path
    journal: JournalReader
    notes: dict[str, Any]
    files: list[str]


def backup_chunks(data: Path, *, photos: bool = True) -> Iterator[bytes]:
    """The bytes of a backup, as they are made. It is safe while the station runs."""
    made = _Pipe()
    with ZipFile(made, "w", ZIP_DEFLATED) as zip:
        for name, source in _contents(data, photos):
            with zip.open(name, "w", force_zip64=True) as entry:
                while chunk := source.read(CHUNK):
                    entry.write(chunk)
                    yield made.take()
    yield made.take()


@contextmanager
def unpacked(file: IO[bytes], data: Path) -> Iterator[Backup]:
    with scratch_folder(data) as scratch, ExitStack() as stack:
        names = _unpack(file, scratch)
        if is_newer(scratch / FILE_NAME):
            raise BadInput("That backup was made by a newer Dice Station. Upgrade this one.")
        try:
            _check_tables(scratch / FILE_NAME)
            journal = stack.enter_context(closing(JournalReader(scratch)))
            _check_records(journal)
            notes = _checked_notes(journal)
        except (BadInput, sqlite3.Error, ValueError, TypeError, RecursionError) as error:
            message = "The journal in that backup is damaged. Nothing was changed."
            raise BadInput(message) from error
        yield Backup(scratch, journal, notes, names)


class _Pipe(io.BytesIO):
    """A file that hands on what is written to it. It has no position, so `ZipFile` never seeks."""

    def tell(self) -> int:
        raise io.UnsupportedOperation

    def take(self) -> bytes:
        taken = self.getvalue()
        self.seek(0)
        self.truncate()
        return taken


def _contents(data: Path, photos: bool) -> Iterator[tuple[str, IO[bytes]]]:
    with _copy_of_journal(data) as copy:
        yield FILE_NAME, copy
    for path in sorted(data.glob("*/*")):
        name = path.relative_to(data).as_posix()
        wanted = KEPT_FILE.fullmatch(name) and (photos or path.parent.name != "photos")
        if wanted and path.is_file():
            # The camera deletes old photographs at any time.
            with suppress(FileNotFoundError), path.open("rb") as file:
                yield name, file


@contextmanager
def _copy_of_journal(data: Path) -> Iterator[IO[bytes]]:
    """On the card if that leaves room for play, and otherwise in memory."""
    with ExitStack() as held:
        copy: IO[bytes] | None = None
        with closing(JournalReader(data)) as journal:
            if shutil.disk_usage(data).free > 2 * journal.path.stat().st_size:
                with suppress(OSError, BadInput):
                    path = held.enter_context(scratch_folder(data)) / FILE_NAME
                    journal.copy_to(path)
                    copy = held.enter_context(path.open("rb"))
            copy = copy or io.BytesIO(journal.as_bytes())
        yield copy


def _unpack(file: IO[bytes], folder: Path) -> list[str]:
    with _refusing_broken_zips():
        zip = ZipFile(file)
        names = list(dict.fromkeys(filter(KEPT_FILE.fullmatch, zip.namelist())))
        size = sum(zip.getinfo(name).file_size for name in (FILE_NAME, *names))
        most = min(LARGEST_UNPACKED, MOST_SHRINKAGE * file.seek(0, io.SEEK_END))
    if size > most or len(names) > MOST_FILES:
        raise BadInput("That unpacks to far more than a backup does. Nothing was changed.")
    if size > (room := shutil.disk_usage(folder).free // 2):
        raise BadInput(f"That unpacks to {size:,} bytes, and there is room for {room:,}.")
    with _refusing_broken_zips(), zip:
        zip.extractall(folder, (FILE_NAME, *names))
    return names


@contextmanager
def _refusing_broken_zips() -> Iterator[None]:
    broken = (BadZipFile, KeyError, EOFError, RuntimeError, ValueError, OverflowError, OSError)
    try:
        yield
    except (*broken, zlib.error, lzma.LZMAError) as error:
        raise BadInput("That is not a whole Dice Station backup. Nothing was changed.") from error


def _check_tables(path: Path) -> None:
    """Only our own tables are read, because a view or a computed column can run for ever."""
    with closing(connect(path, "ro")) as db:
        found = "SELECT sql FROM sqlite_schema WHERE lower(name) IN ('records', 'notes')"
        if [f"{sql};" in SCHEMA for (sql,) in db.execute(found)] != [True, True]:
            raise ValueError("these are not a journal's tables")


def _check_records(journal: JournalReader) -> None:
    for record in journal.records():
        checked(as_row(record))
        for named in filter(None, (record.about, record.replaces)):
            if (order := journal.order_of(named)) and order >= record.order:
                raise ValueError("a record names a later one, which could make a loop")


def _checked_notes(journal: JournalReader) -> dict[str, Any]:
    notes = journal.lasting_notes()
    for key, value in notes.items():
        kind = key.partition("/")[0]
        NOTES[kind].dump_json(NOTES[kind].validate_python(value, strict=True))
        if kind == "rules" and value.keys() != {"shipped", "own"}:
            raise ValueError(f"{key} lacks its game files")
    return notes
