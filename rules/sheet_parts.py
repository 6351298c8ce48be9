"""How a character's fields are shown on the referee's party page and on a player's phone.

These are plain data, given to a field's declaration, so that the pages need know no game.
"""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Meter:
    """A number that goes up and down in play, and that the referee changes with one tap."""

    starts: int | None = None
    """Its value on a sheet that lacks it. With None, such a sheet has no meter."""
    full: tuple[str, ...] = ()
    """The first of these fields that a sheet has gives the meter's top, where it starts."""
    unless: str = ""
    """A flag that takes the meter off a sheet."""
    alarm: tuple[str, range] | None = None
    """A mark, and the values at which it shows."""


@dataclass(frozen=True)
class RolledBy:
    """A tap on the field begins this procedure of its game, with the field's name in `argument`."""

    procedure: str
    argument: str = ""
    untrained: bool = False
    """Whether a sheet that lacks the field may roll it too."""
