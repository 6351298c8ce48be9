"""What one stored answer says about the dice or the bag, beside what fair ones would give."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from rules.answers import read_counts
from rules.asks import BeadsAsk, DiceAsk, Shape
from rules.errors import BadInput
from rules.pieces import BEAD_COLOURS
from rules.stored_asks import stored_ask


class Observation(NamedTuple):
    what: str
    observed: Mapping[str, int]
    expected: Mapping[str, float]
    bag_variance: float = 0
    """Of the first colour's count. Beads of one draw are not independent, so it is summed."""


@lru_cache(maxsize=512)
def tallies(
    shape: Shape, text: str, *bag: int, names: tuple[str, ...] = ()
) -> tuple[Observation, ...]:
    """Nothing for a choice, or for another station's answer that does not fit its question."""
    with suppress(BadInput, ValueError):
        match stored_ask(shape, bag, names):
            case BeadsAsk() as ask:
                return tuple(_of_draw(ask, ask.normalise(text)))
            case DiceAsk() as ask:
                answer = ask.normalise(text)
                counts = read_counts(answer)
                return tuple(_of_counts(ask, counts) if counts else _of_faces(ask, answer))
    return ()


def _of_draw(ask: BeadsAsk, answer: str) -> Iterator[Observation]:
    """Of three colours, each but the last is set against the rest of the bag."""
    count, size = ask.pieces, sum(ask.bag)
    bag = "The bag" if ask.colours == BEAD_COLOURS else f"The {'/'.join(ask.colours)} bag"
    for colour, held, drawn in zip(ask.colours[:-1], ask.bag, ask.drawn(answer), strict=False):
        if spread := count * held * (size - held) * (size - count):
            what, rest = (
                (f"{bag}: {colour}", "others") if ask.colours[2:] else (bag, ask.colours[1])
            )
            fair = {colour: count * held / size, rest: count * (size - held) / size}
            variance = spread / (size**2 * (size - 1))
            yield Observation(what, {colour: drawn, rest: count - drawn}, fair, variance)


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
