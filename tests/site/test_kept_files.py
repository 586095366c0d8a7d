"""Feeds, PDFs, pictures and downloads are drawn once for each change, for those who may read."""

import re
from io import BytesIO
from random import Random

import pytest
from django.core.cache import caches
from django.db import connection
from django.http import HttpResponse
from django.test.utils import CaptureQueriesContext
from pypdf import PdfReader

from pbbl.leagues import kept_files
from pbbl.leagues.models import League
from pbbl.rules.match.plays.note import Note
from pbbl.teams.services.identity import edit_team
from tests.support.cast import as_, client_for


def files_of(cast):
    played = cast.match().kick_off().score("home").finish().fixture
    return [
        cast.url("atom_feed"),
        cast.url("calendar_feed"),
        cast.url("team_calendar_feed", cast.orcs.pk),
        cast.url("roster_sheet", cast.orcs.pk),
        cast.url("match_card", played.pk),
        cast.url("match_sheet", cast.fixture().pk),
        cast.url("table") + "?download=xlsx",
        cast.url("statistics") + "?download=csv",
        cast.url("head_to_head") + "?download=csv",
    ]


def fetch(address):
    with CaptureQueriesContext(connection) as queries:
        response = client_for(None).get(address)
    assert response.status_code == 200
    return response, len(queries)


def test_each_file_is_kept_until_the_league_changes_and_closes_with_it(cast):
    addresses = files_of(cast)
    for address in addresses:
        (first, drawing) = fetch(address)
        (second, recalling) = fetch(address)
        assert recalling < drawing and recalling <= 3, address
        assert (second.content, dict(second.headers)) == (first.content, dict(first.headers))

    before = {address: fetch(address) for address in addresses}
    look = {"colour": "#112233", "trim": "#ffffff", "story": ""}
    edit_team(**as_(cast.orcs.coach), team=cast.orcs, name="Greenskins", **look)
    for address, (_, recalling) in before.items():
        assert fetch(address)[1] > recalling, address
    assert "Greenskins" in PdfReader(BytesIO(fetch(addresses[3])[0].content)).metadata.title
    assert "Greenskins" in fetch(addresses[1])[0].text

    League.objects.update(is_public=False)
    assert {client_for(cast.stranger).get(each).status_code for each in addresses} == {404}


def test_a_match_sheet_follows_the_live_log(cast):
    game = cast.match().kick_off()
    address = cast.url("match_sheet", game.fixture.pk)
    version = cast.league.version.stamp
    (_, drawing) = fetch(address)
    (_, recalling) = fetch(address)
    game.log(Note("Rain."))
    assert cast.league.version.stamp == version
    assert fetch(address)[1] == drawing > recalling


def test_each_coach_downloads_his_own_rivals(cast):
    cast.match().finish()
    address = cast.url("head_to_head") + "?download=csv"
    orcs, humans = (client_for(team.coach).get(address).text for team in (cast.orcs, cast.humans))
    assert orcs != humans


def test_a_kept_feed_holds_no_other_members_secret(cast):
    League.objects.update(is_public=False)
    for team in (cast.orcs, cast.humans):
        page = client_for(team.coach).post(cast.url("follow"), follow=True).text
        address = re.search(r"/feeds/[^/]+/news.atom", page)[0]
        assert re.findall(r"/feeds/[^/]+/news.atom", fetch(address)[0].text) == [address]


@pytest.mark.parametrize(("size", "drawings"), [(1_000, 1), (kept_files.MOST_BYTES, 2)])
def test_a_file_is_kept_only_if_it_is_small(cast, size, drawings):
    drawn = []

    def draw():
        drawn.append(HttpResponse(Random(1).randbytes(size)))
        return drawn[-1]

    for _ in range(2):
        kept_files.kept_file(cast.league, "noise", draw)
    assert len(drawn) == drawings


def test_the_cache_holds_sixty_megabytes_of_files_at_most():
    assert caches["kept_files"]._max_entries * kept_files.MOST_BYTES <= 60_000_000


def test_crawlers_are_kept_to_the_pages_worth_reading(cast):
    rules = re.findall(r"(Allow|Disallow): (.+)", client_for(None).get("/robots.txt").text)

    def is_allowed(address):
        """The longest pattern that fits decides."""
        fitting = [
            (len(pattern), verdict)
            for verdict, pattern in rules
            if re.match(re.escape(pattern).replace(r"\*", ".*").replace(r"\$", "$"), address)
        ]
        return not fitting or max(fitting)[1] == "Allow"

    team = cast.orcs.pk
    for address in (
        *map(cast.url, ("league", "table", "news", "statistics", "calendar_feed")),
        cast.url("team", team),
        cast.url("match", 1),
        cast.url("match_card", 1) + "?v=1",
        cast.url("crest", team) + "?v=1",
    ):
        assert is_allowed(address), address
    for address in (
        "/kick/?x=3",
        cast.url("table") + "?download=csv",
        cast.url("roster_sheet", team),
        cast.url("shop_item", team, "trees"),
        *(cast.url(name, 1) for name in ("match_sheet", "poll_match", "match_kick_board")),
    ):
        assert not is_allowed(address), address
