import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbbl.competition.services.draw import start_playoffs
from pbbl.core.markdown import from_plain, to_html
from pbbl.press.models import Post
from pbbl.site.undo import undo_change
from pbbl.teams.journal import next_to_undo
from stadiums.services.petitions import ask_for_reduction, reopen_petition, rule_on_petition
from tests.support.cast import as_, client_for
from tests.support.reposting import post_and_confirm
from tests.support.values import K


def notices():
    return list(Post.objects.filter(kind="notice").values_list("title", flat=True))


@given(
    st.text("ab1 .-+=)(![]<>*_`#|~&;:/\\@é'\"", min_size=1, max_size=14)
    .map(lambda s: " ".join(s.split()))
    .filter(bool)
)
def test_plain_text_comes_through_markdown_unchanged(text):
    assert html.unescape(re.fullmatch(r"<p>([^<]*)</p>\n", to_html(from_plain(text)))[1]) == text


def test_the_commissioner_previews_posts_edits_and_removes_news(cast):
    boss, form = client_for(cast.commissioner), {"title": "Pizza", "text": "**Free** <script>"}
    preview = boss.post(cast.url("write_news"), form | {"preview": ""})
    assert "<strong>Free</strong> &lt;script&gt;" in preview.text and not Post.objects.exists()
    page = boss.post(cast.url("write_news"), form).url
    boss.post(page + "edit/", form | {"title": "Pasta"})
    assert "Pasta" in client_for(None).get(cast.url("league")).text
    post_and_confirm(boss, cast.url("remove_post", Post.objects.get().pk))
    assert boss.get(page).status_code == 404


def test_a_new_stadium_posts_itself_and_goes_if_it_is_undone(cast):
    cast.set_ground(cast.orcs, "grandstand", "terracing")
    cast.buy(cast.orcs, "stadium")
    assert notices() == ["Orcs open their Stadium"]
    undo_change(**as_(cast.orcs.coach), change=next_to_undo(cast.orcs))
    assert notices() == []


def test_a_grant_posts_itself_and_goes_if_it_is_taken_back(cast):
    petition = ask_for_reduction(
        **as_(cast.orcs.coach), team=cast.orcs, upgrade="trees", reason="x"
    )
    rule_on_petition(**as_(cast.commissioner), petition=petition, price=30 * K, note="")
    assert notices() == ["Orcs are granted Trees for 30k"]
    reopen_petition(**as_(cast.commissioner), petition=petition)
    assert notices() == []


@pytest.mark.parametrize("has_play_offs", [True, False])
def test_the_champions_post_themselves_and_follow_a_correction(cast, has_play_offs):
    cast.start_season()
    if has_play_offs:
        start_playoffs(
            **as_(cast.commissioner),
            competition=cast.competition,
            size=2,
            neutral_final=False,
            cancel_unplayed=True,
        )
    game = cast.win(cast.season.fixtures.get(status="open"), cast.orcs)
    assert len(notices()) == has_play_offs
    cast.close_season()
    assert notices() == ["Orcs are the champions of Season 1"]
    side = "home" if game.fixture.home == cast.humans else "away"
    game.open_draft(cast.commissioner).score(side).score(side, 2).answer_the_rest().correct()
    assert notices() == ["Humans are the champions of Season 1"]
    assert "Runners-up: Orcs" in client_for(None).get(cast.url("honours")).text
    game.void(cast.commissioner)
    assert not Post.objects.exists()
