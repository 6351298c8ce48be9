"""Lessons: each takes a profile and returns a new one that knows a little more.

A lesson that cannot be used raises BadInput and changes nothing. A lesson given twice is kept once.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from pydantic import ValidationError

from rules.errors import BadInput, quoted, unknown
from rules.pieces import ROLES
from rules.wording import counted
from station.vision import beads, colours, dice, empty_tray, shapes
from station.vision.empty_tray import without_fixtures
from station.vision.finding import Candidate, SearchArea
from station.vision.kinds import FACES
from station.vision.labels import Label
from station.vision.lesson_checks import NotSeen as NotSeen
from station.vision.lesson_checks import check_empty, check_not_beads, dice_in
from station.vision.networks import cut
from station.vision.pictures import Frame, encode
from station.vision.profile import (
    PORTRAIT_PIXELS,
    PORTRAIT_SPAN,
    AreaLesson,
    BeadLesson,
    DiceLesson,
    EmptyTrayLesson,
    PieceShape,
    Profile,
    ProfileChange,
    RoleLesson,
    StoredLesson,
    first_problem,
)
from station.vision.reader import ABSENT, LIKELY, PRESENT
from station.vision.reading import WHOLE_PICTURE, Box

MOST_DICE = 1000
MOST_BEADS = 3000
MOST_CORRECTIONS = 100
MOST_COLOURS = 16
LONGEST_NAME = 30
MOST_SHOWN, SHOWN_SPAN = 6, 1.6
"""A lesson about colour keeps portraits of this many pieces, each this many pieces wide."""


def teach_dice(
    profile: Profile, frame: Frame, faces: Sequence[int], boxes: Sequence[Box] | None = None
) -> Profile:
    """These dice show `faces`, in any order, or one for each of `boxes`.

    A symbol is given as the face that it stands for, and a d10's 0 as 10.
    """
    _check_faces(faces)
    view = SearchArea.of(frame, WHOLE_PICTURE if boxes else profile.for_picture(frame).area)
    candidates = dice.search(view, len(faces), ())
    candidates = without_fixtures(view, profile, candidates, lambda die: die.spot)
    if not boxes:
        found = [die.spot for die in candidates if die.presence > ABSENT]
        check_not_beads(view, [die for die in candidates if die.presence > LIKELY])
        _check_count([die.presence for die in candidates], len(faces), "dice")
        return add_dice(profile, view, found[: len(faces)], faces)
    if len(boxes) != len(faces):
        raise BadInput(f"There are {len(faces)} faces but {len(boxes)} boxes.")
    for box, face in zip(boxes, faces, strict=True):
        profile = add_dice(profile, view, [_die_in(view, box, candidates)], [face])
    return profile


def teach_role(profile: Profile, frame: Frame, role: str) -> Profile:
    """Every die in the tray is a 'base' die, or every one a 'stress' die."""
    view = SearchArea.of(frame, profile.for_picture(frame).area)
    return add_role(profile, view, [die.spot for die in dice_in(view, profile)], role)


def teach_beads(profile: Profile, frame: Frame, counts: Mapping[str, int]) -> Profile:
    """The tray holds this many beads of each colour."""
    if any(count < 0 for count in counts.values()) or not 0 < sum(counts.values()) <= MOST_BEADS:
        raise BadInput("Say how many beads there are of each colour.")
    names = [name for name, count in counts.items() for _ in range(count)]
    view = SearchArea.of(frame, profile.for_picture(frame).area)
    spots = without_fixtures(view, profile, beads.search(view, len(names)), lambda spot: spot)
    seen = [spot for spot in spots if spot.score > LIKELY]
    if shaped := shapes.odd_pieces(view, profile, names, seen):
        shape, spots = shaped
        return add_beads(profile, view, spots, names, shape)
    _check_count([spot.score for spot in spots], len(names), "beads")
    return add_beads(profile, view, [s for s in spots[: len(names)] if s.score > ABSENT], names)


def teach_empty_tray(profile: Profile, frame: Frame) -> Profile:
    """There is nothing in the tray, as the camera that took `frame` sees it."""
    area = profile.for_picture(frame).area
    check_empty(SearchArea.of(frame, area))
    lesson = empty_tray.lesson_of(frame, area)
    return _add(
        profile, lesson, [t for t in profile.trays if t.picture_size == lesson.picture_size]
    )


def teach_area(
    profile: Profile, area: Box, frame: Frame | None = None, portrait: bytes = b""
) -> Profile:
    """The tray fills this part of the pictures from the camera that took `frame`, or of all."""
    size = None if frame is None else (frame.shape[1], frame.shape[0])
    try:
        lesson = AreaLesson(box=area, picture_size=size, portraits=(portrait,) if portrait else ())
    except ValidationError as error:
        raise BadInput(f"Cannot learn that: {first_problem(error)}.") from error
    replaced = [old for old in profile.areas if not size or old.picture_size in (None, size)]
    return _add(profile, lesson, replaced)


def correct_die(
    profile: Profile, frame: Frame, box: Box, *, face: int | None = None, role: str | None = None
) -> Profile:
    """The die that a reading put at `box` really has this face, this role, or both."""
    view, before = SearchArea.of(frame, WHOLE_PICTURE), profile
    if face is not None:
        _check_faces([face])
        profile = add_dice(profile, view, [view.spot(box)], [face])
    if role is not None:
        profile = add_role(profile, view, [view.spot(box)], role)
    return _as_corrections(before, profile)


def correct_bead(profile: Profile, frame: Frame, box: Box, colour: str) -> Profile:
    """The bead that a reading put at `box` is really this colour."""
    view = SearchArea.of(frame, WHOLE_PICTURE)
    return _as_corrections(profile, add_beads(profile, view, [view.spot(box)], [colour]))


def correct_no_piece(profile: Profile, frame: Frame, box: Box) -> Profile:
    """What a reading put at `box` is part of the tray."""
    view = SearchArea.of(frame, WHOLE_PICTURE)
    spot = view.spot(box)
    lesson = empty_tray.lesson_of(frame, view.box(replace(spot, size=spot.size * PORTRAIT_SPAN)))
    return _as_corrections(profile, _add(profile, lesson, ()))


def teach_label(profile: Profile, frame: Frame, label: Label) -> Profile:
    """Everything that one line of a labels file says."""
    if label.area:
        profile = teach_area(profile, label.area, frame)
    if label.boxes:
        faces = [box[0] for box in label.boxes]
        profile = teach_dice(profile, frame, faces, [box[1:] for box in label.boxes])
    elif label.faces:
        profile = teach_dice(profile, frame, label.faces)
    if label.role:
        profile = teach_role(profile, frame, label.role)
    if label.counts and any(label.counts.values()):
        profile = teach_beads(profile, frame, label.counts)
    elif label.counts is not None or label.faces == []:
        profile = teach_empty_tray(profile, frame)
    return profile


def summary(profile: Profile) -> str:
    """What a profile knows, in a few words."""
    known = []
    if shown := sum(len(lesson.portraits) for lesson in profile.dice):
        known.append(f"the faces of {shown} {'die' if shown == 1 else 'dice'}")
    if profile.roles:
        known.append(f"the colour of {' and '.join(sorted(profile.known_roles))} dice")
    if profile.beads:
        known.append(f"{', '.join(sorted(profile.bead_colours))} beads")
    if profile.bead_shape:
        known.append("their size and outline")
    if any(not lesson.corrected for lesson in profile.trays):
        known.append("the empty tray")
    if profile.area != WHOLE_PICTURE:
        known.append("the tray's area")
    return "; ".join(known) or "nothing"


def title(lesson: StoredLesson) -> str:
    """What one lesson taught, in a few words."""
    return f"{_subject(lesson)}, from a correction" if lesson.corrected else _subject(lesson)


def _subject(lesson: StoredLesson) -> str:
    match lesson:
        case EmptyTrayLesson():
            return "no piece" if lesson.corrected else "the empty tray"
        case RoleLesson(colours=seen, role=role):
            return counted(len(seen), f"{role} die", f"{role} dice")
        case DiceLesson(faces=faces) if len(set(faces)) == 1:
            return f"{counted(len(faces), 'die', 'dice')} as a {faces[0]}"
        case DiceLesson(faces=faces):
            return f"{len(faces)} dice as {' '.join(map(str, faces))}"
        case BeadLesson(names=names, shape=shape):
            pieces = counted(len(names), "shaped piece" if shape else "bead")
            return f"{pieces} as {', '.join(dict.fromkeys(names))}"
    return "the tray's area"


def _check_faces(faces: Sequence[int]) -> None:
    if not faces:
        raise BadInput("Say which faces the dice show.")
    if wrong := [face for face in faces if face not in FACES]:
        raise BadInput(
            f"A face is from 1 to 20, not {wrong[0]}. A d10's 0 is 10. "
            "A Fate die has -1, 0 and 1, and a tens die has 0, 10 and so on to 90."
        )


def _check_count(scores: Sequence[float], said: int, pieces: str) -> None:
    """In a big lesson a piece or two astray does no harm. In a small one it would."""
    fewest, seen, most = (sum(s > step for s in scores) for step in (PRESENT, LIKELY, ABSENT))
    if not fewest - said // 5 <= said <= most + said // 4:
        raise NotSeen(f"The lesson lists {said} {pieces}, but {seen} can be seen.")


def _die_in(view: SearchArea, box: Box, candidates: Sequence[dice.Die]) -> Candidate:
    """The top face within a box that may be drawn round the whole die, tightly or loosely."""
    drawn = view.spot(box)
    inside = [
        (die.presence - apart, die.spot)
        for die in candidates
        if (apart := math.hypot(die.spot.x - drawn.x, die.spot.y - drawn.y) / drawn.size) < 0.42
    ]
    if inside:
        return max(inside, key=lambda pair: pair[0])[1]
    return dice.study(view, Candidate(drawn.x, drawn.y, 0.75 * drawn.size)).spot


def add_dice(
    profile: Profile, view: SearchArea, spots: Sequence[Candidate], faces: Sequence[int]
) -> Profile:
    portraits = _portraits(view, spots, PORTRAIT_SPAN)
    lesson = DiceLesson(portraits=portraits, faces=tuple(sorted(faces)))
    taught = _add(profile, lesson, [old for old in profile.dice if old.portraits == portraits])
    if sum(len(each.portraits) for each in taught.dice) > MOST_DICE:
        raise BadInput(f"A profile holds at most {MOST_DICE} dice. Start a new one.")
    return taught


def add_role(profile: Profile, view: SearchArea, spots: Sequence[Candidate], role: str) -> Profile:
    if role not in ROLES:
        raise unknown("role", role, ROLES)
    seen = tuple(colours.measure(view.pixels, spot, colours.DIE_BODY) for spot in spots)
    shown = _portraits(view, spots[:MOST_SHOWN], SHOWN_SPAN)
    lesson = RoleLesson(colours=seen, role=role, portraits=shown)
    return _add(profile, lesson, [old for old in profile.roles if old.colours == seen])


def add_beads(
    profile: Profile,
    view: SearchArea,
    spots: Sequence[Candidate],
    names: list[str],
    shape: PieceShape | None = None,
) -> Profile:
    tidy = Counter(" ".join(name.lower().split()) for name in names)
    for name in tidy:
        if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
            raise BadInput(
                f"{quoted(name)} is no name for a colour: use 1 to {LONGEST_NAME} letters."
            )
    if len(profile.bead_colours | set(tidy)) > MOST_COLOURS:
        raise BadInput(f"A profile holds at most {MOST_COLOURS} colours of bead.")
    seen = tuple(colours.measure(view.pixels, spot, colours.BEAD_BODY) for spot in spots)
    shown = _portraits(view, spots[:MOST_SHOWN], SHOWN_SPAN)
    said = tuple(sorted(tidy.elements()))
    lesson = BeadLesson(colours=seen, names=said, portraits=shown, shape=shape)
    taught = _add(profile, lesson, [old for old in profile.beads if old.colours == seen])
    if sum(len(each.colours) for each in taught.beads) > MOST_BEADS:
        raise BadInput(f"A profile holds at most {MOST_BEADS} beads. Start a new one.")
    return taught


def _as_corrections(before: Profile, after: Profile) -> Profile:
    """Mark the new lessons, and drop the oldest corrections to make room."""
    new = ProfileChange.between(before, after).added
    old = [lesson for lesson in before.lessons if lesson.corrected]
    dropped = old[: max(0, len(old) + len(new) - MOST_CORRECTIONS)]
    marked = tuple(lesson.model_copy(update={"corrected": True}) for lesson in new)
    return ProfileChange(marked, (*new, *dropped)).made_to(after)


def _portraits(view: SearchArea, spots: Sequence[Candidate], span: float) -> tuple[bytes, ...]:
    crops = (cut(view.pixels, s.x, s.y, s.size * span, PORTRAIT_PIXELS) for s in spots)
    return tuple(map(encode, crops))


def _add(profile: Profile, lesson: StoredLesson, replacing: Sequence[StoredLesson]) -> Profile:
    if any(old.model_copy(update={"number": 0}) == lesson for old in replacing):
        return profile
    number = 1 + max((old.number for old in profile.lessons), default=0)
    numbered = lesson.model_copy(update={"number": number})
    return ProfileChange((numbered,), tuple(replacing)).made_to(profile)
