"""The routes for a virtual tabletop, which are the only ones that another website may call.

`docs/foundry.md` describes them. The referee's routes for pairing are here too.
"""

import asyncio
import re
from dataclasses import dataclass, replace
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import Field
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rules.die_kinds import DieKind
from rules.errors import BadInput
from rules.formula.parsing import MOST_DICE
from rules.pieces import Group
from station.app.station import Station
from station.errors import NeedsReferee
from station.play.tabletop import TabletopPairings, TabletopReply, TabletopRequests
from station.runtime.controller import Controller
from station.view.model import View
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body
from station.web.station_calls import in_loop

PAIR, ASK, WITHDRAW = (f"/api/tabletop/{name}" for name in ("pair", "ask", "withdraw"))
ORIGIN = re.compile(r"[a-z][a-z0-9+.-]{0,30}://[\w.:\[\]-]{1,260}", re.ASCII)
PREFLIGHT_HEADERS = {
    "Access-Control-Allow-Methods": "POST",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "600",
}
LONGEST_NAME = 80
UNSURE = "The station is unsure of that throw. Check it there, or type the faces."
LOOKS, LOOK_SECONDS = 10, 0.1
"""A reply is held back while nothing changes, so that a tabletop may repeat its call at once."""

router = APIRouter()


class TabletopGate:
    """Middleware, outside `Guard`. It answers CORS, and tells `Guard` of a paired tabletop."""

    def __init__(self, app: ASGIApp, station: Station) -> None:
        self._app, self._station = app, station
        station.loop.post(_watch_requests)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("path") not in (PAIR, ASK, WITHDRAW):
            return await self._app(scope, receive, send)
        request, cors = Request(scope), {"Vary": "Origin"}

        async def send_with_cors(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(cors)
            await send(message)

        try:
            refusal = await in_loop(self._station, partial(_admit, request, cors))
        except BadInput as problem:
            status = 403 if isinstance(problem, NeedsReferee) else 503
            refusal = JSONResponse({"error": str(problem)}, status)
        return await (refusal or self._app)(scope, receive, send_with_cors)


def _admit(request: Request, cors: dict[str, str], controller: Controller) -> Response | None:
    """None lets the request through. An origin that may read the reply is added to `cors`."""
    pairings, claiming = _pairings(controller), request.scope["path"] == PAIR
    origin = request.headers.get("origin", "")
    is_website = bool(ORIGIN.fullmatch(origin))
    is_welcome = origin in pairings.origins or (claiming and is_website and bool(pairings.offered))
    if is_welcome:
        cors["Access-Control-Allow-Origin"] = origin
        if request.method == "OPTIONS":
            return Response(status_code=204, headers=PREFLIGHT_HEADERS)
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "tabletop":
        error = {"error": "Send 'Authorization: Tabletop KEY', with the key of a pairing code."}
        return JSONResponse(error, 401, {"WWW-Authenticate": "Tabletop"})
    pairings.check(key.strip(), origin, claiming=claiming and is_welcome)
    request.state.tabletop = origin
    return None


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
        reply = _requests(controller).ask(id, dice, name, body.secret)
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
    await in_loop(station, lambda controller: _requests(controller).withdraw(id))


@router.get("/api/console/tabletops", dependencies=[RefereeOnly])
async def tabletops(station: TheStation, request: Request) -> TabletopsJson:
    def look(controller: Controller) -> TabletopsJson:
        pairings = _pairings(controller)
        code = f"{request.base_url}#{pairings.offered}" if pairings.offered else None
        return TabletopsJson(pairings.origins, code)

    return await in_loop(station, look)


@router.post("/api/console/tabletops/offer")
async def offer(station: TheStation, request: Request) -> TabletopsJson:
    await in_loop(station, lambda controller: _pairings(controller).offer())
    return await tabletops(station, request)


@router.post("/api/console/tabletops/unpair")
async def unpair(station: TheStation, request: Request, body: UnpairBody) -> TabletopsJson:
    await in_loop(station, lambda controller: _pairings(controller).unpair(body.origin))
    return await tabletops(station, request)


def _with_news(reply: TabletopReply, view: View) -> TabletopReply:
    """The player is looking at the tabletop, so it repeats what the station's displays say."""
    if view.page.kind == "question" and view.page.spots:
        return replace(reply, state="unsure", message=UNSURE)
    return replace(reply, message=view.notice or reply.message)


def _pairings(controller: Controller) -> TabletopPairings:
    return controller.services.get(TabletopPairings, lambda: TabletopPairings(controller.clerk))


def _requests(controller: Controller) -> TabletopRequests:
    return controller.services.get(TabletopRequests, lambda: TabletopRequests(controller.clerk))


def _watch_requests(controller: Controller) -> None:
    controller.on_tick.append(_requests(controller).tick)
