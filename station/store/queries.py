"""Every question that can be asked of a journal, each as a named query.

A record has an *order*, which is the same on every station, and a *position*, which counts the
records as they arrived here. Any number of readers, in any process, may read beside the writer.
"""

import json
import re
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from rules.effects import Effect
from rules.errors import BadInput, quoted
from station.store.records import (
    FIRST_RUN,
    Abandoned,
    AnyRecord,
    Edited,
    Ended,
    Order,
    Record,
    RunBegan,
    Voided,
    is_a,
)
from station.store.schema import COLUMNS, FILE_NAME, FORMAT, effects_from, record_from
from station.store.steps import STEP_BODIES, Step

LASTING_NOTES = re.compile(r"pin|secret|served|rules/.*")
"""The notes that still hold in a journal rebuilt from this one's records."""

_IN_ORDER = "ORDER BY clock, writer, seq"
_BETWEEN = "position > ? AND position <= ?"
_CORRECTS = """instr(body, '"replaces"')"""


class RecordPlace(NamedTuple):
    """Where a record stands, without its contents."""

    position: int
    writer: str
    seq: int
    clock: int


class JournalReader:
    def __init__(self, folder: Path, mode: str = "ro") -> None:
        self.path = folder / FILE_NAME
        if mode == "ro" and not self.path.is_file():
            raise BadInput(f"There is no journal in {folder}. Is it a station's data folder?")
        try:
            uri = f"{self.path.absolute().as_uri()}?mode={mode}"
            self._db = sqlite3.connect(uri, uri=True, check_same_thread=False)
            self._format = self._one("PRAGMA user_version")
        except sqlite3.Error as error:
            raise BadInput(f"Cannot open {self.path}: {error}. It is left as it is.") from error
        if self._format > FORMAT:
            raise BadInput(f"{self.path} was written by a newer Dice Station. Upgrade this one.")

    def close(self) -> None:
        self._db.close()

    # Records, in the order that all stations agree on

    def find(self, id: str) -> AnyRecord | None:
        writer, _, seq = id.rpartition("-")
        return next(self._records("writer = ? AND seq = ?", writer, seq), None)

    def record(self, id: str) -> AnyRecord:
        if record := self.find(id):
            return record
        raise BadInput(f"There is no record {quoted(id)}.")

    def records(self) -> Iterator[AnyRecord]:
        return self._records(f"1 {_IN_ORDER}")

    def newest_first(self, most: int, before: Order | None = None) -> list[AnyRecord]:
        where = "(clock, writer, seq) < (?, ?, ?)" if before else "1"
        newest = "ORDER BY clock DESC, writer DESC, seq DESC LIMIT ?"
        return list(self._records(f"{where} {newest}", *before or (), most))

    def results(self, after_clock: int = 0) -> Iterator[Record[Ended]]:
        return self._records(f"kind = 'ended' AND clock > ? {_IN_ORDER}", after_clock)

    def earlier_versions(self, record: Record[Ended]) -> list[Record[Ended]]:
        """The results that this one corrects, back to the roll as it was first made."""
        earlier = []
        while record.replaces and is_a(replaced := self.find(record.replaces), Ended):
            earlier.append(record := replaced)
        return earlier

    def edits(self, run: str) -> Iterator[Record[Edited]]:
        return self._records(f"kind = 'edited' AND run = ? {_IN_ORDER}", run)

    def voids_since(self, order: Order) -> Iterator[Record[Voided]]:
        voids = "about IS NOT NULL AND kind = 'voided'"
        return self._records(f"(clock, writer, seq) >= (?, ?, ?) AND {voids} {_IN_ORDER}", *order)

    def written_by(self, writer: str, after: int, most: int = -1) -> list[AnyRecord]:
        """One writer's records whose sequence numbers come after that one."""
        return list(
            self._records("writer = ? AND seq > ? ORDER BY seq LIMIT ?", writer, after, most)
        )

    def last_seq(self, writer: str) -> int:
        return self._one("SELECT max(seq) FROM records WHERE writer = ?", writer) or 0

    def last_clock(self) -> int:
        return self._one("SELECT max(clock) FROM records") or 0

    # Runs

    def current_run(self) -> str:
        latest = self._one("SELECT max(CAST(run AS INTEGER)) FROM records WHERE kind = 'run'")
        return str(latest or FIRST_RUN)

    def run_beginnings(self, run: str | None = None) -> list[Record[RunBegan]]:
        """Of one run, or of all. Stations that were cut off may each have begun the same run."""
        return list(self._records(f"kind = 'run' AND run = ifnull(?, run) {_IN_ORDER}", run))

    def has_records_in(self, run: str) -> bool:
        return bool(self._one("SELECT 1 FROM records WHERE run = ? AND kind != 'run' LIMIT 1", run))

    def results_by_run(self) -> dict[str, int]:
        query = "SELECT run, count(*) FROM records WHERE kind = 'ended' GROUP BY run"
        return dict(self._db.execute(query).fetchall())

    # Effects, for the fold

    def undone(self) -> set[str]:
        """The ids of voided records, and of every roll that one of them caused."""
        query = """
            WITH RECURSIVE undone (id) AS (
                SELECT about FROM records WHERE kind = 'voided'
                UNION
                SELECT writer || '-' || seq FROM undone JOIN records ON about = id
                WHERE kind != 'voided'
            ) SELECT id FROM undone"""
        return {id for (id,) in self._db.execute(query)}

    def effects(self, run: str, before: Order | None = None) -> Iterator[tuple[str, list[Effect]]]:
        """Each record's id and effects, in order. Far quicker than reading whole records.

        The records that began the run come first. Several stations may each have begun it, and
        the sheets that one of them set out must not wipe what was played at another.
        """
        yield from ((record.id, list(record.effects)) for record in self.run_beginnings(run))
        query = "SELECT writer, seq, effects FROM records WHERE effects NOT NULL AND run = ?"
        early = "AND (clock, writer, seq) < (?, ?, ?)" if before else ""
        rows = self._db.execute(
            f"{query} AND kind != 'run' {early} {_IN_ORDER}", (run, *(before or ()))
        )
        yield from ((f"{writer}-{seq}", effects_from(effects)) for writer, seq, effects in rows)

    def effects_after(self, order: Order, run: str, most: int) -> list[tuple[Order, list[Effect]]]:
        """The next few records' places in the order, each with what it changes during this run."""
        changes = "iif(run = ? AND kind != 'run', effects, NULL)"
        query = f"SELECT clock, writer, seq, {changes} FROM records"
        after = f"WHERE (clock, writer, seq) > (?, ?, ?) {_IN_ORDER} LIMIT ?"
        rows = self._db.execute(f"{query} {after}", (run, *order, most))
        return [((clock, writer, seq), effects_from(text)) for clock, writer, seq, text in rows]

    # Records by position, for whatever follows the journal as it grows

    def last_position(self) -> int:
        return self._one("SELECT max(position) FROM records") or 0

    def arrived(self, after: int, until: int) -> Iterator[AnyRecord]:
        return self._records(_BETWEEN, after, until)

    def arrived_plays(
        self, after: int, until: int, run: str
    ) -> Iterator[Record[Ended | Abandoned]]:
        played = "kind IN ('ended', 'abandoned') AND run = ?"
        return self._records(f"{_BETWEEN} AND {played}", after, until, run)

    def arrived_changes(self, after: int, until: int, station: str) -> Iterator[AnyRecord]:
        """One station's records that change a sheet or correct a result."""
        changes = f"station = ? AND (effects NOT NULL OR {_CORRECTS})"
        return self._records(f"{_BETWEEN} AND {changes}", after, until, station)

    def arrived_news(self, after: int, until: int, writers: tuple[str, str]) -> Iterator[AnyRecord]:
        """These writers' records, and anyone's undos and corrections."""
        news = f"(kind = 'voided' OR writer IN (?, ?) OR {_CORRECTS})"
        return self._records(f"{_BETWEEN} AND {news}", after, until, *writers)

    def has_undo_or_new_run_after(self, position: int) -> bool:
        query = "SELECT 1 FROM records WHERE position > ? AND kind IN ('voided', 'run') LIMIT 1"
        return bool(self._one(query, position))

    def result_positions(self, after: int, station: str, writer: str | None = None) -> list[int]:
        """Of the results made at a station or, with `writer`, during one start of it."""
        made = "kind = 'ended' AND station = ? AND writer = ifnull(?, writer)"
        query = f"SELECT position FROM records WHERE position > ? AND {made}"
        return [position for (position,) in self._db.execute(query, (after, station, writer))]

    def stations_with_results(self, after: int, run: str) -> list[str]:
        query = "SELECT DISTINCT station FROM records WHERE position > ? AND kind = 'ended'"
        return [name for (name,) in self._db.execute(f"{query} AND run = ?", (after, run))]

    def referees_acts(
        self, after: int, most: int
    ) -> list[tuple[int, Record[Edited | Voided | RunBegan]]]:
        """The latest edits, undos and new runs, each with its position."""
        acts = "position > ? AND kind IN ('edited', 'voided', 'run') ORDER BY position DESC LIMIT ?"
        query = f"SELECT position, {COLUMNS} FROM records WHERE {acts}"
        return [(row[0], record_from(row[1:])) for row in self._db.execute(query, (after, most))]

    # Which records are held, for comparing journals

    def writers(self, until: int) -> list[tuple[str, int, int]]:
        """Each writer, its last sequence number, and how many of its records are held."""
        # The + keeps SQLite on the index of writers, which spares it reading the records.
        query = "SELECT writer, max(seq), count(*) FROM records WHERE +position <= ?"
        return self._db.execute(f"{query} GROUP BY writer", (until,)).fetchall()

    def seqs(self, writer: str, until: int) -> list[int]:
        query = "SELECT seq FROM records WHERE +position <= ? AND writer = ?"
        return [seq for (seq,) in self._db.execute(query, (until, writer))]

    def clock_of(self, writer: str, seq: int) -> int:
        return int(self._one("SELECT clock FROM records WHERE writer = ? AND seq = ?", writer, seq))

    def entries_arrived(self, after: int) -> Iterator[RecordPlace]:
        return self._entries("position > ? ORDER BY position", after)

    def entries_after(self, order: Order) -> Iterator[RecordPlace]:
        return self._entries(f"(clock, writer, seq) > (?, ?, ?) {_IN_ORDER}", *order)

    def record_and_size(self, position: int) -> tuple[AnyRecord, int]:
        """The size is the length of its stored JSON."""
        query = f"SELECT {COLUMNS} FROM records WHERE position = ?"
        *_, effects, body = row = self._db.execute(query, (position,)).fetchone()
        return record_from(row), len(body) + len(effects or "")

    # What this station keeps for itself

    def latest_steps(self, hidden: bool) -> list[Step]:
        """The steps of the procedure that began last, in front of or behind the screen."""
        began = "SELECT max(position) FROM steps WHERE kind = 'began' AND hidden = ?1"
        query = f"SELECT kind, body FROM steps WHERE position >= ({began}) AND hidden = ?1"
        rows = self._db.execute(f"{query} ORDER BY position", (hidden,))
        return [Step(hidden, STEP_BODIES[kind].model_validate_json(body)) for kind, body in rows]

    def note(self, key: str) -> Any:
        """A value that is not shared, such as the PIN or a snapshot. None if it is unset."""
        return json.loads(self._one("SELECT value FROM notes WHERE key = ?", key) or "null")

    def lasting_notes(self) -> dict[str, Any]:
        rows = self._db.execute("SELECT key, value FROM notes")
        return {key: json.loads(value) for key, value in rows if LASTING_NOTES.fullmatch(key)}

    def copy_to(self, path: Path) -> None:
        """Write the journal, as it stands at one moment, to one file."""
        try:
            self._db.execute("VACUUM INTO ?", (str(path),))
        except sqlite3.Error as error:
            raise BadInput(f"Cannot copy the journal: {error}.") from error

    def _records(self, where: str, *values: object) -> Iterator[Record[Any]]:
        rows = self._db.execute(f"SELECT {COLUMNS} FROM records WHERE {where}", values)
        return map(record_from, rows)

    def _entries(self, where: str, *values: object) -> Iterator[RecordPlace]:
        query = f"SELECT position, writer, seq, clock FROM records WHERE {where}"
        return map(RecordPlace._make, self._db.execute(query, values))

    def _one(self, query: str, *values: object) -> Any:
        row = self._db.execute(query, values).fetchone()
        return row[0] if row else None
