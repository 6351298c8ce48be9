"""A battle's everyday business: casualties, orders, tests, and what befalls a controller."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from rules import BadInput, Named, Outcome, Sheet, Table, Who, Whole
from rules.arguments import Given
from rules.game import Measure
from rules.games.colony import model
from rules.games.colony.model import CONTROLLER, MOST_ELEMENTS, SACRIFICE, UNIT, Colony, game
from rules.games.colony.morale import confidence_outcome, holds_fire, sacrifices, worst_threat
from rules.games.colony.units import Unit, fielded, in_control, standing, units_of
from rules.wording import counted, packed

Standing = Annotated[Sheet, Who("Unit", kind=UNIT, listed=standing)]
TO_PASS: dict[str, Measure] = {"to pass": lambda end: end["passed"]}
FATES = {"damaged": "Damaged", "destroyed": "Destroyed", "safe": "The threat is over"}


def orders(table: Table[Colony], earlier: Given) -> Mapping[str, str]:
    return {**table.rules.moves, "hold-fire": "Hold fire", SACRIFICE: "Go to sacrifice"}


@game.procedure("Casualties", chances=TO_PASS)
def casualties(
    table: Table[Colony],
    unit: Standing,
    destroyed: Annotated[int, Whole("Elements destroyed", 0, MOST_ELEMENTS)],
    damaged: Annotated[int, Whole("Elements damaged", 0, MOST_ELEMENTS)] = 0,
) -> Outcome:
    """Enter what one attack did. The unit takes any confidence test that this calls for."""
    hit = fielded(table, unit)
    events = hit.suffer(destroyed, damaged)
    if not hit.strength:
        return Outcome("Wiped out", "alarm", passed=False, level=hit.level)
    if not events:
        table.say(table.rules.level(hit.level).limits)
        return Outcome("No test needed", "neutral", passed=True, level=hit.level)
    return confidence_outcome(table, hit.test_confidence(worst_threat(table, events)))


@game.procedure("Give an order", chances={"to obey": lambda end: end["passed"]})
def order(
    table: Table[Colony], unit: Standing, action: Annotated[str, Named("Order", orders)]
) -> Outcome:
    """Whether a unit may make a move, holds its fire, or gives itself for its controller."""
    ordered = fielded(table, unit)
    if action == SACRIFICE:
        return _sacrifice(table, ordered)
    if action == "hold-fire":
        return _hold_fire(table, ordered)
    level = table.rules.level(ordered.level)
    table.say(f"{ordered.name}: {table.rules.moves[action].lower()}")
    table.say(f"Level: {ordered.level}")
    table.say(level.limits)
    if action in level.barred:
        return Outcome("Not allowed", "failure", passed=False, level=ordered.level)
    return Outcome("Allowed", "success", passed=True, level=ordered.level)


@game.procedure("Controller hit or safe")
def controller(
    table: Table[Colony],
    which: Annotated[
        Sheet, Who("Controller", kind=CONTROLLER, listed=lambda s, _: not s.flag("destroyed"))
    ],
    fate: Annotated[str, Named("What happened", FATES)],
) -> Outcome:
    """Harm to the one in control tests every unit. Its death or its safety ends a sacrifice."""
    if which.flag("destroyed"):
        raise BadInput(f"{which.name} has already been destroyed.")
    side = which.text("side")
    was_in_control = in_control(table, side) == which
    table.say(f"{which.name}: {FATES[fate].lower()}")
    if fate == "destroyed":
        which.set("destroyed", True)
    if not was_in_control:
        table.say("It was not in control")
        return Outcome("No tests", owed=0)
    units = units_of(table, side)
    if fate != "damaged":
        for guard in (unit for unit in units if unit.level == SACRIFICE):
            guard.sheet.set("sacrifice", None)
            table.say(f"{guard.name}: back to {guard.level}")
    if fate == "safe":
        return Outcome("Controller safe", "success", owed=0)
    successor = in_control(table, side)
    if not successor:
        return _leaderless(table, units)
    if successor != which:
        table.say(f"{successor.name} leads: leadership {successor.number('leadership')}")
    testing = [unit for unit in units if unit.level != SACRIFICE]
    for unit in testing:
        owe_test(table, unit, [f"controller-{fate}"])
    for line in packed((unit.name for unit in testing), "To test: "):
        table.say(line)
    return Outcome(f"{counted(len(testing), 'test')} owed", "alarm", owed=len(testing))


@game.procedure("Confidence test", chances=TO_PASS)
def test(
    table: Table[Colony], unit: Standing, events: Annotated[Sequence[str], model.EVENTS]
) -> Outcome:
    """A unit's confidence test, at the highest threat of the events named."""
    tested = Unit(table, unit)
    if not tested.strength:  # It may have been wiped out while it owed this.
        return Outcome("Wiped out", "neutral", passed=False, level=tested.level)
    if tested.ordinary and any(table.rules.events[name].colony_only for name in events):
        raise BadInput(f"{tested.name} belongs to no colony, and has no controller.")
    return confidence_outcome(table, tested.test_confidence(worst_threat(table, events)))


@game.procedure("How a unit stands")
def status(table: Table[Colony], unit: Annotated[Sheet, Who("Unit", kind=UNIT)]) -> Outcome:
    """A unit's strength, die, leadership and level, with that level's limits."""
    shown = Unit(table, unit)
    morale = shown.morale
    die = table.rules.qualities[morale.quality].die
    table.say(f"{shown.name}: {shown.strength} of {unit.number('elements')} left")
    table.say(f"{morale.quality.capitalize()} {shown.troops.label.lower()}, d{die}")
    table.say(f"Leadership {morale.leadership}{', bodyguard' if unit.flag('bodyguard') else ''}")
    if not shown.strength:
        return Outcome("Wiped out", level=shown.level, strength=0)
    table.say(table.rules.level(shown.level).limits)
    return Outcome(shown.level.capitalize(), level=shown.level, strength=shown.strength)


def owe_test(table: Table[Colony], unit: Unit, events: Sequence[str]) -> None:
    worst = max((table.rules.events[name] for name in events), key=lambda event: event.threat)
    label = f"{unit.name}: {worst.label.lower()}"
    table.owe(test, label, {"unit": unit.sheet, "events": events})


def _sacrifice(table: Table[Colony], unit: Unit) -> Outcome:
    if unit.level == SACRIFICE:
        raise BadInput(f"{unit.name} is already at sacrifice.")
    if unit.ordinary or not in_control(table, unit.side):
        raise BadInput(f"{unit.name} has no controller to protect.")
    outcome = sacrifices(table, unit.morale, unit.sheet.flag("bodyguard"))
    if outcome.facts["passed"]:
        unit.sheet.set("sacrifice", True)
    return outcome


def _hold_fire(table: Table[Colony], unit: Unit) -> Outcome:
    impulsive = table.rules.qualities[unit.morale.quality].impulsive
    if unit.ordinary or not (impulsive and table.rules.opportunity_fire):
        table.say(f"{unit.name} needs no holding back")
        return Outcome("Holds its fire", "success", passed=True, level=unit.level)
    if not in_control(table, unit.side):
        table.say("No controller is left to stop it")
        return Outcome("Opens fire", "failure", passed=False, level=unit.level)
    return holds_fire(table, unit.morale)


def _leaderless(table: Table[Colony], units: Sequence[Unit]) -> Outcome:
    lowest = [*table.rules.colony_levels][-1]
    for unit in units:
        unit.fall_to(lowest)
    table.say(f"No successor: all fall to {lowest}")
    table.say(table.rules.level(lowest).limits)
    return Outcome("The colony falters", "alarm", owed=0)
