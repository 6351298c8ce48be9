"""Rolls from the sheet: gathering a pool, and writing back what the dice did."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from rules import BadInput, Flag, Named, Outcome, Sheet, Table, Who, Whole
from rules.arguments import Given
from rules.games.stress.cast import (
    Anyone,
    Character,
    CharacterOrCreature,
    is_creature,
    note_pretence,
    own_dice,
    player_of,
    unable,
)
from rules.games.stress.model import GEAR, THE_STORY, Stress
from rules.games.stress.nerves import (
    add_stress,
    nerves_of,
    panic_in_force,
    say_stress,
    stress_of,
    suffer_panic,
)
from rules.games.stress.pools import Hand, Rolled, attempt, contest, outcome_of
from rules.wording import counted, packed

Terms = Sequence[tuple[str, int]]
"""Modifiers to a pool, each with the name that it is shown by."""

Modifier = Annotated[int, Whole("Modifier", -20, 10)]
FullAuto = Annotated[bool, Flag("Full auto")]


def hand_of(table: Table[Stress], who: Sheet, skill: str, terms: Terms = ()) -> Hand:
    """The pool for a skill, or for a bare attribute. Says the sum."""
    if reason := unable(table, who):
        raise BadInput(f"{reason}.")
    if is_creature(who):
        if skill not in who:
            raise BadInput(f"{who.name} has no {table.rules.label(skill)}.")
        own = {skill: who.number(skill)}
    else:
        own = own_dice(table, who, skill)
        key = next(iter(own))
        terms = [*terms, ("stunt", who.number("next_roll", 0)), *_panic_terms(table, who, key)]
    say_sum(table, who.short_name, own, terms)
    base = sum(own.values()) + sum(dice for _, dice in terms)
    return nerves_of(table, who)._replace(base=base, has_plot_point=_has_plot_point(table, who))


def say_sum(table: Table[Stress], name: str, own: Mapping[str, int], terms: Terms) -> None:
    base = ", ".join(f"{table.rules.label(key)} {dice}" for key, dice in own.items())
    modifiers = ", ".join(f"{term} {dice:+}" for term, dice in terms if dice)
    for line in packed(filter(None, (base, modifiers)), f"{name}: "):
        table.say(line[0].upper() + line[1:])


def record(table: Table[Stress], who: Sheet, rolled: Rolled, stunts: int = 0) -> None:
    """Write a roll's cost to the sheet. Spare 6s wait there until the next roll."""
    if is_creature(who):
        return
    who.add("next_roll", -who.number("next_roll", 0), low=None)
    who.set("stunts", stunts or None)
    if stunts:
        table.say(f"{counted(stunts, 'spare six', 'spare sixes')} for stunts")
    if rolled.spent_plot_point and (player := player_of(table, who)):
        player.add("plot_points", -1)
        table.say(f"{player.name}: {counted(player.number('plot_points'), 'plot point')} left")
    if rolled.pushes:
        note_pretence(table, who, "this push")
        add_stress(table, who, rolled.pushes)
    if rolled.panic is not None:
        suffer_panic(table, who, rolled.panic)
    if rolled.pushes or rolled.panic is not None:
        say_stress(table, who)


def gear_terms(
    table: Table[Stress], who: Sheet, skill: str, gear: Sheet | None, full_auto: bool
) -> Terms:
    """What a piece of gear adds. A burst's stress is taken now, so that its die joins the roll."""
    if full_auto and not (gear and gear.flag("full_auto")):
        raise BadInput(f"{gear.name} has no full auto." if gear else "Full auto needs a weapon.")
    if gear is None:
        return []
    if gear.text("skill", skill) != skill:
        meant, tried = table.rules.label(gear.text("skill")), table.rules.label(skill)
        raise BadInput(f"{gear.name} is for {meant}, not {tried}.")
    if reason := unusable(gear):
        raise BadInput(f"{gear.name} is {reason}.")
    terms = [(gear.name, gear.number("bonus", 0))]
    if full_auto:
        add_stress(table, who, table.rules.full_auto.stress)
        say_stress(table, who)
        terms.append(("full auto", table.rules.full_auto.dice))
    return terms


def unusable(gear: Sheet) -> str | None:
    if gear.flag("out_of_service"):
        return "out of service"
    if gear.number("power", 1) == 0:
        return "out of power"
    return "out of ammunition" if gear.number("magazines", 1) == 0 else None


def spend_ammunition(table: Table[Stress], gear: Sheet | None, rolled: Rolled) -> None:
    if gear and "magazines" in gear and rolled.panic is not None:
        gear.add("magazines", -1)
        table.say(f"Magazine empty: {gear.number('magazines')} left")


def _skills_of(owner: str) -> Named:
    def skills(table: Table[Stress], given: Given) -> Mapping[str, str]:
        who = given.get(owner)
        if who and is_creature(who):
            return {skill: label for skill, label in table.rules.labels.items() if skill in who}
        return table.rules.labels

    return Named("Skill" if owner == "who" else "Their skill", skills)


def _suits(gear: Sheet, given: Given) -> bool:
    return not unusable(gear) and gear.fields.get("skill") in (None, given.get("skill"))


def _stunts(table: Table[Stress], given: Given) -> Mapping[str, str]:
    return {name: stunt.label for name, stunt in table.rules.stunts.items()}


Skill = Annotated[str, _skills_of("who")]
Gear = Annotated[Sheet | None, Who("Gear", kind=GEAR, listed=_suits)]


def skill(
    table: Table[Stress],
    who: Anyone,
    skill: Skill,
    modifier: Modifier = 0,
    gear: Gear = None,
    full_auto: FullAuto = False,
) -> Outcome:
    """Throw attribute + skill + modifiers from a sheet, and stress dice. Spare 6s buy stunts."""
    terms = [*gear_terms(table, who, skill, gear, full_auto), ("modifier", modifier)]
    rolled = attempt(table, hand_of(table, who, skill, terms))
    spend_ammunition(table, gear, rolled)
    record(table, who, rolled, stunts=max(0, rolled.score - 1))
    return outcome_of(table, rolled, stress_of(who))


def oppose(
    table: Table[Stress],
    who: Anyone,
    skill: Skill,
    defender: Annotated[Sheet, CharacterOrCreature("Against", besides="who")],
    defender_skill: Annotated[str, _skills_of("defender")],
    modifier: Modifier = 0,
    defender_modifier: Annotated[int, Whole("Their modifier", -20, 10)] = 0,
    gear: Gear = None,
) -> Outcome:
    """The defender throws first, and each of their 6s cancels one. Only the attacker may push."""
    if who == defender:
        raise BadInput("An opposed roll takes two sides.")
    terms = [*gear_terms(table, who, skill, gear, full_auto=False), ("modifier", modifier)]
    attack, defence = contest(
        table,
        hand_of(table, who, skill, terms),
        hand_of(table, defender, defender_skill, [("modifier", defender_modifier)]),
    )
    spend_ammunition(table, gear, attack)
    record(table, defender, defence)
    record(table, who, attack, stunts=max(0, attack.score - 1))
    return outcome_of(table, attack, stress_of(who))


def steady(
    table: Table[Stress],
    who: Character,
    friend: Annotated[Sheet, Who("Who is panicking", listed=lambda it, _: "panicking" in it)],
    modifier: Modifier = 0,
) -> Outcome:
    """Another's skill roll ends a panic."""
    if who == friend:
        raise BadInput("It takes someone else to end a panic.")
    if not panic_in_force(table, friend):
        raise BadInput(f"{friend.name} is not panicking.")
    rolled = attempt(table, hand_of(table, who, table.rules.uses.steady, [("modifier", modifier)]))
    record(table, who, rolled, stunts=max(0, rolled.score - 1))
    if rolled.score:
        friend.set("panicking", None)
        table.say(f"{friend.short_name}: panic ends")
    return outcome_of(table, rolled, stress_of(who))


def stunt(
    table: Table[Stress],
    who: Annotated[Sheet, Who("Who", listed=lambda it, _: it.number("stunts", 0) > 0)],
    stunt: Annotated[str, Named("Stunt", _stunts)],
) -> Outcome:
    """Spend a spare 6 from the character's last roll."""
    if not who.number("stunts", 0):
        raise BadInput(f"{who.name}'s last roll left no spare 6.")
    bought = table.rules.stunts[stunt]
    who.add("stunts", -1)
    table.say(f"{counted(who.number('stunts'), 'spare six', 'spare sixes')} left")
    if bought.next_roll:
        who.add("next_roll", bought.next_roll, low=None, high=10)
        table.say(f"{who.short_name}: {who.number('next_roll'):+} on the next roll")
    if bought.stress:
        add_stress(table, who, bought.stress)
        say_stress(table, who)
    return Outcome(bought.label, "success", stunts=who.number("stunts"))


def _panic_terms(table: Table[Stress], who: Sheet, attribute: str) -> Terms:
    total = panic_in_force(table, who)
    if total is None:
        return []
    result = table.rules.panic_result(total)
    return [(result.label.lower(), n) for key, n in result.penalties.items() if key == attribute]


def _has_plot_point(table: Table[Stress], who: Sheet) -> bool:
    player = player_of(table, who)
    if not player or not player.number("plot_points", 0):
        return False
    story = table.find(THE_STORY)
    return not (story and story.flag("campaign"))
