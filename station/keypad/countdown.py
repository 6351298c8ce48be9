"""The page of a job in progress."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rules.effects import Effect
from rules.phrases import _
from station.keypad.hints import BACK, OK, PICK, hint_of
from station.keypad.pages import Item, KeyPage, Menu, confirmation
from station.play.owed import Owed
from station.store.records import Ended, is_a
from station.view.model import Page
from station.view.public_view import with_lengths_now

if TYPE_CHECKING:
    from station.keypad.panel import Panel


def public_jobs(panel: "Panel") -> list[Owed]:
    return [job for job in panel.clerk.owed_lists.jobs if not job.hidden]


def sums_of(panel: "Panel", job: Owed) -> tuple[str, ...]:
    """What the rules said as the job began."""
    sheets = panel.clerk.public_sheets
    began = panel.clerk.journal.record(sheets[job.id]["cause"])
    return with_lengths_now(began, sheets) if is_a(began, Ended) else ()


class Countdown:
    """A job in progress. Its people may pause or abandon it, since an attack can scatter them."""

    def __init__(self, panel: "Panel", owed_id: str) -> None:
        self._panel, self._id = panel, owed_id
        self._menu = Menu("", self._items, done=self._take)

    @property
    def owed(self) -> Owed | None:
        return next((job for job in public_jobs(self._panel) if job.id == self._id), None)

    def show(self) -> Page:
        if (owed := self.owed) is None:
            return Page("menu", _("That job is over"), BACK)
        hint = hint_of(PICK if owed.left else _("# Finish"), BACK)
        text = sums_of(self._panel, owed)
        return replace(self._menu.show(), title=owed.label, hint=hint, text=text, countdown=owed)

    def press(self, key: str) -> bool:
        return self._menu.press(key)

    def has_key(self, digit: str) -> bool:
        return self._menu.has_key(digit)

    def _items(self) -> list[Item]:
        if (owed := self.owed) is None:
            return []
        label, done = (_("Resume"), "Resumed") if owed.paused else (_("Pause"), "Paused")

        def pause() -> None:
            effect = Effect("set", owed.id, "paused", not owed.paused)
            self._panel.clerk.edit([effect], f"{done} {owed.label}")
            self._panel.settle()

        first = Item(label, pause) if owed.left else Item(_("Finish"), self._take)
        if self._panel.confirms_on_countdown:
            confirm = confirmation(first.label, [owed.label], OK, first.action)
            first = Item(first.label, partial(self._panel.open, confirm))
        return [first, Item(_("Abandon"), partial(self._panel.open, self._confirm_abandon(owed)))]

    def _confirm_abandon(self, owed: Owed) -> KeyPage:
        def abandon() -> None:
            self._panel.clerk.edit([Effect("remove", owed.id)], f"Abandoned {owed.label}")
            self._panel.go_home()

        text = [owed.label, _("The time served is lost.")]
        return confirmation(_("Abandon the job?"), text, _("# Abandon"), abandon)

    def _take(self) -> None:
        self._panel.clerk.take(self._id, referee=False)
