"""What a fixed camera has lately seen: the empty tray, the size of the dice, and its own tilt.

Nobody teaches it and nothing is stored, so it follows a camera that is moved.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from station.vision import dice, empty_tray
from station.vision.dice import Die
from station.vision.pictures import Frame
from station.vision.profile import EmptyTrayLesson, Profile

FEWEST_DICE, MOST_DICE = 5, 30
NEARBY = 6
"""In die widths. Perspective changes the tilt from place to place, so farther dice say little."""
PLAINLY_A_DIE = 0.85


class TableMemory:
    """For one camera and one tray's area, in one thread."""

    def __init__(self) -> None:
        self._dice: list[Die] = []
        self._empty: dict[str, EmptyTrayLesson] = {}
        """By the kind of piece that was looked for, since a look for dice misses beads."""

    def note_empty(self, frame: Frame, kind: str, profile: Profile) -> None:
        self._empty[kind] = empty_tray.lesson_of(frame, profile.area)

    def added_to(self, profile: Profile, kind: str) -> Profile:
        """With the tray as it was last seen to hold no piece of this kind."""
        if kind not in self._empty:
            return profile
        return profile.model_copy(update={"trays": (*profile.trays, self._empty[kind])})

    def note_dice(self, seen: Sequence[Die]) -> None:
        """A die that lies through several readings is kept once."""
        new = [die for die in seen if die.presence > PLAINLY_A_DIE]
        old = [die for die in self._dice if not any(die.spot.is_at(each.spot) for each in new)]
        self._dice = [*old, *new][-MOST_DICE:]

    @property
    def die_size(self) -> float | None:
        """In pixels. None until enough dice have been seen."""
        sizes = [die.spot.size for die in self._dice]
        return float(np.median(sizes)) if len(sizes) >= FEWEST_DICE else None

    def sized(self, candidates: Sequence[Die]) -> list[Die]:
        """The likeliest first, where a doubtful thing counts for less if no die has its size."""
        if self.die_size is None:
            return list(candidates)
        known = [
            die.spot.size for die in (*self._dice, *candidates) if die.presence > PLAINLY_A_DIE
        ]
        judged = (
            die if any(map(die.spot.is_like, known)) else replace(die, odd=True)
            for die in candidates
        )
        return sorted(judged, key=lambda die: -die.presence)

    def cocked(self, die: Die, thrown: Sequence[Die]) -> bool:
        """One or two dice cannot show how the camera leans, so earlier ones do."""
        x, y, reach = die.spot.x, die.spot.y, NEARBY * die.spot.size
        near = [old for old in self._dice if math.hypot(old.spot.x - x, old.spot.y - y) < reach]
        if len(thrown) > 2 or len(near) < FEWEST_DICE:
            return dice.cocked(die, thrown)
        return dice.leans_unlike(die, near)
