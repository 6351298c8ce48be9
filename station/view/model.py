"""The view: all that the room may know, as one immutable value.

Every display, light and public page is drawn from a `View` and from nothing else, so a secret
that is not put here cannot show. `station.view.public_view` is the one place that fills it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from rules.asks import Ask
from rules.gauges import Gauge
from rules.table import Picture, Tone
from rules.working import Working
from station.language.translation import ENGLISH, Language
from station.play.owed import Owed
from station.view.booth import Stage


@dataclass(frozen=True)
class Row:
    """A line of a menu, and the key that picks it."""

    key: str
    label: str
    detail: str = ""
    current: bool = False
    ticked: bool | None = None
    """None unless several rows may be picked."""


@dataclass(frozen=True)
class Slot:
    """A box that keys fill in."""

    label: str
    value: str = ""
    current: bool = False


@dataclass(frozen=True)
class Spot:
    """Where a piece lies in the tray, in fractions of the picture, and what it was read as."""

    box: tuple[float, float, float, float]
    label: str
    doubtful: bool = False


@dataclass(frozen=True)
class Page:
    """What the keys are doing."""

    kind: Literal["menu", "question", "result"] = "menu"
    title: str = ""
    hint: str = ""
    """What to do next."""
    text: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    slots: tuple[Slot, ...] = ()
    spots: tuple[Spot, ...] = ()
    qr: str = ""
    countdown: Owed | None = None
    call: str = ""
    """A few words in large type, for someone who is still walking up."""


@dataclass(frozen=True)
class Asked:
    id: str
    ask: Ask


@dataclass(frozen=True)
class Result:
    id: str
    """Random, unlike a record's id, whose gaps would count the hidden rolls."""
    headline: str
    tone: Tone
    facts: Mapping[str, Any] | None
    """None if the procedure was called off or undone."""


@dataclass(frozen=True)
class Thrown:
    """The latest throw or draw, so that players can check what the station took it for."""

    kind: str
    sides: int
    groups: tuple[tuple[str, ...], ...]
    names: tuple[str, ...] = ()
    """The name of each of `groups`, or '' where it is not known."""
    colours: tuple[str, ...] = ()
    """For a draw, the bag's colours in the order that the question gives them."""


@dataclass(frozen=True)
class RollView:
    """An open or just closed procedure."""

    title: str = ""
    question: Asked | None = None
    result: Result | None = None
    lines: tuple[str, ...] = ()
    """The first says who rolls and why, so a screen that is short of room keeps it."""
    thrown: Thrown | None = None
    picture: Picture | None = None
    answered: int = 0
    """How many answers the open procedure has had."""
    working: Working | None = None
    """All the dice of a formula, and its total. `thrown` has only the latest round of them."""

    @property
    def lines_without_sum(self) -> tuple[str, ...]:
        """For a screen that shows `working` in its own way. A sum's title stays."""
        if not self.working:
            return self.lines
        lines = (line.removesuffix(str(self.working)).removesuffix(": ") for line in self.lines)
        return tuple(filter(None, lines))


@dataclass(frozen=True)
class Chance:
    option: str
    """The choice that this assumes, or '' before a throw."""
    text: str


@dataclass(frozen=True)
class Spread:
    """How likely each total of a formula was before the throw, for a plot."""

    formula: str
    chances: tuple[tuple[int, float], ...]
    """Each total and its chance, lowest total first."""


@dataclass(frozen=True)
class Fault:
    part: str
    message: str


@dataclass(frozen=True)
class View:
    station: str
    roll: RollView = field(default_factory=RollView)
    page: Page = field(default_factory=Page)
    chances: tuple[Chance, ...] = ()
    owed: tuple[Owed, ...] = ()
    """The first few, so that a view stays small. `more_owed` counts the rest."""
    notice: str = ""
    """Why the last input was refused."""
    faults: tuple[Fault, ...] = ()
    presses: int = 0
    """Grows with every input, so that lights can answer even one that changes nothing."""
    paused: bool = False
    gauges: tuple[Gauge, ...] = field(default=(), kw_only=True)
    off: bool = False
    """The last view of all: the station is shutting down."""
    booth: Stage | None = None
    spread: Spread | None = None
    """Of the formula in `roll.working`. It comes a moment later, or never if that is too large."""
    more_owed: int = 0
    language: Language = ENGLISH
    """The rest is in English, as cues and devices read it. A display translates what it shows."""
