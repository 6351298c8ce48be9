"""Inside the root that `arm_root.sh` makes: the installed command reads labelled photographs."""

import json
import subprocess
import sys
from pathlib import Path

import cv2
import numpy
import PIL


def main() -> None:
    # A Pi's picamera2 needs apt's numpy, so the reader's networks must run on that one.
    assert numpy.__file__.startswith("/usr/lib/"), numpy.__file__
    for library in (numpy, cv2, PIL):
        print(library.__version__, "at", library.__file__)

    folder = Path(sys.argv[1])
    labels = [json.loads(line) for line in (folder / "skovy.jsonl").read_text().splitlines()[:3]]
    command = ["dicestation", "read", "--json", *(label["file"] for label in labels)]
    lines = subprocess.check_output(command, cwd=folder).splitlines()
    for label, reading in zip(labels, map(json.loads, lines), strict=True):
        faces = sorted(die["face"] for die in reading["dice"])
        assert reading["sure"] and faces == sorted(label["faces"]), reading
        print(label["file"], "shows", faces)


if __name__ == "__main__":
    main()
