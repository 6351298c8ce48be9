"""A public result as the text of a Discord message. Users' text stays text."""

import re
from dataclasses import replace

from rules.working import ShownDie, Working
from station.view.model import RollView

LONGEST = 2000
MARKS = {"success": "✅", "failure": "❌", "alarm": "⚠️", "neutral": "🎲"}


def message(station: str, roll: RollView, *, corrected: bool) -> str:
    assert roll.result
    heading = f"{MARKS[roll.result.tone]} **{_plain(roll.result.headline)}**"
    lines = [f"{heading} · {_plain(roll.title)} · {_plain(station)}"]
    if roll.working:
        lines.append(_sum(roll.working))
    elif roll.thrown:
        lines.append(_plain(" | ".join(" ".join(group) for group in roll.thrown.groups)))
    lines += map(_plain, roll.lines_without_sum)
    ending = "\n*Corrected by the referee.*" if corrected else ""
    text = "\n".join(lines)
    # Discord may count in UTF-16, where an emoji is two characters.
    room, units = 2 * (LONGEST - len(ending) - 1), text.encode("utf-16-le")
    if len(units) > room:
        text = units[:room].decode("utf-16-le", "ignore") + "…"
    return text + ending


def _sum(working: Working) -> str:
    """'2d20kh1+5: d20 ~~4~~ 17 = **22**, needing 15'."""
    terms = (f"{term[0].die} {' '.join(map(_die, term))}" for term in working.terms if term)
    needing = "" if working.target is None else f", needing {working.target}"
    dice = " · ".join(terms)
    return f"{_plain(working.formula)}{dice and f': {dice}'} = **{working.total}**{needing}"


def _die(die: ShownDie) -> str:
    face = str(replace(die, dropped=False))
    return f"~~{face}~~" if die.dropped else f"**{face}**" if die.hit else face


def _plain(text: str) -> str:
    """Discord drops a backslash before any punctuation, and then reads no markup into it."""
    return re.sub(r"([\\*_~`|<>\[\]@#]|^[-+]|:(?=\S))", r"\\\1", " ".join(text.split()))
