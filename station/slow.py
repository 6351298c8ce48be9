"""Work that may take too long for one turn of the loop, such as folding a large journal again.

It is written as a generator that yields wherever a key press may be let in. The loop resumes it
between inputs. A caller with nobody to keep waiting uses `finish`.
"""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Slow = Generator[None, None, T]


def finish(work: Slow[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as finished:
            result: T = finished.value
            return result
