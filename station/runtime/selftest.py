"""The self-test: how each part is doing, and what to check if it is not.

It knows no part by name. A part passes once it calls `link.working()`, and fails with its own
message. One that can do more, such as light every dot, does so when `link.take_test()` says.
Nothing here waits, so play goes on.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal

from station.keypad.pages import KEYPAD_NAMES, Item, Menu
from station.view.model import Page

if TYPE_CHECKING:
    from station.keypad.panel import Panel
    from station.runtime.link import Link

LEAST_SECONDS = 2.0
"""Every part gets this long to take up the test, or to try again after a fault."""
MOST_SECONDS = 20.0
SILENT = "It has not answered. Check that it is plugged in and has power."
PRINTED_AS = {name: mark for mark, name in KEYPAD_NAMES.items()}


@dataclass(frozen=True)
class Finding:
    part: str
    verdict: Literal["testing", "OK", "check", "FAULT"]
    """`check` is for a part that cannot answer back, so that only a person can tell."""
    advice: str = ""


class SelfTest:
    def __init__(self, links: Sequence["Link"], clock: Callable[[], float]) -> None:
        self._links, self._clock = links, clock
        self.start()

    def start(self) -> None:
        self._began = self._clock()
        for link in self._links:
            link.ask_for_test()

    def findings(self) -> list[Finding]:
        return [self._finding(link) for link in self._links]

    def _finding(self, link: "Link") -> Finding:
        waited = self._clock() - self._began
        trouble, expected = link.trouble, link.expected
        if waited < LEAST_SECONDS or (expected is None and not trouble and waited < MOST_SECONDS):
            return Finding(link.name, "testing")
        if trouble or expected is None:
            return Finding(link.name, "FAULT", trouble or SILENT)
        return Finding(link.name, "check" if expected else "OK", expected)


class KeyTest:
    """Names each key as it is pressed, so that a dead or crossed wire shows."""

    SHOWN = 14

    def __init__(self, *, can_leave: bool = True) -> None:
        self._can_leave = can_leave
        self.outlasts_a_stop = not can_leave
        """The `selftest` command tries the `pause` key too, and must hear the keys after it."""
        self.pressed: list[str] = []

    def show(self) -> Page:
        names = " ".join(PRINTED_AS.get(key, key) for key in self.pressed[-self.SHOWN :])
        hint = "* twice: Back" if self._can_leave else ""
        return Page("menu", "Try the keys", hint, (names or "Press each key in turn.",))

    def press(self, key: str) -> bool:
        self.pressed.append(key)
        return not (self._can_leave and self.pressed[-2:] == ["back", "back"])


def self_test_item(panel: "Panel", links: Sequence["Link"]) -> Item:
    return Item("Self-test", lambda: panel.open(_menu(panel, SelfTest(links, panel.clerk.clock))))


def _menu(panel: "Panel", test: SelfTest) -> Menu:
    def explain(finding: Finding) -> None:
        advice = finding.advice or ("It answers." if finding.verdict == "OK" else "Wait a moment.")
        title = f"{finding.part}: {finding.verdict}"
        panel.open(Menu(title, [], text=[advice], hint="* Back"))

    def items() -> list[Item]:
        parts = [Item(f.part, partial(explain, f), f.verdict) for f in test.findings()]
        return [*parts, Item("Try the keys", lambda: panel.open(KeyTest()))]

    return Menu("Self-test", items, done=test.start, hint="Number: details   # Again   * Back")
