import gc
import weakref

import pytest

from station.cli.collector import collect_once, uncollected


class Cycle:
    def __init__(self):
        self.itself = self


def test_garbage_made_while_starting_is_freed_even_if_the_start_fails():
    with pytest.raises(OSError), uncollected():
        garbage = weakref.ref(Cycle())
        raise OSError
    gc.collect()
    assert gc.isenabled() and garbage()
    collect_once()
    assert not garbage()
