"""A league's colour, logo and banner, its own pages, and pinned news."""

import re
from io import BytesIO
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from pbbl.core.colours import luminance, palette_of
from pbbl.press.services.news import write_news
from tests.support.cast import as_, client_for
from tests.support.forms import OpenForm

LIGHT, DARK = (
    dict(re.findall(r"--([\w-]+): (#\w{3,6});", part))
    for part in Path("static/css/tokens.css").read_text().split("@media")[:2]
)


def contrast(one, other):
    whole = (each if len(each) == 7 else "#" + each[1] * 6 for each in (one, other))
    dark, light = sorted(map(luminance, whole))
    return (light + 0.05) / (dark + 0.05)


@given(st.binary(min_size=3, max_size=3))
@example(b"\xff\xff\xff")
@example(b"\x00\x00\x00")
@example(b"\xff\xff\x00")
def test_any_colour_stays_legible_in_light_and_dark(channels):
    shades = palette_of(f"#{channels.hex()}")
    pairs = [
        (band, LIGHT[ink])
        for band in (shades.night, shades.turf)
        for ink in ("on-night", "on-night-soft", "gold")
    ]
    for accent, scheme in ((shades.accent_on_light, LIGHT), (shades.accent_on_dark, DARK)):
        beside = ("page", "card", "sunk", "gold-wash", "good-wash", "bad-wash", "on-accent")
        pairs += [(accent, scheme[name]) for name in beside]
    assert min(contrast(*pair) for pair in pairs) >= 4.5


def picture(colour):
    file = BytesIO()
    Image.new("RGB", (300, 100), colour).save(file, "PNG")
    return SimpleUploadedFile("picture.png", file.getvalue())


def test_the_look_is_on_the_front_page_and_its_card(cast):
    boss = client_for(cast.commissioner)
    visitor = client_for(None)
    plain = visitor.get(cast.url("league")).text
    changes = {"colour": "#aa2211", "logo": picture("blue"), "banner": picture("red")}
    for name, value in changes.items():
        assert boss.post(cast.url("look"), {"change": name, name: value}).status_code == 302
    page = visitor.get(cast.url("league")).text
    assert all(each in page for each in ("--brand:#aa2211", cast.url("logo"), cast.url("banner")))
    [address] = re.findall(r'og:image" content="(.*?)"', page)
    assert address not in plain
    with Image.open(BytesIO(visitor.get(address).content)) as card:
        red, green, _ = card.getpixel((600, 100))
        assert card.size == (1200, 630) and red > 240 > 20 > green

    for name in changes:
        boss.post(cast.url("look"), {"drop": name})
    assert visitor.get(cast.url("league")).text == plain


def test_a_colour_that_is_none_is_refused(cast):
    sent = {"change": "colour", "colour": "red;background:url(x)"}
    answer = client_for(cast.commissioner).post(cast.url("look"), sent)
    assert answer.status_code == 422 and cast.league.colour == ""


def test_a_page_is_written_linked_edited_and_removed(cast):
    boss = client_for(cast.commissioner)
    visitor = client_for(None)
    assert cast.url("pages") not in visitor.get(cast.url("league")).text
    OpenForm(boss, cast.url("write_page")).send(title="Charter", text="Be **kind**. <script>")
    page = cast.league.pages.get()
    assert cast.url("pages") in visitor.get(cast.url("league")).text
    assert "<strong>kind</strong>. &lt;script&gt;" in visitor.get(cast.url("pages")).text
    OpenForm(boss, cast.url("edit_page", page.pk)).send(title="The charter")
    assert "The charter" in visitor.get(cast.url("page", page.pk)).text
    boss.post(cast.url("remove_page", page.pk), {"confirmed": "yes"})
    assert visitor.get(cast.url("page", page.pk)).status_code == 404


def test_pinned_news_stays_on_top_however_old(cast):
    boss = as_(cast.commissioner)
    pinned = write_news(**boss, title="Subs are due", text="Pay up.", is_pinned=True)
    for n in range(8):
        write_news(**boss, title=f"Later {n}", text="More.")
    for name in ("league", "news"):
        page = client_for(None).get(cast.url(name)).text
        assert page.index("Subs are due") < page.index("Later 7")
    write_news(**boss, title="Subs are due", text="Pay up.", post=pinned)
    assert "Subs are due" not in client_for(None).get(cast.url("league")).text
