"""Arguments and fields as the pages need them to draw a form. One description serves both."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from rules.arguments import Argument, Flag, Picked, Whole
from rules.effects import Sheets
from rules.errors import BadInput
from rules.game import Parameter
from rules.library import GameLibrary
from rules.play import Procedure
from station.web.bodies import Body


class FormBody(Body):
    procedure: str
    given: dict[str, Any] = {}  # noqa: RUF012 - pydantic copies defaults


@dataclass(frozen=True)
class Control:
    """One input of a form."""

    name: str
    label: str
    unset: Any
    kind: Literal["number", "one", "many", "flag", "text"]
    low: int | None = None
    high: int | None = None
    options: list[tuple[str, str]] | None = None
    required: bool = False
    default: Any = None


@dataclass(frozen=True)
class OtherRollJson:
    """A procedure that one character begins through its form."""

    procedure: str
    label: str
    heading: str
    actor: str
    """The argument that takes the character."""


def other_rolls(procedures: Iterable[Procedure], library: GameLibrary) -> list[OtherRollJson]:
    return [
        OtherRollJson(
            each.name,
            each.declared.title,
            library.game(each.game).title,
            each.declared.parameters[0].name,
        )
        for each in procedures
    ]


def control(name: str, argument: Argument, options: Mapping[str, str] | None) -> Control:
    """`options` is None for a list that depends on something not yet picked."""
    common = name, argument.label, argument.unset
    if isinstance(argument, Whole):
        return Control(*common, "number", argument.low, argument.high)
    if isinstance(argument, Picked):
        listed = None if options is None else list(options.items())
        return Control(*common, "many" if argument.many else "one", options=listed)
    return Control(*common, "flag" if isinstance(argument, Flag) else "text")


def controls(
    procedure: Procedure, shown: Iterable[Parameter], given: Mapping[str, Any], sheets: Sheets
) -> list[Control]:
    """A procedure's form, as it stands with these arguments filled in."""
    stored: dict[str, Any] = {}
    described = {}
    waiting = False
    for parameter in procedure.declared.parameters:
        name, value = parameter.name, given.get(parameter.name)
        options = None
        if not waiting:
            with suppress(BadInput):
                options = procedure.offered(parameter, stored, sheets)
        plain = control(name, parameter.argument, options)
        described[name] = replace(plain, required=parameter.required, default=parameter.default)
        if isinstance(parameter.argument, Picked):
            picked = value if isinstance(value, list) else [value]
            offered = [pick for pick in picked if isinstance(pick, str) and pick in (options or {})]
            if offered:
                stored[name] = offered if parameter.argument.many else offered[0]
            waiting |= parameter.required and not offered
        elif isinstance(value, int):
            stored[name] = value
    return [described[parameter.name] for parameter in shown]
