"""The skill test: draw as many beads as your value, and any red fails.

Low is good and 0 passes without a draw, so a missing value is refused and never taken as 0.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, NamedTuple

from rules import BadInput, Draw, Outcome, Sheet, Table, Who, Whole
from rules.arguments import Given
from rules.games.beads.model import CARD, UNIVERSAL, Bag, Beads, as_label, in_service, skill_of
from rules.odds import percent
from rules.questions import counted


class Drawer(NamedTuple):
    """Someone about to draw, and how many beads."""

    name: str
    value: int
    id: str = ""


def item_cards(label: str = "Item cards") -> Who:
    return Who(label, kind=CARD, many=True, listed=lambda card, given: in_service(card))


def passes(table: Table[Beads], hand: Drawer, bag: Bag) -> bool:
    if hand.value == 0:
        table.say(f"{hand.name} passes without a draw")
        return True
    count = min(hand.value, bag.size)
    table.turn_to(hand.id)
    reds = table.ask(Draw(count, bag.red, bag.navy, f"{hand.name}: draw {counted(count, 'bead')}"))
    table.say(f"{hand.name} drew {reds or 'no'} red")
    return not reds


def skill_test(table: Table[Beads], lead: Drawer, assistant: Drawer | None, bag: Bag) -> bool:
    if assistant:
        table.show_chances_of(lead.name)
    helped = lead.value > 0 and assistant is not None and passes(table, assistant, bag)
    if passes(table, lead, bag):
        return True
    if helped:
        table.say("The help earns a redraw: beads back in")
    return helped and passes(table, lead, bag)


def verdict(success: bool) -> Outcome:
    if success:
        return Outcome("Success", "success", success=True)
    return Outcome("Failure", "failure", success=False)


def chance(value: int, bag: Bag) -> str:
    """How often one draw passes."""
    if value == 0:
        return percent(Fraction(1))
    reds = Draw(min(value, bag.size), bag.red, bag.navy).chances({})
    return percent(Fraction(dict(reds.weights).get(0, 0), reds.total))


def out_of_action(table: Table[Beads], who: Sheet) -> bool:
    return any(who.number(skill, 0) >= table.rules.out_of_action_at for skill in UNIVERSAL)


def hand_of(
    table: Table[Beads], who: Sheet, skill: str, cards: Sequence[Sheet], *, full_bag: bool = True
) -> Drawer:
    """A character's draw with the item cards that they show. Says the sum."""
    if out_of_action(table, who):
        raise BadInput(f"{who.name} is out of action.")
    if skill not in who:
        raise BadInput(f"{who.name} has no {as_label(skill)}.")
    for card in cards:
        if objection := against_card(card, who, skill):
            raise BadInput(objection)
    value = max(0, who.number(skill) + sum(card.number("modifier") for card in cards))
    terms = [f"{as_label(skill)} {who.number(skill)}"]
    terms += [f"{card.name} {card.number('modifier'):+}" for card in cards]
    odds = f" ({chance(value, table.rules.bag)})" if full_bag else ""
    table.say(f"{who.short_name}: {', '.join(terms)}: draw {value}{odds}")
    return Drawer(who.short_name, value, who.id)


def against_card(card: Sheet, who: Sheet, skill: str) -> str | None:
    """Why this card is no help to this person in this test, if it is not."""
    if not in_service(card):
        return f"{card.name} is out of service."
    if skill_of(card) not in ("", skill):
        return f"{card.name} is for {as_label(skill_of(card))}, not {as_label(skill)}."
    if card.text("holder", who.id) != who.id:
        return f"{card.name} helps only its holder."
    return None


def has_body_and_mettle(who: Sheet, given: Given) -> bool:
    return all(skill in who for skill in UNIVERSAL)


def test(
    table: Table[Beads],
    skill: Annotated[int, Whole("Skill value", 0, 10)],
    items: Annotated[int, Whole("Item cards", -10, 10)] = 0,
    assistant: Annotated[int | None, Whole("Assistant's value", 0, 10)] = None,
    red: Annotated[int | None, Whole("Red in the bag", 0, 50, unset="usual")] = None,
    navy: Annotated[int | None, Whole("Navy in the bag", 0, 50, unset="usual")] = None,
) -> Outcome:
    usual = table.rules.bag
    bag = _bag(usual.red if red is None else red, usual.navy if navy is None else navy)
    value = max(0, skill + items)
    table.say(f"Skill {skill}{f', items {items:+}' if items else ''}: draw {value}")
    helper = None if assistant is None else Drawer("Assistant", assistant)
    return verdict(skill_test(table, Drawer("Lead", value), helper, bag))


def count_bag(
    table: Table[Beads],
    red: Annotated[int, Whole("Red beads counted", 0, 50)],
    navy: Annotated[int, Whole("Navy beads counted", 0, 50)],
) -> Outcome:
    """Compare a suspect bag with a true one, and show what the difference has done."""
    bag, usual = _bag(red, navy), table.rules.bag
    table.say(f"Counted {red} red and {navy} navy")
    if bag == usual:
        return Outcome("The bag is right", "success", right=True)
    table.say(f"3 beads pass {chance(3, bag)}, not {chance(3, usual)}")
    for colour, lacking in (("red", usual.red - red), ("navy", usual.navy - navy)):
        if lacking:
            table.say(f"{'Add' if lacking > 0 else 'Take out'} {abs(lacking)} {colour}")
    return Outcome("The bag is wrong", "alarm", right=False)


def _bag(red: int, navy: int) -> Bag:
    if not red + navy:
        raise BadInput("A bag needs at least one bead.")
    return Bag(red=red, navy=navy)
