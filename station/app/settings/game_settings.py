"""The keys of game files that the settings page offers, such as a bag. Each game names its own."""

from dataclasses import replace
from pathlib import Path

from rules.errors import BadInput, unknown
from rules.library import GameLibrary, game_name
from station.app.game_files import YAML, GameFiles
from station.app.scratch_games import FileChange
from station.app.settings.form import Setting, form_of
from station.app.settings.yaml_edit import Values, edited


class GameSettings:
    """As the games folder is now. While a file there is broken, no game has any."""

    def __init__(self, folder: Path) -> None:
        try:
            library = GameLibrary(folder)
            games, usable = [library.game(name) for name in library.names], True
        except BadInput:
            library = GameLibrary()
            games, usable = [library.game(name) for name in library.names], False
        self.titles = {game.name: game.title for game in games}
        self._rules = {game.name: game.rules for game in games if usable and game.rules.SETTINGS}
        self.values: dict[str, Values] = {
            name: rules.model_dump(mode="json", include={*rules.SETTINGS}, exclude_none=True)
            for name, rules in self._rules.items()
        }

    def forms(self) -> list[Setting]:
        forms = ((form_of(type(rules), name), rules) for name, rules in self._rules.items())
        return [
            replace(form, parts=[part for part in form.parts if part.name in rules.SETTINGS])
            for form, rules in forms
        ]

    def changes(self, wanted: dict[str, Values], files: GameFiles) -> list[FileChange]:
        """What to save so that the games have the `wanted` values."""
        present = (file.name for file in files.listed() if file.present)
        own = {game_name(Path(name)): name for name in present if name.lower().endswith(YAML)}
        changes = []
        for game, values in wanted.items():
            if game not in self.values:
                raise unknown("game with settings", game, self.values)
            for key in values.keys() - {*self._rules[game].SETTINGS}:
                raise unknown(f"setting of {game}", key, self._rules[game].SETTINGS)
            if values != self.values[game]:
                text = files.text(own[game], earlier=False) if game in own else ""
                text = edited(text, self.values[game], values) or "{}\n"
                changes.append(FileChange(own.get(game, f"{game}.yaml"), text.encode()))
        return changes
