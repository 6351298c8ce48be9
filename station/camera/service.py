"""Reads every picture that a station gets: from its camera, a phone, a webcam or an upload.

The camera's thread, the web's threads and a worker for the keys all do their looking here, and
post only the result to the controller. So the loop never waits for vision.
"""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from rules.asks import Ask, DiceAsk
from rules.errors import BadInput
from rules.phrases import _
from station.camera import lessons
from station.camera.album import Album, photograph, shrunk
from station.camera.lesson_store import LessonStore
from station.camera.lessons import Learnt
from station.camera.menu import camera_item
from station.camera.settings import CameraSettings
from station.camera.verdicts import Offer, Verdicts
from station.runtime.controller import Controller, Tray
from station.view.model import Asked, View
from station.vision import reader
from station.vision.answers import answer_from
from station.vision.pictures import Frame
from station.vision.profile import Profile
from station.vision.reading import Box, Piece
from station.vision.sighting import Sighting, kept_count, readable, shows_kept_face
from station.vision.table_memory import TableMemory
from station.vision.tray import Throw, TrayWatcher, Verdict, same_place

BLIND_SECONDS = 2.0
"""After a gap this long between frames, nobody knows what happened in the tray."""
CLAIM_SECONDS = 15.0
"""With `just_throw`, what `early` is unless it was set."""
PHOTO_MINUTES = 10
"""A photograph given to teach from is held for this long."""
KEPT_SIDE = 1920
"""A photograph that answers a question is kept no larger than a camera's frame."""

Post = Callable[[Callable[[Controller], Any]], Future[Any]]
log = logging.getLogger(__name__)


def camera_service(post: Post) -> "CameraService":
    """The camera of the controller behind `post`, made on first use. This waits for the loop."""
    controller: Controller = post(lambda controller: controller).result()

    def make() -> CameraService:
        camera = CameraService(controller, controller.clerk.journal.path.parent, post)
        post(lambda _: controller.on_tick.append(camera.tick)).result()
        return camera

    return controller.services.get(CameraService, make)


class CameraService:
    def __init__(self, controller: Controller, data: Path, post: Post) -> None:
        self.settings: CameraSettings | None = None
        """None unless a camera is fitted."""
        self.locked = False
        self.readjust = threading.Event()
        """Set it to have the camera settle on the light afresh."""
        self.lesson_store = LessonStore(data / "profile")
        self.album = Album(data / "photos", CameraSettings().photos_mb * 10**6)
        self.verdicts = Verdicts(controller, self.album, self._remember)
        self._controller, self._post = controller, post
        self._worker = ThreadPoolExecutor(1, "lessons")
        self._watching = threading.Lock()
        self._watcher: TrayWatcher | None = None
        self._watched: object = None
        """The area and the size of frame that the watcher knows."""
        self._verdict: Verdict | None = None
        self._throw: Throw | None = None
        self._frame: Frame | None = None
        self._frame_at = -BLIND_SECONDS
        self._photo: Frame | None = None
        self.photo_at: float | None = None
        """When the photograph to teach from was given. None if none is held."""
        self._hidden_roll = True
        self._early = 0
        reader.warm_up(self.lesson_store.current())

    def tick(self) -> None:
        self._hidden_roll = self._controller.clerk.hidden_turn is not None
        self._controller.tray = Tray(self._early) if self.live else None
        self.verdicts.learn_from_overruling()
        self._controller.fault("profile", self.lesson_store.problem)
        if self.photo_at and time.monotonic() - self.photo_at > 60 * PHOTO_MINUTES:
            self.show(None)

    def configure(self, settings: CameraSettings) -> None:
        """A camera is being opened, perhaps once more."""
        if self.settings is None:
            self._post(
                lambda controller: controller.panel.referee_items.append(
                    camera_item(controller.panel, self)
                )
            )
        self.settings, self.album.budget, self._watcher = settings, settings.photos_mb * 10**6, None
        self.readjust.clear()

    @property
    def live(self) -> bool:
        return self._watching.locked() or time.monotonic() - self._frame_at < BLIND_SECONDS

    @property
    def state(self) -> str | None:
        """What the tray is doing, or None if nothing is watching it."""
        watcher = self._watcher
        return watcher.state if watcher and self.live else None

    @property
    def pieces_at_rest(self) -> tuple[Piece, ...]:
        watcher = self._watcher
        return watcher.pieces_at_rest if watcher and self.live else ()

    def picture(self) -> Frame:
        """The photograph given to teach from, or else the newest frame of a camera or a webcam."""
        for frame in (self._photo, self._frame if self.live else None):
            if frame is not None:
                return frame
        if self.settings:
            raise BadInput("There is no picture of the tray. Check the camera.")
        raise BadInput(
            "There is no picture of the tray. Use the webcam, or choose a photograph: "
            f"one is held for {PHOTO_MINUTES} minutes."
        )

    def watch(self, frame: Frame, now: float, view: View) -> None:
        """Take the next frame of a camera or a webcam."""
        was_live = self.live
        with self._watching:
            self.show(None)
            area = self.lesson_store.current().for_picture(frame).area
            if self._watcher is None or not was_live or self._watched != (area, frame.shape):
                self._watcher = self._new_watcher(area, booth=bool(view.booth))
            self._frame, self._watched = frame, (area, frame.shape)
            idle = not (view.roll.question or view.paused or self._hidden_roll)
            verdict = self._watcher.watch(frame, now, _wanted(view), idle=idle)
            self._early = self._watcher.thrown_early(now)
            if (throw := self._watcher.throw) and throw is not self._throw:
                self._throw = throw
                self._log(throw, area)
            if verdict is not self._verdict:
                self._verdict = verdict
                sighting = verdict and verdict.sighting
                jpeg = _photograph(verdict.frame, area, sighting) if verdict and sighting else b""
                self._post(lambda _: self.verdicts.from_watcher(verdict, jpeg))
            self._frame_at = time.monotonic()

    def show(self, photo: Frame | None) -> None:
        """Hold a photograph to teach from, in place of any other."""
        self._photo, self.photo_at = photo, None if photo is None else time.monotonic()

    def answer(self, photo: Frame, asked: Asked) -> Sighting:
        """Read a photograph that someone gave for a question."""
        sighting, area = self._read_photo(photo, asked.ask)
        kept = kept_count(asked.ask)
        if kept and (before := self._post(lambda _: self.verdicts.on_show).result()):
            earlier = [die for die in before.pieces if shows_kept_face(die, asked.ask)]
            lying = sum(any(same_place(old, die) for die in sighting.pieces) for old in earlier)
            sighting = replace(sighting, lying=min(lying, kept) or None)
        jpeg = _photograph(photo, area, sighting)
        offer = Offer(asked.id, shrunk(photo, KEPT_SIDE), sighting, "photo", jpeg)
        self._post(lambda _: self.verdicts.put(offer)).result()
        return sighting

    def offered_lessons(self) -> dict[str, lessons.Lesson]:
        return lessons.lessons_for(self._controller.clerk.library.bags)

    def teach(self, lesson: str) -> Learnt:
        return self.lesson_store.teach(self.offered_lessons()[lesson], self.picture())

    def count_bag(self) -> Learnt:
        bags = self._controller.clerk.library.bags
        return lessons.count_bag(self.picture(), self.lesson_store.current(), bags)

    def later(self, work: Callable[[], Learnt], then: Callable[[Learnt | str], None]) -> None:
        """Do `work` away from the loop. `then` runs in it, with the result or why there is none."""

        def work_and_post() -> None:
            result: Learnt | str
            try:
                result = work()
            except BadInput as problem:
                result = str(problem)
            except Exception as error:
                log.exception("A lesson failed, and play goes on")
                result = f"{type(error).__name__}: {error}"
            self._post(lambda _: then(result))

        self._worker.submit(work_and_post)

    def _read_photo(self, photo: Frame, ask: Ask) -> tuple[Sighting, Box]:
        """What it shows, and the part of it that was read.

        A photograph may be framed quite unlike the one that the tray was marked in, even by the
        same camera. So if too few pieces lie inside the mark, the rest is read too.
        """
        profile = self.lesson_store.current().for_picture(photo)
        whole = profile.without_areas()
        if self.settings or not profile.areas:  # A fitted camera's area is a part of its own view.
            return answer_from(photo, ask, whole), whole.area
        inside = answer_from(photo, ask, profile)
        if len(inside.pieces) < inside.ask.pieces:
            anywhere = answer_from(photo, ask, whole)
            if len(anywhere.pieces) > len(inside.pieces):
                return replace(anywhere, warning=_("some lie outside the marked tray")), whole.area
        return inside, profile.area

    def _new_watcher(self, area: Box, *, booth: bool) -> TrayWatcher:
        settings = self.settings or CameraSettings()
        just_throw = self._controller.just_throw and not booth
        by_default = just_throw and "early" not in settings.model_fields_set
        early = CLAIM_SECONDS if by_default else settings.early
        see = partial(self._see, TableMemory())
        return TrayWatcher(see, area, early, expect_dice=booth, just_throw=just_throw)

    def _see(self, memory: TableMemory, frame: Frame, ask: Ask, lying: int | None) -> Sighting:
        profile = memory.added_to(self.lesson_store.profile.for_picture(frame), ask.kind)
        if isinstance(ask, DiceAsk) and not ask.pieces:  # Any dice at all, in any number.
            reading = reader.read_dice(frame, profile=profile, memory=memory)
            sighting = Sighting(ask, reading.pieces, reading.doubt)
        else:
            sighting = answer_from(frame, ask, profile, lying, memory)
        if not sighting.pieces:
            memory.note_empty(frame, ask.kind, profile)
        return sighting

    def _log(self, throw: Throw, area: Box) -> None:
        jpeg = photograph(throw.frame, area, [piece.box for piece in throw.pieces])
        self._post(lambda _: self.verdicts.plain_rolls.log(throw, jpeg))

    def _remember(self, sighting: Sighting, frame: Frame) -> None:
        def report(result: Learnt | str) -> None:
            if isinstance(result, str):
                self._controller.notify(f"Not remembered: {result}")

        lesson: Callable[[Profile], Learnt] = partial(lessons.corrections, sighting, frame)
        self.later(partial(self.lesson_store.learn, lesson), report)


def _wanted(view: View) -> Asked | None:
    """The question that the tray may answer. Pieces laid out for a lesson must answer none."""
    asked = view.roll.question
    on_show = view.page.kind == "question" and not view.paused
    return asked if asked and on_show and readable(asked.ask) else None


def _photograph(frame: Frame, area: Box, sighting: Sighting) -> bytes:
    return photograph(frame, area, [piece.box for piece in sighting.pieces])
