"""Harm, healing and horror. Harm raises Body or Mettle, so every later test draws more beads."""

from collections.abc import Sequence
from typing import Annotated

from rules import BadInput, Named, Outcome, Sheet, Table, Who, Whole
from rules.games.beads.draws import (
    draw,
    hand_of,
    has_body_and_mettle,
    item_cards,
    out_of_action,
    spend,
)
from rules.games.beads.model import HIGHEST, UNIVERSAL, Beads
from rules.phrases import _, joined, labelled

Person = Annotated[Sheet, Who("Who", listed=has_body_and_mettle)]
Universal = Annotated[str, Named("Body or Mettle", UNIVERSAL)]


def change(table: Table[Beads], who: Sheet, skill: str, amount: int) -> None:
    """Harm (up) or heal (down), within the limits, and say where that leaves them."""
    before, was_out = who.number(skill), out_of_action(table, who)
    best = who.number(f"best_{skill}", table.rules.healing_stops_at)
    who.add(skill, amount, low=min(before, best), high=max(before, table.rules.out_of_action_at))
    name = who.short_name
    table.say(labelled(name, joined(" ", UNIVERSAL[skill], str(who.number(skill)))))
    if was_out and not out_of_action(table, who):
        table.say(_("{who} is back in action", who=name))
    elif out_of_action(table, who) and not was_out:
        table.say(_("{who} is out of action", who=name))


def harm(
    table: Table[Beads],
    who: Person,
    skill: Universal,
    amount: Annotated[int, Whole("How much", 1, HIGHEST)] = 1,
) -> Outcome:
    """Raise Body or Mettle, so later tests draw more beads. Too much puts one out of action."""
    change(table, who, skill, amount)
    if out_of_action(table, who):
        return Outcome(_("Out of action"), "alarm", value=who.number(skill), out_of_action=True)
    return Outcome(_("Harmed"), "failure", value=who.number(skill), out_of_action=False)


def heal(
    table: Table[Beads],
    who: Person,
    skill: Universal,
    amount: Annotated[int, Whole("How much", 1, HIGHEST)] = 1,
) -> Outcome:
    """Lower Body or Mettle, no further than the character's best."""
    change(table, who, skill, -amount)
    out = out_of_action(table, who)
    return Outcome(_("Healed"), "success", value=who.number(skill), out_of_action=out)


def face_horror(
    table: Table[Beads],
    who: Person,
    horror: Annotated[int, Whole("Horror faced", 0, HIGHEST)],
    cards: Annotated[Sequence[Sheet], item_cards()] = (),
) -> Outcome:
    """A Horror below the character's Mettle calls for a Mettle test. Failing raises Mettle by 1."""
    mettle = who.number("mettle")
    if out_of_action(table, who):
        table.say(_("{who} cannot test", who=who.short_name))
        return Outcome(_("Out of action"), tested=False, success=None, mettle=mettle)
    if horror >= mettle:
        table.say(_("Horror {horror} is not below Mettle {mettle}", horror=horror, mettle=mettle))
        return Outcome(_("Unmoved"), "success", tested=False, success=True, mettle=mettle)
    table.say(_("Horror {horror} is below Mettle {mettle}: test", horror=horror, mettle=mettle))
    drawn = draw(table, hand_of(table, who, "mettle", cards), table.rules.true_bag)
    spend(table, *cards)
    if drawn.passed:
        return Outcome(_("Holds firm"), "success", tested=True, success=True, mettle=mettle)
    change(table, who, "mettle", +1)
    return Outcome(_("Rattled"), "failure", tested=True, success=False, mettle=who.number("mettle"))


def scare(
    table: Table[Beads],
    who: Annotated[Sequence[Sheet], Who("Who sees it", many=True, listed=has_body_and_mettle)],
    horror: Annotated[int | None, Whole("Horror", 0, HIGHEST, unset="the source's")] = None,
    source: Annotated[Sheet | None, Who("Source", listed=lambda it, _: "horror" in it)] = None,
) -> Outcome:
    """One Horror for a whole group: each who must test owes a draw."""
    if horror is None:
        if source is None:
            raise BadInput(_("Give a Horror value, or the character who is its source."))
        horror = source.number("horror")
    witnesses = [each for each in who if each != source and not out_of_action(table, each)]
    testing = [each for each in witnesses if horror < each.number("mettle")]
    for each in testing:
        given = {"who": each, "horror": horror}
        table.owe(face_horror, labelled(each.name, _("Mettle test")), given, people=[each])
    table.say(
        _(
            "Horror {horror}: {some} of {all} must test",
            horror=horror,
            some=len(testing),
            all=len(who),
        )
    )
    if testing:
        return Outcome(_("Test your Mettle"), "alarm", tests=len(testing))
    return Outcome(_("Nobody is moved"), tests=0)
