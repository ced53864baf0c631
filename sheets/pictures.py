"""An uploaded picture is never stored: only a small square drawn from it, without its metadata."""

from io import BytesIO
from typing import IO, Final

from django.core.exceptions import ValidationError
from PIL import Image, ImageOps

FORMATS: Final = ("JPEG", "PNG", "WEBP", "GIF")
MAX_MEGABYTES: Final = 12
MAX_MEGAPIXELS: Final = 50
SIDE: Final = 320
PAPER: Final = "#f3eee3"
LIMITS: Final = f"JPEG, PNG, WebP or GIF, up to {MAX_MEGABYTES} MB and {MAX_MEGAPIXELS} megapixels."


def shrink(upload: IO[bytes], size: int) -> bytes:
    if size > MAX_MEGABYTES * 2**20:
        raise ValidationError(f"That file is over {MAX_MEGABYTES} MB. Pick a smaller one.")
    try:
        with Image.open(upload, formats=FORMATS) as picture:
            if picture.width * picture.height > MAX_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            picture.draft("RGB", (SIDE * 2, SIDE * 2))  # A JPEG is then decoded small, and quickly.
            ImageOps.exif_transpose(picture, in_place=True)
            whole = picture if picture.mode in ("RGB", "RGBA") else picture.convert("RGBA")
            # Faces are usually above the middle.
            square = ImageOps.fit(whole, (SIDE, SIDE), centering=(0.5, 0.3)).convert("RGBA")
    except Image.DecompressionBombError:
        raise ValidationError(
            f"That picture is over {MAX_MEGAPIXELS} megapixels. Pick a smaller one."
        ) from None
    except Exception:  # Damaged metadata makes Pillow raise all kinds, such as TypeError and struct.error.
        raise ValidationError("That is not a JPEG, PNG, WebP or GIF picture, or it is damaged.") from None
    flat, encoded = Image.new("RGB", square.size, PAPER), BytesIO()
    flat.paste(square, mask=square)
    flat.save(encoded, "JPEG", quality=82, optimize=True)
    return encoded.getvalue()
