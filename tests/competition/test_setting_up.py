"""Setting competitions up from their pages, and what the rest of the site then shows of them."""

from datetime import timedelta

import pytest
from django.utils.html import strip_tags

from matches.models import Competition
from matches.services.starting import start_match
from pbbl.competition.services import competitions, draw
from pbbl.competition.services.closing import reopen_season
from pbbl.competition.services.draw import start_playoffs
from pbbl.competition.services.entries import drop_out
from pbbl.core.refusals import Refused
from tests.support import competitions as c
from tests.support.cast import Game, client_for, numbered
from tests.support.own_rules import add_pack, rows
from tests.support.reposting import post_and_confirm

API = "/api/v1/leagues/test"


@pytest.fixture
def boss(cast):
    return client_for(cast.commissioner)


def test_a_league_with_one_competition_never_sees_the_word(cast, boss):
    cast.match().finish()
    pages = [cast.url(name) for name in ("league", "table", "fixtures", "manage_season", "honours")]
    pages += [cast.url(name) for name in ("statistics", "follow", "inbox", "house_rules")]
    pages += [cast.url("manage_competition", cast.competition.pk), cast.url("team", cast.orcs.pk)]
    for page in pages:
        assert "ompetition" not in strip_tags(boss.get(page).text), page


def test_a_draft_is_seen_by_nobody_until_it_is_released(cast, boss):
    teams = c.field_of(cast, 4)
    cast.start_season()
    form = {"name": "Secret Cup", "shape": "cup", "teams": [team.pk for team in teams]}
    page = boss.post(cast.url("new_competition", 1), form, follow=True)
    cup = Competition.objects.get(name="Secret Cup")
    stage = cup.stages.get()
    assert "Release the draft" in page.text and "Semi-final" in page.text
    coach = client_for(cast.orcs.coach)
    fixture = stage.fixtures.first()
    assert coach.get(cast.url("competition", cup.pk)).status_code == 404
    assert coach.get(cast.url("match", fixture.pk)).status_code == 404
    for url in (cast.url("league"), cast.url("fixtures"), f"{API}/competitions", f"{API}/fixtures"):
        assert "Secret" not in coach.get(url).text and "Semi" not in coach.get(url).text
    with pytest.raises(Refused, match="not been released"):
        start_match(**c.boss(cast), fixture=fixture)

    seen = draw.fingerprint(stage)
    c.draw_it(cast, stage, teams, release=False)
    move_on = cast.url("move_stage_on", stage.pk)
    assert "drawn again since" in boss.post(move_on, {"release": seen}, follow=True).text
    boss.post(move_on, {"release": draw.fingerprint(stage)})
    assert "Secret Cup, semi-final" in coach.get(cast.url("fixtures")).text
    assert cast.orcs.coach.notifications.filter(text__contains="The draw is made").exists()
    post_and_confirm(boss, cast.url("remove_competition", cup.pk))
    assert not cast.competition.shares_its_season and not cast.season.fixtures.filter(title="Final")


def test_every_list_names_the_competition_and_can_be_narrowed_to_it(cast):
    cast.start_season()
    cast.win(c.to_play(cast.stage).get(), cast.orcs)
    cup = c.add(cast, "Mug", "cup", [cast.orcs, cast.humans])
    final = Game(c.to_play(cup.stages.get()).get()).kick_off().whistle()
    final.answer("shoot_out", "home").finish()
    reader = client_for(None)
    only = {"competition": cup.pk}
    for url in (
        cast.url("league"),
        cast.url("fixtures"),
        cast.url("team", cast.orcs.pk),
        cast.url("calendar_feed"),
    ):
        whole, narrowed = (reader.get(url, query).text.lower() for query in ({}, only))
        assert "round 1" in whole and "round 1" not in narrowed and "final" in narrowed, url
    assert "Mug, final" in reader.get(cast.url("match", final.fixture.pk)).text
    feed = reader.get(cast.url("atom_feed"), only).text
    assert feed.count("<entry>") == 1 and "Mug, final" in feed
    figures = reader.get(cast.url("statistics"), only | {"season": 1}).context["page"]()
    assert {(row["n_played"], row["n_touchdowns"]) for row in figures} == {(1, 0)}
    assert "Won in a shoot-out" in reader.get(cast.url("competition", cup.pk)).text

    listed = reader.get(f"{API}/competitions").json()
    assert [
        (e["name"], e["season"], e["is_main"], e["stages"][0]["kind"]) for e in listed["items"]
    ] == [
        ("League", 1, True, "round_robin"),
        ("Mug", 1, False, "knock_out"),
    ]
    assert listed["items"][1]["champion"]["id"] == final.fixture.home_id
    for path in ("fixtures", "matches"):
        [match] = reader.get(f"{API}/{path}", only).json()["items"]
        assert (match["kind"], match["label"], match["competition"]) == ("playoff", "Final", cup.pk)
    assert reader.get(f"{API}/standings", only).json()["items"] == []
    assert reader.get(f"{API}/standings", {"competition": cast.competition.pk}).json()["count"] == 2
    teams = reader.get(f"{API}/statistics/teams", only).json()["items"]
    assert {each["figures"]["played"] for each in teams} == {1}


def test_a_cup_keeps_its_rules_and_its_winners_from_season_to_season(cast):
    rule = 'name = "Fee"\nwhen = "after"\nwho = "both"\nthen = [{ gold = 10_000 }]'
    add_pack(cast, f'[[competition]]\nname = "Mug"\n[[competition.rule]]\n{rule}')
    for _ in range(2):
        cast.start_season()
        cast.match().finish()
        cup = c.add(cast, "mug", "cup", [cast.orcs, cast.humans])
        cast.win(c.to_play(cup.stages.get()).get(), cast.humans)
        cast.close_season()
    assert len(rows(cast.orcs, "Fee")) == 2
    page = client_for(None).get(cast.url("competition", cup.pk)).text
    assert "Season 1" in page.split("Winners in other seasons")[1]


def test_terms_are_saved_from_their_page_and_played(cast, boss):
    cast.start_season()
    url = cast.url("manage_competition", cast.competition.pk)
    deadline = cast.league.today() - timedelta(days=1)
    terms = {"star_player_points": False, "winnings": "none", "fan_factor": False}
    terms |= {"neutral": True, "overtime": True, "win_points": 0}
    cast.send_action(url, "terms", **terms, deadline=deadline)
    assert cast.competition.stored_terms == terms
    assert "is overdue" in boss.get(cast.url("inbox")).text
    fixture = c.to_play(cast.stage).get()
    assert fixture.neutral and "No winnings." in boss.get(cast.url("match", fixture.pk)).text
    paper = boss.get(cast.url("quick_report", fixture.pk)).text
    assert "Winnings for" not in paper and "MVP for" not in paper
    game = Game(fixture).kick_off().score("home").whistle()
    assert not {"mvp", "winnings", "fan_factor"} & set(game.due)
    game.finish()
    assert (cast.orcs.treasury, numbered(fixture.home, 1).spp) == (330_000, 0)
    assert {row.points for row in cast.table().values()} == {0}


def test_a_stage_is_planned_and_drawn_from_its_pages(cast, boss):
    c.field_of(cast, 4)
    cast.start_season()
    url = cast.url("manage_competition", cast.competition.pk)
    cast.send_action(url, "stage", name="Final four", kind="knock_out")
    stage = cast.competition.stages.last()
    edit = cast.url("edit_stage", stage.pk)
    form = boss.get(edit).context["actions"][0].form
    cast.send_action(
        edit, "plan", **{f.name: f.value() for f in form if f.value()} | {"last_place": 2}
    )
    assert "6 fixtures unplayed" in boss.post(cast.url("draw_stage", stage.pk)).text
    c.play_out(cast, cast.stage)
    assert "the teams are known" in boss.get(cast.url("inbox")).text
    assert "it takes: <b>Orcs, Humans" in boss.get(cast.url("draw_stage", stage.pk)).text
    boss.post(cast.url("draw_stage", stage.pk))
    assert (cast.stage.status, stage.entries.count()) == ("ended", 2)
    boss.post(cast.url("move_stage_on", stage.pk), {"scrap": ""})
    assert cast.stage.status == "running"
    with pytest.raises(Refused, match="does not come before it"):
        c.replan(
            cast,
            c.add(cast, "Other", "league").stages.first(),
            source=Competition.objects.get(name="Other").stages.last(),
        )


def test_open_play_ends_when_the_commissioner_says_and_can_be_reopened(cast, boss):
    cast.start_season(legs=0)
    c.decide(cast, c.arrange(cast.stage, cast.orcs, cast.humans), cast.humans)
    waiting = c.arrange(cast.stage, cast.orcs, cast.humans)
    url = cast.url("manage_competition", cast.competition.pk)
    assert cast.send_action(url, "end").status_code == 422
    cast.send_action(url, "end", cancel_unplayed="on")
    assert cast.competition.champion == cast.humans
    cast.send_action(url, "reopen")
    assert (cast.competition.champion, list(c.to_play(cast.stage))) == (None, [waiting])
    assert not cast.league.posts.filter(kind="notice").exists()


def test_a_limit_of_matches_a_week_bites_at_the_start_until_it_is_waived(cast):
    cast.start_season(legs=2)
    c.set_limits(cast, cast.competition, matches_a_week=1, teams_a_race=1)
    first, second = c.to_play(cast.stage)
    c.decide(cast, first)
    with pytest.raises(Refused, match="1 match a week at most"):
        Game(second)
    cast.send_action(cast.url("rule_on_fixture", second.pk), "terms", limits_are_waived="on")
    assert Game(second).match
    changes = cast.url("season_changes", 1)
    late = cast.add_team("Late")
    assert "Only 1 Human team may enter" in cast.send_action(changes, "join", team=late).text
    assert cast.send_action(changes, "join", team=late, waive="on").status_code == 302


def test_a_correction_can_draw_an_unstarted_bracket_again(cast):
    a, b, third = c.field_of(cast, 3)
    cast.start_season()
    for opponent in (b, third):
        c.decide(cast, c.between(cast.stage, a, opponent).get(), a)
    decider = c.between(cast.stage, b, third).get()
    game = cast.win(decider, b)
    start_playoffs(**c.boss(cast), competition=cast.competition, size=2, neutral_final=False)
    side = "home" if decider.home == third else "away"
    game.open_draft(cast.commissioner).score(side).score(side).answer_the_rest().correct("redraw")
    assert c.between(cast.competition.stages.last(), a, third).get().status == "open"
    assert (list(cast.table())[1], cast.findings()) == ("Team 3", [])


def test_reopening_a_season_reopens_only_what_its_close_ended(cast):
    cast.start_season()
    c.play_out(cast, cast.stage)
    won, unplayed = (c.add(cast, name, "cup", [cast.orcs, cast.humans]) for name in ("A", "B"))
    c.play_out(cast, won.stages.get())
    cast.close_season()
    assert [c.champion(each) for each in (cast.competition, won, unplayed)] == [
        cast.orcs,
        cast.orcs,
        None,
    ]
    reopen_season(**c.boss(cast), season=cast.season)
    assert [c.champion(each) for each in (cast.competition, won)] == [None, cast.orcs]
    assert (
        c.to_play(unplayed.stages.get()).count()
        == cast.league.posts.filter(title__contains="champ").count()
        == 1
    )


def test_an_unfinished_knock_out_has_no_champion(cast):
    teams = c.field_of(cast, 4)
    cast.start_season()
    cup = c.add(cast, "Cup", "cup", teams)
    semi_final = c.to_play(cup.stages.get()).first()
    c.decide(cast, semi_final, semi_final.home)
    cast.close_season()
    assert c.champion(cup) is None


def test_a_warm_up_that_comes_first_is_not_the_league(cast, boss):
    warm_up = c.add(cast, "Warm-up", "warm_up", [cast.orcs, cast.humans])
    boss.post(cast.url("start_season", 1))
    assert "League has no draw yet" in boss.get(cast.url("inbox")).text
    c.draw_it(cast, cast.stage, [cast.orcs, cast.humans])
    assert cast.competition != warm_up and cast.stage.terms(cast.league.rules).lasting_harm


def test_a_new_limit_on_entry_scraps_a_draft_that_breaks_it(cast):
    cast.start_season()
    cup = c.add(cast, "Cup", "cup", [cast.orcs, cast.humans], release=False)
    c.set_limits(cast, cup, value_cap=660_000)
    assert cup.stages.get().status == "waiting"
    assert "Orcs are worth 670k" in cast.league.acts.last().summary
    competitions.remove_competition(**c.boss(cast), competition=cup)
    assert cast.league.rules.competitions == ()


def test_a_plate_is_a_competition_of_its_own_and_takes_no_leaver(cast):
    teams = c.field_of(cast, 4)
    cast.start_season()
    with pytest.raises(Refused, match="For a plate, add a cup"):
        c.then(cast, cast.competition, "knock_out", first_place=-2)
    cup = c.add(cast, "Cup", "cup", teams, third_place=True)
    drop_out(**c.boss(cast), competition=cup, team=cast.orcs, forfeit=True)
    c.play_out(cast, cup.stages.get())
    assert cup.stages.get().fixtures.get(title="Third place").result.is_forfeit
    with pytest.raises(Refused, match="take back its title"):
        c.then(cast, cup, "swiss")
    plate = c.add(cast, "Plate", "cup", source=cup.stages.get(), first_place=-2)
    assert not c.draw_it(cast, plate.stages.get()).entries.filter(team=cast.orcs).exists()


def test_a_swiss_is_not_cut_short_by_a_later_draw_unasked(cast):
    teams = c.field_of(cast, 4)
    cast.start_season()
    swiss = c.add(cast, "Swiss", "swiss", teams)
    c.play_out(cast, swiss.stages.get())
    final = c.then(cast, swiss, "knock_out", last_place=2)
    with pytest.raises(Refused, match="has rounds to come"):
        c.draw_it(cast, final)
    assert c.draw_it(cast, final, cancel_unplayed=True).entries.count() == 2
