"""The guard that every request passes first. It finds out who is asking.

Anything that could change the station is refused here unless it comes from the referee, so a new
route is closed until it is opened on purpose. Scripts send the PIN. The referee's browser holds a
cookie, which counts only on requests made by the station's own pages. A player's page sends the
key from their link, and a phone that is the camera sends the key from its code.
"""

from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from station.app.station import Station
from station.camera.phone import Phone
from station.play.players import Pass
from station.web.access import unauthorised
from station.web.sign_in import check_pin, has_cookie

LARGEST_JSON = 256_000
LARGEST_UPLOAD = 25_000_000
OPEN_TO_ALL = ("/api/sign-in",)
OPEN_TO_PLAYERS = (
    "/api/begin",
    "/api/take",
    "/api/answer",
    "/api/abandon",
    "/api/player/form",
    "/api/favourites/save",
    "/api/favourites/remove",
    "/api/favourites/roll",
)
PLAYERS_UPLOAD = "/api/answer/photo"
OPEN_TO_CAMERA = ("/api/phone/frame", "/api/phone/photo")
SAFETY_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; img-src 'self' blob: data:; "
     b"media-src 'self' blob:; frame-ancestors 'none'; form-action 'self'; base-uri 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]  # fmt: skip


class Guard:
    def __init__(self, app: ASGIApp, station: Station) -> None:
        self._app, self._station = app, station

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *SAFETY_HEADERS]
            await send(message)

        request = Request(scope)
        try:
            self._admit(request)
        except HTTPException as refusal:
            response = JSONResponse({"error": refusal.detail}, refusal.status_code, refusal.headers)
            return await response(scope, receive, send_safely)
        return await self._app(scope, receive, send_safely)

    def _admit(self, request: Request) -> None:
        changes = request.method not in ("GET", "HEAD")
        origin, host = request.headers.get("origin"), request.headers.get("host", "")
        if not _is_address(host):
            raise HTTPException(400, "The Host header is not an address.")
        tabletop = hasattr(request.state, "tabletop")  # `TabletopGate` has checked its origin.
        if changes and origin and origin.partition("://")[2] != host and not tabletop:
            raise HTTPException(403, "Another website may not act on the station.")
        self._identify(request)
        if not changes:
            return
        path = request.scope["path"]
        open_to_player = request.state.player and path in OPEN_TO_PLAYERS
        may_upload = (
            request.state.referee
            or (request.state.camera and path in OPEN_TO_CAMERA)
            or (request.state.player and path == PLAYERS_UPLOAD)
        )
        if not (may_upload or open_to_player or tabletop or path in OPEN_TO_ALL):
            raise unauthorised()
        if "transfer-encoding" in request.headers:
            raise HTTPException(411, "Send the body with a Content-Length.")
        is_upload = may_upload and "json" not in request.headers.get("content-type", "")
        limit = LARGEST_UPLOAD if is_upload else LARGEST_JSON
        if int(request.headers.get("content-length", 0)) > limit:
            raise HTTPException(413, f"That is larger than the limit of {limit:,} bytes.")

    def _identify(self, request: Request) -> None:
        station, state = self._station, request.state
        state.referee, state.player, state.camera = False, None, False
        scheme, _, credential = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "player":
            if (player := Pass.from_key(credential.strip(), station.secret)) is None:
                raise HTTPException(403, "This link is not valid. Ask the referee for yours.")
            state.player = player
        elif scheme.lower() == "camera":
            if not station.services.get(Phone).invitation.admits(credential.strip()):
                raise HTTPException(403, "This code has ended. Scan a new one, from the console.")
            state.camera = True
        elif scheme.lower() == "bearer":
            check_pin(station, credential.strip(), request)
            state.referee = True
        else:
            state.referee = has_cookie(request, station)


def _is_address(host: str) -> bool:
    try:
        return urlsplit(f"//{host}").port != 0
    except ValueError:
        return False
