"""Pictures and profiles, as they arrive from disk."""

import io
import os
import sys

import numpy as np
import pillow_heif
import pytest
from PIL import Image

from rules.errors import BadInput
from station.vision import pictures
from station.vision.profile import Profile
from station.vision.reader import read_dice
from tests.needs import ROOT
from tests.vision.tray import Tray, faces

FIRST_PROFILE = ROOT / "tests/stored/1/data/profile"


def saved(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


@pytest.fixture(scope="module")
def photo():
    return Image.fromarray(Tray(pixels=240).dice([3, 5]).frame()[:160, :, ::-1])


@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        ("L", "JPEG"),
        ("CMYK", "JPEG"),
        ("RGBA", "PNG"),
        ("LA", "PNG"),
        ("P", "GIF"),
        ("RGB", "WEBP"),
    ],
)
def test_every_usual_kind_of_picture_reads_alike(photo, mode, kind):
    assert faces(read_dice(pictures.decode(saved(photo.convert(mode), kind)))) == [3, 5]


def test_sixteen_bit_grey_keeps_its_levels(photo):
    grey = np.asarray(photo.convert("L"))
    frame = pictures.decode(saved(Image.fromarray(grey.astype(np.uint16) * 257), "PNG"))
    assert (frame[..., 0] == grey).all()


def test_a_phone_picture_is_turned_upright(photo):
    exif = Image.Exif()
    exif[0x0112] = 6
    frame = pictures.decode(saved(photo.rotate(90, expand=True), "PNG", exif=exif))
    assert (frame == np.asarray(photo)[..., ::-1]).all()


@pytest.mark.parametrize(
    ("mode", "kind", "options"),
    [
        ("RGB", "JPEG", {}),
        ("RGB", "JPEG", {"subsampling": 0}),
        ("RGB", "JPEG", {"progressive": True}),
        ("CMYK", "JPEG", {}),
        ("RGB", "MPO", {"save_all": True, "append_images": [Image.new("RGB", (32, 32))]}),
        ("RGBA", "PNG", {}),
    ],
)
def test_a_large_picture_is_shrunk_upright(photo, monkeypatch, mode, kind, options):
    monkeypatch.setattr(pictures, "MOST_FRAME_PIXELS", 100_000)
    exif = Image.Exif()
    exif[0x0112] = 6
    large = photo.resize((4 * photo.width - 1, 4 * photo.height - 3)).rotate(90, expand=True)
    frame = pictures.decode(saved(large.convert(mode), kind, exif=exif, **options))
    assert frame.shape == (photo.height, photo.width, 3)
    assert np.abs(frame - np.asarray(photo, int)[..., ::-1]).mean() < 5
    assert faces(read_dice(frame)) == [3, 5]


@pytest.mark.parametrize(
    ("mode", "subsampling", "most"), [("RGB", 2, 12), ("RGB", 0, 6), ("CMYK", 0, 4), ("L", 0, 19)]
)
def test_a_progressive_jpeg_too_large_to_hold_is_refused_undecoded(mode, subsampling, most):
    file = saved(Image.new(mode, (16, 16)), "JPEG", progressive=True, subsampling=subsampling)
    small, large = (side.to_bytes(2) * 2 for side in (16, 4500))
    with pytest.raises(BadInput, match=f"{most} megapixels at most.*baseline"):
        pictures.decode(file.replace(b"\x08" + small, b"\x08" + large))


def test_a_jpeg_with_a_scan_for_each_channel_is_limited_likewise():
    file = saved(Image.new("RGB", (4000, 4000)), "JPEG")
    all_three, first_only = "ffda 000c 03 0100 0211 0311", "ffda 0008 01 0100"
    with pytest.raises(BadInput, match="12 megapixels at most"):
        pictures.decode(file.replace(bytes.fromhex(all_three), bytes.fromhex(first_only)))


def test_what_hides_under_transparency_is_not_read(photo):
    hidden = photo.convert("RGBA")
    hidden.putalpha(0)
    assert read_dice(pictures.decode(saved(hidden, "PNG"))).pieces == ()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda photo: b"", "not a JPEG"),
        (lambda photo: b"name,badge\n", "not a JPEG"),
        (lambda photo: saved(photo, "JPEG")[:900], "cut short"),
        (lambda photo: saved(photo.resize((8, 8)), "PNG"), "under 16 pixels"),
        (lambda photo: saved(Image.new("1", (9000, 8000)), "PNG"), "65 megapixels"),
        (lambda photo: bytes(pictures.MOST_BYTES + 1), "50 MB"),
    ],
)
def test_what_is_no_picture_is_refused_by_name(photo, tmp_path, make, message):
    (tmp_path / "throw.jpg").write_bytes(make(photo))
    with pytest.raises(BadInput, match=f"throw.jpg.*{message}"):
        pictures.load(tmp_path / "throw.jpg")


def test_a_fresh_station_has_an_empty_profile(tmp_path):
    assert Profile.load(tmp_path) == Profile.load(tmp_path / "absent") == Profile()


def test_a_save_that_fails_leaves_the_old_profile(tmp_path, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    old = Profile.load(FIRST_PROFILE)
    old.save(tmp_path)
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(BadInput, match="No space"):
        Profile().save(tmp_path)
    assert Profile.load(tmp_path) == old
    assert [path.name for path in tmp_path.iterdir()] == ["profile.json"]


@pytest.mark.parametrize(
    ("stored", "message"),
    [
        ('{"version": 3, "shadows": []}', "newer Dice Station"),
        ('{"version": 1, "area": [0', "damaged"),
        ('{"version": 1, "dice": [{"portraits": ["AAAA"], "faces": [6]}]}', "damaged"),
        ('{"version": 1, "beads": [{"colours": [[1,2,3],[1,2,3]], "names": ["red"]}]}', "damaged"),
    ],
)
def test_a_profile_that_cannot_be_opened_says_why(tmp_path, stored, message):
    (tmp_path / "profile.json").write_text(stored)
    with pytest.raises(BadInput, match=message):
        Profile.load(tmp_path)


@pytest.fixture(scope="module")
def heic():
    file = io.BytesIO()
    pillow_heif.from_pillow(Image.fromarray(Tray(pixels=240).dice([4]).frame()[:128])).save(file)
    return file.getvalue()


def test_an_iphones_picture_is_read_with_the_extra(heic):
    assert faces(read_dice(pictures.decode(heic))) == [4]
    with pytest.raises(BadInput, match="damaged"):
        pictures.decode(heic[:-200])


def test_without_the_extra_the_message_names_it(heic, monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(BadInput, match=r"dice-station\[heic\]"):
        pictures.decode(heic)
