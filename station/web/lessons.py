"""Teaching the camera from the referee's page."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from fastapi import APIRouter, HTTPException, Response

from rules.errors import BadInput, unknown
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body
from station.web.pictures import JPEG, TheCamera

if TYPE_CHECKING:
    from station.camera.lessons import Learnt

router = APIRouter(prefix="/api/tray", dependencies=[RefereeOnly])


class TeachBody(Body):
    lesson: str


class Remove(Body):
    id: str


class AreaBody(Body):
    area: tuple[float, float, float, float]


@dataclass(frozen=True)
class OfferedLessonJson:
    lesson: str
    label: str
    instruction: str
    about: str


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


@router.get("/live.jpg")
def live_picture(camera: TheCamera, beads: bool = False) -> Response:
    """The newest picture with a reading drawn on it. A header says how sharp the tray is."""
    from station.camera.preview import live, sharpness

    picture = camera.picture()
    profile = camera.lesson_store.current().for_picture(picture)
    headers = {"X-Sharpness": str(sharpness(picture, profile.area))}
    return Response(live(picture, profile, beads=beads), headers=headers, media_type=JPEG)


@router.get("/lessons")
def lessons(camera: TheCamera) -> LessonsJson:
    """The lessons on offer, and those that were learnt, the newest first."""
    from station.vision.teaching import summary, title

    profile = in_view = camera.lesson_store.current()
    with suppress(BadInput):  # There may be no picture.
        in_view = profile.for_picture(camera.picture())
    change = camera.lesson_store.last_change()
    return LessonsJson(
        lessons=[
            OfferedLessonJson(name, lesson.label, lesson.instruction, lesson.about)
            for name, lesson in camera.offered_lessons().items()
        ],
        learnt=[
            LearntLessonJson(id=each.id, title=title(each)) for each in reversed(profile.lessons)
        ],
        undo=("lesson" if change.added else "removal") if change else None,
        knows=camera.lesson_store.problem or summary(profile),
        area=in_view.area,
        marked_elsewhere=bool(profile.areas and not in_view.areas),
        locked=camera.locked,
    )


@router.get("/lessons/{id}.jpg")
def lesson_picture(camera: TheCamera, id: str) -> Response:
    from station.camera.preview import of_lesson

    if (lesson := camera.lesson_store.find(id)) is None:
        raise HTTPException(404, "There is no such lesson.")
    return Response(of_lesson(lesson), media_type=JPEG)


@router.post("/teach")
def teach(camera: TheCamera, body: TeachBody) -> MessageJson:
    if body.lesson not in (offered := camera.offered_lessons()):
        raise unknown("lesson", body.lesson, offered)
    return _told(camera.teach(body.lesson))


@router.post("/area")
def area(camera: TheCamera, body: AreaBody) -> MessageJson:
    from station.camera.lessons import area

    return _told(camera.lesson_store.learn(partial(area, body.area, camera.picture())))


@router.post("/remove")
def remove_lesson(camera: TheCamera, body: Remove) -> MessageJson:
    return _told(camera.lesson_store.remove(body.id))


@router.post("/undo")
def undo_lesson(camera: TheCamera) -> MessageJson:
    return _told(camera.lesson_store.undo())


@router.post("/forget")
def forget(camera: TheCamera) -> MessageJson:
    return _told(camera.lesson_store.forget())


@router.post("/count")
def count_bag(camera: TheCamera) -> MessageJson:
    return _told(camera.count_bag())


@router.post("/adjust")
def adjust(station: TheStation, camera: TheCamera) -> MessageJson:
    if not station.config.camera:
        raise BadInput("This station has no camera of its own.")
    camera.readjust.set()
    return MessageJson(
        message="The camera is focusing, and settling on the light. It takes a few seconds."
    )


def _told(learnt: "Learnt") -> MessageJson:
    return MessageJson(learnt.message)
