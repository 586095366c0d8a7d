"""Starting a match, and calling one off."""

from collections.abc import Iterable
from uuid import uuid4

from matches.models import Fixture, Match
from matches.services.locks import lock_live, lock_teams, take_part
from pbbl.accounts.refusals import Refused
from pbbl.leagues.acts import locked, once_per_key, require_commissioner
from pbbl.leagues.models import Act, Season
from pbbl.rules.match.referee import referee
from pbbl.rules.match.snapshot import Entrant, Snapshot
from pbbl.rules.teams.effects import Left
from pbbl.rules.values import to_json
from pbbl.teams import journal, rosters
from pbbl.teams.models import Team
from stadiums.grounds import ground_of
from stadiums.services.contingent import lapse_offers


@once_per_key
def start_match(act: Act, *, fixture: Fixture) -> Match:
    season = locked(fixture.season)
    fixture = season.fixtures.select_related("home", "away").get(pk=fixture.pk)
    take_part(act, fixture)
    if fixture.status == Fixture.Status.LIVE:  # Both coaches tapped "start".
        return fixture.matches.get(status=Match.Status.LIVE)
    teams = lock_teams(fixture)
    if obstacle := obstacle_to_starting(fixture, teams.values()):
        raise Refused(obstacle)

    home, away = (_enter(act, team) for team in teams.values())
    snapshot = Snapshot(uuid4().hex, act.league.rules, home, away)
    fixture.status = Fixture.Status.LIVE
    fixture.save(update_fields=["status"])
    act.describe(f"Started {fixture}.", act.league.url("match", fixture.pk))
    return fixture.matches.create(started_by=act, stored_snapshot=to_json(snapshot))


def obstacle_to_starting(fixture: Fixture, teams: Iterable[Team]) -> str:
    if fixture.status != Fixture.Status.OPEN:
        return f"This fixture is already {fixture.status}."
    if fixture.season.status != Season.Status.RUNNING:
        return f"{fixture.season} is not under way."
    for team in teams:
        if team.in_match:
            return f"{team} must finish the match that they are in first."
    return ""


def _enter(act: Act, team: Team) -> Entrant:
    roster = rosters.roster_of(team)
    unhired = [Left(player.id) for player in roster.players if player.status == "journeyman"]
    rosters.apply(journal.begin_change(act, team), unhired)
    lapse_offers(team.contingent_offers.all(), pass_on=False)
    team.in_match = True
    team.save(update_fields=["in_match"])
    return Entrant(
        team.name, roster.but(players=tuple(roster.squad)), team.treasury, ground_of(team)
    )


@once_per_key
def cancel_match(act: Act, *, match: Match) -> None:
    """The fixture is open again. Once play is logged, this takes a commissioner."""
    match = lock_live(act, match)
    if referee(match.snapshot, match.log()).has_play:
        require_commissioner(act)
        act.on_own_team = bool(match.fixture.sides_of(act.by))
    for team in lock_teams(match.fixture).values():
        journal.replace_change(act, team, team.changes.get(act=match.started_by_id))
        rosters.refold(team)
        team.in_match = False
        team.save(update_fields=["in_match"])
    match.status = Match.Status.CANCELLED
    match.save(update_fields=["status"])
    Fixture.objects.filter(pk=match.fixture_id).update(status=Fixture.Status.OPEN)
    act.describe(f"Called off {match}, with no effect.", act.league.url("match", match.fixture_id))
