"""What the front page shows, in as few queries for a large league as for a small one."""

from operator import attrgetter

from django.db.models import Q
from django.utils.functional import cached_property
from django.utils.timezone import localdate

from matches.models import Fixture, MatchTime, Stage
from matches.queries import IN_ORDER, for_lists
from pbbl.club.models import Photo
from pbbl.competition.contingents import leaders_in
from pbbl.competition.leaders import Leaders, leaders_of_a_competition, leaders_of_a_season
from pbbl.competition.pages import CompetitionChoicePage
from pbbl.competition.queries import latest_table, season_to_show
from pbbl.competition.stage_cards import kept_standings
from pbbl.leagues.models import Season
from pbbl.press.models import Post
from pbbl.press.services.news import MOST_PINNED
from pbbl.rules.season.table import Row
from pbbl.teams.models import Team

FEW = 4
MOST_AGREED = 8
TABLE_ROWS = 24


def _liveliness(fixture: Fixture) -> int:
    result = fixture.result
    return result.home_score + result.away_score + (result.casualties or 0)


class FrontPage(CompetitionChoicePage):
    template_name = "site/front_page.html"

    @cached_property
    def season(self) -> Season:
        return season_to_show(self.league)

    def season_of_the_choices(self) -> Season:
        return self.season

    @cached_property
    def table_stage(self) -> Stage | None:
        main = next((each for each in self.released if each.is_main), None)
        competition = self.chosen_competition or main
        stages = competition.stages.all() if competition else []
        return latest_table(stage for stage in stages if stage.is_released)

    @cached_property
    def ranking(self) -> str:
        return self.table_stage.terms(self.league.rules).ranking if self.table_stage else ""

    @cached_property
    def whole_table(self) -> list[tuple[Row, Team]]:
        return kept_standings(self.league, self.table_stage) if self.table_stage else []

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
        return leaders_in(self.season, self.league)

    @cached_property
    def listed_fixtures(self) -> list[Fixture]:
        """The live fixtures, the next few and the latest few, from one query."""
        if self.season.status == Season.Status.DRAFT:
            return []
        every = Fixture.objects.filter(season__league=self.league)
        if self.chosen_competition:
            every = every.filter(stage__competition=self.chosen_competition)
        current = every.filter(season=self.season)
        live = current.filter(status=Fixture.Status.LIVE)
        coming = current.filter(status=Fixture.Status.OPEN).order_by(*IN_ORDER)[:FEW]
        agreed = current.filter(
            status=Fixture.Status.OPEN,
            times__status=MatchTime.Status.AGREED,
            times__starts_at__gte=self.league.start_of_today(),
        )
        soonest = agreed.order_by("times__starts_at")[:MOST_AGREED]
        latest = every.filter(result__isnull=False).order_by("-result__at", "-id")[:FEW]
        wanted = Q()
        for some in (live, coming, soonest, latest):
            wanted |= Q(pk__in=some.values("id"))
        return list(for_lists("result__report", "result__casualties").filter(wanted))

    @cached_property
    def live(self) -> list[Fixture]:
        return [each for each in self.listed_fixtures if each.status == Fixture.Status.LIVE]

    @cached_property
    def coming(self) -> list[Fixture]:
        """Those with an agreed time, soonest first, and then the next in order."""
        to_play = [each for each in self.listed_fixtures if each.status == Fixture.Status.OPEN]
        agreed = sorted((each for each in to_play if each.agreed_time), key=attrgetter("starts_at"))
        others = [each for each in to_play if not each.agreed_time]
        return (agreed + others)[: max(FEW, len(agreed))]

    @cached_property
    def reports(self) -> list[Fixture]:
        played = [each for each in self.listed_fixtures if each.status == Fixture.Status.PLAYED]
        return sorted(played, key=lambda each: (each.result.at, each.pk), reverse=True)

    @cached_property
    def lead(self) -> Fixture | None:
        """The liveliest match of the latest day's play."""
        written_up = [each for each in self.reports if each.result.report]
        days = {each: localdate(each.result.at, self.league.zone) for each in written_up}
        return max(written_up, key=lambda each: (days[each], _liveliness(each)), default=None)

    @cached_property
    def lead_photo(self) -> Photo | None:
        return self.lead.photos.on_show().first() if self.lead else None

    @cached_property
    def other_reports(self) -> list[Fixture]:
        return [each for each in self.reports if each != self.lead]

    @cached_property
    def posts(self) -> list[Post]:
        news = self.league.posts.exclude(kind=Post.Kind.REPORT)
        return list(news.order_by("-is_pinned", "-at", "-id")[: MOST_PINNED + FEW])

    @cached_property
    def pinned(self) -> list[Post]:
        return [post for post in self.posts if post.is_pinned]

    @cached_property
    def news(self) -> list[Post]:
        return [post for post in self.posts if not post.is_pinned][:FEW]

    @cached_property
    def leaders(self) -> Leaders:
        if self.chosen_competition:
            return leaders_of_a_competition(self.league, self.chosen_competition)
        return leaders_of_a_season(self.league, self.season)
