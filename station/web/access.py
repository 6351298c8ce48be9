"""What a route can depend on: the station, and who is asking, as `Guard` has found."""

from typing import Annotated

from fastapi import Depends, HTTPException, Request

from station.app.station import Station
from station.play.players import Pass


async def station_of(request: Request) -> Station:
    station: Station = request.app.state.station
    return station


def is_referee(request: Request) -> bool:
    return bool(request.state.referee)


async def require_referee(request: Request) -> None:
    if not is_referee(request):
        raise unauthorised()


async def _pass_of(request: Request) -> Pass | None:
    player: Pass | None = request.state.player
    return player


PlayersPass = Annotated[Pass | None, Depends(_pass_of)]
"""None for the referee, since `Guard` lets nobody else into a route that changes anything."""
TheStation = Annotated[Station, Depends(station_of)]
RefereeOnly = Depends(require_referee)
"""For routes that read secrets. Routes that change anything are closed by `Guard` already."""


def unauthorised() -> HTTPException:
    message = "This takes the referee: sign in, or send 'Authorization: Bearer PIN'."
    return HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
