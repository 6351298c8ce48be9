"""A booth's controller. It stands between the visitors and the panel, and hides the menus.

A visit is one ordinary procedure with no sheet, so it leaves nothing for the next. The attract
loop begins no procedure at all: whatever is thrown or shown then cannot be counted or stored.
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import ceil, inf

from rules.asks import Ask
from rules.phrases import _, labelled
from station.booth.buttons import Meaning, Meanings, at_question
from station.booth.scenes import Scenes, Staged
from station.booth.settings import BoothSettings, Scene
from station.booth.staff import TotalsPage, booth_menu
from station.booth.totals import WALKED_OFF, Day
from station.errors import NotStored
from station.keypad.correct_reading import LEARN_KEY, CorrectReadingPage
from station.keypad.entry import BoxEntry
from station.keypad.hints import hint_of
from station.keypad.pages import KeyPage, key_named
from station.keypad.stop import StrictPinPage
from station.play.clerk import Clerk
from station.play.pin import PinGuard
from station.runtime.controller import Controller
from station.runtime.selftest import KeyTest
from station.view.booth import Button, Stage
from station.view.model import Page, RollView, View

STILL_SECONDS = 0.5
"""Each new screen is deaf until the keys have been still for this long, so mashing does nothing."""
ATTRACT_SECONDS = 10.0
RESULT_SECONDS = 10.0
BY_HAND_SECONDS = 8.0
"""A camera that is knocked aside reports no fault. After this long, the buttons may answer."""
PIN_SECONDS = 10.0
WARNING_SECONDS = 10
BIG_BUTTONS = ("yes", "no")
CAPS = {"yes": _("YES"), "no": _("NO")}
STOPPED = _("Back soon. Staff: press * to resume.")


class BoothController(Controller):
    def __init__(self, clerk: Clerk, pin_guard: PinGuard, settings: BoothSettings) -> None:
        super().__init__(clerk, pin_guard)
        self._settings = settings
        self._scenes = Scenes(clerk, settings.scenes)
        self._day = Day(clerk, self._scenes)
        self._pin_page: KeyPage | None = None
        self._staff: KeyPage | None = None
        self._on_show = 0
        """Counts through the scenes while nobody plays."""
        self._following = self.clerk.moment
        self._showing_result = self._by_hand = self._ignoring_presses = False
        self._arrived_at = self._active_at = self._stepped_at = clerk.clock()
        self._pressed_at = -inf
        self.on_tick.append(self._keep_time)

    def press(self, key: str, source: str = "keys") -> None:
        with self.local_input():
            key = key_named(key)
            self._follow()
            still = self.clerk.clock() - self._pressed_at >= STILL_SECONDS
            self._ignoring_presses = self._ignoring_presses and not still
            self.panel.source = source
            try:
                self._route(key, source, still)
            finally:  # Timed from the end, so that a slow disk does not pass for still keys.
                self._pressed_at = self._active_at = self.clerk.clock()

    def badge(self, code: str, source: str = "keys") -> None:
        """Visitors have no badges, and a stray card must not open a menu."""

    def view(self) -> View:
        self._follow()
        view, settings = super().view(), self._settings
        stage = Stage("staff", settings.title, self._day.totals(), one_button=settings.one_button)
        if self._staff_inside() or self.panel.top is self._pin_page:
            showing_totals = isinstance(self.panel.top, TotalsPage)
            return replace(
                view, booth=replace(stage, showing="totals") if showing_totals else stage
            )
        if view.paused:
            stage = replace(stage, showing="closed", scene=_("Stopped"), story=STOPPED)
            return replace(view, roll=RollView(result=view.roll.result), booth=stage)
        meanings = self._meanings()
        buttons = tuple(Button(key, meaning.label) for key, meaning in meanings.items())
        stage = replace(stage, buttons=buttons)
        hint = hint_of(*(labelled(CAPS[button.key], button.label) for button in buttons))
        if view.roll.question or self._showing_result:
            return self._in_play(replace(view, page=replace(view.page, hint=hint)), stage)
        if (staged := self._next_scene()) is None:
            stage = replace(stage, showing="closed", scene=_("Back soon"))
        else:
            scene = staged.scene
            stage = replace(stage, showing="attract", scene=scene.title, story=scene.story)
            stage = replace(stage, throw=staged.throw)
        page = Page("menu", stage.scene, hint, (stage.story or stage.scene,))
        # The last visitor's outcome stays for scripts, which are promised it until the next begins.
        return replace(view, page=page, roll=RollView(result=view.roll.result), booth=stage)

    def _in_play(self, view: View, stage: Stage) -> View:
        page, roll, scene = view.page, view.roll, self._scene_in_play()
        stage = replace(stage, scene=scene.title if scene else roll.title)
        if roll.result:
            ending = getattr(scene.endings, roll.result.tone) if scene else ""
            stage = replace(stage, showing="result", story=ending)
            return replace(view, page=Page("result", hint=page.hint), booth=stage)
        assert roll.question
        if scene and not roll.answered:
            stage = replace(stage, story=scene.story)
            if scene.prompt and page.title == roll.question.ask.prompt:
                page = replace(page, title=scene.prompt)
        if isinstance(self.panel.top, BoxEntry) and self._left_to_the_camera(roll.question.ask):
            page = replace(page, slots=(), text=())
        left = ceil(self._active_at + self._settings.walk_off - self.clerk.clock())
        warning = (
            max(0, left) if left <= min(WARNING_SECONDS, self._settings.walk_off / 2) else None
        )
        return replace(view, page=page, booth=replace(stage, showing="play", resets_in=warning))

    def _route(self, key: str, source: str, still: bool) -> None:
        if key == "pause":  # The safety stop counts on every screen, even a deaf one.
            self.panel.press(key, source)
        elif self._staff_inside():
            if key not in BIG_BUTTONS or isinstance(self.panel.top, KeyTest):
                self.panel.press(key, source)
        elif self.panel.top is self._pin_page:
            self._ignoring_presses = True
            self.panel.press(key, source)
        elif self.clerk.paused:
            if key == "back" and still:
                self._ask_for_pin()
        elif not self._ignoring_presses:
            self._visitor_pressed(key, still)

    def _visitor_pressed(self, key: str, still: bool) -> None:
        meanings, ask, top = self._meanings(), self._ask(), self.panel.top
        if key == "ok" and ask is None:  # So the keypad alone can play, if a button breaks.
            key = "yes"
        if key in BIG_BUTTONS:
            if key in meanings:
                self._ignoring_presses = not meanings[key].repeats
                self._stepped_at = self.clerk.clock()
                meanings[key].act()
        elif key == "back":
            if not (ask and top.press(key)) and still:
                self._ask_for_pin()
        elif ask:
            teaches = (
                isinstance(top, CorrectReadingPage) and key == LEARN_KEY and not top.sighting.query
            )
            if not teaches and (still or not self._left_to_the_camera(ask)):
                self._by_hand = True
                self.panel.press(key, self.panel.source)

    def _meanings(self) -> Meanings:
        if ask := self._ask():
            meanings = at_question(self.panel, ask)
            if isinstance(self.panel.top, CorrectReadingPage):
                return meanings or self._offer_by_hand()
            if not self._left_to_the_camera(ask):
                return meanings
            waited = self.clerk.clock() - self._arrived_at
            return self._offer_by_hand() if waited >= BY_HAND_SECONDS else {}
        if (staged := self._next_scene()) is None:
            return {}
        if self._fitting_the_tray():
            label = _("Play that throw")
        else:
            label = _("Play another") if self._showing_result else _("Play")
        start = {"yes": Meaning(label, partial(self._begin, staged))}
        if self._showing_result or self._fitting_the_tray() or self._settings.one_button:
            return start
        another = Meaning(_("Another scene"), self._show_another, repeats=True)
        return {**start, "no": another} if self._scenes.offered()[1:] else start

    def _offer_by_hand(self) -> Meanings:
        def take_over() -> None:
            self._by_hand = True
            self.panel.go_home()

        return {
            "yes" if self._settings.one_button else "no": Meaning(_("Use the buttons"), take_over)
        }

    def _left_to_the_camera(self, ask: Ask) -> bool:
        watched = self.tray is not None and "camera" not in self._faults
        return watched and ask.shape.is_chance and not self._by_hand

    def _keep_time(self) -> None:
        self._follow()
        self._scenes.all()
        self.fault("booth", self._scenes.problem)
        now, turn = self.clerk.clock(), self.clerk.public_turn
        if self.clerk.paused:  # Each countdown starts afresh when play resumes.
            self._arrived_at = self._active_at = self._stepped_at = now
            self._ignoring_presses = True
        if self._pin_page and self.panel.top is self._pin_page:
            if now - self._pressed_at >= PIN_SECONDS:
                self.panel.close(self._pin_page)
        elif self._staff_inside():
            self._active_at = self._stepped_at = now
        elif turn and now - self._active_at >= self._settings.walk_off:
            with suppress(NotStored):  # It is tried again at the next tick.
                self.clerk.abandon(turn.question_id, WALKED_OFF, referee=True)
        elif turn:
            self._wait_for_one_button(now)
        elif self._showing_result:
            if now - self._arrived_at >= RESULT_SECONDS:
                self._showing_result, self._stepped_at = False, now
        elif now - self._stepped_at >= ATTRACT_SECONDS:
            self._show_another()

    def _wait_for_one_button(self, now: float) -> None:
        waiting = self._meanings().get("no") if self._settings.one_button else None
        if waiting is None or waiting.wait is None:
            self._stepped_at = now
        elif now - self._stepped_at >= waiting.wait:
            self._stepped_at = now
            with suppress(NotStored), self.local_input():
                waiting.act()

    def _follow(self) -> None:
        """Start afresh at each new question or result, whoever brought it about."""
        if (standing := self.clerk.moment) == self._following:
            return
        closing = self.clerk.public_closing
        self._following, self._ignoring_presses, self._by_hand = standing, True, False
        self._arrived_at = self._active_at = self._stepped_at = self.clerk.clock()
        self._showing_result = closing is not None and closing.result is not None
        if closing:
            self._on_show += 1

    def _ask(self) -> Ask | None:
        turn = self.clerk.public_turn
        return turn.progress.question if turn else None

    def _scene_in_play(self) -> Scene | None:
        if turn := self.clerk.public_turn:
            return self._scenes.playing(turn.play.procedure.name, turn.play.given)
        body = self.clerk.closings[False].record.body
        return self._scenes.playing(body.procedure, body.given)

    def _next_scene(self) -> Staged | None:
        offered = self._scenes.offered()
        return self._fitting_the_tray() or (
            offered[self._on_show % len(offered)] if offered else None
        )

    def _fitting_the_tray(self) -> Staged | None:
        """The scene that takes as many dice as someone has just thrown without pressing."""
        early = self.tray.early if self.tray else 0
        offered = self._scenes.offered()
        return next((s for s in offered if (s.throw.kind, s.throw.pieces) == ("dice", early)), None)

    def _show_another(self) -> None:
        self._on_show, self._stepped_at = self._on_show + 1, self.clerk.clock()

    def _begin(self, staged: Staged) -> None:
        self.clerk.begin(staged.play.procedure.name, staged.play.given, referee=False)
        self._on_show = self._scenes.offered().index(staged)

    def _ask_for_pin(self) -> None:
        self._pin_page = StrictPinPage(
            self.panel, self.pin_guard, _("Staff PIN"), self._let_staff_in
        )
        self.panel.open_aside(self._pin_page)

    def _let_staff_in(self) -> None:
        self._staff = booth_menu(self.panel, self._scenes, self._day)
        self.panel.open_aside(self._staff)

    def _staff_inside(self) -> bool:
        return self._staff is not None and self.panel.holds(self._staff)
