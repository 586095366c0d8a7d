"""Turning an upload into a small picture of our own making."""

import re
from io import BytesIO
from typing import IO

from PIL import Image, ImageOps

from pbbl.accounts.refusals import Refused

MOST_BYTES = 5 * 1024 * 1024
MOST_PIXELS = 25_000_000
SIZE = (256, 256)
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


def reencode(upload: IO[bytes], size: int) -> bytes:
    """Nothing but the pixels is kept."""
    if size > MOST_BYTES:
        raise Refused("That file is over 5 MB.")
    try:
        with Image.open(upload, formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.thumbnail(SIZE)
            picture = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refused("That picture is over 25 megapixels.") from None
    except (OSError, ValueError, SyntaxError):
        raise Refused("That is not a PNG, JPEG, WebP or GIF picture, or it is damaged.") from None
    output = BytesIO()
    picture.info.clear()
    picture.save(output, "WEBP", quality=88)
    return output.getvalue()


def initials_of(name: str) -> str:
    """For the crest of a team that has uploaded none."""
    words = (
        w for w in re.findall(r"\w[\w'’]*", name) if w.lower() not in ("the", "of", "and", "fc")
    )
    return "".join(word[0] for word in words)[:2].upper()
