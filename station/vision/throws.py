"""Whether dice were thrown or put down by hand, judged from the frames in which they arrived.

A thrown die is seen rolling, and comes to a place that no hand has been over since it was last
bare. A die that is put down is uncovered by the hand. Whatever was not seen counts as not thrown.
"""

from collections import deque
from collections.abc import Sequence

import numpy as np

from station.vision.changes import HAND_SHARE, Mask, Thumbnail, at_rim, differing
from station.vision.reading import Box

MOST_FRAMES = 45
LONGEST_GAP = 0.7
"""In seconds. A hand could come and go between two frames that are farther apart."""
SMALLEST_HAND = 2
"""In areas of a die's top face. A die that bounces off the wall is smaller."""
LEAST_ROLLING = 0.3
"""This much of a die must be seen outside the places where the dice came to rest."""
DIE_SIDES, FINGERS = 0.3, 0.4
"""How far a die's sides, and the fingers that hold it, reach beyond its top face, in its widths."""


class Arrival:
    """The latest frames of the tray, from its last rest on, with no long gap among them."""

    def __init__(self) -> None:
        self._frames: deque[Thumbnail] = deque(maxlen=MOST_FRAMES)
        self._latest = 0.0

    def add(self, now: float, thumb: Thumbnail, *, at_rest: bool) -> None:
        if at_rest or now - self._latest > LONGEST_GAP:
            self._frames.clear()
        self._frames.append(thumb)
        self._latest = now

    def was_thrown(self, before: Thumbnail, landed: Sequence[Box], lying: Sequence[Box]) -> bool:
        """Whether the dice that have `landed` since `before` were all thrown.

        `lying` are the places of the dice that were there then.
        """
        die_area = max(before.mask([box]).sum() for box in landed)
        places = before.mask([*landed, *lying], DIE_SIDES)
        least_hand = min(SMALLEST_HAND * die_area, HAND_SHARE * places.size)
        changes = [differing(before, thumb) for thumb in self._frames]
        hands = [at_rim(change, places, least_hand) for change in changes]
        rolling = max((c & ~hand & ~places).sum() for c, hand in zip(changes, hands, strict=True))
        return rolling > LEAST_ROLLING * die_area and all(
            _untouched(before, box, changes, hands) for box in landed
        )


def _untouched(before: Thumbnail, die: Box, changes: Sequence[Mask], hands: Sequence[Mask]) -> bool:
    """Whether the die's place was seen bare, and no hand has been near it since."""
    place, near = before.window(die), before.window(die, FINGERS)
    filled = np.mean(changes[-1][place])
    for change, hand in zip(reversed(changes), reversed(hands), strict=True):
        if np.mean(change[place]) < filled / 3:
            return True
        if hand[near].any():
            return False
    return False
