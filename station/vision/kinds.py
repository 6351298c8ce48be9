"""The kinds of die that the camera tells apart, and which of them a question or a formula needs.

A game's d100 is two dice in the tray: the tens die, called d00, and a d10.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from rules.asks import DiceAsk
from rules.die_kinds import FATE, PERCENTILE, DieKind
from rules.errors import BadInput
from rules.formula.parsing import parse
from rules.phrases import _

TENS = "d00"
KINDS = ("d4", "d6", "d8", "d10", TENS, "d12", "d20", FATE.name)
CUBES = ("d6", FATE.name)
FACES = (*range(1, 21), 0, -1, *range(30, 100, 10))
"""Every face of every kind."""
_TENS_AS_PARSED = DieKind.with_sides(99)
"""Games have no tens die, so the formula's parser is given this in its place."""


def faces_of(kind: str) -> range:
    return range(0, 100, 10) if kind == TENS else DieKind.named(kind).faces


def face_label(kind: str | None, face: int | None) -> str:
    """As it is printed on the die, or '?'."""
    if face is None:
        return "?"
    if kind == FATE.name and face in FATE.faces:
        return "-0+"[face + 1]
    return f"{face:02}" if kind == TENS else str(face)


def next_keys(kind: str, typed: str) -> list[tuple[str, str, int | None]]:
    """Each key that may follow `typed` in keying a face: its label, and the face if that ends it.

    A d20's 17 is 1 and 7, and its 1 is 1 and ok. A d10's 10 is 0, and a tens die's 70 is 7.
    """
    faces = faces_of(kind)
    if kind == FATE.name:
        return [("1", _("Plus"), 1), ("2", _("Minus"), -1), ("0", _("Blank"), 0)]
    if len(faces) <= 10:
        return [(str(face // faces.step % 10), face_label(kind, face), face) for face in faces]
    if typed:
        longer = [(str(face % 10), str(face), face) for face in faces if face // 10 == int(typed)]
        return [("ok", typed, int(typed)), *longer]
    keys: list[tuple[str, str, int | None]] = []
    for digit in range(1, 10):
        more = [face for face in faces if face // 10 == digit]
        span = f"{more[0]}-{more[-1]}" if more[1:] else "".join(map(str, more))
        key = str(digit)
        keys.append((key, f"{key}, {span}", None) if more else (key, key, digit))
    return keys


def thrown_as(die: DieKind) -> tuple[str, ...]:
    return (TENS, "d10") if die == PERCENTILE else (die.name,)


def asked_for(ask: DiceAsk) -> list[str]:
    """The kind of each die that must be thrown."""
    dice = (ask.die_of(group) for group in ask.groups for _ in range(group.count))
    return [kind for die in dice for kind in thrown_as(die)]


def in_formula(text: str) -> list[str]:
    """The kind of each die in a formula's first throw. Here `d00` is the tens die alone."""
    tens = re.compile(r"d\s*00(?!\d)", re.IGNORECASE)
    has_tens = bool(tens.search(text))
    kinds = [
        TENS if has_tens and term.die == _TENS_AS_PARSED else kind
        for term in parse(tens.sub(_TENS_AS_PARSED.name, text)).terms
        for kind in thrown_as(term.die) * term.count
    ]
    if odd := [kind for kind in kinds if kind not in KINDS]:
        raise BadInput(f"The reader knows no {odd[0]}. It reads {', '.join(KINDS)} and d%.")
    return kinds


def listed(kinds: Iterable[str]) -> str:
    """'2d6 + 1d8', the smallest kind first."""
    counts = Counter(kinds)
    return " + ".join(f"{counts[kind]}{kind}" for kind in KINDS if counts[kind])


def mixture_doubt(seen: Sequence[str], wanted: Sequence[str]) -> str | None:
    if Counter(seen) == Counter(wanted):
        return None
    return _("saw {pieces}, expected {expected}", pieces=listed(seen), expected=listed(wanted))
