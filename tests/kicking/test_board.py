import re

import pytest
from django.http import QueryDict

from kicking.board import Board, Surroundings
from kicking.forms import BoardForm
from pbbl.rules.settings import Rules
from tests.support.cast import client_for, numbered

KICKER = "skills=Kick&x=22&y=8"


def board(query):
    return Board(QueryDict(query), Surroundings())


def test_taps_place_aim_and_pick_up_and_a_barred_one_says_why():
    assert board("kind=punt&tap=5,8").origin == (5, 8)
    assert board("kind=punt&x=5&y=8&tap=9,9").target == (9, 9)
    too_far = board("kind=punt&x=5&y=8&tx=9&ty=9&tap=20,8")
    assert too_far.target == (9, 9) and "distance of 15, and his limit is 11" in too_far.notices[0]
    assert board("kind=punt&x=5&y=8&tap=5,8").origin is None
    assert "Hook Kick" in board("kind=kickoff&tap=5,2").notices[0]


def test_a_tap_moves_a_goal_kicker_until_the_dice_are_rolled():
    assert board(f"{KICKER}&tap=21,8").origin == (21, 8)
    assert "Out of range" in board(f"{KICKER}&tap=3,8").notices[0]
    done = board(f"{KICKER}&dice=9-")
    form = f"{done.query()[1:]}&rolled_for={done.fingerprint}"
    for stray in ("21,8", "22,8", "3,8"):
        kept = board(f"{form}&tap={stray}")
        assert kept.what_now == done.what_now != "" and "first tap Again" in kept.notices[0]
    assert board(f"{form}&do=again").rolls == []


def test_going_on_declines_the_reroll_and_back_takes_one_die_back():
    def after(dice, button):
        return board(f"{KICKER}&dice={dice}&{button}").numbers

    assert after("", "die=5") == (5, 0)
    assert after("5-0-", "die=3") == (5, 0, 3)
    assert after("5-0-", "do=reroll") == (5,)
    assert after("5-", "die=9") == (5, 9)
    assert [after(dice, "do=back") for dice in ("5-0-3-", "5-9-", "5-0-")] == [(5, 0), (5, 0), ()]


def test_a_die_that_is_sent_with_a_new_tackle_zone_counts_it():
    drawn = board(KICKER)
    assert "It is a goal" in board(f"{KICKER}&die=8").what_now
    marked = board(f"{KICKER}&rolled_for={drawn.fingerprint}&zones=1&die=8")
    assert marked.progress.due.title == "Shank: Inaccurate"


def test_a_square_that_only_a_booming_kick_reaches_declares_it():
    skills = "skills=Kick&skills=Booming Kick&offered=Booming Kick"
    far = board(f"{skills}&tap=10,8")
    assert (far.kick.using, far.notices) == (("Booming Kick",), [])
    assert round(far.odds.outcomes["goal"] * 100) == 17
    assert "Out of range" in board(f"{skills}&x=10&y=8").notices[0]  # He has unticked it.


def test_a_board_that_is_gone_back_to_does_not_score_twice(cast):
    game, coach = cast.match().kick_off(), client_for(cast.orcs.coach)
    page = cast.url("match_kick_board", game.fixture.pk)
    kick = {"player": f"home:{game.player('home', 1)}", "x": 25, "y": 8}
    address = coach.get(page, kick).context["board"].address
    log = cast.url("log_kick", game.fixture.pk, game.match.pk)
    for dice in ("12-", "12-", "11-"):
        coach.post(log, {"board": address, "dice": dice})
    assert game.state.score == (1, 0)
    again = coach.get(f"{page}{address}&dice=12-").text
    assert "This kick has been logged." in again and "Log this kick" not in again


def test_the_leagues_fumble_setting_reaches_the_board():
    natural = Board(QueryDict("kind=punt&x=5&y=8&tx=9&ty=8"), Surroundings(Rules(fumble="natural")))
    assert (
        natural.kick.fumbles_up_to,
        board("kind=punt&x=5&y=8&tx=9&ty=8").kick.fumbles_up_to,
    ) == (2, 4)


def test_a_hopeless_field_goal_says_so(db, client):
    page = client.get("/kick/?x=17&y=8&skills=Kick").text
    assert re.search(r"<dt>Goal</dt>\s*<dd>0%</dd>", page)


def test_only_legal_declarations_are_offered_and_the_specialist_starts_on():
    skills = "skills=Booming Kick&skills=Kickoff Specialist"
    assert board(f"{skills}&kind=kickoff").kick.using == ("Kickoff Specialist",)
    assert board(f"{skills}&kind=kickoff&offered=Kickoff Specialist").kick.using == ()
    assert board(f"{skills}&kind=punt&weather=blizzard&using=Booming Kick").declarable == []


def test_in_wind_it_names_a_post_and_up_close_no_strong_leg():
    assert board(f"{KICKER}&weather=blustery").target in ((26, 7), (26, 9))
    close = board(f"{KICKER}&skills=Strong Leg&using=Strong Leg")
    assert close.could_aim_better and close.best.using == ()


def test_a_shared_link_holds_the_dice_that_were_rolled_here():
    rolled = board("kind=punt&x=5&y=8&tx=15&ty=8&dice=rest")
    again = board(rolled.query().removeprefix("?"))
    assert rolled.what_now and again.what_now == rolled.what_now
    assert all(roll.by_server for roll in again.rolls)


@pytest.mark.parametrize("junk", ["-1", "9" * 30, "x\x00<b>", "99,99", "13-13-13-"])
def test_junk_in_the_address_is_named_and_never_a_500(db, client, junk):
    for name in BoardForm.base_fields:
        response = client.get("/kick/", {"x": 22, "y": 8, name: junk})
        assert response.status_code == 200 and "x\x00<b>" not in response.text
    assert "was not understood" in client.get("/kick/", {"x": junk}).text
    assert client.get("/kick/boot/", {"strength": junk, "die": junk}).status_code == 200


def test_the_boot_attack_page(db, client):
    page = client.get("/kick/boot/", {"strength": 2, "agility": 3, "die": 4}).text
    assert "<b>4.</b> The target is prone" in page and "33.3%" in page


def test_a_picked_player_brings_his_st_and_skills(cast):
    team = cast.add_team("Boots", "halfling", kicker=True)
    page = (
        client_for(None).get(cast.url("league_kick_board"), {"player": numbered(team, 11).pk}).text
    )
    assert "ST 2 · Kick, Stunty" in page


def test_kicks_logged_in_a_match_make_the_records(cast):
    team = cast.add_team("Boots", kicker=True)
    game, coach = cast.match(team).kick_off(), client_for(team.coach)
    kicker, ids = f"home:{game.player('home', 11)}", (game.fixture.pk, game.match.pk)
    for query in (
        "x=21&y=8&dice=9-",
        "x=25&y=8&dice=2-2-",
        "x=21&y=8",
        "x=21&y=8&dice=9-&zones=99",
    ):
        coach.post(cast.url("log_kick", *ids), {"board": f"?player={kicker}&{query}"})
    for missed in ({}, {"missed": "on"}):
        coach.post(cast.url("log_play", *ids), {"kind": "field_goal", "player": kicker} | missed)
    assert game.state.home.score == 2
    game.finish()

    response = coach.get(cast.url("kicking_records"))
    [(player, record)] = response.context["kickers"]()
    assert (player.number, record["goals"], record["attempts"], record["longest"]) == (11, 2, 4, 5)
    assert record["above"] == pytest.approx(1 - 0.478 - 0.972, abs=0.001)
    assert "1 of 1 from 21, 8. 0 of 1 from 25, 8." in response.text
    assert cast.findings() == []


def test_with_the_kicking_rules_off_none_of_it_shows(cast):
    team = cast.add_team("Boots", kicker=True)
    kicker, coach = numbered(team, 11), client_for(team.coach)
    cast.send_action(
        cast.url("override_player", kicker.pk), "player", ruling="learn:Hook Kick", reason="x"
    )
    cast.set_rules(kicking=False)
    game = cast.match(cast.team("Boots")).kick_off()
    pages = [
        cast.url("league"),
        cast.url("new_team"),
        cast.url("team", team.pk),
        cast.url("hire", team.pk),
        cast.url("player", kicker.pk),
        cast.url("match", game.fixture.pk) + "?log=touchdown",
    ]
    assert {coach.get(page).status_code for page in pages} == {200}
    shown = "".join(coach.get(page).text for page in pages)
    assert re.findall(r".{0,40}(?:Kicker|Hook Kick|Field goal|/kick/).{0,40}", shown) == []
    assert "Halves how far his kick-off deviates" in shown
    assert coach.get(cast.url("league_kick_board")).status_code == 404


def test_the_league_board_offers_one_squad_and_starts_with_the_readers_own(cast):
    def squad(who, **query):
        page = client_for(who).get(cast.url("league_kick_board"), query).text
        return [name for name in ("Orcs", "Humans") if f'<optgroup label="{name}"' in page]

    orc = cast.orcs.players.first().pk
    assert squad(cast.orcs.coach) == ["Orcs"]
    assert squad(cast.orcs.coach, team=cast.humans.pk) == ["Humans"]
    assert squad(None) == squad(None, team="x") == ["Humans"]
    assert squad(None, player=orc) == ["Orcs"]
