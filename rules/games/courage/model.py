"""What courage.yaml holds, and the fields that the game keeps on sheets."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from rules import Flag, Game, Meter, Named, RolledBy, Rules, Settings, Table, Who, Whole
from rules.arguments import Given
from rules.chart import listed, span
from rules.effects import CHARACTER, slug
from rules.errors import unknown
from rules.game import FieldsByKind
from rules.phrases import Label, _, joined
from rules.yamlfile import Name

SCENE = "scene"
MOST_COURAGE = 10
REACTIONS = range(11)
FRAYED = "frayed-nerves"


class Tag(Settings):
    label: Label
    modifier: int = 0
    also: list[Name] = []  # noqa: RUF012 - pydantic copies defaults


class Trigger(Settings):
    label: Label
    dice: int = Field(default=1, ge=0, le=10)
    offset: int = 0
    reactions: frozenset[int]
    immune: frozenset[Name] = frozenset()

    def reaction(self, thrown: int) -> int:
        return min(max(thrown + self.offset, REACTIONS[0]), REACTIONS[-1])

    @property
    def throws_in_range(self) -> list[int]:
        throws = range(self.dice, 6 * self.dice + 1)
        return [thrown for thrown in throws if self.reaction(thrown) in self.reactions]

    @field_validator("reactions", mode="before")
    @classmethod
    def _from_ranges(cls, ranges: object) -> set[int]:
        parts = ranges if isinstance(ranges, list) else str(ranges).split(",")
        return {number for part in parts for number in span(str(part))}

    @model_validator(mode="after")
    def _can_be_rolled(self) -> Self:
        if not self.reactions or not self.reactions <= set(REACTIONS):
            raise ValueError("Reactions run from 0 to 10, and a trigger needs at least one")
        if not self.dice:
            if len(self.reactions) > 1:
                raise ValueError("With no dice there can be only one reaction")
        elif unreached := self.reactions - set(map(self.reaction, self.throws_in_range)):
            raise ValueError(f"{self.dice}d6{self.offset:+} can never roll {listed(unreached)}")
        return self


class Condition(Settings):
    label: Label
    modifier: int
    immune: frozenset[Name] = frozenset()
    group: Name = ""
    personal: bool = False
    """Takes each character differently, so it is never set on a whole scene."""


class Reaction(Settings):
    label: Label
    advice: Label = ""
    next_check: int = 0
    frozen: bool = False
    out: bool = False

    @property
    def mark(self) -> str:
        return slug(self.label)


class PlanFailure(Settings):
    ends: list[Name]
    brings: list[Name]


class Courage(Rules):
    tags: dict[Name, Tag]
    one_die: frozenset[Name] = frozenset()
    """The triggers whose reaction is one plain die, whatever their own `dice` and `offset`."""
    triggers: dict[Name, Trigger] = Field(min_length=1)
    conditions: dict[Name, Condition]
    reactions: dict[int, Reaction]
    plan_failure: PlanFailure
    worst_reaction: int = Field(ge=0, le=10)
    failure_cancels: Literal["successes", "all"]
    success_bonus: int = Field(le=0)

    @property
    def tag_spellings(self) -> dict[str, str]:
        return {other: name for name, tag in self.tags.items() for other in tag.also}

    @field_validator("triggers", "conditions")
    @classmethod
    def _immunities_are_tags(cls, hazards: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        tags = info.data.get("tags")
        for name, hazard in hazards.items():
            if tags is not None and (strangers := hazard.immune - set(tags)):
                raise ValueError(f"{name}: {unknown('tag', min(strangers), tags)}")
        return hazards

    @field_validator("triggers")
    @classmethod
    def _with_one_die(cls, rows: dict[str, Trigger], info: ValidationInfo) -> dict[str, Trigger]:
        for name in sorted(info.data.get("one_die", ())):
            if name not in rows:
                raise ValueError(f"one_die: {unknown('trigger', name, rows)}")
            rows[name] = rows[name].model_copy(update={"dice": 1, "offset": 0})
            if not rows[name].throws_in_range:
                raise ValueError(f"one_die: no face of a die is a reaction to {name}")
        return rows

    @field_validator("reactions")
    @classmethod
    def _has_every_row(cls, rows: dict[int, Reaction]) -> dict[int, Reaction]:
        if missing := set(REACTIONS) - set(rows):
            raise ValueError(f"There is no row for {listed(missing)}")
        if spare := set(rows) - set(REACTIONS):
            raise ValueError(f"Reactions run from 0 to 10, so {listed(spare)} can never be rolled")
        return rows

    @field_validator("plan_failure")
    @classmethod
    def _names_conditions(cls, plan: PlanFailure, info: ValidationInfo) -> PlanFailure:
        conditions = info.data.get("conditions")
        for name in (*plan.ends, *plan.brings):
            if conditions is not None and name not in conditions:
                raise ValueError(str(unknown("condition", name, conditions)))
        return plan


game = Game("Courage checks", Courage)


def triggers(table: Table[Courage], earlier: Given) -> Mapping[str, str]:
    return {name: trigger.label for name, trigger in table.rules.triggers.items()}


def conditions(table: Table[Courage], earlier: Given) -> Mapping[str, str]:
    return {
        name: joined(" ", c.label, f"{c.modifier:+}") for name, c in table.rules.conditions.items()
    }


def shared_conditions(table: Table[Courage], earlier: Given) -> Mapping[str, str]:
    labels = conditions(table, earlier)
    return {name: labels[name] for name, c in table.rules.conditions.items() if not c.personal}


def penalties(table: Table[Courage], earlier: Given) -> Mapping[str, str]:
    listed = {name: c.label for name, c in table.rules.conditions.items() if c.modifier > 0}
    return listed | {FRAYED: _("Frayed nerves")}


def hazards(table: Table[Courage], earlier: Given) -> Mapping[str, str]:
    """Everything that someone can be immune to."""
    return {**triggers(table, earlier), **penalties(table, earlier)}


def marks(table: Table[Courage], earlier: Given) -> Mapping[str, str]:
    return {reaction.mark: reaction.label for reaction in table.rules.reactions.values()}


TAGS = Named(
    "Tags",
    lambda table, earlier: {name: tag.label for name, tag in table.rules.tags.items()},
    aliases=lambda table: table.rules.tag_spellings,
    many=True,
)


@game.sheet_fields
def fields(rules: Courage) -> FieldsByKind:
    bonuses = [*rules.conditions, *rules.tags, "successes", "time-pressure"]
    return {
        CHARACTER: {
            "courage": Whole("Courage", 0, MOST_COURAGE, meter=Meter(), rolled=RolledBy("face")),
            "tags": TAGS,
            "reactions": Named("Reactions", marks, many=True, mark="{}"),
            "scene": Who("Scene", kind=SCENE),
            "own_conditions": Named("Own conditions", conditions, many=True, mark="{}"),
            "victories": Whole("Significant successes", 0, 20),
            "ignored_hazards": Named("Granted immunities", hazards, many=True),
            "desensitised": Flag("Desensitised"),
            "convinced": Flag("Desensitised, but convinced"),
            "frayed": Flag("Frayed nerves", mark=_("Frayed")),
            "endured_conditions": Named("Endured while frayed", conditions, many=True),
            "old_comforts": Named("Bonuses held while frayed", bonuses, many=True),
            "cancelled_comforts": Named("Bonuses lost to a failure", bonuses, many=True),
            "tried_copying": Flag("Has tried to copy an action"),
        },
        SCENE: {
            "conditions": Named("Conditions", shared_conditions, many=True),
            "time_pressure": Whole("Time pressure", -10, 0),
            "safety": Flag("Safety in sight"),
            "annulled_conditions": Named("Safety annuls", penalties, many=True, unset="all"),
        },
    }
