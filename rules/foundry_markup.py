"""Text that Foundry VTT's editor saved, without its HTML, links and inline rolls."""

import re
from html import unescape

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


def without_markup(html: str) -> str:
    """A line for each paragraph."""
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
