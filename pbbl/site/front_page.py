"""What the front page shows, in as few queries for a large league as for a small one."""

from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from matches.models import Fixture, Tally
from matches.queries import IN_ORDER, for_lists
from pbbl.competition.contingents import leaders_in
from pbbl.competition.standings import season_to_show
from pbbl.competition.views.public import kept_standings
from pbbl.leagues.kept_pages import KeptPage
from pbbl.leagues.models import League, Season
from pbbl.press.models import Post
from pbbl.rules.season.table import Row
from pbbl.teams.models import Player, Team

FEW = 4
LEADERS = 3
TABLE_ROWS = 24

_FIGURES = {"touchdowns": "Touchdowns", "field_goals": "Field goals", "casualties": "Casualties"}


class FrontPage(KeptPage):
    template_name = "site/front_page.html"

    @cached_property
    def season(self) -> Season:
        return season_to_show(self.league)

    @cached_property
    def whole_table(self) -> list[tuple[Row, Team]]:
        return kept_standings(self.league, self.season)

    @cached_property
    def standings(self) -> list[tuple[Row, Team]]:
        """The whole table, or in a large league the top of each division."""
        rows = self.whole_table
        if len(rows) <= TABLE_ROWS:
            return rows
        places = max(1, TABLE_ROWS // len({row.division for row, _ in rows}))
        return [(row, team) for row, team in rows if row.place <= places]

    @cached_property
    def contingent_leaders(self) -> object:
        return leaders_in(self.season, self.league.rules, [team for _, team in self.whole_table])

    @cached_property
    def listed_fixtures(self) -> list[Fixture]:
        return _fixtures(self.league, self.season)

    @cached_property
    def live(self) -> list[Fixture]:
        return [each for each in self.listed_fixtures if each.status == Fixture.Status.LIVE]

    @cached_property
    def coming(self) -> list[Fixture]:
        return [each for each in self.listed_fixtures if each.status == Fixture.Status.OPEN]

    @cached_property
    def reports(self) -> list[Fixture]:
        played = [each for each in self.listed_fixtures if each.status == Fixture.Status.PLAYED]
        return sorted(played, key=lambda each: (each.result.at, each.pk), reverse=True)

    @cached_property
    def news(self) -> QuerySet[Post]:
        return self.league.posts.exclude(kind=Post.Kind.REPORT).order_by("-at", "-id")[:FEW]

    @cached_property
    def leaders(self) -> list[tuple[str, str, list[tuple[Player, int]]]]:
        return _leaders(self.league, self.season)


def _fixtures(league: League, season: Season) -> list[Fixture]:
    """Returns the live fixtures, the next few and the latest few, from one query."""
    if season.status == Season.Status.DRAFT:
        return []
    live = season.fixtures.filter(status=Fixture.Status.LIVE)
    coming = season.fixtures.filter(status=Fixture.Status.OPEN).order_by(*IN_ORDER)[:FEW]
    played = Fixture.objects.filter(season__league=league, result__isnull=False)
    latest = played.order_by("-result__at", "-id")[:FEW]
    wanted = (
        Q(pk__in=live.values("id")) | Q(pk__in=coming.values("id")) | Q(pk__in=latest.values("id"))
    )
    return list(for_lists(with_reports=True).filter(wanted))


def _leaders(league: League, season: Season) -> list[tuple[str, str, list[tuple[Player, int]]]]:
    """Returns each figure's key, its title, and its leading players with their totals."""
    figures = [key for key in _FIGURES if league.rules.kicking or key != "field_goals"]
    anywhere = Q()
    for key in figures:
        best = season.tallies.filter(**{f"{key}__gt": 0}).order_by(f"-{key}", "player__name", "id")
        anywhere |= Q(pk__in=best.values("id")[:LEADERS])
    shown = "player__name", *(f"player__team__{name}" for name in Team.BADGE)
    rows = Tally.objects.filter(anywhere).select_related("player__team").only(*figures, *shown)
    by_name = list(rows.order_by("player__name", "id"))

    def ranked(key: str) -> list[tuple[Player, int]]:
        scorers = [(each.player, getattr(each, key)) for each in by_name if getattr(each, key)]
        return sorted(scorers, key=lambda each: -each[1])[:LEADERS]

    return [(key, _FIGURES[key], ranked(key)) for key in figures]
