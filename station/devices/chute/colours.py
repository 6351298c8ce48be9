"""Telling a bead's colour from how it changed the light in the chute.

The direction of that change in red, green and blue is the colour's; its length depends on how much
of the window the bead covered. So colours are compared by angle, with a loose check on length.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import acos, degrees, hypot

from rules.errors import BadInput

Light = Sequence[float]

LEAST_REACH = 5.0
"""In degrees. Beads that were taught alike by luck must not make the chute fussy."""
LEAST_APART = 10.0
STRENGTH_SLACK = 2.0


@dataclass(frozen=True)
class Colour:
    name: str
    centre: Light
    reach: float
    weakest: float
    strongest: float

    def fits(self, light: Light) -> bool:
        strength = hypot(*light)
        near = _angle(light, self.centre) <= self.reach
        return near and self.weakest / STRENGTH_SLACK <= strength <= self.strongest * STRENGTH_SLACK


def samples_of(values: Sequence[int]) -> list[Light]:
    return [values[i : i + 3] for i in range(0, len(values) - 2, 3)]


def mean(lights: Sequence[Light]) -> Light:
    return [sum(channel) / len(lights) for channel in zip(*lights, strict=True)]


def learn(beads: Mapping[str, Sequence[Light]]) -> list[Colour]:
    """Colours from a few beads of each, or `BadInput` if they could be taken for one another."""
    centres = {name: mean(lights) for name, lights in beads.items()}
    colours = []
    for name, lights in beads.items():
        centre = centres[name]
        apart, nearest = min((_angle(centre, c), n) for n, c in centres.items() if n != name)
        spread = max(_angle(light, centre) for light in lights)
        if apart < LEAST_APART:
            raise BadInput(f"The chute cannot tell {name} from {nearest}. Try other beads.")
        if spread > apart / 4:
            raise BadInput(f"Those {name} beads were not alike. Was one {nearest}? Start again.")
        strengths = [hypot(*light) for light in lights]
        reach = min(max(3 * spread, LEAST_REACH), apart / 3)
        colours.append(Colour(name, centre, reach, min(strengths), max(strengths)))
    return colours


def colour_of(samples: Sequence[Light], colours: Sequence[Colour]) -> str | None:
    """None unless the bead as a whole fits one colour, and no glimpse of it suggests another."""
    for colour in colours if samples else ():
        if colour.fits(mean(samples)) and all(_nearest(s, colours) is colour for s in samples):
            return colour.name
    return None


def _nearest(light: Light, colours: Sequence[Colour]) -> Colour:
    return min(colours, key=lambda colour: _angle(light, colour.centre))


def _angle(one: Light, other: Light) -> float:
    lengths = hypot(*one) * hypot(*other)
    dot = sum(a * b for a, b in zip(one, other, strict=True))
    return degrees(acos(max(-1, min(1, dot / lengths)))) if lengths else 180.0
