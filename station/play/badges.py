"""Badges. Each has a number, printed on it to be keyed in, and perhaps a chip to be tapped."""

import re
import secrets
from functools import lru_cache
from string import hexdigits

from rules.effects import CHARACTER, Effect, Sheets, check_exists, ids_of, name_of, name_slug
from rules.errors import BadInput, quoted
from rules.phrases import _
from station.play.clerk import Clerk

CHIP = "chip"
"""The field of a sheet that holds what the reader reports for its badge."""
LONGEST = 32
SHORTEST_NUMBER = 3
"""Fewer digits and then `ok` are too often a way through the menus to be taken for a badge."""
SHORTEST_CHIP = 4
"""In bytes."""
DIGITS_OF_A_CHIP = 10
"""Readers that report a chip in decimal give this many."""
NUMBERS = range(1000, 10000)


def checked_number(code: str) -> str:
    """As it was typed, to be printed so. A chip that is spelt at length takes its normal form."""
    code = code.strip().lstrip("#")
    for spelling in (code, normal_form(code[:200])):
        if re.fullmatch(rf"\w[\w :./-]{{0,{LONGEST - 1}}}", spelling):
            return spelling
    raise BadInput(
        _("A badge is up to {most} digits or letters, not {code}.", most=LONGEST, code=quoted(code))
    )


@lru_cache(maxsize=16_384)
def normal_form(code: str) -> str:
    """The one spelling of a number or a chip. Readers differ in case and in how they write bytes.

    '04:A1:B2:C3', '4-a1-b2-c3', '0x04 0xA1 0xB2 0xC3' and '0x04A1B2C3' are all '04a1b2c3'.
    """
    text = code.strip().lstrip("#").lower()
    groups = [group.removeprefix("0x") for group in re.split(r"[\s:.,_-]+", text)]
    if len(groups) >= SHORTEST_CHIP and all(0 < len(group) <= 2 for group in groups):
        groups = [group.zfill(2) for group in groups]
    chip = "".join(groups)
    is_chip = len(chip) >= 2 * SHORTEST_CHIP and set(chip) <= set(hexdigits)
    return chip if is_chip else text.replace(":", "").replace(" ", "")


def without_zeros(code: str) -> str:
    """The normal form, as it is after a spreadsheet has taken 0041 for the number 41."""
    form = normal_form(code)
    return form.lstrip("0") or form[:1] if form.isdecimal() else form


def wearer(code: str, sheets: Sheets) -> str | None:
    """Whose number or chip this is. Of two stored spellings of one, the exact one is meant."""
    wanted = normal_form(code)
    # From the end, so that an imported character comes before a sample with the same number.
    worn = [
        (id, str(fields[name]))
        for id, fields in reversed(list(sheets.items()))
        for name in ("badge", CHIP)
        if name in fields and normal_form(str(fields[name])) == wanted
    ]
    return max(worn, key=lambda each: each[1] == code)[0] if worn else None


def known_wearer(code: str, sheets: Sheets) -> str:
    if (id := wearer(code, sheets)) is None:
        raise BadInput(_("Nobody has the badge {code}.", code=quoted(code)))
    return id


def characters(sheets: Sheets) -> list[str]:
    return sorted(ids_of(CHARACTER, sheets), key=lambda id: name_slug(name_of(id, sheets)))


def give(clerk: Clerk, id: str, field: str, code: str) -> None:
    """Give a character a new number or chip. Either way, the old chip stops working."""
    sheets, code = clerk.sheets, checked_number(code)
    check_exists(CHARACTER, id, sheets)
    if (other := wearer(code, sheets)) and other != id:
        raise BadInput(f"That badge is {name_of(other, sheets)}'s. Use another.")
    # A roster may list chips in its column of badges, so the old chip can be in either field.
    holds_old_chip = CHIP if field == "badge" else "badge"
    effects = [Effect("set", id, field, code)]
    if (old := sheets[id].get(holds_old_chip)) and (field == "badge" or _is_chip(str(old))):
        effects.append(Effect("set", id, holds_old_chip, None))
    clerk.edit(effects, f"Gave {name_of(id, sheets)} a badge")


def _is_chip(code: str) -> bool:
    """Whether it is what a reader reports, and no number that anyone would print and key in."""
    form = normal_form(code)
    shortest = DIGITS_OF_A_CHIP if code.isdecimal() else 2 * SHORTEST_CHIP
    return len(form) >= shortest and set(form) <= set(hexdigits)


def number_everyone(clerk: Clerk) -> None:
    """Numbers are scattered, so that a slip of a gloved finger is seldom someone else's."""
    sheets = clerk.sheets
    taken = {normal_form(str(fields.get("badge"))) for fields in sheets.values()}
    free = [str(number) for number in NUMBERS if str(number) not in taken]
    secrets.SystemRandom().shuffle(free)
    lacking = [id for id in characters(sheets) if "badge" not in sheets[id]]
    effects = [Effect("set", id, "badge", code) for id, code in zip(lacking, free, strict=False)]
    if effects:
        clerk.edit(effects, "Numbered the badges")
