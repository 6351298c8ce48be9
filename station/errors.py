"""The ways that the station refuses an input. Whichever it is, nothing has changed."""

from collections.abc import Iterator
from contextlib import contextmanager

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
