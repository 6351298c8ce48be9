"""A form that tries every choice against the rules, and stores nothing until # is pressed.

So the sum is on the screen before the clock starts, an assistant without the skill hears so as
they tap, and only the item cards that would help are listed. No game has to say any of it twice.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any

from rules.arguments import Picked, Who
from rules.effects import OWED, kind_of, name_of
from rules.errors import BadInput
from rules.game import Parameter
from rules.phrases import _
from rules.play import Procedure, Progress
from station.keypad.form import Form, Keep
from station.keypad.hints import BACK, hint_of
from station.keypad.pages import Item, KeyPage, Menu
from station.play.badges import known_wearer
from station.view.model import Page

if TYPE_CHECKING:
    from station.keypad.panel import Panel

MOST_TRIED = 25
"""If this many people in a row are refused, the job has no seat for another."""


class CheckedForm(Form):
    def __init__(
        self, panel: "Panel", procedure: Procedure, preset: Mapping[str, Any], job: str = ""
    ) -> None:
        super().__init__(panel, procedure, preset)
        self._job = job
        self._looked: tuple[object, tuple[list[str], list[Item]]] | None = None

    def last_look(self) -> KeyPage:
        if self._job:
            self._try(self._given)  # A job that is full is refused now, not after the cards.
        return _LastLook(
            self._job or self._procedure.declared.title, self._look, self.begin, self._tap
        )

    def offered(self, parameter: Parameter) -> Mapping[str, str]:
        offered = super().offered(parameter)
        if not self._is_extra(parameter) or self._asks_for_person(parameter):
            return offered
        return {id: name for id, name in offered.items() if self._allows(parameter, id)}

    def _takes_badges(self, parameter: Parameter) -> bool:
        return self._asks_for_person(parameter)

    def _editor(self, parameter: Parameter, keep: Keep) -> KeyPage:
        def try_and_keep(value: Any) -> None:
            if self._is_extra(parameter):
                with self._trying():
                    self._set(parameter, value)
            keep(value)

        return super()._editor(parameter, try_and_keep)

    def _tap(self, code: str) -> None:
        """At the last look, a badge is an assistant's, or the sticker on an item card."""
        id = known_wearer(code, self._panel.clerk.public_sheets)
        for parameter in filter(self._is_extra, self._parameters):
            argument, value = parameter.argument, self._given.get(parameter.name)
            if isinstance(argument, Who) and argument.kind == kind_of(id):
                with self._trying():
                    self._set(parameter, sorted({*(value or ()), id}) if argument.many else id)
                return
        name = name_of(id, self._panel.clerk.public_sheets)
        raise BadInput(_("{name} has no part in this.", name=name))

    def _set(self, parameter: Parameter, value: Any) -> None:
        self._given = {k: v for k, v in self._given.items() if k != parameter.name}
        if value is not None:
            self._given[parameter.name] = value
        elif self._asks_for_person(parameter) and self._refusal(self._given):
            # An assistant has left, and their cards go with them.
            for extra in filter(self._is_extra, self._parameters):
                without = {k: v for k, v in self._given.items() if k != extra.name}
                if not self._refusal(without):
                    self._given = without
                    break

    @contextmanager
    def _trying(self) -> Iterator[None]:
        """Take back a change that turns a sound form into one that the rules refuse."""
        before = dict(self._given)
        yield
        if (refusal := self._refusal(self._given)) and not self._refusal(before):
            self._given = before
            raise BadInput(refusal)

    def _look(self) -> tuple[list[str], list[Item]]:
        """Views are made four times a second, so this is worked out only after a change."""
        state = self._panel.clerk.journal.last_position(), repr(self._given)
        if self._looked is None or self._looked[0] != state:
            pairs = zip(self._parameters, self._settings(), strict=True)
            rows = [item for parameter, item in pairs if self._is_worth_a_row(parameter)]
            self._looked = state, (self._sums(), rows)
        return self._looked[1]

    def _sums(self) -> list[str]:
        if refusal := self._refusal(self._given):
            return [refusal]
        progress = self._try(self._given)
        # Where nothing is left to chance, the lines would give the outcome away before it counts.
        owes = any(e.verb == "create" and kind_of(e.sheet) == OWED for e in progress.effects)
        return list(progress.lines) if progress.question or owes else [_("Ready to start.")]

    def _is_worth_a_row(self, parameter: Parameter) -> bool:
        if not self._is_extra(parameter) or self._given.get(parameter.name):
            return True
        offered = Form.offered(self, parameter)
        tried = islice(offered, MOST_TRIED if self._asks_for_person(parameter) else None)
        return any(self._allows(parameter, id) for id in tried)

    def _is_extra(self, parameter: Parameter) -> bool:
        return isinstance(parameter.argument, Who) and not parameter.required

    def _allows(self, parameter: Parameter, id: str) -> bool:
        assert isinstance(parameter.argument, Picked)
        added = {**self._given, parameter.name: [id] if parameter.argument.many else id}
        return self._refusal(added) in ("", self._refusal(self._given))

    def _refusal(self, given: Mapping[str, Any]) -> str:
        try:
            self._try(given)
        except BadInput as refusal:
            return str(refusal)
        return ""

    def _try(self, given: Mapping[str, Any]) -> Progress:
        sheets = self._panel.clerk.public_sheets
        return self._procedure.begin(given, sheets).replay(sheets)


class _LastLook(Menu):
    def __init__(
        self,
        title: str,
        look: Callable[[], tuple[list[str], list[Item]]],
        begin: Callable[[], None],
        on_badge: Callable[[str], None],
    ) -> None:
        hint = hint_of(_("# Start"), BACK)
        super().__init__(title, lambda: look()[1], done=begin, hint=hint, on_badge=on_badge)
        self._look = look

    def show(self) -> Page:
        return replace(super().show(), text=tuple(self._look()[0]))
