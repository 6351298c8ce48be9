"""Every question that can be asked of a journal, each as a named query.

A record has an *order*, which is the same on every station, and a *position*, which counts the
records as they arrived here. Any number of readers, in any process, may read beside the writer.
"""

import json
import re
import sqlite3
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from rules.errors import BadInput, quoted
from station.store.history import Consequence, History, Undo, history_of
from station.store.opening import connect, is_emptied
from station.store.records import (
    FIRST_RUN,
    Abandoned,
    Answer,
    AnyRecord,
    Change,
    Edited,
    Ended,
    Order,
    Record,
    RunBegan,
    Voided,
    is_a,
)
from station.store.schema import (
    COLUMNS,
    CORRECTS,
    FILE_NAME,
    FORMAT,
    answers_from,
    change_from,
    record_from,
)
from station.store.steps import STEP_BODIES, Step

LASTING_NOTES = re.compile(r"pin|secret|served|stations|rules/.*")
"""The notes that still hold in a journal rebuilt from this one's records."""

_IN_ORDER = "ORDER BY clock, writer, seq"
_BETWEEN = "position > ? AND position <= ?"
_COUNTED_AT_ONCE = 2000
_PLAY_THAT_COUNTS = """(kind = 'ended'
    OR kind = 'abandoned' AND json_extract(body, '$.amendment.in_place') IS NOT 1)"""
"""Any but a dropped correction, which repeats the answers of a result that still stands."""


class LikePlays(NamedTuple):
    """The answers of a play, and how many plays at one station had just those."""

    station: str
    answers: tuple[Answer, ...]
    plays: int


class RecordPlace(NamedTuple):
    """Where a record stands, without its contents."""

    position: int
    writer: str
    seq: int
    clock: int


class JournalReader:
    def __init__(self, folder: Path, mode: str = "ro") -> None:
        self.path = folder / FILE_NAME
        self._history: History | None = None
        self._history_at = 0
        if is_emptied(folder):  # Opening it would make SQLite delete its write-ahead log.
            raise BadInput(f"{self.path} has been emptied. Restore a backup.")
        if mode == "ro" and not self.path.is_file():
            raise BadInput(f"There is no journal in {folder}. Is it a station's data folder?")
        try:
            self._db = connect(self.path, mode)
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

    def results(self) -> Iterator[Record[Ended]]:
        return self._records(f"kind = 'ended' {_IN_ORDER}")

    def earlier_versions(self, record: Record[Ended]) -> list[Record[Ended]]:
        """The results that this one corrects, back to the roll as it was first made."""
        earlier = []
        while record.replaces and is_a(replaced := self.find(record.replaces), Ended):
            earlier.append(record := replaced)
        return earlier

    def corrections_of(self, result: Record[Ended]) -> Iterator[Record[Ended]]:
        replaces = f"{CORRECTS} AND json_extract(body, '$.amendment.replaces') = ?"
        return self._records(f"kind = 'ended' AND {replaces}", result.id)

    def edits(self, run: str) -> Iterator[Record[Edited]]:
        return self._records(f"kind = 'edited' AND run = ? {_IN_ORDER}", run)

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

    # For the fold

    def history(self) -> History:
        """It is the same object for as long as no arriving record changes it."""
        last, known = self.last_position(), self._history
        query = f"SELECT writer || '-' || seq, kind, about FROM records WHERE {_BETWEEN}"
        if known is None or any(
            kind == "voided" or known.touches(id, about)
            for id, kind, about in self._db.execute(query, (self._history_at, last))
        ):
            known = self.history_if()
        self._history, self._history_at = known, last
        return known

    def history_if(self, *drafts: AnyRecord, before: Order | None = None) -> History:
        """The history with these records added, or as it was `before` a place in the order."""
        columns = "clock, writer, seq, about, json_extract(body, '$.replaced_by')"
        query = f"SELECT {columns} FROM records INDEXED BY records_voids WHERE kind = 'voided'"
        undos = [Undo(row[:3], *row[3:]) for row in self._db.execute(query)]
        undos += [
            Undo(d.order, str(d.about), d.body.replaced_by) for d in drafts if is_a(d, Voided)
        ]
        drafted = {draft.id: draft for draft in drafts}
        return history_of(
            (undo for undo in undos if not before or undo.order < before),
            lambda id: drafted.get(id) or self.find(id),
            self.caused_by,
        )

    def undone(self) -> set[str]:
        return self.history().undone

    def caused_by(self, id: str) -> list[Consequence]:
        columns = "writer || '-' || seq, json_extract(body, '$.settles')"
        query = f"SELECT {columns} FROM records WHERE about = ? AND kind = 'ended'"
        return list(map(Consequence._make, self._db.execute(query, (id,))))

    def is_revealed(self, id: str) -> bool:
        """Whether the referee has revealed this secret record, and not undone that."""
        return any(
            r.id not in self.undone() for r in self._records("about = ? AND kind = 'edited'", id)
        )

    def order_of(self, id: str) -> Order | None:
        writer, _, seq = id.rpartition("-")
        query = "SELECT clock, writer, seq FROM records WHERE writer = ? AND seq = ?"
        order: Order | None = self._db.execute(query, (writer, seq)).fetchone()
        return order

    def changes_after(self, order: Order, run: str, most: int) -> Iterator[tuple[Order, Change]]:
        """The places of the run's next few results and edits, each with what it changes."""
        secrecy = "iif(body GLOB '*secrecy*', json_extract(body, '$.secrecy'), NULL)"
        query = f"SELECT clock, writer, seq, effects, {secrecy} FROM records"
        wanted = "(clock, writer, seq) > (?, ?, ?) AND run = ? AND kind != 'run'"
        rows = self._db.execute(f"{query} WHERE {wanted} {_IN_ORDER} LIMIT ?", (*order, run, most))
        # Each is parsed only when it is wanted: a list of them all keeps the collector busy.
        return (
            ((clock, writer, seq), change_from(effects, secrecy))
            for clock, writer, seq, effects, secrecy in rows.fetchall()
        )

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

    def arrived_answers(self, after: int, until: int, run: str) -> Iterator[LikePlays]:
        """Plays that were answered alike mostly come as one, which saves parsing each."""
        return self._answered(f"{_BETWEEN} AND run = ?", after, until, run)

    def answers_of(self, id: str, until: int, run: str) -> LikePlays | None:
        """One record's part in `arrived_answers`, if it has any."""
        writer, _, seq = id.rpartition("-")
        where = "writer = ? AND seq = ? AND position <= ? AND run = ?"
        return next(self._answered(where, writer, seq, until, run), None)

    def arrived_changes(self, after: int, until: int, station: str) -> Iterator[AnyRecord]:
        """One station's records that change a sheet or correct a result."""
        changes = f"station = ? AND (effects NOT NULL OR {CORRECTS})"
        return self._records(f"{_BETWEEN} AND {changes}", after, until, station)

    def arrived_news(self, after: int, until: int, writers: tuple[str, str]) -> Iterator[AnyRecord]:
        """These writers' records, and anyone's undos and corrections."""
        news = f"(kind = 'voided' OR writer IN (?, ?) OR {CORRECTS})"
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

    def stations_with_records(self, after: int) -> list[str]:
        query = "SELECT DISTINCT station FROM records WHERE position > ?"
        return [name for (name,) in self._db.execute(query, (after,))]

    def procedures_played(self) -> list[str]:
        procedure = "json_extract(body, '$.procedure')"
        query = f"SELECT DISTINCT {procedure} FROM records WHERE kind = 'ended'"
        return [name for (name,) in self._db.execute(f"{query} AND json_valid(body)")]

    def public_arguments(self, procedure: str, after: int) -> list[tuple[str, dict[str, Any]]]:
        """The id and arguments of each result of a procedure that was not secret, latest first."""
        query = "SELECT writer || '-' || seq, json_extract(body, '$.given') FROM records"
        public = "json_extract(body, '$.procedure') = ? AND NOT json_extract(body, '$.hidden')"
        where = f"position > ? AND kind = 'ended' AND {public} ORDER BY position DESC"
        rows = self._db.execute(f"{query} WHERE {where}", (after, procedure))
        return [(id, json.loads(given)) for id, given in rows]

    def public_results(self, station: str, after: int, most: int) -> list[Record[Ended]]:
        """A station's results in this run that were not secret, latest first."""
        ours = "position > ? AND kind = 'ended' AND +station = ? AND +run = ?"
        where = f"{ours} AND NOT json_extract(body, '$.hidden') ORDER BY position DESC LIMIT ?"
        return list(self._records(where, after, station, self.current_run(), most))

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
        began = "SELECT ifnull(max(position), 0) FROM steps WHERE kind = 'began' AND hidden = ?1"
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

    def as_bytes(self) -> bytes:
        """The same copy, in memory."""
        return self._db.serialize()

    def _records(self, where: str, *values: object) -> Iterator[Record[Any]]:
        rows = self._db.execute(f"SELECT {COLUMNS} FROM records WHERE {where}", values)
        return map(record_from, rows)

    def _answered(self, where: str, *values: object) -> Iterator[LikePlays]:
        query = "SELECT station, json_extract(body, '$.answers') FROM records"
        rows = self._db.execute(f"{query} WHERE {where} AND {_PLAY_THAT_COUNTS}", values)
        # GROUP BY would sort them all, which takes twice as long, and a file on the card.
        while alike := Counter(rows.fetchmany(_COUNTED_AT_ONCE)):
            for (station, answers), plays in alike.items():
                yield LikePlays(station, answers_from(answers), plays)

    def _entries(self, where: str, *values: object) -> Iterator[RecordPlace]:
        query = f"SELECT position, writer, seq, clock FROM records WHERE {where}"
        return map(RecordPlace._make, self._db.execute(query, values))

    def _one(self, query: str, *values: object) -> Any:
        row = self._db.execute(query, values).fetchone()
        return row[0] if row else None
