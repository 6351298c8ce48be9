"""One box takes the games and settings of another. Its name, PIN and wiring stay its own.

Python games are code, so only their names travel, and what needs one that is absent is left out.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import httpx
from pydantic import Base64Bytes, BaseModel, Field, SecretStr, ValidationError

from rules.effects import slug
from rules.errors import BadInput
from rules.library import GameLibrary, game_name
from rules.yamlfile import LARGEST_FILE, YamlFile
from station.app.config import Config, config_in
from station.app.devices import RunBy
from station.app.game_files import MOST_FILES, GameFiles
from station.app.network import is_loopback
from station.app.scratch_games import FileChange, on_a_copy
from station.app.settings.editor import SavedSettings, SettingsEditor
from station.app.settings.form import Difference, differences, without_line_numbers
from station.app.settings.join_code import JoinCode
from station.app.settings.yaml_edit import edited
from station.disk import write_whole
from station.language.files import FOLDER, checked_name, own_files

ROUTE = "/api/settings/event-copy"
CODE_HEADER = "Join-Code"
CERTIFICATE = "broker.crt"
LARGEST_COPY = 25_000_000
PATIENCE_SECONDS = 10
GAME_FILE = re.compile(r"[^\W_][^/\\:\0]{0,200}\.(yaml|yml|json)", re.IGNORECASE)
SHARED = [
    key
    for key, field in Config.model_fields.items()
    if key in ("mqtt", "discord")
    or not (key in ("name", "web", "gpio") or any(isinstance(m, RunBy) for m in field.metadata))
]
"""Every key but those that belong to one box."""


class EventCopy(BaseModel):
    """What one box hands to another. It holds the passwords, so no page ever gets it."""

    station: str
    settings: dict[str, Any]
    certificate: str | None
    """The broker's, if the settings trust one by its file."""
    files: dict[str, Annotated[str, Field(max_length=LARGEST_FILE)]] = Field(max_length=MOST_FILES)
    python_games: list[str]
    languages: dict[str, str] = {}
    """The organiser's own language files, by name."""
    logo: Base64Bytes | None = None


@dataclass(frozen=True)
class JoinPlan:
    text: str
    settings: list[Difference]
    files: list[FileChange]
    missing: list[str]
    """The Python games that have to be copied by hand."""


def event_copy(config: Config, files: GameFiles, logo: str | None, data: Path) -> EventCopy:
    """`logo` is a picture, in base 64."""
    settings = _revealed(config.model_dump(include={*SHARED}, exclude_unset=True))
    settings.get("look", {}).pop("logo", None)
    certificate = None
    if config.mqtt and isinstance(config.mqtt.tls, Path):
        certificate, settings["mqtt"]["tls"] = YamlFile.read(config.mqtt.tls).text, True
    present = [file for file in files.listed() if file.present]
    return EventCopy(
        station=config.name,
        settings=settings,
        certificate=certificate,
        files={f.name: files.text(f.name, earlier=False) for f in present if f.editable},
        languages={p.name: p.read_text("utf-8", "replace") for p in own_files(data / FOLDER)},
        python_games=[file.name for file in present if not file.editable],
        logo=logo.encode() if logo else None,
    )


def fetch(code: JoinCode) -> EventCopy:
    url, body = f"http://{code.host}:{code.port}{ROUTE}", bytearray()
    headers = {CODE_HEADER: str(code), "Accept-Encoding": "identity"}
    try:
        with (
            httpx.Client(timeout=PATIENCE_SECONDS, trust_env=False) as client,
            client.stream("GET", url, headers=headers) as reply,
        ):
            if reply.status_code == 403:
                raise BadInput("That code has ended. Ask the first box for a new one.")
            for chunk in reply.iter_raw():
                body += chunk
                if len(body) > LARGEST_COPY:
                    raise BadInput(f"The first box has more than {LARGEST_COPY:,} bytes of games.")
        return EventCopy.model_validate_json(body)
    except httpx.HTTPError as error:
        advice = "Check that both boxes are on the same network."
        raise BadInput(f"Cannot reach the first box at {code.host}. {advice}") from error
    except ValidationError as error:
        advice = "Check that its own settings page shows no fault."
        raise BadInput(f"The first box did not give its settings. {advice}") from error


class Joining:
    def __init__(self, editor: SettingsEditor, data: Path, code: JoinCode, name: str) -> None:
        self._editor, self._code, self._name = editor, code, name.strip()
        self._games, self._certificate = data / "games", data.resolve() / CERTIFICATE
        self._languages = data / FOLDER
        self.copy = fetch(code)
        if slug(self._name) == slug(self.copy.station):
            raise BadInput(f"The first box is called {self.copy.station}. Give this its own name.")

    def plan(self, saved: SavedSettings) -> JoinPlan:
        """What joining would change, once it has been tried on a copy of the games folder."""
        copy, files = self.copy, self._editor.game_files
        missing = [name for name in copy.python_games if not (self._games / name).is_file()]
        wanted = _without(copy.files, {game_name(Path(name)) for name in missing})
        own = {f.name for f in files.listed() if f.present and f.editable}
        changes = [FileChange(name, None) for name in sorted(own - wanted.keys())]
        for name, text in wanted.items():
            if name not in own or (self._games / name).read_bytes() != text.encode():
                changes.append(FileChange(name, text.encode()))
        left_out = {game_name(Path(name)) for name in (*missing, *copy.files.keys() - wanted)}
        text = self._text(saved, left_out)
        config = on_a_copy(self._games, partial(_checked, changes, copy.languages, text))
        settings = [*differences(saved.config.model_dump(), config.model_dump())]
        return JoinPlan(text, settings, changes, missing)

    def carry_out(self, seen: str) -> JoinPlan:
        with self._editor.changing(seen) as saved:
            plan = self.plan(saved)
            self._editor.remember(saved)
            if self.copy.certificate:
                write_whole(self._certificate, self.copy.certificate.encode())
            _write_languages(self.copy.languages, self._languages)
            self._editor.game_files.make_all(plan.files)
            self._editor.write(plan.text)
            return plan

    def _text(self, saved: SavedSettings, left_out: set[str]) -> str:
        """This box's settings with the first's in them, less menu lines for `left_out` games."""
        before = _revealed(saved.config.model_dump(exclude_unset=True))
        theirs = {key: value for key, value in self.copy.settings.items() if key in SHARED}
        config = YamlFile.holding("The first box's settings", theirs).load(Config)
        theirs = _revealed(config.model_dump(exclude_unset=True))
        if "look" in theirs:
            theirs["look"].pop("logo", None)
        if config.menu:
            lines = zip(config.menu, theirs["menu"], strict=True)
            theirs["menu"] = [dumped for line, dumped in lines if line.game not in left_out]
        if config.mqtt:
            if is_loopback(config.mqtt.host):  # The broker is on the first box itself.
                theirs["mqtt"]["host"] = str(self._code.host)
            if config.mqtt.tls:
                theirs["mqtt"]["tls"] = str(self._certificate) if self.copy.certificate else True
        own = {key: value for key, value in before.items() if key not in SHARED}
        return edited(saved.text, before, {**own, "name": self._name, **theirs})


def _checked(files: list[FileChange], languages: dict[str, str], text: str, copy: Path) -> Config:
    """The settings in `text`, if a station could start with them and these files."""
    _write_languages(languages, copy.parent / FOLDER)
    for change in files:
        change.try_in(copy)
    GameLibrary(copy).starting_sheets(samples=False)
    with without_line_numbers():
        return config_in(YamlFile("settings", text), copy)


def _write_languages(languages: dict[str, str], folder: Path) -> None:
    for name, text in languages.items():
        write_whole(folder / checked_name(name, text.encode()), text.encode())


def _without(files: dict[str, str], python_games: set[str]) -> dict[str, str]:
    """The game files that do not need those Python games."""

    def needs(name: str) -> set[str]:
        needed = {game_name(Path(name))}
        with suppress(BadInput):
            needed.add(YamlFile(name, files[name]).system())
        return needed

    if not all(map(GAME_FILE.fullmatch, files)):
        raise BadInput("The first box sent a file that is not a YAML game or a table.")
    return {name: text for name, text in files.items() if not needs(name) & python_games}


def _revealed(dumped: Any) -> Any:
    """A model's dump as plain values, with its secrets readable."""
    match dumped:
        case SecretStr():
            return dumped.get_secret_value()
        case dict():
            return {key: _revealed(value) for key, value in dumped.items()}
        case list() | tuple():
            return [_revealed(value) for value in dumped]
        case Path():
            return str(dumped)
    return dumped
