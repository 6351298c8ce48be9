"""Score the reader by whole throws, told the count, on pictures that it never trained on.

python -m tools.vision.score PHOTOS [CHECK ...] [--told] [--misses DIR]
"""

import argparse
import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from station.vision import overlay
from station.vision.kinds import TENS
from station.vision.labels import Label, read_labels
from station.vision.pictures import Frame, encode, load
from station.vision.profile import Profile
from station.vision.reader import read_beads, read_dice
from station.vision.reading import Reading
from station.vision.teaching import NotSeen, teach_area, teach_label
from tools.vision import tables
from tools.vision.photos import is_held_out
from tools.vision.tables import Pictures

LESSONS = 5
BURKS_TRAY = (0.19, 0.1, 0.81, 0.92)
"""Spare dice lie beside the tray in that set, and its labels leave them out."""
Trial = tuple[Frame, Label, Profile]


def photographs(folder: Path, name: str, wanted: Callable[[Label], bool] = bool) -> Pictures:
    for label in read_labels(folder / f"{name}.jsonl"):
        if wanted(label):
            yield load(folder / label.file), label


def given(pictures: Pictures, profile: Profile | None = None) -> Iterator[Trial]:
    return ((frame, label, profile or Profile()) for frame, label in pictures)


def after_lessons(pictures: Pictures) -> Iterator[Trial]:
    profile = Profile()
    for frame, label in itertools.islice(pictures, LESSONS):
        with suppress(NotSeen):
            profile = teach_label(profile, frame, label)
    return given(pictures, profile)


def _burks(folder: Path, *kinds: str) -> Iterator[Trial]:
    pictures = photographs(folder, "burks", lambda label: label.die in kinds)
    return given(pictures, teach_area(Profile(), BURKS_TRAY))


def _each(make: Callable[[int], Iterator[Trial]], count: int) -> Iterator[Trial]:
    return itertools.chain.from_iterable(map(make, range(count)))


CHECKS: dict[str, Callable[[Path], Iterator[Trial]]] = {
    "skovy": lambda folder: given(photographs(folder, "skovy")),
    "rune-cup": lambda folder: given(photographs(folder, "rune-cup")),
    "tomi": lambda folder: given(photographs(folder, "tomi")),
    "sandrini": lambda folder: given(photographs(folder, "sandrini")),
    "burks-d10-to-d20": lambda folder: _burks(folder, "d10", "d100", "d12", "d20"),
    "burks-d4-to-d8": lambda folder: _burks(folder, "d4", "d6", "d8"),
    "lurig-held-out": lambda folder: given(photographs(folder, "lurig", is_held_out)),
    "skittles": lambda folder: after_lessons(photographs(folder, "skittles")),
    "rendered-fate": lambda _: given(tables.one_kind("dF", 40)),
    "rendered-d4": lambda _: given(tables.one_kind("d4", 40)),
    "rendered-d20": lambda _: given(tables.one_kind("d20", 100)),
    "rendered-pools": lambda _: _each(lambda n: after_lessons(tables.symbol_pools(n, 10)), 16),
    "rendered-draws": lambda _: _each(lambda n: after_lessons(tables.small_draws(n, 15)), 30),
    "rendered-draws-untaught": lambda _: _each(
        lambda n: given(itertools.islice(tables.small_draws(n, 15), LESSONS, None)), 30
    ),
}


def attempt(frame: Frame, label: Label, profile: Profile, told: bool) -> tuple[Reading, bool]:
    """The reading, and whether it is exactly right."""
    if label.counts is not None:
        reading = read_beads(frame, expect=sum(label.counts.values()), profile=profile)
        return reading, reading.colours == Counter(label.counts)
    kind, faces = {None: "d6", "d100": TENS}.get(label.die, label.die or ""), label.faces or []
    reading = read_dice(frame, expect=len(faces), kinds=[kind] * len(faces) * told, profile=profile)
    seen = Counter((die.die, die.face) for die in reading.pieces)
    return reading, seen == Counter((kind, face) for face in faces)


def score(trials: Iterable[Trial], told: bool = False, misses: Path | None = None) -> Counter[str]:
    tally = Counter[str]()
    for frame, label, profile in trials:
        reading, right = attempt(frame, label, profile, told)
        tally.update(pictures=1, right=right, sure=reading.sure, wrong=reading.sure and not right)
        if misses and not (right and reading.sure):
            verdict = "unsure" if right else "sure-wrong" if reading.sure else "wrong"
            misses.mkdir(parents=True, exist_ok=True)
            name = f"{verdict} {tally['pictures']} {Path(label.file).stem}.jpg"
            (misses / name).write_bytes(encode(overlay.draw(frame, reading)))
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the reader on the check sets.")
    parser.add_argument("photos", type=Path, help="the folder that holds skovy.jsonl and the rest")
    parser.add_argument("checks", nargs="*", help=f"any of {', '.join(CHECKS)}; by default all")
    parser.add_argument("--misses", type=Path, help="draw every wrong or unsure reading here")
    parser.add_argument("--told", action="store_true", help="give the kinds of dice, as play does")
    arguments = parser.parse_args()
    print(f"{'check':24}{'pictures':>9}{'right':>13}{'sure':>13}{'sure but wrong':>16}")
    for name in arguments.checks or CHECKS:
        misses = arguments.misses and arguments.misses / name
        tally = score(CHECKS[name](arguments.photos), arguments.told, misses)
        total = tally["pictures"]
        right, sure = (f"{tally[key]} {tally[key] / total:6.1%}" for key in ("right", "sure"))
        print(f"{name:24}{total:9}{right:>13}{sure:>13}{tally['wrong']:16}", flush=True)


if __name__ == "__main__":
    main()
