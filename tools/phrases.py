"""Collects every marked line, and brings the shipped languages into step: `make phrases`.

A new line is left blank in each language, for someone to fill in. The tests find any that still is.
"""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from pydantic import BaseModel

from rules.effects import CHARACTER
from rules.library import GameLibrary
from rules.phrases import Phrase
from rules.pieces import ROLES
from rules.story import CARD, JOB
from station.booth.settings import BoothSettings
from station.language.files import SHIPPED, TEMPLATE

ROOT = Path(__file__).parent.parent
GAMES = "beads", "courage", "dice"
"""Those that are translated whole. The booth's scenes also reach a little of the stress game."""
COLOURS = "red navy blue green yellow orange purple pink brown black grey white gold silver"
WORDS = *COLOURS.split(), *ROLES, CHARACTER, CARD, JOB
"""They are names in answers and on sheets, and are marked only where they are shown."""
_IN_SCRIPT = re.compile(r'\b_\(\s*"([^"]+)"|\bplural\(\s*"([^"]+)",\s*"([^"]+)"')
_IN_HTML = re.compile(r'data-phrase(?: aria-label="([^"]+)"|>([^<]+)<)')

Line = str | tuple[str, ...]
"""English, or its singular and its plural."""


def marked_lines() -> dict[Line, str]:
    """Each line, with the first place where it is used."""
    found: dict[Line, str] = {}
    for line, place in (*_in_games(), *_in_source()):
        if line:
            found.setdefault(line, place)
    return found


def _in_source() -> Iterator[tuple[Line, str]]:
    for path in sorted(path for top in ("rules", "station") for path in (ROOT / top).rglob("*.*")):
        place = path.relative_to(ROOT).as_posix()
        if find := {".py": _in_python, ".js": _in_script, ".html": _in_html}.get(path.suffix):
            yield from ((line, place) for line in find(path.read_text(encoding="utf-8")))


def _in_python(source: str) -> Iterator[Line]:
    """Babel's own extractor misses a call within another."""
    nodes = ast.walk(ast.parse(source)) if "rules.phrases" in source or "def _(" in source else ()
    for call in sorted((n for n in nodes if isinstance(n, ast.Call)), key=lambda n: n.lineno):
        if isinstance(call.func, ast.Name) and call.func.id in ("_", "plural"):
            texts = tuple(str(a.value) for a in call.args[:2] if isinstance(a, ast.Constant))
            yield from [texts] if texts[1:] else texts


def _in_script(source: str) -> Iterator[Line]:
    return (text or (one, many) for text, one, many in _IN_SCRIPT.findall(source))


def _in_html(source: str) -> Iterator[Line]:
    return (label or text for label, text in _IN_HTML.findall(source))


def _in_games() -> Iterator[tuple[Line, str]]:
    """Titles and labels are marked by being declared, so they are read from the loaded games."""
    library = GameLibrary()
    for name in library.names:
        game = library.game(name)
        parts = [game.rules, game.declared, game.character_fields] if name in GAMES else []
        yield from ((line, name) for line in _templates([game.title, *parts]))
    yield from ((line, "beads") for line in library.disabling_flags.values())
    pool = library.procedure("stress.roll").declared
    reached = [pool.title, pool.measures, getattr(library.game("stress").rules, "panic", None)]
    yield from ((line, "booth") for line in _templates([BoothSettings(), *reached]))
    yield from ((word, "words") for word in WORDS)


def _templates(value: object) -> Iterator[str]:
    parts: list[object] = []
    if isinstance(value, Phrase):
        parts = [*value.values.values()]
        if re.search(r"[a-zA-Z]", re.sub(r"\{\w+\}", "", value.template)):
            yield value.template
    elif isinstance(value, Mapping):
        parts = [*value, *value.values()]
    elif isinstance(value, list | tuple):
        parts = [*value]
    elif isinstance(value, BaseModel):
        parts = [each for _name, each in value]
    elif is_dataclass(value):
        parts = [getattr(value, field.name) for field in fields(value)]
    for part in parts:
        yield from _templates(part)


def _write(path: Path, lines: Mapping[Line, str]) -> None:
    """The file keeps its own header, and whatever it has translated."""
    header = path.read_text(encoding="utf-8").partition("\n\n")[0]
    old = read_po(BytesIO(path.read_bytes()))
    new, body = Catalog(old.locale), BytesIO()
    new.mime_headers = old.mime_headers
    for line, place in lines.items():
        known = old.get(line)
        new.add(line, known.string if known else None, [(place, 0)]).flags.clear()
    write_po(body, new, width=0, omit_header=True, include_lineno=False)
    path.write_text(f"{header}\n\n{body.getvalue().decode().rstrip()}\n", encoding="utf-8")


if __name__ == "__main__":
    every_line = marked_lines()
    for file in TEMPLATE, *SHIPPED.glob("*.po"):
        _write(file, every_line)
