"""What every route that looks at a picture needs: the picture itself, and the camera that reads it.

Those routes are plain functions, which run in the web's own threads. The first of them loads
OpenCV, so a station without pictures is spared it.
"""

import asyncio
from collections.abc import AsyncIterator
from tempfile import SpooledTemporaryFile
from typing import IO, TYPE_CHECKING, Annotated

from fastapi import Depends, HTTPException, Request

from rules.errors import BadInput
from station.errors import Conflict
from station.web.access import TheStation

if TYPE_CHECKING:
    from station.camera.service import CameraService

JPEG = "image/jpeg"
UPLOAD_SECONDS = 120
MOST_BYTES_IN_MEMORY = 1_000_000


class Pictures:
    """What the routes share, without loading OpenCV to name it."""

    def __init__(self) -> None:
        self.camera: CameraService | None = None
        self.uploading = asyncio.Lock()


def camera_of(station: TheStation) -> "CameraService":
    from station.camera.service import camera_service

    pictures = station.services.get(Pictures)
    pictures.camera = pictures.camera or camera_service(station.loop.post)
    return pictures.camera


def has_camera(station: TheStation) -> bool:
    """Whether `camera_of` would have nothing to load."""
    return bool(station.config.camera or station.services.get(Pictures).camera)


def refuse_beside_camera(station: TheStation) -> None:
    if station.config.camera:
        raise Conflict("This station has a camera of its own. Lay the pieces in its tray.")


async def _upload(station: TheStation, request: Request) -> AsyncIterator[IO[bytes]]:
    """Pictures are received and read one at a time, since each may take much of a Pi's memory.

    The guard has already refused a body past the limit, on its stated length alone.
    """
    async with station.services.get(Pictures).uploading:
        # A large one lies in the data folder meanwhile, since /tmp is memory on Trixie.
        with SpooledTemporaryFile(MOST_BYTES_IN_MEMORY, dir=str(station.data)) as body:
            try:
                async with asyncio.timeout(UPLOAD_SECONDS):
                    async for chunk in request.stream():
                        body.write(chunk)
            except TimeoutError:
                raise HTTPException(408, "The picture took too long to arrive.") from None
            except OSError as error:
                raise BadInput(f"Cannot take the picture in: {error.strerror}.") from error
            yield body


if TYPE_CHECKING:
    TheCamera = CameraService
else:
    TheCamera = Annotated[object, Depends(camera_of)]
Upload = Annotated[IO[bytes], Depends(_upload)]
