"""Score what the station learns about a table. Each check has a line without it and a line with.

python -m tools.vision.learning PHOTOS [CHECK ...]
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import numpy as np

from station.vision import teaching
from station.vision.changes import averaged
from station.vision.finding import Candidate, SearchArea
from station.vision.labels import Label
from station.vision.pictures import Frame, as_frame
from station.vision.profile import Profile
from station.vision.reader import read_dice
from station.vision.reading import WHOLE_PICTURE, Piece, Reading
from station.vision.table_memory import TableMemory
from station.vision.tray import AVERAGED_FRAMES
from tools.vision import score, tables
from tools.vision.tables import SymbolDice

FACES = range(1, 7)
DIM_LIGHT_NOISE = 20
"""In levels out of 255."""
Lines = Iterator[tuple[str, Counter[str]]]


def shapes(_: Path) -> Lines:
    """Three-lobed beads, cubes and tokens, rendered among slots and screws."""
    numbers = range(100, 118)
    untaught = (islice(tables.shaped_draws(n, 10), score.LESSONS, None) for n in numbers)
    yield "untaught", _sum(score.score(score.given(each)) for each in untaught)
    taught = (score.after_lessons(tables.shaped_draws(n, 10)) for n in numbers)
    yield "after five lessons", _sum(map(score.score, taught))


def strangers(_: Path) -> Lines:
    """Rendered dice with logos that no lesson showed, counted die by die."""
    taught, untaught = Counter[str](), Counter[str]()
    for table in map(SymbolDice, range(200, 240)):
        frame, shown = table.throw([face for face in FACES for _ in range(2 + face)])
        with suppress(teaching.NotSeen):
            profile = teaching.teach_dice(Profile(), frame, list(shown.values()))
            frame, shown = table.throw([*FACES] * 2 + [table.STRANGER] * 12)
            for die, face in _placed(frame, read_dice(frame, expect=24, profile=profile), shown):
                tally = untaught if face == table.STRANGER else taught
                _count(tally, right=die.face == face, sure=not die.doubt)
    yield "taught faces", taught
    yield "untaught logos", untaught


def corrections(_: Path) -> Lines:
    """Rendered evenings of 15 throws of five untaught logo dice, with every doubt put right."""
    thirds = [Counter[str]() for _ in range(3)]
    for table in map(SymbolDice, range(100, 120)):
        profile = Profile()
        for number in range(15):
            frame, shown = table.throw(table.luck.choices(FACES, k=5))
            reading = read_dice(frame, expect=5, profile=profile)
            _judge(thirds[number // 5], reading, shown.values())
            for die, face in _placed(frame, reading, shown):
                if die.doubt:
                    profile = teaching.correct_die(profile, frame, die.box, face=face)
    yield from zip(("throws 1 to 5", "6 to 10", "11 to 15"), thirds, strict=True)


def fixed_camera(photos: Path) -> Lines:
    """`skovy`'s photographs in their order. The empty tray is the median of the first 25."""
    pictures = list(score.photographs(photos, "skovy"))
    empty = as_frame(np.median([frame for frame, _ in pictures[:25]], axis=0).astype(np.uint8))
    memory = TableMemory()
    memory.note_empty(empty, "dice", Profile())
    yield "each alone", _score(pictures)
    yield "with memory", _score(pictures, memory)


def frames(photos: Path) -> Lines:
    """Real photographs, with the noise of a camera in dim light added to each frame."""
    noise = np.random.default_rng(0)

    def noisy(frame: Frame) -> Frame:
        speckled = frame + DIM_LIGHT_NOISE * noise.standard_normal(frame.shape, np.float32)
        return as_frame(speckled.clip(0, 255).astype(np.uint8))

    for count in (1, AVERAGED_FRAMES):
        pictures = islice(score.photographs(photos, "rune-cup"), 100)
        yield (
            f"{count} at a time",
            _score(
                (averaged([noisy(frame) for _ in range(count)]), label) for frame, label in pictures
            ),
        )


def _score(
    pictures: Iterable[tuple[Frame, Label]], memory: TableMemory | None = None
) -> Counter[str]:
    tally, profile = Counter[str](), memory.added_to(Profile(), "dice") if memory else None
    for frame, label in pictures:
        faces = label.faces or ()
        _judge(tally, read_dice(frame, expect=len(faces), profile=profile, memory=memory), faces)
    return tally


def _judge(tally: Counter[str], reading: Reading, faces: Iterable[int]) -> None:
    right = Counter(die.face for die in reading.pieces) == Counter(faces)
    _count(tally, right=right, sure=reading.sure)


def _count(tally: Counter[str], *, right: bool, sure: bool) -> None:
    tally.update(pictures=1, right=right, sure=sure, wrong=sure and not right)


def _sum(tallies: Iterable[Counter[str]]) -> Counter[str]:
    return sum(tallies, Counter[str]())


def _placed(
    frame: Frame, reading: Reading, shown: dict[Candidate, int]
) -> Iterator[tuple[Piece, int]]:
    """Each die that was read, with the face that is really there."""
    view = SearchArea.of(frame, WHOLE_PICTURE)
    for die in reading.pieces:
        yield from ((die, face) for spot, face in shown.items() if spot.is_at(view.spot(die.box)))


CHECKS: dict[str, Callable[[Path], Lines]] = {
    check.__name__: check for check in (shapes, strangers, corrections, fixed_camera, frames)
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Score what the station learns about a table.")
    parser.add_argument("photos", type=Path, help="the folder that holds skovy.jsonl and the rest")
    parser.add_argument("checks", nargs="*", help=f"any of {', '.join(CHECKS)}; by default all")
    arguments = parser.parse_args()
    print(f"{'':40}{'of':>6}{'right':>7}{'sure':>7}{'sure but wrong':>16}")
    for name in arguments.checks or CHECKS:
        for line, tally in CHECKS[name](arguments.photos):
            counts = f"{tally['pictures']:6}{tally['right']:7}{tally['sure']:7}{tally['wrong']:16}"
            print(f"{f'{name}: {line}':40}{counts}", flush=True)


if __name__ == "__main__":
    main()
