"""Times the pages that people read, both from the cache and just after a change."""

from collections.abc import Iterator

from bench.driver import TRIVIAL, Driver, Request
from bench.figures import Row
from bench.plans import Plan
from matches.queries import fixtures_of, involving
from pbbl.leagues import versions
from pbbl.leagues.models import League

FIRST_VIEWS_PER_READ = 0.3
A_COACHS_PAGE = 25  # In trivial views.


def rows(driver: Driver, league: League, plan: Plan) -> Iterator[Row]:
    team = league.teams.select_related("coach__user").earliest("id")
    coach = team.coach
    boss = league.members.get(is_commissioner=True)
    report = fixtures_of(league).filter(involving(team), status="played").latest("id")

    def row(
        name: str,
        request: Request,
        goal: int | None = None,
        reads: int = plan.reads,
        goal_ratio: int | None = None,
    ) -> Row:
        def after_a_change() -> Request:
            versions.renew(league.pk)
            return request

        first = driver.time(after_a_change, round(reads * FIRST_VIEWS_PER_READ) or 1)
        who = {None: "visitor", coach: "coach", boss: "commissioner"}[request.member]
        timing = driver.time(lambda: request, reads)
        busy = driver.per_second(request, plan.busy_seconds * reads / plan.reads)
        is_cached = timing.queries < first.queries
        return Row(
            name,
            who,
            timing,
            first=first,
            per_second=busy,
            goal=goal,
            goal_ratio=goal_ratio,
            is_cached=is_cached,
        )

    yield row("Trivial view", TRIVIAL)
    if "pages" in plan.parts:
        for name, path, goal, visitors_goal in (
            ("Front page", league.url("league"), 16, None),
            ("Standings", league.url("table"), 8, 4),
            ("Team", league.url("team", team.pk), 12, None),
            ("Player leaders", league.url("statistics"), 10, 6),
            ("Match report", league.url("match", report.pk), 20, None),
        ):
            yield row(name, Request(coach, path), goal)
            yield row(name, Request(None, path), visitors_goal)
    if "other-pages" in plan.parts:
        player = team.players.filter(status="active").earliest("id")
        few = plan.reads // 4
        coming = fixtures_of(league).filter(involving(team), status="open").earliest("id")
        for name, path in {
            "Preview": league.url("match", coming.pk),
            "Shop": league.url("shop", team.pk),
            "An upgrade": league.url("shop_item", team.pk, "stewarding"),
            "Quick report form": league.url("quick_report", coming.pk),
        }.items():
            yield row(name, Request(coach, path), reads=few, goal_ratio=A_COACHS_PAGE)
        for name, path in {
            "Matches": league.url("fixtures"),
            "Teams": league.url("teams"),
            "Grounds": league.url("grounds"),
            "Ground": league.url("ground", team.pk),
            "Coach": league.url("coach", coach.pk),
            "Ledger": league.url("ledger", team.pk),
            "Player": league.url("player", player.pk),
            "Team figures": league.url("statistics_of", "teams"),
            "Ratings": league.url("ratings"),
            "Head to head": league.url("head_to_head"),
            "Records": league.url("records"),
            "Honours": league.url("honours"),
            "Graveyard": league.url("graveyard"),
            "Season review": league.url("season_review", 1),
            "Kick board": league.url("league_kick_board"),
            "Kicking records": league.url("kicking_records"),
            "News": league.url("news"),
            "Rule book": league.url("rule_book"),
            "Members": league.url("members"),
            "League log": league.url("log"),
        }.items():
            yield row(name, Request(coach, path), reads=few)
        yield row("Front page", Request(boss, league.url("league")), reads=few)
        yield row("Inbox", Request(boss, league.url("inbox")), reads=few)
