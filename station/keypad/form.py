"""Setting a procedure's arguments from the keys: each required one in turn, then a last look."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from rules.arguments import Flag, FormulaText, Picked, Text, Who, Whole
from rules.effects import CHARACTER, kind_of, name_of
from rules.errors import BadInput
from rules.game import Parameter
from rules.phrases import _, capitalised, joined, marked
from rules.play import Procedure
from station.keypad.badge_page import BadgePage
from station.keypad.formula import throw_builder
from station.keypad.hints import BACK, hint_of
from station.keypad.pages import ROWS_PER_PAGE, Item, KeyPage, Menu, NumberPage
from station.play.badges import known_wearer
from station.play.locations import is_here

if TYPE_CHECKING:
    from station.keypad.panel import Panel

Keep = Callable[[Any], None]


def _can_be_keyed(parameter: Parameter) -> bool:
    return isinstance(parameter.argument, FormulaText) or not isinstance(parameter.argument, Text)


class Form:
    def __init__(
        self,
        panel: "Panel",
        procedure: Procedure,
        preset: Mapping[str, Any] | None = None,
        *,
        referee: bool = False,
    ) -> None:
        self._panel, self._procedure, self._referee = panel, procedure, referee
        self._preset = dict(preset or {})
        for parameter in procedure.declared.parameters:
            named, argument = self._preset.get(parameter.name), parameter.argument
            if named and isinstance(argument, Who) and not argument.many:
                self._preset[parameter.name] = self._id_of(str(named), argument)
        self._given = dict(self._preset)
        self._parameters = [
            parameter
            for parameter in procedure.declared.parameters
            if parameter.name not in self._preset and _can_be_keyed(parameter)
        ]
        self._required = [parameter for parameter in self._parameters if parameter.required]

    def _id_of(self, named: str, argument: Who) -> str:
        """A name that finds nobody stays as it is, and is refused when the form is used."""
        clerk = self._panel.clerk
        table = clerk.library.table(self._procedure.game, clerk.public_sheets)
        try:
            return argument.pick(argument.label, named, table, {})
        except BadInput:
            return named

    def open(self) -> None:
        self._given = dict(self._preset)
        self._go_on(0)

    def page(self, asked: int = 0) -> KeyPage:
        """The page to show once the first `asked` required arguments are set."""
        if asked == len(self._required):
            return self.last_look()
        return self._editor(self._required[asked], partial(self._keep, asked))

    def _keep(self, asked: int, value: Any) -> None:
        """Later arguments are dropped, since they may not suit this one."""
        earlier = {p.name: self._given[p.name] for p in self._required[:asked]}
        self._given = {**self._preset, **earlier, self._required[asked].name: value}
        self._go_on(asked + 1)

    def _go_on(self, asked: int) -> None:
        self._panel.open(self.page(asked))

    def last_look(self) -> KeyPage:
        title = self._procedure.declared.title
        text = () if self._parameters else (_("Ready to start."),)
        return Menu(
            title, self._settings, text=text, done=self.begin, hint=hint_of(_("# Start"), BACK)
        )

    def _settings(self) -> list[Item]:
        return [
            Item(parameter.argument.label, partial(self._change, parameter), self._shown(parameter))
            for parameter in self._parameters
        ]

    def begin(self) -> None:
        self._panel.clerk.begin(self._procedure.name, self._given, referee=self._referee)
        self._panel.began(again=None if self._referee else self.last_look)

    def _change(self, parameter: Parameter) -> None:
        def keep(value: Any) -> None:
            self._given[parameter.name] = value
            if value is None:
                del self._given[parameter.name]
            self._panel.close(editor)

        if isinstance(parameter.argument, Flag):
            self._given[parameter.name] = not self._given.get(parameter.name, parameter.default)
        else:
            editor = self._editor(parameter, keep)
            self._panel.open(editor)

    def _editor(self, parameter: Parameter, keep: Keep) -> KeyPage:
        argument = parameter.argument
        if isinstance(argument, Whole):
            clear = None if parameter.required else partial(keep, None)
            return NumberPage(argument.label, argument.low, argument.high, keep, clear)
        if isinstance(argument, FormulaText):
            return throw_builder(self._panel.open, keep)
        if not isinstance(argument, Picked):
            answers = [Item(_("Yes"), partial(keep, True)), Item(_("No"), partial(keep, False))]
            return Menu(argument.label, answers)
        if argument.many:
            return self._ticklist(parameter, keep)
        return self._list(parameter, keep)

    def _list(self, parameter: Parameter, keep: Keep) -> KeyPage:
        label = parameter.argument.label

        def by_badge(code: str) -> None:
            keep(self._wearer(parameter, code))

        def items() -> list[Item]:
            rows = [Item(s, partial(keep, name)) for name, s in self.offered(parameter).items()]
            if not parameter.required:
                rows.insert(0, Item(capitalised(self._unset(parameter)), partial(keep, None)))
            return rows

        on_badge = by_badge if isinstance(parameter.argument, Who) else None
        listed = Menu(label, self._panel.cached(items), on_badge=on_badge)
        if not self._takes_badges(parameter):
            return listed
        return BadgePage(label, by_badge, (_("# List"), partial(self._panel.open, listed)))

    def _takes_badges(self, parameter: Parameter) -> bool:
        """Keying four digits is quicker than paging through sixty names."""
        offered, sheets = self.offered(parameter), self._panel.clerk.public_sheets
        badged = sum("badge" in sheets.get(id, {}) for id in offered)
        return self._asks_for_person(parameter) and badged > ROWS_PER_PAGE

    def _asks_for_person(self, parameter: Parameter) -> bool:
        return isinstance(who := parameter.argument, Who) and who.kind == CHARACTER and not who.many

    def _ticklist(self, parameter: Parameter, keep: Keep) -> Menu:
        ticked = list(self._given.get(parameter.name, ()))
        offered = self.offered(parameter)

        def toggle(name: str) -> None:
            if name in ticked:
                ticked.remove(name)
            else:
                ticked.append(name)

        def by_badge(code: str) -> None:
            toggle(self._wearer(parameter, code))

        return Menu(
            parameter.argument.label,
            lambda: [Item(s, partial(toggle, n), ticked=n in ticked) for n, s in offered.items()],
            done=lambda: keep(list(ticked)),
            on_badge=by_badge if isinstance(parameter.argument, Who) else None,
        )

    def _wearer(self, parameter: Parameter, code: str) -> str:
        assert isinstance(parameter.argument, Who)
        sheets = self._panel.clerk.public_sheets
        if kind_of(id := known_wearer(code, sheets)) != parameter.argument.kind:
            kind = marked(parameter.argument.kind)
            raise BadInput(_("{name} is not a {kind}.", name=name_of(id, sheets), kind=kind))
        return id

    def offered(self, parameter: Parameter) -> Mapping[str, str]:
        sheets, station = self._panel.clerk.public_sheets, self._panel.clerk.journal.station
        offered = self._procedure.offered(parameter, self._given, sheets)
        return {id: s for id, s in offered.items() if self._referee or is_here(id, sheets, station)}

    def _shown(self, parameter: Parameter) -> str:
        if parameter.name not in self._given:
            return self._unset(parameter)
        return self._spelt(parameter, self._given[parameter.name])

    def _unset(self, parameter: Parameter) -> str:
        default = parameter.default
        has_default = default is not None and default != ()
        return self._spelt(parameter, default) if has_default else parameter.argument.unset

    def _spelt(self, parameter: Parameter, value: Any) -> str:
        """In the words of its menu, and never by its stored name."""
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        if isinstance(value, list | tuple):
            return joined(", ", *(self._spelt(parameter, each) for each in value)) or _("none")
        if isinstance(parameter.argument, Who) and value in self._panel.clerk.public_sheets:
            return name_of(value, self._panel.clerk.public_sheets)
        return self.offered(parameter).get(value, str(value))
