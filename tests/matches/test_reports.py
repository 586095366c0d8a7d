import html
import re
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader

from matches.models import Comment, Fixture, Result
from pbbl.core.markdown import to_html
from pbbl.rules.kicking.kick import Kick
from pbbl.rules.match.events import FinalWhistle
from pbbl.rules.match.plays.kicked import Kicked
from pbbl.rules.report.records import MATCHES_BEFORE_RECORDS
from tests.support.cast import client_for
from tests.support.events import SentOff
from tests.support.reposting import post_and_confirm

ODD = "=Åsa's <script> [url]x[/url] @everyone"


@pytest.fixture
def played(cast):
    cast.set_ground(team := cast.add_team(ODD), "terracing")
    game = cast.match(team).answer("nomination", "away_end").kick_off()
    goal = Kick("field_goal", (24, 8), (26, 8))
    return game.log(Kicked("home", game.player("home", 2), goal, (12,))).finish().fixture


def copyable(page, name):
    return html.unescape(re.search(rf'id="as-{name}"[^>]*>(.*?)</textarea>', page, re.S)[1])


def test_a_report_has_its_ground_its_kicks_and_a_card(cast, client, played):
    page = client.get(cast.url("match", played.pk)).text
    for wanted in (
        'data-piece="terracing"',
        "field goal, 2 squares, scored",
        "Play in The test league",
    ):
        assert wanted in page
    assert f'og:title" content="{html.escape(ODD)} 1–0 Humans"' in page and "<script> [" not in page
    card = client.get(re.search(r'og:image" content="([^"]+)', page)[1])
    assert Image.open(BytesIO(card.content)).size == (1200, 630)


def test_names_stay_text_when_a_report_is_copied(cast, client, played):
    page = client.get(cast.url("match", played.pk)).text
    markdown, bbcode = copyable(page, "markdown"), copyable(page, "bbcode")
    assert ODD in html.unescape(to_html(markdown)).replace("\u200b", "")
    assert to_html(markdown).count("<a ") == 1 and "@everyone" not in markdown + bbcode
    assert re.findall(r"\[/?(\w+)", bbcode) == ["b", "b", "i", "i", "url", "url"]


def test_the_roster_sheet_has_the_names_and_the_ground(cast, client, played):
    [sheet] = PdfReader(BytesIO(client.get(cast.url("roster_sheet", played.home_id)).content)).pages
    for wanted in (ODD, "50,000 seats", "Terracing", played.home.players.first().name):
        assert wanted in sheet.extract_text()


def test_each_coach_tells_his_own_story_after_a_preview(cast, client, played):
    coach, url = client_for(played.away.coach), cast.url("tell_story", played.pk, "away")
    assert "<em>robbed</em>" in coach.post(url, {"text": "*robbed*", "preview": ""}).text
    assert not played.stories.exists()
    coach.post(url, {"text": "We were *robbed* <img src=x>"})
    assert "<em>robbed</em> &lt;img" in client.get(cast.url("match", played.pk)).text
    assert coach.post(cast.url("tell_story", played.pk, "home"), {"text": "x"}).status_code == 403
    post_and_confirm(coach, url, {"text": ""})
    assert not played.stories.exists()


def test_members_comment_and_only_the_writer_or_a_commissioner_removes_one(cast, played):
    url, writer = cast.url("add_comment", played.pk), client_for(cast.orcs.coach)
    too_long = writer.post(url, {"text": "word " * 300})
    assert (too_long.status_code, "word " * 200 in too_long.text) == (422, True)
    assert client_for(cast.stranger).post(url, {"text": "Hi"}).status_code == 403
    for remover, left in ((cast.humans.coach, 1), (cast.commissioner, 1), (cast.orcs.coach, 1)):
        writer.post(url, {"text": "<b>Hi"})
        client_for(remover).post(
            cast.url("remove_comment", played.pk, Comment.objects.latest("id").pk),
            {"confirmed": "yes"},
        )
        assert Comment.objects.count() == left
    assert "&lt;b&gt;Hi" in writer.get(cast.url("match", played.pk)).text


def test_a_record_is_measured_against_the_leagues_earlier_matches(cast):
    def play(*scorers):
        game = cast.match().answer("fans", 2, "home").answer("fans", 2, "away").kick_off()
        for number in scorers:
            game.score("home", number)
        game.finish()
        return Result.objects.latest("at").report

    for _ in range(MATCHES_BEFORE_RECORDS):
        play(1)
    assert re.search("won by 2 before|margin of 2 is", play(1, 2))
    assert not re.search("won by 2 before|margin of 2 is", play(1, 2))


def test_prompts_modifiers_and_the_shop_link_to_their_paragraphs(cast, client):
    cast.set_ground(cast.orcs, "not-so-grandstand", "terracing")
    game = cast.match().kick_off().score("home")
    game.log(SentOff("home", game.player("home", 2)))
    pages = {
        cast.url("match", game.fixture.pk): {"collapse", "arguing", "terracing", "kick-off-table"},
        cast.url("shop", cast.orcs.pk): {"trees"},
        cast.url("league_kick_board") + "?x=22&y=8&skills=Stunty": {"kick-roll", "skill-stunty"},
    }
    coach, chapters = client_for(game.coach), {}
    for page, expected in pages.items():
        links = re.findall(rf"({cast.url('rule_book')}[\w-]+/)#([\w-]+)", coach.get(page).text)
        assert expected <= {key for _, key in links}
        for chapter, key in links:
            if chapter not in chapters:
                chapters[chapter] = client.get(chapter).text
            assert f'id="{key}"' in chapters[chapter]
    book = chapters[cast.url("rule_chapter", "match-day")]
    assert "MadLordAnarchy" in book and ">Ruling<" in book
    assert 'id="trees"' in client.get(cast.url("rule_book")).text
    assert client.get(cast.url("rule_chapter", "nothing")).status_code == 404


def test_a_story_is_copied_with_its_report_but_does_not_outlive_a_void(cast, client):
    game = cast.match().kick_off().score("home").finish()
    coach, page = client_for(cast.orcs.coach), cast.url("match", game.fixture.pk)
    coach.post(cast.url("tell_story", game.fixture.pk, "home"), {"text": "We **won** it!"})
    coach.post(cast.url("add_comment", game.fixture.pk), {"text": "Easy."})
    markdown, bbcode = client.get(page).text.split('id="as-markdown"')[1].split('id="as-bbcode"')
    assert "We **won** it!" in markdown and "We won it!" in bbcode
    assert cast.humans.coach.unread == 0  # He was asked to confirm, and has.

    game.void(cast.commissioner)
    cast.win(Fixture.objects.get(pk=game.fixture.pk), cast.humans)
    assert "won</strong> it" not in (replay := client.get(page).text) and "Easy." not in replay


def test_a_score_raised_by_a_concession_is_no_record(cast, client):
    cast.match().kick_off().score("home").log(FinalWhistle("home")).finish()
    titles = [each.title for each in client.get(cast.url("records")).context["records"]()]
    assert "Biggest gate" in titles and not {"Biggest win", "Highest-scoring match"} & {*titles}
