"""Finding beads: a glance for their size, then several looks at the scale that suits them."""

from dataclasses import replace

from station.vision.finding import Candidate, SearchArea, agreed, evidence, find, usual_size

LOOK_SIZES = (21, 26, 32)
"""The finder is shown the beads at each of these widths, in pixels."""


def search(view: SearchArea, expect: int | None) -> list[Candidate]:
    """Every candidate, the likeliest first."""
    looks = [find("beads", view, view.glance * zoom) for zoom in (0.45, 1, 2)]
    best = max((look[: expect or None] for look in looks), key=evidence)
    size = usual_size(best)
    if size is None:
        return best
    looks = [
        find("beads", view, wanted / size, mirrored=number % 2 == 1)
        for number, wanted in enumerate(LOOK_SIZES)
    ]
    spots = [s if s.is_like(size) else replace(s, score=s.score / 2) for s in agreed(looks)]
    return sorted(spots, key=lambda spot: -spot.score)
