"""Keeping what the camera has been taught, with undo. It is slow, so it runs outside the loop."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import cv2

from rules.errors import BadInput
from rules.wording import counted
from station.camera.album import shrunk
from station.camera.lessons import Learnt, Lesson
from station.errors import Conflict
from station.vision import reader, teaching
from station.vision.pictures import Frame
from station.vision.profile import FILE_NAME, Profile, ProfileChange, StoredLesson

COMPARED_PIXELS, CAMERA_NOISE = 480, 24
"""Two pictures are the same if, at this size, no pixel differs by more than this many levels."""
MOST_UNDONE = 100


class LessonStore:
    """The profile in a folder. It follows the file, which `dicestation teach` may change too."""

    def __init__(self, folder: Path) -> None:
        self.profile = Profile()
        self.problem: str | None = None
        """Why the stored profile cannot be used. Meanwhile the reader goes untaught."""
        self._folder = folder
        self._stamp: object = None
        self._changes: deque[ProfileChange] = deque(maxlen=MOST_UNDONE)
        self._last_shown: dict[str, tuple[Lesson, Frame, StoredLesson]] = {}
        """By subject: the latest lesson given, its picture made small, and what was stored."""
        self._lock = threading.RLock()

    def current(self) -> Profile:
        if self._file_stamp() != self._stamp and self._lock.acquire(blocking=False):
            try:
                self._stamp = self._file_stamp()
                self._changes.clear()
                self.profile, self.problem = Profile.load(self._folder), None
            except BadInput as problem:
                self.profile, self.problem = Profile(), f"{problem} Forget it, and teach again."
            finally:
                self._lock.release()
        return self.profile

    def teach(self, lesson: Lesson, frame: Frame) -> Learnt:
        """Learn from `frame`, unless the same picture has just been used for the same subject."""
        small = shrunk(frame, COMPARED_PIXELS)
        with self._lock:
            if last := self._last_shown.get(lesson.subject):
                given, picture, stored = last
                if stored in self.current().lessons and _same_picture(picture, small):
                    said = f"The picture has not changed since it taught {teaching.title(stored)}."
                    raise Conflict(said if given is lesson else f"{said} Show it the next pieces.")
            before = self.current()
            learnt = self.learn(partial(lesson.learn, frame))
            for stored in ProfileChange.between(before, learnt.profile).added:
                self._last_shown[lesson.subject] = lesson, small, stored
            return learnt

    def learn(self, lesson: Callable[[Profile], Learnt]) -> Learnt:
        with self._lock:
            before = self.current()
            if self.problem:
                raise BadInput(self.problem)
            learnt = lesson(before)
            if (change := ProfileChange.between(before, learnt.profile)) != ProfileChange():
                self._store(change)
                self._changes.append(change)
            return learnt

    def find(self, id: str) -> StoredLesson | None:
        return next((lesson for lesson in self.current().lessons if lesson.id == id), None)

    def remove(self, id: str) -> Learnt:
        def without(profile: Profile) -> Learnt:
            if (lesson := self.find(id)) is None:
                raise Conflict("That lesson has gone already.")
            left = ProfileChange(removed=(lesson,)).made_to(profile)
            return Learnt(left, f"Removed {teaching.title(lesson)}.")

        return self.learn(without)

    def last_change(self) -> ProfileChange | None:
        """What `undo` would take back. With no change since the start, it is the newest lesson."""
        lessons = self.current().lessons
        with suppress(IndexError):
            return self._changes[-1]
        return ProfileChange(added=(lessons[-1],)) if lessons else None

    def undo(self) -> Learnt:
        with self._lock:
            if (change := self.last_change()) is None:
                raise BadInput("There is no lesson to take back.")
            self._store(change.reversed())
            if self._changes:
                self._changes.pop()
            if change.added:
                return Learnt(self.profile, f"Took back {_listed(change.added)}.")
            return Learnt(self.profile, f"Put back {_listed(change.removed)}.")

    def forget(self) -> Learnt:
        with self._lock:
            self.current()
            if self.problem:
                Profile().save(self._folder)
            return self.learn(lambda _: Learnt(Profile(), "Everything is forgotten."))

    def _store(self, change: ProfileChange) -> None:
        reader.warm_up(change.made_to(self.profile))
        change.store(self._folder)
        # The stamp comes before the load, so that a change by another program is never missed.
        self._stamp = self._file_stamp()
        self.profile = Profile.load(self._folder)

    def _file_stamp(self) -> object:
        try:
            status = (self._folder / FILE_NAME).stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns


def _same_picture(one: Frame, other: Frame) -> bool:
    return one.shape == other.shape and cv2.norm(one, other, cv2.NORM_INF) <= CAMERA_NOISE


def _listed(lessons: Sequence[StoredLesson]) -> str:
    return teaching.title(lessons[0]) if len(lessons) == 1 else counted(len(lessons), "lesson")
