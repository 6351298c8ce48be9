"""A throw as screens show it: each die, what became of it, and the total."""

from dataclasses import dataclass

from rules.die_kinds import FATE


@dataclass(frozen=True)
class ShownDie:
    die: str
    """Its kind: d6, d100, or dF for a Fate die, whose faces are -1, 0 and 1."""
    face: int
    dropped: bool = False
    """It does not count, and is shown struck out."""
    rerolled: bool = False
    """It was dropped by being thrown again."""
    exploded: bool = False
    hit: bool = False
    """It is one of those counted, where dice are counted and not added up."""

    def __str__(self) -> str:
        signs = {-1: "-", 1: "+"} if self.die == FATE.name else {}
        face = signs.get(self.face, str(self.face))
        face += "!" * self.exploded
        return f"({face})" if self.dropped else face


@dataclass(frozen=True)
class Working:
    formula: str
    terms: tuple[tuple[ShownDie, ...], ...]
    """The dice of each term of the formula so far, in the order in which they were thrown."""
    total: int | None = None
    """None while dice are still to be thrown."""
    target: int | None = None

    def __str__(self) -> str:
        """'4d6dl1+2 [(1) 3 5 6] = 16', with dropped dice in brackets."""
        dice = " | ".join(" ".join(map(str, term)) for term in self.terms if term)
        return f"{self.formula}{f' [{dice}]' if dice else ''} = {self.total}"
