"""What two big buttons mean at each question. They work the same pages as the keypad does.

`no` steps on or declines, and `yes` accepts. So a booth with one button needs nothing more: there,
waiting presses `no`.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rules.asks import Ask, ChoiceAsk
from rules.phrases import _
from station.keypad.correct_reading import CorrectReadingPage
from station.keypad.entry import BoxEntry, ChoiceEntry, NumberEntry
from station.keypad.panel import Panel

STEP_SECONDS = 1.5
DECIDE_SECONDS = 7.0


class Meaning(NamedTuple):
    label: str
    act: Callable[[], None]
    wait: float | None = None
    """How long a booth with one button waits before it does this by itself."""
    repeats: bool = False
    """Whether a quick second press counts too. Stepping may be quick, but deciding may not."""


Meanings = dict[str, Meaning]


def at_question(panel: Panel, ask: Ask) -> Meanings:
    top, page = panel.top, panel.show()

    def press(*keys: str) -> None:
        for key in keys:
            panel.press(key, panel.source)

    def sends(label: str, *keys: str, wait: float | None = None) -> Meaning:
        return Meaning(label, partial(press, *keys), wait)

    def steps(label: str, key: str) -> Meaning:
        return Meaning(label, partial(press, key), STEP_SECONDS, repeats=True)

    if isinstance(top, CorrectReadingPage):
        if query := top.sighting.query:
            step = steps(_("Next") if top.dialled else _("Say which"), "up")
            dialled = {"yes": sends(top.dialled, "ok")} if top.dialled else {}
            return {**dialled, "no": step} if query.remedies else {}
        wrong = Meaning(_("Wrong"), partial(panel.close, top), DECIDE_SECONDS)
        return {"yes": sends(_("That is right"), "ok"), "no": wrong}
    if isinstance(ask, ChoiceAsk) and ask.names == ["yes", "no"]:
        yes, no = (option.label for option in ask.options)
        return {"yes": sends(yes, "yes"), "no": sends(no, "no", wait=DECIDE_SECONDS)}
    if isinstance(top, BoxEntry) and top.box and top.box.yes_or_no:
        none = sends(_("No, none"), "no", wait=DECIDE_SECONDS)
        return {"yes": sends(_("Yes, there is"), "yes"), "no": none}
    if isinstance(top, ChoiceEntry):
        picked = any(row.current for row in page.rows)
        step = steps(_("Next"), "down")
    elif isinstance(top, BoxEntry | NumberEntry):
        if not any(slot.current for slot in page.slots):
            again = sends(_("Change it"), *["back"] * len(page.slots), wait=DECIDE_SECONDS)
            return {"yes": sends(_("That is right"), "ok"), "no": again}
        # Nothing is dialled at first, so that pressing `yes` again and again makes no roll.
        picked = any(slot.current and slot.value for slot in page.slots)
        step = steps(_("Next") if picked else _("Count"), "up")
    else:
        return {}
    return {"yes": sends(_("This one"), "ok"), "no": step} if picked else {"no": step}
