"""The feeds, read back by parsers that did not write them."""

import re
from datetime import date

import django.conf
import feedparser
import pytest
import vobject

from pbbl.leagues.models import League
from pbbl.press.services.news import write_news
from pbbl.teams.services.identity import remove_member
from tests.support.cast import as_, client_for
from tests.support.reposting import post_and_confirm

ODD = '=Åsa\'s <script>; [url], @everyone & "Co"'


def test_the_atom_feed_has_reports_and_news_as_text(cast):
    game = cast.match(cast.add_team(ODD)).kick_off().score("home").finish()
    write_news(**as_(cast.commissioner), title="A\uffff", text="**B**\x07")
    feed = feedparser.parse(client_for(None).get(cast.url("atom_feed")).content)
    news, report = feed.entries
    assert (feed.bozo, feed.version, news.summary) == (False, "atom10", "<p><strong>B</strong></p>")
    assert (report.title, report.title_detail.type) == (f"{ODD} 1–0 Humans", "text/plain")
    assert "&lt;script&gt;; [url], @everyone" in report.summary
    assert report.link == "http://testserver" + cast.url("match", game.fixture.pk)

    game.open_draft(cast.commissioner).score("home", 2).correct()
    again = feedparser.parse(client_for(None).get(cast.url("atom_feed")).content).entries[1]
    assert (again.id, again.title) == (report.id, f"{ODD} 2–0 Humans")


def test_the_calendar_has_the_dated_fixtures_of_a_league_or_a_team(cast):
    team = cast.add_team(ODD)
    cast.start_season()
    for number in (1, 2):
        cast.competition.rounds.create(number=number, date=date(2030, 1, number), is_deadline=False)

    def events(*route):
        return vobject.readOne(client_for(None).get(cast.url(*route)).text).vevent_list

    dated = cast.season.fixtures.filter(round__lte=2).order_by("round")
    found = [(each.summary.value, each.dtstart.value) for each in events("calendar_feed")]
    assert found == [(str(fixture), date(2030, 1, fixture.round)) for fixture in dated]
    assert all(ODD in each.summary.value for each in events("team_calendar_feed", team.pk))


def test_a_members_only_leagues_feeds_need_a_secret_that_can_be_revoked(cast):
    League.objects.update(is_public=False)
    member = cast.add_member("reader")
    other = cast.orcs.coach
    nobody = client_for(None)

    def addresses(who):
        page = client_for(who).post(cast.url("follow"), {"confirmed": "yes"}, follow=True).text
        return re.findall(r'value="http://testserver(/feeds/[^"]+)"', page)

    def statuses(paths):
        return {nobody.get(path).status_code for path in paths}

    first = addresses(member)
    second = addresses(member)
    others = addresses(other)
    assert (len(first), statuses(first), statuses(second)) == (4, {404}, {200})
    assert statuses([cast.url("atom_feed"), cast.url("calendar_feed")]) == {404}
    remove_member(**as_(cast.commissioner), member=member)
    assert client_for(other).post(cast.url("follow"), {"revoke": "everyone"}).status_code == 403
    assert (statuses(second), statuses(others)) == ({404}, {200})
    post_and_confirm(client_for(cast.commissioner), cast.url("follow"), {"revoke": "everyone"})
    assert statuses(others) == {404}


def test_a_secret_opens_no_other_leagues_team(cast):
    League.objects.update(is_public=False)
    page = client_for(cast.orcs.coach).post(cast.url("follow"), follow=True).text
    root = re.search(r"/feeds/[^/]+/", page)[0]
    foreign = type(cast)("other").orcs.pk
    assert client_for(None).get(f"{root}teams/{foreign}/fixtures.ics").status_code == 404


def test_a_character_that_a_feed_cannot_hold_is_left_out(cast):
    League.objects.update(name="Our\x07\ufffe League")
    cast.match(cast.add_team("Odd\ufffe\x1b\x7f Ones")).kick_off().score("home").finish()
    reader = client_for(None)
    news = feedparser.parse(reader.get(cast.url("atom_feed")).content)
    assert (news.bozo, news.feed.title) == (False, "Our League")
    assert news.entries[0].title == "Odd Ones 1–0 Humans"
    dates = vobject.readOne(reader.get(cast.url("calendar_feed")).text)
    assert dates.x_wr_calname.value == "Our League"
    assert dates.vevent.summary.value == "Odd Ones 1–0 Humans"


def ids_at(cast, host):
    reader = client_for(None)
    news = feedparser.parse(reader.get(cast.url("atom_feed"), headers={"Host": host}).content)
    dates = vobject.readOne(reader.get(cast.url("calendar_feed"), headers={"Host": host}).text)
    origin = django.conf.settings.PUBLIC_URL or f"http://{host}"
    assert dates.vevent.url.value.startswith(f"{origin}/")
    return news.feed.id, news.entries[0].id, dates.vevent.uid.value


def test_ids_are_the_same_at_each_of_the_sites_names(cast):
    cast.match().finish()
    assert ids_at(cast, "localhost:8000") == ids_at(cast, "127.0.0.1:9000")


@pytest.mark.parametrize("url", ["https://league.example.org", "https://League.example.org:443"])
def test_a_site_with_a_public_address_keeps_the_ids_that_it_published(cast, settings, url):
    settings.PUBLIC_URL = url
    fixture = cast.match().finish().fixture
    assert ids_at(cast, "localhost") == (
        "https://league.example.org/l/test/",
        f"https://league.example.org/l/test/#{cast.league.posts.latest('at').subject}",
        f"test-fixture-{fixture.pk}@league.example.org",
    )
