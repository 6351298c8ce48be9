"""The routes of play. Each one that acts answers with the public view, once it is on disk."""

from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from rules.effects import Sheets
from station.errors import NeedsReferee
from station.keypad.pages import key_named
from station.play.players import Player
from station.runtime.controller import Controller
from station.web.access import PlayersPass, RefereeOnly, TheStation
from station.web.bodies import Body, Reason
from station.web.station_calls import act, in_loop
from station.web.view_feed import Feed
from station.web.view_json import ViewJson

router = APIRouter(prefix="/api")


class BeginBody(Body):
    procedure: str
    given: dict[str, Any] | None = None
    hidden: bool = False
    picks: dict[str, Any] | None = None
    """A player's stand-in for `given`: what to roll, but never with what numbers."""


class TakeBody(Body):
    owed: str


class AnswerBody(Body):
    question: str
    text: str


class KeyBody(Body):
    key: str


class AboutQuestion(Body):
    question: str
    reason: Reason = ""


@dataclass(frozen=True)
class SheetsJson:
    sheets: Sheets


@router.get("/state")
async def state(station: TheStation) -> ViewJson:
    return ViewJson.of(station.loop.view)


@router.get("/events")
async def events(station: TheStation) -> StreamingResponse:
    return StreamingResponse(station.services.get(Feed).events(), media_type="text/event-stream")


@router.get("/sheets", dependencies=[RefereeOnly])
async def sheets(station: TheStation) -> SheetsJson:
    """Every sheet as it truly stands, secrets included."""
    return SheetsJson(await in_loop(station, lambda controller: dict(controller.clerk.sheets)))


@router.post("/begin")
async def begin(station: TheStation, player: PlayersPass, body: BeginBody) -> ViewJson:
    def work(controller: Controller) -> None:
        if player is None:
            given = body.given or body.picks or {}
            controller.clerk.begin(body.procedure, given, referee=True, hidden=body.hidden)
        elif body.given is not None or body.hidden:
            raise NeedsReferee("Only the referee may supply `given`, or roll in secret.")
        else:
            Player(controller.clerk, player).begin(body.procedure, body.picks or {})

    return await act(station, work)


@router.post("/take")
async def take(station: TheStation, player: PlayersPass, body: TakeBody) -> ViewJson:
    """Begin an owed roll."""
    if player:
        return await act(
            station, lambda controller: Player(controller.clerk, player).take(body.owed)
        )
    return await act(station, lambda controller: controller.clerk.take(body.owed, referee=True))


@router.post("/answer")
async def answer(station: TheStation, player: PlayersPass, body: AnswerBody) -> ViewJson:
    def work(controller: Controller) -> None:
        if player:
            Player(controller.clerk, player).check_asked(body.question)
        source = "player" if player else "web"
        controller.clerk.answer(body.question, body.text, source, referee=player is None)

    return await act(station, work)


@router.post("/key")
async def key(station: TheStation, body: KeyBody) -> ViewJson:
    name = key_named(body.key)
    return await act(station, lambda controller: controller.press(name, "web"))


@router.post("/abandon")
async def abandon(station: TheStation, player: PlayersPass, body: AboutQuestion) -> ViewJson:
    def work(controller: Controller) -> None:
        if player:
            Player(controller.clerk, player).check_asked(body.question)
        controller.clerk.abandon(body.question, body.reason, referee=player is None)

    return await act(station, work)


@router.post("/withdraw")
async def withdraw(station: TheStation, body: AboutQuestion) -> ViewJson:
    """Take back the answer before the open question."""
    return await act(
        station, lambda controller: controller.clerk.withdraw(body.question, body.reason)
    )
