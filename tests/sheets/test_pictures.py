"""Portraits and maps take the same pictures, and draw them truly."""

import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from django.core.exceptions import ValidationError
from PIL import Image, ImageDraw, PngImagePlugin

from encounters.map_pictures import redraw
from sheets import pictures

both = pytest.mark.parametrize("draw", [pictures.shrink, redraw])


def saved(picture, kind="PNG", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def drawn(draw, data):
    return Image.open(BytesIO(draw(BytesIO(data), len(data)))).convert("RGB")


@both
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF"])
def test_each_format_is_read(draw, kind):
    picture = drawn(draw, saved(Image.new("RGB", (96, 64), "teal"), kind))
    assert picture.getpixel((30, 30)) == pytest.approx((0, 128, 128), abs=6)


@both
def test_sixteen_bit_grey_stays_grey(draw):
    picture = drawn(draw, saved(Image.new("I;16", (64, 64), 32768)))
    assert picture.getpixel((30, 30)) == pytest.approx((128, 128, 128), abs=3)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
def test_a_photo_is_turned_upright_once(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert drawn(redraw, saved(Image.new("RGB", (96, 64)), kind, exif=exif.tobytes())).size == (64, 96)


@pytest.mark.parametrize(
    ("size", "left", "top"), [((400, 1000), 140, 20), ((400, 2000), 140, 700), ((1600, 400), 1300, 20)]
)
def test_a_portrait_keeps_the_whole_head(size, left, top):
    figure = Image.new("RGB", size, "white")
    ImageDraw.Draw(figure).rectangle((left, top, left + 120, top + 120), "red")
    ImageDraw.Draw(figure).rectangle((left, top + 140, left + 120, size[1]), "blue")
    head = sum(
        count for count, (r, g, _) in drawn(pictures.shrink, saved(figure)).getcolors(10**6) if r > 128 > g
    )
    assert head == pytest.approx(96 * 96, rel=0.06)


def test_bands_leave_no_seams():
    stripes = Image.effect_noise((700, 3100), 25).convert("RGB")
    small = pictures.load(BytesIO(saved(stripes, compress_level=0)), 0, 1, lambda *_: 0.3)
    whole = stripes.resize(small.size, Image.Resampling.LANCZOS)
    assert max(abs(a - b) for a, b in zip(small.tobytes(), whole.tobytes(), strict=True)) <= 1


def test_a_lack_of_memory_is_not_called_damage(monkeypatch):
    def fail(*args):
        raise MemoryError

    data = saved(Image.new("RGB", (8, 8)))
    monkeypatch.setattr(Image.core, "new", fail)
    with pytest.raises(ValidationError, match="too little memory"):
        drawn(redraw, data)


def test_a_large_webp_is_shrunk_while_it_is_read(monkeypatch):
    monkeypatch.setitem(pictures.COSTLY, "WEBP", 0.001)
    exif = Image.Exif()
    exif[0x0112] = 6
    data = saved(Image.new("RGBA", (80, 40), (0, 90, 200, 255)), "WEBP", lossless=True, exif=exif)
    small = pictures.load(BytesIO(data), 0, 1, lambda *_: 0.5)
    assert (small.size, small.getpixel((5, 5))[:3]) == ((20, 40), (0, 90, 200))


@pytest.mark.parametrize(
    ("mode", "colour", "expected"),
    [
        ("RGB", (0, 90, 200), (0, 90, 200, 255)),
        ("RGBA", (0, 0, 0, 0), (0, 0, 0, 0)),
        ("LA", (90, 255), (90, 90, 90, 255)),
        ("P", (0, 90, 200), (0, 90, 200, 255)),
        ("1", 1, (255, 255, 255, 255)),
        ("I;16", 32768, (128, 128, 128, 255)),
    ],
)
def test_a_large_png_is_shrunk_while_it_is_read(monkeypatch, mode, colour, expected):
    exif = Image.Exif()
    exif[0x0112] = 6
    data = saved(Image.new(mode, (80, 40), colour), exif=exif)
    monkeypatch.setattr(pictures, "LARGE_PNG", 0.001)
    monkeypatch.setattr(PngImagePlugin.PngImageFile, "load", None)
    small = pictures.load(BytesIO(data), 0, 1, lambda *_: 0.5).convert("RGBA")
    assert (small.size, small.getpixel((5, 5))) == ((20, 40), pytest.approx(expected, abs=1))


def test_a_large_png_that_is_cut_short_is_refused(monkeypatch):
    monkeypatch.setattr(pictures, "LARGE_PNG", 0.001)
    with pytest.raises(ValidationError, match="damaged"):
        drawn(redraw, saved(Image.effect_noise((200, 200), 50))[:20_000])


def test_a_lossless_webp_has_a_lower_limit(monkeypatch):
    monkeypatch.setitem(pictures.COSTLY, "WEBP", 0.001)
    monkeypatch.setattr(pictures, "LOSSLESS_WEBP", 0.001)
    with pytest.raises(ValidationError, match="Lossless WebP"):
        drawn(redraw, saved(Image.new("RGB", (40, 40)), "WEBP", lossless=True))


def test_a_costly_format_has_a_lower_limit(monkeypatch):
    monkeypatch.setattr(pictures, "LIBVIPS", False)
    monkeypatch.setitem(pictures.COSTLY, "WEBP", 0.001)
    with pytest.raises(ValidationError, match="Save this one as JPEG or PNG"):
        drawn(redraw, saved(Image.new("RGB", (40, 40)), "WEBP"))


MEASURE = """
import sys, pathlib
from sheets import pictures
pictures.load(open(sys.argv[1], "rb"), 0, 1, lambda _, long: 2400 / long)
print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_largest_png_leaves_half_of_300_mb_to_the_server(tmp_path):
    Image.new("RGBA", (7000, 7000), (0, 128, 128, 200)).save(tmp_path / "vast.png", compress_level=1)
    command = [sys.executable, "-c", MEASURE, tmp_path / "vast.png"]
    assert int(subprocess.check_output(command, cwd=Path(__file__).parents[2])) < 150 * 1024
