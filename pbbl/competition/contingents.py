"""The season's facts, as the Graveyard and the Snotlings need them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import F, Max

from matches.models import Fixture
from pbbl.competition.models import Race
from pbbl.competition.standings import standings
from pbbl.leagues import editions
from pbbl.leagues.models import League, Season
from pbbl.rules.season.table import Row
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import contingent
from pbbl.rules.stadiums.contingent import Contender, SeasonRecord
from pbbl.rules.stadiums.upgrades import Upgrade
from pbbl.rules.values import from_json, to_json
from pbbl.teams.models import Team
from stadiums.services.contingent import teams_in_line


def season_records(season: Season, rules: Rules) -> list[SeasonRecord]:
    return records_from([row for row, _ in standings(season, rules)], sides_in(season))


def sides_in(season: Season) -> list[Any]:
    """A row for each side of a played fixture, and one for a whole unplayed one."""
    figures = {
        key: F(f"result__showings__{key}") for key in ("team", "is_forfeit", "deaths", "kills")
    }
    rows = season.fixtures.exclude(kind=Fixture.Kind.FRIENDLY).annotate(
        gate=F("result__gate"), **figures
    )
    columns = "kind", "status", "home", "away", "gate", *figures
    return list(rows.order_by("id").values_list(*columns, named=True))


def records_from(
    table: Sequence[Row], sides: Sequence[Any], *, forfeiting: bool = False
) -> list[SeasonRecord]:
    """`forfeiting` counts as if the unplayed league fixtures were forfeited."""
    played, unplayed = defaultdict(list), Counter[int]()
    for side in sides:
        is_open = (side.kind, side.status) == (Fixture.Kind.LEAGUE, Fixture.Status.OPEN)
        if side.team and not side.is_forfeit:
            played[side.team].append(side)
        elif not side.team and not (forfeiting and is_open):
            unplayed.update((side.home, side.away))
    return [
        SeasonRecord(
            team=row.team,
            place=row.seed,
            fixtures=len(played[row.team]) + unplayed[row.team],
            played=len(played[row.team]),
            gates=tuple(each.gate for each in played[row.team] if each.gate),
            deaths_suffered=sum(each.deaths or 0 for each in played[row.team]),
            deaths_inflicted=sum(each.kills or 0 for each in played[row.team]),
        )
        for row in table
        if not row.has_left
    ]


def update_race(season: Season) -> None:
    league = season.league
    latest = league.acts.aggregate(latest=Max("id"))["latest"]
    if not Race.objects.filter(season=season, last_act=latest).exists():
        leaders = contingent.race(season_records(season, league.rules), league.rules)
        found = {"last_act": latest, "leaders": to_json(leaders)}
        with transaction.atomic():
            is_news = not Race.objects.filter(season=season, leaders=found["leaders"]).exists()
            Race.objects.update_or_create(season=season, defaults=found)
            if is_news:
                editions.renew(league.pk)


def race_in(
    season: Season, rules: Rules, teams: Sequence[Team]
) -> list[tuple[Upgrade, str, list[tuple[Team, Contender]]]]:
    """As the job last left it."""
    if season.status != Season.Status.RUNNING or not rules.stadiums:
        return []
    stored = season.race.leaders if hasattr(season, "race") else {}
    by_id = {team.pk: team for team in teams}
    return [
        (
            rules.catalogue[key],
            contingent.how_it_is_won(key, rules),
            [(by_id[each.team], each) for each in contenders if each.team in by_id],
        )
        for key, contenders in from_json(dict[str, list[Contender]], stored).items()
        if contenders
    ]


def offer_differences(season: Season, league: League) -> list[str]:
    """Where a closed season's results, as they now stand, would lead to other offers."""
    if season.status != Season.Status.CLOSED:
        return []
    rules = from_json(Rules, season.final_rules)
    made = teams_in_line(season)
    earned = {
        claim.upgrade: claim.teams
        for claim in contingent.claims(season_records(season, rules), rules)
    }

    names = {} if made == earned else dict(league.teams.values_list("id", "name"))

    def named(ids: Sequence[int]) -> str:
        return ", then ".join(names[each] for each in ids) or "nobody"

    return [
        f"{rules.catalogue[key]} of {season} would now be offered to "
        f"{named(earned.get(key, ()))}, not {named(made.get(key, ()))}."
        for key in sorted(made | earned)
        if made.get(key) != earned.get(key)
    ]
