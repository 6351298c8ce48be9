"""Keeping Python's garbage collector out of the way while a command starts.

Modules and models are never garbage, yet searching them again and again takes a tenth of a start,
and each later search of them all would hold up a key press.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """The collector is off for the block, and afterwards passes over all that exists by then."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def collect_once() -> None:
    """Free whatever garbage `uncollected` has hidden, and hide the rest again."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
