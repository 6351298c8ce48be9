"""Tests from the sheet: jobs that take time and seats, and tests on the spot.

A job in hand is nothing but a timed, owed roll. Whoever it names is busy and fills a seat, so
abandoning the roll frees them both.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated

from rules import BadInput, Flag, Named, Outcome, Sheet, Table, Who, story
from rules.arguments import Given
from rules.effects import field_key
from rules.games.beads.bags import Drawn
from rules.games.beads.draws import (
    Drawer,
    against_card,
    hand_of,
    has_body_and_mettle,
    item_cards,
    out_of_action,
    skill_test,
    spend,
    verdict,
)
from rules.games.beads.duels import duel_round
from rules.games.beads.harm import change
from rules.games.beads.model import (
    CARD,
    JOB,
    UNIVERSAL,
    Beads,
    in_service,
    skill_label,
    skill_of,
)
from rules.phrases import _, joined, labelled, plural
from rules.spelling import spellings
from rules.table import label_of


def _needs_patient(job: Sheet) -> bool:
    return any(job.number(f"patient_{skill}", 0) for skill in UNIVERSAL)


def _why_not(table: Table[Beads], job: Sheet) -> str | None:
    return (
        story.why_not(table, job) if in_service(job) else _("{job} is out of service", job=job.name)
    )


class _JobOnOffer(Who):
    def offered(self, table: Table[Beads], earlier: Given) -> Mapping[str, str]:
        jobs = super().offered(table, earlier)
        return {id: name for id, name in jobs.items() if not _why_not(table, table.sheet(id))}


def _jobs(*, on_patients: bool) -> Who:
    def listed(job: Sheet, given: Given) -> bool:
        able = "lead" not in given or skill_of(job) in given["lead"]
        return able and _needs_patient(job) == on_patients

    return _JobOnOffer("Job", kind=JOB, listed=listed)


def _could_assist(who: Sheet, given: Given) -> bool:
    skill = skill_of(given["job"]) if "job" in given else given.get("skill", "body")
    return skill in who and who not in (given.get("lead"), given.get("patient"))


def _skills(table: Table[Beads], given: Given) -> Mapping[str, str]:
    """Only named skills are listed: a sheet's other numbers may be another game's, or secret."""
    named = [each.text("skill", "") for each in (*table.sheets(JOB), *table.sheets(CARD))]
    names = [*UNIVERSAL, *table.rules.specialties, *named]
    spelt, lead = spellings(names), given.get("lead")
    skills = (s for s in map(field_key, names) if s and (lead is None or s in lead))
    return {skill: skill_label(table, spelt.get(skill, skill)) for skill in skills}


def _in_hand(table: Table[Beads], *procedures: Callable[..., Outcome]) -> list[Sheet]:
    """These owed rolls, except any that has lost a sheet that it needs, and so binds nobody."""

    def stands(roll: Sheet) -> bool:
        given = roll.fields["given"]
        needed = [given["lead"], given["job"]] if "job" in given else roll.words("people")
        return all(map(table.find, needed))

    return list(filter(stands, table.owed(*procedures)))


def _jobs_in_hand(table: Table[Beads], given: Given) -> Mapping[str, str]:
    return {roll.id: roll.name for roll in _in_hand(table, finish_job)}


Lead = Annotated[Sheet, Who("Lead", listed=has_body_and_mettle)]
Assistant = Annotated[Sheet | None, Who("Assistant", listed=_could_assist)]
Cards = Annotated[Sequence[Sheet], item_cards()]
AssistantCards = Annotated[Sequence[Sheet], item_cards("Assistant's cards")]


def check(
    table: Table[Beads],
    lead: Lead,
    skill: Annotated[str, Named("Skill", _skills)],
    assistant: Assistant = None,
    cards: Cards = (),
    assistant_cards: AssistantCards = (),
) -> Outcome:
    """A test on the spot, from the lead's sheet. An assistant's pass earns the lead a redraw."""
    _check_free(table, lead, assistant)
    spelt = _skills(table, {}).get(skill, skill)
    hands = _hands(table, spelt, lead, cards, assistant, assistant_cards)
    return verdict(table, _test(table, hands, *cards, *assistant_cards))


def work(
    table: Table[Beads],
    lead: Lead,
    job: Annotated[Sheet, _jobs(on_patients=False)],
    assistant: Assistant = None,
    cards: Cards = (),
    assistant_cards: AssistantCards = (),
) -> Outcome:
    """Take a seat at a job. Its test is drawn once its minutes have been served."""
    if _needs_patient(job):
        raise BadInput(_("{job} needs a patient: choose 'Treat a patient'.", job=job.name))
    return _start(table, lead, job, None, assistant, cards, assistant_cards)


def treat(
    table: Table[Beads],
    lead: Lead,
    job: Annotated[Sheet, _jobs(on_patients=True)],
    patient: Annotated[Sheet, Who("Patient", listed=has_body_and_mettle)],
    assistant: Assistant = None,
    cards: Cards = (),
    assistant_cards: AssistantCards = (),
) -> Outcome:
    """A job whose success changes a patient's Body or Mettle."""
    if not _needs_patient(job):
        raise BadInput(_("{job} does nothing for a patient: choose 'Start a job'.", job=job.name))
    if patient in (lead, assistant):
        raise BadInput(_("{who} cannot be the patient and do the work.", who=patient.name))
    for skill in UNIVERSAL:
        if job.number(f"patient_{skill}", 0) and skill not in patient:
            raise BadInput(_("{who} has no {skill}.", who=patient.name, skill=UNIVERSAL[skill]))
    return _start(table, lead, job, patient, assistant, cards, assistant_cards)


def finish_job(
    table: Table[Beads],
    lead: Lead,
    job: Annotated[Sheet, Who("Job", kind=JOB)],
    patient: Annotated[Sheet | None, Who("Patient")] = None,
    assistant: Assistant = None,
    cards: Cards = (),
    assistant_cards: AssistantCards = (),
) -> Outcome:
    """The time is served. Much may have happened in it, so every value is read afresh."""
    if why := _why_lost(table, lead, job, patient):
        table.say(why)
        return Outcome(_("The work is lost"), "failure", success=False)
    skill = job.text("skill", "")
    if assistant and out_of_action(table, assistant):
        table.say(_("{who} is out of action: no help", who=assistant.short_name))
        assistant = None
    cards = [card for card in cards if not against_card(table, card, lead, skill)]
    # A job that the first release began may list one card for both.
    spare = [card for card in assistant_cards if card not in cards]
    shown = [
        card for card in spare if assistant and not against_card(table, card, assistant, skill)
    ]
    hands = _hands(table, skill, lead, cards, assistant, shown)
    return _conclude(table, job, patient, _test(table, hands, *cards, *shown))


def _why_lost(table: Table[Beads], lead: Sheet, job: Sheet, patient: Sheet | None) -> str | None:
    if why := _why_not(table, job):
        return why
    if out_of_action(table, lead):
        return _("{who} is out of action", who=lead.short_name)
    return _("There is no patient") if _needs_patient(job) and not patient else None


def force_job(
    table: Table[Beads],
    job: Annotated[str, Named("Job in hand", _jobs_in_hand)],
    success: Annotated[bool, Flag("Success")] = True,
) -> Outcome:
    """The referee's word ends a job now. No draw is made, and none is recorded."""
    roll = table.sheet(job)
    given = roll.fields["given"]
    table.say(roll.name)
    roll.remove()
    table.say(_("Ruled by the referee, with no draw"))
    patient = table.find(given["patient"]) if "patient" in given else None
    return _conclude(table, table.sheet(given["job"]), patient, Drawn(success))


def _start(
    table: Table[Beads],
    lead: Sheet,
    job: Sheet,
    patient: Sheet | None,
    assistant: Sheet | None,
    cards: Sequence[Sheet],
    assistant_cards: Sequence[Sheet],
) -> Outcome:
    if why := _why_not(table, job):
        raise BadInput(joined("", why, "."))
    if not skill_of(job):
        raise BadInput(_("{job} names no skill. Ask the referee to give it one.", job=job.name))
    people = [lead, assistant] if assistant else [lead]
    _check_free(table, lead, assistant)
    _check_seats(table, job, len(people))
    if minutes := job.number("minutes", 0):
        table.say(labelled(job.name, plural("{count} minute", "{count} minutes", minutes)))
    hands = _hands(table, job.text("skill"), lead, cards, assistant, assistant_cards)
    if description := job.text("description", ""):
        table.say(description)
    if not minutes:
        return _conclude(table, job, patient, _test(table, hands, *cards, *assistant_cards))
    given = {"lead": lead, "job": job, "patient": patient, "assistant": assistant}
    shown = {"cards": cards, "assistant_cards": assistant_cards}
    table.owe(
        finish_job,
        f"{job.name}: {lead.name}",
        {name: value for name, value in (given | shown).items() if value},
        people=people,
        seconds=60 * minutes,
    )
    return Outcome(_("Work begins"), success=None)


def _hands(
    table: Table[Beads],
    skill: str,
    lead: Sheet,
    cards: Sequence[Sheet],
    assistant: Sheet | None,
    assistant_cards: Sequence[Sheet],
) -> tuple[Drawer, Drawer | None]:
    if assistant_cards and not assistant:
        raise BadInput(_("There is no assistant to show those cards."))
    for card in cards:
        if card in assistant_cards:
            raise BadInput(
                _("{card} is one card: give it to the lead or to the assistant.", card=card.name)
            )
    leading = hand_of(table, lead, skill, cards)
    return leading, hand_of(table, assistant, skill, assistant_cards) if assistant else None


def _test(table: Table[Beads], hands: tuple[Drawer, Drawer | None], *cards: Sheet) -> Drawn:
    drawn = skill_test(table, *hands, table.rules.true_bag)
    spend(table, *cards)
    return drawn


def _conclude(table: Table[Beads], job: Sheet, patient: Sheet | None, drawn: Drawn) -> Outcome:
    if drawn.passed and patient:
        for skill in UNIVERSAL:
            if amount := job.number(f"patient_{skill}", 0):
                change(table, patient, skill, amount)
    story.conclude(table, job, success=drawn.passed)
    return verdict(table, drawn)


def _check_free(table: Table[Beads], lead: Sheet, assistant: Sheet | None) -> None:
    if lead == assistant:
        raise BadInput(_("{who} cannot both lead and assist.", who=lead.name))
    for roll in _in_hand(table, finish_job, duel_round):
        for who in (lead, assistant):
            if who and who.id in roll.words("people"):
                raise BadInput(
                    _("{who} is busy ({task}).", who=who.name, task=label_of(roll.fields))
                )


def _check_seats(table: Table[Beads], job: Sheet, wanted: int) -> None:
    """A job that gives no number of seats takes one lead at a time, with or without help."""
    here = [roll for roll in _in_hand(table, finish_job) if roll.fields["given"]["job"] == job.id]
    if here and "seats" not in job:
        raise BadInput(_("{job} is in use.", job=job.name))
    seats = job.number("seats", wanted)
    taken = sum(table.find(who) is not None for roll in here for who in roll.words("people"))
    if taken + wanted > seats:
        has = plural("{job} has {count} seat", "{job} has {count} seats", seats, job=job.name)
        in_use = _("with {count} in use", count=taken) if taken else ""
        raise BadInput(joined("", joined(", ", has, in_use), "."))
