"""A season's records, which decide who is offered a contingent upgrade such as the Graveyard."""

from collections.abc import Sequence
from functools import cache

from matches.models import Fixture
from pbbl.competition.queries import entries_in, stages_of, teams_still_in
from pbbl.competition.standings import standings
from pbbl.leagues.models import League, Season
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import contingent
from pbbl.rules.stadiums.contingent import Contender, Outing, SeasonRecord
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.values import from_json
from pbbl.teams.models import Team
from stadiums.services.contingent import teams_in_line


def season_records(season: Season, rules: Rules) -> list[SeasonRecord]:
    return contingent.records(in_order_of_merit(season, rules), outings_in(season, rules))


def in_order_of_merit(season: Season, rules: Rules) -> list[int]:
    """Returns the teams still in the season: those of the league's table, then any others."""
    rows = sorted((row for row, _ in standings(season, rules)), key=lambda row: row.seed)
    others = teams_still_in(entries_in(season)) - {row.team for row in rows}
    return [*(row.team for row in rows if not row.has_left), *sorted(others)]


def outings_in(season: Season, rules: Rules) -> list[Outing]:
    """Returns an outing for each side of each fixture whose terms count it."""
    stages = {stage.pk: stage for stage in stages_of(season).defer("final_table")}

    @cache
    def counts(stage: int | None, term: bool | None, harm: bool | None) -> bool:
        own = {"contingents": term, "lasting_harm": harm}
        terms = {name: value for name, value in own.items() if value is not None}
        fixture = Fixture(stage=stages[stage] if stage else None, stored_terms=terms)
        return fixture.terms(rules).counts_for_contingents

    figures = (f"result__team_results__{key}" for key in ("team", "is_forfeit", "deaths", "kills"))
    rows = season.fixtures.exclude(status=Fixture.Status.DRAFT).order_by("id")
    found = []
    sides = rows.values_list(
        "stage", "stored_terms", "status", "home", "away", "result__gate", *figures
    )
    for stage, terms, status, home, away, gate, team, is_forfeit, deaths, kills in sides:
        if not counts(stage, terms.get("contingents"), terms.get("lasting_harm")):
            continue
        if team:
            found.append(
                Outing(
                    team=team,
                    fate="forfeited" if is_forfeit else "played",
                    gate=gate,
                    deaths=deaths,
                    kills=kills,
                )
            )
        else:
            is_open = status == Fixture.Status.OPEN and stage and stages[stage].has_a_table
            found += [Outing(each, "open" if is_open else "unplayed") for each in (home, away)]
    return found


def leaders_in(
    season: Season, league: League
) -> list[tuple[Upgrade, str, list[tuple[Team, Contender]]]]:
    """Returns each contingent upgrade, how it is won, and who led for it at the last count."""
    rules = league.rules
    if season.status != Season.Status.RUNNING or not rules.stadiums:
        return []
    stored = season.contingent_leaders.leaders if hasattr(season, "contingent_leaders") else {}
    leaders = from_json(dict[str, list[Contender]], stored)
    ids = [each.team for contenders in leaders.values() for each in contenders]
    by_id = league.teams.only(*Team.BADGE, "league").in_bulk(ids)
    return [
        (
            rules.catalogue[key],
            rules.catalogue[key].how_it_is_won(rules),
            [(by_id[each.team], each) for each in contenders if each.team in by_id],
        )
        for key, contenders in leaders.items()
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
