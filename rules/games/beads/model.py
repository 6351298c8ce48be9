"""The nouns of the bead game: its settings, and the fields that it keeps on sheets.

A specialty is any other whole number on a character's sheet, named by a job or an item card.
"""

from collections.abc import Mapping

from pydantic import Field, model_validator

from rules import Flag, Rules, Settings, Sheet, Text, Who, Whole
from rules.arguments import Argument
from rules.effects import CHARACTER, slug

JOB = "job"
CARD = "card"
UNIVERSAL = ("body", "mettle")
"""The skills that everyone tests, and that harm raises. Horror is only ever faced."""
HIGHEST = 10


class Bag(Settings):
    red: int = Field(ge=0, le=50)
    navy: int = Field(ge=0, le=50)

    @model_validator(mode="after")
    def _holds_something(self) -> "Bag":
        if not self.size:
            raise ValueError("A bag needs at least one bead")
        return self

    @property
    def size(self) -> int:
        return self.red + self.navy


class Beads(Rules):
    bag: Bag
    out_of_action_at: int = Field(ge=1, le=HIGHEST)
    healing_stops_at: int = Field(ge=0, le=HIGHEST)
    specialties: tuple[str, ...] = ()


def sheet_fields(rules: Beads) -> Mapping[str, Mapping[str, Argument]]:
    return {
        CHARACTER: {
            "body": Whole("Body", 0, HIGHEST),
            "mettle": Whole("Mettle", 0, HIGHEST),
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
        },
        CARD: {
            "skill": Text("Skill", unset="any"),
            "modifier": Whole("Modifier", -HIGHEST, HIGHEST),
            "holder": Who("Holder", unset="anyone"),
            "out_of_service": Flag("Out of service", disables=True),
        },
    }


def as_field(skill: str) -> str:
    """'Life Support' is kept on a sheet as `life_support`."""
    return slug(skill).replace("-", "_")


def as_label(skill: str) -> str:
    return skill.replace("_", " ").capitalize()


def skill_of(job_or_card: Sheet) -> str:
    return as_field(job_or_card.text("skill", ""))


def in_service(job_or_card: Sheet) -> bool:
    return not job_or_card.flag("out_of_service")
