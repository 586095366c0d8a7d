"""Drawing the pictures that a shared link shows."""

from functools import lru_cache
from io import BytesIO

from django.http import HttpResponse
from PIL import Image, ImageDraw, ImageFont, ImageOps

from pbbl.documents.pdf import BOLD_FONT

WIDE = (1200, 630)
GOLD = "#f6bd2b"
CHALK = "#f4f6f1"
SMALLEST_TYPE = 12

Box = tuple[int, int, int, int]  # Left, top, right and bottom.


@lru_cache(maxsize=64)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BOLD_FONT, size)


class Card:
    """A card that can hold a photo is a JPEG, or it would be too big to keep."""

    def __init__(self, size: tuple[int, int], colour: str, *, is_a_jpeg: bool = False) -> None:
        self.format = "jpeg" if is_a_jpeg else "png"
        self.image = Image.new("RGB", size, colour)
        self.pen = ImageDraw.Draw(self.image, "RGBA")

    def mow(self) -> None:
        """Adds the stripes of a lawn."""
        width, height = self.image.size
        for x in range(0, width + 200, 200):
            corners = [(x, 0), (x + 100, 0), (x - 10, height), (x - 110, height)]
            self.pen.polygon(corners, "#ffffff0a")

    def write(self, text: str, *, at: tuple[int, int], size: int, width: int, fill: str) -> None:
        """Centres one line there, made smaller if it is too wide."""
        while size > SMALLEST_TYPE and _font(size).getlength(text) > width:
            size -= 2
        self.pen.text(at, text, fill, _font(size), anchor="mm")

    def wrap(self, text: str, *, size: int, width: int) -> list[str]:
        """Returns the text in lines that fit that width."""
        lines = [""]
        for word in text.split():
            if lines[-1] and _font(size).getlength(f"{lines[-1]} {word}") > width:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".strip()
        return lines

    def place(self, picture: bytes, box: Box) -> None:
        """Centres a stored picture in the box, whole."""
        left, top, right, bottom = box
        size = right - left, bottom - top
        with Image.open(BytesIO(picture)) as stored:
            pixels = stored.convert("RGBA")
        sized = ImageOps.contain(pixels, size)
        corner = (left + right - sized.width) // 2, (top + bottom - sized.height) // 2
        self.image.paste(sized, corner, sized)

    def response(self) -> HttpResponse:
        file = BytesIO()
        self.image.save(file, self.format, quality=80)
        return HttpResponse(file.getvalue(), content_type=f"image/{self.format}")
