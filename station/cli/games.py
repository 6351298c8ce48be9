"""`dicestation games`: what can be played, and with which arguments."""

import inspect
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from rules.errors import BadInput
from station.cli.options import GamesOption

if TYPE_CHECKING:
    from rules.game import Parameter
    from rules.library import GameLibrary
    from rules.play import Procedure

WIDTH = 100


def games(
    name: Annotated[
        str | None, typer.Argument(metavar="[GAME or PROCEDURE]", help="Such as beads.test.")
    ] = None,
    as_yaml: Annotated[
        bool, typer.Option("--yaml", help="Print the game's data file, to copy and change.")
    ] = False,
    folder: GamesOption = None,
) -> None:
    """List the games, one game's procedures, or one procedure's arguments."""
    from rules.library import GameLibrary

    library = GameLibrary(folder)
    wanted = (name or "").strip().lower()
    if as_yaml:
        if not wanted:
            raise BadInput(f"Name the game whose file to print: {', '.join(library.names)}.")
        print(library.game(wanted).file.text, end="")
    elif "." in wanted:
        _describe(library, library.procedure(wanted))
    elif wanted:
        typer.secho(library.game(wanted).title, bold=True)
        _columns([(p.name, f"{_title(p)}: {_usage(p)}") for p in library.procedures(wanted)])
        print("\n`dicestation games PROCEDURE` explains one.")
    else:
        for game in library.names:
            typer.secho(f"{game}: {library.game(game).title}", bold=True)
            _columns([(p.name, _title(p)) for p in library.procedures(game)])
            print()
        print("`dicestation games GAME` adds their arguments.")


def _describe(library: "GameLibrary", procedure: "Procedure") -> None:
    declared = procedure.declared
    typer.secho(f"{procedure.name}: {_title(procedure)}", bold=True)
    if about := inspect.getdoc(declared.rule):
        print(about)
    print()
    _columns([(p.name, _explain(library, procedure, p)) for p in declared.parameters])
    if declared.choices:
        print(f"\nFor `odds --assume`: {', '.join(declared.choices)}")


def _title(procedure: "Procedure") -> str:
    declared = procedure.declared
    notes = ["referee"] * declared.referee + ["when owed"] * (not declared.listed)
    return declared.title + (f" ({', '.join(notes)})" if notes else "")


def _usage(procedure: "Procedure") -> str:
    parameters = procedure.declared.parameters
    return " ".join(p.name if p.required else f"[{p.name}]" for p in parameters) or "no arguments"


def _explain(library: "GameLibrary", procedure: "Procedure", parameter: "Parameter") -> str:
    from rules.arguments import Flag, Picked, Who, Whole
    from rules.library import SampleSheets

    argument, default = parameter.argument, parameter.default
    values = "text"
    if isinstance(argument, Whole):
        values = f"{argument.low} to {argument.high}"
    elif isinstance(argument, Flag):
        values = "yes or no"
    elif isinstance(argument, Who):
        values = f"{'any' if argument.many else 'one'} {argument.kind}, by name"
    elif isinstance(argument, Picked):
        try:
            names = list(procedure.offered(parameter, {}, SampleSheets(library)))
        except BadInput:
            names = []
        some = f"{'any' if argument.many else 'one'} of {', '.join(names)}"
        values = some if names else "depends on the arguments before it"
    if parameter.required:
        return f"{argument.label}: {values}."
    if isinstance(default, bool):
        default = "yes" if default else "no"
    usual = argument.unset if default in (None, "", (), []) else default
    return f"{argument.label}: {values}. Default: {usual}."


def _columns(rows: Sequence[tuple[str, str]]) -> None:
    width = max((len(name) for name, _ in rows), default=0)
    for name, text in rows:
        lead = f"  {name.ljust(width)}  "
        under = " " * len(lead)
        print(textwrap.fill(lead + text, WIDTH, subsequent_indent=under, break_on_hyphens=False))
