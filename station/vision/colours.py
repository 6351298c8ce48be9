"""Measuring a piece's colour, comparing colours, and giving them everyday names."""

import colorsys
from collections.abc import Sequence

import numpy as np

from rules.phrases import _
from station.vision.finding import Candidate
from station.vision.networks import Floats
from station.vision.pictures import Frame
from station.vision.profile import Colour

HUES = ((14, "red"), (38, "orange"), (72, "yellow"), (172, "green"), (255, "blue"),
        (295, "purple"), (338, "pink"), (361, "red"))  # fmt: skip
"""Each name reaches up to its hue, in degrees."""
NAMES = frozenset({"black", "grey", "white", "brown", *(name for _, name in HUES)})


def _ring(inner: float, outer: float) -> Floats:
    """Evenly spread points between two radii, in piece widths, as on a sunflower's head."""
    steps = np.arange(120)
    radius = np.sqrt(np.linspace(inner**2, outer**2, len(steps)))
    return np.stack([radius * np.cos(steps * 2.39996), radius * np.sin(steps * 2.39996)])


DIE_BODY = _ring(0.1, 0.47)
BEAD_BODY = _ring(0.19, 0.39)
"""Clear of a pony bead's hole, and of the rim that mirrors its neighbours."""


def measure(frame: Frame, spot: Candidate, body: Floats) -> Colour:
    """The commonest colour on the piece, which leaves out pips, print and glints."""
    x, y = (body * spot.size + [[spot.x], [spot.y]]).astype(int)
    samples = frame[y.clip(0, frame.shape[0] - 1), x.clip(0, frame.shape[1] - 1)].astype(int)
    apart = np.abs(samples - np.sort(samples, axis=0)[len(samples) // 2]).sum(axis=1)
    blue, green, red = samples[np.argsort(apart)[: len(samples) // 2]].mean(axis=0).tolist()
    return round(blue), round(green), round(red)


def placed(colours: Sequence[Colour] | Frame) -> Floats:
    """Colours as points, spaced so that shade moves them far less than a change of hue does."""
    blue, green, red = np.log(np.array(colours, float).reshape(-1, 3) + 16).T
    return np.stack([red - green, (red + green) / 2 - blue, (red + green + blue) / 5], axis=1)


def _hsv(colour: Colour) -> tuple[float, float, float]:
    hue, saturation, value = colorsys.rgb_to_hsv(*(level / 255 for level in reversed(colour)))
    return 360 * hue, saturation, value


def everyday_name(colour: Colour) -> str:
    hue, saturation, value = _hsv(colour)
    if saturation < 0.27 or saturation * value < 0.085:
        return "black" if value < 0.33 else "grey" if value < 0.5 else "white"
    name = next(name for limit, name in HUES if hue < limit)
    if name == "orange" and value < 0.5:
        return "brown"
    if name == "pink" and value < 0.5:
        return "purple"
    return "pink" if name == "red" and saturation < 0.45 and value > 0.7 else name


def red_or_navy(colour: Colour) -> tuple[str, bool]:
    """Which of the two a bead is nearer, and whether it is plainly that."""
    hue, saturation, value = _hsv(colour)
    blue, _, red = colour
    if red > 1.35 * blue + 10:
        return "red", (hue < 16 or hue > 335) and saturation > 0.5 and value > 0.2
    return "navy", 195 < hue < 265 and blue > 1.2 * red + 5 and value < 0.8


def poor_light(frame: Frame) -> str | None:
    """Why colours cannot be trusted in this picture, judged by the brightest things in it."""
    step = max(1, max(frame.shape) // 160)
    blue, green, red = np.percentile(frame[::step, ::step].reshape(-1, 3), 99.7, axis=0)
    if max(blue, green, red) < 30:
        return _("too dark to tell colours")
    if min(blue, red) < 0.3 * max(blue, green, red):
        return _("the light is too coloured")
    return None
