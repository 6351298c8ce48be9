"""Finding beads: a glance for their size, then looks at the scale that suits them."""

from dataclasses import replace

from station.vision.finding import (
    Candidate,
    SearchArea,
    agreed,
    evidence,
    find,
    plainly_all,
    usual_size,
)

LOOK_SIZES = (21, 26, 32)
"""The finder is shown the beads at each of these widths, in pixels, until no doubt is left."""
OTHER_ZOOMS = (0.45, 2)
"""Tried when the glance shows under half of the beads clearly."""


def search(view: SearchArea, expect: int | None) -> list[Candidate]:
    """Every candidate, the likeliest first."""
    glances = [find("beads", view, view.glance)]
    if not expect or 2 * sum(spot.score > 0.9 for spot in glances[0]) <= expect:
        glances += [find("beads", view, view.glance * zoom) for zoom in OTHER_ZOOMS]
    best = max((glance[: expect or None] for glance in glances), key=evidence)
    size = usual_size(best)
    if size is None:
        return best
    looks = []
    for number, wanted in enumerate(LOOK_SIZES):
        looks.append(find("beads", view, wanted / size, mirrored=number % 2 == 1))
        spots = [s if s.is_like(size) else replace(s, score=s.score / 2) for s in agreed(looks)]
        if plainly_all(spots, expect):
            break
    return sorted(spots, key=lambda spot: -spot.score)
