"""Rulings on a fixture that has not been played."""

from collections.abc import Mapping
from datetime import date
from typing import Literal

from matches.models import Competition, Fixture
from matches.queries import involving
from matches.reports import results
from matches.services import knockout
from matches.services.permissions import fresh_fixture, take_part
from matches.services.telling import tell_the_coaches
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key, require_commissioner
from pbbl.leagues.models import Act, Season
from pbbl.rules.season.table import Outcome
from pbbl.rules.settings import Rules
from pbbl.rules.sides import SIDES, Side, other

Award = Side | Literal["draw"] | None  # With None, it is a loss for both.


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
    if round and round != fixture.round and fixture.stage and fixture.stage.has_a_table:
        others = fixture.stage.fixtures.filter(involving(fixture.home) | involving(fixture.away))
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
    if fixture.times.exists():  # They have been planning for it.
        tell_the_coaches(act, fixture, act.summary)


@once_per_key("set_fixture_terms")
def set_fixture_terms(
    act: Act,
    *,
    fixture: Fixture,
    terms: Mapping[str, object],
    deadline: date | None,
    title: str | None = None,
    limits_are_waived: bool = False,
) -> None:
    """Sets the terms in which one fixture differs from its stage."""
    fixture = _fixture_for_ruling(act, fixture, Fixture.Status.OPEN)
    fixture.stored_terms = dict(terms)
    fixture.deadline = deadline
    fixture.limits_are_waived = limits_are_waived
    if title is not None and not fixture.needs_a_winner:
        fixture.title = title
    fixture.save()
    _describe(act, fixture, f"Changed the terms of {fixture}.")
    tell_the_coaches(act, fixture, f"The terms of {fixture} have changed.")


@once_per_key("forfeit_fixture")
def forfeit_fixture(act: Act, *, fixture: Fixture, winner: Award, reason: str) -> None:
    fixture = _fixture_for_ruling(act, fixture, Fixture.Status.OPEN)
    if fixture.stage is None:
        raise Refused("A friendly cannot be forfeited. Cancel it instead.")
    _describe(act, fixture, f"{award(fixture, winner, act.league.rules)}. Reason: {reason}")


def award(fixture: Fixture, winner: Award, rules: Rules) -> str:
    """Records a forfeit, and returns its headline."""
    outcomes: dict[Side, Outcome] = dict.fromkeys(SIDES, "loss")
    winner_id = None
    if winner is None:
        headline = f"{fixture.home} and {fixture.away} both forfeit"
    elif winner == "draw":
        headline = f"{fixture} is ruled a 0–0 draw"
        outcomes = dict.fromkeys(SIDES, "draw")
    else:
        headline = f"{fixture.team(other(winner))} forfeit to {fixture.team(winner)}"
        outcomes[winner] = "win"
        winner_id = fixture.team(winner).pk
    knockout.advance(fixture, winner_id)
    results.write_forfeit(fixture, outcomes, fixture.terms(rules), headline)
    _set_status(fixture, Fixture.Status.PLAYED)
    return headline


@once_per_key("cancel_fixture")
def cancel_fixture(act: Act, *, fixture: Fixture) -> None:
    """Cancels an open fixture. It takes a commissioner, but either coach can cancel a friendly."""
    if fixture.stage_id is None:
        fixture = fresh_fixture(fixture)
        take_part(act, fixture)
        _require(fixture, Fixture.Status.OPEN)
    else:
        fixture = _fixture_for_ruling(act, fixture, Fixture.Status.OPEN)
    if fixture.needs_a_winner:
        raise Refused("A play-off match needs a winner. Award it by forfeit instead.")
    _set_status(fixture, Fixture.Status.CANCELLED)
    _describe(act, fixture, f"Cancelled {fixture}.")


@once_per_key("reopen_fixture")
def reopen_fixture(act: Act, *, fixture: Fixture) -> None:
    """Lifts a forfeit or a cancellation."""
    fixture = _fixture_for_ruling(act, fixture, Fixture.Status.PLAYED, Fixture.Status.CANCELLED)
    if not fixture.can_be_reopened:
        raise Refused("Only a forfeit, an imported result or a cancelled fixture can be reopened.")
    if fixture.stage:
        knockout.require_not_fixed(fixture.stage)
    if fixture.competition and fixture.competition.ending == Competition.Ending.BY_A_RULING:
        raise Refused(f"{fixture.competition.title} has been ended. Reopen that first.")
    if fixture.swept_by:
        raise Refused("One of these teams has dropped out. Bring them back, and this reopens.")
    reopen(fixture)
    _describe(act, fixture, f"Reopened {fixture}.")
    if fixture.times.exists():
        tell_the_coaches(act, fixture, f"{fixture} is to be played after all, and needs a time.")


def reopen(fixture: Fixture) -> None:
    if fixture.status == Fixture.Status.PLAYED:
        if fixture.needs_a_winner:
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
