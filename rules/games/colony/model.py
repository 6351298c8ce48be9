"""What colony.yaml holds, and the fields that the game keeps on sheets."""

from typing import Any, Literal

from pydantic import Field, ValidationInfo, field_validator

from rules import Flag, Game, Named, Rules, Settings, Whole
from rules.die_kinds import MOST_SIDES
from rules.effects import slug
from rules.errors import unknown
from rules.game import FieldsByKind
from rules.yamlfile import Name

UNIT = "unit"
CONTROLLER = "controller"
ORDINARY = "ordinary"
"""The side of every unit that belongs to no colony."""
SACRIFICE = "sacrifice"
MOST_ELEMENTS = 30
RAISED_BY_PLAY = ("first-loss", "heavy-casualties", "controller-damaged", "controller-destroyed")


class Quality(Settings):
    die: int = Field(ge=2, le=MOST_SIDES)
    impulsive: bool = False


class Event(Settings):
    label: str
    threat: int
    colony_only: bool = False


class Threats(Settings):
    sacrifice: int
    hold_fire: int
    close_fight: int
    close_fight_half_lost: int


class Troops(Settings):
    label: str
    threat: int | None = None
    """None for troops that cannot assault."""
    threat_to_ordinary: int | None = None


class Level(Settings):
    limits: str
    assault: int | None = None
    barred: frozenset[Name] = frozenset()


class Colony(Rules):
    opportunity_fire: bool
    half_lost_in: Literal["assault", "round"]
    leaderless: int = Field(ge=1, le=3)
    colonies: list[str] = Field(min_length=1)
    qualities: dict[Name, Quality] = Field(min_length=1)
    events: dict[Name, Event]
    threats: Threats
    troops: dict[Name, Troops] = Field(min_length=1)
    moves: dict[Name, str]
    colony_levels: dict[Name, Level] = Field(min_length=1)
    sacrifice: Level
    ordinary_levels: dict[Name, Level] = Field(min_length=1)

    @property
    def colony_names(self) -> dict[str, str]:
        return {slug(name): name for name in self.colonies}

    def level(self, name: str) -> Level:
        if name == SACRIFICE:
            return self.sacrifice
        return self.colony_levels.get(name) or self.ordinary_levels[name]

    @field_validator("events")
    @classmethod
    def _has_those_that_play_raises(cls, events: dict[str, Event]) -> dict[str, Event]:
        if missing := [name for name in RAISED_BY_PLAY if name not in events]:
            raise ValueError(f"There is no row for {', '.join(missing)}")
        return events

    @field_validator("colony_levels", "sacrifice", "ordinary_levels")
    @classmethod
    def _bars_known_moves(cls, value: Any, info: ValidationInfo) -> Any:
        moves = info.data.get("moves")
        for level in [value] if isinstance(value, Level) else value.values():
            if moves is not None and (strangers := level.barred - set(moves)):
                raise ValueError(str(unknown("move", min(strangers), moves)))
        return value

    @field_validator("ordinary_levels")
    @classmethod
    def _has_its_own_names(cls, levels: dict[str, Level], info: ValidationInfo) -> dict[str, Level]:
        if shared := set(levels) & {SACRIFICE, *info.data.get("colony_levels", ())}:
            raise ValueError(f"'{min(shared)}' is already a colony level")
        return levels


game = Game("Colony morale", Colony)

QUALITY = Named(
    "Quality",
    lambda table, earlier: {
        name: f"{name.capitalize()} (d{quality.die})"
        for name, quality in table.rules.qualities.items()
    },
)
EVENTS = Named(
    "What happened",
    lambda table, earlier: {
        name: f"{e.label} {e.threat:+}" for name, e in table.rules.events.items()
    },
    many=True,
)
TROOPS = Named("Troops", lambda table, earlier: {n: t.label for n, t in table.rules.troops.items()})
COLONY = Named("Colony", lambda table, earlier: table.rules.colony_names)
SIDE = Named("Side", lambda table, earlier: table.rules.colony_names | {ORDINARY: "Not a colony"})
LEADERSHIP = Whole("Leadership", 1, 3)
ELEMENTS = Whole("Elements", 1, MOST_ELEMENTS)


@game.sheet_fields
def fields(rules: Colony) -> FieldsByKind:
    deepest = max(len(rules.colony_levels), len(rules.ordinary_levels)) - 1
    return {
        UNIT: {
            "side": SIDE,
            "quality": QUALITY,
            "troops": TROOPS,
            "elements": ELEMENTS,
            "leadership": Whole("Leadership, if not of a colony", 1, 3),
            "bodyguard": Flag("Bodyguard"),
            "elements_lost": Whole("Elements lost", 0, MOST_ELEMENTS),
            "levels_lost": Whole("Confidence levels lost", 0, deepest),
            "sacrifice": Flag("At sacrifice"),
        },
        CONTROLLER: {"side": COLONY, "leadership": LEADERSHIP, "destroyed": Flag("Destroyed")},
    }
