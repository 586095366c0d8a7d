"""One way to lock. These run on whichever database this run has."""

import os
from contextlib import nullcontext, suppress
from functools import partial
from threading import Barrier, BrokenBarrierError, Lock

import pytest
from django.db import OperationalError, connection, transaction

from pbbl.competition.services.challenges import challenge
from pbbl.core.refusals import Forbidden, Refused
from pbbl.leagues import acts
from pbbl.leagues.jobs import run_ready_jobs
from pbbl.leagues.locks import LockOrderError, league_lock, match_lock
from pbbl.leagues.services.members import set_commissioner
from pbbl.leagues.services.office import change_rules
from pbbl.ops import audit
from pbbl.teams import ledger
from pbbl.teams.models import Team
from pbbl.teams.services.identity import remove_member
from stadiums.services import purchases
from tests.support.cast import Cast, as_
from tests.support.club_night import club_night
from tests.support.locks import held_elsewhere, short_wait
from tests.support.racing import all_at_once
from tests.support.values import K

MIXED_ACTS = int(os.environ.get("PBBL_TEST_MIXED_ACTS", 480))


@pytest.fixture
def cast(transactional_db):
    return Cast()


def test_mixed_acts_on_eight_threads_raise_no_error_and_audit_clean(transactional_db):
    casts, done = club_night(acts=MIXED_ACTS, threads=8, seed=1)
    run_ready_jobs()
    print(done)
    assert done["refused"] < MIXED_ACTS * 0.6 and len(done) > 12
    for cast in casts:
        assert [each.text for each in audit.audit(cast.league) if not each.is_warning] == []
        assert not cast.league.jobs.exclude(error="").exists()


@pytest.mark.parametrize("with_locks", [True, False])
def test_without_locks_two_purchases_spend_the_same_gold(cast, monkeypatch, with_locks):
    cast.set_treasury(cast.orcs, 130 * K)
    both_have_looked, in_turn = Barrier(2), Lock()
    record = purchases._record

    def record_once_both_have_looked(*args, **kwargs):
        with suppress(BrokenBarrierError):
            both_have_looked.wait(timeout=0.5 if with_locks else 30)
        with in_turn:
            record(*args, **kwargs)

    def buy(upgrade):
        with suppress(Refused):
            purchases.buy_upgrade(**as_(cast.orcs.coach), team=cast.orcs, upgrade=upgrade)

    monkeypatch.setattr(purchases, "_record", record_once_both_have_looked)
    if not with_locks:
        monkeypatch.setattr(acts, "league_lock", nullcontext)
    all_at_once([partial(buy, "stream"), partial(buy, "trees")])
    spent_twice = ledger.balance(cast.orcs) < 0
    assert (spent_twice, bool(cast.findings())) == (not with_locks, not with_locks)


def test_a_second_lock_cannot_be_taken_but_one_that_is_held_can(cast):
    with league_lock(2, 1), league_lock(1), match_lock(2, 7):
        with pytest.raises(LockOrderError), league_lock(3):
            pass
        with pytest.raises(LockOrderError), match_lock(3, 7):
            pass
    with match_lock(cast.pk, 7), match_lock(cast.pk, 7):
        with pytest.raises(LockOrderError), match_lock(cast.pk, 8):
            pass
        with pytest.raises(LockOrderError):
            cast.buy(cast.orcs, "trees")


def test_on_postgresql_a_tap_waits_for_its_own_match_and_not_for_another(cast):
    ours = cast.match().kick_off()
    theirs = cast.match(cast.add_team("Elves"), cast.add_team("Dwarfs")).kick_off()
    with held_elsewhere(match_lock(cast.pk, theirs.match.pk)), short_wait():
        with pytest.raises(OperationalError):
            theirs.score("home")
        with pytest.raises(OperationalError):
            change_rules(**as_(cast.commissioner), changes={"win_points": 5})
        with suppress(OperationalError):
            ours.score("home")
    assert ours.state.home.score == (1 if connection.vendor == "postgresql" else 0)


def test_an_act_is_judged_by_who_he_is_once_he_has_the_lock(cast):
    deputy = cast.add_member("deputy")
    set_commissioner(**as_(cast.commissioner), member=deputy, is_commissioner=True)
    deputy.refresh_from_db()
    set_commissioner(**as_(cast.commissioner), member=deputy, is_commissioner=False)
    with pytest.raises(Forbidden, match="Only a commissioner"):
        change_rules(**as_(deputy), changes={"win_points": 5})
    remove_member(**as_(cast.commissioner), member=deputy)
    with pytest.raises(Forbidden, match="Only a member"):
        cast.add_team("Late", coach=deputy)


def test_an_audit_of_a_sound_league_waits_for_no_lock_and_so_holds_none(cast):
    cast.match().kick_off().finish()
    with held_elsewhere(league_lock(cast.pk)), short_wait():
        assert cast.findings() == []


def test_an_audit_does_not_report_a_change_that_it_saw_half_of(cast, monkeypatch):
    balance = ledger.balance

    def balance_after_a_purchase(team):
        monkeypatch.undo()
        cast.buy(team, "trees")
        return balance(team)

    monkeypatch.setattr(ledger, "balance", balance_after_a_purchase)
    assert (cast.findings(), cast.orcs.treasury) == ([], 250 * K)


def test_what_runs_after_the_commit_takes_a_lock_of_its_own(cast):
    other = Cast("other")
    with league_lock(cast.pk):
        transaction.on_commit(lambda: other.buy(other.orcs, "trees"))
    assert other.orcs.treasury == 250 * K


def test_a_team_that_retired_while_a_challenge_waited_is_not_challenged(cast):
    cast.start_season()
    elves = cast.add_team("Elves")
    Team.objects.filter(pk=elves.pk).update(is_retired=True)
    with pytest.raises(Refused, match="Elves have retired"):
        challenge(**as_(cast.orcs.coach), challenger=cast.orcs, opponent=elves, at_home=True)
