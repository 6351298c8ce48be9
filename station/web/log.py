"""The referee's log: every record, newest first, and the ways to overrule one."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import StringConstraints

from rules.effects import OWED, Effect, Sheets, kind_of
from station.play import corrections
from station.play.clerk import Clerk
from station.store.records import AnyRecord, Played
from station.web.access import RefereeOnly, TheStation
from station.web.api import Body, State, act
from station.web.bridge import in_loop

PAGE = 25
MOST_CHANGES = 12

Reason = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]

router = APIRouter(prefix="/api/console", dependencies=[RefereeOnly])


class CorrectionBody(Body):
    record: str
    answer: int
    """Which answer, counting from 0."""
    text: str
    reason: Reason


class ForceBody(Body):
    target: str
    """An open question's id, or a record's."""
    headline: str
    reason: Reason


@router.get("/log")
async def log(station: TheStation, before: str = "") -> list[dict[str, Any]]:
    """A page of records. `before` is the id of the last one on the page before."""
    return await in_loop(station, lambda controller: log_page(controller.clerk, before))


@router.post("/correct")
async def correct(station: TheStation, body: CorrectionBody) -> State:
    arguments = body.record, body.answer, body.text, body.reason
    return await act(station, lambda controller: corrections.correct(controller.clerk, *arguments))


@router.get("/forcible")
async def forcible(station: TheStation, target: str) -> list[str]:
    return await in_loop(station, lambda controller: corrections.forcible(controller.clerk, target))


@router.post("/force")
async def force(station: TheStation, body: ForceBody) -> State:
    arguments = body.target, body.headline, body.reason
    return await act(station, lambda controller: corrections.force(controller.clerk, *arguments))


def log_page(clerk: Clerk, before: str) -> list[dict[str, Any]]:
    journal = clerk.journal
    records = journal.newest_first(PAGE, journal.record(before).order if before else None)
    if not records:
        return []
    voids = list(journal.voids_since(records[-1].order))
    reasons = {void.about: void.body.reason for void in voids}
    flagged = {id for void in voids for id in void.body.flagged}
    undone, run = journal.undone(), journal.current_run()
    return [
        {
            **_entry(record, clerk.sheets),
            "undone": record.id in undone,
            "undone_because": reasons.get(record.id, ""),
            "flagged": record.id in flagged,
            "archived": record.run != run,
        }
        for record in records
    ]


def _entry(record: AnyRecord, sheets: Sheets) -> dict[str, Any]:
    shown = ("title", "headline", "tone", "lines", "confided", "answers", "hidden", "amendment")
    entry = record.body.model_dump(include={*shown, "reason"}, exclude_unset=True)
    head = {"id": record.id, "kind": record.kind, "at": record.at, "station": record.station}
    who = _names(record.body.given.values(), sheets) if isinstance(record.body, Played) else []
    return {**head, **entry, "who": who, "changes": _changes(record.effects, sheets)}


def _names(given: Iterable[object], sheets: Sheets) -> list[str]:
    ids = (each for value in given for each in (value if isinstance(value, list) else [value]))
    return [sheets[id].get("name", id) for id in ids if isinstance(id, str) and id in sheets]


def _changes(effects: Sequence[Effect], sheets: Sheets) -> list[str]:
    shown = [
        effect for effect in effects if kind_of(effect.sheet) != OWED or effect.verb == "create"
    ]
    lines = [_change(effect, sheets) for effect in shown[:MOST_CHANGES]]
    return [*lines, f"and {len(shown) - len(lines)} more"] if len(shown) > len(lines) else lines


def _change(effect: Effect, sheets: Sheets) -> str:
    name = sheets.get(effect.sheet, {}).get("name", effect.sheet.partition("/")[2])
    field = effect.field.replace("_", " ")
    if effect.verb == "create":
        if "name" not in effect.value:
            return ", ".join(f"{key}: {value}" for key, value in effect.value.items())
        return f"{'Owed' if kind_of(effect.sheet) == OWED else 'Added'}: {effect.value['name']}"
    if effect.verb == "remove":
        return f"Removed: {name}"
    if effect.verb == "add":
        return f"{name}: {field} {effect.value:+}"
    return f"{name}: {field} {'cleared' if effect.value is None else f'set to {effect.value}'}"
