"""Fitting what a rule says to a small screen."""

import re
from collections.abc import Iterable
from html import unescape

from rules.phrases import joined
from rules.questions import counted

LINE = 40
FACE_NAMES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

_TAG = re.compile(r"<[/!]?[a-zA-Z-][^<>]*+>")
_LINE_END = re.compile(r"</(?:p|div|li|h[1-6]|t[dh])>|<[bh]r ?/?>", re.IGNORECASE)
_LABEL = r"(?:\{(?P<label>[^{}]*+)\})?"
_DICE = r"(?:\{[^{}]*+\})?"
"""After its label, a link to a table may say what to throw on it."""
_LINK = re.compile(
    r"[@&](?P<kind>\w++)\[(?P<target>(?:[^\[\]]|\[[^\[\]]*+\])*+)\]" + _LABEL + _DICE
)
_INLINE_ROLL = re.compile(r"\[\[(?:/\w++ ?)?(?P<dice>(?:[^\[\]]|\[[^\[\]]*+\])*+)\]\]" + _LABEL)
_FOUNDRY_ID = re.compile(r"[A-Za-z0-9]{16}")


def packed(items: Iterable[str], lead: str = "") -> list[str]:
    """Items joined by commas into as few lines as hold them. No item is ever split."""
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1]) + len(item) + 2 <= LINE:
            lines[-1] = joined(", ", lines[-1], item)
        else:
            lines.append(item if lines else joined("", lead, item))
    return lines


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def without_markup(html: str) -> str:
    """The words of what Foundry VTT's editor saved, a line for each paragraph."""
    text = _TAG.sub("", _LINE_END.sub("\n", html))
    # Python refuses to convert a number of thousands of digits, and no character has one.
    text = unescape(re.sub(r"&#[0-9]{9,}+;?", "", text))
    return _INLINE_ROLL.sub(_roll_in_words, _LINK.sub(_link_in_words, text)).strip()


def _link_in_words(link: re.Match[str]) -> str:
    """Its label, or the name that it points to. An id is of no use outside Foundry."""
    kind, target = link["kind"], link["target"].partition("#")[0]
    if link["label"] or kind in ("fas", "RAW"):  # An icon, and a page fetched from elsewhere.
        return link["label"] or ""
    if kind in ("UUID", "Embed"):
        kind = ["document", *target.partition(" ")[0].split(".")][-2] or "document"
    elif kind == "Compendium":
        kind, target = "document", target.split(".", 2)[-1]
    elif kind == "DRAW":
        return "(linked table)"
    if link["kind"] in ("UUID", "Embed") or _FOUNDRY_ID.fullmatch(target):
        return f"(linked {re.sub(r'(?<=[a-z])(?=[A-Z])', ' ', kind).lower()})"
    return target.partition("|")[0]


def _roll_in_words(roll: re.Match[str]) -> str:
    dice = roll["dice"].partition("#")[0].replace("[", " ").replace("]", "")
    return roll["label"] or " ".join(dice.split())


def counted_faces(count: int, face: int) -> str:
    """'1 six', '2 sixes'. Digits for both would run together."""
    name = FACE_NAMES[face - 1] if 0 < face <= len(FACE_NAMES) else str(face)
    return counted(count, name, f"{name}es" if name.endswith("x") else None)
