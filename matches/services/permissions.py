"""Checks on who may act in a match, and helpers that reread its rows under the lock."""

from matches.models import Fixture, Match
from pbbl.core.refusals import Forbidden, Refused
from pbbl.leagues.acts import fresh, require_commissioner
from pbbl.leagues.models import Act, Member
from pbbl.rules.sides import SIDES, Side
from pbbl.teams.models import Team


class TooLate(Refused):
    """The match is settled, so only a correction can change it."""


def require_part_in(member: Member | None, fixture: Fixture) -> None:
    if not fixture.is_run_by(member):
        raise Forbidden("Only the two coaches, or a commissioner, can act in this match.")


def take_part(act: Act, fixture: Fixture) -> None:
    require_part_in(act.by, fixture)
    act.as_commissioner |= not fixture.sides_of(act.by)


def sides_spoken_for(act: Act, fixture: Fixture, as_commissioner: bool) -> list[Side]:
    """Returns the sides that the actor speaks for.

    A commissioner who coaches one of them speaks only for it, unless he acts `as_commissioner`.
    """
    sides = fixture.sides_of(act.by)
    if as_commissioner or not sides:
        require_commissioner(act)
        act.on_own_team = bool(sides)
        return list(SIDES)
    return sides


def fresh_fixture(fixture: Fixture) -> Fixture:
    season = fresh(fixture.season)
    fixtures = season.fixtures.select_related("home", "away", "stage__competition")
    if found := fixtures.filter(pk=fixture.pk).first():
        return found
    raise Refused("That fixture was removed a moment ago.")


def fresh_match(match: Match) -> Match:
    found = fresh(match)
    found.fixture = match.fixture
    return found


def fresh_live_match(act: Act, match: Match) -> Match:
    take_part(act, match.fixture)
    return require_live(fresh_match(match))


def require_live(match: Match) -> Match:
    if match.has_effects:
        raise TooLate("This match is already confirmed.")
    if match.status != Match.Status.LIVE:
        raise Refused(f"This match is already {match.status}.")
    return match


def fresh_teams(fixture: Fixture) -> dict[Side, Team]:
    return {"home": fresh(fixture.home), "away": fresh(fixture.away)}
