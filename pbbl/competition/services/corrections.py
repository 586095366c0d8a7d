"""Correcting or voiding a match. It lives here because a closed season's table follows it."""

from collections.abc import Mapping
from dataclasses import replace

from matches import revising
from matches.models import Match
from matches.services.correcting import require_effects
from matches.services.locks import lock_fixture, lock_teams
from pbbl.accounts.refusals import Refused
from pbbl.competition.honours import announce_champions
from pbbl.competition.standings import standings
from pbbl.leagues.acts import locked, once_per_key, require_commissioner
from pbbl.leagues.models import Act
from pbbl.rules.settings import Rules
from pbbl.rules.sides import Side
from pbbl.rules.values import from_json, to_json
from pbbl.teams.models import Team


def plan_for(
    match: Match, teams: Mapping[Side, Team], rules: Rules, *, voiding: bool
) -> revising.Plan:
    leavers = match.fixture.season.entries.filter(team__in=teams.values(), has_left=True)
    plan = revising.plan(match, teams, rules, voiding=voiding)
    return replace(plan, both_teams_remain=not leavers.exists())


@once_per_key
def correct_match(
    act: Act, *, match: Match, voiding: bool, shown: str, rulings: Mapping[str, str], reason: str
) -> None:
    """Carries out the plan whose fingerprint was `shown`, with a ruling on each clash."""
    require_commissioner(act, match.fixture.season.league_id)
    fixture = lock_fixture(match.fixture)
    match = require_effects(locked(match))
    match.fixture, act.on_own_team = fixture, bool(fixture.sides_of(act.by))
    plan = plan_for(match, lock_teams(fixture), act.league.rules, voiding=voiding)
    if plan.obstacle:
        raise Refused(plan.obstacle)
    if shown != plan.fingerprint:
        raise Refused("Something has changed since you looked. Check what it does now.")
    ruled = ""
    for clash in plan.clashes:
        if rulings.get(clash.key) not in clash.remedies:
            raise Refused(f"Rule on this first. {clash.text}")
        ruled += f" {clash.text} {clash.remedies[rulings[clash.key]].label}."
    revising.carry_out(act, plan, rulings, reason)

    season = fixture.season
    if season.final_table is not None:
        rows = standings(season, from_json(Rules, season.final_rules), afresh=True)
        season.final_table = to_json([row for row, _ in rows])
        season.save(update_fields=["final_table"])
        announce_champions(season, act.league)
    summary = f"{'Voided' if voiding else 'Corrected'} {match}.{ruled} Reason: {reason}"
    act.describe(summary, act.league.url("match", fixture.pk))
