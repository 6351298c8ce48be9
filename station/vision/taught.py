"""What a table's lessons say about a face: it shows what the taught faces nearest to it showed.

Far from every lesson, the network's own belief stands.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from station.vision import faces
from station.vision.faces import COLUMNS, NO_DIE, SYMBOL, UNCLEAR, FaceLook, column
from station.vision.finding import Candidate
from station.vision.kinds import CUBES, KINDS
from station.vision.likeness import Appearance, Gallery
from station.vision.matching import match_alike
from station.vision.networks import Floats
from station.vision.opinions import SURELY_PIPS, second_opinion
from station.vision.pictures import Frame, decode
from station.vision.profile import PORTRAIT_SPAN, DiceLesson

TURNS = 7
NEAR, CLOSEST = 0.13, 0.04
"""An example's vote falls to a third for each such share by which it is farther than the nearest.
Nothing counts as nearer than `CLOSEST`."""
OWN_MAKE = 0.08
"""An example on a die of another colour counts as this much farther off than one of its own."""
TWINS, VERY_TWIN = 0.2, 0.11
"""Faces this near probably, and surely, show one print. A lone example reaches `TWINS`."""
STRANGER, LEAST_REACH, MOST_REACH = 4, 0.17, 0.3
"""An example reaches this many times as far as its twins lie apart, within these limits."""
PLAIN = 0.99
"""The network is seldom so sure of a logo that it takes for pips."""
UNSETTLED_ODDS = 20
"""A face like those that the lessons left open is this much likelier to be a symbol."""
CERTAIN = 0.9
SYMBOL_ODDS = 6
"""Among dice that have symbols, a face like no example is this much likelier to be one more."""
_SAME_SHAPE = np.array([[a == b or {a, b} == set(CUBES) for a in KINDS] for b in KINDS], float)
_FATE_AS_D6 = np.eye(len(KINDS))[[KINDS.index("d6" if k in CUBES else k) for k in KINDS]]


class Taught:
    def __init__(self, lessons: Sequence[DiceLesson]) -> None:
        studies = [_study(portrait) for one in lessons for portrait in one.portraits]
        beliefs = np.array([opinion.belief for opinion, _ in studies])
        self._gallery = Gallery([appearance for _, appearance in studies])
        apart = np.array([self._gallery.distances(appearance) for _, appearance in studies])
        np.fill_diagonal(apart, np.inf)
        makes = np.array([self._gallery.of_other_makes(appearance) for _, appearance in studies])
        labels = _labels(lessons, beliefs, apart + OWN_MAKE * makes)
        self._votes = np.eye(COLUMNS)[labels]
        among_fellows = np.where(labels[:, None] == labels, apart, np.inf)
        self._reach = _reaches(among_fellows)
        self._corrected = np.array([one.corrected for one in lessons for _ in one.portraits])
        self._seconded = among_fellows.min(axis=1) < TWINS
        self._symbols = beliefs[:, SYMBOL]
        self._symbol_odds = SYMBOL_ODDS if (self._symbols > 0.5).any() else 1
        self._kinds = _kinds_by_face(np.array([one.kinds for one, _ in studies]), labels)
        if column(-1) not in labels:  # A cross or a bar that was taught is no Fate die's.
            custom = ~self._corrected & (labels != column(0))
            self._kinds[custom] = self._kinds[custom] @ _FATE_AS_D6
        self._only_cubes = bool((self._kinds @ faces.CUBE > 0.5).all())
        # An example that was left open may show anything, unless its pips are plain.
        is_plain = (labels == NO_DIE) & (beliefs.max(axis=1) > PLAIN)
        mistakes = beliefs * (1 - self._votes)
        self.misread_as: Floats = mistakes[~is_plain].max(axis=0, initial=0)
        """For each face, the most that the network saw it in an example of something else."""

    def opinion(self, frame: Frame, seen: FaceLook) -> FaceLook:
        """All that is known of a face that was seen `all_round`.

        Where only cubes were taught, the very twin of one needs no second opinion.
        """
        appearance = Appearance.of(frame, seen)
        may_be_known = self._only_cubes and seen.pips < SURELY_PIPS
        if may_be_known and self._gallery.distances(appearance).min() < VERY_TWIN:
            return self.swayed(seen, appearance)
        opinion = second_opinion(frame, seen)
        return self.swayed(
            opinion, appearance if opinion.spot == seen.spot else _moved(frame, opinion)
        )

    def swayed(self, seen: FaceLook, appearance: Appearance) -> FaceLook:
        """The networks' opinion of a die, as the lessons change its face and its kind."""
        distances = self._gallery.distances(appearance)
        shape = seen.kinds @ _SAME_SHAPE
        # One maker's logo is a 6 on the d6 and a 20 on the d20, so only like shapes have a say.
        alike = np.minimum(1, 5 * self._kinds @ shape)
        ranks = distances + OWN_MAKE * self._gallery.of_other_makes(appearance)
        step = NEAR * max(ranks.min(), CLOSEST)
        weights = np.exp((ranks.min() - ranks) / step) * (alike + 1e-3)
        weights /= weights.sum()
        reached = 1 / (1 + (max(0, distances.min()) / (weights @ self._reach)) ** 8)
        sway = float(reached * (weights @ alike))
        # A 16 and an 18 look much alike, so lessons have a free hand only with cubes and logos.
        is_cube = KINDS[int(seen.kinds.argmax())] in CUBES
        is_logo = min(seen.belief[SYMBOL], weights @ self._symbols) > 0.15
        is_open = is_cube | is_logo | (self.misread_as > 0.2)
        is_open[[NO_DIE, SYMBOL, UNCLEAR]] = True
        share = float(seen.belief @ is_open) + 1e-9
        voted = self._voted(seen.belief * is_open / share, weights, sway)
        kinds = shape * (weights @ self._kinds + 1e-3)
        return replace(
            seen,
            belief=seen.belief * ~is_open + share * voted,
            kinds=seen.kinds + share * sway * (kinds / kinds.sum() - seen.kinds),
        )

    def _voted(self, belief: Floats, weights: Floats, sway: float) -> Floats:
        vote = (weights * self._trust(belief)) @ self._votes
        unsettled, vote[NO_DIE] = vote[NO_DIE], 0  # Examples that were left open abstain.
        swayed: Floats = sway * vote + (1 - sway * vote.sum()) * belief
        if sway < CERTAIN:  # A passing likeness does not explain a symbol away.
            odds = self._symbol_odds if sway < 1 - CERTAIN else 1
            swayed[SYMBOL] = max(belief[SYMBOL], min(belief[SYMBOL] * odds, 0.25))
        elif belief[SYMBOL] > 0.1 > SYMBOL_ODDS * (weights @ self._symbols):  # Nor do plain pips.
            swayed[SYMBOL] = belief[SYMBOL]
        swayed[SYMBOL] += min(0.5, UNSETTLED_ODDS * (1 - belief.max())) * sway * unsettled**4
        swayed /= swayed.sum() + 1e-9
        return swayed

    def _trust(self, belief: Floats) -> Floats:
        """A player's correction may be a slip, so against the network it only raises a doubt.

        Two that agree overrule it, unless it is certain.
        """
        against = (1 - self._votes[:, 1:SYMBOL]) @ belief[1:SYMBOL] * (belief[SYMBOL] < 0.5)
        suspect = self._corrected & (~self._seconded | (against > CERTAIN))
        trust: Floats = 1 - suspect * against / 2
        return trust


@lru_cache(maxsize=2)
def taught(lessons: tuple[DiceLesson, ...]) -> Taught:
    return Taught(lessons)


@lru_cache(maxsize=1000)
def _study(jpeg: bytes) -> tuple[FaceLook, Appearance]:
    """Cached, since each correction adds one portrait to all the others."""
    portrait = decode(jpeg)
    side = len(portrait)
    first = faces.look([(portrait, Candidate(side / 2, side / 2, side / PORTRAIT_SPAN), 0)])[0]
    seen = faces.all_round(portrait, first, TURNS)
    opinion = second_opinion(portrait, seen)
    shown = opinion.belief * (np.arange(COLUMNS) != NO_DIE)  # Someone has said that it is a die.
    appearance = (
        Appearance.of(portrait, seen) if opinion.spot == seen.spot else _moved(portrait, opinion)
    )
    return replace(opinion, belief=shown / (shown.sum() + 1e-9)), appearance


def _moved(frame: Frame, opinion: FaceLook) -> Appearance:
    """The appearance of a face that the second opinion found in another place."""
    return Appearance.of(frame, replace(faces.all_round(frame, opinion, TURNS), spot=opinion.spot))


def _reaches(among_fellows: Floats) -> Floats:
    """How far off each example speaks for a face, given its distances to others with its label.

    It goes by the examples round it, so that one which is blurred does not reach the farthest.
    """
    twins = among_fellows.min(axis=1)
    near = (among_fellows < MOST_REACH) | np.eye(len(twins), dtype=bool)
    usual = np.array([np.median(twins[row]) for row in near])
    return np.where(twins < MOST_REACH, np.clip(STRANGER * usual, LEAST_REACH, MOST_REACH), TWINS)


def _kinds_by_face(kinds: Floats, labels: NDArray[np.int_]) -> Floats:
    """Each example's kind, steadied by the others that show the same face."""
    usual = np.array([kinds[labels == label].mean(axis=0) for label in labels])
    steadied: Floats = (kinds + 0.05) * usual
    steadied /= steadied.sum(axis=1, keepdims=True)
    return steadied


def _labels(lessons: Sequence[DiceLesson], beliefs: Floats, apart: Floats) -> NDArray[np.int_]:
    """Each die's column in a belief, or NO_DIE where the lessons leave it open."""
    names = sorted({column(face) for lesson in lessons for face in lesson.faces})
    hunches = -np.log(beliefs[:, names] + 0.3 * beliefs[:, [SYMBOL]] + 0.02)
    # The network makes the same mistake on every copy of a logo, so its hunch counts only once.
    alike = (apart < MOST_REACH) | np.eye(len(apart), dtype=bool)
    is_plain = np.array([np.median(beliefs[row, 1:SYMBOL].max(axis=1)) > PLAIN for row in alike])
    hunches /= np.where(is_plain, 1, alike.sum(axis=1))[:, None]
    counts = [(len(lesson.portraits), [*map(column, lesson.faces)]) for lesson in lessons]
    labels = np.array([face or NO_DIE for face in match_alike(apart, counts, names, hunches)])
    # A label that neither the network nor a look-alike bears out comes of a slip in the counts.
    mixed = np.array([len(set(one.faces)) > 1 for one in lessons for _ in one.portraits])
    nearest = np.argsort(apart, axis=1)[:, :2]
    is_twin = np.take_along_axis(apart, nearest, axis=1) < TWINS
    seconded = (labels[nearest] == labels[:, None]).any(axis=1)
    plausible = beliefs[np.arange(len(labels)), labels] + beliefs[:, SYMBOL] > 0.2
    return np.where(mixed & ~seconded & (is_twin.all(axis=1) | ~plausible), NO_DIE, labels)
