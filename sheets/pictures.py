"""An uploaded picture is never stored: only a smaller copy drawn from it, without its metadata."""

import math
import threading
import zlib
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from io import BytesIO
from typing import IO, Any, Final

from django.core.exceptions import ValidationError
from PIL import ExifTags, Image, ImageChops, ImageOps, features

# By Pillow's name for it, each format's usual name.
FORMATS: Final = {"JPEG": "JPEG", "PNG": "PNG", "WEBP": "WebP", "GIF": "GIF"}
# Not every platform has a build of these two.
if features.check("avif"):
    FORMATS["AVIF"] = "AVIF"
if find_spec("pillow_heif"):
    import pillow_heif

    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    FORMATS["HEIF"] = "HEIC"

KINDS: Final = " or ".join(", ".join(FORMATS.values()).rsplit(", ", 1))
ACCEPT: Final = ",".join(f"image/{name.lower()}" for name in FORMATS.values())
MAX_MEGABYTES: Final = 12
MAX_MEGAPIXELS: Final = 50
MAX_SIDE: Final = 65_535
# These decoders hold several copies of the picture at once, so fewer pixels fit in the same memory.
COSTLY: Final = {"WEBP": 12, "AVIF": 20, "HEIF": 25}
LIBVIPS: Final = bool(find_spec("pyvips"))  # It shrinks a WebP or PNG while decoding it; Pillow cannot.
LARGE_PNG: Final = 20  # Megapixels. Beyond this, one is worth loading libvips for.
LOSSLESS_WEBP: Final = 36  # Megapixels. Even libvips holds one of these whole.
SIDE: Final = 320
PAPER: Final = "#f3eee3"
LIMITS: Final = f"{KINDS}, up to {MAX_MEGABYTES} MB and {MAX_MEGAPIXELS} megapixels."

_BAND: Final = 250_000  # Pixels that are converted and scaled at a time.
_one_at_a_time: Final = threading.Lock()


def load(upload: IO[bytes], size: int, megabytes: int, scale: Callable[[int, int], float]) -> Image.Image:
    """The picture upright, as RGB or RGBA, and shrunk by the `scale` for its shorter and longer sides."""
    if size > megabytes * 2**20:
        raise ValidationError(f"That file is over {megabytes} MB. Pick a smaller one.")
    try:
        with _one_at_a_time:
            picture: Image.Image = Image.open(upload, formats=list(FORMATS))
            shrunk = _check_size(picture)
            factor = min(1, scale(*sorted(picture.size)))
            width, height = (max(1, round(side * factor)) for side in picture.size)
            picture.draft("RGB", (width, height))  # A JPEG is then decoded small, and quickly.
            mode = "RGBA" if picture.has_transparency_data else "RGB"
            if shrunk:
                picture = shrunk(upload, picture, factor)
            # Packed until the full picture is freed, so that the two are never held at once.
            bands = [zlib.compress(band.tobytes(), 1) for band in _bands(picture, mode, width, height)]
            turn = picture.getexif().get(ExifTags.Base.Orientation, 1)
            del picture
        small = Image.frombytes(mode, (width, height), b"".join(map(zlib.decompress, bands)))
        small.getexif()[ExifTags.Base.Orientation] = turn
        ImageOps.exif_transpose(small, in_place=True)
    except ValidationError:
        raise
    except Image.DecompressionBombError:
        raise _too_large(MAX_MEGAPIXELS) from None
    except MemoryError:
        raise ValidationError(
            "The server has too little memory for that picture. Pick a smaller one."
        ) from None
    except Exception:  # Damaged metadata makes Pillow raise all kinds, such as TypeError and struct.error.
        raise ValidationError(f"That is not a {KINDS} picture, or it is damaged.") from None
    small.info.clear()
    return small


def _check_size(picture: Image.Image) -> Callable[[IO[bytes], Image.Image, float], Image.Image] | None:
    """Refuse what is too large, and give the reader for what takes libvips."""
    megapixels, kind = picture.width * picture.height / 10**6, picture.format or ""
    if megapixels > MAX_MEGAPIXELS:
        raise _too_large(MAX_MEGAPIXELS)
    costly = megapixels > COSTLY.get(kind, MAX_MEGAPIXELS)
    if costly and not (kind == "WEBP" and LIBVIPS):
        raise _too_costly(FORMATS[kind], COSTLY[kind])
    if max(picture.size) > MAX_SIDE:
        raise ValidationError(f"That picture is over {MAX_SIDE:,} pixels long. Pick a smaller one.")
    # An interlaced PNG cannot be read a few rows at a time.
    if kind == "PNG" and LIBVIPS and megapixels > LARGE_PNG and not picture.info.get("interlace"):
        return _small_png
    return _small_webp if costly else None


def _small_png(upload: IO[bytes], opened: Image.Image, factor: float) -> Image.Image:
    import pyvips  # Not at the top: it is large, and seldom needed.

    pyvips.cache_set_max(0)
    upload.seek(0)
    size = [max(1, round(side * factor)) for side in opened.size]
    small = pyvips.Image.thumbnail_buffer(
        upload.read(), size[0], height=size[1], size="force", no_rotate=True, option_string="fail_on=error"
    )
    return _from_libvips(small.colourspace("srgb"), opened)


def _small_webp(upload: IO[bytes], opened: Image.Image, factor: float) -> Image.Image:
    import pyvips

    pyvips.cache_set_max(0)
    upload.seek(0)
    data = upload.read()
    if opened.width * opened.height > LOSSLESS_WEBP * 10**6 and b"VP8L" in data:
        raise _too_costly("Lossless WebP", LOSSLESS_WEBP)
    return _from_libvips(pyvips.Image.webpload_buffer(data, scale=factor, fail_on="error"), opened)


def _from_libvips(small: Any, opened: Image.Image) -> Image.Image:
    mode = "RGBA" if small.hasalpha() else "RGB"
    picture = Image.frombytes(mode, (small.width, small.height), small.write_to_memory())
    picture.info = opened.info
    return picture


def _too_costly(kind: str, megapixels: int) -> ValidationError:
    return ValidationError(
        f"{kind} pictures over {megapixels} megapixels take too much memory to read. "
        "Save this one as JPEG or PNG, or make it smaller."
    )


def _too_large(megapixels: int) -> ValidationError:
    return ValidationError(f"That picture is over {megapixels} megapixels. Pick a smaller one.")


def _bands(picture: Image.Image, mode: str, width: int, height: int) -> Iterator[Image.Image]:
    """The scaled picture in strips, because converting or scaling the whole would copy it at full size."""
    step = picture.height / height
    rows, margin = math.ceil(_BAND / picture.width / step), math.ceil(3 * step)
    for top in range(0, height, rows):
        bottom = min(top + rows, height)
        first, last = max(0, int(top * step) - margin), min(picture.height, int(bottom * step) + margin)
        band = picture.crop((0, first, picture.width, last))
        if band.mode.startswith("I"):  # 16-bit grey, which converting would clip to white.
            band = band.convert("I").point(lambda value: value / 257).convert("L")
        box = (0, top * step - first, band.width, min(band.height, bottom * step - first))
        yield band.convert(mode).resize((width, bottom - top), Image.Resampling.LANCZOS, box)


def shrink(upload: IO[bytes], size: int) -> bytes:
    """A portrait: a small square, as JPEG."""
    small = load(upload, size, MAX_MEGABYTES, lambda short, long: min(2 * SIDE / short, 10 * SIDE / long))
    flat, encoded = Image.new("RGB", small.size, PAPER), BytesIO()
    flat.paste(small, mask=small if small.mode == "RGBA" else None)
    square = flat.resize((SIDE, SIDE), Image.Resampling.LANCZOS, _around_the_head(flat))
    square.save(encoded, "JPEG", quality=82, optimize=True)
    return encoded.getvalue()


def _around_the_head(picture: Image.Image) -> tuple[int, int, int, int]:
    """The largest square that starts just above the figure, which is whatever differs from the corner."""
    side = min(picture.size)
    background = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    figure = ImageChops.difference(picture, background).convert("L").point(lambda value: value > 16)
    left, top, right, _ = figure.getbbox() or (0, 0, *picture.size)
    x = max(0, min((left + right - side) // 2, picture.width - side))
    y = max(0, min(top - side // 8, picture.height - side))
    return x, y, x + side, y + side
