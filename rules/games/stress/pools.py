"""The dice alone: pools, pushes, the panic die and opposed rolls.

Nothing here touches a sheet. A roll takes a `Hand` and gives back what was `Rolled`, so the same
code serves bare numbers, characters, creatures and ships' crews.
"""

from functools import partial
from typing import Annotated, NamedTuple

from rules import Count, Dice, Flag, Outcome, Table, Whole, YesNo, step
from rules.dice import SummedPool
from rules.games.stress.model import Stress
from rules.phrases import _, joined, labelled, lowered, plural
from rules.wording import counted


class Hand(NamedTuple):
    """Someone about to roll. A penalty that outruns the base dice leaves `base` negative."""

    name: str
    base: int
    stress: int = 0
    pushes: int = 0
    panic_modifier: int = 0
    panicking: int | None = None
    has_plot_point: bool = False
    id: str = ""
    """The sheet of whoever throws and decides."""

    @property
    def dice(self) -> tuple[int, int]:
        """How many base and stress dice are thrown."""
        return max(0, self.base), max(0, self.stress + min(0, self.base))


class Rolled(NamedTuple):
    sixes: int = 0
    pushes: int = 0
    panic: int | None = None
    """The panic total, if a stress die showed a 1."""
    lost_to_panic: bool = False
    spent_plot_point: bool = False

    @property
    def score(self) -> int:
        """The successes that count."""
        return 0 if self.lost_to_panic else self.sixes


class PoolResult(NamedTuple):
    sixes: int
    pushes: int
    stress_one: bool


@step
def throw(
    table: Table[Stress], name: str, base: int, stress: int, pushes: int, kept: int, needed: int
) -> PoolResult:
    if not base + stress:
        table.say(_("No dice are left to throw"))
        return PoolResult(0, 0, False)
    prompt = name and f"{name}: throw {_sizes(base, stress)}"
    thrown, stress_one, on_stress = table.ask(SummedPool(base, stress, kept, prompt))
    sixes = kept + thrown
    if stress_one or not pushes or not _chooses_to_push(table, sixes, needed):
        return PoolResult(sixes, 0, stress_one)
    table.say(_("Pushed: keep the 6s, add a stress die"))
    stress_sixes = table.look(on_stress)
    left = base - (thrown - stress_sixes), stress - stress_sixes + 1
    again = throw(table, name, *left, pushes - 1, sixes, needed)
    return PoolResult(again.sixes, again.pushes + 1, again.stress_one)


@step
def panic_total(table: Table[Stress], hand: Hand, stress: int) -> int:
    die = table.ask(Dice(prompt=_("{who}: throw the panic die", who=hand.name or _("Panic"))))
    total = die + stress + hand.panic_modifier
    talent = f", talent {hand.panic_modifier:+}" if hand.panic_modifier else ""
    table.say(
        _(
            "Panic die {die}, stress {stress}: {total}",
            die=die,
            stress=f"{stress}{talent}",
            total=total,
        )
    )
    if hand.panicking is not None and total < hand.panicking > table.rules.calm:
        total = hand.panicking + 1
        table.say(f"Already at {hand.panicking}, so it is {total}")
    return total


def attempt(table: Table[Stress], hand: Hand, needed: int = 1) -> Rolled:
    """One roll, with its pushes, its panic die and the offer of a plot point."""
    table.turn_to(hand.id)
    thrown = throw(table, hand.name, *hand.dice, hand.pushes, 0, needed)
    return _settle(table, hand, thrown, needed)


def _settle(table: Table[Stress], hand: Hand, thrown: PoolResult, needed: int) -> Rolled:
    sixes, pushes, stress_one = thrown
    panic = None
    if stress_one:
        table.say(_("A stress die shows a 1"))
        panic = panic_total(table, hand, hand.stress + pushes)
    lost = panic is not None and table.rules.panic_result(panic).fails
    spent = hand.has_plot_point and not lost and _spends_plot_point(table, sixes, needed)
    return Rolled(sixes + spent, pushes, panic, lost, spent)


_attempt_once = step(attempt)


@step
def contest(table: Table[Stress], attacker: Hand, defender: Hand) -> tuple[Rolled, Rolled]:
    """An opposed roll: the attacker's with the 6s that are left, and the defender's with none.

    The defender throws first, so that the attacker knows whether to push.
    """
    table.say(f"{defender.name} throws first, to stop {attacker.name}")
    table.show_chances_of(attacker.name)
    defence = _attempt_once(table, defender._replace(pushes=0), 1)
    cancelled = counted(defence.score, "six", "sixes") if defence.score else "nothing"
    table.say(f"{defender.name} cancels {cancelled}")
    attack = _attempt_once(table, attacker, defence.score + 1)
    return attack._replace(sixes=max(0, attack.sixes - defence.score)), defence._replace(sixes=0)


def sixes_of(table: Table[Stress], dice: int, purpose: str) -> int:
    """Base dice with no stress and no push, as for armour and death rolls."""
    prompt = f"{purpose}: throw {counted(dice, 'die', 'dice')}"
    return table.ask(Count(dice, prompt=prompt)) if dice > 0 else 0


def outcome_of(table: Table[Stress], rolled: Rolled, stress: int, **facts: int) -> Outcome:
    success = rolled.score > 0
    ends = {"successes": rolled.sixes, "success": success, "stress": stress, "panic": rolled.panic}
    if rolled.panic is not None and rolled.panic > table.rules.calm:
        result = lowered(table.rules.panic_result(rolled.panic).label)
        headline = (
            _("Success, but {panic}", panic=result) if success else labelled(_("Panic"), result)
        )
        return Outcome(headline, "alarm", **ends, **facts)
    if success:
        return Outcome(_("Success"), "success", **ends, **facts)
    return Outcome(_("Failure"), "failure", **ends, **facts)


def roll(
    table: Table[Stress],
    base: Annotated[int, Whole("Base dice", 0, 20)],
    stress: Annotated[int, Whole("Stress", 0, 20)] = 0,
    modifier: Annotated[int, Whole("Modifier", -20, 10)] = 0,
    pushes: Annotated[int, Whole("Pushes allowed", 0, 3)] = 1,
    synthetic: Annotated[bool, Flag("Synthetic")] = False,
    panic_modifier: Annotated[int, Whole("Panic modifier", -10, 10)] = 0,
    panicking: Annotated[int | None, Whole("Panic in force", 0, 40)] = None,
) -> Outcome:
    """A pool from bare numbers, with its pushes and any panic roll. No sheet is read or changed."""
    if synthetic:
        stress = pushes = 0
    added = _("modifier {modifier}", modifier=f"{modifier:+}") if modifier else ""
    table.say(joined(", ", _("Base {base}, stress {stress}", base=base, stress=stress), added))
    hand = Hand("", base + modifier, stress, pushes, panic_modifier, panicking)
    nerves = hand._replace(base=0)  # So that pools of every size share the odds of their ends.
    return table.finish(
        partial(throw, table, "", *hand.dice, pushes, 0, 1),
        then=partial(_end_of_roll, table, nerves),
    )


def _end_of_roll(table: Table[Stress], hand: Hand, thrown: PoolResult) -> Outcome:
    rolled = _settle(table, hand, thrown, 1)
    stress = hand.stress + rolled.pushes
    if rolled.panic is not None:
        result = table.rules.panic_result(rolled.panic)
        table.say(result.note or result.label)
        stress = max(0, stress + result.stress)
    table.say(_("Successes {score}, stress {stress}", score=rolled.score, stress=stress))
    return outcome_of(table, rolled, stress)


@step
def _chooses_to_push(table: Table[Stress], sixes: int, needed: int) -> bool:
    prompt = _("{so_far}. Push?", so_far=_so_far(sixes, needed))
    return table.ask(YesNo("push", prompt, _("Push"), _("Stop"), failing=sixes < needed))


def _spends_plot_point(table: Table[Stress], sixes: int, needed: int) -> bool:
    failing = sixes < needed
    if sixes + 1 < needed or not (failing or table.rules.offer_plot_point == "always"):
        return False
    prompt = f"{_so_far(sixes, needed)}. Plot point?"
    return table.ask(YesNo("spend", prompt, "Spend", "Keep", failing=failing))


def _so_far(sixes: int, needed: int) -> str:
    if needed == 1:
        return plural("{count} success", "{count} successes", sixes)
    return _("{sixes} of {needed} sixes", sixes=sixes, needed=needed)


def _sizes(base: int, stress: int) -> str:
    sizes = ((base, "base"), (stress, "stress"))
    return " + ".join(f"{count} {colour}" for count, colour in sizes if count)
