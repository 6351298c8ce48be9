"""Answering the open question. It counts at `ok` or, with quick keys, at its last press."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from rules.answers import spelt, spelt_counts
from rules.asks import Ask, ChanceAsk, ChoiceAsk, DiceAsk, NumberAsk
from rules.errors import BadInput
from rules.phrases import _, capitalised, joined, lowered, marked
from rules.pieces import Group
from station.keypad.hints import BACK, CHANGE, CONFIRM, hint_of, phrases_in
from station.keypad.pages import DIGITS, Item, KeyPage, Menu, NumberPage
from station.view.model import Page, Slot

Submit = Callable[[str], None]
FATE_KEYS = {"1": 1, "2": -1, "0": 0}


def entry_for(ask: Ask, submit: Submit, offer: Submit | None = None) -> KeyPage:
    """`offer` is given each answer as soon as it is whole, and may take it with no `ok`."""
    match ask:
        case ChoiceAsk():
            return ChoiceEntry(ask, submit, offer)
        case NumberAsk():
            return NumberEntry(ask.prompt, ask.low, ask.high, lambda value: submit(str(value)))
        case DiceAsk(tallies=()):
            return _faces_entry(ask, submit, offer)
        case _:
            return _tallies_entry(ask, submit, offer)


def _faces_entry(ask: DiceAsk, submit: Submit, offer: Submit | None) -> KeyPage:
    def spell(values: list[int]) -> str:
        faces = iter(values)
        return spelt(islice(faces, group.count) for group in ask.groups)

    dice = [(label, ask.die_of(g).faces) for g in ask.groups for label in _labels(g, ask)]
    boxes = [InputBox(label, faces[0], faces[-1]) for label, faces in dice]
    return BoxEntry(ask.prompt, boxes, spell, submit, offer, ask.note)


def _labels(group: Group, ask: DiceAsk) -> list[str]:
    if not ask.sides:
        return [group.name] * group.count
    name = capitalised(marked(group.name))
    alone, each = (name, name) if ask.groups[1:] else (f"d{ask.sides}", _("Die"))
    return (
        [alone] if group.count == 1 else [joined(" ", each, str(n + 1)) for n in range(group.count)]
    )


def _tallies_entry(ask: ChanceAsk, submit: Submit, offer: Submit | None) -> KeyPage:
    of = note = ""
    if isinstance(ask, DiceAsk) and ask.kept:
        # Small displays cut the labels and the note short, so the hint says it too.
        of, note = _("new {face}s", face=ask.kept_face), ask.note
    if len(ask.tallies) == 1:  # Under 'Draw 3 beads', a bare 'how many' gets the answer 3.
        of = lowered(ask.tallies[0].label)
    boxes = [InputBox(tally.label, 0, tally.most, tally.yes_or_no, of) for tally in ask.tallies]
    return BoxEntry(ask.prompt, boxes, spelt_counts, submit, offer, note)


@dataclass(frozen=True)
class InputBox:
    label: str
    low: int
    high: int
    yes_or_no: bool = False
    of: str = ""
    """What is being counted, where the hint must say so."""

    @property
    def is_fate(self) -> bool:
        return self.low < 0

    def value_of(self, typed: str) -> int | None:
        """What these digits come to, or None while more are needed."""
        if self.low == 0:  # Ten of a face is so rare that it must not cost every throw a press.
            wants_more = typed.endswith("9") and self.high > 9 * len(typed)
            return None if wants_more else sum(map(int, typed))
        if self.is_fate:
            return FATE_KEYS.get(typed, int(typed))
        if self.high in (10, 100):  # Their highest face is printed as zeros.
            return None if len(typed) < len(str(self.high)) - 1 else int(typed) or self.high
        return None if len(typed) < len(str(self.high)) else int(typed)

    def hint(self, typed: str) -> str:
        if self.yes_or_no:
            return hint_of(_("1 Yes"), _("0 No"))
        if self.low == 0:
            if typed:
                return _("And how many more?")
            return _("Press how many {things}", things=self.of) if self.of else _("Press how many")
        if self.is_fate:
            return hint_of(_("1 Plus"), _("2 Minus"), _("0 Blank"))
        if self.high == 100:
            return _("Tens, then units (00 is 100)")
        if self.high > 10:
            return _("Its face: 7# or 07") if self.high < 100 else _("Its face, then #")
        return _("Press its face (0 is 10)") if self.high == 10 else _("Press its face")

    def shown(self, value: int) -> str:
        if self.is_fate:
            return "-0+"[value + 1]
        return (_("No"), _("Yes"))[value] if self.yes_or_no else str(value)

    @property
    def expected(self) -> str:
        if self.is_fate:
            return _("1 for plus, 2 for minus or 0 for blank")
        return (
            _("1 for yes or 0 for no")
            if self.yes_or_no
            else _("{low} to {high}", low=self.low, high=self.high)
        )


class BoxEntry:
    """One press fills each box and moves on, and `ok` confirms them all."""

    def __init__(
        self,
        title: str,
        boxes: Sequence[InputBox],
        spell: Callable[[list[int]], str],
        submit: Submit,
        offer: Submit | None,
        note: str,
    ) -> None:
        self._text = (note,) if note else ()
        self._title, self._boxes, self._spell = title, boxes, spell
        self._submit, self._offer = submit, offer
        self._values: list[int] = []
        self._typed = ""
        self._dialled: int | None = None

    def show(self) -> Page:
        filled = len(self._values)
        shown = [box.shown(value) for box, value in zip(self._boxes, self._values, strict=False)]
        hint = hint_of(CONFIRM, CHANGE)
        if box := self.box:
            shown.append(self._typed if self._dialled is None else box.shown(self._dialled))
            hint = hint_of(*phrases_in(box.hint(self._typed)), BACK)
        shown += [""] * (len(self._boxes) - len(shown))
        slots = tuple(Slot(b.label, shown[i], i == filled) for i, b in enumerate(self._boxes))
        return Page("question", self._title, hint, self._text, slots=slots)

    def press(self, key: str) -> bool:
        box = self.box
        if key == "back":
            return self._take_back()
        if box is None:
            if key not in ("ok", "yes"):
                raise BadInput(_("Press # to confirm, or * to change it."))
            self._submit(self._spell(self._values))
            return True
        if key in ("yes", "no") and box.low == 0 and (box.high == 1 or key == "no"):
            self._fill(box, int(key == "yes"))
        elif key in DIGITS:
            self._typed, self._dialled = self._typed + key, None
            if (value := box.value_of(self._typed)) is not None:
                self._fill(box, value)
        elif key in ("up", "down"):
            step = 1 if key == "up" else -1
            start = box.low if key == "up" else box.high
            value = start if self._dialled is None else self._dialled + step
            self._dialled = box.low + (value - box.low) % (box.high - box.low + 1)
        elif key == "ok" and self._dialled is not None:
            self._fill(box, self._dialled)
        elif key == "ok" and self._typed and box.low == 1:
            self._fill(box, int(self._typed))
            if self.box is None:
                return self.press("ok")
        else:
            raise BadInput(_("{box} is still empty.", box=box.label))
        if self.box is None and self._offer:
            self._offer(self._spell(self._values))
        return True

    def go_on_from(self, taken_back: "BoxEntry") -> None:
        """Keep all that was keyed for an answer that has been taken back, but for its last box."""
        if taken_back._boxes == self._boxes:
            self._values = taken_back._values[:-1]

    @property
    def box(self) -> InputBox | None:
        """The one to fill next, or None once all are full."""
        return self._boxes[len(self._values)] if len(self._values) < len(self._boxes) else None

    def _fill(self, box: InputBox, value: int) -> None:
        self._typed, self._dialled = "", None
        if not box.low <= value <= box.high:
            raise BadInput(_("{box}: expected {values}.", box=box.label, values=box.expected))
        self._values.append(value)

    def _take_back(self) -> bool:
        if self._typed or self._dialled is not None:
            self._typed, self._dialled = "", None
        elif self._values:
            self._values.pop()
        else:
            return False
        return True


class NumberEntry(NumberPage):
    def show(self) -> Page:
        return replace(super().show(), kind="question")


class ChoiceEntry:
    """A digit marks an option and `ok` confirms it. A secret choice shows no mark."""

    def __init__(self, ask: ChoiceAsk, submit: Submit, offer: Submit | None) -> None:
        self._ask, self._submit, self._offer = ask, submit, offer
        self._chosen: str | None = None
        self._menu = Menu(ask.prompt, self._items)

    def show(self) -> Page:
        page = replace(self._menu.show(), kind="question")
        if self._ask.secret_to:
            rows = tuple(replace(row, current=False, ticked=None) for row in page.rows)
            hint = _("Shield the keys, press a number") if self._chosen is None else _("Chosen.")
            confirm = BACK if self._offer and self._chosen is None else CONFIRM
            return replace(page, rows=rows, hint=hint_of(hint, confirm))
        rows = tuple(
            replace(r, current=r.current or bool(r.ticked), ticked=None) for r in page.rows
        )
        return replace(
            page, rows=rows, hint=hint_of(CONFIRM, CHANGE) if self._chosen else page.hint
        )

    def press(self, key: str) -> bool:
        if key in ("yes", "no") and key in self._ask.names:
            self._submit(key)
        elif key == "back":
            had_chosen, self._chosen = self._chosen is not None, None
            return had_chosen
        elif key in ("ok", "yes"):
            self._menu.press(key)
            if self._chosen is None:
                raise BadInput(_("Press an option's number first."))
            self._submit(self._chosen)
        else:
            self._chosen = None
            if not self._menu.press(key):
                raise BadInput(_("Press an option's number."))
            if self._chosen is not None and self._offer:
                self._offer(self._chosen)
        return True

    def _items(self) -> list[Item]:
        return [
            Item(option.label, self._chooser(option.name), ticked=option.name == self._chosen)
            for option in self._ask.options
        ]

    def _chooser(self, name: str) -> Callable[[], None]:
        def choose() -> None:
            self._chosen = name

        return choose
