"""The sizes of type and spacing for each class of display."""

from dataclasses import dataclass

from station.screens.pen import Type


@dataclass(frozen=True)
class Scale:
    margin: int
    gap: int
    bar: int
    """The height of the header and of the hint."""
    small: Type
    body: Type
    title: Type
    prompt: Type
    headline: Type
    row: int
    slot: int
    piece: int

    @property
    def die(self) -> int:
        """The largest side of a formula's die, whose outline needs more room than a bead."""
        return self.headline.size * 6 // 5

    @property
    def roomy(self) -> bool:
        return self is LARGE


LARGE = Scale(
    12, 6, 30, Type(14), Type(17), Type(17, True), Type(27, True), Type(46, True), 34, 46, 34
)
SMALL = Scale(
    3, 2, 15, Type(10), Type(11), Type(11, True), Type(17, True), Type(26, True), 19, 20, 17
)
TINY = Scale(1, 0, 11, Type(9), Type(9), Type(9, True), Type(11, True), Type(19, True), 11, 15, 0)


def scale_for(size: tuple[int, int]) -> Scale:
    return LARGE if min(size) >= 200 else SMALL if min(size) >= 100 else TINY
