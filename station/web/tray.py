"""The tray on the referee's pages: photographs and webcam frames in, and their readings out."""

import time
from dataclasses import dataclass

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import FileResponse

from station.camera.phone import Phone
from station.errors import Conflict
from station.keypad.correct_reading import in_words
from station.keypad.pages import key_named
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body
from station.web.pictures import (
    JPEG,
    TheCamera,
    Upload,
    camera_of,
    has_camera,
    refuse_beside_camera,
)

router = APIRouter(prefix="/api", dependencies=[RefereeOnly])


class CorrectionKeyBody(Body):
    question: str
    key: str
    """One key, or two with a space between."""


@dataclass(frozen=True)
class KeyChoiceJson:
    key: str
    label: str


@dataclass(frozen=True)
class ReadingJson:
    question: str
    picture: str
    accepted: bool
    text: str | None
    doubt: str | None
    advice: str | None
    choices: list[KeyChoiceJson] | None
    """The keys that correct the reading, while it is being corrected."""


@dataclass(frozen=True)
class TrayJson:
    camera: bool
    """Whether the station has a camera of its own."""
    state: str | None = None
    photo_at: float | None = None
    profile: str | None = None
    """Changes whenever the profile does."""
    reading: ReadingJson | None = None


@dataclass(frozen=True)
class FrameJson:
    state: str | None


@router.get("/tray")
def status(station: TheStation) -> TrayJson:
    """The reading behind what is on show, if there is one, and how it can be corrected."""
    if not has_camera(station):
        return TrayJson(camera=False)
    return _status(station, camera_of(station), just_read=False)


def _status(station: TheStation, camera: TheCamera, *, just_read: bool) -> TrayJson:
    """Whoever gave or corrected a reading is told of it, even if play has already moved on."""
    return TrayJson(
        camera=station.config.camera is not None,
        state=camera.state,
        photo_at=camera.photo_at,
        profile=f"{hash(camera.lesson_store.current()):x}",
        reading=station.language.translated(
            station.loop.post(lambda _: _reading(camera, just_read)).result()
        ),
    )


def _reading(camera: TheCamera, just_read: bool) -> ReadingJson | None:
    verdicts = camera.verdicts
    offer, sighting, page = verdicts.offer, verdicts.sighting, verdicts.correcting
    if offer is None or sighting is None:
        return None
    if not (just_read or page or sighting is verdicts.on_show):
        return None
    return ReadingJson(
        question=offer.question,
        picture=f"/api/tray/reading.jpg?{hash((offer, sighting.pieces, sighting.query)):x}",
        accepted=sighting is verdicts.accepted,
        text=None if sighting.query else in_words(sighting),
        doubt=sighting.doubt,
        advice=sighting.query.advice if sighting.query else None,
        choices=[KeyChoiceJson(key=key, label=label) for key, label in page.buttons]
        if page
        else None,
    )


@router.post("/tray/photo")
def photo(
    station: TheStation, camera: TheCamera, picture: Upload, question: str | None = None
) -> TrayJson:
    """Answer `question` with a photograph. With no question, hold it to teach from."""
    from station.vision.pictures import decode

    camera.show(None)  # The photograph before frees its memory, and cannot pass for this one.
    asked = station.loop.view.roll.question
    if question is None:
        refuse_beside_camera(station)
        camera.show(decode(picture))
    elif asked is None or asked.id != question:
        raise Conflict("That question is no longer open. Look at the station, and try again.")
    else:
        camera.answer(decode(picture), asked)
    return _status(station, camera, just_read=question is not None)


@router.post("/tray/frame")
def frame(station: TheStation, camera: TheCamera, picture: Upload) -> FrameJson:
    """The next frame of a browser's webcam, which is watched as a fitted camera would be."""
    from station.vision.pictures import decode

    refuse_beside_camera(station)
    station.services.get(Phone).give_way_to_webcam()
    now = time.monotonic()
    camera.watch(decode(picture), now, station.loop.view)
    return FrameJson(state=camera.state)


@router.post("/tray/correct")
def correct_reading(station: TheStation, camera: TheCamera, body: CorrectionKeyBody) -> TrayJson:
    keys = [key_named(key) for key in body.key.split(" ", 1)]

    def press(_: object) -> None:
        for key in keys:
            camera.verdicts.correct_reading(body.question, key, "web")

    station.loop.post(press).result()
    return _status(station, camera, just_read=True)


@router.get("/tray/reading.jpg")
def reading_picture(camera: TheCamera) -> Response:
    from station.camera.preview import of_sighting

    offer, sighting = camera.verdicts.offer, camera.verdicts.sighting
    if offer is None or sighting is None:
        raise HTTPException(404, "Nothing has been read yet.")
    return Response(of_sighting(offer.frame, sighting), media_type=JPEG)


@router.get("/photos/{name}")
def stored_photo(camera: TheCamera, name: str) -> FileResponse:
    if (path := camera.album.path(name)) is None:
        raise HTTPException(404, "That photograph is not kept here.")
    return FileResponse(path, media_type=JPEG)
