"""Who the demo's buttons sign in as, and where its tour leads. Both follow the league as it is."""

from matches.models import Fixture, Match
from matches.queries import fixtures_of
from pbbl.accounts.models import User
from pbbl.leagues.models import League
from pbbl.ops.demo.cast import COACH, COMMISSIONER
from pbbl.rules.match.referee import referee
from pbbl.rules.sides import SIDES
from stadiums.models import Petition
from stadiums.queries import petitions_in


def account_for(league: League, role: str) -> User | None:
    if role == "rival":
        fixture = _next_fixture(league, COACH)
        teams = (fixture.home, fixture.away) if fixture else league.teams.order_by("id")
        users = (team.coach.user for team in teams)
        return next((user for user in users if user and user.username != COACH), None)
    username = {"coach": COACH, "commissioner": COMMISSIONER}.get(role)
    return User.objects.filter(username=username).first()


def stop(league: League, name: str) -> str:
    if name == "kick" and (fixture := _next_fixture(league, COMMISSIONER)):
        return league.url("match_kick_board", fixture.pk) + _with_a_kicker(fixture)
    if name == "roof" and (team := league.teams.filter(coach__user__username=COACH).first()):
        return league.url("shop_item", team.pk, "glass-roof")
    if name == "match" and (fixture := _next_fixture(league, COACH)):
        return league.url("match", fixture.pk)
    if name == "petition":
        waiting = petitions_in(league).filter(status=Petition.Status.WAITING).first()
        return league.url("petition", waiting.pk) if waiting else league.url("inbox")
    return league.get_absolute_url()


def _with_a_kicker(fixture: Fixture) -> str:
    """Returns a query string that picks a kicker who is still on the pitch, or ""."""
    match = fixture.matches.filter(status=Match.Status.LIVE).first()
    if match is None:
        return ""
    state = referee(match.snapshot, match.log())
    players = ((side, player) for side in SIDES for player in state.side(side).available)
    return next(
        (f"?player={side}:{each.id}" for side, each in players if "Kick" in each.skills), ""
    )


def _next_fixture(league: League, username: str) -> Fixture | None:
    fixtures = fixtures_of(league).filter(status__in=[Fixture.Status.LIVE, Fixture.Status.OPEN])
    own = fixtures.filter(home__coach__user__username=username) | fixtures.filter(
        away__coach__user__username=username
    )
    return own.filter(status=Fixture.Status.LIVE).first() or own.first()
