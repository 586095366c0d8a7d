"""Starting a match, and calling one off."""

from collections.abc import Mapping
from datetime import datetime, time, timedelta

from django.db.models import Q

from matches.models import Fixture, Match, Revision, TeamResult
from matches.services.permissions import (
    fresh_fixture,
    fresh_live_match,
    fresh_teams,
    sides_spoken_for,
    take_part,
)
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act, Season
from pbbl.rules.kicking.pitch import Square
from pbbl.rules.match.referee import referee
from pbbl.rules.match.snapshot import Entrant, Snapshot
from pbbl.rules.match.timeline import Attempt
from pbbl.rules.season.limits import obstacle_this_week
from pbbl.rules.settings import Rules
from pbbl.rules.sides import SIDES
from pbbl.rules.teams.effects import Left
from pbbl.rules.teams.market import obstacle_to_playing
from pbbl.rules.teams.roster import Roster
from pbbl.rules.values import from_json, to_json
from pbbl.teams import journal, rosters, trophies
from pbbl.teams.models import Team
from stadiums.grounds import ground_of


@once_per_key("start_match", returns=Match)
def start_match(act: Act, *, fixture: Fixture) -> Match:
    return begin(act, fixture)


def begin(act: Act, fixture: Fixture) -> Match:
    fixture = fresh_fixture(fixture)
    take_part(act, fixture)
    if started := fixture.matches.filter(status=Match.Status.LIVE).first():
        return started  # Both coaches tapped "start".
    teams = rosters.rosters_of(fresh_teams(fixture).values())
    if obstacle := obstacle_to_starting(fixture, teams):
        raise Refused(obstacle)
    snapshot = snapshot_of(fixture, teams, act.league.rules)
    for team, roster in teams.items():
        unhired = [Left(player.id) for player in roster.players if player.status == "journeyman"]
        rosters.apply(journal.begin_change(act, team), unhired)
        team.in_match = True
        team.save(update_fields=["in_match"])
    fixture.status = Fixture.Status.LIVE
    fixture.save(update_fields=["status"])
    act.describe(f"Started {fixture}.", act.league.url("match", fixture.pk))
    return fixture.matches.create(started_by=act, stored_snapshot=to_json(snapshot))


def both_rosters(fixture: Fixture) -> dict[Team, Roster]:
    return rosters.rosters_of([fixture.home, fixture.away])


def snapshot_of(fixture: Fixture, teams: Mapping[Team, Roster], rules: Rules) -> Snapshot:
    """Returns the snapshot that the fixture's next match starts from.

    It is the same before the start as at it, so a printed sheet names the same journeymen.
    """
    wins = trophies.wins_in(fixture.season.league) if rules.trophies else []
    home, away = (
        Entrant(
            name=team.name,
            roster=roster.but(players=tuple(roster.squad)),
            treasury=team.treasury,
            ground=ground_of(team),
            last_kick_off=_last_kick_off(team) if rules.kicking else None,
            building_fund=team.building_fund,
            trophies=trophies.held_by(team, wins),
        )
        for team, roster in teams.items()
    )
    terms = fixture.terms(rules)
    return Snapshot(
        id=f"m{fixture.pk}x{fixture.matches.count() + 1}",
        rules=terms.applied_to(rules),
        home=home,
        away=away,
        neutral=fixture.neutral,
        is_playoff=fixture.needs_a_winner,
        last_edges=_last_edges(fixture) if home.ground.pieces else {},
        is_friendly=fixture.stage is None,
        competition=fixture.competition.key if fixture.competition else None,
        own_terms=terms,
        is_first_meeting=not _have_met(fixture),
    )


def _have_met(fixture: Fixture) -> bool:
    played = TeamResult.objects.filter(result__fixture__season=fixture.season_id, is_forfeit=False)
    return played.filter(team=fixture.home_id, opponent=fixture.away_id).exists()


def _last_edges(fixture: Fixture) -> dict[int, str]:
    played = Revision.objects.filter(result__fixture__home=fixture.home_id).order_by("-match")
    recent = played.values_list("stored_settlement__edges", flat=True)[:10]
    return {int(piece): edge for piece, edge in next(filter(None, recent), {}).items()}


def _last_kick_off(team: Team) -> tuple[Square, Square] | None:
    own = Q(result__fixture__home=team) | Q(result__fixture__away=team)
    played = Revision.objects.filter(own).order_by("-match")
    recent = played.values_list("result__fixture__home", "stored_settlement__attempts")[:3]
    for home, attempts in recent:
        side = "home" if home == team.pk else "away"
        for attempt in reversed(from_json(list[Attempt], attempts or [])):
            if attempt.side == side and attempt.kick and attempt.kind == "kickoff":
                return attempt.kick.origin, attempt.kick.target
    return None


def obstacle_to_starting(fixture: Fixture, teams: Mapping[Team, Roster]) -> str:
    if fixture.status not in (Fixture.Status.OPEN, Fixture.Status.DRAFT):
        return f"This fixture is {fixture.status}."
    if fixture.season.status != Season.Status.RUNNING:
        return f"{fixture.season} is not under way."
    if fixture.status == Fixture.Status.DRAFT:
        return "This fixture has not been released."
    for team, roster in teams.items():
        if team.is_retired:
            return f"{team} have retired."
        if team.in_match:
            return f"{team} must finish the match that they are in first."
        if obstacle := obstacle_to_playing(roster):
            return f"{team} {obstacle}. Once their coach has seen to that, the match can start."
        if obstacle := _over_the_weekly_limit(fixture, team):
            return f"{obstacle} A commissioner can waive that."
    return ""


def _over_the_weekly_limit(fixture: Fixture, team: Team) -> str:
    competition = fixture.competition
    if fixture.limits_are_waived or not (competition and competition.limits.matches_a_week):
        return ""
    league = fixture.season.league
    monday = league.today() - timedelta(days=league.today().weekday())
    this_week = team.team_results.filter(
        is_forfeit=False,
        result__fixture__stage__competition=competition,
        result__at__gte=datetime.combine(monday, time(), league.zone),
    )
    return obstacle_this_week(competition.limits, team.name, this_week.count())


@once_per_key("call_off_match")
def call_off_match(act: Act, *, match: Match, as_commissioner: bool = False) -> None:
    """Cancels a live match, and opens its fixture again.

    Once anything is logged, it takes both coaches or a ruling.
    """
    match = fresh_live_match(act, match)
    fixture = match.fixture
    link = act.league.url("match", match.fixture_id)
    agreed = {*sides_spoken_for(act, fixture, as_commissioner), match.call_off_asked_by}
    if not act.as_commissioner and referee(match.snapshot, match.log()).ruling:
        raise Refused("The commissioner has ruled on this match, so only he can call it off.")
    if match.sequence and not agreed.issuperset(SIDES):
        match.call_off_asked_by = fixture.sides_of(act.by)[0]
        match.save(update_fields=["call_off_asked_by"])
        act.describe(f"Asked to call off {match}.", link)
        return
    for team in fresh_teams(fixture).values():
        journal.replace_change(act, team, team.changes.get(act=match.started_by_id))
        rosters.refold(team)
        team.in_match = False
        team.save(update_fields=["in_match"])
    match.status = Match.Status.CANCELLED
    match.save(update_fields=["status"])
    Fixture.objects.filter(pk=fixture.pk).update(status=Fixture.Status.OPEN)
    act.describe(f"Called off {match}, with no effect.", link)
