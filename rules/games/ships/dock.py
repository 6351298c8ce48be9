"""What can happen to a ship outside the turns of a battle: a lone shot, a hazard, repairs."""

from collections.abc import Mapping
from typing import Annotated

from rules import BadInput, Flag, Named, Outcome, Sheet, Table, Who, Whole
from rules.arguments import Given
from rules.games.ships.actions import fire
from rules.games.ships.battle import battle_of, carry_on, outcome_of
from rules.games.ships.crew import broken_components
from rules.games.ships.hull import is_out, mend, take_hit
from rules.games.ships.model import EDGE, SHIP, Ships

Ship = Annotated[Sheet, Who("Ship", kind=SHIP)]


def shot(
    table: Table[Ships],
    ship: Ship,
    target: Annotated[Sheet, Who("Target", kind=SHIP, listed=lambda it, g: it != g.get("ship"))],
    gap: Annotated[int, Whole("Gap", 0, 2 * EDGE)],
    countermeasures: Annotated[bool, Flag("Countermeasures")] = False,
) -> Outcome:
    """An ambush or a warning shot, with the lock taken for granted."""
    if ship == target:
        raise BadInput("Pick another target.")
    prevented = any("fire" in part.prevents for part in broken_components(table, ship))
    if is_out(ship) or prevented or "weapon_damage" not in ship:
        raise BadInput(f"{ship.name} cannot fire.")
    rolled, damage = fire(table, ship, target, gap, countered=countermeasures)
    if damage:
        table.owe(hit, f"{target.name} is hit", {"ship": target, "damage": damage})
    return outcome_of("A hit", rolled)


def hit(
    table: Table[Ships],
    ship: Ship,
    damage: Annotated[int, Whole("Damage", 1, 99)],
    armour: Annotated[bool, Flag("Armour counts")] = True,
) -> Outcome:
    """Damage from any cause. What gets past the armour breaks a component, or destroys the ship."""
    outcome = take_hit(table, ship, damage, armoured=armour)
    battle = battle_of(table, ship)
    return carry_on(table, battle, outcome) if battle else outcome


def _broken(table: Table[Ships], given: Given) -> Mapping[str, str]:
    if "ship" not in given:
        return {name: part.label for name, part in table.rules.components.items()}
    return {part.name: part.label for part in broken_components(table, given["ship"])}


def repair(
    table: Table[Ships],
    ship: Annotated[Sheet, Who("Ship", kind=SHIP, listed=lambda it, _: bool(it.words("broken")))],
    component: Annotated[str, Named("Component", _broken)],
) -> Outcome:
    """The engineer rolls to mend a broken component, outside a battle."""
    if battle_of(table, ship):
        raise BadInput(f"{ship.name} is in a battle: repair in the engineer phase.")
    if ship.flag("destroyed"):
        raise BadInput(f"{ship.name} is destroyed.")
    return outcome_of("Repaired", mend(table, ship, component))


def refit(table: Table[Ships], ship: Ship) -> Outcome:
    """Clear all of a ship's damage, even if it was destroyed."""
    ship.add("damage", -ship.number("damage", 0))
    ship.set("broken", None)
    ship.set("destroyed", None)
    table.say(f"{ship.name}: no damage")
    return Outcome("Refitted", "success")
