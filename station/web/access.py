"""Who is asking, and the guard that every request passes first.

Anything that could change the station is refused here unless it comes from the referee, so a new
route is closed until it is opened on purpose. Scripts send the PIN. The referee's browser holds a
cookie, which counts only on requests made by the station's own pages. A player's page sends the
key from their link, and a phone that is the camera sends the key from its code.
"""

from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from station.app.station import Station
from station.camera.phone import Phone
from station.errors import NeedsReferee
from station.play.players import Pass
from station.play.signing import is_same_secret, signature
from station.web.bodies import Body

LARGEST_JSON = 256_000
LARGEST_UPLOAD = 25_000_000
SIGNED_IN_SECONDS = 30 * 24 * 3600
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

router = APIRouter()


async def station_of(request: Request) -> Station:
    station: Station = request.app.state.station
    return station


def is_referee(request: Request) -> bool:
    return bool(request.state.referee)


async def require_referee(request: Request) -> None:
    if not is_referee(request):
        raise _unauthorised()


async def _pass_of(request: Request) -> Pass | None:
    player: Pass | None = request.state.player
    return player


PlayersPass = Annotated[Pass | None, Depends(_pass_of)]
"""None for the referee, since `Guard` lets nobody else into a route that changes anything."""
TheStation = Annotated[Station, Depends(station_of)]
RefereeOnly = Depends(require_referee)
"""For routes that read secrets. Routes that change anything are closed by `Guard` already."""


def referee_key(station: Station) -> str:
    """Stands for the PIN in the cookie and the printed link. A new PIN signs everyone out."""
    return signature(station.secret, f"referee {station.pin_guard.pin}")[:32]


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
            raise _unauthorised()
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
            _check_pin(station, credential.strip(), request)
            state.referee = True
        else:
            state.referee = _is_key(request.cookies.get(_cookie_name(station), ""), station)


class SignIn(Body):
    pin: str


@dataclass(frozen=True)
class RoleJson:
    referee: bool


@router.get("/sign-in")
def sign_in_by_link(station: TheStation, key: str = "") -> Response:
    played_on_screen = station.config.booth and not station.config.buttons
    response = RedirectResponse("/tv" if played_on_screen else "/", 303)
    return signed_in(response, station) if _is_key(key, station) else response


@router.post("/api/sign-in")
def sign_in_by_pin(
    station: TheStation, body: SignIn, request: Request, response: Response
) -> RoleJson:
    _check_pin(station, body.pin.strip(), request)
    signed_in(response, station)
    return RoleJson(referee=True)


@router.post("/api/sign-out")
def sign_out(station: TheStation, response: Response) -> RoleJson:
    response.delete_cookie(_cookie_name(station))
    return RoleJson(referee=False)


@router.get("/api/me")
def me(request: Request) -> RoleJson:
    return RoleJson(is_referee(request))


def _check_pin(station: Station, pin: str, request: Request) -> None:
    try:
        station.pin_guard.check(pin, request.client.host if request.client else "web")
    except NeedsReferee as refusal:
        raise HTTPException(403, str(refusal)) from refusal


def _is_address(host: str) -> bool:
    try:
        return urlsplit(f"//{host}").port != 0
    except ValueError:
        return False


def _is_key(key: str, station: Station) -> bool:
    return is_same_secret(key, referee_key(station))


def _cookie_name(station: Station) -> str:
    """Browsers share cookies between ports, so two stations on one laptop need two names."""
    return f"referee-{signature(station.secret, 'cookie')[:6]}"


def signed_in(response: Response, station: Station) -> Response:
    name, key = _cookie_name(station), referee_key(station)
    response.set_cookie(name, key, SIGNED_IN_SECONDS, httponly=True, samesite="strict")
    return response


def _unauthorised() -> HTTPException:
    message = "This takes the referee: sign in, or send 'Authorization: Bearer PIN'."
    return HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
