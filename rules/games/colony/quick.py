"""The two tests from bare numbers, for a table that keeps its own markers."""

from collections.abc import Sequence
from typing import Annotated

from rules import Flag, Named, Outcome, Table
from rules.games.colony import model, morale
from rules.games.colony.battle import TO_PASS
from rules.games.colony.model import SACRIFICE, Colony, game

Level = Annotated[
    str | None,
    Named(
        "Level", lambda table, earlier: [*table.rules.colony_levels, SACRIFICE], unset="untested"
    ),
]


@game.procedure("Confidence, no sheet", chances=TO_PASS)
def confidence(
    table: Table[Colony],
    quality: Annotated[str, model.QUALITY],
    events: Annotated[Sequence[str], model.EVENTS],
    leadership: Annotated[int, model.LEADERSHIP] = 1,
    level: Level = None,
) -> Outcome:
    """A confidence test against the leadership given."""
    unit = _unit(table, quality, leadership, level)
    tested = morale.confidence_test(table, unit, morale.worst_threat(table, events))
    return morale.confidence_outcome(table, tested)


@game.procedure("Reaction, no sheet", chances=TO_PASS)
def reaction(
    table: Table[Colony],
    quality: Annotated[str, model.QUALITY],
    action: Annotated[str, Named("Action", (SACRIFICE, "hold-fire", "assault"))],
    leadership: Annotated[int, model.LEADERSHIP] = 1,
    level: Level = None,
    bodyguard: Annotated[bool, Flag("Bodyguard")] = False,
) -> Outcome:
    """A reaction test. An action that the unit may not take fails with no die."""
    unit = _unit(table, quality, leadership, level)
    if action == SACRIFICE:
        return morale.sacrifices(table, unit, bodyguard)
    if action == "assault":
        if morale.charges(table, unit):
            return Outcome("Charges", "success", passed=True, level=unit.level)
        return Outcome("No assault", "failure", passed=False, level=unit.level)
    if table.rules.qualities[quality].impulsive:
        return morale.holds_fire(table, unit)
    table.say(f"A {quality} unit never fires unbidden")
    return Outcome("No such test", "neutral", passed=False, level=unit.level)


def _unit(table: Table[Colony], quality: str, leadership: int, level: str | None) -> morale.Morale:
    return morale.Morale(
        "Unit", quality, leadership, level or next(iter(table.rules.colony_levels))
    )
