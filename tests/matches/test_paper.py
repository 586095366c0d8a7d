"""The quick report and the match sheet."""

from io import BytesIO

import pytest
from django.contrib.messages import get_messages
from pypdf import PdfReader

from matches.models import Match, Result
from pbbl.rules.stadiums.ground import Pitch
from pbbl.rules.teams.effects import AssetChanged, Renamed
from tests.support.cast import Game, client_for, ground, numbered
from tests.support.playoffs import a_final
from tests.support.values import K

NIL_NIL = {
    "seen": 0,
    "stated_weather-home": "unknown",
    **{f"{side}-score": 0 for side in ("home", "away")},
    **{f"{rule}-{side}": "here" for rule in ("mvp", "fan_factor") for side in ("home", "away")},
    **{f"{rule}-home": "here" for rule in ("cut", "track", "tending")},
    "winnings-home": "50k",
    "winnings-away": "30",
}

A_FATAL_FALL = {"harm": "dead", "player": "1", "cause": "fall"}


def send(cast, fixture, **fields):
    form = NIL_NIL | {name.replace("__", "-"): value for name, value in fields.items()}
    return client_for(cast.orcs.coach).post(cast.url("quick_report", fixture.pk), form)


def test_a_quick_report_takes_totals_and_writes_the_same_log(cast):
    cast.alter(cast.humans, AssetChanged("fan_factor", 5))
    fixture, mvp = cast.fixture(), numbered(cast.orcs, 9)
    response = send(
        cast,
        fixture,
        stated_weather__home="rainy-4",
        gate__home="23,000",
        spent__home="50",
        home__score=3,
        home__touchdown="7, 7",
        home__field_goal="2",
        away__score=1,
        away__touchdown="4",
        away__completion="3 3.5",
        away__hurt0__harm="dead",
        away__hurt0__player="4",
        away__hurt0__by="1",
        away__hurt1__harm="badly_hurt",
        away__hurt1__by="1",
        mvp__home=mvp.key,
        fan_factor__away="-1",
        cut__home=5,
        track__home="wet",
        tending__home=1,
    )
    assert response.status_code == 302
    game = Game(fixture)
    assert game.state.can_be_confirmed
    result = game.finish().fixture.result
    assert (result.home_score, result.away_score, result.gate) == (3, 1, 23_000)
    assert [numbered(cast.orcs, n).spp for n in (1, 2, 7, 9)] == [4, 3, 6, 5]
    assert (cast.orcs.treasury, cast.humans.treasury, cast.humans.fan_factor) == (
        330 * K,
        380 * K,
        4,
    )
    assert (cast.humans.players.get(status="dead").spp >= 3, ground(cast.orcs).pitch) == (
        True,
        Pitch(0, 3, 0, 3),
    )
    assert cast.findings() == []


def test_a_score_with_no_scorer_must_say_so_and_nothing_typed_is_lost(cast):
    fixture = cast.fixture()
    refused = send(cast, fixture, home__score=2, home__touchdown="7")
    assert "Name the rest, or tick" in refused.text and 'value="50k"' in refused.text
    assert not Match.objects.exists()
    send(cast, fixture, home__score=2, home__touchdown="7", home__unknown="on")
    result = Game(fixture).finish().fixture.result
    assert (result.gate, cast.table()["Orcs"].touchdowns) == (None, 2)
    assert sum(each.touchdowns for each in result.appearances.all()) == 1


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"home__touchdown": "14"}, "Nobody wears 14 for Orcs"),
        ({"home__touchdown": "Bob"}, "shirt numbers only"),
        ({"home__touchdown": "1"}, "The scorers add up to 1"),
        ({"away__hurt0__harm": "dead", "away__hurt0__by": "1"}, "Say who was hurt"),
        ({"away__hurt0__harm": "dead", "away__hurt0__player": "1"}, "Say who threw the block"),
        ({"away__hurt0__player": "1"}, "Choose the result"),
        ({"gate__home": "23,5"}, "whole thousands"),
        ({"winnings__away": ""}, "Fill this in"),
        ({"spent__home": "900k"}, "From 0k to 330k"),
        (
            {"home__score": 1, "home__unknown": "on", "fan_factor__away": "1"},
            "It can be: No change, Down 1",
        ),
        ({"winnings__home": "45"}, "in steps of 10k"),
        (
            {"home__score": 1, "home__unknown": "on", "winnings__away": "200k"},
            "Winnings for Humans</a>: This result pays 80k at most.",
        ),
        (
            {f"away__hurt{n}__{box}": v for n in (0, 1) for box, v in A_FATAL_FALL.items()},
            'id_away-hurt1-harm">Casualties to Humans, Result</a>: ',
        ),
        (
            {"home__hurt0__harm": "healed", "home__hurt0__player": 1, "home__hurt0__cause": "fall"},
            "He does not have Regeneration",
        ),
        ({"seen": 3}, "More has been logged"),
    ],
)
def test_a_slip_is_named_and_starts_nothing(cast, fields, message):
    cast.alter(cast.humans, AssetChanged("fan_factor", 5))
    response = send(cast, cast.fixture(), **fields)
    assert (response.status_code, message in response.text, Match.objects.count()) == (422, True, 0)


def test_a_stand_must_be_accounted_for_after_five_touchdowns(cast):
    cast.set_ground(cast.orcs, "not-so-grandstand", "terracing")
    fixture = cast.fixture()
    send(cast, fixture, home__score=5, home__unknown="on")
    game = Game(fixture)
    assert game.due == ["stated_stand"]
    game.answer("stated_stand", "home").finish()
    assert ([debt.amount for debt in ground(cast.orcs).debts], cast.orcs.fan_factor) == (
        [20 * K],
        0,
    )


def test_a_live_match_can_be_finished_by_quick_report(cast):
    game = (
        cast.match().answer("fans", 9, "home").answer("fans", 4, "away").kick_off().score("away", 2)
    )
    page = client_for(game.coach).get(cast.url("quick_report", game.fixture.pk)).text
    assert "scores a touchdown for Humans" in page and "The gate" not in page
    send(
        cast, game.fixture, seen=game.sequence, away__score=1, home__score=2, home__touchdown="1 1"
    )
    result = game.finish().fixture.result
    assert (result.away_score, result.gate, "from behind" in result.headline) == (1, 13_000, False)


def test_the_groundskeeper_works_where_the_report_says(cast):
    fixture = cast.fixture()
    send(cast, fixture, cut__home=6, track__home="icy", tending__home=2)
    Game(fixture).finish()
    assert ground(cast.orcs).pitch == Pitch(cut=4)


def test_a_second_quick_report_is_refused(cast):
    fixture = cast.fixture()
    send(cast, fixture)
    assert (
        "has been reported already" in send(cast, fixture, seen=Match.objects.get().sequence).text
    )


def test_a_team_that_gave_up_hands_over_its_winnings(cast):
    fixture = cast.fixture()
    send(cast, fixture, conceded="away", mvp__away="", fan_factor__away="")
    Game(fixture).finish()
    assert (Result.objects.get().home_score, cast.orcs.treasury, cast.humans.treasury) == (
        2,
        410 * K,
        350 * K,
    )


def test_the_match_sheet_has_both_rosters_the_ground_and_the_forms_boxes_in_order(cast):
    cast.set_ground(cast.orcs, "not-so-grandstand", "stream")
    odd = "D'Örk **Łś** <b>{nb}"
    cast.alter(cast.orcs, Renamed(numbered(cast.orcs, 1).key, odd, 1))
    fixture, coach = cast.fixture(), client_for(cast.orcs.coach)
    pages = PdfReader(BytesIO(coach.get(cast.url("match_sheet", fixture.pk)).content)).pages
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    for wanted in (odd, numbered(cast.humans, 11).name, "it flows to the home end", "Get the Ref"):
        assert wanted in text
    boxes = text.partition("Before kick-off")[2]
    for section in coach.get(cast.url("quick_report", fixture.pk)).context["form"]().sections:
        for field in section.fields or section.rows[0]:
            _, found, boxes = boxes.partition(field.label)
            assert found, field.label


def test_a_level_playoff_needs_its_shoot_out_and_then_keeps_all_that_was_typed(cast):
    fixture = a_final(cast)
    mvp, gold = numbered(fixture.home, 9), fixture.home.treasury
    typed = {"mvp__home": mvp.key, "fan_factor__home": "1"}
    typed |= {"home__score": 1, "home__touchdown": "1", "away__score": 1, "away__touchdown": "1"}
    refused = send(cast, fixture, **typed)
    assert "needs a winner" in refused.context["form"].errors["shoot_out-home"][0]
    assert not Match.objects.exists()
    send(cast, fixture, **typed, shoot_out__home="home")
    Game(fixture).finish()
    home = cast.team(fixture.home.name)
    assert (numbered(home, 9).spp, home.treasury, home.fan_factor) == (5, gold + 50 * K, 1)


@pytest.mark.parametrize(
    "ending", [{"home__score": 1, "home__unknown": "on"}, {"conceded": "away"}]
)
def test_a_playoff_with_a_winner_has_no_shoot_out(cast, ending):
    refused = send(cast, a_final(cast), shoot_out__home="away", **ending)
    assert "There is no shoot-out at" in refused.text and not Match.objects.exists()


@pytest.mark.parametrize(
    ("fields", "box", "message"),
    [
        ({"conceded": "away", "mvp__away": "unknown"}, "mvp-away", "they have no MVP"),
        ({"conceded": "away", "fan_factor__away": "0"}, "fan_factor-away", "only be: Down 1"),
        ({"fan_factor__home": "-1"}, "fan_factor-home", "only be: Up 1"),
        ({"home__hurt0__cause": "foul"}, "home-hurt0-harm", "Choose the result"),
        (
            {"home__hurt0__harm": "badly_hurt", "home__hurt0__cause": "fall", "home__hurt0__by": 2},
            "home-hurt0-by",
            "credits no opponent",
        ),
        ({"stated_stand__home__1": "away"}, "__all__", "no box now for “away”"),
    ],
)
def test_what_the_match_cannot_use_is_refused_at_its_box(cast, fields, box, message):
    errors = send(cast, cast.fixture(), **fields).context["form"].errors
    assert (list(errors), message in errors[box][0]) == ([box], True)
    assert not Match.objects.exists()


@pytest.mark.parametrize(("harm", "message"), [("", "Choose the result"), ("healed", "heals both")])
def test_a_second_result_for_decay_needs_a_first(cast, harm, message):
    fixture = cast.fixture(away=cast.add_team("Rotters", "nurgle"))
    row = {"away__hurt0__harm": harm, "away__hurt0__decay": "dead"}
    if harm:
        row |= {"away__hurt0__player": 1, "away__hurt0__by": 1}
    assert message in send(cast, fixture, **row).text


def test_what_could_change_nothing_is_taken_and_named(cast):
    fixture = cast.fixture()
    response = send(cast, fixture, fan_factor__home="1", cut__home=1, tending__home=4)
    [told] = get_messages(response.wsgi_request)
    assert str(told).endswith("outcome: Fan Factor of Orcs; The groundskeeper's die.")
    assert Game(fixture).state.can_be_confirmed


def test_a_report_sent_after_the_whistle_was_undone_replaces_the_earlier_answers(cast):
    fixture = cast.fixture()
    send(cast, fixture, mvp__home=numbered(cast.orcs, 1).key)
    game = Game(fixture)
    drawn = game.event("mvp", 1)
    game.undo("final_whistle")
    send(cast, fixture, seen=game.sequence, mvp__home=numbered(cast.orcs, 2).key, winnings__home=70)
    assert game.event("mvp", 1) == drawn
    game.finish()
    assert [numbered(cast.orcs, n).spp for n in (1, 2)] == [0, 5]
    assert (cast.orcs.treasury, cast.findings()) == (400 * K, [])
