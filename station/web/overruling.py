"""The referee's last word: correcting, forcing, undoing and revealing a result."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter
from pydantic import StringConstraints

from station.app.station import Station
from station.play import corrections, revealing
from station.play.clerk import Clerk
from station.play.corrections import Revision
from station.play.preview import Preview, preview
from station.play.sheet_words import SheetWords
from station.runtime.controller import Controller
from station.slow import Slow
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body, Reason, RecordBody
from station.web.station_calls import act, slowly_in_loop
from station.web.view_json import ViewJson

NeededReason = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)
]

router = APIRouter(prefix="/api", dependencies=[RefereeOnly])


class CorrectionBody(Body):
    record: str
    answer: int
    """Which of that result's answers, counting from 0."""
    text: str
    reason: Reason = ""


class UndoBody(Body):
    record: str | None = None
    reason: Reason = ""


class ForceBody(Body):
    target: str
    """An open question's id, or a record's."""
    headline: str
    reason: NeededReason


@dataclass(frozen=True)
class PreviewJson(Preview):
    changes_in_words: Sequence[str] = ()


@router.post("/undo")
async def undo(station: TheStation, body: UndoBody) -> ViewJson:
    """Undo a record: by default, the result that is on show."""
    return await _carry_out(station, body)


@router.post("/correct")
async def correct(station: TheStation, body: CorrectionBody) -> ViewJson:
    """Replace one answer of a finished result."""
    return await _carry_out(station, body)


@router.get("/console/forcible")
async def forcible(station: TheStation, target: str) -> list[str]:
    return await slowly_in_loop(station, lambda c: corrections.forcible(c.clerk, target))


@router.post("/console/force")
async def force(station: TheStation, body: ForceBody) -> ViewJson:
    return await _carry_out(station, body)


@router.post("/console/preview")
async def preview_revision(
    station: TheStation, body: CorrectionBody | ForceBody | UndoBody
) -> PreviewJson:
    """What `/api/correct`, `/api/console/force` or `/api/undo` would do with this body."""

    def work(controller: Controller) -> Slow[PreviewJson]:
        clerk = controller.clerk
        found = yield from preview(clerk, (yield from _plan(body, clerk)))
        words = SheetWords(clerk.library, clerk.sheets).changes(found.changes)
        return PreviewJson(**vars(found), changes_in_words=words)

    return await slowly_in_loop(station, work)


@router.post("/console/reveal")
async def reveal(station: TheStation, body: RecordBody) -> ViewJson:
    return await act(station, lambda controller: revealing.reveal(controller.clerk, body.record))


@router.post("/console/put-away")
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


async def _carry_out(station: Station, body: CorrectionBody | ForceBody | UndoBody) -> ViewJson:
    def work(controller: Controller) -> Slow[ViewJson]:
        clerk = controller.clerk
        yield from corrections.carry_out(clerk, (yield from _plan(body, clerk)))
        return ViewJson.of(controller.view())

    return await slowly_in_loop(station, work)
