"""Trying changes to the games folder on a scratch copy of it, before any is made.

Loading and checking games can take many seconds of processor time, so that runs as a process of
its own, where it cannot hold up the keys.
"""

import os
import pickle
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from rules.errors import BadInput
from station.background import in_process
from station.errors import without_folder

LONGEST_CHECK = 120

T = TypeVar("T")


@dataclass(frozen=True)
class FileChange:
    name: str
    content: bytes | None
    """None removes the file."""

    def try_in(self, copy: Path) -> None:
        if self.content is None:
            (copy / self.name).unlink(missing_ok=True)
        else:
            (copy / self.name).write_bytes(self.content)


def on_a_copy(games: Path, check: Callable[[Path], T]) -> T:
    """What `check` returns for a copy of `games`, or its `BadInput`. Both must pickle.

    The copy's parent is scratch too, and stands in for the data folder.
    """
    with TemporaryDirectory() as scratch:
        (copy := Path(scratch, games.name)).mkdir()
        for path in filter(Path.is_file, games.glob("[!.]*")):
            shutil.copy(path, copy)
        try:
            reply = in_process(__name__, pickle.dumps((check, copy)), LONGEST_CHECK)
        except subprocess.TimeoutExpired as error:
            advice = "Split it into smaller files."
            raise BadInput(f"Checking took more than {LONGEST_CHECK} s. {advice}") from error
        except subprocess.CalledProcessError as error:
            advice = "The station's own log says why."
            raise BadInput(f"The check stopped before its end. {advice}") from error
    result: T | BadInput = pickle.loads(reply)
    if isinstance(result, BadInput):
        raise result
    return result


def main() -> None:
    """The other process: a check comes in on standard input, and its result goes out."""
    if sys.platform != "win32":
        os.nice(10)
    check, copy = pickle.load(sys.stdin.buffer)
    try:
        with redirect_stdout(sys.stderr):  # A Python game may print.
            result = check(copy)
    except BadInput as problem:
        result = BadInput(without_folder(str(problem), copy))
    pickle.dump(result, sys.stdout.buffer)
