"""The nouns of the bead game: its settings, and the fields that it keeps on sheets.

A specialty is any other whole number on a character's sheet, named by a job or an item card.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules import Flag, Meter, RolledBy, Rules, Sheet, Table, Text, Who, Whole, gauges, story
from rules.arguments import Argument
from rules.effects import CHARACTER, field_key
from rules.games.beads.bags import MOST_BEADS, Bag, BeadColour, ThirdColour
from rules.phrases import _
from rules.spelling import SPELLINGS, as_spelt

JOB, CARD = story.JOB, story.CARD
TESTED = RolledBy("check", "skill")
UNIVERSAL = {"body": _("Body"), "mettle": _("Mettle")}
"""The skills that everyone tests, and that harm raises. Horror is only ever faced."""
HIGHEST = 10
MOST_USES = 999
RULE = "{rule}"
"""In a note of the odds sheet, this stands for which colours pass and fail."""


class Beads(Rules):
    bag: dict[BeadColour, Annotated[int, Field(ge=0, le=MOST_BEADS)]]
    fails: BeadColour = "red"
    third: ThirdColour | None = None
    out_of_action_at: int = Field(ge=1, le=HIGHEST)
    healing_stops_at: int = Field(ge=0, le=HIGHEST)
    specialties: tuple[str, ...] = ()

    SETTINGS = ("bag", "fails", "third")

    @model_validator(mode="after")
    def _each_colour_has_a_part(self) -> Self:
        if len(self.bag) != (3 if self.third else 2):
            raise ValueError("bag: list two colours, or three with a 'third' that says which it is")
        if self.fails not in self.bag:
            raise ValueError(f"fails: say which of {' and '.join(self.bag)} fails a test")
        if self.third and self.third.colour not in (
            others := [c for c in self.bag if c != self.fails]
        ):
            raise ValueError(f"third: its colour must be {' or '.join(others)}")
        if not sum(self.bag.values()):
            raise ValueError("bag: A bag needs at least one bead")
        return self

    @model_validator(mode="after")
    def _notes_give_the_rule(self) -> Self:
        rule = self.true_bag.rule
        tables = tuple(
            table.model_copy(update={"notes": tuple(n.replace(RULE, rule) for n in table.notes)})
            for table in self.odds_sheet
        )
        return self.model_copy(update={"odds_sheet": tables})

    @cached_property
    def true_bag(self) -> Bag:
        first = [self.fails, self.third.colour] if self.third else [self.fails]
        return Bag({colour: self.bag[colour] for colour in (*first, *self.bag)}, self.third)

    def bead_colours(self) -> tuple[str, ...]:
        return tuple(self.true_bag.beads)

    def named_skills(self) -> Iterable[str]:
        return self.specialties


def sheet_fields(rules: Beads) -> Mapping[str, Mapping[str, Argument]]:
    harm = Meter(alarm=(_("Out of action"), range(rules.out_of_action_at, HIGHEST + 1)))
    return {
        CHARACTER: {
            "body": Whole("Body", 0, HIGHEST, meter=harm, rolled=TESTED),
            "mettle": Whole("Mettle", 0, HIGHEST, meter=harm, rolled=TESTED),
            "horror": Whole("Horror", 0, HIGHEST),
            "best_body": Whole("Body heals down to", 0, HIGHEST),
            "best_mettle": Whole("Mettle heals down to", 0, HIGHEST),
        },
        JOB: {
            "skill": Text("Skill"),
            "minutes": Whole("Minutes", 0, 600),
            "seats": Whole("Seats", 1, 60),
            "station": Text("At which stations", unset="any"),
            "patient_body": Whole("Patient's Body", -HIGHEST, HIGHEST),
            "patient_mettle": Whole("Patient's Mettle", -HIGHEST, HIGHEST),
            "out_of_service": Flag("Out of service", disables=True),
            **story.FIELDS,
        },
        CARD: {
            "skill": Text("Skill", unset="any"),
            "modifier": Whole("Modifier", -HIGHEST, HIGHEST),
            "holder": Who("Holder", unset="anyone"),
            "out_of_service": Flag("Out of service", disables=True),
            "uses": Whole("Uses", 1, MOST_USES, unset="no limit"),
            "used": Whole("Times used", 0, MOST_USES, progress=True),
        },
        gauges.GAUGE: gauges.FIELDS,
    }


def skill_label(table: Table[Beads], skill: str) -> str:
    """How to show a skill, given as its key or as a job or a card spells it."""
    key = field_key(skill)
    if key in UNIVERSAL:
        return UNIVERSAL[key]
    spelt = table.find(SPELLINGS)
    return (spelt.text(key, "") if spelt else "") or as_spelt(skill)


def skill_of(job_or_card: Sheet) -> str:
    return field_key(job_or_card.text("skill", ""))


def in_service(job_or_card: Sheet) -> bool:
    return not job_or_card.flag("out_of_service")


def is_used_up(card: Sheet) -> bool:
    return "uses" in card and card.number("used", 0) >= card.number("uses")
