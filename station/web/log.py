"""The referee's log: every record, newest first, and the ways to overrule one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, StringConstraints

from rules.effects import Sheets, sheets_named
from rules.table import Tone
from station.play import corrections, revealing
from station.play.clerk import Clerk
from station.play.corrections import Revision
from station.play.preview import Preview, preview
from station.play.secrecy import UNSEEN
from station.runtime.controller import Controller
from station.slow import Slow
from station.store.history import History
from station.store.queries import JournalReader
from station.store.records import Amendment, Answer, AnyRecord, Ended, Played, Voided, is_a
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body
from station.web.change_words import changes_in_words, effects_in_words
from station.web.play import CorrectionBody, UndoBody
from station.web.station_calls import act, in_loop, revise, slowly_in_loop
from station.web.view_json import ViewJson

PAGE = 25
SHOWN_AS_STORED = {
    "title",
    "headline",
    "tone",
    "lines",
    "confided",
    "answers",
    "hidden",
    "amendment",
    "reason",
}

Reason = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]

router = APIRouter(prefix="/api/console", dependencies=[RefereeOnly])


class RecordBody(Body):
    record: str


class ForceBody(Body):
    target: str
    """An open question's id, or a record's."""
    headline: str
    reason: Reason


@dataclass(frozen=True)
class PreviewJson(Preview):
    changes_in_words: Sequence[str] = ()


class LogEntry(BaseModel):
    """A record. The fields with defaults are sent only if its kind has them."""

    id: str
    kind: str
    at: float
    station: str
    who: list[str]
    changes: list[str]
    undone: bool
    undone_because: str
    undone_by: str | None
    replaced: bool
    """Whether a correction or a forced result was stored in its place."""
    replacing_undo: str | None
    """The undo that was stored with this correction. Undoing that takes the correction back."""
    part_of_correction: bool
    """Whether this is such an undo. It says nothing that the correction does not."""
    flagged: bool
    archived: bool
    secret: bool
    title: str = ""
    headline: str = ""
    tone: Tone = "neutral"
    lines: tuple[str, ...] = ()
    confided: tuple[str, ...] = ()
    answers: tuple[Answer, ...] = ()
    hidden: bool = False
    amendment: Amendment | None = None
    reason: str = ""


@router.get("/log", response_model_exclude_unset=True)
async def log(station: TheStation, before: str = "") -> list[LogEntry]:
    """A page of records. `before` is the id of the last one on the page before."""
    return await in_loop(station, lambda controller: log_page(controller.clerk, before))


@router.get("/forcible")
async def forcible(station: TheStation, target: str) -> list[str]:
    return await slowly_in_loop(station, lambda c: corrections.forcible(c.clerk, target))


@router.post("/force")
async def force(station: TheStation, body: ForceBody) -> ViewJson:
    return await revise(station, partial(_plan, body))


@router.post("/preview")
async def preview_revision(
    station: TheStation, body: CorrectionBody | ForceBody | UndoBody
) -> PreviewJson:
    """What `/api/correct`, `/api/console/force` or `/api/undo` would do with this body."""

    def work(controller: Controller) -> Slow[PreviewJson]:
        clerk = controller.clerk
        found = yield from preview(clerk, (yield from _plan(body, clerk)))
        return PreviewJson(**vars(found), changes_in_words=changes_in_words(clerk, found.changes))

    return await slowly_in_loop(station, work)


@router.post("/reveal")
async def reveal(station: TheStation, body: RecordBody) -> ViewJson:
    return await act(station, lambda controller: revealing.reveal(controller.clerk, body.record))


@router.post("/put-away")
async def put_away(station: TheStation, body: RecordBody) -> ViewJson:
    return await act(station, lambda controller: revealing.put_away(controller.clerk, body.record))


def _plan(body: CorrectionBody | ForceBody | UndoBody, clerk: Clerk) -> Slow[Revision]:
    match body:
        case CorrectionBody():
            return corrections.correcting(clerk, body.record, body.answer, body.text, body.reason)
        case ForceBody():
            return corrections.forcing(clerk, body.target, body.headline, body.reason)
        case UndoBody():
            return corrections.undoing(clerk, body.record, body.reason)


def log_page(clerk: Clerk, before: str) -> list[LogEntry]:
    journal = clerk.journal
    records = journal.newest_first(PAGE, journal.record(before).order if before else None)
    history, run = journal.history(), journal.current_run()
    flagged = _flagged(journal, records)
    entries = []
    for record in records:
        undo = next(
            filter(None, (journal.find(u.id) for u in history.undos.get(record.id, ()))), None
        )
        secret = record.change.secrecy == UNSEEN and not journal.is_revealed(record.id)
        entries.append(
            LogEntry(
                id=record.id,
                kind=record.kind,
                at=record.at,
                station=record.station,
                who=_people(record, clerk.sheets),
                changes=effects_in_words(clerk, record.effects),
                **_stored_fields(record),
                **_undo_in_words(journal, record),
                undone=record.id in history.undone or bool(undo),
                undone_because=undo.body.reason if is_a(undo, Voided) else "",
                undone_by=undo.id if undo else None,
                replaced=is_a(undo, Voided) and bool(undo.body.replaced_by),
                replacing_undo=_replacing_undo(history, record),
                part_of_correction=is_a(record, Voided) and bool(record.body.replaced_by),
                flagged=record.id in flagged,
                archived=record.run != run,
                secret=secret,
            )
        )
    return entries


def _replacing_undo(history: History, record: AnyRecord) -> str | None:
    undos = history.undos.get(record.replaces or "", ())
    return next((undo.id for undo in undos if undo.replaced_by == record.id), None)


def _undo_in_words(journal: JournalReader, record: AnyRecord) -> dict[str, Any]:
    """An undo's `headline` says what it did, and its `title` what to."""
    if not is_a(record, Voided):
        return {}
    headline, target = "Undo", journal.find(record.about or "")
    if is_a(target, Voided):
        headline, target = "Put back", journal.find(target.about or "")
    if is_a(target, Ended):
        return {"headline": headline, "title": f"{target.body.title}: {target.body.headline}"}
    return {"headline": headline, "title": getattr(target and target.body, "reason", "")}


def _flagged(journal: JournalReader, page: Sequence[AnyRecord]) -> set[str]:
    """Results that read a sheet as an earlier record had left it, before that one was changed."""
    history, flagged = journal.history(), set[str]()
    for id, undos in history.undos.items():
        if not page or undos[0].order < page[-1].order or not (taken := journal.find(id)):
            continue
        standing = journal.find(history.standing_version(id) or "")
        kept = standing.effects if standing else ()
        changed = {e.sheet for e in (*taken.effects, *kept) if (e in kept) != (e in taken.effects)}
        flagged.update(
            record.id
            for record in page
            if is_a(record, Ended) and taken.order < record.order < undos[0].order
            if changed.intersection(record.body.read)
        )
    return flagged


def _stored_fields(record: AnyRecord) -> dict[str, Any]:
    shown = record.body.model_fields_set & SHOWN_AS_STORED
    return {name: value for name, value in record.body if name in shown}


def _people(record: AnyRecord, sheets: Sheets) -> list[str]:
    given = record.body.given.values() if isinstance(record.body, Played) else ()
    return [sheets[id].get("name", id) for id in sheets_named(given) if id in sheets]
