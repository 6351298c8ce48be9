"""The referee's log: every record, newest first."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from rules.answers import read_counts
from rules.effects import Sheets, sheets_named
from rules.pieces import Tally
from rules.stored_asks import stored_ask
from rules.table import Tone
from station.play.clerk import Clerk
from station.play.corrections import outdated_results
from station.play.secrecy import UNSEEN
from station.play.sheet_words import SheetWords
from station.store.history import History
from station.store.queries import JournalReader
from station.store.records import Amendment, Answer, AnyRecord, Ended, Played, Voided, is_a
from station.web.access import RefereeOnly, TheStation
from station.web.station_calls import in_loop

PAGE = 25
SHOWN_AS_STORED = {
    "title",
    "headline",
    "tone",
    "lines",
    "confided",
    "hidden",
    "amendment",
    "reason",
}


router = APIRouter(prefix="/api/console", dependencies=[RefereeOnly])


class LoggedAnswer(Answer):
    tallies: tuple[Tally, ...]
    """What each number stands for, if the answer is counts. Otherwise there are none."""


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
    answers: tuple[LoggedAnswer, ...] = ()
    hidden: bool = False
    amendment: Amendment | None = None
    reason: str = ""


@router.get("/log", response_model_exclude_unset=True)
async def log(station: TheStation, before: str = "") -> list[LogEntry]:
    """A page of records. `before` is the id of the last one on the page before."""
    return await in_loop(station, lambda controller: log_page(controller.clerk, before))


def log_page(clerk: Clerk, before: str) -> list[LogEntry]:
    journal = clerk.journal
    records = journal.newest_first(PAGE, journal.record(before).order if before else None)
    history, run = journal.history(), journal.current_run()
    flagged = outdated_results(journal, records)
    words, entries = SheetWords(clerk.library, clerk.sheets), []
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
                changes=words.effects(record.effects),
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
    return {"headline": headline, "title": target.body.known().get("reason", "") if target else ""}


def _stored_fields(record: AnyRecord) -> dict[str, Any]:
    body = record.body
    fields = {name: value for name, value in body.known().items() if name in SHOWN_AS_STORED}
    if isinstance(body, Played) and body.answers:
        fields["answers"] = [LoggedAnswer(**a.known(), tallies=_tallies(a)) for a in body.answers]
    return fields


def _tallies(answer: Answer) -> tuple[Tally, ...]:
    """A game's own counts are not stored with their names, so those are only numbered."""
    counts = (read_counts(answer.text) if answer.shape.is_chance else None) or ()
    ask = stored_ask(answer.shape, answer.bag, answer.names)
    if ask and len(ask.tallies) == len(counts):
        return ask.tallies
    return tuple(Tally(f"Count {at + 1}", sum(answer.shape.counts)) for at in range(len(counts)))


def _people(record: AnyRecord, sheets: Sheets) -> list[str]:
    given = record.body.given.values() if isinstance(record.body, Played) else ()
    return [sheets[id].get("name", id) for id in sheets_named(given) if id in sheets]
