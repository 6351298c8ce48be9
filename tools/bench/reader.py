"""Time the reader on real photographs, as multiples of OpenCV's blob detector, on one core.

    python -m tools.bench.reader [PHOTOS]

The detector's time is for the 1080p frames. It takes turns with the reader, and both are timed in
processor time, so other work on the machine hurts them alike. No set has pictures of these sizes
and counts, so smaller ones are enlarged.
"""

import argparse
import os
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import cv2

from station.vision.labels import Label
from station.vision.pictures import Frame, as_frame, decode, encode
from station.vision.reader import warm_up
from tools.vision.score import LESSONS, Trial, after_lessons, attempt, given, photographs
from tools.vision.tables import Pictures

PHOTOS = Path(os.environ.get("DICESTATION_PHOTOS", "../shared/photos"))
PICTURES = 8
ROUNDS = 3
WEBCAM, PHONE = (1920, 1080), (4000, 3000)


def blobs(frame: Frame) -> object:
    wanted = cv2.SimpleBlobDetector.Params()
    wanted.filterByCircularity, wanted.minCircularity = True, 0.6
    small = cv2.resize(frame, (800, 450), interpolation=cv2.INTER_AREA)
    return cv2.SimpleBlobDetector.create(wanted).detect(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY))


def enlarged(pictures: Pictures, size: tuple[int, int], count: int) -> Pictures:
    """As the station would decode them. The sides are filled out with the edge's own colours."""
    for frame, label in islice(pictures, count):
        scale = size[1] / len(frame)
        tall = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
        spare = size[0] - tall.shape[1]
        wide = cv2.copyMakeBorder(tall, 0, 0, spare // 2, spare - spare // 2, cv2.BORDER_REPLICATE)
        yield decode(encode(as_frame(wide))), Label(**label.model_dump(exclude={"boxes"}))


def cases(folder: Path) -> Iterator[tuple[str, float, Iterator[Trial]]]:
    def holding(name: str, counts: range) -> Pictures:
        return photographs(folder, name, lambda label: len(label.faces or ()) in counts)

    yield (
        "Five dice at 1080p",
        1,
        given(enlarged(holding("matteop", range(5, 6)), WEBCAM, PICTURES)),
    )
    sweets = enlarged(photographs(folder, "skittles"), PHONE, LESSONS + PICTURES)
    yield "About 60 taught sweets, 12 MP", 5, after_lessons(sweets)
    pools = enlarged(holding("byler", range(21, 26)), PHONE, LESSONS + PICTURES)
    yield "21 to 25 taught dice, 12 MP", 15, after_lessons(pools)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the reader against a blob detector.")
    parser.add_argument("photos", type=Path, nargs="?", default=PHOTOS, help="holds byler.jsonl")
    folder = parser.parse_args().photos
    if not folder.is_dir():
        print("The reader was not timed: point DICESTATION_PHOTOS at the photographs.")
        return
    cv2.setNumThreads(1)
    print(f"OpenCV {cv2.__version__}: the median over {PICTURES} pictures, of {ROUNDS} runs each")
    webcam_frames: list[Frame] = []
    for name, target, case in cases(folder):
        trials = list(case)
        webcam_frames = webcam_frames or [frame for frame, _, _ in trials]
        warm_up(trials[0][2])
        reader, detector = [], []
        for trial, frame in zip(trials, cycle(webcam_frames)):
            reader.append(_ms(partial(attempt, *trial, told=True)))
            detector.append(_ms(partial(blobs, frame)))
        ms, unit = statistics.median(reader), statistics.median(detector)
        print(
            f"{name:32}{ms:6.1f} ms (worst {max(reader):.0f}), blobs {unit:.1f} ms: "
            f"ratio {ms / unit:.2f}, target {target}"
        )


def _ms(run: Callable[[], object]) -> float:
    times = []
    for _ in range(ROUNDS):
        began = time.process_time()
        run()
        times.append(1000 * (time.process_time() - began))
    return statistics.median(times)


if __name__ == "__main__":
    main()
