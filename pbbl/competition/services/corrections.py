"""Correcting or voiding a match. It lives here because a closed season's table follows it."""

from collections.abc import Mapping
from dataclasses import replace

from matches.models import Match
from matches.services import revising
from matches.services.correcting import require_effects
from matches.services.permissions import fresh_fixture, fresh_teams
from matches.services.telling import tell_the_coaches
from pbbl.competition.contingents import offer_differences
from pbbl.competition.honours import announce_champions, podium
from pbbl.competition.standings import standings
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import fresh, once_per_key, require_commissioner
from pbbl.leagues.models import Act, Season
from pbbl.press.notifications import Kind, notify
from pbbl.rules.settings import Rules
from pbbl.rules.sides import Side
from pbbl.rules.values import from_json, to_json
from pbbl.teams.models import Team


def plan_for(
    match: Match, teams: Mapping[Side, Team], rules: Rules, *, voiding: bool
) -> revising.Plan:
    season = match.fixture.season
    plan = revising.plan(match, teams, rules, voiding=voiding)
    if season.status != Season.Status.RUNNING:
        return plan
    leavers = season.entries.filter(team__in=teams.values(), has_left=True)
    return replace(plan, both_teams_remain=not leavers.exists())


@once_per_key("correct_match")
def correct_match(
    act: Act, *, match: Match, voiding: bool, shown: str, rulings: Mapping[str, str], reason: str
) -> None:
    """Carries out the plan whose fingerprint was `shown`, with a ruling on each clash."""
    require_commissioner(act, match.fixture.season.league_id)
    fixture = fresh_fixture(match.fixture)
    match = require_effects(fresh(match))
    match.fixture = fixture
    act.on_own_team = bool(fixture.sides_of(act.by))
    plan = plan_for(match, fresh_teams(fixture), act.league.rules, voiding=voiding)
    if plan.obstacle:
        raise Refused(plan.obstacle)
    if shown != plan.fingerprint:
        raise Refused("Something has changed since you looked. Check what it does now.")
    ruled = ""
    for clash in plan.clashes:
        if rulings.get(clash.key) not in clash.remedies:
            raise Refused(f"Rule on this first. {clash.text}")
        ruled += f" {clash.text} {clash.remedies[rulings[clash.key]].label}."
    season = fixture.season
    known = offer_differences(season, act.league)
    old_podium = podium(season, act.league)
    revising.carry_out(act, plan, rulings, reason)

    if season.final_table is not None:
        rows = standings(season, from_json(Rules, season.final_rules), afresh=True)
        season.final_table = to_json([row for row, _ in rows])
        season.save(update_fields=["final_table"])
        if podium(season, act.league) != old_podium:
            announce_champions(season, act.league)
    for n, difference in enumerate(offer_differences(season, act.league)):
        if difference not in known:
            ruled += f" {difference}"
            _tell_commissioners(
                act,
                subject=f"act-{act.pk}-{n}",
                text=f"{difference} The offers stand.",
                season=season,
            )
    verb = "void" if voiding else "corrected"
    tell_the_coaches(act, fixture, f"{match} is {verb}. Reason: {reason}")
    summary = f"{'Voided' if voiding else 'Corrected'} {match}.{ruled} Reason: {reason}"
    act.describe(summary, act.league.url("match", fixture.pk))


def _tell_commissioners(act: Act, subject: str, text: str, season: Season) -> None:
    league = act.league
    link = act.league.url("season_review", season.number)
    for member in league.members.filter(is_commissioner=True):
        notify(league, member_id=member.pk, kind=Kind.OFFER, subject=subject, text=text, link=link)
