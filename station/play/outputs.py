"""Outputs that were fired from elsewhere, on their way to the pins of this box."""

from collections import Counter

from rules.effects import slug


class OutputCalls:
    """Counts and not a queue, so that a device which starts late acts on nothing from before."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        """By the output's slug. It is replaced whole, so any thread may read it."""

    def fire(self, output: str) -> None:
        self.counts = self.counts + Counter([slug(output)])
