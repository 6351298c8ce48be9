"""Stress and panic on the sheets: where they come from, how they spread, and how they end.

A chain of panic is only its owed rolls. Each carries the list of everyone already in the chain,
so that nobody rolls twice, and dismissing them cuts it short.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated

from rules import BadInput, Choice, Named, Outcome, Sheet, Table, Who, Whole
from rules.arguments import Given
from rules.effects import CHARACTER
from rules.games.stress.cast import (
    Character,
    Characters,
    InPlay,
    has_nerves,
    in_play,
    is_broken,
    is_machine,
    nearby,
    note_pretence,
)
from rules.games.stress.model import MOST_STRESS, Stress
from rules.games.stress.pools import Hand, panic_total
from rules.table import Tone
from rules.wording import counted


def stress_of(who: Sheet) -> int:
    return who.number("stress", 0) if has_nerves(who) else 0


def add_stress(table: Table[Stress], who: Sheet, amount: int) -> None:
    if amount and has_nerves(who):
        who.add("stress", amount, high=MOST_STRESS)
        note_pretence(table, who, "this stress")


def say_stress(table: Table[Stress], who: Sheet) -> None:
    if has_nerves(who):
        table.say(f"{who.short_name}: stress {stress_of(who)}")


def panic_in_force(table: Table[Stress], who: Sheet) -> int | None:
    total = who.number("panicking", table.rules.calm)
    return total if total > table.rules.calm and not is_machine(who) else None


def nerves_of(table: Table[Stress], who: Sheet) -> Hand:
    """A hand with no base dice yet: all that stress and talents bring to a roll."""
    if not has_nerves(who):
        return Hand(who.short_name, 0, id=who.id)
    talents = who.number("pushes", 1), who.number("panic_modifier", 0)
    return Hand(who.short_name, 0, stress_of(who), *talents, panic_in_force(table, who), id=who.id)


def suffer_panic(table: Table[Stress], who: Sheet, total: int, chain: Sequence[Sheet] = ()) -> None:
    """Carry out one row of the panic table."""
    result = table.rules.panic_result(total)
    table.say(f"{who.short_name}: {(result.note or result.label).lower()}")
    note_pretence(table, who, "this panic roll")
    if total > table.rules.calm:
        who.set("panicking", total)
    add_stress(table, who, result.stress)
    others = nearby(table, who) if result.others_stress or result.others_panic else []
    if result.others_stress and others:
        for other in others:
            add_stress(table, other, result.others_stress)
        table.say(f"{_names(others)}: stress {result.others_stress:+}")
    if result.others_panic:
        owe_panic(table, [other for other in others if other not in chain], [who, *chain])


def owe_panic(table: Table[Stress], people: Sequence[Sheet], chain: Sequence[Sheet] = ()) -> None:
    owing = {roll.fields["given"]["who"] for roll in table.owed(panic_roll)}
    due = [who for who in people if who.id not in owing and _can_panic(table, who)]
    everyone = list(dict.fromkeys(who.id for who in (*chain, *people)))
    for who in due:
        given = {"who": who, "chain": everyone}
        table.owe(panic_roll, f"{who.name}: panic roll", given, people=[who])
    if due:
        table.say(f"{_names(due)} must roll for panic")


def panic_roll(
    table: Table[Stress],
    who: Character,
    chain: Annotated[Sequence[Sheet], Who("Already in the chain", many=True)] = (),
) -> Outcome:
    """One die + stress, read on the panic table."""
    if not _can_panic(table, who):
        table.say(f"{who.short_name} is past panicking")
        return Outcome("No panic roll", panic=None, panics=False, stress=stress_of(who))
    total = panic_total(table, nerves_of(table, who), stress_of(who))
    suffer_panic(table, who, total, chain)
    say_stress(table, who)
    panics, label = total > table.rules.calm, table.rules.panic_result(total).label
    tone: Tone = "alarm" if panics else "success"
    return Outcome(label, tone, panic=total, panics=panics, stress=stress_of(who))


def call_panic(table: Table[Stress], who: Characters) -> Outcome:
    """Players owe a roll each. A non-player character does what the referee picks."""
    owe_panic(table, [each for each in who if has_nerves(each)])
    rows = table.rules.panic
    results = {str(total): rows[total].label for total in sorted(rows)[1:]}
    for each in who:
        if is_machine(each) or is_broken(each) or not in_play(table, each):
            table.say(f"{each.short_name} does not panic")
        elif not has_nerves(each):
            picked = table.ask(Choice("result", f"What does {each.short_name} do?", results))
            suffer_panic(table, each, int(picked), who)
    return Outcome("Panic!", "alarm", owed=len(table.owed(panic_roll)))


def end_panic(
    table: Table[Stress],
    who: Annotated[Sequence[Sheet], InPlay("Who", many=True, unset="everyone")] = (),
) -> Outcome:
    """A turn has passed, or the referee cuts a chain short."""
    people = who or table.sheets(CHARACTER)
    calmed = [each for each in people if "panicking" in each]
    for each in calmed:
        each.set("panicking", None)
    ids = {each.id for each in people}
    dropped = [roll for roll in table.owed(panic_roll) if roll.fields["given"]["who"] in ids]
    for roll in dropped:
        roll.remove()
    table.say(f"{_names(calmed)}: panic ends" if calmed else "Nobody was panicking")
    if dropped:
        table.say(f"{counted(len(dropped), 'panic roll')} called off")
    return Outcome("The panic passes", calmed=len(calmed), called_off=len(dropped))


def _causes(table: Table[Stress], given: Given) -> Mapping[str, str]:
    return {name: cause.label for name, cause in table.rules.causes.items()}


def change_stress(
    table: Table[Stress],
    who: Characters,
    cause: Annotated[str, Named("Why", _causes)],
    times: Annotated[int, Whole("Points or turns", 1, 20)] = 1,
) -> Outcome:
    """Add or relieve stress, for one of the causes in the game's file."""
    row = table.rules.causes[cause]
    for each in who:
        add_stress(table, each, -stress_of(each) if row.clears_stress else row.stress * times)
        if row.ends_panic:
            each.set("panicking", None)
        say_stress(table, each)
    return Outcome(row.label, stress=tuple(map(stress_of, who)))


def signature_item(table: Table[Stress], who: Character) -> Outcome:
    """Relieve 1 stress, once in each act."""
    if not stress_of(who):
        raise BadInput(f"{who.name} has no stress to relieve.")
    if who.flag("signature_used"):
        raise BadInput(f"{who.name} has used their signature item in this act.")
    who.set("signature_used", True)
    add_stress(table, who, -1)
    table.say(who.text("signature_item", "A moment with a signature item"))
    say_stress(table, who)
    return Outcome("A little calmer", "success", stress=stress_of(who))


def split_up(
    table: Table[Stress],
    who: Characters,
    party: Annotated[int, Whole("Party (0 is alone)", 0, 9)],
) -> Outcome:
    """Panic reaches only those in the same party."""
    for each in who:
        each.set("party", party)
    table.say(f"{_names(who)}: {f'party {party}' if party else 'alone'}")
    return Outcome("Regrouped", party=party)


def _can_panic(table: Table[Stress], who: Sheet) -> bool:
    return in_play(table, who) and has_nerves(who) and not is_broken(who)


def _names(people: Sequence[Sheet]) -> str:
    if len(people) > 3:
        return f"{people[0].short_name} and {len(people) - 1} more"
    return ", ".join(who.short_name for who in people) or "Nobody"
