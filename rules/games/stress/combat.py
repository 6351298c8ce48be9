"""Attacks by characters and by creatures. Damage is the weapon's, plus one for each spare 6."""

from collections.abc import Mapping
from typing import Annotated

from rules import BadInput, Dice, Named, Outcome, Sheet, Table, Who
from rules.arguments import Given
from rules.games.stress.cast import Character, Target, is_broken, is_player, unable
from rules.games.stress.model import CREATURE, FACES, GEAR, Stress
from rules.games.stress.nerves import add_stress, owe_panic, say_stress, stress_of
from rules.games.stress.pools import attempt, outcome_of, sixes_of
from rules.games.stress.skills import (
    FullAuto,
    Modifier,
    gear_terms,
    hand_of,
    record,
    spend_ammunition,
    unusable,
)
from rules.games.stress.wounds import hurt
from rules.wording import counted

UNARMED = "unarmed"
ATTACKS = {"table": "Roll on its table", "special": "Its special trait"}

Creature = Annotated[Sheet, Who("Creature", kind=CREATURE, listed=lambda it, _: not is_broken(it))]


def _weapons(table: Table[Stress], given: Given) -> Mapping[str, str]:
    return {UNARMED: "Unarmed"} | {
        gear.id: f"{gear.name} ({unusable(gear)})" if unusable(gear) else gear.name
        for gear in table.sheets(GEAR)
        if "damage" in gear and gear.text("skill", table.rules.uses.unarmed) in table.rules.labels
    }


def _weapon_names(table: Table[Stress]) -> Mapping[str, str]:
    return {gear.id.partition("/")[2]: gear.id for gear in table.sheets(GEAR) if "damage" in gear}


def attack(
    table: Table[Stress],
    who: Character,
    target: Target,
    weapon: Annotated[str, Named("Weapon", _weapons, _weapon_names)],
    full_auto: FullAuto = False,
    modifier: Modifier = 0,
) -> Outcome:
    """A skill roll with a weapon. A hit does the weapon's damage, and 1 more for each spare 6."""
    if who == target:
        raise BadInput("Pick another target.")
    gear = None if weapon == UNARMED else table.sheet(weapon)
    unarmed = table.rules.uses.unarmed
    skill = gear.text("skill", unarmed) if gear else unarmed
    terms = [*gear_terms(table, who, skill, gear, full_auto), ("modifier", modifier)]
    rolled = attempt(table, hand_of(table, who, skill, terms))
    spend_ammunition(table, gear, rolled)
    record(table, who, rolled)
    if is_player(who) and is_player(target) and not rolled.lost_to_panic:
        table.say("An attack by an ally")
        add_stress(table, target, +1)
        say_stress(table, target)
    damage = gear.number("damage") if gear else table.rules.unarmed_damage
    dealt = hurt(table, target, damage + rolled.score - 1) if rolled.score else 0
    return outcome_of(table, rolled, stress_of(who), damage=dealt)


def bring_on(table: Table[Stress], creature: Creature) -> Outcome:
    """The creature enters the scene, and the players' menus."""
    creature.set("unseen", None)
    cards = creature.number("speed", 1)
    table.say(f"Speed {cards}: deal it {counted(cards, 'initiative card')}")
    if traits := creature.text("traits", ""):
        table.confide(f"Traits: {traits}")
    return Outcome(creature.name, "alarm", initiative_cards=cards)


def creature_attack(
    table: Table[Stress],
    who: Creature,
    target: Target,
    attack: Annotated[str, Named("Attack", ATTACKS)] = "table",
) -> Outcome:
    """The attack that a die picks from a creature's table, or else its special trait."""
    if who == target:
        raise BadInput("Pick another target.")
    if attack == "table":
        if reason := unable(table, who):
            raise BadInput(f"{reason}.")
        listed = [face for face in FACES if who.text(f"attack_{face}", "")]
        if not listed:
            raise BadInput(f"{who.name} has no attacks on its sheet.")
        attack = f"attack_{table.ask(Dice(prompt='Throw 1 die for its attack', allowed=listed))}"
    who.set("unseen", None)
    table.say(f"{who.name}: {who.text(attack)}")
    dice, damage = who.number(f"{attack}_dice", 0), who.number(f"{attack}_damage", 0)
    sixes = sixes_of(table, dice, "Attack") if dice else 1
    if not sixes:
        return Outcome("It misses", "success", hit=False, damage=0)
    dealt = hurt(table, target, damage + sixes - 1) if damage else 0
    if who.flag(f"{attack}_panic"):
        owe_panic(table, [target])
    if not dice and not damage:
        return Outcome(who.text(attack), "alarm", hit=False, damage=0)
    return Outcome("It strikes", "alarm", hit=True, damage=dealt)
