"""The first page: who owes a roll, and what can be played."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import field_validator, model_validator

from rules.effects import Effect
from rules.errors import BadInput, unknown
from rules.library import DICE, GameLibrary
from rules.phrases import _, joined
from rules.yamlfile import Settings
from station.keypad.favourites import favourite_items, recent_items
from station.keypad.form import Form
from station.keypad.hints import BACK, OK, PICK, REFEREE, hint_of, phrases_in
from station.keypad.pages import SPARE_KEY, Item, KeyPage, LazyItems, Menu
from station.keypad.quick import QuickForm, first_pick, quick_items
from station.play.badges import known_wearer
from station.play.owed import Owed
from station.play.players import owers
from station.store.records import Ended, is_a
from station.view.model import Page
from station.view.public_view import with_lengths_now

if TYPE_CHECKING:
    from station.keypad.panel import Panel


READY = _("Ready")


class Shortcut(Settings):
    """A line of the configured menu: a game, or a procedure with some arguments already set."""

    play: str
    label: str = ""
    given: dict[str, Any] = {}  # noqa: RUF012 - pydantic copies defaults
    quick: bool = False
    """A line for each character, whose last pick starts the roll."""

    @model_validator(mode="before")
    @classmethod
    def _from_bare_name(cls, data: Any) -> Any:
        return {"play": data} if isinstance(data, str) else data

    @field_validator("play")
    @classmethod
    def _in_lower_case(cls, play: str) -> str:
        return play.strip().lower()

    def check(self, games: Path | None) -> None:
        """Refuse a misspelt name. A game whose own file is broken shows as a fault instead."""
        if (library := library_unless_broken(games, self.play)) is None:
            return
        if self.quick:
            first_pick(library.procedure(self.play), self.given)
        if "." not in self.play:
            library.game(self.play)
            return
        names = [parameter.name for parameter in library.procedure(self.play).declared.parameters]
        for name in self.given:
            if name not in names:
                raise unknown(f"argument of {self.play}", name, names)


def library_unless_broken(games: Path | None, play: str) -> GameLibrary | None:
    game = play.strip().lower().partition(".")[0]
    try:
        library = GameLibrary(games)
        if game in library.names:
            library.game(game)
    except BadInput:
        return None
    return library


def home(
    panel: "Panel", menu: Sequence[Shortcut], title: str = READY, back: str = REFEREE
) -> KeyPage:
    def lines(shortcut: Shortcut) -> list[Item]:
        if shortcut.quick:
            return quick_items(panel, shortcut.play, shortcut.given, shortcut.label)
        return [_shortcut_item(panel, shortcut)]

    @panel.cached
    def rolls() -> list[Item]:
        shortcuts = menu or [Shortcut(play=name) for name in panel.clerk.library.names]
        if len(shortcuts) == 1 and "." not in shortcuts[0].play:
            return procedure_items(panel, shortcuts[0].play)
        return [item for each in shortcuts for item in lines(each)]

    def items() -> Sequence[Item]:
        owed, others = public_owed(panel), rolls()

        def item(n: int) -> Item:
            return owed_item(panel, owed[n]) if n < len(owed) else others[n - len(owed)]

        return LazyItems(len(owed) + len(others), item)

    def on_badge(code: str) -> None:
        """A badge goes to its wearer's owed roll, or else starts the menu's first procedure."""
        for owed in owed_by(panel, known_wearer(code, panel.clerk.public_sheets)):
            return go_to(panel, owed)
        if not menu or "." not in menu[0].play:
            raise BadInput(_("Pick a roll first, then tap the badge."))
        _shortcut_item(panel, menu[0]).action()
        return panel.badge(code, panel.source)

    listed = Menu(title, items, hint=hint_of(PICK, back), on_badge=on_badge)
    return _QuickHome(panel, listed) if panel.quick_menus else listed


class _QuickHome:
    """The first page with quick keys, whose spare key leads to the favourites."""

    def __init__(self, panel: "Panel", menu: Menu) -> None:
        self._panel, self._menu, self.on_badge = panel, menu, menu.on_badge

    def show(self) -> Page:
        page = self._menu.show()
        *onward, back = phrases_in(page.hint, but=PICK)
        back = _("* Signed in") if self._panel.sign_in.is_open else back
        return replace(page, hint=hint_of(*onward, joined(" ", SPARE_KEY, _("Dice")), back))

    def press(self, key: str) -> bool:
        if key != SPARE_KEY:
            return self._menu.press(key)
        panel, again = self._panel, self._panel.again
        repeat = (lambda: panel.open(again())) if again else None
        hint = hint_of(_("# Last roll again"), BACK) if again else ""
        panel.open(Menu(_("Dice"), procedure_items(panel, DICE), done=repeat, hint=hint))
        return True


def procedure_items(panel: "Panel", game: str, *, referee: bool = False) -> list[Item]:
    procedures = [
        Item(
            procedure.declared.title,
            _form_kind(panel)(panel, procedure, referee=referee).open,
        )
        for procedure in panel.clerk.library.procedures(game)
        if procedure.declared.listed and (referee or not procedure.declared.referee)
    ]
    if game == DICE:
        return [*favourite_items(panel), *procedures, *recent_items(panel)]
    return procedures


def game_item(panel: "Panel", game: str, label: str = "", *, referee: bool = False) -> Item:
    title = label or panel.clerk.library.game(game).title
    return Item(
        title, lambda: panel.open(Menu(title, procedure_items(panel, game, referee=referee)))
    )


def _shortcut_item(panel: "Panel", shortcut: Shortcut) -> Item:
    if "." not in shortcut.play:
        return game_item(panel, shortcut.play, shortcut.label)
    procedure = panel.clerk.library.procedure(shortcut.play)
    form = _form_kind(panel)(panel, procedure, shortcut.given)
    return Item(shortcut.label or procedure.declared.title, form.open)


def _form_kind(panel: "Panel") -> type[Form]:
    return QuickForm if panel.quick_menus else Form


def public_owed(panel: "Panel") -> Sequence[Owed]:
    return panel.clerk.owed_lists.public


def public_jobs(panel: "Panel") -> list[Owed]:
    return [job for job in panel.clerk.owed_lists.jobs if not job.hidden]


def owed_by(panel: "Panel", who: str) -> list[Owed]:
    return [owed for owed in public_owed(panel) if who in owers(owed, panel.clerk)]


def owed_item(panel: "Panel", owed: Owed) -> Item:
    return Item(owed.label, partial(go_to, panel, owed), time_left(owed))


def sums_of(panel: "Panel", job: Owed) -> tuple[str, ...]:
    """What the rules said as the job began."""
    sheets = panel.clerk.public_sheets
    began = panel.clerk.journal.record(sheets[job.id]["cause"])
    return with_lengths_now(began, sheets) if is_a(began, Ended) else ()


def time_left(owed: Owed) -> str:
    """In whole minutes, so that a countdown does not wear the e-ink out."""
    if not owed.left:
        return _("ready") if owed.seconds else _("owed")
    return _("paused") if owed.paused else _("{count} min", count=-(-owed.left // 60))


def go_to(panel: "Panel", owed: Owed) -> None:
    clerk = panel.clerk
    if owed.seconds:
        panel.open(Countdown(panel, owed.id))
    elif clerk.library.procedure(clerk.public_sheets[owed.id]["procedure"]).declared.referee:
        panel.as_referee(partial(clerk.take, owed.id, referee=True))
    else:
        clerk.take(owed.id, referee=False)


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
        label = _("Resume") if owed.paused else _("Pause")

        def pause() -> None:
            effect = Effect("set", owed.id, "paused", not owed.paused)
            self._panel.clerk.edit([effect], f"{label}d {owed.label}")
            self._panel.settle()

        first = Item(label, pause) if owed.left else Item(_("Finish"), self._take)
        if self._panel.confirms_on_countdown:
            hint = hint_of(OK, BACK)
            confirm = Menu(first.label, [], text=[owed.label], done=first.action, hint=hint)
            first = Item(first.label, partial(self._panel.open, confirm))
        return [first, Item(_("Abandon"), partial(self._panel.open, self._confirm_abandon(owed)))]

    def _confirm_abandon(self, owed: Owed) -> KeyPage:
        def abandon() -> None:
            self._panel.clerk.edit([Effect("remove", owed.id)], f"Abandoned {owed.label}")
            self._panel.go_home()

        text = [owed.label, _("The time served is lost.")]
        return Menu(
            _("Abandon the job?"), [], text=text, done=abandon, hint=hint_of(_("# Abandon"), BACK)
        )

    def _take(self) -> None:
        self._panel.clerk.take(self._id, referee=False)
