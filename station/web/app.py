"""The web application: routes, pages, and one shape for every error, `{"error": MESSAGE}`."""

import mimetypes
from collections.abc import Callable
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from rules.errors import BadInput
from station.app.station import Station
from station.errors import Conflict, NeedsReferee, NotStored, ShuttingDown
from station.web import (
    access,
    console,
    displays,
    downloads,
    event,
    fairness,
    favourites,
    formulas,
    foundry,
    game_files,
    importing,
    jobs,
    joining,
    language,
    lessons,
    log,
    look,
    network,
    overruling,
    party,
    phone,
    photo_answers,
    pixels,
    play,
    play_page,
    player,
    roster,
    runs,
    settings,
    sheets,
    tabletop,
    tray,
    wifi,
)
from station.web.bodies import UNSTORABLE
from station.web.idempotency import OnceOnly
from station.web.look import STATIC
from station.web.view_feed import Feed

FONTS = Path(__file__).parent.parent / "screens" / "fonts"
ROUTES = (
    access, play, play_page, displays, tray, lessons, phone, network, console, sheets, party, log,
    overruling, game_files, player, photo_answers, favourites, formulas, roster, jobs, importing,
    runs, tabletop, foundry, pixels, downloads, fairness, event, look, settings, joining, wifi,
    language,
)  # fmt: skip
PAGES = {
    "/": "play",
    "/box": "box",
    "/console": "console",
    "/player": "player",
    "/camera": "camera",
    "/phone": "phone",
    "/afterwards": "afterwards",
    "/roster": "roster",
    "/jobs": "jobs",
    "/print": "print",
    "/event": "event",
    "/settings": "settings",
    "/tv": "tv",
    "/overlay": "overlay",
}
"""Pages are empty shells, open to all. What they show comes from routes that ask who wants it."""
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
"""Windows takes these from its registry, where any program may have left a wrong one."""
STATUSES = {Conflict: 409, NeedsReferee: 403, NotStored: 503, ShuttingDown: 503}


class ErrorJson(BaseModel):
    error: str


def create_app(station: Station) -> FastAPI:
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    # The interactive API pages are off: they load their scripts from the internet.
    app = FastAPI(
        title="Dice Station",
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": ErrorJson}},
    )
    app.state.station = station
    app.state.feed = Feed(station.loop)
    app.state.look = None
    app.add_middleware(OnceOnly, station=station)
    app.add_middleware(access.Guard, station=station)  # The last one added is the first to run.
    app.add_middleware(tabletop.TabletopGate, station=station)
    for module in ROUTES:
        app.include_router(module.router)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.mount("/fonts", StaticFiles(directory=FONTS))

    for path, name in PAGES.items():
        app.get(path, include_in_schema=False)(_page(name))

    @app.exception_handler(BadInput)
    def refused(request: Request, error: BadInput) -> JSONResponse:
        statuses = (status for kind, status in STATUSES.items() if isinstance(error, kind))
        return JSONResponse({"error": _worded(str(error), request)}, next(statuses, 422))

    @app.exception_handler(HTTPException)
    def failed(request: Request, error: HTTPException) -> JSONResponse:
        return JSONResponse(
            {"error": _worded(error.detail, request)}, error.status_code, error.headers
        )

    @app.exception_handler(ClientDisconnect)
    def hung_up(request: Request, error: ClientDisconnect) -> JSONResponse:
        return JSONResponse({"error": "The body did not all arrive."}, 400)

    @app.exception_handler(RequestValidationError)
    def malformed(request: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        message = f"{'.'.join(map(str, first['loc']))}: {first['msg']}."
        if first["type"] == UNSTORABLE:
            message = first["msg"]
        elif len(first["loc"]) == 1 or first["type"] == "json_invalid":
            message = "Send a JSON object, with 'Content-Type: application/json'."
        return JSONResponse({"error": message.encode(errors="replace").decode()}, 422)

    return app


def _worded(refusal: str, request: Request) -> str:
    """The referee's pages are in English, and so are their refusals."""
    station: Station = request.app.state.station
    return refusal if getattr(request.state, "referee", False) else station.language.say(refusal)


def _page(name: str) -> Callable[[], FileResponse]:
    return lambda: FileResponse(STATIC / name / "index.html")
