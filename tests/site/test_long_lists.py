"""Paging loses nothing, and repeats nothing."""

import re

from pbbl.competition import calendar, stage_cards
from pbbl.competition.services.draw import draw_fixtures
from pbbl.competition.services.seasons import start_season
from pbbl.site import front_page
from pbbl.site.views import teams
from tests.support.cast import as_, client_for


def pages_of(address):
    """By following the pager's link, as a reader does."""
    pages = [client_for(None).get(f"{address}?page=1").text]
    while further := re.search(r'rel="next" href="(.*?)"', pages[-1]):
        pages.append(client_for(None).get(address + further[1]).text)
    return pages


def test_every_team_is_on_one_page(cast, monkeypatch):
    monkeypatch.setattr(teams, "TEAMS_A_PAGE", 2)
    cast.add_team("Elves", "elf")
    names = "Elves", "Humans", "Orcs"
    found = [[name for name in names if name in page] for page in pages_of(cast.url("teams"))]
    assert found == [["Elves", "Humans"], ["Orcs"]]


def test_fixtures_come_in_whole_rounds_from_the_first_with_a_match_to_play(cast, monkeypatch):
    monkeypatch.setattr(calendar, "FIXTURES_A_PAGE", 3)
    for name in ("Reds", "Blues"):
        cast.add_team(name)
    cast.start_season()
    for fixture in cast.season.fixtures.filter(round=1):
        cast.win(fixture, fixture.home)

    def rounds(page):
        return set(re.findall(r"Round (\d)", page))

    assert [rounds(page) for page in pages_of(cast.url("fixtures"))] == [{"1"}, {"2"}, {"3"}]
    assert rounds(client_for(None).get(cast.url("fixtures")).text) == {"2"}


def test_a_long_table_has_a_page_a_division_and_its_leaders_on_the_front(cast, monkeypatch):
    monkeypatch.setattr(stage_cards, "MOST_TEAMS_A_PAGE", 3)
    monkeypatch.setattr(front_page, "TABLE_ROWS", 3)
    south = {cast.add_team(name).pk: "South" for name in ("Reds", "Blues")}
    divisions = {cast.orcs.pk: "North", cast.humans.pk: "North"} | south
    draw_fixtures(**as_(cast.commissioner), season=cast.season, legs=1, divisions=divisions)
    start_season(**as_(cast.commissioner), season=cast.season)

    def shown(name, **query):
        context = client_for(None).get(cast.url(name), query).context
        rows = context["table"]().standings if name == "table" else context["standings"]()
        return [team.name for _, team in rows]

    assert shown("table") == ["Orcs", "Humans"]
    assert shown("table", division="South") == ["Reds", "Blues"]
    assert shown("league") == ["Orcs", "Reds"]
    assert client_for(None).get(cast.url("table"), {"download": "csv"}).text.count("\n") == 5
