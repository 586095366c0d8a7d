"""Searching a league."""

import re

import pytest

from pbbl.club.services.pages import write_page
from pbbl.leagues import versions
from pbbl.press.services.news import write_news
from tests.support.cast import Cast, as_, client_for, numbered


def search(cast, words):
    page = client_for(None).get(cast.url("search"), {"q": words}).text
    sections = re.findall(r"<h2>(.*?)</h2>(.*?)</section>", page, re.DOTALL)
    return {title: re.findall(r'<a class="plain" href="(.*?)"', hits) for title, hits in sections}


@pytest.mark.parametrize("words", ["ærø ÉCLAIRS", "aero eclairs", "clair", "E\u0301clairs aero"])
def test_it_ignores_case_and_accents(cast, words):
    team = cast.add_team("Ærø Éclairs", coach=cast.orcs.coach)
    assert search(cast, words) == {"Teams": [cast.url("team", team.pk)]}


def test_it_ignores_apostrophes(cast):
    team = cast.add_team("D’Örks", coach=cast.orcs.coach)
    assert search(cast, "dorks") == search(cast, "d'orks") == {"Teams": [cast.url("team", team.pk)]}


def test_it_finds_a_competition(cast):
    cast.start_season()
    found = search(cast, cast.competition.name)
    assert found["Competitions"] == [cast.url("competition", cast.competition.pk)]


def test_it_finds_each_kind_of_thing_and_only_in_this_league(cast):
    Cast("other").add_team("Streamers")
    team = cast.add_team("Stream Team")
    player = numbered(team, 1)
    team.players.filter(pk=player.pk).update(name="Jet Stréam")
    fixture = cast.match(team).kick_off().finish().fixture
    news = write_news(**as_(cast.commissioner), title="Live", text="We will *stream* the final.")
    page = write_page(**as_(cast.commissioner), title="Streaming", text="How to.")
    versions.renew(cast.pk)
    found = search(cast, "STREAM")
    assert found.pop("Rules")[0] == cast.url("rule_chapter", "homefield") + "#stream"
    assert found == {
        "Teams": [cast.url("team", team.pk)],
        "Players": [cast.url("player", player.pk)],
        "Coaches": [cast.url("coach", team.coach_id)],
        "News and pages": [cast.url("page", page.pk), news.link],
        "Reports": [cast.url("match", fixture.pk)],
    }


def test_a_member_who_has_never_had_a_team_is_not_shown_to_the_public(cast):
    lurker = cast.add_member("lurker")
    assert search(cast, "lurker") == {}
    assert client_for(None).get(cast.url("coach", lurker.pk)).status_code == 404


@pytest.mark.parametrize("words", ["%", "_", "\0", "\u0301", "<script>", "'; --", ".*"])
def test_odd_words_are_only_text(cast, words):
    answer = client_for(None).get(cast.url("search"), {"q": words})
    assert answer.status_code == 200 and "<script>" not in answer.text
    assert "Teams" not in search(cast, words)


def test_a_long_query_is_refused_and_a_flood_is_slowed(cast, settings):
    visitor = client_for(None)
    assert "100 characters at most" in visitor.get(cast.url("search"), {"q": "x" * 101}).text
    settings.SEARCH_RATE = "2/m"
    answers = [visitor.get(cast.url("search"), REMOTE_ADDR="10.9.8.7") for _ in range(3)]
    assert [each.status_code for each in answers] == [200, 200, 429]
