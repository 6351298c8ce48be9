"""A doubtful reading on the keys: one press settles the marked piece, and `ok` confirms it all.

`back` takes a press back and, with none left to take, leaves the ordinary key entry showing.
"""

from collections.abc import Callable, Iterable

from rules.answers import read_counts
from rules.asks import BeadsAsk
from rules.errors import BadInput
from rules.phrases import _, capitalised, joined, labelled, marked
from rules.pieces import of_colour
from station.keypad.hints import CHANGE, hint_of
from station.view.model import Page, Spot
from station.vision.reading import Piece
from station.vision.sighting import NOWHERE, Remedy, Sighting

LEARN_KEY = "0"


def spots(pieces: Iterable[tuple[Piece, str, bool]]) -> tuple[Spot, ...]:
    """Pieces as a map, each with its label and whether it is in question."""
    return tuple(
        Spot(piece.box, label, mark) for piece, label, mark in pieces if piece.box != NOWHERE
    )


def in_words(sighting: Sighting) -> str:
    """The answer, as players would say it."""
    if counts := read_counts(sighting.text):
        said = (
            labelled(tally.label, (_("no"), _("yes"))[count] if tally.yes_or_no else str(count))
            for tally, count in zip(sighting.ask.tallies, counts, strict=True)
        )
        return joined(", ", *said)
    if isinstance(sighting.ask, BeadsAsk):
        drawn = sighting.text.split()
        return joined(", ", *(of_colour(drawn.count(each), each) for each in sighting.ask.colours))
    return sighting.text


class CorrectReadingPage:
    def __init__(self, sighting: Sighting, accept: Callable[[Sighting, bool], None]) -> None:
        """`accept` takes the corrected sighting, and whether to keep what it says of colours."""
        self._steps, self._accept = [sighting], accept
        self._dialled: int | None = None

    @property
    def sighting(self) -> Sighting:
        return self._steps[-1]

    @property
    def choices(self) -> list[tuple[str, str]]:
        """Each key that moves on from here, with its label."""
        if query := self.sighting.query:
            return [(remedy.key, remedy.label) for remedy in query.remedies]
        return [("ok", _("Confirm")), *[(LEARN_KEY, _("And remember"))] * self._gives_colours]

    @property
    def buttons(self) -> list[tuple[str, str]]:
        """As `choices`, but a face of two digits is one choice: its keys, with a space between."""
        remedies = self.sighting.query.remedies if self.sighting.query else ()
        found = []
        for remedy in remedies:
            if (after := remedy.apply()).typed and after.query:
                found += [(f"{remedy.key} {each.key}", each.label) for each in after.query.remedies]
            else:
                found.append((remedy.key, remedy.label))
        faces = sorted((each for each in found if each[1].isdigit()), key=lambda each: int(each[1]))
        return [*faces, *(each for each in found if each not in faces)] or self.choices

    @property
    def dialled(self) -> str | None:
        """The label of the remedy that `ok` would apply."""
        return None if self._dialled is None else self.choices[self._dialled][1]

    def show(self) -> Page:
        sighting, query = self.sighting, self.sighting.query
        doubted = query.marked if query else ()
        tray = spots(
            (p, marked(sighting.label(p)), i in doubted) for i, p in enumerate(sighting.pieces)
        )
        doubt = [joined("", capitalised(sighting.doubt), ".")] if sighting.doubt else []
        if query:
            title, text = _("Not sure"), [*doubt, query.advice]
        else:
            title, text = _("Is this right?"), [in_words(sighting), *doubt]
        leave = CHANGE if self._steps[1:] else _("* Key it in")
        hint = hint_of(*self._key_hints(), leave)
        return Page("question", title, hint, tuple(text), spots=tray)

    def press(self, key: str) -> bool:
        query = self.sighting.query
        remedies = query.remedies if query else ()
        dialled, self._dialled = self._dialled, None
        if key in ("back", "no"):
            if not self._steps[1:]:
                return False
            self._steps.pop()
        elif query is None and (key in ("ok", "yes") or (key == LEARN_KEY and self._can_learn)):
            self._accept(self.sighting, key == LEARN_KEY)
        elif key in ("up", "down") and remedies:
            step = 1 if key == "up" else -1
            self._dialled = (min(step, 0) if dialled is None else dialled + step) % len(remedies)
        elif key in ("ok", "yes") and dialled is not None:
            self._apply(remedies[dialled])
        elif remedy := next((each for each in remedies if each.key == key), None):
            self._apply(remedy)
        else:
            raise BadInput(query.advice if query else _("Press # to confirm, or * to change it."))
        return True

    @property
    def _can_learn(self) -> bool:
        return bool(self.sighting.corrections) or self._gives_colours

    @property
    def _gives_colours(self) -> bool:
        of_pieces = any(fix.is_of_colour for fix in self.sighting.corrections)
        return of_pieces or self.sighting.meanings != self._steps[0].meanings

    def _apply(self, remedy: Remedy) -> None:
        """Both digits of a face are one step, so that `back` takes the whole face back."""
        if self.sighting.typed:
            self._steps.pop()
        self._steps.append(remedy.apply())

    def _key_hints(self) -> list[str]:
        choices = self.choices
        if self.dialled:
            return [joined(" ", "#", self.dialled)]
        named = [
            joined(" ", key.replace("ok", "#"), label)
            for key, label in choices
            if key == "ok" or not label[0].isdigit()
        ]
        if len(named) == len(choices):
            return named
        if self.sighting.typed:
            return [_("Press the next digit"), *named]
        how = {"10": _("Press its face (0 is 10)"), "00": _("Press its face (7 is 70)")}
        return [how.get(dict(choices).get("0", ""), _("Press its face")), *named]
