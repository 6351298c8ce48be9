"""Which piece has which label, when each lesson gave its labels in no order.

Pieces that look alike should share a label, and each lesson's counts must come out. The counts are
a transport problem, solved by Sinkhorn's iteration. Beads of one name lie round one colour, so
`match` is k-means. One face may be pips on some dice and a logo on others, so `match_alike` only
asks each die to agree with its neighbours.
"""

import itertools
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from station.vision.networks import Floats

Label = TypeVar("Label", bound=Hashable)
STARTS = 4
WORST_MISFIT = 12.0
"""One stray piece may cost no more than this, so it cannot drag the rest out of place."""
TELLING = 3.0
"""If swapping two labels costs less than this, the lessons do not say which is which."""
TRIALS, ROUNDS = 96, 30
AGREEMENT = 14.0
"""What a die pays for a label that none of its neighbours has."""


@dataclass(frozen=True)
class Match(Generic[Label]):
    labels: list[Label | None]
    """One for each piece; None where the lessons leave it open."""
    confusable: frozenset[Label]


def match(
    points: Floats,
    lessons: Sequence[tuple[int, Sequence[Label]]],
    names: Sequence[Label],
    hunches: Floats,
) -> Match[Label]:
    """Label `points`, whose unit is about the spread among pieces that look alike.

    Each lesson is its number of pieces, and its labels, which may be more.
    `hunches` is the cost, for each piece and each of `names`, of giving it that name.
    """
    problem = _Problem(points, _Counts(lessons, names), hunches)
    mixed = {name for _, labels in lessons if len(set(labels)) > 1 for name in labels}
    swaps = list(itertools.combinations([k for k, name in enumerate(names) if name in mixed], 2))
    luck = np.random.default_rng(0)
    starts = [problem.centres(problem.shares(hunches)[1])]
    starts += [_spread_out(points, len(names), luck) for _ in range(STARTS if swaps else 0)]
    cost, centres = min((problem.improve(start, swaps) for start in starts), key=lambda r: r[0])
    shares = problem.shares(problem.costs(centres))[1]
    open_pairs = [pair for pair in swaps if problem.cost(_swapped(centres, pair)) < cost + TELLING]
    return Match(
        [names[row.argmax()] if row.max() > 0.7 else None for row in shares],
        frozenset(names[k] for pair in open_pairs for k in pair),
    )


def match_alike(
    apart: Floats,
    lessons: Sequence[tuple[int, Sequence[Label]]],
    names: Sequence[Label],
    hunches: Floats,
) -> list[Label | None]:
    """As `match`, given the distances between pieces, which are infinite from each to itself.

    Many trials start at random and settle, and then the best is tried with its labels swapped. A
    piece is labelled if all the best trials agree on it.
    """
    counts, kin = _Counts(lessons, names), _kinship(apart)
    trials = TRIALS if any(len(set(labels)) > 1 for _, labels in lessons) else 1
    pull: Floats = np.random.default_rng(0).normal(0, 1, (trials, *hunches.shape))
    for _ in range(3):
        pull = kin @ pull  # Look-alikes start out together, or they would cancel one another.

    # A trial that starts gently is led by the hunches and the counts, and a bold one by chance.
    boldness, demand = np.linspace(0.1, 1.5, trials)[:, None, None], None
    for number in range(ROUNDS):
        strength = AGREEMENT * np.minimum(1, boldness + 1.4 * number / ROUNDS)
        shares, demand = counts.shares(hunches - strength * pull, demand, steps=5)
        pull = (pull + 2 * kin @ shares) / 3  # Undamped, whole groups flip to and fro.

    def costs_of(shares: Floats) -> Floats:
        costs: Floats = (shares * (hunches - AGREEMENT / 2 * kin @ shares)).sum(axis=(1, 2))
        return costs + WORST_MISFIT * counts.excess(shares)

    shares = np.array([*shares, *_rivals(shares[costs_of(shares).argmin()], hunches)])
    costs = costs_of(shares)
    agreed = shares[costs < costs.min() + AGREEMENT / 2].min(axis=0)
    return [names[row.argmax()] if row.max() > 0.7 else None for row in agreed]


def _rivals(best: Floats, hunches: Floats) -> list[Floats]:
    """The best shares with two labels swapped, on the pieces whose hunches hardly mind."""
    rivals, held = [], best.argmax(axis=1)
    for one, other in itertools.combinations(np.unique(held).tolist(), 2):
        free = np.abs(hunches[:, one] - hunches[:, other]) < TELLING
        if (free & (held == one)).any() and (free & (held == other)).any():
            rivals.append(np.where(free[:, None], _swapped(best.T, (one, other)).T, best))
    return rivals


def _kinship(apart: Floats) -> Floats:
    """Each piece's ties to those near it, by its own measure of near. They add up to about 1."""
    third = np.sort(apart, axis=1)[:, min(2, len(apart) - 1)]
    scale = np.clip(third, 0.06, 0.16)
    ties = np.exp(-(apart**2) / np.outer(scale, scale))
    weight = np.sqrt(np.maximum(ties.sum(axis=1), 0.5))
    kinship: Floats = ties / np.outer(weight, weight)
    return kinship


class _Counts:
    """Arrays here are pieces by labels, perhaps with trials in front."""

    def __init__(
        self, lessons: Sequence[tuple[int, Sequence[Label]]], names: Sequence[Label]
    ) -> None:
        sizes = np.array([size for size, _ in lessons])
        tallies = [Counter(labels) for _, labels in lessons]
        self._counts = np.array([[tally[name] for name in names] for tally in tallies], float)
        self._unseen = np.maximum(self._counts.sum(axis=1) - sizes, 0)[:, None]
        self._lesson = np.repeat(np.arange(len(sizes)), sizes)
        self._firsts = np.cumsum(sizes) - sizes

    def shares(
        self, costs: Floats, demand: Floats | None = None, steps: int = 40
    ) -> tuple[Floats, Floats]:
        """Each piece's share in each label, meeting the counts as cheaply as can be.

        With it comes a `demand`, from which a like problem can go on.
        """
        liking, demand = np.exp(-costs), self._counts if demand is None else demand
        for _ in range(steps):
            shares = liking * demand[..., self._lesson, :]
            shares /= shares.sum(axis=-1, keepdims=True)
            given = np.add.reduceat(shares, self._firsts, axis=-2)
            given += self._unseen * demand / demand.sum(axis=-1, keepdims=True)
            demand = demand * self._counts / (given + 1e-30)
        return shares, demand

    def excess(self, shares: Floats) -> Floats:
        """How many labels have been given out beyond the counts."""
        given = np.add.reduceat(shares, self._firsts, axis=-2)
        excess: Floats = np.maximum(given - self._counts, 0).sum(axis=(-2, -1))
        return excess


class _Problem:
    def __init__(self, points: Floats, counts: _Counts, hunches: Floats) -> None:
        self.points, self.counts, self.hunches = points, counts, hunches

    def costs(self, centres: Floats) -> Floats:
        squares = (self.points**2).sum(axis=1)[:, None] + (centres**2).sum(axis=1)
        misfit = (squares - 2 * self.points @ centres.T) / 2
        costs: Floats = WORST_MISFIT * np.tanh(misfit / WORST_MISFIT) + self.hunches
        return costs

    def shares(self, costs: Floats) -> tuple[float, Floats]:
        shares, _ = self.counts.shares(costs)
        return float((shares * costs).sum()), shares

    def cost(self, centres: Floats) -> float:
        return self.shares(self.costs(centres))[0]

    def centres(self, shares: Floats) -> Floats:
        centres: Floats = shares.T @ self.points / (shares.sum(axis=0)[:, None] + 1e-9)
        return centres

    def improve(self, centres: Floats, swaps: list[tuple[int, int]]) -> tuple[float, Floats]:
        """Settle the centres, then swap two names while that helps: k-means never would."""
        for _ in range(len(centres) + 2):
            for _ in range(4):
                centres = self.centres(self.shares(self.costs(centres))[1])
            best = min([centres, *(_swapped(centres, pair) for pair in swaps)], key=self.cost)
            if best is centres:
                break
            centres = best
        return self.cost(centres), centres


def _swapped(centres: Floats, pair: tuple[int, int]) -> Floats:
    swapped = centres.copy()
    swapped[list(pair)] = centres[list(reversed(pair))]
    return swapped


def _spread_out(points: Floats, count: int, luck: np.random.Generator) -> Floats:
    chosen = [points[luck.integers(len(points))]]
    while len(chosen) < count:
        far = np.min([((points - one) ** 2).sum(axis=1) for one in chosen], axis=0) + 1e-9
        chosen.append(points[luck.choice(len(points), p=far / far.sum(dtype=float))])
    return np.array(chosen)
