"""`dicestation read`: what the reader makes of some photographs."""

import json
import time
from collections import Counter
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rules.errors import BadInput

if TYPE_CHECKING:
    from station.vision.pictures import Frame
    from station.vision.reading import Piece, Reading

MOST_PIECES = 200


def read(
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO...", help="Pictures of the tray.")],
    beads: Annotated[bool, typer.Option("--beads", help="Count beads instead of dice.")] = False,
    expect: Annotated[
        int | None, typer.Option(metavar="N", help="How many pieces there should be.")
    ] = None,
    dice: Annotated[
        str | None, typer.Option(metavar="FORMULA", help="Which dice were thrown, as in 2d6+d20.")
    ] = None,
    profile: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A profile made by `teach`.")
    ] = None,
    draw: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Save each picture here, with its reading drawn on it."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line per photograph.")] = False,
) -> None:
    """Read the dice or beads in photographs."""
    from station.cli.progress import with_progress
    from station.vision import pictures, reader
    from station.vision.profile import FILE_NAME, Profile

    if expect is not None and not 0 <= expect <= MOST_PIECES:
        raise BadInput(f"--expect must be from 0 to {MOST_PIECES}.")
    thrown = [] if dice is None else _thrown(dice, expect, beads)
    expect = len(thrown) or expect
    if profile is not None and not (profile / FILE_NAME).exists():
        raise BadInput(f"There is no profile at {profile}. Make one with `dicestation teach`.")
    taught = Profile.load(profile) if profile else None
    read_frame = reader.read_beads if beads else partial(reader.read_dice, kinds=thrown)
    reader.warm_up(taught)
    names = Counter[str]()
    for photo in with_progress(photos, "Reading"):
        frame = pictures.load(Path(photo))
        began = time.perf_counter()
        reading = read_frame(frame, expect=expect, profile=taught and taught.for_picture(frame))
        ms = 1000 * (time.perf_counter() - began)
        if draw:
            _save_drawing(draw / _drawing_name(Path(photo), names), frame, reading)
        line = _json(photo, reading, ms, beads) if as_json else _words(photo, reading, beads)
        print(line, flush=True)


def _thrown(formula: str, expect: int | None, beads: bool) -> list[str]:
    if beads:
        raise BadInput("Give --dice or --beads, not both.")
    from station.vision import kinds

    thrown = kinds.in_formula(formula)
    if not 0 < len(thrown) <= MOST_PIECES:
        raise BadInput(f"--dice must have 1 to {MOST_PIECES} dice, as in 2d6+d20.")
    if expect not in (None, len(thrown)):
        raise BadInput(f"--expect is {expect}, but --dice has {len(thrown)}. Leave --expect out.")
    return thrown


def _json(photo: str, reading: "Reading", ms: float, beads: bool) -> str:
    dice = [
        {
            "face": die.face,
            "die": die.die,
            "colour": die.colour,
            "box": [round(edge, 4) for edge in die.box],
            "role": die.role,
            "doubt": die.doubt,
        }
        for die in reading.pieces
    ]
    pieces = {"beads": reading.colours} if beads else {"dice": dice}
    summary = {"file": photo, "sure": reading.sure, "ms": round(ms, 1)}
    return json.dumps({**summary, **pieces, "doubt": reading.why_unsure})


def _words(photo: str, reading: "Reading", beads: bool) -> str:
    if beads:
        seen = [f"{count} {colour}" for colour, count in sorted(reading.colours.items())]
    else:
        groups: dict[str, list[str]] = {}
        for die in sorted(reading.pieces, key=lambda die: die.face or 0):
            kind = "" if die.die == "d6" else f" {die.die}"
            groups.setdefault(f"{die.role or die.colour}{kind}", []).append(_face(die))
        seen = [f"{group} {' '.join(faces)}" for group, faces in sorted(groups.items())]
    verdict = "" if reading.sure else f" (not sure: {reading.why_unsure})"
    return f"{photo}: {', '.join(seen) or 'empty'}{verdict}"


def _face(die: "Piece") -> str:
    from station.vision import kinds

    label = kinds.face_label(die.die, die.face)
    return f"{label}?" if die.doubt and die.face is not None else label


def _drawing_name(photo: Path, names: Counter[str]) -> str:
    """Photographs of one name in several folders must not overwrite each other's drawings."""
    names[photo.name] += 1
    number = f"-{names[photo.name]}" if names[photo.name] > 1 else ""
    return f"{photo.name}.read{number}.jpg"


def _save_drawing(path: Path, frame: "Frame", reading: "Reading") -> None:
    from station.vision import overlay, pictures

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pictures.encode(overlay.draw(frame, reading)))
    except OSError as error:
        raise BadInput(f"Cannot save pictures in {path.parent}: {error.strerror}.") from error
