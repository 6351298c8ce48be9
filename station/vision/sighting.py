"""A sighting: a reading of the tray, held against the question that it should answer.

It is either sure, or has one `query` to put to the players. Each remedy for a query gives a new
sighting, so the keys and the web correct a reading alike. While there is a query, `text` is
at best a guess. Nothing heavy is imported here.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeGuard

from rules import phrases
from rules.asks import Ask, BeadsAsk, ChanceAsk, DiceAsk
from rules.die_kinds import PERCENTILE
from rules.phrases import _, capitalised, plural
from rules.pieces import HIT_FACE, ROLES
from rules.wording import counted_faces
from station.vision import kinds, pools
from station.vision.reading import UNCLEAR_KIND, Box, Piece, saw

MOST_ODD_SIDES = 10
"""A die of no common kind, such as a d3 or a d7, is read by its face alone, up to this."""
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
    """Whether a picture can answer this. Groups of dice must differ in kind, or have roles."""
    if not isinstance(ask, DiceAsk):
        return isinstance(ask, BeadsAsk)
    if _sorts_by_kind(ask):
        groups = [group for group in ask.groups if group.count]
        if any(ask.die_of(group) == PERCENTILE and group.count > 1 for group in groups):
            return False  # Nothing says which tens die goes with which d10.
        each = [kind for group in groups for kind in kinds.thrown_as(ask.die_of(group))]
        return len(each) == len(set(each) & set(kinds.KINDS))
    names = tuple(group.name for group in ask.groups)
    known = ask.sides <= MOST_ODD_SIDES or f"d{ask.sides}" in kinds.KINDS
    return known and (len(names) == 1 or names == ROLES)


def _sorts_by_kind(ask: DiceAsk) -> bool:
    return ask.sides in (0, len(PERCENTILE.faces))


def thrown_count(ask: ChanceAsk) -> int:
    """How many pieces answer it. A d100 takes two."""
    return len(kinds.asked_for(ask)) if isinstance(ask, DiceAsk) else ask.pieces


def kept_count(ask: Ask) -> int:
    """How many pieces of the throw before may still lie in the tray."""
    return ask.kept if isinstance(ask, DiceAsk) else 0


def shows_kept_face(piece: Piece, ask: Ask) -> bool:
    return isinstance(ask, DiceAsk) and 0 != ask.kept_face == piece.face


@dataclass(frozen=True)
class Correction:
    """What a player said of the piece at `box`. With nothing said, it is no piece at all."""

    box: Box
    face: int | None = None
    role: str | None = None
    colour: str | None = None
    die: str | None = None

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
    typed: str = ""
    """The first digit of a face that is being keyed in."""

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
        return kinds.face_label(piece.die, piece.face)

    @property
    def _could_be_kept(self) -> int:
        return sum(shows_kept_face(piece, self.ask) for piece in self.pieces)

    @property
    def _extra(self) -> int:
        return len(self.pieces) - thrown_count(self.ask)

    @property
    def _fewest(self) -> int:
        return thrown_count(self.ask) + min(self.lying or 0, self._could_be_kept)

    @cached_property
    def _sorting(self) -> pools.Sorting:
        if isinstance(self.ask, BeadsAsk) or not self.ask.pieces:
            return pools.Sorting()
        if _sorts_by_kind(self.ask):
            dice = [replace(die, die=self._kind_of(die)) for die in self.pieces]
            return pools.by_kind(dice, self.ask)
        return pools.sort(self.pieces, self.ask) if self.ask.groups[1:] else pools.Sorting()

    @cached_property
    def _wanted(self) -> Counter[str]:
        """How many dice of each kind."""
        return Counter(kinds.asked_for(self.ask) if isinstance(self.ask, DiceAsk) else ())

    def _kind_of(self, die: Piece) -> str:
        return next(iter(self._wanted)) if len(self._wanted) == 1 else die.die or "d6"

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
            kind = self._kind_of(piece)
            if len(self._wanted) > 1 and (kind not in self._wanted or piece.doubt == UNCLEAR_KIND):
                return self._kind_query(index, piece.doubt or UNCLEAR_KIND)
            legible = isinstance(self.ask, BeadsAsk) or piece.face in kinds.faces_of(kind)
            if piece.doubt or not legible:
                remedies = list(self._naming(kind, partial(self._correct, index)))
                if not self.typed and all(remedy.key != "0" for remedy in remedies):
                    remedies.append(Remedy("0", self._words.none, partial(self._drop, index)))
                advice = self._advice(self._words.what, _("What is the marked {kind}?", kind=kind))
                if kind in kinds.KINDS and piece.die not in (None, kind) and not self.typed:
                    advice = _("Throw a {kind} instead, or say what this one shows.", kind=kind)
                return Query(piece.doubt or _("unclear face"), advice, (index,), tuple(remedies))
        return None

    def _kind_query(self, index: int, doubt: str) -> Query:
        remedies = [
            Remedy(str(key), kind, partial(self._give_kind, index, kind))
            for key, kind in enumerate(self._wanted, start=1)
        ]
        remedies.append(Remedy("0", _OF_DICE.none, partial(self._drop, index)))
        return Query(doubt, _("Which kind is the marked die?"), (index,), tuple(remedies))

    def _mixture_query(self, doubt: str, suspects: Iterable[int]) -> Query:
        """Ask about each die of a kind that there are too many of, until the kinds come out."""
        told = {NOWHERE, *(fix.box for fix in self.corrections if fix.die)}
        for index in suspects:
            if self.pieces[index].box not in told:
                return self._kind_query(index, doubt)
        return Query(doubt, _("Clear the tray and throw the right dice."))

    def _count_query(self) -> Query | None:
        seen = len(self.pieces)
        most = thrown_count(self.ask) + min(kept_count(self.ask), self._could_be_kept)
        if self._fewest <= seen <= most:
            return None
        doubt = saw(seen, self._words.noun, min(most, self._fewest))
        if seen > most:
            return Query(doubt, self._words.again)
        if self.missing > MOST_MISSING:
            return Query(doubt, _(self._words.others, count=self.missing))
        kind = next(iter(self._wanted - Counter(map(self._kind_of, self.pieces))), "d6")
        remedies = list(self._naming(kind, partial(self._add, kind)))
        if isinstance(self.ask, DiceAsk) and self._extra >= 0:
            taken_out = partial(replace, self, lying=self._extra)
            remedies.append(
                Remedy("0", _("Kept {face}s are out", face=self.ask.kept_face), taken_out)
            )
        of_kind = _("Throw the missing {kind}, or say what it is.", kind=kind)
        return Query(doubt, self._advice(self._words.missing, of_kind), (), tuple(remedies))

    def _colour_query(self) -> Query | None:
        if isinstance(self.ask, BeadsAsk):
            return self._meaning_query(self.ask.colours)
        if self._sorting.doubt is None:
            return None
        marked = self._sorting.undecided
        if _sorts_by_kind(self.ask):
            return self._mixture_query(self._sorting.doubt, marked)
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

    def _naming(self, kind: str, apply: Callable[..., "Sighting"]) -> Iterable[Remedy]:
        """One remedy for each thing that a piece can be."""
        if isinstance(self.ask, BeadsAsk):
            for number, colour in enumerate(self.ask.colours, start=1):
                yield Remedy(str(number), _label(colour), partial(apply, colour=colour))
            return
        for key, label, face in kinds.next_keys(kind, self.typed):
            go_on = partial(replace, self, typed=key)
            yield Remedy(key, label, go_on if face is None else partial(apply, face=face))

    def _correct(self, index: int, **truth: Any) -> "Sighting":
        # The doubt may have been about a die's colour, so let the counts decide its role.
        return self._changed([index], truth, doubt=None, role=None)

    def _give_kind(self, index: int, kind: str) -> "Sighting":
        """A face that was read as another kind's is not to be trusted."""
        piece = self.pieces[index]
        doubt = None if piece.die == kind and not piece.doubt else _("unclear face")
        return self._changed([index], {"die": kind}, doubt=doubt)

    def _give_role(self, marked: Iterable[int], role: str) -> "Sighting":
        return self._changed(marked, {"role": role})

    def _changed(self, marked: Iterable[int], truth: Mapping[str, Any], **more: Any) -> "Sighting":
        pieces, corrections = list(self.pieces), list(self.corrections)
        for index in marked:
            pieces[index] = replace(pieces[index], **truth, **more)
            if pieces[index].box != NOWHERE:
                corrections.append(Correction(pieces[index].box, **truth))
        return replace(self, pieces=tuple(pieces), corrections=tuple(corrections), typed="")

    def _drop(self, index: int) -> "Sighting":
        said = self._changed([index], {})
        return replace(said, pieces=self.pieces[:index] + self.pieces[index + 1 :])

    def _add(self, kind: str, colour: str = "", face: int | None = None) -> "Sighting":
        unseen = Piece(NOWHERE, colour or f"unseen {len(self.pieces)}", face, die=kind)
        return replace(self, pieces=(*self.pieces, unseen), typed="")

    def _mean(self, name: str, colour: str) -> "Sighting":
        return replace(self, meanings={**self.meanings, name: colour})

    def _advice(self, usual: str, among_kinds: str) -> str:
        if self.typed:
            return _("{digit}_: what comes next?", digit=self.typed)
        return among_kinds if len(self._wanted) > 1 else usual

    @property
    def _words(self) -> _Words:
        return _OF_BEADS if isinstance(self.ask, BeadsAsk) else _OF_DICE


def _label(name: str) -> str:
    return capitalised(phrases.marked(name))


def _neither(first: str, *rest: str) -> str:
    word = phrases.marked(first)
    return _("{one} nor {other}", one=word, other=_neither(*rest)) if rest else word
