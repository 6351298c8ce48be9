"""Characters as people read them: meters, marks and rolls to tap, from what each game declares."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.arguments import Argument, Flag, Picked, Whole
from rules.effects import CHARACTER, Effect, Fields, Sheets, kind_of, name_of
from rules.errors import BadInput, quoted
from rules.library import GameLibrary
from rules.notices import NoticeText
from rules.phrases import _, joined
from rules.play import Procedure
from rules.sheet_parts import RolledBy
from rules.spelling import field_label, spellings_in
from station.play.players import LINK_NUMBER, actor_of
from station.play.preview import SheetChange


@dataclass(frozen=True)
class ShownMeter:
    field: str
    label: str
    value: int
    low: int
    high: int
    full: int | None
    """The top of a meter that has one of its own, such as full health."""


@dataclass(frozen=True)
class SheetRoll:
    """What one tap rolls."""

    heading: str
    label: str
    value: int | None
    procedure: str
    actor: str
    """The argument that takes the character."""
    picks: dict[str, str]
    ready: bool
    """Whether it can begin with no more said."""


class CharacterSheets:
    """One look at `sheets`. Make another once they have changed."""

    def __init__(
        self, library: GameLibrary, sheets: Sheets, offers: Callable[[str], bool], only: str = ""
    ) -> None:
        """`offers` says which games the station plays. With `only`, one of those is shown."""
        self._library, self._sheets = library, sheets
        self._declared = {name: library.game(name).character_fields for name in library.names}
        self._offered = [name for name in library.names if offers(name)]
        self._shown = [name for name in self._offered if only in ("", name)]
        self._labels: dict[tuple[str, str], Mapping[str, str]] = {}

    def games_of(self, id: str) -> list[str]:
        """The games on offer that this character's sheet is filled in for."""
        fields, own_fields = self._sheets[id].keys(), self._own_fields
        return [
            g for g in self._shown if (own := own_fields[g]) is None or not fields.isdisjoint(own)
        ]

    def games_in_play(self, characters: Iterable[str]) -> list[str]:
        played = {game for id in characters for game in self.games_of(id)}
        return [game for game in self._shown if game in played]

    def meters(self, id: str) -> list[ShownMeter]:
        fields = self._sheets[id]
        shown = (_meter(field, argument, fields) for _, field, argument in self._fields(id))
        return list({each.field: each for each in shown if each}.values())

    def marks(self, id: str) -> list[str]:
        fields = self._sheets[id]
        marks: list[str] = []
        for game, field, argument in self._fields(id):
            if argument.mark and (value := fields.get(field)):
                words = self._words(game, field, value)
                marks += (_mark(argument.mark, word) for word in words)
            elif argument.meter and argument.meter.alarm:
                mark, values = argument.meter.alarm
                if (shown := _meter(field, argument, fields)) and shown.value in values:
                    marks.append(mark)
        return list(dict.fromkeys(marks))

    def rolls(self, id: str) -> list[SheetRoll]:
        fields, rolls = self._sheets[id], []
        for game in self.games_of(id):
            loaded = self._library.game(game)
            for field, argument in self._on_show[game]:
                if (by := argument.rolled) and (field in fields or by.untrained):
                    rolls += self._field_roll(game, by, field, argument.label, fields)
            if by := loaded.game.specialties:
                for field, label in self._specialties(game, by, id).items():
                    rolls += self._field_roll(game, by, field, label, fields)
            for procedure in self._library.procedures(game):
                if procedure.declared.on_sheet:
                    rolls += _roll(procedure, loaded.title, procedure.declared.title, None, {})
        return rolls

    def procedures(self, id: str) -> list[Procedure]:
        """What one character can begin in their games, less what is a button on every sheet."""
        return [
            each
            for game in self.games_of(id) or self._shown
            for each in self._library.procedures(game)
            if actor_of(each) and each.declared.listed and not each.declared.on_sheet
        ]

    def details(self, id: str) -> list[tuple[str, str, str]]:
        """Game, label and value of every other field. Undeclared text is the referee's notes."""
        library, fields = self._library, self._sheets[id]
        shown = {field for _, field, each in self._fields(id) if each.mark or each.rolled}
        shown.update(each.field for each in self.meters(id))
        shown.update(field for roll in self.rolls(id) for field in roll.picks.values())
        details, spelt = [], spellings_in(self._sheets)
        for field, value in fields.items():
            if field in shown or field == LINK_NUMBER:
                continue
            if field in library.fields[CHARACTER]:
                game, argument = self._declarer(id, field)
                if game in self._shown and self._is_detail(game, argument) and value != []:
                    words = joined(", ", *self._words(game, field, value))
                    details.append((library.game(game).title, argument.label, words))
            elif isinstance(value, int) and self._shown == self._offered:
                details.append((_("Specialties"), field_label(field, spelt), str(value)))
        return details

    def editable(self, id: str) -> Iterator[tuple[str, str, Argument, bool]]:
        """Game, field and declaration of every declared field, and whether it is in use.

        Those in use are filled in, or are the meters and skills of the character's games. A sheet
        that is still blank takes the games of the rest of the party.
        """
        fields, playing = self._sheets[id], self.games_of(id)
        if all(self._own_fields[game] is None for game in playing):
            playing = self.games_in_play(k for k in self._sheets if kind_of(k) == CHARACTER)
        seen = set()
        for game in dict.fromkeys([*playing, *self._declared]):
            for field in (each for each in self._declared[game] if each not in seen):
                seen.add(field)
                each = self._declared[game][field]
                is_main = game in playing and (
                    each.meter or each.rolled or not self._own_fields[game]
                )
                yield game, field, each, field in fields or bool(is_main)

    def notices(self, id: str) -> list[tuple[str, str]]:
        """The label and text of each field that is a message to the character's player."""
        declared, fields = self._library.fields[CHARACTER], self._sheets[id]
        known = ((declared[field][1], fields[field]) for field in fields if field in declared)
        return [(each.label, str(text)) for each, text in known if isinstance(each, NoticeText)]

    def nudge(self, id: str, field: str, step: int) -> tuple[list[Effect], SheetChange]:
        """What moves a meter by `step`, and the change that this makes."""
        name = name_of(id, self._sheets)
        meters = self.meters(id) if id in self._sheets and kind_of(id) == CHARACTER else []
        if not (meter := next((each for each in meters if each.field == field), None)):
            raise BadInput(f"{quoted(name)} has no meter called {quoted(field)}.")
        if not meter.low <= meter.value + step <= meter.high:
            raise BadInput(f"{name}'s {meter.label} runs from {meter.low} to {meter.high}.")
        # An addition, unlike a new value, stays right if an earlier change is undone.
        effects = [Effect("add", id, field, step, meter.low, meter.high)]
        if meter.value and field not in self._sheets[id]:
            effects.insert(0, Effect("set", id, field, meter.value))
        return effects, SheetChange(id, name, field, meter.value, meter.value + step)

    @cached_property
    def _own_fields(self) -> dict[str, set[str] | None]:
        """By game, the fields that make a sheet one of its own. None where any sheet can play.

        Where games share fields, those that only one has decide, or else the last game has them.
        """
        own_fields: dict[str, set[str] | None] = {}
        for place, game in enumerate(self._offered):
            declared = self._declared[game]
            main = {field for field in declared if declared[field].rolled} or set(declared)
            earlier, later = (
                {field for other in others for field in self._declared[other]}
                for others in (self._offered[:place], self._offered[place + 1 :])
            )
            is_open = any(each.on_sheet for each in self._library.game(game).declared.values())
            own_fields[game] = None if is_open else main - earlier - later or main - later
        return own_fields

    @cached_property
    def _on_show(self) -> dict[str, list[tuple[str, Argument]]]:
        return {
            game: [
                (field, each)
                for field, each in self._declared[game].items()
                if (each.meter or each.mark or each.rolled) and self._is_revealed(game, each)
            ]
            for game in self._offered
        }

    def _fields(self, id: str) -> Iterator[tuple[str, str, Argument]]:
        """The meters, marks and skills of this character's games: game, field and declaration."""
        return ((game, *each) for game in self.games_of(id) for each in self._on_show[game])

    def _declarer(self, id: str, field: str) -> tuple[str, Argument]:
        """Of the games that declare a field, one that this character plays comes first."""
        games = (*self.games_of(id), *self._offered, *self._declared)
        return next((g, self._declared[g][field]) for g in games if field in self._declared[g])

    def _is_revealed(self, game: str, argument: Argument) -> bool:
        return not argument.revealed or argument.revealed(self._library.table(game, self._sheets))

    def _is_detail(self, game: str, argument: Argument) -> bool:
        return not isinstance(argument, NoticeText) and self._is_revealed(game, argument)

    def _words(self, game: str, field: str, value: Any) -> list[str]:
        argument = self._declared[game][field]
        if isinstance(argument, Flag):
            return [_("yes") if value else _("no")]
        if isinstance(argument, Picked) and (game, field) not in self._labels:
            self._labels[game, field] = argument.offered(
                self._library.table(game, self._sheets), {}
            )
        labels = self._labels.get((game, field), {})
        listed = map(str, value if isinstance(value, list) else [value])
        return [labels.get(each, each) for each in listed]

    def _specialties(self, game: str, by: RolledBy, id: str) -> dict[str, str]:
        """The labels of the character's undeclared numbers that the procedure accepts."""
        with suppress(BadInput):
            procedure = self._library.procedure(f"{game}.{by.procedure}")
            actor, *others = procedure.declared.parameters
            for parameter in (each for each in others if each.name == by.argument):
                offered = procedure.offered(parameter, {actor.name: id}, self._sheets) or {}
                own = filter(self._library.is_specialty, self._sheets[id])
                return {field: offered[field] for field in own if field in offered}
        return {}

    def _field_roll(
        self, game: str, by: RolledBy, field: str, label: str, fields: Fields
    ) -> list[SheetRoll]:
        procedure, value = self._library.procedure(f"{game}.{by.procedure}"), fields.get(field, 0)
        picks = {by.argument: field} if by.argument else {}
        number = value if isinstance(value, int) else None
        return _roll(procedure, procedure.declared.title, label, number, picks)


def _roll(
    procedure: Procedure, heading: str, label: str, value: int | None, picks: dict[str, str]
) -> list[SheetRoll]:
    """Empty if no one character rolls the procedure."""
    if not (actor := actor_of(procedure)):
        return []
    ready = all(each.name in picks for each in procedure.declared.parameters[1:] if each.required)
    return [SheetRoll(heading, label, value, procedure.name, actor.name, picks, ready)]


def _mark(mark: str, word: str) -> str:
    return (
        joined("", *(word if part == "{}" else part for part in mark.partition("{}")))
        if "{}" in mark
        else mark
    )


def _meter(field: str, argument: Argument, fields: Fields) -> ShownMeter | None:
    meter = argument.meter
    if not (meter and isinstance(argument, Whole)) or fields.get(meter.unless):
        return None
    full = next((fields[each] for each in meter.full if isinstance(fields.get(each), int)), None)
    value = fields.get(field, meter.starts if full is None else full)
    if not isinstance(value, int):
        return None
    low, high = max(argument.low, 0), argument.high if full is None else full
    return ShownMeter(field, argument.label, value, min(low, value), max(high, value), full)
