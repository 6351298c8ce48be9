"""The short form of `make fuzz`: each parser's own samples, lightly garbled."""

import random

import pytest

from tools.fuzz.targets import TARGETS

SPLINTERS = (b"", b"0", b"-1", b"99", b'"', b",", b"|", b"\xff", b"\n", b"null", "²".encode())
SLOW = {"xlsx": 8, "game": 8, "backup": 8}
"""How many inputs to try for each sample, where one takes a tenth of a second."""


@pytest.mark.parametrize("name", TARGETS)
def test_garbled_input_is_refused_or_safe_to_use(name):
    target, luck = TARGETS[name], random.Random(name)
    seeds = target.seeds()
    assert seeds
    for seed in seeds:
        target.run(seed)
        for _ in range(SLOW.get(name, 25)):
            at = luck.randrange(len(seed))
            target.run(seed[:at] + luck.choice(SPLINTERS) + seed[at + 1 :])
