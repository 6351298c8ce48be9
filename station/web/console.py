"""The referee's console: what is happening now, and calling for more. Every route holds secrets."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from station.play.calling import call_for, dismiss, retime
from station.play.clerk import Clerk
from station.play.owed import Owed
from station.play.players import actor_of
from station.runtime.controller import Controller
from station.view.chances import spread_of
from station.view.model import Spread
from station.view.public_view import roll_view
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body
from station.web.forms import Control, FormBody, controls
from station.web.station_calls import act, in_loop
from station.web.view_json import RollJson, ViewJson

LARGEST_GROUP = 200
LONGEST_JOB = 24 * 3600

router = APIRouter(prefix="/api/console", dependencies=[RefereeOnly])


class CallBody(FormBody):
    who: Annotated[list[str], Field(min_length=1, max_length=LARGEST_GROUP)]
    hidden: bool = False


class Pause(Body):
    paused: bool


class ChangeOwed(Body):
    owed: str
    dismiss: bool = False
    paused: bool | None = None
    seconds: Annotated[int | None, Field(ge=1, le=LONGEST_JOB)] = None


class RefereesRollJson(RollJson):
    confided: tuple[str, ...]
    """Lines for the referee alone."""
    record: str | None


@dataclass(frozen=True)
class NowJson:
    table: RefereesRollJson
    screen: RefereesRollJson
    """The roll behind the screen, which the room does not see."""
    owed: list[Owed]
    paused: bool
    version: int
    """Grows with every record, so that a page knows when to fetch the rest again."""


@dataclass(frozen=True)
class ProcedureJson:
    name: str
    title: str
    rolled: bool
    """Whether one character rolls it, so that the referee can call for it."""


@dataclass(frozen=True)
class GameJson:
    title: str
    procedures: list[ProcedureJson]


@router.get("/now")
async def now(station: TheStation) -> NowJson:
    def look(controller: Controller) -> NowJson:
        clerk = controller.clerk
        return NowJson(
            table=_with_secrets(clerk, hidden=False),
            screen=_with_secrets(clerk, hidden=True),
            owed=clerk.owed(),
            paused=clerk.paused,
            version=clerk.journal.last_position(),
        )

    return await in_loop(station, look)


@router.get("/spread")
def spread(formula: str) -> Spread | None:
    """The chance of each total, for a secret roll. The view has it for a public one."""
    return spread_of(formula)


@router.get("/games")
async def games(station: TheStation) -> list[GameJson]:
    def look(controller: Controller) -> list[GameJson]:
        library = controller.clerk.library
        return [
            GameJson(
                library.game(game).title,
                [
                    ProcedureJson(each.name, each.declared.title, bool(actor_of(each)))
                    for each in library.procedures(game)
                    if each.declared.listed
                ],
            )
            for game in sorted(library.names, key=lambda game: not station.config.offers(game))
        ]

    return await in_loop(station, look)


@router.post("/form")
async def form(station: TheStation, body: FormBody) -> list[Control]:
    def describe(controller: Controller) -> list[Control]:
        procedure = controller.clerk.library.procedure(body.procedure)
        return controls(
            procedure, procedure.declared.parameters, body.given, controller.clerk.sheets
        )

    return await in_loop(station, describe)


@router.post("/call")
async def call(station: TheStation, body: CallBody) -> ViewJson:
    """Have each of these characters owe the same roll."""

    def work(controller: Controller) -> None:
        call_for(controller.clerk, body.procedure, body.given, body.who, hidden=body.hidden)

    return await act(station, work)


@router.post("/pause")
async def pause(station: TheStation, body: Pause) -> ViewJson:
    return await act(station, lambda controller: controller.clerk.pause(body.paused))


@router.post("/owed")
async def change_owed(station: TheStation, body: ChangeOwed) -> ViewJson:
    """Dismiss an owed roll, or pause or retime a job."""

    def work(controller: Controller) -> None:
        if body.dismiss:
            dismiss(controller.clerk, body.owed)
        else:
            retime(controller.clerk, body.owed, paused=body.paused, seconds=body.seconds)

    return await act(station, work)


def _with_secrets(clerk: Clerk, *, hidden: bool) -> RefereesRollJson:
    turn, closing = clerk.turns.get(hidden), clerk.closings.get(hidden)
    confided = turn.progress.confided if turn else closing and closing.record.body.confided
    record = closing.record.id if closing and closing.result else None
    roll = roll_view(clerk, hidden=hidden)
    return RefereesRollJson.of_roll(roll, confided=confided or (), record=record)
