"""A4 pages in the site's style. All text is written as it is, never read as markup."""

import re
from collections.abc import Iterable, Sequence
from io import BytesIO

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from fpdf import FPDF, FontFace

from pbbl import environment

_FONTS = environment.ASSETS_DIR / "static" / "fonts" / "pdf"
BOLD_FONT = _FONTS / "sans-bold.ttf"
_TURF = (23, 64, 44)
_SOFT = (83, 94, 87)
_LINE = (170, 172, 160)
_WASH = (236, 234, 223)
_BOX_HEIGHT = 10.5
_BOXES_ACROSS = 3


class Sheet(FPDF):
    def __init__(self, title: str, eyebrow: str) -> None:
        super().__init__(format="A4")
        self.alias_nb_pages("")  # Or a team called "{nb}" would be printed as a number.
        self.add_font("sans", "", _FONTS / "sans.ttf")
        self.add_font("sans", "B", BOLD_FONT)
        self._banner = title, eyebrow
        self.set_title(title)
        self.set_margin(11)
        self.set_draw_color(*_LINE)
        self.add_page()

    def normalize_text(self, text: str) -> str:
        """Replaces each letter that the font lacks with a mark, so that it does not vanish."""
        known = getattr(self.current_font, "cmap", {})
        return "".join(each if ord(each) in known or each == "\n" else "\ufffd" for each in text)

    def header(self) -> None:
        title, eyebrow = self._banner
        self._write(eyebrow, 8, colour=_SOFT)
        self._write(title, 15, "B", _TURF)
        self.ln(1)

    def _write(
        self, text: str, size: float, style: str = "", colour: Sequence[int] = (0, 0, 0)
    ) -> None:
        self.set_font("sans", style, size)
        self.set_text_color(*colour)
        self.multi_cell(0, size * 0.47, text, align="L", new_x="LMARGIN", new_y="NEXT")

    def heading(self, text: str, note: str = "", *, room: float = 30) -> None:
        if self.will_page_break(room):
            self.add_page()
        self.ln(2)
        self._write(text, 10.5, "B", _TURF)
        if note:
            self._write(note, 7.5, colour=_SOFT)

    def paragraph(self, text: str) -> None:
        self._write(text, 8)
        self.ln(0.7)

    def grid(
        self,
        headings: Sequence[str],
        rows: Iterable[Sequence[str]],
        *,
        widths: Sequence[float] | None = None,
        is_for_writing: bool = False,
    ) -> None:
        self.set_font("sans", "", 7.5)
        self.set_text_color(0)
        with self.table(
            col_widths=widths and tuple(widths),
            line_height=3.6,
            padding=(0.35, 0.8),
            text_align="LEFT",
            borders_layout="ALL" if is_for_writing else "HORIZONTAL_LINES",
            headings_style=FontFace(emphasis="BOLD", fill_color=_WASH),
        ) as table:
            table.row(list(headings))
            for row in rows:
                table.row(list(row), min_height=6 if is_for_writing else None)
        self.ln(1.5)

    def drawing(self, svg: str, *, width: float) -> None:
        """Draws one of the site's own inline SVG pictures."""
        left, top, across, down = map(float, re.findall(r'viewBox="([^"]+)"', svg)[0].split())
        height = width * down / across
        shapes = svg[svg.index(">") + 1 : svg.rindex("</svg>")]
        if self.will_page_break(height):
            self.add_page()
        whole = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {across} {down}">'
            f'<g transform="translate({-left} {-top})" stroke-linecap="round">{shapes}</g></svg>'
        )
        x = self.l_margin
        y = self.y + 1
        with self.rect_clip(x, y, width, height):
            self.image(BytesIO(whole.encode()), x=x, y=y, w=width, h=height)
        self.set_y(y + height + 2)

    def boxes(self, labels: Sequence[str]) -> None:
        """Draws labelled boxes to be filled in with a pen, left to right."""
        width = self.epw / _BOXES_ACROSS
        self.set_font("sans", "", 6.5)
        self.set_text_color(*_SOFT)
        for start in range(0, len(labels), _BOXES_ACROSS):
            if self.will_page_break(_BOX_HEIGHT):
                self.add_page()
            top = self.y
            for n, label in enumerate(labels[start : start + _BOXES_ACROSS]):
                self.rect(self.l_margin + n * width, top, width, _BOX_HEIGHT)
                self.set_xy(self.l_margin + n * width, top + 0.5)
                self.multi_cell(width, 2.7, label, align="L")
            self.set_xy(self.l_margin, top + _BOX_HEIGHT)

    def response(self, filename: str) -> HttpResponse:
        headers = {"Content-Disposition": content_disposition_header(False, filename) or ""}
        return HttpResponse(bytes(self.output()), content_type="application/pdf", headers=headers)
