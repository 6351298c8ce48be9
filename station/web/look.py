"""The theme, the event's name and the logo of every page.

The configuration gives them. What the referee chooses on a page is kept in the journal's notes,
and overrides the configuration until it is reset, or goes into it at the next save.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Annotated, get_args

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from PIL import Image, ImageOps
from pydantic import BaseModel

from rules.errors import BadInput
from station.app.look import EventName, Theme
from station.app.station import Station
from station.runtime.controller import Controller
from station.web.access import TheStation
from station.web.bodies import Body
from station.web.station_calls import in_loop

STATIC = Path(__file__).parent / "static"
NOTE = "look"
LOGO_SIZE = 640, 256
MOST_LOGO_PIXELS = 17_000_000

router = APIRouter()


class LookBody(Body):
    """What is left out stays as it is."""

    theme: Theme | None = None
    event: EventName | None = None
    sound: bool | None = None


class ChosenLook(BaseModel):
    """What the referee has chosen. None leaves it to the configuration."""

    theme: Theme | None = None
    event: str | None = None
    sound: bool | None = None
    logo: str | None = None
    """A PNG file, in base 64."""

    def as_configuration(self) -> dict[str, object]:
        return self.model_dump(exclude={"logo"}, exclude_none=True)


@dataclass(frozen=True)
class LookJson:
    theme: Theme
    event: str
    sound: bool
    logo: str
    """The picture's address, which changes when the picture does."""
    themes: tuple[Theme, ...] = get_args(Theme)


async def _chosen(request: Request, station: TheStation) -> ChosenLook:
    """It is read once and kept, since every open page asks for it every few seconds."""
    state = request.app.state
    if state.look is None:
        state.look = await in_loop(station, _stored)
    chosen: ChosenLook = state.look
    return chosen


Chosen = Annotated[ChosenLook, Depends(_chosen)]


@router.get("/api/look")
async def look(station: TheStation, chosen: Chosen) -> LookJson:
    return _look(station, chosen)


@router.post("/api/look")
async def choose(request: Request, body: LookBody) -> LookJson:
    changes = body.model_dump(exclude_none=True)
    return await _change(request, lambda chosen: chosen.model_copy(update=changes))


@router.post("/api/look/logo")
async def upload_logo(request: Request) -> LookJson:
    """The body is a PNG, JPEG, WebP or GIF picture."""
    logo = b64encode(await run_in_threadpool(_small_png, await request.body())).decode()
    return await _change(request, lambda chosen: chosen.model_copy(update={"logo": logo}))


@router.post("/api/look/reset")
async def reset(request: Request) -> LookJson:
    """Go back to the configuration's look."""
    return await _change(request, lambda chosen: ChosenLook())


@router.get("/look/theme.css", include_in_schema=False)
async def theme(station: TheStation, chosen: Chosen) -> Response:
    return FileResponse(STATIC / "themes" / f"{_look(station, chosen).theme}.css")


@router.get("/look/logo", include_in_schema=False)
async def logo(station: TheStation, chosen: Chosen) -> Response:
    if chosen.logo:
        return Response(b64decode(chosen.logo), media_type="image/png")
    return FileResponse(station.config.look.logo or STATIC / "lib" / "icon.svg")


async def follow_configuration(request: Request, logo: bytes | None = None) -> None:
    """For when the settings have been saved. The logo stays, unless another is given."""
    new = None
    with suppress(BadInput):  # A configuration's logo may be an SVG, which is not taken.
        new = b64encode(await run_in_threadpool(_small_png, logo)).decode() if logo else None
    await _change(request, lambda chosen: ChosenLook(logo=new or chosen.logo))


def _look(station: Station, chosen: ChosenLook) -> LookJson:
    look = station.config.look.model_copy(update=chosen.model_dump(exclude_none=True))
    version = f"?{zlib.crc32(chosen.logo.encode())}" if chosen.logo else ""
    return LookJson(look.theme, look.event.strip(), look.sound, f"/look/logo{version}")


def _stored(controller: Controller) -> ChosenLook:
    return ChosenLook.model_validate(controller.clerk.journal.note(NOTE) or {})


async def _change(request: Request, change: Callable[[ChosenLook], ChosenLook]) -> LookJson:
    def store(controller: Controller) -> ChosenLook:
        changed = change(_stored(controller))
        controller.clerk.journal.commit(notes={NOTE: changed.model_dump(exclude_none=True)})
        return changed

    state = request.app.state
    state.look = await in_loop(state.station, store)
    return _look(state.station, state.look)


def _small_png(upload: bytes) -> bytes:
    try:
        picture = Image.open(BytesIO(upload), formats=("PNG", "JPEG", "WEBP", "GIF"))
        if picture.width * picture.height > MOST_LOGO_PIXELS:
            raise Image.DecompressionBombError
        small = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise BadInput(f"A logo may have up to {MOST_LOGO_PIXELS:,} pixels.") from None
    except (OSError, SyntaxError, ValueError):
        raise BadInput("A logo must be a PNG, JPEG, WebP or GIF picture.") from None
    small.thumbnail(LOGO_SIZE)
    encoded = BytesIO()
    small.save(encoded, "PNG")
    return encoded.getvalue()
