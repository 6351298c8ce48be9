"""The `menu` of the configuration: which games and rolls the first page offers."""

from pathlib import Path
from typing import Any

from pydantic import field_validator, model_validator

from rules.errors import BadInput, unknown
from rules.library import GameLibrary
from rules.yamlfile import Settings
from station.keypad.quick import first_pick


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

    @property
    def game(self) -> str:
        return self.play.partition(".")[0]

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
