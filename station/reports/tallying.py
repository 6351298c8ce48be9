"""What one stored answer says about the dice or the bag, beside what fair ones would give."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from rules import BadInput, Count, Draw, Pool
from rules.questions import COUNTS, Shape, read_counts


class Observation(NamedTuple):
    what: str
    observed: Mapping[str, int]
    expected: Mapping[str, float]
    red_variance: float = 0
    """Beads of one draw are not independent, so a bag's spread is summed draw by draw."""


@lru_cache(maxsize=512)
def tallies(shape: Shape, text: str, *bag: int) -> tuple[Observation, ...]:
    """Nothing for a choice, or for another station's answer that does not fit its question."""
    try:
        match shape.kind, shape.counts:
            case "beads", (count,):
                red, navy = bag
                return tuple(_of_draw(Draw(count, red, navy), text))
            case "dice", (base, stress):
                return tuple(_of_pool(Pool(base, stress), text))
            case "dice", (count,) if not text.lower().startswith(COUNTS):  # Of any face, perhaps.
                faces = Count(count, sides=shape.sides).normalise(text)
                return (_of_faces(f"d{shape.sides}", faces, shape.sides),)
    except (BadInput, ValueError):
        pass
    return ()


def _of_draw(draw: Draw, text: str) -> Iterator[Observation]:
    drawn, reds, size = draw.count, draw.read(draw.normalise(text)), draw.red + draw.navy
    if spread := drawn * draw.red * draw.navy * (size - drawn):
        fair = {"red": drawn * draw.red / size, "navy": drawn * draw.navy / size}
        variance = spread / (size**2 * (size - 1))
        yield Observation("The bag", {"red": reds, "navy": drawn - reds}, fair, variance)


def _of_pool(pool: Pool, text: str) -> Iterator[Observation]:
    text, names = pool.normalise(text), ("Base dice", "Stress dice")
    if not read_counts(text):
        for name, faces in zip(names, text.split("|"), strict=False):
            yield _of_faces(name, faces, 6)
        return
    for name, dice, sixes in zip(names, (pool.base, pool.stress), pool.read(text), strict=False):
        fair = {"6": dice / 6, "1 to 5": dice * 5 / 6}
        yield Observation(f"{name}, keyed in as counts", {"6": sixes, "1 to 5": dice - sixes}, fair)


def _of_faces(what: str, text: str, sides: int) -> Observation:
    faces = text.split()
    return Observation(what, Counter(faces), {str(n + 1): len(faces) / sides for n in range(sides)})
