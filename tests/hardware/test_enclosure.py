"""The printed parts, measured from the STL files that a slicer would be given."""

from math import atan, degrees

import pytest
import trimesh
from PIL import Image

from tests.needs import program
from tools.kit.draw import (
    PARTS,
    PICTURES,
    STL,
    VIEWS,
    enclosure_source,
    fingerprint,
    openscad,
    stl_header,
)

BED = 220
LENS_DROP, DIE, TRAY = 12, 16, (180, 130)


@pytest.fixture
def solid(tmp_path):
    def make(name, **sizes):
        program("openscad")
        model, settings = PARTS[name]
        openscad(model, tmp_path / "part.stl", settings | sizes)
        return trimesh.load_mesh(tmp_path / "part.stl")

    return make


def test_the_parts_to_print_are_current():
    headers = {path.stem: path.read_bytes()[:80] for path in STL.iterdir()}
    assert headers == {name: stl_header(name) for name in PARTS}, "Run `make kit`."


@pytest.mark.parametrize("name", PARTS)
def test_each_part_is_solid_and_lies_on_the_bed(name):
    part = trimesh.load_mesh(STL / f"{name}.stl")
    assert part.is_volume
    assert max(part.extents) <= BED
    assert part.bounds[0][2] == pytest.approx(0, abs=0.001)


@pytest.mark.parametrize(
    ("lens", "lengths"), [([66, 41], 1), ([102, 67], 1), ([62.2, 48.8], 1), ([40, 30], 2)]
)
def test_the_mast_is_just_tall_enough_for_the_lens(solid, lens, lengths):
    masts = solid("mast", lens=lens)
    assert max(masts.extents) <= BED
    lying = masts.vertices[masts.vertices[:, 0] > -13]  # The sleeves stand to the left.
    above_the_dice = lengths * lying[:, 1].max() - LENS_DROP - DIE
    needed = [2 * degrees(atan(side / 2 / above_the_dice)) for side in TRAY]
    spare = min(has - needs for has, needs in zip(lens, needed, strict=True))
    assert 1 < spare < 6


@pytest.mark.parametrize("name", VIEWS)
def test_the_picture_is_current(name):
    with Image.open(PICTURES / f"{name}.png") as picture:
        assert picture.info["Comment"] == fingerprint(enclosure_source()), "Run `make kit`."
