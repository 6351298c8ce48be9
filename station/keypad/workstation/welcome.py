"""The workstation's first page: the jobs in hand, and a box for the next badge."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from rules.phrases import _, joined, labelled
from station.keypad.badge_page import OR_KEY, BadgePage
from station.keypad.countdown import public_jobs, sums_of
from station.keypad.hints import MENU, REFEREE, hint_of
from station.keypad.home import READY, public_owed, time_left
from station.keypad.pages import KeyPage
from station.keypad.shortcuts import Shortcut
from station.keypad.workstation.visitor import greet
from station.play.badges import known_wearer
from station.play.owed import Owed
from station.view.model import Page

if TYPE_CHECKING:
    from station.keypad.panel import Panel

MOST_LISTED = 3


class Welcome:
    def __init__(self, panel: "Panel", menu: Sequence[Shortcut], everything: KeyPage) -> None:
        self._panel, self._menu, self._everything = panel, menu, everything
        self.forget()

    def forget(self) -> None:
        """Drop a half-keyed number."""
        self._box = BadgePage(READY, self.on_badge, (MENU, self._ok), call=_("Tap your badge"))

    def on_badge(self, code: str) -> None:
        self.forget()
        greet(
            self._panel,
            self._menu,
            known_wearer(code, self._panel.clerk.public_sheets),
            self.on_badge,
        )

    def show(self) -> Page:
        page = self._box.show()
        if not self._box.blank:
            return page
        rolls = [owed for owed in public_owed(self._panel) if not owed.seconds]
        if not (jobs := self._jobs()):
            return replace(page, hint=hint_of(MENU, REFEREE), text=(OR_KEY, *self._listed(rolls)))
        job, *others = jobs
        keyed = (
            _("Badge or number: resume, or a new job")
            if job.paused
            else _("Badge or number: pause, or a new job")
        )
        hint = hint_of(keyed, MENU) if job.left else _("# Finish the job")
        also = (labelled(_("Also"), line) for line in self._listed([*others, *rolls]))
        text = (*sums_of(self._panel, job), *also)
        return Page("menu", job.label, hint, text, countdown=job)

    def press(self, key: str) -> bool:
        return self._box.press(key)

    def _ok(self) -> None:
        if ready := [job for job in self._jobs() if not job.left]:
            self._panel.clerk.take(ready[0].id, referee=False)
        else:
            self._panel.open(self._everything)

    def _jobs(self) -> list[Owed]:
        """The next to end comes first."""
        jobs = public_jobs(self._panel)
        return sorted(jobs, key=lambda job: (bool(job.left) and job.paused, job.left))

    def _listed(self, owing: Sequence[Owed]) -> list[str]:
        lines = [joined("", owed.label, " (", time_left(owed), ")") for owed in owing[:MOST_LISTED]]
        if len(owing) > MOST_LISTED:
            lines[-1] = _("and {count} more", count=len(owing) - MOST_LISTED + 1)
        return lines
