"""A booth for tests, on a clock that skips, with the people who come to it."""

from station.booth.controller import BoothController
from station.booth.settings import BoothSettings
from station.keypad.pages import KEYS
from station.play.clerk import Clerk
from station.play.pin import PinGuard
from station.runtime.controller import Tray
from station.store.journal import Journal
from tests.bench import LIBRARY, PIN, Clock, pick

BEADS, COURAGE, STRESS = "Patch the hull", "Hold your nerve", "Force the airlock"
MASHED = [key for key in KEYS if key != "pause"]
"""The keys that a tap can press. The safety stop takes a long hold, or a button of its own."""


class Stand:
    def __init__(self, folder, *, camera=True, library=LIBRARY, **settings):
        self.clock = Clock()
        self._folder, self._camera, self._library = folder, camera, library
        self._settings = BoothSettings.model_validate(settings)
        self._power_on()

    def _power_on(self):
        self.clerk = Clerk(Journal(self._folder, "booth"), self._library, clock=self.clock)
        self.controller = BoothController(self.clerk, PinGuard(PIN, self.clock), self._settings)
        self.controller.tray = Tray(0) if self._camera else None

    def pull_the_plug(self):
        self.clerk.journal.close()
        self._power_on()

    @property
    def view(self):
        return self.controller.view()

    @property
    def stage(self):
        return self.view.booth

    @property
    def buttons(self):
        return {button.key: button.label for button in self.stage.buttons}

    def wait(self, seconds, step=1.0):
        for _ in range(round(seconds / step)):
            self.clock.skip(step)
            self.controller.tick()

    def press(self, *keys):
        """As a person does who looks at the screen in between."""
        for key in keys:
            self.wait(1)
            self.controller.press(key)
        return self.view

    def mash(self, keys, gap=0.12):
        for key in keys:
            self.wait(gap, gap)
            self.controller.press(key)

    def start(self, title):
        while self.stage.showing != "attract":
            self.wait(1)
        self.wait(1)
        while self.stage.scene != title:
            self.controller.press("no")
        self.controller.press("yes")
        return self.view

    def throw(self, text):
        self.wait(3)
        self.controller.answer(text, "camera")
        return self.view

    def as_staff(self, *labels):
        self.press("*", *PIN, "#")
        return pick(self.controller, *labels)

    def leave_the_menu(self):
        while self.stage.showing in ("staff", "totals"):
            self.press("*")

    def plot(self, title):
        return next(plot for plot in self.stage.totals.plots if plot.scene == title)
