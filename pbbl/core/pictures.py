"""Turning an uploaded picture into a small WebP that holds nothing but its pixels."""

from io import BytesIO
from math import ceil
from threading import Lock
from typing import IO

from PIL import ExifTags, Image, ImageOps

from pbbl.core.refusals import Refused

MEGABYTE = 1024 * 1024
MOST_PIXELS = 25_000_000
MOST_COSTLY_PIXELS = 8_000_000  # WebP takes 16 bytes a pixel to decode, and CMYK takes 8.
LONGEST_SIDE = 20_000
LEAST_WORKING_SIDE = 512
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")

_ROWS_A_STRIP = 8  # Of the reduced picture.
_TOO_MANY_PIXELS = "That picture is over 25 megapixels."
_one_at_a_time = Lock()  # Or each of a process's threads could hold 100 MB of pixels.


def reencode(upload: IO[bytes], size: int, *, side: int = 256, megabytes: int = 5) -> bytes:
    """Returns the upload as a WebP of its first frame, with no side longer than `side`."""
    if size > megabytes * MEGABYTE:
        raise Refused(f"That file is over {megabytes} MB.")
    try:
        with _one_at_a_time:
            picture = _reduced(upload, max(side, LEAST_WORKING_SIDE))
    except Image.DecompressionBombError:
        raise Refused(_TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError):
        raise Refused("That is not a PNG, JPEG, WebP or GIF picture, or it is damaged.") from None
    picture.thumbnail((side, side))
    picture = ImageOps.exif_transpose(picture)
    output = BytesIO()
    picture.info.clear()
    picture.save(output, "WEBP", quality=88 if side < LEAST_WORKING_SIDE else 80)
    return output.getvalue()


def _reduced(upload: IO[bytes], side: int) -> Image.Image:
    """Returns the picture at under twice that size. In strips, it is never copied whole."""
    with Image.open(upload, formats=FORMATS) as image:
        _require_affordable(image)
        image.draft(None, (side, side))
        factor = max(1, max(image.size) // side)
        reduced = Image.new("RGBA", (ceil(image.width / factor), ceil(image.height / factor)))
        for top in range(0, image.height, factor * _ROWS_A_STRIP):
            bottom = min(top + factor * _ROWS_A_STRIP, image.height)
            strip = _as_rgba(image.crop((0, top, image.width, bottom)))
            reduced.paste(strip.reduce(factor), (0, top // factor))
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    reduced.getexif()[ExifTags.Base.Orientation] = orientation
    return reduced


def _require_affordable(image: Image.Image) -> None:
    pixels = image.width * image.height
    if (image.format == "WEBP" or image.mode == "CMYK") and pixels > MOST_COSTLY_PIXELS:
        raise Refused("A WebP or CMYK picture can be 8 megapixels at most. Make it smaller.")
    if pixels > MOST_PIXELS:
        raise Refused(_TOO_MANY_PIXELS)
    if max(image.size) > LONGEST_SIDE:
        raise Refused(f"That picture is over {LONGEST_SIDE:,} pixels on one side.")


def _as_rgba(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":  # Converting it would turn every grey to white.
        image = image.point(lambda level: level / 256)
    return image.convert("RGBA")
