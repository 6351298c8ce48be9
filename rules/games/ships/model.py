"""The nouns of space combat: its phases, orders and components, and its fields on sheets."""

from collections.abc import Iterable, Mapping
from typing import Literal

from pydantic import Field, model_validator

from rules import Flag, Named, Rules, Settings, Text, Who, Whole
from rules.arguments import Argument
from rules.effects import CHARACTER, slug
from rules.notices import NoticeText

SHIP = "ship"
BATTLE = "battle"
EDGE = 4
"""The track runs from -EDGE to +EDGE, so the widest gap is twice this."""

Post = Literal["sensors", "pilot", "gunner", "engineer"]
PHASES: tuple[Post, ...] = ("sensors", "pilot", "gunner", "engineer")
"""Each phase is played by the crew member at the post of that name."""

ORDERS: Mapping[str, Mapping[str, str]] = {
    "sensors": {"lock": "Lock on", "go-dark": "Go dark"},
    "pilot": {
        "hold": "Hold",
        "speed-up": "Speed up",
        "slow-down": "Slow down",
        "manoeuvre": "Manoeuvre",
        "ram": "Ram",
    },
    "gunner": {"fire": "Fire", "countermeasures": "Countermeasures"},
    "engineer": {"hold": "Hold"},
}
REPAIR = "repair-"
"""With a component's name after it, the engineer's order to mend that component."""
CAPTAINS_ORDERS = {post: f"captains_order_{post}" for post in PHASES}
"""The fields of a character's sheet that hold what the captain wants of each post."""
DONE = "done"
NO_ROLL_OF_THEIR_OWN = ("go-dark", "hold", "countermeasures", DONE)
"""A ship can always give these orders, whatever is broken."""


class Component(Settings):
    label: str
    repair: Literal["heavy_machinery", "comtech"]
    penalties: dict[Post, int] = Field(default_factory=dict)
    prevents: tuple[Literal["lock", "speed-up", "slow-down", "manoeuvre", "ram", "fire"], ...] = ()

    @property
    def name(self) -> str:
        return slug(self.label)


class Ships(Rules):
    range_dice: tuple[int, ...] = Field(min_length=2 * EDGE + 1, max_length=2 * EDGE + 1)
    starting_speed: int = Field(ge=0, le=20)
    top_speed: int = Field(ge=1, le=20)
    minor: tuple[Component, ...] = Field(min_length=2, max_length=20)
    major: tuple[Component, ...] = Field(min_length=2, max_length=20)

    @model_validator(mode="after")
    def _names_differ(self) -> "Ships":
        if len(self.components) < len(self.minor + self.major) or "" in self.components:
            raise ValueError("Every component needs a label of its own")
        return self

    @property
    def components(self) -> Mapping[str, Component]:
        return {component.name: component for component in self.minor + self.major}


def repairs(components: Iterable[Component]) -> dict[str, str]:
    """The engineer's orders to mend these."""
    return {REPAIR + part.name: f"Repair {part.label.lower()}" for part in components}


def sheet_fields(rules: Ships) -> Mapping[str, Mapping[str, Argument]]:
    components = {name: component.label for name, component in rules.components.items()}
    orders = {name: label for phase in ORDERS.values() for name, label in phase.items()}
    orders |= repairs(rules.components.values())
    return {
        CHARACTER: {
            field: NoticeText(f"Captain's order to the {post} post")
            for post, field in CAPTAINS_ORDERS.items()
        },
        SHIP: {
            "hull": Whole("Hull", 1, 99),
            "armour": Whole("Armour", 0, 20),
            "signature": Whole("Signature", -5, 5),
            "thrusters": Whole("Thrusters", -5, 5),
            "starting_speed": Whole("Starting speed", 0, rules.top_speed, unset="usual"),
            "weapon": Text("Weapon"),
            "weapon_bonus": Whole("Weapon's bonus dice", -5, 5),
            "weapon_damage": Whole("Weapon's damage", 0, 20, unset="unarmed"),
            **{post: Who(f"Post: {post}", unset="crew dice") for post in PHASES},
            "captain": Who("Captain", unset="the referee"),
            "crew_dice": Whole("Dice at an empty post", 0, 20),
            "damage": Whole("Damage taken", 0, 999),
            "broken": Named("Broken components", components, many=True),
            "destroyed": Flag("Destroyed"),
            "position": Whole("Battle: zone", -EDGE, EDGE),
            "speed": Whole("Battle: speed", 0, rules.top_speed),
            "initiative": Whole("Battle: initiative card", 1, 10),
            "locked": Flag("Battle: has a lock"),
            "order": Named("Battle: order", orders | {DONE: "Carried out"}),
            "incoming": Whole("Battle: hit to resolve", 0, 99),
        },
        BATTLE: {
            "left": Who("Ship from the left", kind=SHIP),
            "right": Who("Ship from the right", kind=SHIP),
            "turn": Whole("Turn", 1, 999),
            "phase": Named("Phase", PHASES),
        },
    }
