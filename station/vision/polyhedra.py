"""A die's kind, which of its faces is on top, and what that face shows, by the `polyhedra` network.

The network sees the whole die, and reads whichever face is in the middle of its crop. A d4 has no
top face, so its middle stands in for one, and the network reads the numeral that is upright.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from station.vision import marks
from station.vision.faces import COLUMNS, NO_DIE, SYMBOL, UNCLEAR, UPRIGHT, column
from station.vision.finding import Candidate
from station.vision.kinds import KINDS, TENS, faces_of
from station.vision.networks import Floats, cut_whole_die, for_faces, network
from station.vision.pictures import Frame

ON_TOP = 0.97
"""At lower odds than these, the faces beside this one are looked at too."""
NEXT_FACE = 0.55
"""About how far apart the middles of two faces are in a picture, in face widths."""
TURNS = ((2.1, 0.96), (-2.1, 1.04), (3.1, 1), (1, 1.07), (-1, 0.93), (0.5, 1), (-2.6, 1))
"""The angle and the zoom of each further look."""
FEWEST_LOOKS, PLAIN = 3, 0.985
_NOT_NUMBERS = {"0": 10, "-": -1, "": 0, "+": 1}


def face_printed_as(text: str) -> int:
    return _NOT_NUMBERS[text] if text in _NOT_NUMBERS else int(text)


def _column(text: str) -> int:
    if text in ("logo", "pips"):
        return SYMBOL if text == "logo" else UNCLEAR
    return column(face_printed_as(text))


def _is_printed_on(kind: str, text: str) -> bool:
    if kind == "dF" or text in ("-", "", "+"):
        return kind == "dF" and text in ("-", "", "+")
    if text in ("logo", "pips", "0", "00"):
        return {"pips": "d6", "0": "d10", "00": TENS}.get(text, kind) == kind
    return int(text) in faces_of(kind)


_MEANING = np.eye(COLUMNS)[[_column(text) for text in marks.PRINTS]]
_POSSIBLE = np.array([[_is_printed_on(kind, text) for text in marks.PRINTS] for kind in KINDS])


@dataclass(frozen=True)
class WholeLook:
    """A die, as the network saw it round one face."""

    no_die: float
    shapes: Floats
    """The chance of each of `KINDS`, if it is a die, by its shape alone."""
    prints: Floats
    """The chance of each of `marks.PRINTS`."""
    spot: Candidate
    lean: complex
    to_top: complex
    """The way to the top face, in face widths."""
    on_top: float

    @cached_property
    def kinds(self) -> Floats:
        """The chance of each of `KINDS`, given the print too: only a d20 has a 17."""
        kinds: Floats = self.shapes * (_POSSIBLE @ self.prints + 0.02)
        kinds /= kinds.sum()
        return kinds

    @cached_property
    def belief(self) -> Floats:
        """As in `faces`. A print that this kind of die does not have counts as unclear."""
        belief: Floats = (self.prints * np.minimum(1, 3 * self.kinds @ _POSSIBLE)) @ _MEANING
        belief[UNCLEAR] += 1 - belief.sum()
        belief *= 1 - self.no_die
        belief[NO_DIE] = self.no_die
        return belief

    @property
    def kind(self) -> str:
        return KINDS[int(self.kinds.argmax())]


def look(frame: Frame, spot: Candidate, angle: float = 0) -> WholeLook:
    crop = cut_whole_die(frame, spot.x, spot.y, spot.size, angle)
    answer = network("polyhedra")(for_faces([crop]))[0]
    shapes, prints, measures = np.split(answer, [len(marks.SHAPES), -marks.MEASURES])
    right, down, log_size, lean_x, lean_y, top_x, top_y, top_odds = measures.tolist()
    no_die, turn = float(_chances(shapes)[0]), complex(math.cos(angle), math.sin(angle))
    trust = 1 - no_die / 2
    step = complex(right, down) * turn * trust / 4 * spot.size
    size = spot.size * math.exp(trust * log_size / 2)
    return WholeLook(
        no_die,
        _chances(shapes[1:]),
        _chances(prints),
        Candidate(spot.x + step.real, spot.y + step.imag, size, spot.score),
        complex(lean_x, lean_y) * turn / 2,
        complex(top_x, top_y) * turn / 2,
        1 / (1 + math.exp(-top_odds)),
    )


def centred(frame: Frame, spot: Candidate) -> WholeLook:
    """Look, and look again from where the face turned out to be."""
    first = look(frame, spot)
    return first if first.no_die > 0.98 else look(frame, first.spot)


def top_face(frame: Frame, seen: WholeLook) -> WholeLook:
    """This face or one beside it. A slanting camera sees the top face higher up the picture."""
    if seen.on_top > ON_TOP or seen.kind == "d4":
        return seen
    way = seen.to_top / abs(seen.to_top) if abs(seen.to_top) > 0.1 else -1j
    step = way * max(NEXT_FACE, abs(seen.to_top)) * seen.spot.size
    other = centred(frame, replace(seen.spot, x=seen.spot.x + step.real, y=seen.spot.y + step.imag))
    apart = math.hypot(other.spot.x - seen.spot.x, other.spot.y - seen.spot.y) / seen.spot.size
    if other.no_die > 0.5 or not 0.25 < apart < 1.1:
        return seen
    best, rival = (other, seen) if other.on_top > seen.on_top else (seen, other)
    return replace(best, on_top=min(best.on_top, 1 - rival.on_top))


def all_round(frame: Frame, seen: WholeLook) -> WholeLook:
    """Read the face again, turned several ways. Only upright looks can tell if it is on top."""
    stays_upright = seen.kind == "d4" and abs(seen.lean) > UPRIGHT / 2
    looks = [seen]
    for angle, zoom in TURNS:
        spot = replace(seen.spot, size=seen.spot.size * zoom)
        looks.append(look(frame, spot, angle / 12 if stays_upright else angle))
        if len(looks) == FEWEST_LOOKS and _merged(looks).belief.max() > PLAIN:
            break
    return _merged(looks)


def _merged(looks: Sequence[WholeLook]) -> WholeLook:
    return replace(
        looks[0],
        no_die=float(np.mean([one.no_die for one in looks])),
        shapes=np.mean([one.shapes for one in looks], axis=0),
        prints=np.mean([one.prints for one in looks], axis=0),
    )


def _chances(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max())
    odds /= odds.sum()
    return odds
