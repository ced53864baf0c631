"""Parts of a map's picture, drawn afresh from chosen Spaces so that no other pixel is in them."""

from functools import lru_cache
from io import BytesIO

from PIL import Image

from encounters.map_pictures import path_of
from rules.core.scene import Cell

Box = tuple[int, int, int, int]  # Left, top, right and bottom.


@lru_cache(maxsize=2)
def _decoded(campaign_id: int, key: str) -> Image.Image:
    with Image.open(path_of(campaign_id, key)) as picture:
        return picture.convert("RGBA")


@lru_cache(maxsize=256)
def cut(campaign_id: int, key: str, size: tuple[int, int], box: Box, cells: tuple[Cell, ...]) -> bytes:
    """The `box` of a map of this `size`, both in Spaces, as a WebP that is clear outside the `cells`."""
    whole = _decoded(campaign_id, key)

    def pixels(spaces: Box) -> Box:
        left, top, right, bottom = (n * whole.size[i % 2] // size[i % 2] for i, n in enumerate(spaces))
        return left, top, right, bottom

    left, top, right, bottom = pixels(box)
    tile = Image.new("RGBA", (max(1, right - left), max(1, bottom - top)))
    for x, y in cells:
        part = pixels((x, y, x + 1, y + 1))
        tile.paste(whole.crop(part), (part[0] - left, part[1] - top))
    encoded = BytesIO()
    tile.save(encoded, "WEBP", quality=82, method=1)
    return encoded.getvalue()
