"""The statistics pages, as rows for a spreadsheet."""

from collections.abc import Iterable
from typing import Any

from matches.models import Competition, Result
from pbbl.documents.sheets.writing import Rows
from pbbl.leagues.models import League
from pbbl.site.statistics.honours import Honour
from pbbl.site.statistics.ratings import Rated
from pbbl.site.statistics.tables import Table
from pbbl.site.statistics.the_dead import last_matches, the_dead
from pbbl.teams.models import Team


def of_a_table(table: Table, league: League, ranked: Iterable[Any]) -> Rows:
    yield [table.heading, "Of", *(column.title for column in table.columns_for(league))]
    for who, figures in table.rows(league, ranked):
        yield [who.name, who.detail, *figures]


def of_ratings(everyone: Iterable[Rated]) -> Rows:
    yield ["Name", "Rating", "Last change", "Best"]
    yield from ([each.subject.name, each.rating, each.change, each.peak] for each in everyone)


def of_rivals(team: Team | None, rivals: Iterable[tuple[Team, Any]]) -> Rows:
    yield ["Team", "Against", "Played", "Won", "Drawn", "Lost", "Scored", "Conceded"]
    keys = "played", "win", "draw", "loss", "ours", "theirs"
    yield from ([str(team), rival.name, *(row[key] for key in keys)] for rival, row in rivals)


def of_honours(honours: Iterable[Honour], roll: Iterable[Competition] = ()) -> Rows:
    yield ["Honour", "Holder", "Of", "Figure"]
    for won in roll:
        if team := won.champion:
            yield [f"{won.title} champions", team.name, team.race.name]
    for each in honours:
        yield from ([each.title, who.name, who.detail, each.figure] for who in each.holders)
        if each.others:
            yield [each.title, f"And {each.others} more", "", each.figure]


def of_the_dead(league: League) -> Rows:
    yield ["Player", "Position", "Team", "Played", "Touchdowns", "Casualties", "SPP", "Died in"]
    dead: list[Any] = list(the_dead(league))
    matches: dict[int, Result] = last_matches(dead)
    for row in dead:
        last = matches[row.pk].scoreline if row.pk in matches else None
        career = row.played, row.touchdowns, row.casualties, row.spp
        yield [row.name, row.as_value().title, row.team.name, *career, last]
