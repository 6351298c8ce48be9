"""The journal's tables, and how a record is written to a row of them and read back."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from pydantic_core import from_json

from rules.effects import Effect
from station.store.records import BODIES, Answer, AnyRecord, Change, Record, Secrecy

FILE_NAME = "journal.sqlite"
FORMAT = 1
SHORT_EFFECTS = 200

SCHEMA = f"""
BEGIN;
CREATE TABLE records (
    position INTEGER PRIMARY KEY,
    writer TEXT NOT NULL, seq INTEGER NOT NULL, clock INTEGER NOT NULL,
    run TEXT NOT NULL, station TEXT NOT NULL, at REAL NOT NULL,
    kind TEXT NOT NULL, about TEXT, effects TEXT, body TEXT NOT NULL,
    UNIQUE (writer, seq)
);
CREATE INDEX records_in_order ON records (clock, writer, seq);
CREATE INDEX records_about ON records (clock, writer, seq, kind, about) WHERE about IS NOT NULL;
CREATE INDEX records_caused ON records (about, kind, writer, seq) WHERE about IS NOT NULL;
CREATE INDEX records_voids ON records (about) WHERE kind = 'voided';
CREATE INDEX records_runs ON records (clock, writer, seq) WHERE kind = 'run';
CREATE TABLE steps (
    position INTEGER PRIMARY KEY, kind TEXT NOT NULL, hidden INTEGER NOT NULL, body TEXT NOT NULL
);
CREATE INDEX steps_began ON steps (hidden, position) WHERE kind = 'began';
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
COLUMNS = "writer, seq, clock, run, station, at, kind, about, effects, body"
CORRECTS = """instr(body, '"replaces"')"""
LATER_INDEXES = (
    f"CREATE INDEX IF NOT EXISTS records_corrections ON records (clock) WHERE {CORRECTS}"
)
"""Made when a journal is opened. They only save time, so they are no part of its format."""


def to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def effects_from(text: str | None) -> list[Effect]:
    return list(map(Effect._make, from_json(text))) if text else []


def answers_from(text: str) -> tuple[Answer, ...]:
    return tuple(map(Answer.model_validate, from_json(text)))


def change_from(effects: str | None, secrecy: str | None) -> Change:
    if not secrecy and len(effects or "") <= SHORT_EFFECTS:
        return _short_change(effects)
    return Change(effects_from(effects), Secrecy.model_validate_json(secrecy) if secrecy else None)


@lru_cache(maxsize=1024)
def _short_change(effects: str | None) -> Change:
    """Nine in ten are repeats, such as one more stress, and parsing is a fifth of a fold."""
    return Change(effects_from(effects))


def row_of(r: AnyRecord) -> tuple[object, ...]:
    effects = to_json(r.effects) if r.effects else None
    head = r.writer, r.seq, r.clock, r.run, r.station, r.at, r.kind, r.about
    return *head, effects, to_json(r.body.as_json())


def record_from(row: Sequence[Any]) -> Record[Any]:
    """Raises `ValueError` for a row that has been garbled."""
    writer, seq, clock, run, station, at, kind, about, effects, text = row
    if kind not in BODIES:
        raise ValueError(f"no record is of the kind {kind!r}")
    body = BODIES[kind].model_validate_json(text)
    return Record(writer, seq, clock, run, station, at, about, effects_from(effects), body)
