"""The routes for a virtual tabletop, which are the only ones that another website may call.

`docs/foundry.md` describes them. The referee's routes for pairing are here too.
"""

import asyncio
from dataclasses import dataclass, replace

from fastapi import APIRouter, Request
from pydantic import Field

from rules.die_kinds import DieKind
from rules.formula.parsing import MOST_DICE
from rules.pieces import Group
from station.play.tabletop import TabletopReply
from station.runtime.controller import Controller
from station.view.model import View
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body
from station.web.station_calls import in_loop
from station.web.tabletop_gate import ASK, PAIR, WITHDRAW, pairings_of, requests_of

LONGEST_NAME = 80
UNSURE = "The station is unsure of that throw. Check it there, or type the faces."
LOOKS, LOOK_SECONDS = 10, 0.1
"""A reply is held back while nothing changes, so that a tabletop may repeat its call at once."""

router = APIRouter()


class WantedDice(Body):
    sides: int
    count: int = Field(ge=1, le=MOST_DICE)


class TabletopRequestBody(Body):
    id: str = Field(min_length=1, max_length=64)


class AskBody(TabletopRequestBody):
    dice: list[WantedDice] = Field(min_length=1, max_length=MOST_DICE)
    name: str = ""
    secret: bool = False


class UnpairBody(Body):
    origin: str


@dataclass(frozen=True)
class PairedJson:
    station: str


@dataclass(frozen=True)
class TabletopsJson:
    origins: list[str]
    code: str | None
    """The station's address and the key that is on offer, with a # between them."""


@router.post(PAIR)
async def pair(station: TheStation) -> PairedJson:
    """By now `TabletopGate` has bound the key to the caller's origin."""
    return PairedJson(station.config.name)


@router.post(ASK)
async def ask(station: TheStation, request: Request, body: AskBody) -> TabletopReply:
    id = f"{request.state.tabletop} {body.id}"
    dice = [Group(DieKind.with_sides(each.sides).name, each.count) for each in body.dice]
    name, public = " ".join(body.name.split())[:LONGEST_NAME], not body.secret

    def look(controller: Controller) -> TabletopReply:
        reply = requests_of(controller).ask(id, dice, name, body.secret)
        return _with_news(reply, controller.view()) if reply.state == "asking" and public else reply

    reply = first = await in_loop(station, look)
    for _ in range(LOOKS):
        if reply != first or reply.state in ("thrown", "called off"):
            break
        await asyncio.sleep(LOOK_SECONDS)
        reply = await in_loop(station, look)
    return reply


@router.post(WITHDRAW, status_code=204)
async def withdraw(station: TheStation, request: Request, body: TabletopRequestBody) -> None:
    id = f"{request.state.tabletop} {body.id}"
    await in_loop(station, lambda controller: requests_of(controller).withdraw(id))


@router.get("/api/console/tabletops", dependencies=[RefereeOnly])
async def tabletops(station: TheStation, request: Request) -> TabletopsJson:
    def look(controller: Controller) -> TabletopsJson:
        pairings = pairings_of(controller)
        code = f"{request.base_url}#{pairings.offered}" if pairings.offered else None
        return TabletopsJson(pairings.origins, code)

    return await in_loop(station, look)


@router.post("/api/console/tabletops/offer")
async def offer(station: TheStation, request: Request) -> TabletopsJson:
    await in_loop(station, lambda controller: pairings_of(controller).offer())
    return await tabletops(station, request)


@router.post("/api/console/tabletops/unpair")
async def unpair(station: TheStation, request: Request, body: UnpairBody) -> TabletopsJson:
    await in_loop(station, lambda controller: pairings_of(controller).unpair(body.origin))
    return await tabletops(station, request)


def _with_news(reply: TabletopReply, view: View) -> TabletopReply:
    """The player is looking at the tabletop, so it repeats what the station's displays say."""
    if view.page.kind == "question" and view.page.spots:
        return replace(reply, state="unsure", message=UNSURE)
    return replace(reply, message=view.notice or reply.message)
