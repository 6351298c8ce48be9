"""The finder, which sees a large picture in tiles."""

import numpy as np
import pytest

from simulation.trays import picture
from station.vision import finding
from station.vision.reading import WHOLE_PICTURE


@pytest.mark.parametrize("scale", [0.4, 0.55, 0.7])
def test_tiles_find_what_one_look_would(monkeypatch, scale):
    view = finding.SearchArea.of(np.tile(picture("k1 w2 y3 k4 w5 " * 2), (3, 3, 1)), WHOLE_PICTURE)

    def clear_spots():
        return [spot for spot in finding.find("dice", view, scale) if spot.score > 0.5]

    tiled = clear_spots()
    monkeypatch.setattr(finding, "TILE", 10_000)
    whole = clear_spots()
    assert len(tiled) == len(whole) == 90
    for spot in whole:
        (twin,) = filter(spot.is_at, tiled)
        assert (twin.x, twin.y) == pytest.approx((spot.x, spot.y), abs=1)
        assert twin.score == pytest.approx(spot.score, abs=0.03)
