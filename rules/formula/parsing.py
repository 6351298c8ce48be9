"""Reading a formula. All that can be wrong with one is found here, before a die is thrown.

sum      = product {("+" | "-") product}
product  = signed {("*" | "/") signed}
signed   = ("+" | "-") signed | atom | [atom] "d" (atom | "F" | "%") {modifier} [counting]
atom     = NUMBER | @NAME | "(" sum ")"
modifier = ("k" | "kh" | "kl" | "dh" | "dl") [atom] | ("!" | "x") [faces] | ("ro" | "rr") faces
counting = ["cs"] faces
faces    = [">=" | "<=" | "="] atom
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.die_kinds import FATE, PERCENTILE, DieKind
from rules.errors import BadInput, quoted
from rules.formula.terms import (
    OPERATORS,
    Constant,
    DiceTerm,
    Explode,
    Formula,
    Keep,
    Modifier,
    Node,
    Operation,
    Reroll,
)

LONGEST_FORMULA = 200
DEEPEST_BRACKETS = 10
MOST_DICE = 100
LARGEST_TOTAL = 1_000_000_000

_NAME = re.compile(r"@(\w+)")
_NAME_AND_ITS_BRACKETS = re.compile(r"\(@(\w+)\)|@(\w+)")
_TOKEN = re.compile(r"[0-9]+|@\w+|[kd][hl]|r[or]|cs|[<>]=|\S", re.IGNORECASE)
_LOOKALIKES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{MULTIPLICATION SIGN}", "--*")
_COMPARISONS = (">=", "<=", "=", ">", "<")
_KEEPS: dict[str, Literal["kh", "kl", "dh", "dl"]] = {
    "k": "kh",
    "kh": "kh",
    "kl": "kl",
    "dh": "dh",
    "dl": "dl",
}
_MODIFIERS = (*_KEEPS, "!", "x", "ro", "rr", "r")


def parse(text: str, numbers: Mapping[str, int] | None = None) -> Formula:
    """`numbers` has the value of each @name. `BadInput` points at the first mistake."""
    if len(text) > LONGEST_FORMULA:
        raise BadInput(f"A formula has at most {LONGEST_FORMULA} characters, not {len(text)}.")
    return _parse(text, tuple((numbers or {}).items()))


def names_in(text: str) -> list[str]:
    """Each @name, once, in lower case and without its @."""
    return list(dict.fromkeys(name.lower() for name in _NAME.findall(text)))


@lru_cache(maxsize=128)
def _parse(text: str, numbers: tuple[tuple[str, int], ...]) -> Formula:
    return _Parser(" ".join(text.translate(_LOOKALIKES).split()), dict(numbers)).formula()


class _Token(NamedTuple):
    text: str
    """In lower case. Empty at the end of the formula."""
    at: int


class _Parser:
    def __init__(self, text: str, numbers: Mapping[str, int]) -> None:
        self._text, self._numbers = text, numbers
        found = [_Token(token[0].lower(), token.start()) for token in _TOKEN.finditer(text)]
        self._unread = [_Token("", len(text)), *reversed(found)]
        self._depth = self._dice = 0

    def formula(self) -> Formula:
        if not self._text:
            raise BadInput("The formula is empty. Write one as in 2d6+3.")
        tree = self._sum()
        if self._next.text:
            raise self._unexpected("+, -, * or /")
        return Formula(_NAME_AND_ITS_BRACKETS.sub(self._written_out, self._text), tree)

    def _sum(self) -> Node:
        node = self._product()
        while sign := self._take("+", "-"):
            node = self._operation(sign, node, self._product())
        return node

    def _product(self) -> Node:
        node = self._signed()
        while sign := self._take("*", "/"):
            node = self._operation(sign, node, self._signed())
        return node

    def _signed(self) -> Node:
        start = self._next
        if sign := self._take("+", "-"):
            return self._operation(sign, Constant(0), self._signed())
        node = Constant(1) if start.text == "d" else self._atom()
        return self._term(self._without_dice(node, start), start) if self._take("d") else node

    def _atom(self) -> Node:
        if not self._at_atom:
            raise self._unexpected("a number or dice")
        token = self._unread.pop()
        if token.text == "(":
            return self._bracketed(token)
        value = self._numbers.get(token.text[1:]) if token.text[0] == "@" else int(token.text)
        if value is None:
            raise self._mistake(token, f"{token.text} has no value here. Write its number")
        return self._within_limit(Constant(value), token)

    def _bracketed(self, opening: _Token) -> Node:
        self._depth += 1
        if self._depth > DEEPEST_BRACKETS:
            raise self._mistake(opening, f"Brackets go at most {DEEPEST_BRACKETS} deep")
        node = self._sum()
        if not self._next.text:
            raise self._mistake(opening, "This bracket is never closed")
        if not self._take(")"):
            raise self._unexpected("+, -, *, / or a closing bracket")
        self._depth -= 1
        return node

    def _term(self, count: int, start: _Token) -> DiceTerm:
        self._dice += count
        if count < 0:
            raise self._mistake(start, f"Nobody can throw {count} dice")
        if self._dice > MOST_DICE:
            raise self._mistake(start, f"A formula throws at most {MOST_DICE} dice")
        die = self._die()
        modifiers: list[Modifier] = []
        while token := self._take(*_MODIFIERS):
            if token.text in ("!", "x") and any(isinstance(m, Explode) for m in modifiers):
                raise self._mistake(token, "One ! is enough: the added dice explode too")
            modifiers.append(self._modifier(token, die))
        is_counted = self._take("cs") or self._next.text in _COMPARISONS
        hits = self._faces(die) if is_counted else None
        if self._next.text in _MODIFIERS:
            raise self._mistake(self._next, "Counting comes last, as in 5d10!cs>=8")
        return DiceTerm(count, die, tuple(modifiers), hits)

    def _die(self) -> DieKind:
        if token := self._take("f", "%"):
            return FATE if token.text == "f" else PERCENTILE
        start, sides = self._next, self._number("the number of sides, F or %")
        try:
            return DieKind.with_sides(sides)
        except BadInput as problem:
            raise self._mistake(start, str(problem).removesuffix(".")) from None

    def _modifier(self, token: _Token, die: DieKind) -> Modifier:
        if token.text in _KEEPS:
            count = self._number("a number") if self._at_atom else 1
            if count < 0:
                raise self._mistake(token, f"Nobody can keep or drop {count} dice")
            return Keep(_KEEPS[token.text], count)
        if token.text == "r":
            readings = "Write ro to throw again once, as in Foundry, or rr to go on, as in Roll20"
            raise self._mistake(token, f"A bare r has two meanings. {readings}")
        is_reroll = token.text in ("ro", "rr")
        names_faces = is_reroll or self._at_atom or self._next.text in _COMPARISONS
        faces = self._faces(die) if names_faces else die.faces[-1:]
        if faces == die.faces and token.text != "ro":
            raise self._mistake(token, f"Every face of a {die.name} matches, so this never ends")
        if not faces and token.text == "x":
            raise self._mistake(token, f"A {die.name} has no such face to explode. * multiplies")
        return Reroll(faces, once=token.text == "ro") if is_reroll else Explode(faces)

    def _faces(self, die: DieKind) -> range:
        comparison = self._take(*_COMPARISONS)
        sign = -1 if comparison and self._take("-") else 1
        face = sign * self._number("a face, such as 1 or <=2")
        how = comparison.text if comparison else "="
        if comparison and how in (">", "<"):
            strict = face + 1 if how == ">" else face - 1
            readings = f"Write {how}={strict} as Foundry reads it, or {how}={face} as Roll20 does"
            raise self._mistake(comparison, f"A bare {how} has two meanings. {readings}")
        low = die.faces[0] if how == "<=" else max(face, die.faces[0])
        high = die.faces[-1] if how == ">=" else min(face, die.faces[-1])
        return range(low, high + 1)

    def _number(self, expected: str) -> int:
        start = self._next
        if not self._at_atom:
            raise self._mistake(start, f"Expected {expected}")
        return self._without_dice(self._atom(), start)

    def _without_dice(self, node: Node, start: _Token) -> int:
        if not isinstance(node, Constant):
            raise self._mistake(start, "This must be known before the throw, so it takes no dice")
        return node.value

    def _operation(self, sign: _Token, left: Node, right: Node) -> Node:
        if sign.text == "/" and 0 in right.totals:
            raise self._mistake(sign, "This could divide by 0")
        if isinstance(left, Constant) and isinstance(right, Constant):
            return self._within_limit(Constant(OPERATORS[sign.text](left.value, right.value)), sign)
        return self._within_limit(Operation(sign.text, left, right), sign)

    def _within_limit(self, node: Node, token: _Token) -> Node:
        if max(-node.totals[0], node.totals[-1]) > LARGEST_TOTAL:
            raise self._mistake(token, f"This could come to more than {LARGEST_TOTAL:,}")
        return node

    @property
    def _next(self) -> _Token:
        return self._unread[-1]

    @property
    def _at_atom(self) -> bool:
        return bool(re.fullmatch(r"[0-9]+|@.+|\(", self._next.text))

    def _take(self, *texts: str) -> _Token | None:
        return self._unread.pop() if self._next.text in texts else None

    def _written_out(self, name: re.Match[str]) -> str:
        value = self._numbers[(name[1] or name[2]).lower()]
        return f"({value})" if value < 0 else str(value)

    def _unexpected(self, expected: str) -> BadInput:
        token = self._next
        if token.text in _COMPARISONS:
            problem = "Only dice are counted. To compare the total, give a target, as in target=15"
        elif token.text == "d":
            problem = "Write + before more dice, or dl to drop the lowest"
        else:
            problem = f"Expected {expected}, not {quoted(token.text) if token.text else 'the end'}"
        return self._mistake(token, problem)

    def _mistake(self, token: _Token, problem: str) -> BadInput:
        """The mark is in the line itself, since pages and e-ink cannot align one beneath it."""
        before, after = self._text[: token.at], self._text[token.at :]
        return BadInput(f"{problem}. See character {token.at + 1}: {before}▸{after}")
