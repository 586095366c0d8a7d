"""Signing a match, and applying its settlement once."""

from kicking.records import record_kicks
from matches import results
from matches.models import Fixture, Match
from matches.services import knockout
from matches.services.locks import lock_live, lock_teams, sides_spoken_for
from pbbl.accounts.refusals import Refused
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act
from pbbl.rules.match.referee import referee
from pbbl.rules.match.settlement import Settlement, settle
from pbbl.rules.match.snapshot import SIDES, other
from pbbl.rules.values import to_json
from pbbl.teams import journal, ledger, rosters
from stadiums import grounds
from stadiums.services.contingent import lapse_offers


@once_per_key
def confirm_match(act: Act, *, match: Match, sequence: int, for_both: bool = False) -> None:
    """Signs the log as it was shown. Both sides' signatures, or a commissioner's, settle it."""
    match = lock_live(act, match)
    fixture = match.fixture
    sides = sides_spoken_for(act, fixture, for_both)
    if sequence != match.sequence:
        raise Refused("The log has changed since you looked. Check it, and confirm again.")
    state = referee(match.snapshot, match.log())
    if not state.can_be_confirmed:
        raise Refused("The match needs its final whistle, and every open question answered.")

    for side in sides:
        setattr(match, f"{side}_signed", sequence)
    score = f"{fixture.home} {match.home_score}–{match.away_score} {fixture.away}"
    if len(match.signed_sides) == len(SIDES):
        _apply(act, match, settle(state))
        match.status = Match.Status.SETTLED
    match.save(update_fields=["home_signed", "away_signed", "status"])
    verb = "Confirmed" if match.status == Match.Status.SETTLED else "Reported"
    act.describe(f"{verb} {score}.", act.league.url("match", fixture.pk))


@once_per_key
def dispute_match(act: Act, *, match: Match, reason: str) -> None:
    """Takes back this side's signature, and puts the match in the commissioner's inbox."""
    match = lock_live(act, match)
    for side in match.fixture.sides_of(act.by):
        setattr(match, f"{side}_signed", None)
    match.dispute = reason
    match.save(update_fields=["home_signed", "away_signed", "dispute"])
    act.describe(f"Disputed {match}: {reason}", act.league.url("match", match.fixture_id))


def _apply(act: Act, match: Match, settlement: Settlement) -> None:
    fixture = match.fixture
    revision = match.revisions.create(number=1, act=act, stored_settlement=to_json(settlement))
    for side, team in lock_teams(fixture).items():
        effects, change = settlement.side(side), journal.begin_change(act, team)
        opponent = fixture.team(other(side))
        ledger.post(change, (item.but(label=f"{item.label} v {opponent}") for item in effects.gold))
        rosters.apply(change, effects.roster_effects)
        grounds.apply(change, effects.ground_effects)
        lapse_offers(team.contingent_offers.all(), pass_on=False)  # Its first match ends them.
        team.in_match = False
        team.save(update_fields=["in_match"])
    appearances = results.write(fixture, revision, settlement)
    players = {each.player.key: each.player for each in appearances}
    record_kicks(act, fixture.season, settlement.attempts, players)
    winners = (fixture.team(side).pk for side in SIDES if settlement.side(side).outcome == "win")
    knockout.advance(fixture, next(winners, None))
    Fixture.objects.filter(pk=fixture.pk).update(status=Fixture.Status.PLAYED)
