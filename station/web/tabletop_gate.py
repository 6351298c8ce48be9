"""Letting a paired virtual tabletop call its routes from another website."""

import re
from functools import partial

from fastapi import Request, Response
from fastapi.responses import JSONResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rules.errors import BadInput
from station.app.station import Station
from station.errors import NeedsReferee
from station.play.tabletop import TabletopPairings, TabletopRequests
from station.runtime.controller import Controller
from station.web.station_calls import in_loop

PAIR, ASK, WITHDRAW = (f"/api/tabletop/{name}" for name in ("pair", "ask", "withdraw"))
ORIGIN = re.compile(r"[a-z][a-z0-9+.-]{0,30}://[\w.:\[\]-]{1,260}", re.ASCII)
PREFLIGHT_HEADERS = {
    "Access-Control-Allow-Methods": "POST",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "600",
}


class TabletopGate:
    """Middleware, outside `Guard`. It answers CORS, and tells `Guard` of a paired tabletop."""

    def __init__(self, app: ASGIApp, station: Station) -> None:
        self._app, self._station = app, station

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
    pairings, claiming = pairings_of(controller), request.scope["path"] == PAIR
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


def pairings_of(controller: Controller) -> TabletopPairings:
    return controller.services.get(TabletopPairings, lambda: TabletopPairings(controller.clerk))


def requests_of(controller: Controller) -> TabletopRequests:
    return controller.services.get(TabletopRequests, lambda: TabletopRequests(controller.clerk))


def watch_requests(controller: Controller) -> None:
    """Call off those whose tabletop has gone quiet, even one from before a restart."""
    controller.on_tick.append(requests_of(controller).tick)
