"""All that a phone's camera code may do: send a frame or a photograph, and see how it was read."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from fastapi import APIRouter, HTTPException, Request

from station.camera.phone import Phone
from station.web import tray
from station.web.access import TheStation
from station.web.pictures import TheCamera, Upload, refuse_beside_camera

if TYPE_CHECKING:
    from station.vision.reading import Piece

LARGEST_FRAME = 2_000_000

router = APIRouter(prefix="/api/phone")


@dataclass(frozen=True)
class MarkJson:
    box: tuple[float, float, float, float]
    """Left, top, right and bottom, in fractions of the picture."""
    label: str
    sure: bool


@dataclass(frozen=True)
class WatchedJson:
    ticket: str
    """Send it back with the next frame, which must be taken after this reply has come."""
    state: str | None
    marks: list[MarkJson]


@dataclass(frozen=True)
class PhotoReadJson:
    accepted: bool
    marks: list[MarkJson]


@router.post("/frame")
async def frame(
    station: TheStation, camera: TheCamera, request: Request, ticket: str = ""
) -> WatchedJson:
    """Frames do not queue with other uploads, where one that stalled would hold up the rest."""
    refuse_beside_camera(station)
    if int(request.headers.get("content-length", 0)) > LARGEST_FRAME:
        raise HTTPException(413, f"A frame may have at most {LARGEST_FRAME:,} bytes.")
    jpeg, phone = await request.body(), station.services.get(Phone)
    ticket = await asyncio.to_thread(phone.take, jpeg, ticket, camera, station.loop.view)
    return WatchedJson(ticket, camera.state, _marks(camera.pieces_at_rest))


@router.post("/photo")
def photo(station: TheStation, camera: TheCamera, picture: Upload, question: str) -> PhotoReadJson:
    reading = tray.photo(station, camera, picture, question).reading
    station.services.get(Phone).give_way()
    pieces = sighting.pieces if (sighting := camera.verdicts.sighting) else ()
    return PhotoReadJson(bool(reading and reading.accepted), _marks(pieces))


def _marks(pieces: Iterable["Piece"]) -> list[MarkJson]:
    from station.vision.sighting import NOWHERE

    return [
        MarkJson(
            piece.box, piece.colour if piece.face is None else str(piece.face), sure=not piece.doubt
        )
        for piece in pieces
        if piece.box != NOWHERE
    ]
