"""What the referee declares: scenes, scares, and how they take each character."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from rules import BadInput, Flag, Named, Outcome, Sheet, Table, Who, Whole
from rules.effects import CHARACTER
from rules.games.courage import model
from rules.games.courage.checks import TRIGGER, face
from rules.games.courage.model import MOST_COURAGE, SCENE, Courage, game
from rules.games.courage.nerve import Nerve, condition_terms, first_scene
from rules.phrases import _, joined, labelled, plural
from rules.wording import packed

People = Annotated[Sequence[Sheet], Who("Who", many=True, listed=lambda s, _: "courage" in s)]
Group = Annotated[
    Sequence[Sheet], Who("Who", many=True, listed=lambda s, _: "courage" in s, unset="same group")
]
Where = Annotated[Sheet | None, Who("Scene", kind=SCENE, unset="usual")]
FORTUNES = {
    "success": _("Significant success"),
    "failure": _("Failure"),
    "plan-fails": _("The plan fails"),
}


@game.procedure("Scare a group", referee=True)
def scare(
    table: Table[Courage], trigger: Annotated[str, TRIGGER], who: Group = (), where: Where = None
) -> Outcome:
    """Everyone in the group who is not immune owes a check."""
    label = table.rules.triggers[trigger].label
    owing: list[str] = []
    spared: list[str] = []
    for person in _group(table, _gather(table, who, where), who):
        nerve = Nerve(table, person)
        if nerve.out_of_action or nerve.immune_to(trigger):
            spared.append(person.name)
            continue
        person.number("courage")  # Refuse now, not when the player comes to throw.
        given = {"who": person, "trigger": trigger}
        table.owe(face, labelled(person.name, label), given, people=[person])
        owing.append(person.name)
    _say(table, [label], packed(spared, _("No check: ")), packed(owing, _("To check: ")))
    return Outcome(
        plural("{count} check owed", "{count} checks owed", len(owing)), "alarm", owed=len(owing)
    )


@game.procedure("Set the scene", referee=True)
def scene(
    table: Table[Courage],
    conditions: Annotated[Sequence[str], Named("Add", model.shared_conditions, many=True)] = (),
    ended_conditions: Annotated[
        Sequence[str], Named("Remove", model.shared_conditions, many=True)
    ] = (),
    time_pressure: Annotated[int | None, Whole("Time pressure", -10, 0, unset="same")] = None,
    who: Group = (),
    where: Where = None,
) -> Outcome:
    """Add and remove the conditions that everyone in a scene checks under."""
    place = _gather(table, who, where)
    if time_pressure is not None:
        place.set("time_pressure", time_pressure or None)
    _change(table, place, "conditions", conditions, ended_conditions)
    return _describe(table, place, _("Scene set"))


@game.procedure("Own circumstances", referee=True)
def circumstances(
    table: Table[Courage],
    who: People,
    conditions: Annotated[Sequence[str], Named("Add", model.conditions, many=True)] = (),
    ended_conditions: Annotated[Sequence[str], Named("Remove", model.conditions, many=True)] = (),
    frayed: Annotated[bool | None, Flag("Frayed nerves", unset="same")] = None,
    convinced: Annotated[bool | None, Flag("Convinced of bonuses", unset="same")] = None,
) -> Outcome:
    """What bears on some characters alone: a weapon, a song, being trapped, frayed nerves."""
    for person in _somebody(who):
        nerve = Nerve(table, person)
        nerve.take_stock()
        _change(table, person, "own_conditions", conditions, ended_conditions)
        if convinced is not None:
            person.set("convinced", convinced or None)
        if frayed:
            nerve.fray()
        elif frayed is not None:
            nerve.still()
        nerve.take_stock()
        terms = nerve.terms()
        total = sum(term.modifier for term in terms)
        _say(
            table,
            packed(map(str, terms)),
            [_("{who} checks at {modifier}", who=person.name, modifier=f"{total:+}")],
        )
    return Outcome(_("Noted"))


@game.procedure("Success or setback", referee=True)
def fortune(
    table: Table[Courage],
    event: Annotated[str, Named("What happened", FORTUNES)],
    who: Group = (),
    where: Where = None,
) -> Outcome:
    """A significant success, a failure that cancels the run of them, or a failed plan."""
    place = _gather(table, who, where)
    if event == "plan-fails":
        plan = table.rules.plan_failure
        _change(table, place, "conditions", plan.brings, plan.ends)
        for person in _present(table, place):
            _change(table, person, "own_conditions", (), plan.ends)
            Nerve(table, person).lose_heart()
        return _describe(table, place, _("The plan fails"))
    tallies = []
    for person in _group(table, place, who):
        nerve = Nerve(table, person)
        if event == "success":
            person.add("victories", 1, high=20)
            if nerve.takes_comfort:
                nerve.still()
        else:
            nerve.lose_heart()
        tallies.append(f"{person.name} {person.number('victories', 0)}")
    _say(table, packed(tallies, _("Successes: ")))
    if event == "success":
        return Outcome(_("Spirits rise"), "success")
    return Outcome(_("Spirits sink"), "failure")


@game.procedure("Clear reactions", referee=True)
def recover(
    table: Table[Courage],
    who: People,
    reactions: Annotated[Sequence[str], Named("Clear", model.marks, many=True, unset="all")] = (),
    points: Annotated[int, Whole("Courage regained", 0, MOST_COURAGE)] = 0,
) -> Outcome:
    """Clear the marks that reactions left, and perhaps give Courage points back."""
    for person in _somebody(who):
        nerve = Nerve(table, person)
        # "All" does not raise the dead by accident: the worst reaction goes only by name.
        lifted = reactions or [r.mark for n, r in table.rules.reactions.items() if n < 10]
        nerve.unmark(reaction for reaction in nerve.reactions if reaction.mark in lifted)
        person.add("courage", points, high=MOST_COURAGE)
        left = [reaction.label for reaction in nerve.reactions] or [_("calm")]
        _say(
            table,
            packed(
                [*left, _("Courage {value}", value=person.number("courage"))], f"{person.name}: "
            ),
        )
    return Outcome(_("Recovered"), "success")


@game.procedure("Safety in sight", referee=True)
def safety(
    table: Table[Courage],
    in_sight: Annotated[bool, Flag("In sight")] = True,
    annulled_conditions: Annotated[
        Sequence[str], Named("Annuls", model.penalties, many=True, unset="all")
    ] = (),
    where: Where = None,
) -> Outcome:
    """A haven that can be seen and reached at once annuls penalties."""
    place = where or first_scene(table)
    place.set("safety", in_sight or None)
    place.set(
        "annulled_conditions", annulled_conditions if in_sight and annulled_conditions else None
    )
    return _describe(table, place, _("Safety in sight") if in_sight else _("Safety is gone"))


@game.procedure("Grant immunities", referee=True)
def harden(
    table: Table[Courage],
    who: People,
    hazards: Annotated[Sequence[str], Named("Immune to", model.hazards, many=True)],
    desensitised: Annotated[bool, Flag("Desensitised")] = False,
) -> Outcome:
    """The immunities of a criminal past or of having seen too much, in place of any before."""
    for person in _somebody(who):
        person.set("ignored_hazards", hazards or None)
        person.set("desensitised", desensitised or None)
    labels = [model.hazards(table, {})[name] for name in hazards] or [_("nothing")]
    _say(table, packed(person.name for person in who), packed(labels, _("Immune to: ")))
    if desensitised:
        table.say(_("Bonuses need the referee's word"))
    return Outcome(_("Desensitised") if desensitised else _("Hardened"))


@game.procedure("End the scene", referee=True)
def end_scene(table: Table[Courage], where: Where = None) -> Outcome:
    """Its conditions end and its group disperses. Reactions and frayed nerves stay."""
    place = where or first_scene(table)
    for person in _present(table, place):
        Nerve(table, person).take_stock()
        person.add("victories", -person.number("victories", 0))
        for field in ("scene", "own_conditions", "convinced", "cancelled_comforts"):
            person.set(field, None)
    for field in ("conditions", "time_pressure", "safety", "annulled_conditions"):
        place.set(field, None)
    return _describe(table, place, _("Scene over"))


def _gather(table: Table[Courage], who: Sequence[Sheet], where: Sheet | None) -> Sheet:
    """The scene meant, which is that of the first one named unless given. All named join it."""
    place = where or (Nerve(table, who[0]).scene if who else first_scene(table))
    for person in who:
        Nerve(table, person).take_stock()
        person.set("scene", place.id)
    return place


def _group(table: Table[Courage], place: Sheet, who: Sequence[Sheet]) -> Sequence[Sheet]:
    group = who or [s for s in table.sheets(CHARACTER) if s.fields.get("scene") == place.id]
    if not group:
        raise BadInput(_("{scene} has no group yet. Pick who is there.", scene=place.name))
    return group


def _present(table: Table[Courage], place: Sheet) -> list[Sheet]:
    people = (person for person in table.sheets(CHARACTER) if "courage" in person)
    return [person for person in people if Nerve(table, person).scene == place]


def _somebody(who: Sequence[Sheet]) -> Sequence[Sheet]:
    if not who:
        raise BadInput(_("Pick at least one character."))
    return who


def _change(
    table: Table[Courage], sheet: Sheet, field: str, added: Sequence[str], ended: Sequence[str]
) -> None:
    """An added condition takes the place of an earlier one of its group."""
    known = table.rules.conditions
    groups = {known[name].group for name in added} - {""}
    kept = [
        name for name in sheet.words(field) if name in known and known[name].group not in groups
    ]
    sheet.set(field, [name for name in dict.fromkeys([*kept, *added]) if name not in ended] or None)


def _describe(table: Table[Courage], place: Sheet, headline: str) -> Outcome:
    """Let everyone there feel the change, and say how the scene now stands."""
    for person in _present(table, place):
        Nerve(table, person).take_stock()
    terms = [str(term) for term in condition_terms(table.rules, place.words("conditions"))]
    if hurry := place.number("time_pressure", 0):
        terms.append(joined(" ", _("Time pressure"), f"{hurry:+}"))
    _say(table, packed(terms or [_("all quiet")], f"{place.name}: "))
    if place.flag("safety"):
        picked = place.words("annulled_conditions")
        labels = [label for name, label in model.penalties(table, {}).items() if name in picked]
        _say(table, packed(labels or [_("every penalty")], _("Safety annuls ")))
    return Outcome(headline)


def _say(table: Table[Courage], *paragraphs: Iterable[str]) -> None:
    for lines in paragraphs:
        for line in lines:
            table.say(line)
