"""An uploaded photo, made ready to store."""

from io import BytesIO
from typing import NamedTuple

from PIL import Image

from pbbl.core.pictures import reencode

SIDE = 1_280
THUMBNAIL_SIDE = 520
MOST_MEGABYTES = 15


class PreparedPhoto(NamedTuple):
    large: bytes
    small: bytes
    width: int
    height: int


def prepared(large: bytes) -> PreparedPhoto:
    """Returns a picture that has been re-encoded already, with its thumbnail and its size."""
    with Image.open(BytesIO(large)) as picture:
        width, height = picture.size
    small = reencode(BytesIO(large), len(large), side=THUMBNAIL_SIDE, megabytes=MOST_MEGABYTES)
    return PreparedPhoto(large, small, width, height)
