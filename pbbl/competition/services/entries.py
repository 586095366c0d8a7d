"""Teams that come and go, and rulings on league points."""

from django.db.models import Max, Min, Q

from matches.models import Fixture
from matches.queries import involving
from matches.services.fixtures import award, reopen
from matches.services.knockout import require_no_bracket
from pbbl.competition.models import Entry
from pbbl.competition.services.draw import create_fixtures, pairings_of
from pbbl.competition.services.seasons import describe, season_for_ruling
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key, require_league
from pbbl.leagues.models import Act, Season
from pbbl.rules.season.draw import late_fixtures
from pbbl.rules.words import counted, signed
from pbbl.teams.models import Team
from pbbl.teams.permissions import team_for_ruling, team_to_change
from stadiums.services.contingent import lapse_offers
from stadiums.services.reopening import standing_close, take_back_close
from stadiums.services.upkeep import end_what_lapses, lapse_unpaid_bills


@once_per_key("join_late")
def join_late(act: Act, *, season: Season, team: Team, division: str = "") -> None:
    season = season_for_ruling(act, season, Season.Status.RUNNING)
    require_no_bracket(season)
    rivals = season.entries.filter(division=division, has_left=False).order_by("team")
    if not (rival_ids := list(rivals.values_list("team", flat=True))):
        raise Refused("No team is in that division.")
    _enter(act, season, team, division)

    league_games = season.fixtures.filter(kind=Fixture.Kind.LEAGUE).exclude(round=None)
    drawn = pairings_of(season)
    rounds = league_games.aggregate(
        open=Min("round", filter=Q(status=Fixture.Status.OPEN)), last=Max("round", default=0)
    )
    first = rounds["open"] or rounds["last"] + 1
    added = late_fixtures(team.pk, rival_ids, drawn, legs=season.legs, from_round=first)
    create_fixtures(season, added)
    describe(act, season, f"{team} joined {season} late, with {counted(len(added), 'fixture')}.")


@once_per_key("drop_out")
def drop_out(act: Act, *, season: Season, team: Team, forfeit: bool) -> None:
    """Takes a team out of a season.

    Its results stay, and its open fixtures are forfeited or cancelled.
    """
    season = season_for_ruling(act, season, Season.Status.RUNNING)
    _leave(act, season, team)
    if season.ties.filter(Q(top=team) | Q(bottom=team), fixture=None, winner=None).exists():
        raise Refused(f"{team} wait for a play-off opponent. Take them out once that is known.")
    count = _clear_fixtures(act, season, team, forfeit=forfeit)
    fate = "forfeited" if forfeit else "cancelled"
    describe(act, season, f"{team} left {season}: {counted(count, 'fixture')} {fate}.")


@once_per_key("reinstate")
def reinstate(act: Act, *, season: Season, team: Team) -> None:
    """Brings back a team that left, and reopens the fixtures that its leaving ended."""
    season = season_for_ruling(act, season, Season.Status.RUNNING)
    team = team_for_ruling(act, team)
    if team.is_retired or not season.entries.filter(team=team, has_left=True).update(
        has_left=False
    ):
        raise Refused(f"{team} cannot come back to {season}.")
    gone = set(season.entries.filter(has_left=True).values_list("team", flat=True))
    for fixture in season.fixtures.filter(swept_by=_leaving(team.pk)):
        if fixture.kind == Fixture.Kind.LEAGUE:
            require_no_bracket(season)
        if also_gone := gone & {fixture.home_id, fixture.away_id}:
            season.fixtures.filter(pk=fixture.pk).update(swept_by=_leaving(also_gone.pop()))
        else:
            reopen(fixture)
    describe(act, season, f"{team} are back in {season}.")


@once_per_key("replace_team")
def replace_team(act: Act, *, season: Season, team: Team, newcomer: Team) -> None:
    """Gives a team's place and open fixtures to a newcomer. Its results stay its own."""
    season = season_for_ruling(act, season, Season.Status.RUNNING)
    require_no_bracket(season)
    _enter(act, season, newcomer, _leave(act, season, team).division)
    to_move = season.fixtures.filter(kind=Fixture.Kind.LEAGUE, status=Fixture.Status.OPEN)
    count = to_move.filter(home=team).update(home=newcomer)
    count += to_move.filter(away=team).update(away=newcomer)
    _clear_fixtures(act, season, team, forfeit=False)
    describe(act, season, f"{newcomer} took over {counted(count, 'fixture')} from {team}.")


@once_per_key("adjust_points")
def adjust_points(act: Act, *, season: Season, team: Team, points: int, reason: str) -> None:
    season = season_for_ruling(act, season, Season.Status.RUNNING)
    entry = _entry(season, team_for_ruling(act, team))
    if not points:
        raise Refused("That would change nothing.")
    entry.adjustments.create(act=act, points=points)
    describe(act, season, f"{team}: {signed(points)} in the table. Reason: {reason}")


def is_kept_on_retiring(team: Team) -> bool:
    """Whether the team has a history to keep. A place in a season's draft does not count."""
    draft = Season.Status.DRAFT
    entries = team.entries.exclude(season__status=draft)
    fixtures = Fixture.objects.filter(involving(team)).exclude(season__status=draft)
    return team.has_played or entries.exists() or fixtures.exists()


@once_per_key("retire_team")
def retire_team(act: Act, *, team: Team) -> None:
    """Retires a team. One with no history, here or elsewhere, is deleted, which frees its name."""
    require_league(act, team.league_id)
    season = act.league.current_season()
    team = team_to_change(act, team)
    has_a_past = is_kept_on_retiring(team)
    if season.status == Season.Status.DRAFT:
        if season.fixtures.filter(involving(team)).delete()[0]:
            season.draft_lost_a_team = True
            season.save(update_fields=["draft_lost_a_team"])
        season.entries.filter(team=team).delete()
    elif season.status == Season.Status.RUNNING:
        if season.entries.filter(team=team, has_left=False).exists():
            raise Refused(f"{team} are in {season}. The commissioner must take them out first.")
        _clear_fixtures(act, season, team, forfeit=False)
    lapse_offers(team.contingent_offers.all(), pass_on=True)
    if has_a_past:
        end_what_lapses(act, team)
        team.is_retired = True
        team.save(update_fields=["is_retired"])
        act.describe(f"{team} retired.", act.league.url("team", team.pk))
    else:
        act.describe(f"{team} disbanded before they played.", act.league.url("teams"))
        team.delete()


@once_per_key("recall_team")
def recall_team(act: Act, *, team: Team) -> None:
    team = team_for_ruling(act, team)
    if not team.is_retired:
        raise Refused(f"{team} are not retired.")
    season = act.league.current_season()
    if season.status == Season.Status.RUNNING:
        # They catch up with what happened to the others while they were away.
        if standing_close(team):
            take_back_close(act, season, team)
        else:
            lapse_unpaid_bills(act, team)
    team.is_retired = False
    team.save(update_fields=["is_retired"])
    act.describe(f"{team} came out of retirement.", act.league.url("team", team.pk))


def _entry(season: Season, team: Team) -> Entry:
    if entry := season.entries.filter(team=team, has_left=False).first():
        return entry
    raise Refused(f"{team} are not in {season}.")


def _enter(act: Act, season: Season, team: Team, division: str) -> None:
    if team_for_ruling(act, team).is_retired:
        raise Refused(f"{team} have retired.")
    if season.entries.filter(team=team).exists():
        raise Refused(f"{team} have been in {season} already.")
    season.entries.create(team=team, division=division)


def _leave(act: Act, season: Season, team: Team) -> Entry:
    if team_for_ruling(act, team).in_match:
        raise Refused(f"{team} are in a match. Confirm it or call it off first.")
    entry = _entry(season, team)
    entry.has_left = True
    entry.save(update_fields=["has_left"])
    return entry


def _leaving(team_id: int) -> str:
    return f"team-{team_id}"


def _clear_fixtures(act: Act, season: Season, team: Team, *, forfeit: bool) -> int:
    season.challenges.filter(Q(challenger=team) | Q(opponent=team)).delete()
    fixtures = list(season.fixtures.filter(involving(team), status=Fixture.Status.OPEN))
    for fixture in fixtures:
        act.on_own_team |= act.as_commissioner and bool(fixture.sides_of(act.by))
        season.fixtures.filter(pk=fixture.pk).update(swept_by=_leaving(team.pk))
        if fixture.kind == Fixture.Kind.PLAYOFF or (
            forfeit and fixture.kind == Fixture.Kind.LEAGUE
        ):
            award(fixture, "away" if fixture.home_id == team.pk else "home")
        else:
            season.fixtures.filter(pk=fixture.pk).update(status=Fixture.Status.CANCELLED)
    return len(fixtures)
