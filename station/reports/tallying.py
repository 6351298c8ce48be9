"""What one stored answer says about the dice or the bag, beside what fair ones would give."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from rules.asks import BeadsAsk, DiceAsk, Shape, read_counts
from rules.errors import BadInput
from rules.stored_asks import stored_ask


class Observation(NamedTuple):
    what: str
    observed: Mapping[str, int]
    expected: Mapping[str, float]
    bag_variance: float = 0
    """Of the first colour's count. Beads of one draw are not independent, so it is summed."""


@lru_cache(maxsize=512)
def tallies(shape: Shape, text: str, *bag: int) -> tuple[Observation, ...]:
    """Nothing for a choice, or for another station's answer that does not fit its question."""
    with suppress(BadInput, ValueError):
        match stored_ask(shape, bag):
            case BeadsAsk() as ask:
                return tuple(_of_draw(ask, ask.normalise(text)))
            case DiceAsk() as ask:
                answer = ask.normalise(text)
                counts = read_counts(answer)
                return tuple(_of_counts(ask, counts) if counts else _of_faces(ask, answer))
    return ()


def _of_draw(ask: BeadsAsk, answer: str) -> Iterator[Observation]:
    count, first, size = ask.pieces, ask.bag[0], sum(ask.bag)
    if spread := count * first * (size - first) * (size - count):
        drawn = dict(zip(ask.colours, ask.drawn(answer), strict=True))
        fair = {c: count * held / size for c, held in zip(ask.colours, ask.bag, strict=True)}
        yield Observation("The bag", drawn, fair, spread / (size**2 * (size - 1)))


def _of_faces(ask: DiceAsk, answer: str) -> Iterator[Observation]:
    for group, faces in zip(ask.groups, answer.split("|"), strict=False):
        possible = ask.die_of(group).faces
        fair = {str(face): group.count / len(possible) for face in possible}
        yield Observation(_set_name(ask, group.name), Counter(faces.split()), fair)


def _of_counts(ask: DiceAsk, counts: Sequence[int]) -> Iterator[Observation]:
    for tally, count in zip(ask.tallies, counts, strict=True):
        if tally.yes_or_no:
            continue
        others = [face for face in range(1, ask.sides + 1) if face not in tally.faces]
        hit, miss, dice = _span(tally.faces), _span(others), tally.most
        fair = {hit: dice * len(tally.faces) / ask.sides, miss: dice * len(others) / ask.sides}
        what = f"{_set_name(ask, tally.group)}, keyed in as counts"
        yield Observation(what, {hit: count, miss: dice - count}, fair)


def _set_name(ask: DiceAsk, group: str) -> str:
    if not ask.sides:
        return group
    return f"{group.capitalize()} dice" if group and ask.groups[1:] else f"d{ask.sides}"


def _span(faces: Sequence[int]) -> str:
    return f"{faces[0]} to {faces[-1]}" if faces[1:] else str(faces[0])
