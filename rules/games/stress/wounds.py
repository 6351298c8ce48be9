"""Damage, armour, being broken, and what that means for flesh and for machines.

Health is told only to the referee, and a posing synthetic breaks when the toughest human would.
"""

from typing import Annotated

from rules import BadInput, Dice, Flag, Outcome, Sheet, Table, Whole
from rules.arguments import LONGEST_TEXT, Given
from rules.games.stress.cast import (
    Character,
    InPlay,
    Target,
    attribute,
    is_broken,
    is_creature,
    is_machine,
    is_posing,
    note_pretence,
    own_dice,
)
from rules.games.stress.model import FACES, Stress
from rules.games.stress.nerves import add_stress, say_stress
from rules.games.stress.pools import sixes_of
from rules.wording import shortened


def hurt(table: Table[Stress], target: Sheet, damage: int, *, armoured: bool = True) -> int:
    """One hit. Returns the damage that gets through."""
    if armoured and damage and (armour := target.number("armour", 0)):
        table.turn_to(target)
        stopped = min(damage, sixes_of(table, armour, f"{target.short_name}'s armour"))
        table.say(f"Damage {damage}, armour stops {stopped}")
        damage -= stopped
    if not damage:
        return 0
    if "health" not in target:
        target.set("health", _full_health(table, target))
    as_a_human = table.rules.best_human_attribute - damage
    target.add("health", -damage, high=as_a_human if is_posing(target) else None)
    table.say(f"{target.short_name} takes {damage} damage")
    table.confide(f"{target.short_name}: health {target.number('health')}")
    if traits := is_creature(target) and target.text("traits", ""):
        table.confide(f"Traits: {traits}")
    if is_broken(target):
        _break(table, target)
    add_stress(table, target, +1)
    say_stress(table, target)
    return damage


def damage(
    table: Table[Stress],
    target: Target,
    amount: Annotated[int, Whole("Damage", 1, 99)],
    armour: Annotated[bool, Flag("Armour counts")] = True,
) -> Outcome:
    """Hurt a character or a creature, less what their armour stops."""
    taken = hurt(table, target, amount, armoured=armour)
    facts = {"damage": taken, "broken": is_broken(target)}
    if not taken:
        return Outcome("The armour holds", "success", **facts)
    if is_broken(target):
        return Outcome("Broken", "alarm", **facts)
    return Outcome(f"{taken} damage", "failure", **facts)


def heal(
    table: Table[Stress], target: Target, amount: Annotated[int, Whole("Health regained", 1, 99)]
) -> Outcome:
    """Give health back, up to their full health. It also mends a synthetic's malfunctions."""
    if target.flag("dead"):
        raise BadInput(f"{target.name} is dead.")
    if "health" in target:
        known = "max_health" in target or not is_creature(target)
        most = max(target.number("health"), _full_health(table, target)) if known else 99
        target.add("health", amount, high=most)
        table.confide(f"{target.short_name}: health {target.number('health')}")
    table.say(f"{target.short_name} regains up to {amount} health")
    if is_machine(target) and target.words("malfunctions"):
        target.set("malfunctions", None)
        table.say("Every malfunction is mended")
    return Outcome("Patched up", "success")


def death_roll(
    table: Table[Stress],
    who: Character,
    modifier: Annotated[int, Whole("Modifier", -10, 10)] = 0,
) -> Outcome:
    """Any 6 keeps the character alive."""
    if who.flag("dead"):
        raise BadInput(f"{who.name} is dead.")
    if is_machine(who):
        raise BadInput(f"{who.name} is a synthetic, and makes no death roll.")
    pool = own_dice(table, who, table.rules.uses.death_roll)
    terms = [f"{table.rules.label(name)} {dice}" for name, dice in pool.items()]
    extra = f", {modifier:+}" if modifier else ""
    table.say(f"{who.short_name}: {', '.join(terms)}{extra}")
    note_pretence(table, who, "this death roll")
    if sixes_of(table, sum(pool.values()) + modifier, "Death roll"):
        return Outcome("Clings to life", "success", survives=True)
    who.set("dead", True)
    who.set("panicking", None)
    table.say(f"{who.short_name} is dead")
    return Outcome("Dies", "alarm", survives=False)


def _can_be_injured(who: Sheet, given: Given) -> bool:
    return is_broken(who) and not is_machine(who) and not who.flag("dead")


def critical_injury(
    table: Table[Stress], who: Annotated[Sheet, InPlay("Who is broken", listed=_can_be_injured)]
) -> Outcome:
    """The injury is written on the sheet. What it does is for the referee to apply."""
    if not _can_be_injured(who, {}):
        raise BadInput(f"Only a broken, living human rolls for an injury, and {who.name} is not.")
    if not (injuries := table.rules.critical_injuries):
        raise BadInput("This game has no table of critical_injuries.")
    note_pretence(table, who, "this injury")
    total = table.ask(injuries.throw(f"{who.short_name}: throw {injuries.dice}"))
    injury = injuries.row(total)
    suffered = filter(None, (who.text("critical_injuries", ""), injury))
    who.set("critical_injuries", shortened("; ".join(suffered), LONGEST_TEXT))
    table.say(f"{who.short_name}: critical injury {total}")
    return Outcome(injury, "alarm", total=total, injury=injury)


def malfunction(table: Table[Stress], who: Character) -> Outcome:
    """One die for what fails in a synthetic. A fault that it has already moves up to the next."""
    suffered = {int(face) for face in who.words("malfunctions")}
    face = thrown = table.ask(Dice(prompt=f"{who.short_name}: throw 1 die"))
    while face in suffered and face < FACES[-1]:
        face += 1
    if face != thrown:
        table.say(f"{thrown} again moves up to {face}")
    who.set("malfunctions", map(str, sorted({*suffered, face})))
    fault = table.rules.malfunctions[face]
    table.say(f"{who.short_name}: {fault.label.lower()}")
    return Outcome(fault.label, "alarm", malfunction=face, stops=fault.stops)


def unmask(table: Table[Stress], who: Character) -> Outcome:
    """The truth comes out, whichever it is."""
    if not (is_posing(who) or is_machine(who)):
        table.say(f"{who.short_name} is human")
        return Outcome("Flesh and blood", synthetic=False)
    if is_posing(who):
        who.set("synthetic", True)
        for pretence in ("secret_synthetic", "stress", "panicking", "dead"):
            who.set(pretence, None)
        if is_broken(who):
            _break(table, who)
    table.say(f"{who.short_name} is a synthetic")
    return Outcome("A synthetic!", "alarm", synthetic=True)


def _full_health(table: Table[Stress], who: Sheet) -> int:
    if is_creature(who) or "max_health" in who:
        return who.number("max_health")
    return attribute(table, who, table.rules.uses.health)


def _break(table: Table[Stress], who: Sheet) -> None:
    table.say(f"{who.short_name} is broken")
    who.set("panicking", None)
    if is_machine(who):
        table.owe(malfunction, f"{who.name}: malfunction", {"who": who}, people=[who])
    elif table.rules.injure_when_broken and not is_creature(who):
        table.owe(critical_injury, f"{who.name}: critical injury", {"who": who}, people=[who])
    if is_posing(who):
        table.confide(f"Unmask {who.short_name} to roll for a malfunction")
