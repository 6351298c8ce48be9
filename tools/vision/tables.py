"""Rendered tables, for targets that no set of photographs here can check.

A table keeps its ground, light and pieces from one picture to the next, as a real station does.
These come from the renderer that made the training scenes, so they flatter the reader.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from station.vision.finding import Candidate
from station.vision.labels import Label
from station.vision.pictures import Frame, as_frame, decode
from station.vision.polyhedra import face_printed_as
from tools.vision import shaped_pieces, sprites
from tools.vision.grounds import surface
from tools.vision.luck import Array, Luck, floats
from tools.vision.polyhedra import PRINTINGS, any_polyhedron
from tools.vision.scenes import Stage, scatter
from tools.vision.styles import Style, any_emblem, any_style

PIXELS = 800
Pictures = Iterator[tuple[Frame, Label]]


class _Table:
    def __init__(self, seed: str) -> None:
        self.seed, self.luck = seed, Luck(seed)
        self.ground = surface(self.luck, PIXELS, self.luck.choice(("paper", "felt", "wood")))

    def stage(self) -> Stage:
        return Stage(Luck(f"{self.seed} light"), self.ground)

    def photograph(self, stage: Stage, size: float) -> Frame:
        stage.luck = Luck(f"{self.seed} camera")
        return decode(stage.photograph(size))

    def places(self, count: int, gap: float) -> list[Array]:
        return scatter(self.luck, count, gap, 0.5, PIXELS, margin=1.5 * gap)


def symbol_pools(number: int, pictures: int) -> Pictures:
    """20 to 30 small dice of two makes, with logos for some faces."""
    table = _Table(f"pool {number}")
    luck = table.luck
    styles, size = [any_style(luck, "symbols") for _ in range(2)], luck.uniform(20, 30)
    for _ in range(pictures):
        stage, faces = table.stage(), []
        for place in table.places(luck.randint(20, 30), 1.3 * size):
            top, lean = luck.randrange(6), (place / PIXELS - 0.5) * np.float32(0.6)
            stage.put_die(luck.choice(styles), top, place, size, luck.angle(), lean)
            faces.append(top + 1)
        yield table.photograph(stage, size), Label(file=table.seed, faces=sorted(faces))


class SymbolDice(_Table):
    """One make of dice, 20 to 40 pixels wide, with logos on up to three faces."""

    STRANGER = 0
    """In place of a face: some logo that these dice do not have."""

    def __init__(self, number: int) -> None:
        super().__init__(f"symbols {number}")
        self._style, self._size = any_style(self.luck, "symbols"), self.luck.uniform(20, 40)

    def throw(self, faces: Sequence[int]) -> tuple[Frame, dict[Candidate, int]]:
        """The picture, and the face that is at each place in it."""
        stage, shown = self.stage(), {}
        for face, place in zip(faces, self.places(len(faces), 1.4 * self._size), strict=False):
            style = self._style if face != self.STRANGER else self._with_another_logo()
            lean = (place / PIXELS - 0.5) * np.float32(0.6)
            top = stage.put_die(style, (face or 1) - 1, place, self._size, self.luck.angle(), lean)
            shown[Candidate(top.x, top.y, self._size)] = face
        return self.photograph(stage, self._size), shown

    def _with_another_logo(self) -> Style:
        own = self._style.faces
        while (logo := any_emblem(self.luck)).emblem in [face.emblem for face in own]:
            pass
        return replace(self._style, faces=[logo, *own[1:]])


def small_draws(number: int, pictures: int) -> Pictures:
    """One to five red and navy beads, after five pictures of ten to teach from."""
    table = _Table(f"draw {number}")
    luck = table.luck
    style, size = sprites.any_bead_style(luck), luck.uniform(24, 60)
    shades = {"red": floats(0.1, 0.08, 0.7), "navy": floats(0.36, 0.12, 0.06)}
    for picture in range(pictures):
        stage, names = table.stage(), Counter[str]()
        stage.luck = luck
        for place in table.places(10 if picture < 5 else luck.randint(1, 5), 1.1 * size):
            name = "red" if luck.chance(0.3) else "navy"
            stage.put_bead(style, shades[name], place, size * luck.uniform(0.9, 1.05))
            names[name] += 1
        yield table.photograph(stage, size), Label(file=table.seed, counts=names)


def shaped_draws(number: int, pictures: int) -> Pictures:
    """Up to 12 three-lobed beads, cubes or tokens, on a ground with slots and screws.

    They are of four colours, and the first five pictures have ten each, to teach from.
    """
    table = _Table(f"shaped {number}")
    luck, kind = table.luck, shaped_pieces.KINDS[number % len(shaped_pieces.KINDS)]
    size, shade = luck.uniform(30, 56), luck.choice(shaped_pieces.GROUNDS)
    table.ground = shaped_pieces.slotted(luck, PIXELS, size, shade)
    for picture in range(pictures):
        stage, names = table.stage(), Counter[str]()
        stage.stretch = 1
        for place in table.places(10 if picture < 5 else luck.randint(1, 12), 1.12 * size):
            name = luck.choice(list(shaped_pieces.COLOURS))
            shaped_pieces.put(stage, luck, kind, name, place, size)
            names[name] += 1
        yield table.photograph(stage, size), Label(file=table.seed, counts=names)


def one_kind(kind: str, pictures: int) -> Pictures:
    """One die from above, of a new make on a new table each time."""
    for number in range(pictures):
        table = _Table(f"{kind} {number}")
        luck, stage = table.luck, table.stage()
        stage.ground = stage.ground[:320, :320]
        style = any_polyhedron(luck, kind, stage.ground[0, 0], PRINTINGS + number)
        top = luck.choice([n for n, face in enumerate(style.faces) if face.text != "logo"])
        lean = luck.direction() * luck.uniform(0, 0.2)
        stage.put_die(style, top, floats(160, 160), 50, luck.angle(), lean)
        face = face_printed_as(style.faces[top].text)
        yield table.photograph(stage, 15), Label(file=table.seed, faces=[face], die=kind)


def five_dice(number: int) -> Frame:
    """A 1080p frame of five ordinary dice, for timing."""
    table = _Table(f"five {number}")
    luck, stage, size = table.luck, table.stage(), 40
    plain = replace(any_style(luck, "pips"), veins=0, clarity=0, panel=0, gloss=0.3)
    body, ink = luck.sample((floats(0.9, 0.9, 0.9), floats(0.08, 0.08, 0.1)), 2)
    style = replace(plain, body=body, inks=np.tile(ink, (6, 1)))
    for place in scatter(luck, 5, 1.4 * size, 0.2, PIXELS * 9 // 16, margin=size):
        lean = (place / PIXELS - 0.3) * np.float32(0.5)
        stage.put_die(style, luck.randrange(6), place + floats(175, 0), size, luck.angle(), lean)
    frame = table.photograph(stage, size / 2)[: PIXELS * 9 // 16]
    return as_frame(cv2.resize(frame, (1920, 1080), interpolation=cv2.INTER_CUBIC))
