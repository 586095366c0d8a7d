"""A crest within the stated limits is read within the memory that a small server has."""

from io import BytesIO

import pytest
from PIL import Image

from pbbl.core.pictures import reencode
from tests.support.capped import outcomes

LARGEST = (5_000, 5_000)


def picture(kind, mode, size, colour=0, **options):
    output = BytesIO()
    Image.new(mode, size, colour).save(output, kind, **options)
    return output.getvalue()


def crest_of(data):
    return Image.open(BytesIO(reencode(BytesIO(data), len(data)))).convert("RGBA")


def test_the_largest_picture_of_each_kind(tmp_path):
    quickly = {"lossless": True, "method": 0, "quality": 0}
    frames = {"save_all": True, "append_images": [Image.new("RGBA", (2_800, 2_800), "red")]}
    taken = {
        "png": picture("PNG", "LA", LARGEST, compress_level=1),
        "progressive": picture("JPEG", "RGB", LARGEST, progressive=True, subsampling=0),
        "gif": picture("GIF", "P", LARGEST, transparency=0, disposal=2),
        "animated webp": picture("WEBP", "RGBA", (2_800, 2_800), **frames, **quickly),
    }
    refused = {
        "webp": picture("WEBP", "RGB", (3_000, 3_000), **quickly),
        "cmyk": picture("JPEG", "CMYK", (3_000, 3_000)),
        "thin": picture("PNG", "L", (1, 100_000)),
    }
    found = outcomes("crest", taken | refused, tmp_path)
    assert {found[name] for name in taken} == {"WEBP"}
    assert "8 megapixels" in found["webp"] and "8 megapixels" in found["cmyk"]
    assert "20,000 pixels on one side" in found["thin"]


@pytest.mark.parametrize("kind", ["PNG", "GIF", "WEBP"])
def test_an_animation_gives_its_first_frame(kind):
    later = [Image.new("RGB", (40, 40), "white")]
    crest = crest_of(picture(kind, "RGB", (40, 40), save_all=True, append_images=later))
    assert crest.getpixel((20, 20)) == pytest.approx((0, 0, 0, 255), abs=3)


@pytest.mark.parametrize(
    ("mode", "colour", "expected"),
    [("I;16", 0x8000, (128, 128, 128, 255)), ("RGBA", (200, 0, 0, 128), (200, 0, 0, 128))],
)
def test_a_large_picture_keeps_its_colour_to_its_last_row(mode, colour, expected):
    crest = crest_of(picture("PNG", mode, (1_601, 1_099), colour))
    assert crest.size == (256, 176)
    for corner in ((0, 0), (255, 175)):
        assert crest.getpixel(corner) == pytest.approx(expected, abs=4)
