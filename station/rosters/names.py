"""Which columns hold a character's name: one, or its parts, in the languages that we know."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from station.rosters.cells import field_name

FULL, GIVEN, MIDDLE, FAMILY, ANY, WHO = "full", "given", "middle", "family", "any", "who"
HEADINGS = {
    FULL: r"full_?names?|nom_complet|nome_completo|nombre_completo|crew_?member",
    GIVEN: r"(first|given|christian)(_?names?)?|forenames?|vornamen?|prenoms?|fornamn|fornavn|"
    r"voornaam|roepnaam|etunimi|primeiro_nome|nome_proprio|nombre_de_pila|primer_nombre|name_first",
    MIDDLE: r"middle_?names?|tussenvoegsel|segundo_nombre|mellannamn|mell[eo]mnavn",
    FAMILY: r"(last|family|second|sur)_?names?|last|name_last|(nach|familien|zu)name|cognome|"
    r"nom_(de_)?famille|((primer|segundo)_)?apellidos?(_[12])?|e[ft]tern(amn|avn)|slaktnamn|"
    r"achternaam|familienaam|sukunimi|sobrenome|apelidos?|ultimo_nome",
    ANY: r"(names?|nome|nom|nombres?|namn|navn|naam|nimi)(_?[12])?",
}
"""`ANY` is a whole name, or else whichever part has no column of its own."""
_OF_THE_CHARACTER = re.compile(
    r"(^|_)((of|del|du|de|do)_)?(the_)?(characters?(_s)?|chars?|pc|role|personaggio|personnage|"
    r"personaje|personagem|charakter)(_|$|(?=name$))"
)


class Part(NamedTuple):
    kind: str
    of_the_character: bool
    """Beside a heading that says so, a plain Name is the player's."""


@lru_cache(maxsize=1024)
def part_of_name(heading: str) -> Part | None:
    key = field_name(heading)
    bare, owned = _OF_THE_CHARACTER.subn("", key)
    if owned and not bare:
        return None if key in ("role", "char", "chars") else Part(WHO, True)
    kinds = (kind for kind, pattern in HEADINGS.items() if re.fullmatch(pattern, bare))
    return Part(kind, bool(owned)) if (kind := next(kinds, None)) else None


def name_columns(headings: Mapping[int, str], cells: Mapping[int, Sequence[str]]) -> list[int]:
    """The places of the columns to join."""
    parts = {index: part for index, text in headings.items() if (part := part_of_name(text))}
    own = {index: part for index, part in parts.items() if part.of_the_character}
    others = [part.kind for index, part in parts.items() if index not in own]
    if own and others != [FAMILY]:  # A lone Surname can only complete the character's name.
        parts = own

    def headed(*kinds: str) -> list[int]:
        return [index for kind in kinds for index, part in parts.items() if part.kind == kind]

    whole, given, family = headed(ANY, WHO), headed(GIVEN)[:1], headed(FAMILY)[:2]
    if own and len(own) < len(parts) and not _are_one_word(cells[min(own)]):
        family = []
    if headed(FULL) or (whole and given and family):
        return headed(FULL, ANY, WHO)[:1]
    if given or family:
        return [*(given or whole[:1]), *headed(MIDDLE), *(family or whole[:1] if given else family)]
    if len(whole) > 1 and whole[1] == whole[0] + 1 and _are_one_word(cells[whole[0]]):
        return whole[:2] if parts[whole[0]] == parts[whole[1]] else whole[:1]
    return whole[:1]


def whole_name(parts: Sequence[tuple[str, str]]) -> str:
    """From each part's heading and cell: the given name first, and no part twice."""
    if len(parts) == 1:
        return parts[0][1]
    kinds = [part.kind if (part := part_of_name(heading)) else ANY for heading, _ in parts]
    unsaid = 2 if GIVEN in kinds else 0
    places = [{GIVEN: 0, MIDDLE: 1, FAMILY: 3}.get(kind, unsaid) for kind in kinds]
    cells = [cell for _, (_, cell) in sorted(zip(places, parts, strict=True), key=itemgetter(0))]
    # Beside Surname, a column headed Name may hold the whole of it already.
    for kind, (_, cell) in zip(kinds, parts, strict=True):
        words = set(cell.replace(",", " ").split())
        others = [set(other.split()) for other in cells if other != cell]
        if kind in (ANY, WHO) and others and all(other < words for other in others):
            return cell
    return " ".join(cells)


def _are_one_word(cells: Sequence[str]) -> bool:
    return 2 * sum(" " not in cell for cell in cells) > len(cells)
