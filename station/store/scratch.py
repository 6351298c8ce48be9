"""Temporary folders inside the data folder. They are not in /tmp, because a Pi's /tmp is memory.

Each has a lock file beside it, which its user holds. So a folder whose lock is free was left by a
program that was killed, and can be deleted.
"""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from station.disk import lock_file

PREFIX = ".scratch-"


@contextmanager
def scratch_folder(data: Path) -> Iterator[Path]:
    delete_abandoned(data)
    folder = data / f"{PREFIX}{secrets.token_hex(8)}"
    with _deleted_afterwards(folder, wait=True):
        folder.mkdir(0o700)
        yield folder


def delete_abandoned(data: Path) -> None:
    for folder in {path.with_suffix("") for path in data.glob(f"{PREFIX}*")}:
        with suppress(OSError), _deleted_afterwards(folder, wait=False):
            pass


@contextmanager
def _deleted_afterwards(folder: Path, *, wait: bool) -> Iterator[None]:
    path = folder.with_suffix(".lock")
    lock = lock_file(path, wait=wait)
    lock.acquire()
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        lock.release()
        with suppress(OSError):
            path.unlink()
