"""What one table has taught the reader.

A profile holds evidence (small pictures, colours, what the teacher said), never anything that a
network computed, so it outlives the networks. It is one JSON file, replaced whole or not at all.
A lesson does not say which piece has which label: that is worked out from all lessons together.
"""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from rules.errors import BadInput
from rules.pieces import Role
from station import disk
from station.vision.kinds import FACES
from station.vision.pictures import Frame
from station.vision.reading import WHOLE_PICTURE, Box

FILE_NAME = "profile.json"
LOCK = ".lock"
VERSION = 2
PORTRAIT_PIXELS = 80
PORTRAIT_SPAN = 2.4
"""A portrait is a square JPEG of one piece. One that teaches a face is this many faces wide."""
RAYS = 48
"""An outline gives the distance to a piece's edge in this many directions."""


def _inside_picture(box: Box) -> Box:
    left, top, right, bottom = box
    if not (0 <= left < right <= 1 and 0 <= top < bottom <= 1):
        raise ValueError("must be left, top, right and bottom, in fractions of the picture")
    return box


def _is_jpeg(data: bytes) -> bytes:
    if not (data.startswith(b"\xff\xd8") and data.endswith(b"\xff\xd9")):
        raise ValueError("not a whole JPEG")
    return data


def _is_face(face: int) -> int:
    if face not in FACES:
        raise ValueError(f"no die has the face {face}")
    return face


Area = Annotated[Box, AfterValidator(_inside_picture)]
Jpeg = Annotated[bytes, AfterValidator(_is_jpeg)]
Level = Annotated[int, Field(ge=0, le=255)]
Colour = tuple[Level, Level, Level]
"""Blue, green and red, as the camera saw them."""
Face = Annotated[int, AfterValidator(_is_face)]


class _Stored(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", ser_json_bytes="base64", val_json_bytes="base64"
    )


class StoredLesson(_Stored):
    number: int = 0
    """Lessons of every kind are numbered in the order given. Those of version 1 are all 0."""
    portraits: tuple[Jpeg, ...] = ()
    """What was shown. The reader learns faces from these. In other lessons they are for people."""
    corrected: bool = False
    """Whether it comes from a player's correction of a reading."""

    @property
    def id(self) -> str:
        """Comes from the content, so it never passes to another lesson."""
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:16]


class DiceLesson(StoredLesson):
    """Some dice, and their faces in any order. Faces may outnumber the dice that were found."""

    portraits: tuple[Jpeg, ...] = Field(min_length=1)
    faces: tuple[Face, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _every_die_has_a_face(self) -> Self:
        if len(self.portraits) > len(self.faces):
            raise ValueError("more dice than faces")
        return self


class PieceShape(_Stored):
    """A sort of piece that is found by its outline, and the ground that it lay on."""

    size: float = Field(gt=0.001, le=1)
    """As a fraction of the picture's longer side."""
    outline: tuple[Annotated[float, Field(ge=0, le=2)], ...] = Field(
        min_length=RAYS, max_length=RAYS
    )
    usual: Colour
    """The picture's median colour, by which a change of light is known."""
    ground: tuple[Colour, ...] = Field(min_length=1)


class BeadLesson(StoredLesson):
    """Some beads, and the names of their colours in any order."""

    colours: tuple[Colour, ...] = Field(min_length=1)
    names: tuple[str, ...] = Field(min_length=1)
    shape: PieceShape | None = None
    """None for round beads, which the network finds."""

    @model_validator(mode="after")
    def _every_bead_has_a_name(self) -> Self:
        if len(self.colours) > len(self.names):
            raise ValueError("more beads than names")
        return self


class RoleLesson(StoredLesson):
    """The colours of some dice that all have one role."""

    colours: tuple[Colour, ...] = Field(min_length=1)
    role: Role


class AreaLesson(StoredLesson):
    """Where the tray is in one camera's pictures. Its portrait is of the tray."""

    box: Area
    picture_size: tuple[int, int] | None = None
    """Width and height, by which the camera is known. With none, it holds for any picture."""


class EmptyTrayLesson(StoredLesson):
    """A part of one camera's picture that holds no piece. Its portrait shows that part."""

    portraits: tuple[Jpeg, ...] = Field(min_length=1)
    box: Area
    picture_size: tuple[int, int]


class Profile(_Stored):
    """`Profile()` has been taught nothing. Teaching returns a new one."""

    version: int = VERSION
    areas: tuple[AreaLesson, ...] = ()
    dice: tuple[DiceLesson, ...] = ()
    beads: tuple[BeadLesson, ...] = ()
    roles: tuple[RoleLesson, ...] = ()
    trays: tuple[EmptyTrayLesson, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, stored: Any) -> Any:
        """Version 1 had one `area`, for every picture."""
        if not (isinstance(stored, dict) and "area" in stored):
            return stored
        fields = {**stored, "version": VERSION}
        box = fields.pop("area")
        return fields if box == list(WHOLE_PICTURE) else {**fields, "areas": [{"box": box}]}

    @property
    def lessons(self) -> list[StoredLesson]:
        """Of every kind, the oldest first."""
        every = (*self.areas, *self.roles, *self.dice, *self.beads, *self.trays)
        return sorted(every, key=lambda lesson: lesson.number)

    @property
    def area(self) -> Box:
        """The tray as last marked. Pieces whose centres lie outside it are not read."""
        return self.areas[-1].box if self.areas else WHOLE_PICTURE

    def for_picture(self, frame: Frame) -> Self:
        """Without the areas that were marked in other cameras' pictures."""
        size = frame.shape[1::-1]
        areas = tuple(area for area in self.areas if area.picture_size in (None, size))
        return self.model_copy(update={"areas": areas})

    def without_areas(self) -> Self:
        return self.model_copy(update={"areas": ()})

    @property
    def bead_shape(self) -> PieceShape | None:
        """One for the whole bag, whose pieces must feel alike. The last three lessons vote."""
        latest = [each.shape for each in self.beads if not each.corrected][-3:]
        shapes = [shape for shape in latest if shape]
        return shapes[-1] if shapes and 2 * len(shapes) >= len(latest) else None

    @property
    def known_roles(self) -> frozenset[str]:
        return frozenset(lesson.role for lesson in self.roles)

    @property
    def bead_colours(self) -> frozenset[str]:
        return frozenset(name for lesson in self.beads for name in lesson.names)

    @classmethod
    def load(cls, folder: Path) -> Self:
        """The profile in `folder`; an empty one if the folder is absent or holds none."""
        path = folder / FILE_NAME
        try:
            stored = path.read_bytes()
            if _Versioned.model_validate_json(stored).version > VERSION:
                raise BadInput(f"{path} was taught by a newer Dice Station. Upgrade to use it.")
            return cls.model_validate_json(stored)
        except FileNotFoundError:
            return cls()
        except OSError as error:
            raise BadInput(f"Cannot read {path}: {error.strerror}.") from error
        except ValidationError as error:
            raise BadInput(f"{path} is damaged: {first_problem(error)}.") from error

    def save(self, folder: Path) -> None:
        try:
            disk.write_whole(folder / FILE_NAME, self.model_dump_json().encode())
        except OSError as error:
            raise BadInput(f"Cannot save the profile in {folder}: {error.strerror}.") from error


@dataclass(frozen=True)
class ProfileChange:
    """Lessons added and removed. It can be made to a profile that has changed in other ways."""

    added: tuple[StoredLesson, ...] = ()
    removed: tuple[StoredLesson, ...] = ()

    @classmethod
    def between(cls, before: Profile, after: Profile) -> Self:
        had, has = set(before.lessons), set(after.lessons)
        return cls(
            tuple(lesson for lesson in after.lessons if lesson not in had),
            tuple(lesson for lesson in before.lessons if lesson not in has),
        )

    def reversed(self) -> "ProfileChange":
        return ProfileChange(self.removed, self.added)

    def made_to(self, profile: Profile) -> Profile:
        gone = set(self.removed)
        kept = dict.fromkeys(each for each in (*profile.lessons, *self.added) if each not in gone)
        lessons = sorted(kept, key=lambda lesson: lesson.number)
        return Profile(
            areas=tuple(each for each in lessons if isinstance(each, AreaLesson)),
            dice=tuple(each for each in lessons if isinstance(each, DiceLesson)),
            beads=tuple(each for each in lessons if isinstance(each, BeadLesson)),
            roles=tuple(each for each in lessons if isinstance(each, RoleLesson)),
            trays=tuple(each for each in lessons if isinstance(each, EmptyTrayLesson)),
        )

    def store(self, folder: Path) -> Profile:
        """Make it to the stored profile, keeping what another program has stored meanwhile."""
        with _locked(folder):
            for abandoned in folder.glob(f"{disk.DRAFT_PREFIX}*"):  # by a pulled plug
                shutil.rmtree(abandoned, ignore_errors=True)
            changed = self.made_to(Profile.load(folder))
            changed.save(folder)
        return changed


class _Versioned(BaseModel):
    version: int


def first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    where = ".".join(str(step) for step in problem["loc"])
    message = problem["msg"].removeprefix("Value error, ")
    return f"{where}: {message}" if where else message


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    try:
        disk.make_folder(folder)
        held = disk.lock_file(folder / LOCK, wait=True).acquire()
    except OSError as error:
        raise BadInput(f"Cannot save the profile in {folder}: {error.strerror}.") from error
    with held:
        yield
