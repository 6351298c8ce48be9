"""The web application: its routes, and one shape for every error, `{"error": MESSAGE}`."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from rules.errors import BadInput
from station.app.station import Station
from station.errors import Conflict, NeedsReferee, NotStored, ShuttingDown
from station.reports.fairness_keeper import start_counting
from station.web.bodies import UNSTORABLE
from station.web.guard import Guard
from station.web.idempotency import OnceOnly
from station.web.pages import add_pages
from station.web.routes import add_routes
from station.web.tabletop_gate import TabletopGate, watch_requests
from station.web.view_feed import Feed

STATUSES = {Conflict: 409, NeedsReferee: 403, NotStored: 503, ShuttingDown: 503}


class ErrorJson(BaseModel):
    error: str


def create_app(station: Station) -> FastAPI:
    # No `openapi_url` means no interactive API pages, which load scripts from the internet.
    app = FastAPI(
        title="Dice Station",
        openapi_url=None,
        responses={"4XX": {"model": ErrorJson}},
    )
    app.state.station = station
    station.services.put(Feed(station.loop))
    station.loop.post(watch_requests)
    app.add_middleware(OnceOnly, station=station)
    app.add_middleware(Guard, station=station)  # The last one added is the first to run.
    app.add_middleware(TabletopGate, station=station)
    add_routes(app)
    add_pages(app)
    _add_error_handlers(app, station)
    start_counting(station.loop)  # Only now, so that a long count cannot slow the start.
    return app


def _add_error_handlers(app: FastAPI, station: Station) -> None:
    def worded(refusal: str, request: Request) -> str:
        """The referee's pages are in English, and so are their refusals."""
        is_referee = getattr(request.state, "referee", False)
        return refusal if is_referee else station.language.say(refusal)

    @app.exception_handler(BadInput)
    def refused(request: Request, error: BadInput) -> JSONResponse:
        statuses = (status for kind, status in STATUSES.items() if isinstance(error, kind))
        return JSONResponse({"error": worded(str(error), request)}, next(statuses, 422))

    @app.exception_handler(HTTPException)
    def failed(request: Request, error: HTTPException) -> JSONResponse:
        return JSONResponse(
            {"error": worded(error.detail, request)}, error.status_code, error.headers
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
