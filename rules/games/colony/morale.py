"""The two tests, which know nothing of sheets."""

from collections.abc import Iterable
from typing import NamedTuple

from rules import BadInput, Dice, Outcome, Table
from rules.games.colony.model import SACRIFICE, Colony


class Morale(NamedTuple):
    """All that a test needs to know of a unit."""

    name: str
    quality: str
    leadership: int
    level: str


class Tested(NamedTuple):
    passed: bool
    level: str


def worst_threat(table: Table[Colony], events: Iterable[str]) -> int:
    """Threats never add."""
    worst = max((table.rules.events[name] for name in events), key=lambda e: e.threat, default=None)
    if worst is None:
        raise BadInput(f"Name at least one event: {', '.join(table.rules.events)}.")
    table.say(f"{worst.label}: threat {worst.threat:+}")
    return worst.threat


def confidence_test(table: Table[Colony], unit: Morale, threat: int) -> Tested:
    """A failure costs one level, or two if the roll is half the number or less."""
    if unit.level == SACRIFICE:
        table.say(f"{unit.name}: no tests at sacrifice")
        return Tested(True, SACRIFICE)
    roll, number = _throw(table, unit, threat)
    if roll > number:
        return Tested(True, unit.level)
    rules = table.rules
    ladder = [
        *(rules.colony_levels if unit.level in rules.colony_levels else rules.ordinary_levels)
    ]
    lost = 2 if 2 * roll <= number else 1
    level = ladder[min(ladder.index(unit.level) + lost, len(ladder) - 1)]
    if level == unit.level:
        table.say(f"{level.capitalize()} is as low as it goes")
    else:
        table.say(f"{'Half or less: ' if lost == 2 else ''}{unit.level} to {level}".capitalize())
    return Tested(False, level)


def reaction_test(table: Table[Colony], unit: Morale, threat: int) -> bool:
    """A failure only blocks the action."""
    roll, number = _throw(table, unit, threat)
    return roll > number


def charges(table: Table[Colony], unit: Morale) -> bool:
    if unit.level == SACRIFICE:
        table.say("At sacrifice it needs no test")
        return True
    threat = table.rules.level(unit.level).assault
    if threat is None:
        table.say(f"No assault when at {unit.level}")
        return False
    return reaction_test(table, unit, threat)


def sacrifices(table: Table[Colony], unit: Morale, bodyguard: bool) -> Outcome:
    if not bodyguard:
        table.say("Only a bodyguard may")
    elif reaction_test(table, unit, table.rules.threats.sacrifice):
        table.say(table.rules.sacrifice.limits)
        return Outcome("Sacrifice", "success", passed=True, level=SACRIFICE)
    return Outcome("No sacrifice", "failure", passed=False, level=unit.level)


def holds_fire(table: Table[Colony], unit: Morale) -> Outcome:
    if reaction_test(table, unit, table.rules.threats.hold_fire):
        return Outcome("Holds its fire", "success", passed=True, level=unit.level)
    table.say("It takes the opportunity shot")
    return Outcome("Opens fire", "failure", passed=False, level=unit.level)


def confidence_outcome(table: Table[Colony], tested: Tested) -> Outcome:
    table.say(table.rules.level(tested.level).limits)
    if tested.passed:
        return Outcome(f"Holds: {tested.level}", "success", passed=True, level=tested.level)
    return Outcome(f"Fails: {tested.level}", "failure", passed=False, level=tested.level)


def _throw(table: Table[Colony], unit: Morale, threat: int) -> tuple[int, int]:
    number = unit.leadership + threat
    sides = table.rules.qualities[unit.quality].die
    table.say(f"Leadership {unit.leadership} + threat {threat} = {number}")
    roll = table.ask(Dice(1, sides, f"{unit.name}: beat {number} on a d{sides}"))
    table.say(f"{unit.name} threw {roll}: {'passed' if roll > number else 'failed'}")
    return roll, number
