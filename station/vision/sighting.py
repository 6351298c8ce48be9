"""A sighting: a reading of the tray, held against the question that it should answer.

It is either sure, or has one `query` to put to the players. Each remedy for a query gives a new
sighting, so the keys and the web correct a reading alike. While there is a query, `text` is
at best a guess. Nothing heavy is imported here.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeGuard

from rules import phrases
from rules.asks import Ask, BeadsAsk, ChanceAsk, DiceAsk
from rules.phrases import _, capitalised, plural
from rules.pieces import HIT_FACE, ROLES
from rules.wording import counted_faces
from station.vision import pools
from station.vision.reading import Box, Piece, saw

MOST_SIDES = 10
MOST_MISSING = 2
"""With more missing than this, keying in the whole answer is as quick as adding them."""
NOWHERE: Box = (0.0, 0.0, 0.0, 0.0)
"""The place of a piece that a player vouched for, and the camera never saw."""


class _Words(NamedTuple):
    noun: str
    none: str
    what: str
    again: str
    others: str
    missing: str


_OF_DICE = _Words(
    "die",
    _("No die"),
    _("What is the marked die?"),
    _("Clear the tray and throw again."),
    _("Throw the other {count}."),
    _("Throw the missing die, or say what it is."),
)
_OF_BEADS = _Words(
    "bead",
    _("No bead"),
    _("What is the marked bead?"),
    _("Clear the tray and draw again."),
    _("Draw the other {count}."),
    _("Draw the missing bead, or say what it is."),
)


def readable(ask: Ask) -> TypeGuard[ChanceAsk]:
    """Whether a picture can answer this. Groups of dice need roles that can be taught."""
    if isinstance(ask, DiceAsk):
        names = tuple(group.name for group in ask.groups)
        return (len(names) == 1 or names == ROLES) and 0 < ask.sides <= MOST_SIDES
    return isinstance(ask, BeadsAsk)


def kept_count(ask: Ask) -> int:
    """How many pieces of the throw before may still lie in the tray."""
    return ask.kept if isinstance(ask, DiceAsk) else 0


def shows_kept_face(piece: Piece, ask: Ask) -> bool:
    return isinstance(ask, DiceAsk) and piece.face == ask.kept_face


@dataclass(frozen=True)
class Correction:
    """What a player said of the piece at `box`. With nothing said, it is no piece at all."""

    box: Box
    face: int | None = None
    role: str | None = None
    colour: str | None = None

    @property
    def is_of_colour(self) -> bool:
        """What a colour means may hold for one player only, so it is kept only when asked."""
        return bool(self.role or self.colour)


@dataclass(frozen=True)
class Remedy:
    key: str
    label: str
    apply: Callable[[], "Sighting"] = field(compare=False)


@dataclass(frozen=True)
class Query:
    doubt: str
    advice: str
    marked: tuple[int, ...] = ()
    """The pieces in question, by their place in `Sighting.pieces`."""
    remedies: tuple[Remedy, ...] = ()


@dataclass(frozen=True)
class Sighting:
    ask: ChanceAsk
    pieces: tuple[Piece, ...]
    warning: str | None = None
    """A doubt about the whole picture. It leaves nothing to correct, but someone must look."""
    lying: int | None = None
    """How many kept dice were seen to stay in the tray. None if nobody was watching."""
    meanings: Mapping[str, str] = field(default_factory=dict)
    """Which of the question's bead colours each other colour counts as."""
    corrections: tuple[Correction, ...] = ()

    @property
    def doubt(self) -> str | None:
        """Why the station may not accept this without asking."""
        return self.query.doubt if self.query else self.warning or self._kept_warning()

    @property
    def text(self) -> str:
        return self._sorting.text or " ".join(map(self.label, self.pieces))

    @cached_property
    def query(self) -> Query | None:
        """The first thing to be settled before there is an answer at all."""
        if self.missing > MOST_MISSING:
            return self._count_query()
        return self._piece_query() or self._count_query() or self._colour_query()

    @property
    def missing(self) -> int:
        return max(0, self._fewest - len(self.pieces))

    def label(self, piece: Piece) -> str:
        if isinstance(self.ask, BeadsAsk):
            return self.meanings.get(piece.colour, piece.colour)
        return str(piece.face or "?")

    @property
    def _could_be_kept(self) -> int:
        return sum(shows_kept_face(piece, self.ask) for piece in self.pieces)

    @property
    def _extra(self) -> int:
        return len(self.pieces) - self.ask.pieces

    @property
    def _fewest(self) -> int:
        return self.ask.pieces + min(self.lying or 0, self._could_be_kept)

    @cached_property
    def _sorting(self) -> pools.Sorting:
        if isinstance(self.ask, DiceAsk) and self.ask.groups[1:]:
            return pools.sort(self.pieces, self.ask)
        return pools.Sorting()

    def _kept_warning(self) -> str | None:
        """Some kept dice out and some left in looks just like all left in and a die forgotten."""
        ask = self.ask
        if not isinstance(ask, DiceAsk) or self._extra in (0, ask.kept, self.lying):
            return None
        faces = counted_faces(self._extra, ask.kept_face)
        if ask.kept_face == HIT_FACE:
            faces = plural("{count} six", "{count} sixes", self._extra)
        return _("took {faces} as kept, of {kept}", faces=faces, kept=ask.kept)

    def _piece_query(self) -> Query | None:
        for index, piece in enumerate(self.pieces):
            legible = isinstance(self.ask, BeadsAsk) or 0 < (piece.face or 0) <= self.ask.sides
            if piece.doubt or not legible:
                remedies = list(self._naming(partial(self._correct, index)))
                if all(remedy.key != "0" for remedy in remedies):
                    remedies.append(Remedy("0", self._words.none, partial(self._drop, index)))
                advice = self._words.what
                return Query(piece.doubt or _("unclear face"), advice, (index,), tuple(remedies))
        return None

    def _count_query(self) -> Query | None:
        seen = len(self.pieces)
        most = self.ask.pieces + min(kept_count(self.ask), self._could_be_kept)
        if self._fewest <= seen <= most:
            return None
        doubt = saw(seen, self._words.noun, min(most, self._fewest))
        if seen > most:
            return Query(doubt, self._words.again)
        if self.missing > MOST_MISSING:
            return Query(doubt, _(self._words.others, count=self.missing))
        remedies = list(self._naming(self._add))
        if isinstance(self.ask, DiceAsk) and self._extra >= 0:
            taken_out = partial(replace, self, lying=self._extra)
            remedies.append(
                Remedy("0", _("Kept {face}s are out", face=self.ask.kept_face), taken_out)
            )
        return Query(doubt, self._words.missing, (), tuple(remedies))

    def _colour_query(self) -> Query | None:
        if isinstance(self.ask, BeadsAsk):
            return self._meaning_query(self.ask.colours)
        if self._sorting.doubt is None:
            return None
        marked = self._sorting.undecided
        if not marked:
            return Query(self._sorting.doubt, _OF_DICE.again)
        remedies = tuple(
            Remedy(str(key), _label(group.name), partial(self._give_role, marked, group.name))
            for key, group in enumerate(self.ask.groups, start=1)
        )
        advice = _("Which are the marked dice?") if marked[1:] else _("Which is the marked die?")
        return Query(self._sorting.doubt, advice, marked, remedies)

    def _meaning_query(self, colours: tuple[str, ...]) -> Query | None:
        name = next((p.colour for p in self.pieces if self.label(p) not in colours), None)
        if name is None:
            return None
        remedies = tuple(
            Remedy(str(key), _label(colour), partial(self._mean, name, colour))
            for key, colour in enumerate(colours, start=1)
        )
        marked = tuple(i for i, piece in enumerate(self.pieces) if piece.colour == name)
        doubt = _(
            "{colour} beads are neither {colours}",
            colour=phrases.marked(name),
            colours=_neither(*colours),
        )
        return Query(doubt, _("What do they count as?"), marked, remedies)

    def _naming(self, apply: Callable[..., "Sighting"]) -> Iterable[Remedy]:
        """One remedy for each thing that a piece can be."""
        if isinstance(self.ask, BeadsAsk):
            for key, colour in enumerate(self.ask.colours, start=1):
                yield Remedy(str(key), _label(colour), partial(apply, colour=colour))
        else:
            for face in range(1, self.ask.sides + 1):
                yield Remedy(str(face % 10), str(face), partial(apply, face=face))

    def _correct(self, index: int, **truth: Any) -> "Sighting":
        # The doubt may have been about a die's colour, so let the counts decide its role.
        return self._changed([index], truth, doubt=None, role=None)

    def _give_role(self, marked: Iterable[int], role: str) -> "Sighting":
        return self._changed(marked, {"role": role})

    def _changed(self, marked: Iterable[int], truth: Mapping[str, Any], **more: Any) -> "Sighting":
        pieces, corrections = list(self.pieces), list(self.corrections)
        for index in marked:
            pieces[index] = replace(pieces[index], **truth, **more)
            if pieces[index].box != NOWHERE:
                corrections.append(Correction(pieces[index].box, **truth))
        return replace(self, pieces=tuple(pieces), corrections=tuple(corrections))

    def _drop(self, index: int) -> "Sighting":
        said = self._changed([index], {})
        return replace(said, pieces=self.pieces[:index] + self.pieces[index + 1 :])

    def _add(self, colour: str = "", face: int | None = None) -> "Sighting":
        unseen = Piece(NOWHERE, colour or f"unseen {len(self.pieces)}", face)
        return replace(self, pieces=(*self.pieces, unseen))

    def _mean(self, name: str, colour: str) -> "Sighting":
        return replace(self, meanings={**self.meanings, name: colour})

    @property
    def _words(self) -> _Words:
        return _OF_BEADS if isinstance(self.ask, BeadsAsk) else _OF_DICE


def _label(name: str) -> str:
    return capitalised(phrases.marked(name))


def _neither(first: str, *rest: str) -> str:
    word = phrases.marked(first)
    return _("{one} nor {other}", one=word, other=_neither(*rest)) if rest else word
