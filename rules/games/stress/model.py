"""The nouns of the stress game: its skills, its tables, and the fields that it keeps on sheets."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from pydantic import Field, field_validator

from rules import Flag, Named, Rules, Settings, Table, Text, Whole
from rules.arguments import Argument
from rules.effects import CHARACTER, sheet_id

GEAR = "gear"
CREATURE = "creature"
PLAYER = "player"
STORY = "story"
THE_STORY = sheet_id(STORY, "Story")

Attribute = Literal["strength", "agility", "wits", "empathy"]
SKILLS_OF: Mapping[Attribute, tuple[str, ...]] = {
    "strength": ("heavy_machinery", "close_combat", "stamina"),
    "agility": ("ranged_combat", "mobility", "piloting"),
    "wits": ("observation", "survival", "comtech"),
    "empathy": ("command", "manipulation", "medical_aid"),
}
ATTRIBUTE_OF = {skill: attribute for attribute, skills in SKILLS_OF.items() for skill in skills}
LABELS = {name: name.replace("_", " ").title() for name in (*ATTRIBUTE_OF, *SKILLS_OF)}
SUPPLIES = ("air", "food", "water", "power")
AGENDAS = ("agenda", "agenda_2", "agenda_3")
"""The field for each act. An act with none keeps the one before."""
FACES = range(1, 7)
MOST_STRESS = 30


class Panic(Settings):
    label: str
    note: str = ""
    stress: int = 0
    others_stress: int = 0
    others_panic: bool = False
    fails: bool = False
    penalties: dict[Attribute, int] = Field(default_factory=dict)
    """Dice on that attribute's skills, for as long as this result is in force."""


class Cause(Settings):
    label: str
    stress: int = 0
    clears_stress: bool = False
    ends_panic: bool = False


class Stunt(Settings):
    label: str
    stress: int = 0
    next_roll: int = Field(default=0, ge=0, le=5)


class Malfunction(Settings):
    label: str
    stops: bool = False


class FullAuto(Settings):
    dice: int = Field(ge=0, le=10)
    stress: int = Field(ge=0, le=10)


class Stress(Rules):
    panic: dict[int, Panic]
    causes: dict[str, Cause]
    stunts: dict[str, Stunt]
    malfunctions: dict[int, Malfunction]
    full_auto: FullAuto
    unarmed_damage: int = Field(ge=0, le=10)
    most_supply_dice: int = Field(ge=1, le=20)
    most_plot_points: int = Field(ge=0, le=99)
    offer_plot_point: Literal["on-failure", "always"]
    best_human_attribute: int = Field(ge=1, le=8)

    @field_validator("panic")
    @classmethod
    def _has_no_gaps(cls, rows: dict[int, Panic]) -> dict[int, Panic]:
        if len(rows) < 2:
            raise ValueError("List a total for keeping calm, and at least one above it")
        if missing := [total for total in range(min(rows), max(rows)) if total not in rows]:
            raise ValueError(f"There is no result for a total of {missing[0]}")
        return rows

    @field_validator("malfunctions")
    @classmethod
    def _fits_a_die(cls, rows: dict[int, Malfunction]) -> dict[int, Malfunction]:
        if set(rows) != set(FACES):
            raise ValueError("List one result for each face of a die, 1 to 6")
        return rows

    def panic_result(self, total: int) -> Panic:
        """The first row covers every lower total, and the last every higher one."""
        return self.panic.get(total) or self.panic[self.calm if total < self.calm else self.worst]

    @cached_property
    def calm(self) -> int:
        """The highest total that is not yet panic."""
        return min(self.panic)

    @cached_property
    def worst(self) -> int:
        return max(self.panic)


def _agenda(act: int) -> Text:
    def has_begun(table: Table[Stress]) -> bool:
        story = table.find(THE_STORY)
        return act <= (story.number("act", 1) if story else 1)

    return Text(f"Agenda, act {act}", revealed=has_begun)


def sheet_fields(rules: Stress) -> Mapping[str, Mapping[str, Argument]]:
    toughness = {
        "health": Whole("Health", 0, 99),
        "max_health": Whole("Full health", 1, 99),
        "armour": Whole("Armour", 0, 20),
    }
    character: dict[str, Argument] = {
        **{attribute: Whole(LABELS[attribute], 0, 8) for attribute in SKILLS_OF},
        **{skill: Whole(LABELS[skill], 0, 5) for skill in ATTRIBUTE_OF},
        "stress": Whole("Stress", 0, MOST_STRESS),
        "panicking": Whole("Panic total in force", 0, 99),
        **toughness,
        "dead": Flag("Dead"),
        **{supply: Whole(supply.capitalize(), 0, 99) for supply in SUPPLIES},
        "pushes": Whole("Pushes allowed", 0, 3, unset="1"),
        "panic_modifier": Whole("Panic modifier", -10, 10),
        "stunts": Whole("Spare 6s", 0, 60),
        "next_roll": Whole("Dice on the next roll", -10, 10),
        "signature_item": Text("Signature item"),
        "signature_used": Flag("Signature item used this act"),
        "party": Whole("Party (0 is alone)", 0, 9, unset="1"),
        "npc": Flag("Non-player character"),
        "played_by": Text("Played by"),
        "experience": Whole("Experience points", 0, 999),
        **{field: _agenda(act) for act, field in enumerate(AGENDAS, start=1)},
        "synthetic": Flag("Synthetic"),
        "secret_synthetic": Flag("Synthetic posing as human"),
        "malfunctions": Named(
            "Malfunctions", {str(n): row.label for n, row in rules.malfunctions.items()}, many=True
        ),
    }
    creature: dict[str, Argument] = {
        **{s: Whole(LABELS[s], 0, 20) for s in ("close_combat", "mobility", "observation")},
        **toughness,
        "speed": Whole("Speed", 1, 10),
        "unseen": Flag("Not yet seen"),
        "traits": Text("Special traits"),
    }
    for attack in (*(f"attack_{face}" for face in FACES), "special"):
        label = attack.replace("_", " ").capitalize()
        creature[attack] = Text(label)
        creature[f"{attack}_dice"] = Whole(f"{label}: dice", 0, 20)
        creature[f"{attack}_damage"] = Whole(f"{label}: damage", 0, 20)
        creature[f"{attack}_panic"] = Flag(f"{label}: panic roll")
    return {
        CHARACTER: character,
        CREATURE: creature,
        GEAR: {
            "skill": Named("Skill", {skill: LABELS[skill] for skill in ATTRIBUTE_OF}, unset="any"),
            "bonus": Whole("Bonus dice", -5, 5),
            "damage": Whole("Damage, if a weapon", 0, 20),
            "full_auto": Flag("Full auto"),
            "magazines": Whole("Magazines", 0, 99, unset="needs none"),
            "power": Whole("Power", 0, 99, unset="needs none"),
            "out_of_service": Flag("Out of service", disables=True),
        },
        PLAYER: {"plot_points": Whole("Plot points", 0, rules.most_plot_points)},
        STORY: {"act": Whole("Act", 1, 99), "campaign": Flag("Campaign play")},
    }
