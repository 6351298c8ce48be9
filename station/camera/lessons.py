"""Teaching at the station: the lessons on offer, and the notebook that keeps what they taught.

Every lesson shows pieces of one sort only, so nobody has to say which piece is which. All of this
is slow, so none of it runs in the station's loop.
"""

import threading
from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

import cv2

from rules.asks import BeadsAsk
from rules.errors import BadInput
from rules.pieces import ROLES, SYMBOL_FACES
from rules.wording import counted
from station.camera.album import photograph, shrunk
from station.errors import Conflict
from station.vision import colours, kinds, lesson_checks, reader, teaching
from station.vision.answers import COUNTS_AS, meanings
from station.vision.finding import Candidate, SearchArea
from station.vision.lesson_checks import NotSeen
from station.vision.pictures import Frame
from station.vision.profile import FILE_NAME, Profile, ProfileChange, StoredLesson
from station.vision.reading import Box, Piece
from station.vision.sighting import Correction, Sighting

CORNER_MARGIN = 0.75
"""How far the tray is taken to reach beyond a piece in its corner, in widths of that piece."""
AREA_PORTRAIT_PIXELS = 160
COMPARED_PIXELS, CAMERA_NOISE = 480, 24
"""Two pictures are the same if, at this size, no pixel differs by more than this many levels."""
MOST_UNDONE = 100


@dataclass(frozen=True)
class Learnt:
    profile: Profile
    message: str
    pieces: tuple[Piece, ...] = ()


@dataclass(frozen=True)
class Lesson:
    label: str
    instruction: str
    subject: str
    """One picture can teach several lessons, but only one on each subject."""
    learn: Callable[[Frame, Profile], Learnt]
    about: Literal["dice", "beads", "tray"] = "dice"


class Notebook:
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


def _tray_in(frame: Frame, profile: Profile) -> SearchArea:
    return SearchArea.of(frame, profile.for_picture(frame).area)


def _pieces(view: SearchArea, spots: Sequence[Candidate], label: str) -> tuple[Piece, ...]:
    return tuple(Piece(view.box(spot), label) for spot in spots)


def _role(role: str, frame: Frame, profile: Profile) -> Learnt:
    view = _tray_in(frame, profile)
    spots = [die.spot for die in lesson_checks.dice_in(view, profile)]
    seen = [colours.measure(view.pixels, spot, colours.DIE_BODY) for spot in spots]
    lesson_checks.check_dice_of_one_colour(view, spots)
    for other in profile.roles:
        if other.role != role:
            lesson_checks.check_colour_is_free(seen, other.colours, f"{other.role} dice", "dice")
    message = f"Learnt {counted(len(spots), f'{role} die', f'{role} dice')}."
    taught = teaching.add_role(profile, view, spots, role)
    return Learnt(taught, message, _pieces(view, spots, role))


def _symbol(face: int, frame: Frame, profile: Profile) -> Learnt:
    view = _tray_in(frame, profile)
    dice = lesson_checks.dice_in(view, profile)
    lesson_checks.check_one_symbol(view, dice, face)
    spots = [die.spot for die in dice]
    message = f"Learnt {counted(len(dice), 'die', 'dice')} as a {face}."
    taught = teaching.add_dice(profile, view, spots, [face] * len(dice))
    return Learnt(taught, message, _pieces(view, spots, str(face)))


def _logo(frame: Frame, profile: Profile) -> Learnt:
    view = _tray_in(frame, profile)
    dice = lesson_checks.dice_in(view, profile.model_copy(update={"dice": ()}))
    lesson_checks.check_logos(dice)
    pieces: tuple[Piece, ...] = ()
    for kind in sorted({die.kind for die in dice}):
        spots, face = [die.spot for die in dice if die.kind == kind], kinds.faces_of(kind)[-1]
        profile = teaching.add_dice(profile, view, spots, [face] * len(spots))
        pieces += _pieces(view, spots, str(face))
    return Learnt(profile, f"Learnt the logo on {kinds.listed(d.kind for d in dice)}.", pieces)


def _beads(colour: str, bag: Sequence[str], frame: Frame, profile: Profile) -> Learnt:
    view = _tray_in(frame, profile)
    shape, spots = lesson_checks.beads_in(view, profile)
    seen = [colours.measure(view.pixels, spot, colours.BEAD_BODY) for spot in spots]
    lesson_checks.check_one_colour(seen, "beads")
    for other in profile.beads:
        name, *more = set(other.names)
        if not more and name.rpartition(COUNTS_AS)[2] != colour:
            lesson_checks.check_colour_is_free(seen, other.colours, name, "beads")
    lesson_checks.check_not_swapped(seen, colour, bag, profile)
    taught = teaching.add_beads(profile, view, spots, [colour] * len(spots), shape)
    message = f"Learnt {counted(len(spots), 'shaped piece' if shape else 'bead')} as {colour}."
    return Learnt(taught, message, _pieces(view, spots, colour))


def _corners(frame: Frame, profile: Profile) -> Learnt:
    for read in (reader.read_dice, reader.read_beads):
        if len(pieces := read(frame, profile=profile.without_areas()).pieces) == 4:
            lesson_checks.check_in_corners([piece.box for piece in pieces])
            lefts, tops, rights, bottoms = zip(*(piece.box for piece in pieces), strict=True)
            wide, tall = (
                CORNER_MARGIN * (b[0] - a[0]) for a, b in ((lefts, rights), (tops, bottoms))
            )
            left, top = max(0, min(lefts) - wide), max(0, min(tops) - tall)
            box = left, top, min(1, max(rights) + wide), min(1, max(bottoms) + tall)
            return replace(area(box, frame, profile), pieces=pieces)
    raise NotSeen("The camera does not see four pieces, and no more. Put one in each corner.")


def _empty(frame: Frame, profile: Profile) -> Learnt:
    if not profile.for_picture(frame).areas:
        raise BadInput("Mark the tray first, so that this lesson keeps nothing from outside it.")
    return Learnt(teaching.teach_empty_tray(profile, frame), "Learnt the empty tray.")


def area(box: Box, frame: Frame, profile: Profile) -> Learnt:
    if not all(0 <= edge <= 1 for edge in box):
        raise BadInput("The tray's edges are fractions of the picture, from 0 to 1.")
    if min(box[2] - box[0], box[3] - box[1]) < 0.1:
        raise BadInput("The tray must fill at least a tenth of the picture each way.")
    portrait = photograph(frame, box, (), AREA_PORTRAIT_PIXELS)
    return Learnt(teaching.teach_area(profile, box, frame, portrait), "Learnt the tray's area.")


def lessons_for(bags: Sequence[Sequence[str]]) -> dict[str, Lesson]:
    """The lessons on offer by name, given the colours of each bag in the games."""
    dice: dict[str, Lesson] = {
        role: Lesson(
            f"{role.capitalize()} dice",
            f"Lay a few {role} dice in the tray, and nothing else.",
            "dice colours",
            partial(_role, role),
        )
        for role in ROLES
    }
    symbols = {
        f"symbol-{face}": Lesson(
            f"{face} as a symbol",
            f"Lay a few dice in the tray, all showing the symbol that means {face}.",
            "symbols",
            partial(_symbol, face),
        )
        for face in SYMBOL_FACES
    }
    beads = [
        (
            f"{colour} beads"
            if colour in (*dice, *symbols, "corners", "empty", "logo")
            else colour,
            Lesson(
                f"{colour.capitalize()} beads",
                f"Lay a few beads in the tray, of the colour that stands for {colour}.",
                "bead colours",
                partial(_beads, colour, bag),
                "beads",
            ),
        )
        for bag in bags
        for colour in bag
    ]
    corners = Lesson(
        "Tray's area", "Put one die or bead in each corner of the tray.", "area", _corners, "tray"
    )
    empty = Lesson("Empty tray", "Take everything out of the tray.", "empty tray", _empty, "tray")
    logo = Lesson(
        "Logo on the highest face", "Lay the dice in the tray, each logo up.", "symbols", _logo
    )
    # Further colours come last, so that they move no other lesson's number on the menu.
    tray = {"corners": corners, "empty": empty}
    return dice | symbols | dict(beads[:2]) | tray | {"logo": logo} | dict(beads[2:])


def corrections(sighting: Sighting, frame: Frame, profile: Profile) -> Learnt:
    """Keep what the players said in correcting a reading."""
    for fix in sighting.corrections:
        if fix.colour:
            profile = teaching.correct_bead(profile, frame, fix.box, fix.colour)
        elif fix == Correction(fix.box):
            profile = teaching.correct_no_piece(profile, frame, fix.box)
        else:
            profile = teaching.correct_die(profile, frame, fix.box, face=fix.face, role=fix.role)
    known = meanings(sighting.ask.colours, profile) if isinstance(sighting.ask, BeadsAsk) else {}
    names = {n: f"{n}{COUNTS_AS}{m}" for n, m in sighting.meanings.items() if n not in known}
    beads = tuple(
        lesson.model_copy(update={"names": tuple(names.get(name, name) for name in lesson.names)})
        for lesson in profile.beads
    )
    return Learnt(profile.model_copy(update={"beads": beads}), "Remembered.")


def count_bag(frame: Frame, profile: Profile, bags: Sequence[Sequence[str]]) -> Learnt:
    """How many beads of each colour lie in the tray. It teaches nothing."""
    bag = max(bags, key=lambda each: len(profile.bead_colours.intersection(each)))
    reading = reader.read_beads(frame, profile=profile.for_picture(frame), bag=bag)
    if not reading.pieces:
        raise NotSeen("No beads can be seen. Lay them in the tray, apart from each other.")
    known = meanings(bag, profile)
    counts = Counter(known.get(b.colour, b.colour) for b in reading.pieces if not b.doubt)
    parts = [f"{count} {colour}" for colour, count in counts.most_common()]
    if unsure := len(reading.pieces) - counts.total():
        parts.append(f"{unsure} unclear")
    message = f"{counted(len(reading.pieces), 'bead')}: {', '.join(parts)}."
    if reading.doubt:
        message += f" Not sure: {reading.doubt}."
    return Learnt(profile, message, reading.pieces)
