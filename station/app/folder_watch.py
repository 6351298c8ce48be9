"""Noticing that a file in a folder has been saved, added or removed."""

from pathlib import Path

CHECK_SECONDS = 1.0


class FolderWatch:
    def __init__(self, folder: Path) -> None:
        self._folder, self._files, self._checked_at = folder, listing(folder), 0.0

    def has_changed(self, now: float) -> bool:
        """True once for each change. The folder is listed at most every `CHECK_SECONDS`."""
        if now - self._checked_at < CHECK_SECONDS:
            return False
        before, self._files, self._checked_at = self._files, listing(self._folder), now
        return self._files != before


def listing(folder: Path) -> list[tuple[str, int, int]]:
    """Each file's name, time and size: a value that changes whenever one is saved."""
    try:
        stats = {path.name: path.stat() for path in folder.iterdir()}
    except OSError:
        return []
    return sorted((name, stat.st_mtime_ns, stat.st_size) for name, stat in stats.items())
