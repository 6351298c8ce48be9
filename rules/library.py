"""The library of games: the shipped ones, and an organiser's own folder.

In that folder, `beads.yaml` replaces top-level keys of the shipped file, `mine.yaml` with
`system: beads` reuses a game with other data, and `mine.py` is a new game. Python files are
trusted code, and load from disk only. `tables.yaml` and every `.json` file hold result tables.

A library reads its files once, so its games never change under a play. Reloading is a new library.
"""

import hashlib
import importlib
import re
import sys
from collections import ChainMap
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from rules.arguments import Argument, Flag, Text
from rules.effects import CHARACTER, Effect, Fields, Sheets, apply, field_key, sheet_id, slug
from rules.errors import BadInput, unknown
from rules.game import Declared, Game, Rules
from rules.games import SHIPPED
from rules.play import Procedure, blaming_the_rules
from rules.sheet import Ledger
from rules.spelling import keeping, spellings
from rules.table import Run, Table
from rules.yamlfile import YamlFile

SHIPPED_FOLDER = Path(__file__).parent / "games"
TABLES = "tables"
DICE = "dice"
PLAIN_ROLL = f"{DICE}.roll"
"""The procedure that rolls any formula."""
BUILT_IN = (*SHIPPED, TABLES)
EVERY_SHEET: Mapping[str, Argument] = {
    "name": Text("Name"),
    "badge": Text("Badge"),
    "note": Text("Note"),
}


@dataclass(frozen=True)
class LoadedGame:
    """A game's procedures with one set of data."""

    name: str
    game: Game[Any]
    rules: Rules
    file: YamlFile

    @property
    def title(self) -> str:
        return self.rules.title or self.game.title

    @cached_property
    def declared(self) -> Mapping[str, Declared]:
        named = self.game.from_data(self.rules)
        is_reused = self.name != self.game.name
        return named if named and is_reused else {**self.game.declared, **named}

    @cached_property
    def character_fields(self) -> Mapping[str, Argument]:
        return self.game.fields(self.rules).get(CHARACTER, {})


class GameLibrary:
    def __init__(self, folder: Path | None = None, only: Collection[str] | None = None) -> None:
        """With `only`, the folder's other games are left unread."""
        self._folder = folder
        self._loaded: dict[str, LoadedGame] = {}
        self._shipped = {name: YamlFile.read(SHIPPED_FOLDER / f"{name}.yaml") for name in SHIPPED}
        self._own = _own_files(folder, only, ".yaml", ".yml")
        self._code = _own_files(folder, only, ".py")
        for name, file in self._code.items():
            if name in BUILT_IN:
                raise BadInput(f"{file.name}: '{name}' is a shipped game. Give yours another name.")
        self.table_faults: list[str] = []
        """What is wrong with each result table that has been left out."""
        if (exports := _own_paths(folder, only, ".json")) or TABLES in self._own:
            from rules.table_files import gathered

            tables, self.table_faults = gathered(self._own.pop(TABLES, None), exports)
            self._own |= {TABLES: tables} if tables else {}

    @property
    def own_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self._code, *self._own]))

    @property
    def names(self) -> tuple[str, ...]:
        """In the order of the menus. `dice` is last, so that it moves no other game's number."""
        return tuple(dict.fromkeys([*SHIPPED, *self.own_names, DICE]))

    @cached_property
    def version(self) -> str:
        """A digest of every game's code and data: equal versions play alike."""
        digest = hashlib.sha256(repr(self.data).encode())
        for path in sorted(SHIPPED_FOLDER.rglob("*.py")):
            digest.update(path.read_bytes())
        for file in self._code.values():
            digest.update(file.text.encode())
        return digest.hexdigest()[:8]

    @property
    def data(self) -> dict[str, dict[str, str]]:
        """The text of every YAML file, to be stored with a play and given to `with_data`."""
        return {
            "shipped": {name: file.text for name, file in self._shipped.items()},
            "own": {name: file.text for name, file in self._own.items()},
        }

    def with_data(self, data: Mapping[str, Mapping[str, str]]) -> "GameLibrary":
        """Today's code with the numbers that a play began under."""
        library = GameLibrary(self._folder)
        library._shipped |= {name: YamlFile(name, text) for name, text in data["shipped"].items()}
        library._own = {name: YamlFile(name, text) for name, text in data["own"].items()}
        return library

    def game(self, name: str) -> LoadedGame:
        if name not in self._loaded:
            if name not in self.names:
                if name == TABLES and self.table_faults:
                    raise BadInput("\n".join(self.table_faults))
                raise unknown("game", name, self.names)
            with blaming_the_rules():
                self._loaded[name] = self._load(name)
        return self._loaded[name]

    def procedures(self, game: str) -> list[Procedure]:
        return [
            Procedure(f"{game}.{name}", declared, self._rules_of)
            for name, declared in self.game(game).declared.items()
        ]

    def procedure(self, name: str) -> Procedure:
        wanted = name.strip().lower().replace("_", "-")
        game = wanted.partition(".")[0]
        games = [game] if game in (*self.names, TABLES) else self.names
        known = {each.name: each for game in games for each in self.procedures(game)}
        if wanted not in known:
            raise unknown("procedure", name, known)
        return known[wanted]

    @cached_property
    def fields(self) -> dict[str, dict[str, tuple[str, Argument]]]:
        """For each kind of sheet, its fields and the last game that declares each."""
        return {
            kind: {field: declarers[-1] for field, declarers in fields.items()}
            for kind, fields in self._declarers.items()
        }

    @cached_property
    def disabling_flags(self) -> dict[str, str]:
        """The fields that put a sheet of any kind out of use, each with its label."""
        return {
            field: argument.label
            for fields in self._declarers.values()
            for field, declarers in fields.items()
            for _, argument in declarers
            if isinstance(argument, Flag) and argument.disables
        }

    def is_progress(self, kind: str, field: str) -> bool:
        return field in self.fields[kind] and self.fields[kind][field][1].progress

    @cached_property
    def job_kinds(self) -> frozenset[str]:
        """The kinds of sheet that games declare as their jobs."""
        return frozenset(filter(None, (self.game(name).game.job_kind for name in self.names)))

    @cached_property
    def bags(self) -> tuple[tuple[str, ...], ...]:
        """The colours of each different bag that the games draw from."""
        bags = filter(None, (self.game(name).rules.bead_colours() for name in self.names))
        return tuple(dict.fromkeys(bags))

    def table(self, game: str, sheets: Sheets) -> Table[Any]:
        """A table to look at sheets through. Nothing that is done on it is kept."""
        return Table(Run(Ledger(sheets, {}), (), self._rules_of, ""), game)

    def parse_field(self, kind: str, field: str, value: object, sheets: Sheets) -> tuple[str, Any]:
        """A field's stored name and value. Characters may hold fields that no game declares."""
        if kind not in self.fields:
            raise unknown("kind of sheet", kind, self.fields)
        name = field_key(field)
        known = {key: [(self.names[0], argument)] for key, argument in EVERY_SHEET.items()}
        known |= self._declarers[kind]
        if name not in known:
            if kind != CHARACTER or not name:
                raise unknown(f"field of a {kind}", field, known)
            if isinstance(value, int | None):
                return name, value
            known[name] = [(self.names[0], Text(field))]
        if value is None:
            return name, None
        refusals = []
        for game, argument in reversed(known[name]):  # A value need suit only one of its games.
            try:
                with blaming_the_rules():
                    return name, argument.parse(name, value, self.table(game, sheets), {})
            except BadInput as refusal:
                refusals.append(refusal)
        raise refusals[0]

    def starting_sheets(self, *, samples: bool) -> Sheets:
        """What the game files put on the table before any record. Checks every game."""
        entries = [
            (loaded, section, kind, name)
            for section in (("sheets", "samples") if samples else ("sheets",))
            for loaded in map(self.game, self.names)
            for kind, listed in getattr(loaded.rules, section).items()
            for name in listed
        ]
        sheets: dict[str, Fields] = {}
        # A job may name another job, or a gauge, that is further down its file.
        ahead: dict[str, Fields] = {
            sheet_id(slug(kind), name): {"name": name}
            for _, _, kind, name in entries
            if slug(kind) != CHARACTER
        }
        for entry in entries:
            apply(sheets, self._starting_sheet(*entry, ChainMap(sheets, ahead)))
        for effect in keeping(spellings(self._named_skills()), sheets):
            apply(sheets, effect)
        return sheets

    def _named_skills(self) -> Iterator[str]:
        for loaded in map(self.game, self.names):
            yield from loaded.rules.named_skills()
            for section in (loaded.rules.samples, loaded.rules.sheets):
                for kind, listed in section.items():
                    for fields in listed.values() if slug(kind) == CHARACTER else ():
                        yield from (f for f in fields or () if self.is_specialty(field_key(f)))

    def is_specialty(self, field: str) -> bool:
        """Whether a character's field is the organiser's own, and not one that a game declares."""
        return field not in self.fields[CHARACTER] and field not in EVERY_SHEET

    def _starting_sheet(
        self, loaded: LoadedGame, section: str, kind: str, name: str, sheets: Sheets
    ) -> Effect:
        if slug(kind) not in self.fields:
            raise loaded.file.error([section, kind], unknown("kind of sheet", kind, self.fields))
        if not slug(name):
            raise loaded.file.error([section, kind, name], "A name needs a letter or a digit.")
        stored = {"name": name}
        for field, value in (getattr(loaded.rules, section)[kind][name] or {}).items():
            try:
                key, parsed = self.parse_field(slug(kind), field, value, sheets)
            except BadInput as problem:
                if section not in loaded.file.top_level():
                    continue  # A shipped sheet that the organiser's own tables have outdated.
                raise loaded.file.error([section, kind, name, field], problem) from problem
            if parsed is not None:
                stored[key] = parsed
        # Journals know a game file's character by the plain slug, so only a second person whose
        # name differs in vowel signs alone gets an id that keeps them.
        id, own_id = f"{slug(kind)}/{slug(name)}", sheet_id(slug(kind), name)
        is_anothers = id in sheets and sheet_id(slug(kind), sheets[id]["name"]) != own_id
        return Effect("create", own_id if is_anothers else id, value=stored)

    @cached_property
    def _declarers(self) -> dict[str, dict[str, list[tuple[str, Argument]]]]:
        kinds: dict[str, dict[str, list[tuple[str, Argument]]]] = {CHARACTER: {}}
        for loaded in map(self.game, self.names):
            with blaming_the_rules():
                for kind, fields in loaded.game.fields(loaded.rules).items():
                    declared = kinds.setdefault(kind, {})
                    for field, argument in fields.items():
                        declared.setdefault(field, []).append((loaded.name, argument))
        return kinds

    def _rules_of(self, game: str) -> Rules:
        return (self._loaded.get(game) or self.game(game)).rules

    def _load(self, name: str) -> LoadedGame:
        file = self._own.get(name) or self._shipped.get(name) or YamlFile(f"{name}.yaml", "")
        system = name
        if name not in BUILT_IN and name not in self._code:
            system = file.system() or (DICE if name == DICE else "")
            if system not in (systems := [*SHIPPED, DICE, *self._code]):
                listed = ", ".join(systems)
                problem = f"This needs a {name}.py beside it, or 'system:' with one of {listed}."
                raise file.error(["system"], problem)
        game = self._game(system)
        under = self._shipped.get(system) or (
            self._own.get(system) if system in self._code else None
        )
        defaults = under.top_level() if under and under is not file else {}
        if system != name:  # A reused game brings its tables along, but not its people or title.
            defaults |= {"title": name.capitalize(), "sheets": {}, "samples": {}}
        return LoadedGame(name, game, file.load(game.model, defaults), file)

    def _game(self, name: str) -> Game[Any]:
        if name not in self._code:  # An organiser's own dice.py comes before ours.
            module = importlib.import_module(f"rules.games.{name}")
        else:
            source = self._code[name]
            module = ModuleType(f"rules.games.{name}")
            sys.modules[module.__name__] = module  # Where pydantic looks up a model's names.
            exec(compile(source.text, source.name, "exec"), module.__dict__)
        game = getattr(module, "game", None)
        if not isinstance(game, Game):
            raise BadInput(f'{name}.py must define its game, as in: game = Game("Title")')
        return game


class SampleSheets(Mapping[str, Fields]):
    """The sample crew, loaded on first use: most commands never look at a sheet."""

    def __init__(self, library: GameLibrary) -> None:
        self._library = library

    @cached_property
    def _sheets(self) -> Sheets:
        return self._library.starting_sheets(samples=True)

    def __getitem__(self, id: str) -> Fields:
        return self._sheets[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._sheets)

    def __len__(self) -> int:
        return len(self._sheets)


def game_name(path: Path) -> str:
    return path.stem.lower().replace("_", "-")


def _own_paths(folder: Path | None, only: Collection[str] | None, *suffixes: str) -> list[Path]:
    return [
        path
        for path in (sorted(folder.iterdir()) if folder and folder.is_dir() else ())
        if path.suffix.lower() in suffixes and not path.name.startswith((".", "_"))
        if only is None or game_name(path) in only
    ]


def _own_files(
    folder: Path | None, only: Collection[str] | None, *suffixes: str
) -> dict[str, YamlFile]:
    files: dict[str, YamlFile] = {}
    for path in _own_paths(folder, only, *suffixes):
        name = game_name(path)
        if not re.fullmatch(r"[a-z][a-z0-9-]*", name):
            raise BadInput(f"{path}: name a game's file with letters, digits and '-' only.")
        if name in files:
            raise BadInput(f"{path} and {files[name].name} are the same game. Keep one.")
        files[name] = YamlFile.read(path)
    return files
