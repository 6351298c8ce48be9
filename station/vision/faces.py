"""What a die's top face shows, by the `faces` network, which knows pips, 1 to 10 and symbols.

A belief is a row of chances: no die at all, each of `kinds.FACES`, an untaught symbol, and a face
that cannot be made out. Pips and numerals of one value are the same face.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from station.vision import marks
from station.vision.finding import Candidate
from station.vision.kinds import FACES, KINDS
from station.vision.networks import Floats, cut, for_faces, network
from station.vision.pictures import Frame

NO_DIE, SYMBOL, UNCLEAR = 0, len(FACES) + 1, len(FACES) + 2
COLUMNS = UNCLEAR + 1
_COLUMN_OF = {face: place for place, face in enumerate(FACES, start=1)}
CUBE: Floats = np.eye(len(KINDS))[KINDS.index("d6")]
_MEANING = np.eye(COLUMNS)[[NO_DIE, *range(1, 7), *range(1, 11), SYMBOL, UNCLEAR]]

UPRIGHT = 0.4
"""Past this lean, only the picture's own 'up' says which face is on top, so it must stay up."""


@dataclass(frozen=True)
class FaceLook:
    """One crop, as the network saw it."""

    belief: Floats
    spot: Candidate
    """Where the face really is, which may be off the crop's centre."""
    lean: tuple[float, float]
    """How far the face is tipped rightward and downward, as sines."""
    features: Floats
    pips: float
    """The chance that it shows pips."""
    kinds: Floats = field(default_factory=CUBE.copy)
    """The chance of each of `KINDS`. This network takes every die for a d6."""
    on_top: float = 1.0
    """The chance that this face is the one on top."""


def column(face: int) -> int:
    """A face's place in a belief. For 1 to 20, that is the face itself."""
    return _COLUMN_OF[face]


def look(shots: Sequence[tuple[Frame, Candidate, float]]) -> list[FaceLook]:
    """Look at each spot in its frame, turned by its angle."""
    crops = [
        cut(frame, spot.x, spot.y, spot.size * marks.CROP_SPAN, marks.CROP_PIXELS, angle)
        for frame, spot, angle in shots
    ]
    # One at a time: OpenCV is no quicker in batches, and replans whenever their size changes.
    answers = [network("faces")(for_faces([crop]))[0] for crop in crops]
    return [_look(answer, *shot[1:]) for answer, shot in zip(answers, shots, strict=True)]


def _look(answer: Floats, spot: Candidate, angle: float) -> FaceLook:
    scores, features = answer[: marks.MARKS], answer[marks.MARKS + 5 :]
    right, down, log_size, lean_x, lean_y = answer[marks.MARKS : marks.MARKS + 5].tolist()
    chances = np.exp(scores - scores.max())
    belief = chances @ _MEANING / chances.sum()
    turn, trust = complex(math.cos(angle), math.sin(angle)), 1 - float(belief[NO_DIE])
    step, lean = complex(right, down) * turn * trust / 4, complex(lean_x, lean_y) * turn / 2
    size = spot.size * math.exp(trust * log_size / 2)
    centred = Candidate(
        spot.x + step.real * spot.size, spot.y + step.imag * spot.size, size, spot.score
    )
    pips = float(chances[marks.PIPS].sum() / chances.sum())
    features = features / (np.linalg.norm(features) + 1e-6)
    return FaceLook(belief, centred, (lean.real, lean.imag), features, pips)


def all_round(frame: Frame, first: FaceLook, turns: int) -> FaceLook:
    """Look again where the first look found the face: upright, and turned several other ways."""
    if math.hypot(*first.lean) > UPRIGHT:
        angles = np.linspace(-0.2, 0.2, turns).tolist()
    else:
        angles = [0.4 + math.tau * turn / turns for turn in range(turns)]
    return _merged(look([(frame, first.spot, angle) for angle in (0, *angles)]))


def further(frame: Frame, first: FaceLook, seen: FaceLook) -> FaceLook:
    """What was `seen` in three turns `all_round` from `first`, with four more angles."""
    angles = (0.1, -0.1, 0.3, -0.3) if math.hypot(*seen.lean) > UPRIGHT else (1.2, 1.9, 3.5, 5.5)
    return _merged([seen, _merged(look([(frame, first.spot, angle) for angle in angles]))])


def _merged(looks: Sequence[FaceLook]) -> FaceLook:
    """Several looks at one face, as their mean."""
    places = [(one.spot.x, one.spot.y, one.spot.size, *one.lean) for one in looks]
    x, y, size, lean_x, lean_y = np.mean(places, axis=0).tolist()
    features = np.mean([one.features for one in looks], axis=0)
    return FaceLook(
        np.mean([one.belief for one in looks], axis=0),
        Candidate(x, y, size, looks[0].spot.score),
        (lean_x, lean_y),
        features / (np.linalg.norm(features) + 1e-6),
        float(np.mean([one.pips for one in looks])),
    )
