"""Locking files, and writing them so that they outlast a power cut, on Linux, macOS and Windows."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from filelock import BaseFileLock, FileLock

DRAFT_PREFIX = ".saving-"
REPLACE_TRIES, REPLACE_PAUSE = 20, 0.05


def lock_file(path: Path, *, wait: bool) -> BaseFileLock:
    """A lock that any thread may release, and that ends with its process.

    Without `wait`, taking it raises `TimeoutError` if it is held.
    """
    return FileLock(path, timeout=-1 if wait else 0, thread_local=False)


def flush(file: IO[bytes]) -> None:
    """Return once what was written to `file` is on the disk."""
    file.flush()
    _sync(file.fileno())


def flush_path(path: Path) -> None:
    """The same for a closed file, or for the names in a folder."""
    if sys.platform == "win32" and path.is_dir():
        return  # Windows cannot open a folder. NTFS stores a name along with its file.
    descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
    try:
        _sync(descriptor)
    finally:
        os.close(descriptor)


def replace(draft: Path, path: Path) -> None:
    """Put the closed file `draft` in the place of `path`. A power cut leaves one of them whole."""
    flush_path(draft)
    # Windows refuses while either file is open, as it is for a moment to a virus scanner.
    for _ in range(REPLACE_TRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            draft.replace(path)
            return flush_path(path)
        time.sleep(REPLACE_PAUSE)
    draft.replace(path)
    return flush_path(path.parent)


def write_whole(path: Path, content: bytes, *, private: bool = False) -> None:
    """Make or replace a file, whole or not at all. Only its owner may read a private one."""
    with TemporaryDirectory(dir=path.parent, prefix=DRAFT_PREFIX) as folder:
        draft = Path(folder, path.name)
        draft.touch(0o600 if private else 0o666)
        draft.write_bytes(content)
        replace(draft, path)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # Its fsync leaves the data in the drive's own cache.
        import fcntl

        with suppress(OSError):  # Network drives refuse this.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)
