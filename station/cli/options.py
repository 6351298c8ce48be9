"""Arguments and options that several commands share."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from rules.errors import BadInput, quoted

ProcedureName = Annotated[
    str, typer.Argument(metavar="PROCEDURE", help="Such as beads.test. See `dicestation games`.")
]
GivenArguments = Annotated[
    list[str] | None,
    typer.Argument(metavar="[NAME=VALUE]...", help="Its arguments. Lists are comma separated."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON only.")]
GamesOption = Annotated[
    Path | None,
    typer.Option("--games", exists=True, file_okay=False, help="A folder of your own game files."),
]


def pairs(settings: Iterable[str] | None) -> dict[str, str]:
    given: dict[str, str] = {}
    for setting in settings or ():
        name, equals, value = setting.partition("=")
        name = name.strip().lower()
        if not equals:
            raise BadInput(f"Expected NAME=VALUE, not {quoted(setting)}.")
        if name in given:
            raise BadInput(f"{name} is given twice.")
        given[name] = value
    return given


def print_json(value: object) -> None:
    print(json.dumps(value))
