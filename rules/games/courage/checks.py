"""The check itself, the courage point and the reaction."""

from collections.abc import Sequence
from typing import Annotated

from rules import BadInput, Dice, Named, Outcome, Sheet, Table, Who, Whole, YesNo
from rules.game import Measure
from rules.games.courage import model
from rules.games.courage.model import MOST_COURAGE, Courage, Trigger, game
from rules.games.courage.nerve import Nerve, Term, condition_terms, tag_terms
from rules.phrases import _, labelled, lowered, plural
from rules.table import Tone
from rules.wording import packed

TRIGGER = Named("What happens", model.triggers)
CHANCES: dict[str, Measure] = {
    "to pass": lambda end: end["passed"],
    "to react": lambda end: end["reaction"] is not None,
}


def holds_nerve(table: Table[Courage], courage: int, terms: Sequence[Term]) -> bool:
    for line in packed(map(str, terms)):
        table.say(line)
    modifier = sum(term.modifier for term in terms)
    needed = courage - modifier
    aim = _("none can pass") if needed < 2 else _("{total} or under", total=min(needed, 12))
    thrown = table.ask(Dice(2, prompt=_("Throw 2 dice: {aim}", aim=aim)))
    total = thrown + modifier
    said = _sum(thrown, modifier)
    if total <= courage:
        table.say(_("Threw {sum}: within Courage {courage}", sum=said, courage=courage))
    else:
        table.say(_("Threw {sum}: over Courage {courage}", sum=said, courage=courage))
    return total <= courage


def react(table: Table[Courage], trigger: Trigger) -> int:
    if trigger.dice:
        prompt = plural("Reaction: throw {count} die", "Reaction: throw {count} dice", trigger.dice)
        thrown = table.ask(Dice(trigger.dice, prompt=prompt, allowed=trigger.throws_in_range))
        reaction = trigger.reaction(thrown)
        table.say(
            _("Threw {sum}: reaction {number}", sum=_sum(thrown, trigger.offset), number=reaction)
        )
    else:
        (reaction,) = trigger.reactions
    if reaction > table.rules.worst_reaction:
        table.say(_("Reactions stop at {number}", number=table.rules.worst_reaction))
    return min(reaction, table.rules.worst_reaction)


def courage_check(
    table: Table[Courage], courage: int, trigger: Trigger, terms: Sequence[Term]
) -> Outcome:
    def facts(passed: bool, left: int, reaction: int | None = None) -> dict[str, int | None]:
        return {"immune": False, "passed": passed, "reaction": reaction, "courage": left}

    if holds_nerve(table, courage, terms):
        table.say(_("Act as you like"))
        return Outcome(_("Nerve holds"), "success", **facts(True, courage))
    if courage and table.ask(
        YesNo("spend", _("Failed. Spend a Courage point?"), _("Spend"), _("React"))
    ):
        table.say(_("Courage {was} to {now}: no reaction", was=courage, now=courage - 1))
        return Outcome(_("Point spent"), "neutral", **facts(False, courage - 1))
    number = react(table, trigger)
    reaction = table.rules.reactions[number]
    if reaction.advice:
        table.say(reaction.advice)
    tone: Tone = "alarm" if reaction.frozen or reaction.out else "failure"
    return Outcome(reaction.label, tone, **facts(False, courage, number))


def immune(table: Table[Courage], courage: int) -> Outcome:
    table.say(_("Used to this: no check"))
    return Outcome(_("Immune"), "success", immune=True, passed=True, reaction=None, courage=courage)


def about_to_check(table: Table[Courage], who: Sheet) -> Nerve:
    nerve = Nerve(table, who)
    if out := nerve.out_of_action:
        raise BadInput(
            _("{who} is {state}, and makes no checks.", who=who.name, state=lowered(out.label))
        )
    nerve.take_stock()
    return nerve


@game.procedure("Courage check", chances=CHANCES, choices=["spend"])
def face(
    table: Table[Courage],
    who: Annotated[Sheet, Who("Who", listed=lambda who, earlier: "courage" in who)],
    trigger: Annotated[str, TRIGGER],
) -> Outcome:
    """A character's check, under their scene's conditions and their own."""
    courage, fright = who.number("courage"), table.rules.triggers[trigger]
    table.say(labelled(who.name, fright.label))
    nerve = about_to_check(table, who)
    if nerve.immune_to(trigger):
        return immune(table, courage)
    outcome = courage_check(table, courage, fright, nerve.terms())
    nerve.unmark(reaction for reaction in nerve.reactions if reaction.next_check)
    who.add("courage", outcome.facts["courage"] - courage, high=MOST_COURAGE)
    if not outcome.facts["passed"]:
        nerve.lose_heart()
    if outcome.facts["reaction"] is not None:
        nerve.mark(table.rules.reactions[outcome.facts["reaction"]])
    return outcome


@game.procedure("Frozen: copy another", chances={"to break free": lambda end: end["passed"]})
def copy(
    table: Table[Courage],
    who: Annotated[Sheet, Who("Who is frozen", listed=lambda who, earlier: "reactions" in who)],
    seen: Annotated[Sheet | None, Who("Seen acting", unset="someone")] = None,
) -> Outcome:
    """A frozen character who sees another act gets one more check, to do the same."""
    nerve = about_to_check(table, who)
    if not any(reaction.frozen for reaction in nerve.reactions):
        raise BadInput(_("{who} is not frozen.", who=who.name))
    if who.flag("tried_copying"):
        raise BadInput(_("{who} has had the one extra check, and stays frozen.", who=who.name))
    if seen and any(r.frozen or r.out for r in Nerve(table, seen).reactions):
        raise BadInput(_("{who} is doing nothing that could be copied.", who=seen.name))
    table.say(_("{who} sees another act", who=who.name))
    passed = holds_nerve(table, who.number("courage"), nerve.terms())
    nerve.unmark(r for r in nerve.reactions if r.next_check or (passed and r.frozen))
    if passed:
        table.say(
            _("Do as {who} did, wise or not", who=seen.name)
            if seen
            else _("Do as they did, wise or not")
        )
        return Outcome(_("Breaks free"), "success", passed=True)
    who.set("tried_copying", True)
    nerve.lose_heart()
    table.say(_("No more tries: wait for the referee"))
    return Outcome(_("Still frozen"), "failure", passed=False)


@game.procedure("Check with no sheet", chances=CHANCES, choices=["spend"])
def check(
    table: Table[Courage],
    courage: Annotated[int, Whole("Courage", 0, MOST_COURAGE)],
    trigger: Annotated[str, TRIGGER],
    tags: Annotated[Sequence[str], model.TAGS] = (),
    conditions: Annotated[Sequence[str], Named("Conditions", model.conditions, many=True)] = (),
    modifier: Annotated[int, Whole("Other modifier", -30, 30)] = 0,
) -> Outcome:
    """A check from bare numbers. Every listed condition counts, unless a tag is immune to it."""
    fright = table.rules.triggers[trigger]
    table.say(labelled(_("Courage {value}", value=courage), fright.label))
    if fright.immune.intersection(tags):
        return immune(table, courage)
    terms = condition_terms(table.rules, conditions, tags) + tag_terms(table.rules, tags)
    if modifier:
        terms.append(Term("modifier", _("Modifier"), modifier))
    return courage_check(table, courage, fright, terms)


def _sum(thrown: int, added: int) -> str:
    if not added:
        return str(thrown)
    return f"{thrown} {'-' if added < 0 else '+'} {abs(added)} = {thrown + added}"
