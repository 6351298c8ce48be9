"""The skill test: draw as many beads as your value, and any of the failing colour fails.

Low is good and 0 passes without a draw, so a missing value is refused and never taken as 0.
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules import BadInput, DrawColours, Outcome, Sheet, Table, Who, Whole
from rules.arguments import Given
from rules.effects import field_key
from rules.games.beads.bags import MOST_BEADS, Bag, Drawn
from rules.games.beads.model import (
    CARD,
    UNIVERSAL,
    Beads,
    in_service,
    is_used_up,
    skill_label,
    skill_of,
)
from rules.odds import percent
from rules.questions import counted


class Drawer(NamedTuple):
    """Someone about to draw, and how many beads. Alone and with no sheet, they need no name."""

    name: str
    value: int
    id: str = ""

    def named(self, words: str, between: str = " ") -> str:
        return f"{self.name}{between}{words}" if self.name else words[0].upper() + words[1:]


def item_cards(label: str = "Item cards") -> Who:
    return Who(
        label, kind=CARD, many=True, listed=lambda it, _: in_service(it) and not is_used_up(it)
    )


def draw(table: Table[Beads], hand: Drawer, bag: Bag) -> Drawn:
    if hand.value == 0:
        table.say(hand.named("passes without a draw"))
        return Drawn(passed=True)
    count = min(hand.value, bag.size)
    table.turn_to(hand.id)
    prompt = hand.named(f"draw {counted(count, 'bead')}", ": ")
    counts = table.ask(DrawColours(count, bag.beads, prompt))
    table.say(hand.named(f"drew {counts[0] or 'no'} {bag.fails}"))
    drawn = bag.judge(counts)
    if bag.third and drawn.third:
        table.say(": ".join(filter(None, (f"And {counts[1]} {bag.third.colour}", bag.third.label))))
    return drawn


def skill_test(table: Table[Beads], lead: Drawer, assistant: Drawer | None, bag: Bag) -> Drawn:
    """The lead's last draw."""
    if assistant:
        table.show_chances_of(lead.name)
    helped = lead.value > 0 and assistant is not None and draw(table, assistant, bag).passed
    drawn = draw(table, lead, bag)
    if drawn.passed or not helped:
        return drawn
    table.say("The help earns a redraw: beads back in")
    return draw(table, lead, bag)


def verdict(table: Table[Beads], drawn: Drawn) -> Outcome:
    third = table.rules.third
    facts = {"success": drawn.passed} | ({"third": drawn.third} if third else {})
    aside = f": {third.label or third.colour}" if third and drawn.third else ""
    if drawn.passed:
        return Outcome(f"Success{aside}", "success", **facts)
    return Outcome(f"Failure{aside}", "failure", **facts)


def out_of_action(table: Table[Beads], who: Sheet) -> bool:
    return any(who.number(skill, 0) >= table.rules.out_of_action_at for skill in UNIVERSAL)


def hand_of(
    table: Table[Beads], who: Sheet, skill: str, cards: Sequence[Sheet], *, full_bag: bool = True
) -> Drawer:
    """A character's draw with the item cards that they show. Says the sum."""
    label, skill = skill_label(table, skill), field_key(skill)
    if out_of_action(table, who):
        raise BadInput(f"{who.name} is out of action.")
    if skill not in who:
        raise BadInput(f"{who.name} has no {label}.")
    for card in cards:
        if objection := against_card(table, card, who, label):
            raise BadInput(objection)
    value = max(0, who.number(skill) + sum(card.number("modifier") for card in cards))
    terms = [f"{label} {who.number(skill)}"]
    terms += [f"{card.name} {card.number('modifier'):+}" for card in cards]
    odds = f" ({percent(table.rules.true_bag.chance(value))})" if full_bag else ""
    table.say(f"{who.short_name}: {', '.join(terms)}: draw {value}{odds}")
    return Drawer(who.short_name, value, who.id)


def against_card(table: Table[Beads], card: Sheet, who: Sheet, skill: str) -> str | None:
    """Why this card is no help to this person in this test, if it is not."""
    if not in_service(card):
        return f"{card.name} is out of service."
    if is_used_up(card):
        return f"{card.name} is used up."
    if skill_of(card) not in ("", field_key(skill)):
        meant, tried = skill_label(table, card.text("skill")), skill_label(table, skill)
        return f"{card.name} is for {meant}, not {tried}."
    if card.text("holder", who.id) != who.id:
        return f"{card.name} helps only its holder."
    return None


def spend(table: Table[Beads], *cards: Sheet) -> None:
    """A test costs each card that was shown one use, however it ends."""
    for card in (card for card in cards if "uses" in card):
        card.add("used", 1)
        left = card.number("uses") - card.number("used")
        table.say(
            f"{card.name}: {counted(left, 'use')} left" if left else f"{card.name} is used up"
        )


def has_body_and_mettle(who: Sheet, given: Given) -> bool:
    return all(skill in who for skill in UNIVERSAL)


def _in_the_bag(colour: str) -> Whole:
    return Whole(f"{colour} in the bag", 0, MOST_BEADS, unset="usual")


def test(
    table: Table[Beads],
    skill: Annotated[int, Whole("Skill value", 0, 10)],
    items: Annotated[int, Whole("Item cards", -10, 10)] = 0,
    assistant: Annotated[int | None, Whole("Assistant's value", 0, 10)] = None,
    red: Annotated[int | None, _in_the_bag("{fails}")] = None,
    navy: Annotated[int | None, _in_the_bag("{safe}")] = None,
    third: Annotated[int | None, _in_the_bag("{third}")] = None,
) -> Outcome:
    """`red` and `navy` are the failing and the safe colour, whatever the bag calls them."""
    bag = table.rules.true_bag.holding(fails=red, safe=navy, third=third)
    value = max(0, skill + items)
    table.say(f"Skill {skill}{f', items {items:+}' if items else ''}: draw {value}")
    helper = None if assistant is None else Drawer("Assistant", assistant)
    lead = Drawer("Lead" if helper else "", value)
    return verdict(table, skill_test(table, lead, helper, bag))


def count_bag(
    table: Table[Beads],
    red: Annotated[int, Whole("{fails} beads counted", 0, MOST_BEADS)],
    navy: Annotated[int, Whole("{safe} beads counted", 0, MOST_BEADS)],
    third: Annotated[int | None, Whole("{third} beads counted", 0, MOST_BEADS)] = None,
) -> Outcome:
    """Compare a suspect bag with a true one, and show what the difference has done."""
    usual = table.rules.true_bag
    bag = usual.holding(fails=red, safe=navy, third=third)
    table.say(f"Counted {' and '.join(f'{n} {colour}' for colour, n in bag.beads.items())}")
    if bag == usual:
        return Outcome("The bag is right", "success", right=True)
    table.say(f"3 beads pass {percent(bag.chance(3))}, not {percent(usual.chance(3))}")
    for colour, count in bag.beads.items():
        if lacking := usual.beads[colour] - count:
            table.say(f"{'Add' if lacking > 0 else 'Take out'} {abs(lacking)} {colour}")
    return Outcome("The bag is wrong", "alarm", right=False)
