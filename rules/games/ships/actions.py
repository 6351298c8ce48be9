"""The orders: which of them a ship may give, and what each does when its turn comes."""

from collections.abc import Mapping

from rules import Sheet, Table, YesNo
from rules.games.ships.crew import broken_components, crew_roll
from rules.games.ships.hull import half_hull, mend
from rules.games.ships.model import ORDERS, REPAIR, Ships, repairs
from rules.games.ships.track import gap, range_term
from rules.games.stress.pools import Rolled
from rules.wording import counted

Deed = tuple[str, Rolled]
"""The headline if it worked, and the roll."""


def possible_orders(
    table: Table[Ships], phase: str, ship: Sheet, enemy: Sheet
) -> Mapping[str, str]:
    """These are shown to everyone, so they depend on nothing secret."""
    broken = broken_components(table, ship)
    if phase == "engineer":
        return {**ORDERS[phase], **repairs(broken)}
    allowed = {
        "speed-up": ship.number("speed") < table.rules.top_speed,
        "slow-down": ship.number("speed") > 0,
        "ram": gap(ship, enemy) == 0,
        "fire": ship.flag("locked") and "weapon_damage" in ship,
    }
    allowed |= {order: False for part in broken for order in part.prevents}
    return {order: label for order, label in ORDERS[phase].items() if allowed.get(order, True)}


def carry_out(table: Table[Ships], order: str, ship: Sheet, enemy: Sheet) -> Deed:
    match order:
        case "lock":
            return _lock(table, ship, enemy)
        case "speed-up":
            return _burn(table, ship, +1)
        case "slow-down":
            return _burn(table, ship, -1)
        case "manoeuvre":
            return _manoeuvre(table, ship, enemy)
        case "ram":
            return _ram(table, ship, enemy)
        case "fire":
            countered = enemy.text("order", "") == "countermeasures"
            rolled, damage = fire(table, ship, enemy, gap(ship, enemy), countered=countered)
            enemy.add("incoming", damage)
            return "A hit", rolled
    return "Repaired", mend(table, ship, order.removeprefix(REPAIR))


def fire(
    table: Table[Ships], ship: Sheet, enemy: Sheet, zones: int, *, countered: bool
) -> tuple[Rolled, int]:
    """The roll, and the damage before armour."""
    weapon = ship.text("weapon", "weapon").lower(), ship.number("weapon_bonus", 0)
    terms = [weapon, range_term(table, zones)]
    rolled = crew_roll(table, ship, "gunner", terms, against=enemy if countered else None)
    if not rolled.score:
        return rolled, 0
    damage, spare = ship.number("weapon_damage"), rolled.score - 1
    extra = f" + {counted(spare, 'spare six', 'spare sixes')} = {damage + spare}" if spare else ""
    table.say(f"Damage {damage}{extra}")
    return rolled, damage + spare


def _lock(table: Table[Ships], ship: Sheet, enemy: Sheet) -> Deed:
    terms = [range_term(table, gap(ship, enemy)), ("signature", enemy.number("signature", 0))]
    dark = enemy.text("order", "") == "go-dark"
    rolled = crew_roll(table, ship, "sensors", terms, against=enemy if dark else None)
    if rolled.score:
        ship.set("locked", True)
        table.say(f"{ship.name} has a lock")
    return "Locked on", rolled


def _burn(table: Table[Ships], ship: Sheet, change: int) -> Deed:
    rolled = crew_roll(table, ship, "pilot")
    speed, top = ship.number("speed"), table.rules.top_speed
    if rolled.score:
        could_double = rolled.score > 1 and 0 <= speed + 2 * change <= top
        by_two, by_one = f"By 2, to {speed + 2 * change}", f"By 1, to {speed + change}"
        if could_double and table.ask(YesNo("burn", "Change speed by 2?", by_two, by_one)):
            change *= 2
        ship.add("speed", change, high=top)
    table.say(f"{ship.name}: speed {ship.number('speed')}")
    return "Faster" if change > 0 else "Slower", rolled


def _manoeuvre(table: Table[Ships], ship: Sheet, enemy: Sheet) -> Deed:
    rolled = crew_roll(table, ship, "pilot", against=enemy)
    ours, theirs = ship.number("initiative"), enemy.number("initiative")
    swap = YesNo("swap", f"Swap initiative {ours} for {theirs}?", "Swap", "Keep")
    if rolled.score and table.ask(swap):
        ship.set("initiative", theirs)
        enemy.set("initiative", ours)
        table.say(f"{(ship if theirs < ours else enemy).name} now acts first")
    return "Outflown", rolled


def _ram(table: Table[Ships], ship: Sheet, enemy: Sheet) -> Deed:
    rolled = crew_roll(table, ship, "pilot", against=enemy)
    if rolled.score:
        for struck, by in ((enemy, ship), (ship, enemy)):
            struck.add("incoming", half_hull(by))
            table.say(f"{struck.name} is hit for {half_hull(by)}")
    return "Rammed", rolled
