"""The routes for the theme, the event's name and the logo of every page."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import get_args

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from PIL import Image, ImageOps

from rules.errors import BadInput
from station.app.look import EventName, Theme
from station.app.station import Station
from station.web.access import TheStation
from station.web.bodies import Body
from station.web.pages import STATIC
from station.web.station_calls import in_loop

LOGO_SIZE = 640, 256
MOST_LOGO_PIXELS = 17_000_000

router = APIRouter()


class LookBody(Body):
    """What is left out stays as it is."""

    theme: Theme | None = None
    event: EventName | None = None
    sound: bool | None = None


@dataclass(frozen=True)
class LookJson:
    theme: Theme
    event: str
    sound: bool
    logo: str
    """The picture's address, which changes when the picture does."""
    themes: tuple[Theme, ...] = get_args(Theme)


@router.get("/api/look")
async def look(station: TheStation) -> LookJson:
    shown, logo = station.look.on_show, station.look.chosen_logo
    version = f"?{zlib.crc32(logo.encode())}" if logo else ""
    return LookJson(shown.theme, shown.event.strip(), shown.sound, f"/look/logo{version}")


@router.post("/api/look")
async def choose(station: TheStation, body: LookBody) -> LookJson:
    await in_loop(station, lambda _: station.look.choose(**body.model_dump(exclude_none=True)))
    return await look(station)


@router.post("/api/look/logo")
async def upload_logo(station: TheStation, request: Request) -> LookJson:
    """The body is a PNG, JPEG, WebP or GIF picture."""
    logo = await run_in_threadpool(_small_png, await request.body())
    await in_loop(station, lambda _: station.look.choose(logo=logo))
    return await look(station)


@router.post("/api/look/reset")
async def reset(station: TheStation) -> LookJson:
    """Go back to the configuration's look."""
    await in_loop(station, lambda _: station.look.reset())
    return await look(station)


@router.get("/look/theme.css", include_in_schema=False)
async def theme(station: TheStation) -> Response:
    return FileResponse(STATIC / "themes" / f"{station.look.on_show.theme}.css")


@router.get("/look/logo", include_in_schema=False)
async def logo(station: TheStation) -> Response:
    if chosen := station.look.chosen_logo:
        return Response(b64decode(chosen), media_type="image/png")
    return FileResponse(station.config.look.logo or STATIC / "lib" / "icon.svg")


async def follow_configuration(
    station: Station, logo: bytes | None = None, keeping: Collection[str] = ()
) -> None:
    """For when the settings have been saved. The logo stays, unless another is given."""
    new = None
    with suppress(BadInput):  # A configuration's logo may be an SVG, which is not taken.
        new = await run_in_threadpool(_small_png, logo) if logo else None
    await in_loop(station, lambda _: station.look.reset(new or station.look.chosen_logo, keeping))


def _small_png(upload: bytes) -> str:
    """In base 64."""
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
    return b64encode(encoded.getvalue()).decode()
