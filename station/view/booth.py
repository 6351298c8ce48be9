"""The booth's part of the public view."""

from dataclasses import dataclass
from typing import Literal

from rules.asks import ChanceAsk


@dataclass(frozen=True)
class Bar:
    value: int
    seen: int
    expected: float


@dataclass(frozen=True)
class Plot:
    """One scene's first throws, against what the exact odds expect of that many."""

    scene: str
    axis: str
    throws: int
    bars: tuple[Bar, ...]


@dataclass(frozen=True)
class Totals:
    plays: int
    finishes: int
    walk_offs: int
    plots: tuple[Plot, ...]


@dataclass(frozen=True)
class Button:
    key: str
    label: str


@dataclass(frozen=True)
class Stage:
    showing: Literal["attract", "play", "result", "closed", "staff", "totals"]
    title: str
    totals: Totals
    scene: str = ""
    story: str = ""
    throw: ChanceAsk | None = None
    """While attracting, the pieces that the scene starts with. No faces: nothing was thrown."""
    buttons: tuple[Button, ...] = ()
    """What the big buttons do now. On a booth with one, `no` is what waiting does."""
    one_button: bool = False
    resets_in: int | None = None
    """Seconds, once the visitor seems to have gone."""
