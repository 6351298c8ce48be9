"""Every result, in the order that all stations agree on, for programs and for spreadsheets."""

import csv
import json
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any, TextIO

from station.store.queries import JournalReader
from station.store.records import Ended, Record

COLUMNS = (
    "id", "run", "station", "time", "procedure", "who", "headline", "voided", "hidden",
    "amended", "reason", "sum", "answers", "given", "outcome",
)  # fmt: skip
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def results(journal: JournalReader) -> Iterator[tuple[Record[Ended], bool]]:
    """Each result, and whether it has been undone."""
    undone = journal.undone()
    return ((record, record.id in undone) for record in journal.results())


def write_json_lines(journal: JournalReader, file: TextIO) -> None:
    for record, voided in results(journal):
        facts = record.body.model_dump(include={"procedure", "given", "outcome"})
        line = {"id": record.id, "station": record.station, **facts, "voided": voided}
        file.write(f"{json.dumps(line)}\n")


def write_csv(journal: JournalReader, file: TextIO) -> None:
    file.write("\N{BYTE ORDER MARK}")  # Without it, Excel mangles accented names.
    writer = csv.writer(file)
    writer.writerow(COLUMNS)
    writer.writerows(map(_as_text, _row(*result)) for result in results(journal))


def _row(record: Record[Ended], voided: bool) -> tuple[str, ...]:
    body = record.body
    amendment = body.amendment
    return (
        record.id,
        record.run,
        record.station,
        datetime.fromtimestamp(record.at, UTC).isoformat(timespec="seconds"),
        body.procedure,
        ", ".join(_people(body.given)),
        body.headline,
        "yes" if voided else "no",
        "yes" if body.hidden else "no",
        amendment.how if amendment else "",
        amendment.reason if amendment else "",
        "; ".join(body.lines),
        "; ".join(answer.text for answer in body.answers),
        json.dumps(body.given, ensure_ascii=False),
        json.dumps(body.outcome, ensure_ascii=False),
    )


def _people(given: Mapping[str, Any]) -> Iterator[str]:
    for value in given.values():
        for each in value if isinstance(value, list) else [value]:
            if isinstance(each, str) and each.startswith("character/"):
                yield each.removeprefix("character/")


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. An apostrophe stops it."""
    return f"'{cell}" if cell.lstrip(" ").startswith(FORMULA_STARTS) else cell
