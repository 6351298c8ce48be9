"""Teaching at the station: the lessons on offer, and what each learns from a picture.

Every lesson shows pieces of one sort only, so nobody has to say which piece is which. All of this
is slow, so none of it runs in the station's loop.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from rules.asks import BeadsAsk
from rules.errors import BadInput
from rules.pieces import ROLES, SYMBOL_FACES
from rules.wording import counted
from station.camera.album import photograph
from station.vision import colours, kinds, lesson_checks, reader, teaching
from station.vision.answers import COUNTS_AS, meanings
from station.vision.finding import Candidate, SearchArea
from station.vision.lesson_checks import NotSeen
from station.vision.pictures import Frame
from station.vision.profile import Profile
from station.vision.reading import Box, Piece
from station.vision.sighting import Correction, Sighting

CORNER_MARGIN = 0.75
"""How far the tray is taken to reach beyond a piece in its corner, in widths of that piece."""
AREA_PORTRAIT_PIXELS = 160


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
    dice: dict[str, Lesson] = {role: _role_lesson(role) for role in ROLES}
    dice |= {f"symbol-{face}": _symbol_lesson(face) for face in SYMBOL_FACES}
    others = {
        "corners": Lesson(
            "Tray's area",
            "Put one die or bead in each corner of the tray.",
            "area",
            _corners,
            "tray",
        ),
        "empty": Lesson(
            "Empty tray", "Take everything out of the tray.", "empty tray", _empty, "tray"
        ),
        "logo": Lesson(
            "Logo on the highest face", "Lay the dice in the tray, each logo up.", "symbols", _logo
        ),
    }
    beads = [
        (f"{colour} beads" if colour in dice | others else colour, _bead_lesson(colour, bag))
        for bag in bags
        for colour in bag
    ]
    # Further colours come last, so that they move no other lesson's number on the menu.
    return dice | dict(beads[:2]) | others | dict(beads[2:])


def _role_lesson(role: str) -> Lesson:
    instruction = f"Lay a few {role} dice in the tray, and nothing else."
    return Lesson(f"{role.capitalize()} dice", instruction, "dice colours", partial(_role, role))


def _symbol_lesson(face: int) -> Lesson:
    instruction = f"Lay a few dice in the tray, all showing the symbol that means {face}."
    return Lesson(f"{face} as a symbol", instruction, "symbols", partial(_symbol, face))


def _bead_lesson(colour: str, bag: Sequence[str]) -> Lesson:
    instruction = f"Lay a few beads in the tray, of the colour that stands for {colour}."
    learn = partial(_beads, colour, bag)
    return Lesson(f"{colour.capitalize()} beads", instruction, "bead colours", learn, "beads")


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
