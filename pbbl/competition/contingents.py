"""The season's facts, as the Graveyard and the Snotlings need them."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.db.models import Max

from matches.models import Fixture, Showing
from pbbl.competition.models import Race
from pbbl.competition.standings import standings
from pbbl.leagues.models import League, Season
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import contingent
from pbbl.rules.stadiums.contingent import Contender, SeasonRecord
from pbbl.rules.stadiums.upgrades import Upgrade
from pbbl.rules.values import from_json, to_json
from pbbl.teams.models import Team
from stadiums.services.contingent import teams_in_line


def season_records(season: Season, rules: Rules, *, forfeiting: bool = False) -> list[SeasonRecord]:
    """`forfeiting` counts as if the unplayed league fixtures were forfeited."""
    counting = season.fixtures.exclude(kind=Fixture.Kind.FRIENDLY).exclude(
        result__showings__is_forfeit=True
    )
    if forfeiting:
        counting = counting.exclude(kind=Fixture.Kind.LEAGUE, status=Fixture.Status.OPEN)
    fixtures = Counter(team for pair in counting.values_list("home", "away") for team in pair)
    played: dict[int, list[Showing]] = defaultdict(list)
    for showing in Showing.objects.filter(result__fixture__in=counting).select_related("result"):
        played[showing.team_id].append(showing)
    return [
        SeasonRecord(
            team=row.team,
            place=row.seed,
            fixtures=fixtures[row.team],
            played=len(played[row.team]),
            gates=tuple(each.result.gate for each in played[row.team] if each.result.gate),
            deaths_suffered=sum(each.deaths or 0 for each in played[row.team]),
            deaths_inflicted=sum(each.kills or 0 for each in played[row.team]),
        )
        for row, _ in standings(season, rules)
        if not row.has_left
    ]


def update_race(season: Season) -> None:
    league = season.league
    latest = league.acts.aggregate(latest=Max("id"))["latest"]
    if not Race.objects.filter(season=season, last_act=latest).exists():
        leaders = contingent.race(season_records(season, league.rules), league.rules)
        found = {"last_act": latest, "leaders": to_json(leaders)}
        Race.objects.update_or_create(season=season, defaults=found)


def race_in(
    season: Season, rules: Rules, teams: Sequence[Team]
) -> list[tuple[Upgrade, str, list[tuple[Team, Contender]]]]:
    """As the job last left it."""
    if season.status != Season.Status.RUNNING or not rules.stadiums:
        return []
    stored = Race.objects.filter(season=season).values_list("leaders", flat=True).first()
    by_id = {team.pk: team for team in teams}
    return [
        (
            rules.catalogue[key],
            contingent.how_it_is_won(key, rules),
            [(by_id[each.team], each) for each in contenders if each.team in by_id],
        )
        for key, contenders in from_json(dict[str, list[Contender]], stored or {}).items()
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

    def named(ids: Sequence[int]) -> str:
        teams = league.teams.in_bulk(ids)
        return ", then ".join(teams[each].name for each in ids) or "nobody"

    return [
        f"{rules.catalogue[key]} of {season} would now be offered to "
        f"{named(earned.get(key, ()))}, not {named(made.get(key, ()))}."
        for key in sorted(made | earned)
        if made.get(key) != earned.get(key)
    ]
