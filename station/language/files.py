"""Reading a language from gettext files: the shipped one, and then the organiser's over it."""

import gettext
import re
import zlib
from collections.abc import Iterator
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

from pydantic import AfterValidator

from rules.errors import BadInput, quoted
from rules.phrases import PLACEHOLDER
from station.language.translation import COUNTS, ENGLISH, Language

if TYPE_CHECKING:
    from babel.messages import Catalog

SHIPPED = Path(__file__).parent / "shipped"
TEMPLATE = SHIPPED / "template.pot"
FOLDER = "languages"
"""In the data folder."""
LARGEST_FILE = 1_000_000
LONGEST_LINE = 300

_CODE = re.compile(r"([a-z]{2,8})(?:[-_]([a-z]{2}))?")
_SOUND_LINE = re.compile(
    r'(#.*|((?P<keyword>msgid|msgid_plural|msgstr|msgstr\[)(?:[0-9]\])? +)?"([^"\\]|\\.)*+")?'
)
_MAY_FOLLOW = {
    "msgid": ("msgstr", "msgid_plural"),
    "msgid_plural": ("msgstr[",),
    "msgstr": ("msgid",),
    "msgstr[": ("msgid", "msgstr["),
}
_BRACES = re.compile(r"\{[^{}]*\}|[{}]")


def _as_code(typed: str) -> str:
    if not (found := _CODE.fullmatch(typed.strip().lower())):
        raise ValueError(f"{quoted(typed)} is no language's code. Write one such as de or pt_BR")
    return f"{found[1]}_{found[2].upper()}" if found[2] else found[1]


LanguageCode = Annotated[str, AfterValidator(_as_code)]


def codes(own: Path | None) -> list[str]:
    """The languages on offer, with those in the folder `own`."""
    return list(dict.fromkeys([ENGLISH.code, *_files_in(SHIPPED), *_files_in(own)]))


def check_offered(code: str, own: Path | None) -> None:
    if not {code, code.partition("_")[0]} & set(offered := codes(own)):
        raise BadInput(
            f"There is no language {quoted(code)}. Choose one of {', '.join(offered)}, "
            f"or put {code}.po in the data folder, under {FOLDER}."
        )


def own_files(own: Path) -> list[Path]:
    return list(_files_in(own).values())


def file_in_use(code: str, own: Path) -> Path:
    """The one to start from, for someone who would change the words."""
    return (_files_in(SHIPPED) | _files_in(own)).get(code, TEMPLATE)


def checked_name(name: str, content: bytes) -> str:
    """The name to keep an organiser's file under, or `BadInput` if it would not work."""
    code = name.lower().removesuffix(".po")
    if code == name.lower() or not _CODE.fullmatch(code):
        raise BadInput(f"Name the file for its language, such as nl.po, and not {quoted(name)}.")
    with TemporaryDirectory() as folder:
        path = Path(folder, f"{_as_code(code)}.po")
        path.write_bytes(content)
        read_language(path.stem, path.parent)
    return path.name


def read_language(code: str, own: Path | None = None) -> Language:
    """`de_AT` takes what it lacks from `de`. Raises `BadInput` for a fault in any file."""
    names = dict.fromkeys([code.partition("_")[0], code])
    folders = _files_in(SHIPPED), _files_in(own)
    paths = [files[name] for files in folders for name in names if name in files]
    lines: dict[str, tuple[str, ...]] = {}
    forms = ENGLISH.forms
    for path in paths:
        try:
            catalog = _catalog(path, code)
            forms = _plural_forms(catalog)
            lines.update(_lines(catalog, ours=path.parent == SHIPPED))
        except BadInput as problem:
            raise BadInput(f"{path.name}: {problem}") from problem
    version = f"{code}-{zlib.crc32(repr((lines, forms)).encode()):x}" if lines else ""
    return Language(code, lines, forms, version)


def _files_in(folder: Path | None) -> dict[str, Path]:
    paths = sorted(folder.glob("*.[pP][oO]")) if folder else []
    return {_as_code(path.stem): path for path in paths if _CODE.fullmatch(path.stem.lower())}


def _catalog(path: Path, code: str) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po  # English starts without it.

    try:
        if path.stat().st_size > LARGEST_FILE:
            raise BadInput(f"A language's file has at most {LARGEST_FILE:,} bytes.")
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput("Save it as UTF-8.") from None
    except OSError as error:
        raise BadInput(f"It cannot be read: {error.strerror}.") from error
    lines = [line.strip() for line in text.split("\n")]
    _check_syntax(lines)
    try:
        return read_po(StringIO("\n".join(lines)), code, ignore_obsolete=True, abort_invalid=True)
    except PoFileError as error:
        raise BadInput(f"Line {error.lineno + 1} does not belong to the msgid above it.") from error
    except (ValueError, LookupError) as error:
        raise BadInput(f"Its header cannot be read: {error}.") from error


def _check_syntax(lines: list[str]) -> None:
    """Babel would take the ends off unquoted text, and drop a second entry, without a word."""
    first: dict[str, int] = {}
    before = "msgstr"
    for number, line in enumerate(lines, start=1):
        if not (sound := _SOUND_LINE.fullmatch(line)):
            raise BadInput(
                f'Line {number} must be msgid "…" or msgstr "…", in straight quotes, '
                'with \\" for a quote inside.'
            )
        if (keyword := sound["keyword"]) and keyword not in _MAY_FOLLOW[before]:
            wanted = _MAY_FOLLOW[before][0].replace("[", "[0]")
            raise BadInput(f"Line {number} must start with {wanted}.")
        before = keyword or before
        is_named = line.startswith("msgid ") and not line.endswith(' ""')
        if is_named and first.setdefault(line, number) != number:
            raise BadInput(f"Line {number} repeats line {first[line]}. Keep one of them.")


def _plural_forms(catalog: "Catalog") -> tuple[int, ...]:
    try:
        forms = tuple(map(gettext.c2py(catalog.plural_expr), range(COUNTS)))
    except (ValueError, SyntaxError, ArithmeticError, RecursionError):
        forms = ()
    if not forms or not set(forms) <= set(range(min(catalog.num_plurals, 10))):
        raise BadInput("Its Plural-Forms must give each count one of its forms.")
    return forms


def _lines(catalog: "Catalog", *, ours: bool) -> Iterator[tuple[str, tuple[str, ...]]]:
    """As in gettext, an entry that is blank or fuzzy is not used."""
    known = {} if ours else _known()
    for message in catalog:
        english, forms = _each(message.id), _each(message.string)
        while forms[2:] and not forms[-1]:  # Babel's French has a third form, for millions.
            forms = forms[:-1]
        if message.id and any(forms) and not message.fuzzy:
            try:
                _check_entry(english, forms, known)
            except BadInput as problem:
                raise BadInput(f"Line {message.lineno}: {problem}") from problem
            yield from ((each, forms) for each in english)


def _check_entry(english: tuple[str, ...], forms: tuple[str, ...], known: dict[str, str]) -> None:
    meant = known.get(_loosely(english[0]), english[0])
    if english[0] not in known and meant != english[0]:
        raise BadInput(f'No line reads "{english[0]}". Did you mean "{meant}"?')
    names = sorted({name for each in english for name in PLACEHOLDER.findall(each)})
    allowed = [f"{{{name}}}" for name in names]
    for form in forms:
        if not 0 < len(form) <= LONGEST_LINE:
            raise BadInput(f"Each msgstr needs 1 to {LONGEST_LINE} characters.")
        for found in _BRACES.findall(form):
            if found.lower() not in allowed:
                has = f"only {', '.join(allowed)}" if allowed else "none"
                raise BadInput(f"{quoted(found)} is not a placeholder here. This line has {has}.")


def _known() -> dict[str, str]:
    """Our own lines, by themselves and by their loose spelling. A game may have others."""
    lines = [each for message in _catalog(TEMPLATE, "en") for each in _each(message.id)]
    return {_loosely(line): line for line in lines} | {line: line for line in lines}


def _loosely(line: str) -> str:
    return "~" + re.sub(r"\W", "", PLACEHOLDER.sub("_", line.lower()))


def _each(text: "str | tuple[str, ...] | list[str] | None") -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ())
