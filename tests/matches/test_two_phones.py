"""Doubles, late taps, placing, and results that nobody answers."""

from datetime import timedelta

import pytest
from django.utils import timezone

from matches.console.event_writer import AnswerInput
from matches.models import Match, Result
from matches.services.events import MayBeTheSame
from matches.services.settling import dispute_match
from matches.services.starting import call_off_match
from pbbl.core.refusals import Forbidden, Refused
from pbbl.leagues.jobs import run_ready_jobs
from pbbl.leagues.models import Act, Job
from pbbl.rules.match.events import Abandoned
from pbbl.rules.match.inducements import Basket
from pbbl.rules.match.plays.casualty import Casualty
from pbbl.rules.match.plays.clock import Paused
from pbbl.rules.match.plays.feat import Feat
from pbbl.rules.match.plays.note import Note
from pbbl.rules.stadiums.ground import Pitch
from tests.support.cast import Game, as_, client_for, ground, numbered, roster
from tests.support.values import K

HTMX = {"HX-Request": "true"}


def tap(cast, game, by, route="log_play", **form):
    return client_for(by).post(cast.url(route, game.fixture.pk, game.match.pk), form, headers=HTMX)


def reported(cast):
    game = cast.match().kick_off().score("home").score("home").whistle().answer_the_rest()
    game.confirm(cast.orcs.coach)
    return game


def hours_pass(hours):
    for job in Job.objects.all():
        Job.objects.filter(pk=job.pk).update(leased_until=job.leased_until - timedelta(hours=hours))
    run_ready_jobs()


def test_the_second_coach_is_asked_whether_it_is_the_same(cast):
    game = cast.match().kick_off().score("home", 1)
    form = {"kind": "touchdown", "player": f"home:{game.player('home', 2)}", "seen": game.sequence}
    asked = tap(cast, game, cast.humans.coach, **form)
    assert (asked.status_code, "test-orcs has just logged" in asked.text) == (409, True)
    assert tap(cast, game, cast.humans.coach, **form, same="").status_code == 200
    assert game.state.score == (1, 0)
    tap(cast, game, cast.humans.coach, **form, another="on")
    assert game.state.score == (2, 0)


def test_an_old_play_is_a_double_only_for_one_who_has_not_seen_it(cast):
    game = cast.match().kick_off()
    before, again = game.sequence, Feat("touchdown", "home", game.player("home", 1))
    game.score("home").log(again, seen=before)  # His own are never doubles.
    Act.objects.update(at=timezone.now() - timedelta(minutes=10))
    with pytest.raises(MayBeTheSame):
        game.log(again, cast.humans.coach, seen=before)
    assert game.log(again, cast.humans.coach, seen=game.sequence).state.score == (3, 0)


def test_a_choice_made_for_the_other_coach_is_marked(cast):
    game = cast.match().kick_off().score("away").whistle().answer("winnings", 2, "away")
    game.answer("winnings_again", "keep")
    page = client_for(None).get(cast.url("match", game.fixture.pk)).text
    assert page.count("Entered by the home coach.") == 1


def test_a_late_touchdown_goes_in_at_its_place_and_only_its_own_roll_is_asked(cast):
    cast.set_ground(cast.orcs, "not-so-grandstand")
    game = cast.match().kick_off().hurt("away", 2, "dead").score("home").answer("stand", 9)
    late = Feat("touchdown", "away", game.player("away", 2))
    page = client_for(game.coach).get(
        cast.url("match", game.fixture.pk), {"before": game.event("casualty")}
    )
    assert f'name="subject" value="away:{late.player}"' in page.text
    game.log(late, before=game.event("casualty"))
    assert [line.score for line in game.state.timeline if line.score] == [(0, 1), (1, 1)]
    assert (game.due, game.state.problems) == (["stand"], [])


def test_a_corrected_casualty_keeps_its_dice_and_a_conflict_is_flagged(cast):
    game = cast.match().kick_off().hurt("away", 2, 61).score("away", 3)
    game.log(Casualty("away", game.player("away", 3), "crowd"), replaces=game.event("casualty"))
    page = client_for(game.coach).get(cast.url("match", game.fixture.pk)).text
    assert (game.state.away.dead, game.due) == ({game.player("away", 3)}, [])
    assert "But he was already a casualty." in page
    with pytest.raises(Refused, match="cannot be moved or replaced"):
        game.log(Note("x"), replaces=game.event("injury"))


def test_struck_dice_stay_on_the_page(cast):
    game = cast.match().answer("fans", 11, "home").change_answer("fans", 3, "home")
    page = client_for(None).get(cast.url("match", game.fixture.pk)).text
    assert "<s>Fans for Orcs 11, from the table</s>" in page


def test_a_paused_match_says_so_until_play_goes_on(cast):
    game = cast.match().kick_off().log(Paused(True))
    assert "Paused" in client_for(None).get(cast.url("fixtures")).text
    game.score("home")
    assert "Paused" not in client_for(None).get(cast.url("fixtures")).text


def test_the_next_match_offers_the_last_edges(cast):
    cast.set_ground(cast.orcs, "terracing", "grandstand")
    cast.match().answer("nomination", "away_end").answer("nomination", "right_side").finish()
    assert cast.match().answer("nomination", "as_before").state.edges == {
        1: "away_end",
        2: "right_side",
    }


def test_an_unanswered_result_settles_itself_after_72_hours(cast):
    reported(cast)
    hours_pass(71)
    assert not Result.objects.exists()
    hours_pass(2)
    assert (Result.objects.count(), cast.findings()) == (1, [])


@pytest.mark.parametrize("objection", ["dispute", "change", "setting"])
def test_it_does_not_once_it_is_disputed_or_changed(cast, objection):
    cast.set_rules(settles_after_hours=0 if objection == "setting" else 72)
    game = reported(cast)
    if objection == "dispute":
        dispute_match(**as_(cast.humans.coach), match=game.match, reason="No.")
    elif objection == "change":
        hours_pass(70)
        game.score("away", kind="completion").confirm(cast.humans.coach)
    hours_pass(3 if objection == "change" else 99)
    assert not Result.objects.exists()


def test_a_next_match_settles_it_at_once_and_leads_to_the_improvements(cast):
    reported(cast)
    elves = cast.add_team("Elves", "elf")
    fixture, guest = cast.fixture(cast.orcs, elves), client_for(elves.coach)
    assert "Settle that now" in guest.get(cast.url("match", fixture.pk)).text
    guest.post(cast.url("start_match", fixture.pk), {"clear": ""})
    page = client_for(cast.orcs.coach).get(cast.url("match", fixture.pk)).text
    assert cast.url("improve", numbered(cast.orcs, 1).pk) in page
    assert (Game(fixture).sequence, cast.findings()) == (0, [])


def test_a_late_tap_or_dispute_becomes_a_request_for_a_correction(cast):
    game = cast.match().kick_off()
    form = {"kind": "touchdown", "player": f"away:{game.player('away', 1)}"}
    counted, late = (form | {"token": digit * 32} for digit in "12")
    tap(cast, game, cast.humans.coach, **counted)
    game.finish()
    for sent in (counted, late, late):
        assert "HX-Redirect" in tap(cast, game, cast.humans.coach, **sent).headers
    tap(cast, game, cast.humans.coach, "dispute_match", reason="Wrong MVP.")
    first, second = map(str, game.match.open_requests)
    assert (first.startswith("Add: "), second, Result.objects.get().away_score) == (
        True,
        "Wrong MVP.",
        1,
    )
    inbox = cast.url("inbox")
    assert "A correction is asked for" in client_for(cast.commissioner).get(inbox).text
    cast.send_action(
        cast.url("correct_match", game.fixture.pk, game.match.pk), "stands", reason="No."
    )
    assert "A correction is asked for" not in client_for(cast.commissioner).get(inbox).text


def test_only_a_commissioner_makes_or_lifts_a_ruling(cast):
    game = cast.match().kick_off()
    with pytest.raises(Forbidden):
        game.log(Abandoned("home"))
    game.log(Abandoned("away"), cast.commissioner)
    with pytest.raises(Refused, match="commissioner's ruling"):
        game.undo("final_whistle")
    with pytest.raises(Refused, match="only he can call it off"):
        call_off_match(**as_(game.coach), match=game.match)
    assert game.finish().fixture.result.away_score == 2


@pytest.mark.parametrize("keeps", [True, False])
def test_a_match_to_be_replayed_keeps_only_what_is_ruled_to_stand(cast, keeps):
    cast.set_ground(cast.orcs, "not-so-grandstand")
    game = cast.match().kick_off().score("home").answer("stand", 2).hurt("away", 2, "dead")
    ticks = dict.fromkeys(["injuries", "points", "collapses"] * keeps, "on")
    tap(cast, game, cast.commissioner, "abandon_match", result="replay", **ticks)
    game.answer_the_rest().confirm(cast.commissioner)
    lasting = (
        numbered(cast.orcs, 1).spp,
        len(roster(cast.humans).squad),
        len(ground(cast.orcs).debts),
    )
    assert lasting == ((5, 10, 1) if keeps else (0, 11, 0))
    assert (cast.orcs.treasury, ground(cast.orcs).pitch, Result.objects.count()) == (
        330 * K,
        Pitch(),
        0,
    )
    Game(Match.objects.get().fixture).finish()
    game.void(cast.commissioner, "returns")
    assert (numbered(cast.humans, 2).status, Result.objects.count(), cast.findings()) == (
        "active",
        1,
        [],
    )


def test_the_inducements_page_keeps_a_running_budget_and_what_was_chosen(cast):
    game, coach = cast.match(), client_for(cast.orcs.coach)
    petty = next(p for p in game.state.prompts.open if p.rule == "petty_cash" and p.side == "home")
    assert (
        "330k at most"
        in tap(cast, game, game.coach, "answer_prompt", prompt=petty.key, gold="340").text
    )
    tap(cast, game, game.coach, "answer_prompt", prompt=petty.key, gold="300")
    url = cast.url("inducements", game.fixture.pk, game.match.pk, "home")
    assert ">200k<" in coach.get(url, {"bribes": 1}, headers=HTMX).text
    refused = coach.post(url, {"bribes": 1, "stars": "ripper"})
    assert "70k over the budget" in refused.text and 'value="ripper" checked' in refused.text
    coach.post(url, {"bribes": 3})
    coach.post(url, {"position0": "lineman", "skill0": "Block"})
    assert [(item.label, item.amount) for item in game.state.home.hired] == [
        ("Mercenary Lineman with Block", 130 * K)
    ]


def test_one_event_is_the_same_as_one_tap_only(cast):
    game = cast.match().kick_off().score("home", 2, "completion", by=cast.humans.coach)
    other = Feat("completion", "home", game.player("home", 3))
    game.log(other, seen=0, distinct_from=[game.event("completion")])
    assert game.state.home.total("completion") == 2


def test_a_second_answer_is_told_what_the_first_was(cast):
    game = cast.match().kick_off().log(Casualty("away", numbered(cast.humans, 2).key, "fall"))
    key = game.state.due[0].key
    game.answer("injury", "badly_hurt")
    refused = tap(cast, game, cast.humans.coach, "answer_prompt", prompt=key, choice="dead")
    assert f"the first answer stands. {numbered(cast.humans, 2)}: Badly Hurt." in refused.text


def test_a_fixtures_page_follows_the_start(cast):
    fixture = cast.fixture()
    url = cast.url("poll_match", fixture.pk) + "?seen="
    assert client_for(None).get(url, headers=HTMX).status_code == 204
    Game(fixture)
    assert client_for(None).get(url, headers=HTMX)["HX-Redirect"] == cast.url("match", fixture.pk)


@pytest.mark.parametrize("seen", ["", "an-old-stamp"])
def test_a_page_that_slept_through_the_match_goes_to_its_report(cast, seen):
    fixture = cast.match().finish().fixture
    for route in ("poll_match", "watch_match"):
        answer = client_for(None).get(cast.url(route, fixture.pk), {"seen": seen}, headers=HTMX)
        assert answer["HX-Redirect"] == cast.url("match", fixture.pk)


def test_only_a_fixture_that_can_start_hurries_a_result(cast):
    played = cast.match().finish()
    reported(cast)
    client_for(cast.orcs.coach).post(cast.url("start_match", played.fixture.pk), {"clear": ""})
    assert Result.objects.count() == 1


def test_what_was_used_and_is_no_longer_there_is_a_conflict(cast):
    game = cast.match(cast.add_team("Healers", apothecaries=1))
    game.answer("petty_cash", AnswerInput(amount=200 * K), "home")
    game.answer("inducements", AnswerInput(basket=Basket({"bribes": 2})), "home").kick_off()
    game.hurt("home", 2, "dead").answer("apothecary", "badly_hurt").answer(
        "treatment", "badly_hurt"
    )
    game.log(Casualty("home", game.player("home", 3), "fall"), before=game.event("casualty"))
    game.answer("injury", "ma").answer("apothecary", "ma").undo("petty_cash")
    first, second = (problem.text for problem in game.state.problems)
    assert "none left for him" in first and "no longer fits the budget" in second
