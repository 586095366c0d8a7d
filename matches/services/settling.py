"""Signing a match, and applying its settlement once."""

from datetime import timedelta

from django.utils import timezone

from matches.models import Fixture, Match
from matches.queries import unanswered_before
from matches.reports import results
from matches.services import knockout
from matches.services.permissions import (
    fresh_live_match,
    fresh_match,
    fresh_teams,
    sides_spoken_for,
    take_part,
)
from matches.services.telling import tell_the_coaches
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.jobs import job_task
from pbbl.leagues.models import Act, League
from pbbl.press.notifications import Kind, notify, take_back
from pbbl.rules.match.credits import credits_of
from pbbl.rules.match.referee import referee
from pbbl.rules.match.settlement import SideSettlement, settle
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import SIDES, other
from pbbl.rules.values import to_json
from pbbl.teams import journal, ledger, rosters, trophies
from pbbl.teams.models import Change
from stadiums import grounds
from stadiums.services.contingent import lapse_offers


@once_per_key("confirm_match")
def confirm_match(act: Act, *, match: Match, sequence: int, for_both: bool = False) -> None:
    """Signs the log as it was shown. Both sides' signatures, or a commissioner's, settle it."""
    match = fresh_live_match(act, match)
    sides = sides_spoken_for(act, match.fixture, for_both)
    was_signed = bool(match.signed_sides)
    if sequence != match.sequence:
        raise Refused("The log has changed since you looked. Check it, and confirm again.")
    state = referee(match.snapshot, match.log())
    if not state.can_be_confirmed:
        raise Refused("The match needs its final whistle, and every open question answered.")
    for side in sides:
        setattr(match, f"{side}_signed", sequence)
    if len(match.signed_sides) == len(SIDES):
        _apply(act, match, state)
        if act.as_commissioner:
            score = f"{match.home_score}–{match.away_score}"
            tell_the_coaches(act, match.fixture, f"The commissioner settled {match} at {score}.")
    elif not was_signed:
        _start_the_clock(act.league, match)
        _ask_the_other_coach(act.league, match)
    match.save(update_fields=["home_signed", "away_signed", "settles_at"])
    _describe(act, match, "Confirmed {}." if match.has_effects else "Reported {}.")


def _ask_the_other_coach(league: League, match: Match) -> None:
    fixture = match.fixture
    link = league.url("match", match.fixture_id)
    text = (
        f"Confirm or dispute: {fixture.home} {match.home_score}–{match.away_score} {fixture.away}."
    )
    coach = fixture.team(other(match.signed_sides[0])).coach_id
    notify(
        league,
        member_id=coach,
        kind=Kind.RESULT,
        subject=f"result-{match.pk}-{match.sequence}",
        text=text,
        link=link,
    )


def _start_the_clock(league: League, match: Match) -> None:
    match.settles_at = None
    if hours := league.rules.settles_after_hours:
        match.settles_at = timezone.now() + timedelta(hours=hours)
        settle_when_due.schedule_at(
            match.settles_at, league, match_id=match.pk, sequence=match.sequence
        )


@job_task("matches.services.settling.settle_when_due")
def settle_when_due(league: League, key: str, *, match_id: int, sequence: int) -> None:
    match = Match.objects.get(pk=match_id)
    settle_unanswered(by=league, key=key, match=match, sequence=sequence, why="left unanswered")


@once_per_key("settle_unanswered")
def settle_unanswered(act: Act, *, match: Match, sequence: int, why: str) -> None:
    """Settles a match on one signature, unless its log has changed or the other coach replied."""
    match = fresh_match(match)
    if match.is_unanswered and match.sequence == sequence:
        _apply(act, match, referee(match.snapshot, match.log()))
        _describe(act, match, f"Settled {{}}: {why}.")


@once_per_key("clear_the_way")
def clear_the_way(act: Act, *, fixture: Fixture, match: Match) -> None:
    """Settles an unanswered result that keeps one of this fixture's teams from playing.

    It is its own act, so that it stands when the start then waits for an improvement.
    """
    take_part(act, fixture)
    if match in unanswered_before(fixture):
        why = "a team's next match was starting"
        key = str(act.pk)
        settle_unanswered(by=act.league, key=key, match=match, sequence=match.sequence, why=why)


@once_per_key("dispute_match")
def dispute_match(act: Act, *, match: Match, reason: str, is_a_reply: bool = False) -> None:
    """Takes back this side's signature, and puts the match in the commissioner's inbox.

    If the other coach has disputed it already, this is his side of the story. One that is
    sent as a reply leaves his signature as it is.
    """
    match = fresh_live_match(act, match)
    if not (is_a_reply and match.dispute):
        for side in match.fixture.sides_of(act.by):
            setattr(match, f"{side}_signed", None)
    if match.dispute and match.disputed_by_id != act.by_id:
        match.dispute_reply = reason
        summary = f"Answered the dispute of {match}: {reason}"
    else:
        match.dispute = reason
        match.disputed_by = act.by
        summary = f"Disputed {match}: {reason}"
    match.save(
        update_fields=["home_signed", "away_signed", "dispute", "disputed_by", "dispute_reply"]
    )
    act.describe(summary, act.league.url("match", match.fixture_id))
    tell_the_coaches(act, match.fixture, f"{act.by}: {summary}")


def _describe(act: Act, match: Match, sentence: str) -> None:
    fixture = match.fixture
    score = f"{fixture.home} {match.home_score}–{match.away_score} {fixture.away}"
    if match.status == Match.Status.ABANDONED:
        score += " (abandoned)"
    act.describe(sentence.format(score), act.league.url("match", fixture.pk))


def _apply(act: Act, match: Match, state: MatchState) -> None:
    settlement = settle(state)
    fixture = match.fixture
    changes = {}
    take_back(fixture.coach_ids, f"result-{match.pk}-")
    for side, team in fresh_teams(fixture).items():
        effects = settlement.side(side)
        opponent = fixture.team(other(side))
        change = journal.begin_change(act, team)
        changes[f"{side}_change"] = change
        ledger.post(change, (item.but(label=f"{item.label} v {opponent}") for item in effects.gold))
        fund = (item.but(label=f"{item.label} v {opponent}") for item in effects.building_fund)
        ledger.post(change, fund, ledger.Purse.BUILDING_FUND)
        award_trophies(change, match, effects)
        rosters.apply(change, effects.roster_effects)
        grounds.apply(change, effects.ground_effects)
        lapse_offers(team.contingent_offers.all(), pass_on=False)  # Its first match ends them.
        team.in_match = False
        team.save(update_fields=["in_match"])
    revision = match.revisions.create(
        number=1,
        act=act,
        stored_settlement=to_json(settlement),
        credits=to_json(credits_of(state)),
        **changes,
    )
    if settlement.is_replayed:
        match.status = Match.Status.ABANDONED
        status = Fixture.Status.OPEN
    else:
        match.status = Match.Status.SETTLED
        status = Fixture.Status.PLAYED
        results.write(fixture, revision, settlement)
        knockout.advance(fixture, settlement.winner and fixture.team(settlement.winner).pk)
    match.save(update_fields=["status"])
    Fixture.objects.filter(pk=fixture.pk).update(status=status)


def award_trophies(change: Change, match: Match, settled: SideSettlement) -> None:
    if settled.trophies:
        names = ((name, "") for name in settled.trophies)
        trophies.award(change, names, season=match.fixture.season, occasion=match.started_by_id)
