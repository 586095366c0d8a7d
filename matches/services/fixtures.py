"""Rulings on a fixture that has not been played."""

from matches.models import Fixture
from matches.queries import involving
from matches.reports import results
from matches.services import knockout
from matches.services.permissions import fresh_fixture, take_part
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key, require_commissioner
from pbbl.leagues.models import Act, Season
from pbbl.rules.sides import Side, other


@once_per_key("rearrange_fixture")
def rearrange_fixture(
    act: Act,
    *,
    fixture: Fixture,
    swap: bool,
    neutral: bool,
    round: int | None = None,
    doubling_up: bool = False,
) -> None:
    fixture = _fixture_for_ruling(act, fixture, Fixture.Status.OPEN)
    if swap:
        fixture.home, fixture.away = fixture.away, fixture.home
    if round and round != fixture.round and fixture.kind == Fixture.Kind.LEAGUE:
        others = fixture.season.fixtures.filter(involving(fixture.home) | involving(fixture.away))
        clash = others.filter(round=round).exclude(status=Fixture.Status.CANCELLED).first()
        if clash and not doubling_up:
            raise Refused(
                f"Round {round} has {clash} already. Tick the box to move it there anyway."
            )
        fixture.round = round
    fixture.neutral = neutral
    fixture.save()
    where = " at a neutral ground" if neutral else ""
    _describe(act, fixture, f"Rearranged: {fixture}{where}, {fixture.label.lower()}.")


@once_per_key("forfeit_fixture")
def forfeit_fixture(act: Act, *, fixture: Fixture, winner: Side | None, reason: str) -> None:
    """Awards the fixture to one side. With no winner it is a loss for both."""
    fixture = _fixture_for_ruling(act, fixture, Fixture.Status.OPEN)
    if fixture.kind == Fixture.Kind.FRIENDLY:
        raise Refused("A friendly cannot be forfeited. Cancel it instead.")
    _describe(act, fixture, f"{award(fixture, winner)}. Reason: {reason}")


def award(fixture: Fixture, winner: Side | None) -> str:
    """Records a forfeit, and returns its headline."""
    headline = f"{fixture.home} and {fixture.away} both forfeit"
    if winner:
        headline = f"{fixture.team(other(winner))} forfeit to {fixture.team(winner)}"
    winner_id = fixture.team(winner).pk if winner else None
    knockout.advance(fixture, winner_id)
    results.write_forfeit(fixture, winner_id, headline)
    _set_status(fixture, Fixture.Status.PLAYED)
    return headline


@once_per_key("cancel_fixture")
def cancel_fixture(act: Act, *, fixture: Fixture) -> None:
    """Cancels an open fixture. It takes a commissioner, but either coach can cancel a friendly."""
    if fixture.kind == Fixture.Kind.FRIENDLY:
        fixture = fresh_fixture(fixture)
        take_part(act, fixture)
        _require(fixture, Fixture.Status.OPEN)
    else:
        fixture = _fixture_for_ruling(act, fixture, Fixture.Status.OPEN)
    if fixture.kind == Fixture.Kind.PLAYOFF:
        raise Refused("A play-off match needs a winner. Award it by forfeit instead.")
    _set_status(fixture, Fixture.Status.CANCELLED)
    _describe(act, fixture, f"Cancelled {fixture}.")


@once_per_key("reopen_fixture")
def reopen_fixture(act: Act, *, fixture: Fixture) -> None:
    """Lifts a forfeit or a cancellation."""
    fixture = _fixture_for_ruling(act, fixture, Fixture.Status.PLAYED, Fixture.Status.CANCELLED)
    if not fixture.can_be_reopened:
        raise Refused("Only a forfeit, an imported result or a cancelled fixture can be reopened.")
    if fixture.kind == Fixture.Kind.LEAGUE:
        knockout.require_no_bracket(fixture.season)
    if fixture.swept_by:
        raise Refused("One of these teams has dropped out. Bring them back, and this reopens.")
    reopen(fixture)
    _describe(act, fixture, f"Reopened {fixture}.")


def reopen(fixture: Fixture) -> None:
    if fixture.status == Fixture.Status.PLAYED:
        if fixture.kind == Fixture.Kind.PLAYOFF:
            knockout.retreat(fixture)
        fixture.result.delete()
    fixture.status = Fixture.Status.OPEN
    fixture.swept_by = ""
    fixture.save(update_fields=["status", "swept_by"])


def _fixture_for_ruling(act: Act, fixture: Fixture, *statuses: Fixture.Status) -> Fixture:
    require_commissioner(act, fixture.season.league_id)
    fixture = fresh_fixture(fixture)
    _require(fixture, *statuses)
    act.on_own_team = bool(fixture.sides_of(act.by))
    return fixture


def _require(fixture: Fixture, *statuses: Fixture.Status) -> None:
    if fixture.season.status != Season.Status.RUNNING:
        raise Refused(f"{fixture.season} is not under way.")
    if fixture.status not in statuses:
        raise Refused(f"This fixture is {fixture.status}, so that cannot be done.")


def _set_status(fixture: Fixture, status: Fixture.Status) -> None:
    fixture.status = status
    fixture.save(update_fields=["status"])


def _describe(act: Act, fixture: Fixture, summary: str) -> None:
    act.describe(summary, act.league.url("match", fixture.pk))
