"""The nouns of the stress game: its skills, its tables, and the fields that it keeps on sheets."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from rules import Flag, Meter, Named, RolledBy, Rules, Settings, Table, Text, Whole
from rules.arguments import Argument
from rules.chart import Chart
from rules.effects import CHARACTER, field_key, sheet_id
from rules.errors import quoted, unknown
from rules.library import EVERY_SHEET
from rules.phrases import Label

GEAR = "gear"
CREATURE = "creature"
PLAYER = "player"
STORY = "story"
THE_STORY = sheet_id(STORY, "Story")

USUAL_ATTRIBUTES: dict[str, tuple[str, ...]] = {
    "Strength": ("Heavy Machinery", "Close Combat", "Stamina"),
    "Agility": ("Ranged Combat", "Mobility", "Piloting"),
    "Wits": ("Observation", "Survival", "Comtech"),
    "Empathy": ("Command", "Manipulation", "Medical Aid"),
}
"""For a stored play whose game file lists none."""
SUPPLIES = ("air", "food", "water", "power")
AGENDAS = ("agenda", "agenda_2", "agenda_3")
"""The field for each act. An act with none keeps the one before."""
FACES = range(1, 7)
MOST_STRESS = 30

Ability = Annotated[str, AfterValidator(field_key)]
"""An attribute or a skill, by its field on a sheet: 'Close Combat' is `close_combat`."""


class Panic(Settings):
    label: Label
    note: Label = ""
    stress: int = 0
    others_stress: int = 0
    others_panic: bool = False
    fails: bool = False
    penalties: dict[Ability, int] = Field(default_factory=dict)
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


class Uses(Settings):
    """Which attribute or skill each rule calls on."""

    health: Ability = "strength"
    death_roll: Ability = "stamina"
    unarmed: Ability = "close_combat"
    steady: Ability = "command"
    creatures: tuple[Ability, ...] = ("close_combat", "mobility", "observation")


class Stress(Rules):
    attributes: dict[str, tuple[str, ...]] = Field(USUAL_ATTRIBUTES, min_length=1, max_length=20)
    """The skills under each attribute, all spelt as they are shown."""
    uses: Uses = Field(default_factory=Uses)
    panic: dict[int, Panic]
    causes: dict[str, Cause]
    stunts: dict[str, Stunt]
    malfunctions: dict[int, Malfunction]
    critical_injuries: Chart | None = None
    injure_when_broken: bool = False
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

    @model_validator(mode="after")
    def _abilities_have_their_own_fields(self) -> Self:
        taken = {*EVERY_SHEET, *_character_fields(self)}
        for attribute, skills in self.attributes.items():
            for name in (attribute, *skills):
                if not field_key(name):
                    raise ValueError(f"attributes: {quoted(name)} needs a letter or a digit")
                if field_key(name) in taken:
                    raise ValueError(f"attributes: a sheet has a field {quoted(name)} already")
                taken.add(field_key(name))
        return self

    @model_validator(mode="after")
    def _names_its_own_abilities(self) -> Self:
        uses, attributes, any_ability = self.uses, self.attribute_labels, self.labels
        named = [
            ("uses: health", [uses.health], "attribute", attributes),
            ("uses: death_roll", [uses.death_roll], "skill", any_ability),
            ("uses: unarmed", [uses.unarmed], "skill", any_ability),
            ("uses: steady", [uses.steady], "skill", any_ability),
            ("uses: creatures", list(uses.creatures), "skill", any_ability),
        ]
        for total, row in self.panic.items():
            named.append((f"panic: {total}", list(row.penalties), "attribute", attributes))
        for where, names, what, known in named:
            if strangers := [name for name in names if name not in known]:
                raise ValueError(f"{where}: {unknown(what, strangers[0], known)}")
        if clashes := set(uses.creatures) & set(_creature_fields()):
            raise ValueError(f"uses: a creature has a field {quoted(min(clashes))} already")
        if self.injure_when_broken and not self.critical_injuries:
            raise ValueError("injure_when_broken needs a table of critical_injuries")
        return self

    @cached_property
    def attribute_labels(self) -> Mapping[str, str]:
        return {field_key(name): name for name in self.attributes}

    @cached_property
    def telling_attributes(self) -> frozenset[str]:
        """Those that mark a character as this game's. Other games may have the usual ones too."""
        every = frozenset(self.attribute_labels)
        return every - set(map(field_key, USUAL_ATTRIBUTES)) or every

    @cached_property
    def skill_labels(self) -> Mapping[str, str]:
        return {field_key(name): name for skills in self.attributes.values() for name in skills}

    @cached_property
    def labels(self) -> Mapping[str, str]:
        return {**self.skill_labels, **self.attribute_labels}

    @cached_property
    def attribute_of(self) -> Mapping[str, str]:
        """By skill."""
        return {
            field_key(skill): field_key(attribute)
            for attribute, skills in self.attributes.items()
            for skill in skills
        }

    def label(self, ability: str) -> str:
        """A ship's post or a piece of gear may name a skill that this game does not have."""
        return self.labels.get(ability) or ability.replace("_", " ").title()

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


TOUGHNESS = {
    "health": Whole("Health", 0, 99),
    "max_health": Whole("Full health", 1, 99),
    "armour": Whole("Armour", 0, 20),
}


def _character_fields(rules: Stress) -> Mapping[str, Argument]:
    """All but the attributes and skills."""
    health = Meter(full=("max_health", rules.uses.health), alarm=("Broken", range(1)))
    supply = RolledBy("consume", "supply")
    return {
        "stress": Whole("Stress", 0, MOST_STRESS, meter=Meter(starts=0, unless="npc")),
        "panicking": Whole("Panic total in force", 0, 99, mark="Panic {}"),
        **TOUGHNESS,
        "health": replace(TOUGHNESS["health"], meter=health),
        "critical_injuries": Text("Critical injuries", mark="{}"),
        "dead": Flag("Dead", mark="Dead"),
        **{name: Whole(name.capitalize(), 0, 99, rolled=supply) for name in SUPPLIES},
        "pushes": Whole("Pushes allowed", 0, 3, unset="1"),
        "panic_modifier": Whole("Panic modifier", -10, 10),
        "stunts": Whole("Spare 6s", 0, 60, mark="Spare 6s: {}"),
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
            "Malfunctions",
            {str(n): row.label for n, row in rules.malfunctions.items()},
            many=True,
            mark="{}",
        ),
    }


def _creature_fields() -> Mapping[str, Argument]:
    """All but the skills."""
    creature: dict[str, Argument] = {
        **TOUGHNESS,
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
    return creature


def sheet_fields(rules: Stress) -> Mapping[str, Mapping[str, Argument]]:
    attributes, skills = rules.attribute_labels.items(), rules.skill_labels.items()
    attribute, skill = RolledBy("skill", "skill"), RolledBy("skill", "skill", untrained=True)
    return {
        CHARACTER: {
            **{name: Whole(label, 0, 8, rolled=attribute) for name, label in attributes},
            **{name: Whole(label, 0, 5, rolled=skill) for name, label in skills},
            **_character_fields(rules),
        },
        CREATURE: {
            **{name: Whole(rules.label(name), 0, 20) for name in rules.uses.creatures},
            **_creature_fields(),
        },
        GEAR: {
            "skill": Named("Skill", rules.skill_labels, unset="any"),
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
