"""The tray on the web: photographs and webcam frames in, readings and lessons out.

Every route is the referee's. Those that look at a picture are plain functions, which run in the
web's own threads. The first of them loads OpenCV, so a station without pictures is spared it.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, TYPE_CHECKING, Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import FileResponse

from rules.errors import BadInput, unknown
from station.camera.phone import Phone
from station.errors import Conflict
from station.keypad.correct_reading import in_words
from station.keypad.pages import key_named
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body

if TYPE_CHECKING:
    from station.camera.lessons import Learnt
    from station.camera.service import CameraService

PAGE = Path(__file__).parent / "static" / "camera" / "index.html"
JPEG = "image/jpeg"
UPLOAD_SECONDS = 120
MOST_BYTES_IN_MEMORY = 1_000_000

router = APIRouter()
guarded = APIRouter(prefix="/api", dependencies=[RefereeOnly])


def _camera(station: TheStation, request: Request) -> "CameraService":
    from station.camera.service import camera_service

    state = request.app.state
    if not hasattr(state, "camera"):
        state.camera = camera_service(station.loop.post)
    camera: CameraService = state.camera
    return camera


async def _upload(station: TheStation, request: Request) -> AsyncIterator[IO[bytes]]:
    """Pictures are received and read one at a time, since each may take much of a Pi's memory.

    The guard has already refused a body past the limit, on its stated length alone.
    """
    state = request.app.state
    if not hasattr(state, "uploading"):
        state.uploading = asyncio.Lock()
    async with state.uploading:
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


TheCamera = Annotated[Any, Depends(_camera)]
Upload = Annotated[IO[bytes], Depends(_upload)]


class CorrectionKeyBody(Body):
    question: str
    key: str


class TeachBody(Body):
    lesson: str


class Remove(Body):
    id: str


class AreaBody(Body):
    area: tuple[float, float, float, float]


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


@dataclass(frozen=True)
class OfferedLessonJson:
    lesson: str
    label: str
    instruction: str


@dataclass(frozen=True)
class LearntLessonJson:
    id: str
    title: str


@dataclass(frozen=True)
class LessonsJson:
    lessons: list[OfferedLessonJson]
    learnt: list[LearntLessonJson]
    undo: str | None
    """What undoing would take back: a lesson or a removal."""
    knows: str
    area: tuple[float, float, float, float] | None
    marked_elsewhere: bool
    locked: bool


@dataclass(frozen=True)
class MessageJson:
    message: str


@router.get("/camera", include_in_schema=False)
def camera_page() -> FileResponse:
    """The page itself holds nothing: it asks for the PIN, and then for the routes below."""
    return FileResponse(PAGE)


@guarded.get("/tray")
def status(station: TheStation, request: Request) -> TrayJson:
    """The reading behind what is on show, if there is one, and how it can be mended."""
    fitted = station.config.camera is not None
    if not fitted and not hasattr(request.app.state, "camera"):
        return TrayJson(camera=False)
    return _status(station, _camera(station, request), just_read=False)


def _status(station: TheStation, camera: "CameraService", *, just_read: bool) -> TrayJson:
    """Whoever gave or mended a reading is told of it, even if play has already moved on."""
    return TrayJson(
        camera=station.config.camera is not None,
        state=camera.state,
        photo_at=camera.photo_at,
        profile=f"{hash(camera.notebook.current()):x}",
        reading=station.loop.post(lambda _: _reading(camera, just_read)).result(),
    )


def _reading(camera: "CameraService", just_read: bool) -> ReadingJson | None:
    verdicts = camera.verdicts
    offer, sighting, page = verdicts.offer, verdicts.sighting, verdicts.mending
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
        choices=[KeyChoiceJson(key=key, label=label) for key, label in page.choices]
        if page
        else None,
    )


@guarded.post("/tray/photo")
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


@guarded.post("/tray/frame")
def frame(station: TheStation, camera: TheCamera, picture: Upload) -> FrameJson:
    """The next frame of a browser's webcam, which is watched as a fitted camera would be."""
    from station.vision.pictures import decode

    refuse_beside_camera(station)
    station.services.get(Phone).give_way_to_webcam()
    now = time.monotonic()
    camera.watch(decode(picture), now, station.loop.view)
    return FrameJson(state=camera.state)


def refuse_beside_camera(station: TheStation) -> None:
    if station.config.camera:
        raise Conflict("This station has a camera of its own. Lay the pieces in its tray.")


@guarded.post("/tray/mend")
def mend(station: TheStation, camera: TheCamera, body: CorrectionKeyBody) -> TrayJson:
    key = key_named(body.key)
    station.loop.post(lambda _: camera.verdicts.mend(body.question, key, "web")).result()
    return _status(station, camera, just_read=True)


@guarded.get("/tray/reading.jpg")
def reading_picture(camera: TheCamera) -> Response:
    from station.camera.preview import of_sighting

    offer, sighting = camera.verdicts.offer, camera.verdicts.sighting
    if offer is None:
        raise HTTPException(404, "Nothing has been read yet.")
    return Response(of_sighting(offer.frame, sighting), media_type=JPEG)


@guarded.get("/tray/live.jpg")
def live_picture(camera: TheCamera, beads: bool = False) -> Response:
    """The newest picture with a reading drawn on it. A header says how sharp the tray is."""
    from station.camera.preview import live, sharpness

    picture = camera.picture()
    profile = camera.notebook.current().for_picture(picture)
    headers = {"X-Sharpness": str(sharpness(picture, profile.area))}
    return Response(live(picture, profile, beads=beads), headers=headers, media_type=JPEG)


@guarded.get("/tray/lessons")
def lessons(camera: TheCamera) -> LessonsJson:
    """The lessons on offer, and those that were learnt, the newest first."""
    from station.vision.teaching import summary, title

    profile = in_view = camera.notebook.current()
    with suppress(BadInput):  # There may be no picture.
        in_view = profile.for_picture(camera.picture())
    change = camera.notebook.last_change()
    return LessonsJson(
        lessons=[
            OfferedLessonJson(lesson=name, label=lesson.label, instruction=lesson.instruction)
            for name, lesson in camera.offered_lessons().items()
        ],
        learnt=[
            LearntLessonJson(id=each.id, title=title(each)) for each in reversed(profile.lessons)
        ],
        undo=("lesson" if change.added else "removal") if change else None,
        knows=camera.notebook.problem or summary(profile),
        area=in_view.area,
        marked_elsewhere=bool(profile.areas and not in_view.areas),
        locked=camera.locked,
    )


@guarded.get("/tray/lessons/{id}.jpg")
def lesson_picture(camera: TheCamera, id: str) -> Response:
    from station.camera.preview import of_lesson

    if (lesson := camera.notebook.find(id)) is None:
        raise HTTPException(404, "There is no such lesson.")
    return Response(of_lesson(lesson), media_type=JPEG)


@guarded.post("/tray/teach")
def teach(camera: TheCamera, body: TeachBody) -> MessageJson:
    if body.lesson not in (offered := camera.offered_lessons()):
        raise unknown("lesson", body.lesson, offered)
    return _told(camera.teach(body.lesson))


@guarded.post("/tray/area")
def area(camera: TheCamera, body: AreaBody) -> MessageJson:
    from station.camera.lessons import area

    return _told(camera.notebook.learn(partial(area, body.area, camera.picture())))


@guarded.post("/tray/remove")
def remove_lesson(camera: TheCamera, body: Remove) -> MessageJson:
    return _told(camera.notebook.remove(body.id))


@guarded.post("/tray/undo")
def undo_lesson(camera: TheCamera) -> MessageJson:
    return _told(camera.notebook.undo())


@guarded.post("/tray/forget")
def forget(camera: TheCamera) -> MessageJson:
    return _told(camera.notebook.forget())


@guarded.post("/tray/count")
def count_bag(camera: TheCamera) -> MessageJson:
    return _told(camera.count_bag())


@guarded.post("/tray/adjust")
def adjust(station: TheStation, camera: TheCamera) -> MessageJson:
    if not station.config.camera:
        raise BadInput("This station has no camera of its own.")
    camera.readjust.set()
    return MessageJson(
        message="The camera is focusing, and settling on the light. It takes a few seconds."
    )


@guarded.get("/photos/{name}")
def stored_photo(camera: TheCamera, name: str) -> FileResponse:
    if (path := camera.album.path(name)) is None:
        raise HTTPException(404, "That photograph is not kept here.")
    return FileResponse(path, media_type=JPEG)


def _told(learnt: "Learnt") -> MessageJson:
    return MessageJson(learnt.message)


router.include_router(guarded)
