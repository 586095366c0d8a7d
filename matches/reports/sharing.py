"""A report for other places: as Markdown, as BBCode, and as a picture for a link's card."""

from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO

from django.core.files.storage import default_storage
from PIL import Image, ImageDraw, ImageFont, ImageOps

from matches.models import Fixture, Result, Story
from pbbl.core.markdown import from_plain, to_plain, without_mentions
from pbbl.documents.pdf import BOLD_FONT
from pbbl.teams.colours import ink_on
from pbbl.teams.crests import initials_of
from pbbl.teams.models import Team

WIDTH = 1200
HEIGHT = 630
CARD = (WIDTH, HEIGHT)
_TURF = "#17402c"
_STRIPE = "#1b4831"
_NIGHT = "#0f2119"
_GOLD = "#f6bd2b"
_CHALK = "#f4f6f1"
_SHIELD = (
    (-90, -100),
    (90, -100),
    (90, 10),
    (72, 56),
    (40, 86),
    (0, 106),
    (-40, 86),
    (-72, 56),
    (-90, 10),
)


def _occasion(result: Result) -> str:
    return f"{result.scoreline} ({result.fixture.occasion})"


def as_markdown(result: Result, stories: Iterable[Story], url: str) -> str:
    title, score, *paragraphs = map(
        from_plain, (result.headline, _occasion(result), *result.paragraphs)
    )
    lines = [f"## {title}", f"**{score}**", *paragraphs]
    for story in stories:
        lines += [f"### As {from_plain(story.team.name)} tell it", story.text]
    return without_mentions("\n\n".join(lines)) + f"\n\n[The full report]({url})"


def as_bbcode(result: Result, stories: Iterable[Story], url: str) -> str:
    def plain(text: str) -> str:
        # BBCode has no escape. A space of no width keeps brackets from being read as a tag.
        return without_mentions(text.replace("[", "[\u200b"))

    lines = [f"[b]{plain(result.headline)}[/b]", f"[i]{plain(_occasion(result))}[/i]"]
    lines += map(plain, result.paragraphs)
    for story in stories:
        lines += [f"[b]As {plain(story.team.name)} tell it[/b]", plain(to_plain(story.text))]
    return "\n\n".join([*lines, f"[url={url}]The full report[/url]"])


@lru_cache(maxsize=64)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BOLD_FONT, size)


def _fit(
    pen: ImageDraw.ImageDraw, text: str, at: tuple[int, int], size: int, width: int, fill: str
) -> None:
    while size > 12 and _font(size).getlength(text) > width:
        size -= 2
    pen.text(at, text, fill, _font(size), anchor="mm")


def _crest(card: Image.Image, team: Team, x: int, y: int) -> None:
    if team.crest and default_storage.exists(team.crest):
        with default_storage.open(team.crest) as file, Image.open(file) as upload:
            crest = ImageOps.contain(upload.convert("RGBA"), (200, 200))
        card.paste(crest, (x - crest.width // 2, y - crest.height // 2), crest)
        return
    pen = ImageDraw.Draw(card)
    pen.polygon([(x + dx, y + dy) for dx, dy in _SHIELD], team.colour, team.trim, width=9)
    _fit(pen, initials_of(team.name), at=(x, y - 8), size=84, width=140, fill=ink_on(team.colour))


def as_card(fixture: Fixture, *, eyebrow: str, score: str, headline: str) -> bytes:
    card = Image.new("RGB", CARD, _TURF)
    pen = ImageDraw.Draw(card)
    middle = WIDTH // 2
    for x in range(0, WIDTH + 200, 200):
        pen.polygon([(x, 0), (x + 100, 0), (x - 10, HEIGHT), (x - 110, HEIGHT)], _STRIPE)
    pen.rectangle((0, HEIGHT - 130, WIDTH, HEIGHT), _NIGHT)
    _fit(pen, eyebrow, at=(middle, 58), size=34, width=WIDTH - 100, fill=_GOLD)
    _fit(
        pen,
        score,
        at=(middle, 245),
        size=190,
        width=440,
        fill=_CHALK,
    )
    for team, x in ((fixture.home, 250), (fixture.away, WIDTH - 250)):
        _crest(card, team=team, x=x, y=245)
        _fit(pen, team.name, at=(x, 415), size=48, width=460, fill=_CHALK)
    _fit(pen, headline, at=(middle, HEIGHT - 65), size=46, width=WIDTH - 80, fill=_CHALK)
    picture = BytesIO()
    card.save(picture, "PNG")
    return picture.getvalue()
