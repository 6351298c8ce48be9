"""Temporary folders inside the data folder. They are not in /tmp, because a Pi's /tmp is memory.

Whoever has one holds a shared lock on the data folder. So when nobody holds that lock, any that
remain were left by a program that was killed, and can be deleted.
"""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

PREFIX = ".scratch-"


@contextmanager
def scratch_folder(data: Path) -> Iterator[Path]:
    delete_abandoned(data)
    with _locked(data, fcntl.LOCK_SH), TemporaryDirectory(prefix=PREFIX, dir=data) as folder:
        yield Path(folder)


def delete_abandoned(data: Path) -> None:
    with suppress(OSError), _locked(data, fcntl.LOCK_EX | fcntl.LOCK_NB):
        for folder in data.glob(f"{PREFIX}*"):
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _locked(folder: Path, how: int) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, how)
        yield
    finally:
        os.close(descriptor)
