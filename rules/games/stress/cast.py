"""Who is who: player characters, non-player characters, synthetics and creatures.

A synthetic that poses as human *is* human to every rule in this game, so nothing public can tell
them apart. Only `is_posing` knows better, and it is used for three things: to confide in the
referee, to hold attributes and Health down to a human's, and to unmask.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from rules import BadInput, Sheet, Table, Who
from rules.arguments import Given
from rules.effects import CHARACTER, kind_of, sheet_id
from rules.games.stress.model import CREATURE, PLAYER, STORY, THE_STORY, Stress


def is_creature(who: Sheet) -> bool:
    return kind_of(who.id) == CREATURE


def is_posing(who: Sheet) -> bool:
    return who.flag("secret_synthetic")


def is_machine(who: Sheet) -> bool:
    """Known by all to be a synthetic."""
    return who.flag("synthetic") and not is_posing(who)


def is_player(who: Sheet) -> bool:
    return not is_creature(who) and not who.flag("npc")


def has_nerves(who: Sheet) -> bool:
    """Whether this one has stress, pushes and rolls for panic."""
    return is_player(who) and not is_machine(who)


def in_play(table: Table[Stress], who: Sheet) -> bool:
    """Alive and part of this game: a station may also hold another game's characters."""
    return not table.rules.telling_attributes.isdisjoint(who.fields) and not who.flag("dead")


def is_broken(who: Sheet) -> bool:
    return who.number("health", 1) == 0


def attribute(table: Table[Stress], who: Sheet, name: str) -> int:
    if name not in who:
        raise BadInput(f"{who.name} has no {table.rules.label(name)}.")
    best = table.rules.best_human_attribute
    return min(who.number(name), best) if is_posing(who) else who.number(name)


def own_dice(table: Table[Stress], who: Sheet, skill: str) -> dict[str, int]:
    """A character's dice for a skill, after those of its attribute; or for a bare attribute."""
    key = table.rules.attribute_of.get(skill, skill)
    dice = {key: attribute(table, who, key)}
    dice.setdefault(skill, who.number(skill, 0))
    return dice


def unable(table: Table[Stress], who: Sheet) -> str | None:
    """Why this one cannot act, if they cannot."""
    if who.flag("dead"):
        return f"{who.name} is dead"
    if not is_machine(who):
        return f"{who.name} is broken" if is_broken(who) else None
    faults = (table.rules.malfunctions[int(face)] for face in who.words("malfunctions"))
    return next((f"{who.name}: {fault.label.lower()}" for fault in faults if fault.stops), None)


def nearby(table: Table[Stress], who: Sheet) -> list[Sheet]:
    """The others of the same party whose nerves can suffer."""
    party = who.number("party", 1)
    return [
        other
        for other in table.sheets(CHARACTER)
        if party and other.number("party", 1) == party and other != who
        if in_play(table, other) and has_nerves(other) and not is_broken(other)
    ]


def note_pretence(table: Table[Stress], who: Sheet, what: str) -> None:
    if is_posing(who):
        table.confide(f"{who.short_name} is synthetic, and fakes {what}")


def story(table: Table[Stress]) -> Sheet:
    return table.find(THE_STORY) or table.create(STORY, "Story", act=1)


def player_name(who: Sheet) -> str:
    """With no player named, the character's id stands in, since it outlasts a rename."""
    as_first_named = sheet_id(CHARACTER, who.name) == who.id
    return who.text("played_by", "") or (who.name if as_first_named else who.id.partition("/")[2])


def player_of(table: Table[Stress], who: Sheet) -> Sheet | None:
    """The sheet that holds the plot points of whoever plays this character."""
    return table.find(sheet_id(PLAYER, player_name(who))) if is_player(who) else None


@dataclass(frozen=True)
class InPlay(Who):
    """Menus list only the living characters of this game."""

    def offered(self, table: Table[Any], earlier: Given) -> Mapping[str, str]:
        listed = super().offered(table, earlier).items()
        return {id: name for id, name in listed if in_play(table, table.sheet(id))}


@dataclass(frozen=True)
class CharacterOrCreature(InPlay):
    """Menus list a creature only once it has been seen, and while it stands."""

    besides: str = ""
    """The earlier argument whose sheet is left off the menu."""

    def offered(self, table: Table[Any], earlier: Given) -> Mapping[str, str]:
        seen = (it for it in table.sheets(CREATURE) if not it.flag("unseen") and not is_broken(it))
        others = {**super().offered(table, earlier), **{it.id: it.name for it in seen}}
        taken = earlier.get(self.besides)
        return {id: name for id, name in others.items() if table.sheet(id) != taken}

    def pick(self, name: str, word: str, table: Table[Any], earlier: Given) -> str:
        try:
            return super().pick(name, word, table, earlier)
        except BadInput as no_character:
            try:
                return Who(self.label, kind=CREATURE).pick(name, word, table, earlier)
            except BadInput:
                raise no_character from None


Character = Annotated[Sheet, InPlay("Who")]
Characters = Annotated[Sequence[Sheet], InPlay("Who", many=True)]
Anyone = Annotated[Sheet, CharacterOrCreature("Who")]
Target = Annotated[Sheet, CharacterOrCreature("Target", besides="who")]
