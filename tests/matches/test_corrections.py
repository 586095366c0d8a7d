import pytest

from kicking.models import Kick
from matches.models import Appearance, Fixture, Result, Tie
from matches.services.correcting import request_correction
from pbbl.competition.models import Entry
from pbbl.competition.services.corrections import correct_match
from pbbl.competition.services.draw import start_playoffs
from pbbl.core.refusals import Refused
from pbbl.rules.match.plays.casualty import Casualty
from pbbl.rules.teams.draft import Pick
from pbbl.rules.teams.effects import Left
from pbbl.teams.journal import next_to_undo
from pbbl.teams.services.market import hire_journeyman, hire_player
from stadiums.services.purchases import pay_debt
from tests.support.cast import Game, as_, client_for, ground, make_improvements, numbered, roster
from tests.support.playoffs import a_final
from tests.support.reposting import post_and_confirm
from tests.support.values import K, position


def finish(game, mvp=11):
    """With the MVPs out of the way."""
    game.answer_the_rest().whistle()
    for side in ("home", "away"):
        game.answer("mvp", game.player(side, mvp), side)
    return game.finish()


def hire(team, count=1):
    for _ in range(count):
        hire_player(**as_(team.coach), team=team, pick=Pick(position(team.race_key, "lineman")))


def test_the_commissioner_corrects_a_match_from_its_pages(cast):
    game, boss = (
        finish(cast.match().kick_off().score("home", 1, "field_goal")),
        client_for(cast.commissioner),
    )
    ids, played_at = (game.fixture.pk, game.match.pk), Result.objects.get().at
    boss.post(cast.url("correct_match", *ids), {"open": ""})
    form = {"kind": "touchdown", "player": f"home:{game.player('home', 2)}"}
    boss.post(cast.url("log_play", *ids), form | {"replaces": game.event("field_goal")})
    assert (numbered(cast.orcs, 1).spp, Kick.objects.count()) == (3, 1)

    review = boss.get(cast.url("review_correction", *ids))
    assert "3 → 0 SPP" in review.text and "0 → 3 SPP" in review.text
    shown = review.context["plan"].fingerprint
    report = boss.post(
        review.request["PATH_INFO"], {"shown": shown, "reason": "<Wrong> man."}, follow=True
    )
    assert "<b>Corrected</b>" in report.text and "&lt;Wrong&gt; man." in report.text
    assert (numbered(cast.orcs, 2).spp, Kick.objects.count(), Result.objects.get().at) == (
        3,
        0,
        played_at,
    )
    assert cast.findings() == []


def test_a_cancelled_correction_leaves_no_trace_and_a_coach_cannot_write_in_one(cast):
    game = cast.match().finish()
    length = game.sequence
    game.open_draft(cast.commissioner).score("home")
    with pytest.raises(Refused, match="already confirmed"):
        game.score("away", by=cast.humans.coach)
    post_and_confirm(
        client_for(cast.commissioner), cast.url("drop_correction", game.fixture.pk, game.match.pk)
    )
    assert (game.state.score, game.sequence, cast.findings()) == ((0, 0), length, [])


def test_it_needs_every_ruling_on_what_was_shown_and_waits_for_a_live_match(cast):
    game = finish(cast.match().kick_off().hurt("away", 2, "dead"))
    plan = game.open_draft(cast.commissioner).undo("casualty").plan()
    sent = {
        "match": game.match,
        "voiding": False,
        "shown": plan.fingerprint,
        "rulings": {},
        "reason": "x",
    }
    with pytest.raises(Refused, match="Rule on this first"):
        correct_match(**as_(cast.commissioner), **sent)
    hire(cast.humans)
    with pytest.raises(Refused, match="changed since you looked"):
        correct_match(**as_(cast.commissioner), **sent)
    cast.match()
    with pytest.raises(Refused, match="are in a match"):
        game.correct()


@pytest.mark.parametrize(("ruling", "skills"), [("loses", 0), ("keeps", 1)])
def test_a_skill_that_is_no_longer_earned(cast, ruling, skills):
    game = finish(cast.match().kick_off().score("home").score("home"))
    make_improvements(cast.orcs)
    plan = game.open_draft(cast.commissioner).undo("touchdown").correct(ruling)
    player = numbered(cast.orcs, 1).as_value()
    assert "no longer has the points for" in plan.clashes[0].text
    assert (player.spp, len(player.improvements), cast.findings()) == (3, skills, [])


@pytest.mark.parametrize(("hired", "status", "number"), [(1, "active", 12), (6, "retired", 2)])
def test_a_dead_player_who_now_lives_needs_room_and_a_free_shirt(cast, hired, status, number):
    dead = numbered(cast.humans, 2)
    game = finish(cast.match().kick_off().hurt("away", 2, "dead"))
    hire(cast.humans, hired)
    game.open_draft(cast.commissioner).change_answer("injury", "badly_hurt").correct("returns")
    dead.refresh_from_db()
    assert (dead.status, dead.number, cast.findings()) == (status, number, [])


@pytest.mark.parametrize(
    ("harm", "ruling", "after"),
    [
        ("dead", "dies", ("dead", False)),
        ("dead", "spared", ("active", False)),
        ("ma", "fit", ("active", False)),
        ("ma", "misses", ("active", True)),
    ],
)
def test_a_casualty_added_to_an_old_match_loses_nothing_that_came_later(cast, harm, ruling, after):
    first, victim = finish(cast.match()), numbered(cast.humans, 2)
    finish(cast.match().kick_off().score("away", 2), mvp=10)
    first.open_draft(cast.commissioner).hurt("away", 2, harm).correct(ruling)
    victim.refresh_from_db()
    assert ((victim.status, victim.misses_next_game), victim.spp, cast.findings()) == (after, 3, [])


def test_a_hired_journeyman_outlives_the_match_that_brought_him(cast):
    cast.match().finish()
    cast.alter(cast.humans, Left(numbered(cast.humans, 1).key))
    game = finish(cast.match().kick_off().score("away", 17), mvp=10)
    man = cast.humans.players.get(status="journeyman")
    hire_journeyman(**as_(cast.humans.coach), player=man)
    game.void(cast.commissioner, "stays")
    man.refresh_from_db()
    assert (man.status, man.spp, cast.findings()) == ("active", 0, [])


def test_a_repair_is_refunded_when_the_stand_never_fell(cast):
    cast.set_ground(cast.orcs, "not-so-grandstand")
    game = cast.match().kick_off().score("home").answer("stand", 2).finish()
    before = cast.orcs.treasury
    pay_debt(**as_(cast.orcs.coach), team=cast.orcs, debt_id=ground(cast.orcs).debts[0].id)
    game.open_draft(cast.commissioner).change_answer("stand", 9).correct("refund")
    assert (cast.orcs.treasury, cast.findings()) == (before, [])
    game.open_draft(cast.commissioner).change_answer("stand", 2).answer_the_rest().correct()
    assert len(ground(cast.orcs).debts) == 1
    game.open_draft(cast.commissioner).change_answer("stand", 9).correct("refund")
    assert (cast.orcs.treasury, cast.findings()) == (before, [])


def test_later_wear_is_added_to_the_corrected_wear(cast):
    def play(cut):
        game = cast.match().kick_off().whistle().answer("cut", cut)
        return game.answer("track", "dry").finish()

    first = play(6)
    play(5)
    first.open_draft(cast.commissioner).change_answer("cut", 3).correct()
    assert ground(cast.orcs).pitch.cut == 1 + 3


def test_gold_stays_right_through_several_corrections(cast):
    game = cast.match().answer("fans", 7, "home").answer("fans", 7, "away").kick_off()
    game.whistle().answer("winnings", 1, "home").finish()
    for die in (6, 2, 4):
        game.open_draft(cast.commissioner).change_answer("winnings", die, "home").correct()
        assert (cast.orcs.treasury, cast.findings()) == ((330 + 10 * die + 10) * K, [])


def test_a_closed_seasons_table_is_counted_again_under_its_own_rules(cast):
    game = cast.match().finish()
    cast.close_season()
    cast.set_rules(win_points=7)
    game.open_draft(cast.commissioner).score("away").answer_the_rest().correct()
    assert [(name, row.points) for name, row in cast.table().items()] == [
        ("Humans", 3),
        ("Orcs", 0),
    ]
    game.void(cast.commissioner)
    assert (Fixture.objects.get(pk=game.fixture.pk).status, cast.findings()) == ("cancelled", [])


def test_a_void_match_can_be_played_again(cast):
    game, before = cast.match().kick_off().hurt("away", 1, "dead"), roster(cast.humans)
    game.finish().void(cast.commissioner, "returns")
    assert roster(cast.humans) == before
    assert "was made void" in client_for(None).get(cast.url("match", game.fixture.pk)).text
    Game(Fixture.objects.get(pk=game.fixture.pk)).finish()
    assert (Result.objects.count(), cast.findings()) == (1, [])


@pytest.mark.parametrize("final_is_played", [False, True])
def test_a_play_off_winner_changes_unless_the_bracket_has_gone_on(cast, final_is_played):
    for name in ("Elves", "Dwarves"):
        cast.add_team(name)
    cast.start_season()
    start_playoffs(
        **as_(cast.commissioner),
        competition=cast.competition,
        size=4,
        neutral_final=False,
        cancel_unplayed=True,
    )
    ties = cast.season.fixtures.filter(stage__kind="knock_out", status="open").order_by("id")
    semi, _ = [cast.win(fixture, fixture.home) for fixture in list(ties)]
    if final_is_played:
        cast.win(final := ties.get(), final.home)
    semi.open_draft(cast.commissioner).score("away").score("away").answer_the_rest()
    clashes = [clash.key for clash in semi.correct().clashes]
    final = Tie.objects.order_by("round").last()
    assert final.top == (semi.fixture.home if final_is_played else semi.fixture.away)
    assert ("bracket" in clashes, cast.findings()) == (final_is_played, [])


def test_a_void_play_off_match_is_open_again_even_if_a_team_has_left(cast):
    final = cast.win(a_final(cast), cast.orcs)
    Entry.objects.filter(team=cast.humans).update(has_left=True)
    final.void(cast.commissioner)
    assert Fixture.objects.get(pk=final.fixture.pk).status == "open"


def test_a_ruling_on_one_match_does_not_reach_into_another(cast):
    first, second, victim = (
        finish(cast.match()),
        finish(cast.match(), mvp=10),
        numbered(cast.humans, 2),
    )
    first.open_draft(cast.commissioner).hurt("away", 2, "dead").correct("spared")
    second.open_draft(cast.commissioner).hurt("away", 2, "dead").correct()
    victim.refresh_from_db()
    assert (victim.status, cast.findings()) == ("dead", [])


def test_a_spared_player_keeps_what_happened_to_him_later(cast):
    first = finish(cast.match())
    finish(cast.match().kick_off().hurt("away", 2, "miss_next_game"), mvp=10)
    first.open_draft(cast.commissioner).hurt("away", 2, "dead").correct("spared")
    assert numbered(cast.humans, 2).misses_next_game


def test_a_coach_cannot_undo_past_a_correction(cast):
    game = finish(cast.match())
    hire(cast.humans)
    game.open_draft(cast.commissioner).score("away", 1, "completion").correct()
    assert next_to_undo(cast.humans) is None


def test_forgiven_gold_is_not_paid_a_second_time(cast):
    cast.set_treasury(cast.orcs, 0)
    game = cast.match().answer("fans", 7, "home").answer("fans", 7, "away").kick_off()
    game.whistle().answer("winnings", 6, "home").finish()
    cast.buy(cast.orcs, "floodlights")
    for die in (1, 4, 6):
        game.open_draft(cast.commissioner).change_answer("winnings", die, "home").correct()
        assert (cast.orcs.treasury, cast.findings()) == (0, [])


def test_a_request_that_came_after_the_review_is_not_closed_unread(cast):
    game = cast.match().finish()
    shown = game.plan(voiding=True).fingerprint
    request_correction(**as_(cast.humans.coach), match=game.match, text="We scored.")
    assert game.plan(voiding=True).fingerprint != shown


def test_a_drawn_mvp_stays_when_the_list_of_the_living_changes(cast):
    cast.set_rules(mvp="living")
    game = cast.match().kick_off().hurt("away", 1, "dead").finish()
    mvp = next(key for key, deeds in game.state.away.deeds.items() if deeds["mvp"])
    victim = next(game.player("away", n) for n in (11, 10) if game.player("away", n) != mvp)
    game.open_draft(cast.commissioner).log(
        Casualty("away", victim, "fall"), replaces=game.event("casualty")
    )
    assert (game.state.away.deeds[mvp]["mvp"], game.due) == (1, [])


def test_a_correction_cannot_kill_a_player_who_died_later(cast):
    first = cast.match().kick_off().finish()
    victim = first.player("away", 2)
    cast.match().kick_off().hurt("away", 2, "dead").finish()
    first.open_draft(cast.commissioner).log(Casualty("away", victim, "fall"))
    with pytest.raises(Refused, match="has died since this match, and cannot die twice"):
        first.answer("injury", "dead").correct()
    first.change_answer("injury", "badly_hurt").correct()
    assert Appearance.objects.filter(died=True).count() == 1 and cast.findings() == []


@pytest.mark.parametrize(("harm", "ruling"), [("dead", "spared"), ("miss_next_game", "fit")])
def test_a_second_correction_keeps_the_rulings_of_the_first(cast, harm, ruling):
    first = cast.match().kick_off().finish()
    cast.match().finish()
    first.open_draft(cast.commissioner).hurt("away", 2, harm, "fall").correct(ruling)
    for _ in range(2):
        plan = first.open_draft(cast.commissioner).score("home", kind="completion").correct()
        player = numbered(cast.humans, 2).as_value()
        assert (plan.clashes, player.misses_next_game, cast.findings()) == ([], False, [])
