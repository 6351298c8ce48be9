"""What the reader saw in one picture.

A reading lists only what was seen: it is never padded or trimmed to the expected count.
Nothing heavy is imported here, so any part of the station may hold a reading.
"""

from collections import Counter
from dataclasses import dataclass

from rules.phrases import _, plural

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in fractions of the whole picture."""

WHOLE_PICTURE: Box = (0.0, 0.0, 1.0, 1.0)
UNCLEAR_KIND = _("unclear which kind of die")


@dataclass(frozen=True)
class Piece:
    """One die or bead. With a doubt, its face and colour are only the best guess."""

    box: Box
    colour: str
    face: int | None = None
    """None for a bead, and for a die that shows a symbol nobody has taught."""
    role: str | None = None
    """The name of its group, when the profile knows dice of this colour."""
    doubt: str | None = None
    die: str | None = None
    """A die's kind, such as d20."""


@dataclass(frozen=True)
class Reading:
    """The pieces from left to right, and any doubt about the picture as a whole."""

    pieces: tuple[Piece, ...] = ()
    doubt: str | None = None
    wrong_kinds: str | None = None
    """How the kinds of dice differ from those that were expected."""

    @property
    def sure(self) -> bool:
        """Whether the station may accept this without asking."""
        return self.why_unsure is None

    @property
    def why_unsure(self) -> str | None:
        """The picture's doubt, or else the first piece's."""
        of_pieces = (piece.doubt for piece in self.pieces if piece.doubt)
        return self.doubt or next(of_pieces, self.wrong_kinds)

    @property
    def colours(self) -> Counter[str]:
        return Counter(piece.colour for piece in self.pieces)


def count_doubt(seen: int, expected: int | None, one: str) -> str | None:
    if expected is None or seen == expected:
        return None
    return saw(seen, one, expected)


def saw(seen: int, one: str, expected: int) -> str:
    """`one` is 'die' or 'bead'."""
    dice, beads = (
        plural("{count} die", "{count} dice", seen),
        plural("{count} bead", "{count} beads", seen),
    )
    return _(
        "saw {pieces}, expected {expected}",
        pieces=dice if one == "die" else beads,
        expected=expected,
    )
