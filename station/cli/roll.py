"""`dicestation roll`: short for `play dice.roll formula=…`."""

from typing import Annotated

import typer

from station.cli.options import AsJson
from station.cli.play import Answers, ProfileFolder, play

TAKES_A_LEADING_MINUS = {"ignore_unknown_options": True}
"""Without this, the formula `-d4+5` would be taken for an option."""


def roll(
    formula: Annotated[str, typer.Argument(metavar="FORMULA", help="Such as 2d6+3 or 4d6dl1.")],
    settings: Annotated[list[str] | None, typer.Argument(metavar="[target=N]")] = None,
    answer: Answers = None,
    profile: ProfileFolder = None,
    as_json: AsJson = False,
) -> None:
    """Play a formula with real dice, and store nothing."""
    play("dice.roll", [f"formula={formula}", *(settings or ())], answer, profile, None, as_json)
