"""Air, food, water and power: throw stress dice, and each 1 lowers the rating. Nobody panics."""

from collections.abc import Mapping
from typing import Annotated

from rules import BadInput, Count, Named, Outcome, Table, Whole
from rules.arguments import Given
from rules.games.stress.cast import Character, is_machine, note_pretence
from rules.games.stress.model import GEAR, SUPPLIES, Stress
from rules.games.stress.nerves import add_stress, say_stress
from rules.wording import counted


def used_up(table: Table[Stress], rating: int) -> int:
    dice = min(rating, table.rules.most_supply_dice)
    prompt = f"Throw {counted(dice, 'stress die', 'stress dice')}"
    return table.ask(Count(dice, faces=(1,), prompt=prompt)) if dice else 0


def supply(table: Table[Stress], rating: Annotated[int, Whole("Rating", 0, 99)]) -> Outcome:
    """A supply roll from a bare rating. No sheet is read or changed."""
    used = used_up(table, rating)
    table.say(f"Rating {rating}, used {used}: {rating - used} left")
    return _left(rating - used, used)


def _supplies(table: Table[Stress], given: Given) -> Mapping[str, str]:
    powered = {gear.id: gear.name for gear in table.sheets(GEAR) if "power" in gear}
    return {name: name.capitalize() for name in SUPPLIES} | powered


def consume(
    table: Table[Stress], who: Character, supply: Annotated[str, Named("Supply", _supplies)]
) -> Outcome:
    """A character's own supply, or the power of an item in their hands."""
    holder, field = (who, supply) if supply in SUPPLIES else (table.sheet(supply), "power")
    if is_machine(holder):
        raise BadInput(f"{who.name} is a synthetic, and needs no {field}.")
    rating = holder.number(field)
    note_pretence(table, holder, f"a need for {field}")
    if not rating and field != "power":
        table.say(f"{who.short_name} goes without {field}")
        add_stress(table, who, +1)
        say_stress(table, who)
        return Outcome("Deprived", "alarm", rating=0, used=0)
    used = used_up(table, rating)
    holder.add(field, -used)
    table.say(f"{holder.short_name}: {field} {rating - used}")
    return _left(rating - used, used)


def _left(rating: int, used: int) -> Outcome:
    if not rating:
        return Outcome("None left", "alarm", rating=0, used=used)
    if used:
        return Outcome(f"Down to {rating}", "failure", rating=rating, used=used)
    return Outcome(f"Still {rating}", "success", rating=rating, used=0)
