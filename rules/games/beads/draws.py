"""The skill test: draw as many beads as your value, and any of the failing colour fails.

Low is good and 0 passes without a draw, so a missing value is refused and never taken as 0.
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules import BadInput, DrawColours, Outcome, Sheet, Table, Who, Whole
from rules.arguments import Given
from rules.bag import draw_prompt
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
from rules.phrases import _, all_of, capitalised, joined, labelled, marked, plural
from rules.pieces import of_colour


class Drawer(NamedTuple):
    """Someone about to draw, and how many beads. Alone and with no sheet, they need no name."""

    name: str
    value: int
    id: str = ""

    def does(self, words: str) -> str:
        return joined(" ", self.name, words) if self.name else capitalised(words)

    def told(self, words: str) -> str:
        return labelled(self.name, words) if self.name else capitalised(words)


def item_cards(label: str = "Item cards") -> Who:
    return Who(
        label, kind=CARD, many=True, listed=lambda it, given: in_service(it) and not is_used_up(it)
    )


def draw(table: Table[Beads], hand: Drawer, bag: Bag) -> Drawn:
    if hand.value == 0:
        table.say(hand.does(_("passes without a draw")))
        return Drawn(passed=True)
    count = min(hand.value, bag.size)
    table.turn_to(hand.id)
    counts = table.ask(DrawColours(count, bag.beads, hand.told(draw_prompt(count))))
    if counts[0]:
        table.say(hand.does(_("drew {beads}", beads=of_colour(counts[0], bag.fails))))
    else:
        table.say(hand.does(_("drew no {colour}", colour=marked(bag.fails))))
    drawn = bag.judge(counts)
    if bag.third and drawn.third:
        also = _("And {beads}", beads=of_colour(counts[1], bag.third.colour))
        table.say(labelled(also, bag.third.label) if bag.third.label else also)
    return drawn


def skill_test(table: Table[Beads], lead: Drawer, assistant: Drawer | None, bag: Bag) -> Drawn:
    """The lead's last draw."""
    if assistant:
        table.show_chances_of(lead.name)
    helped = lead.value > 0 and assistant is not None and draw(table, assistant, bag).passed
    drawn = draw(table, lead, bag)
    if drawn.passed or not helped:
        return drawn
    table.say(_("The help earns a redraw: beads back in"))
    return draw(table, lead, bag)


def verdict(table: Table[Beads], drawn: Drawn) -> Outcome:
    third = table.rules.third
    facts = {"success": drawn.passed} | ({"third": drawn.third} if third else {})
    headline: str = _("Success") if drawn.passed else _("Failure")
    if third and drawn.third:
        headline = labelled(headline, third.label or marked(third.colour))
    return Outcome(headline, "success" if drawn.passed else "failure", **facts)


def out_of_action(table: Table[Beads], who: Sheet) -> bool:
    return any(who.number(skill, 0) >= table.rules.out_of_action_at for skill in UNIVERSAL)


def hand_of(
    table: Table[Beads], who: Sheet, skill: str, cards: Sequence[Sheet], *, full_bag: bool = True
) -> Drawer:
    """A character's draw with the item cards that they show. Says the sum."""
    label, skill = skill_label(table, skill), field_key(skill)
    if out_of_action(table, who):
        raise BadInput(_("{who} is out of action.", who=who.name))
    if skill not in who:
        raise BadInput(_("{who} has no {skill}.", who=who.name, skill=label))
    for card in cards:
        if objection := against_card(table, card, who, label):
            raise BadInput(objection)
    value = max(0, who.number(skill) + sum(card.number("modifier") for card in cards))
    terms = [joined(" ", label, str(who.number(skill)))]
    terms += [f"{card.name} {card.number('modifier'):+}" for card in cards]
    odds = f"({percent(table.rules.true_bag.chance(value))})" if full_bag else ""
    table.say(labelled(who.short_name, joined(" ", _sum(terms, value), odds)))
    return Drawer(who.short_name, value, who.id)


def _sum(terms: Sequence[str], value: int) -> str:
    return _("{terms}: draw {count}", terms=joined(", ", *terms), count=value)


def against_card(table: Table[Beads], card: Sheet, who: Sheet, skill: str) -> str | None:
    """Why this card is no help to this person in this test, if it is not."""
    if not in_service(card):
        return _("{card} is out of service.", card=card.name)
    if is_used_up(card):
        return _("{card} is used up.", card=card.name)
    if skill_of(card) not in ("", field_key(skill)):
        meant, tried = skill_label(table, card.text("skill")), skill_label(table, skill)
        return _("{card} is for {meant}, not {tried}.", card=card.name, meant=meant, tried=tried)
    if card.text("holder", who.id) != who.id:
        return _("{card} helps only its holder.", card=card.name)
    return None


def spend(table: Table[Beads], *cards: Sheet) -> None:
    """A test costs each card that was shown one use, however it ends."""
    for card in (card for card in cards if "uses" in card):
        card.add("used", 1)
        if left := card.number("uses") - card.number("used"):
            table.say(labelled(card.name, plural("{count} use left", "{count} uses left", left)))
        else:
            table.say(_("{card} is used up", card=card.name))


def has_body_and_mettle(who: Sheet, given: Given) -> bool:
    return all(skill in who for skill in UNIVERSAL)


IN_THE_BAG = Whole("{colour} in the bag", 0, MOST_BEADS, unset="usual")
COUNTED = Whole("{colour} beads counted", 0, MOST_BEADS)


def test(
    table: Table[Beads],
    skill: Annotated[int, Whole("Skill value", 0, 10)],
    items: Annotated[int, Whole("Item cards", -10, 10)] = 0,
    assistant: Annotated[int | None, Whole("Assistant's value", 0, 10)] = None,
    red: Annotated[int | None, IN_THE_BAG] = None,
    navy: Annotated[int | None, IN_THE_BAG] = None,
    third: Annotated[int | None, IN_THE_BAG] = None,
) -> Outcome:
    """`red` and `navy` are the failing and the safe colour, whatever the bag calls them."""
    bag = table.rules.true_bag.holding(fails=red, safe=navy, third=third)
    value = max(0, skill + items)
    cards = _("items {modifier}", modifier=f"{items:+}") if items else ""
    table.say(_sum([_("Skill {value}", value=skill), cards], value))
    helper = None if assistant is None else Drawer(_("Assistant"), assistant)
    lead = Drawer(_("Lead") if helper else "", value)
    return verdict(table, skill_test(table, lead, helper, bag))


def count_bag(
    table: Table[Beads],
    red: Annotated[int, COUNTED],
    navy: Annotated[int, COUNTED],
    third: Annotated[int | None, COUNTED] = None,
) -> Outcome:
    """Compare a suspect bag with a true one, and show what the difference has done."""
    usual = table.rules.true_bag
    bag = usual.holding(fails=red, safe=navy, third=third)
    table.say(_("Counted {beads}", beads=all_of(*map(of_colour, bag.beads.values(), bag.beads))))
    if bag == usual:
        return Outcome(_("The bag is right"), "success", right=True)
    now, meant = percent(bag.chance(3)), percent(usual.chance(3))
    table.say(_("3 beads pass {now}, not {meant}", now=now, meant=meant))
    for colour, count in bag.beads.items():
        if lacking := usual.beads[colour] - count:
            beads = of_colour(abs(lacking), colour)
            table.say(
                _("Add {beads}", beads=beads) if lacking > 0 else _("Take out {beads}", beads=beads)
            )
    return Outcome(_("The bag is wrong"), "alarm", right=False)
