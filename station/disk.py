"""Locking files, and writing them so that they outlast a power cut, on Linux, macOS and Windows."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import BaseFileLock, FileLock

DRAFT_PREFIX = ".saving-"
REPLACE_TRIES, REPLACE_PAUSE = 20, 0.05


def lock_file(path: Path, *, wait: bool) -> BaseFileLock:
    """A lock that any thread may release, and that ends with its process.

    Without `wait`, taking it raises `TimeoutError` if it is held.
    """
    return FileLock(path, timeout=-1 if wait else 0, thread_local=False)


def flush_path(path: Path) -> None:
    """Return once a closed file, or the names in a folder, are on the disk."""
    if sys.platform == "win32" and path.is_dir():
        return  # Windows cannot open a folder. NTFS stores a name along with its file.
    descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
    try:
        _sync(descriptor)
    finally:
        os.close(descriptor)


def make_folder(path: Path, mode: int = 0o777) -> None:
    """With its parents. A folder that is not flushed can vanish with all that was saved in it."""
    missing = [each for each in (path, *path.parents) if not each.exists()]
    path.mkdir(mode, parents=True, exist_ok=True)
    for folder in missing:
        flush_path(folder.parent)


def remove(path: Path) -> None:
    path.unlink(missing_ok=True)
    flush_path(path.parent)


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
    make_folder(path.parent)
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
