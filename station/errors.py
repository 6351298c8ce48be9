"""The ways that the station refuses an input. Whichever it is, nothing has changed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rules.errors import BadInput


class Conflict(BadInput):
    """The input would have fitted at another moment: a stale answer, a second procedure."""


class FolderInUse(BadInput):
    """Another station holds the data folder."""


class NeedsReferee(BadInput):
    pass


class ShuttingDown(BadInput):
    pass


class NotStored(BadInput):
    """The disk refused, so the input did not happen."""


@contextmanager
def storing(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NotStored(f"{what} could not be saved: {error.strerror}.") from error


def without_folder(message: str, folder: Path) -> str:
    """The message, with the files in `folder` called by their names alone."""
    return message.replace(f"{folder}{os.sep}", "")
