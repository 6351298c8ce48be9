"""The `dicestation` command. Each command imports its heavy parts itself, so all start fast."""

import sys

import typer

from rules.errors import BadInput
from station.cli.card import card
from station.cli.check import check
from station.cli.data_folder import backup, export, fairness, restore
from station.cli.flash import flash
from station.cli.games import games
from station.cli.odds import odds
from station.cli.play import play
from station.cli.read import read
from station.cli.roll import TAKES_A_LEADING_MINUS, roll
from station.cli.roster import roster
from station.cli.run import run
from station.cli.selftest import selftest
from station.cli.teach import teach

app = typer.Typer(
    help="Read real dice and beads, run them through a game's rules, and show the outcome.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback()
def _commands() -> None:
    pass


app.command()(run)
app.command()(play)
app.command(context_settings=TAKES_A_LEADING_MINUS)(roll)
app.command()(odds)
app.command()(games)
app.command()(check)
app.command()(teach)
app.command()(read)
app.command()(roster)
app.command()(export)
app.command()(fairness)
app.command()(backup)
app.command()(restore)
app.command()(card)
app.command()(selftest)
app.command()(flash)


def main() -> None:
    try:
        app()
    except BadInput as problem:
        print(problem, file=sys.stderr)
        sys.exit(2)
