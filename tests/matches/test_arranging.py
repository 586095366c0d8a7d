"""Agreeing a time, and all who must then be told."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest
from django.utils import timezone

from matches.arranging import arrangement_of, usual_nights
from matches.services import arranging
from matches.services.fixtures import cancel_fixture
from pbbl.competition.reminders import remind_coaches
from pbbl.core.refusals import Forbidden, Refused
from pbbl.leagues.models import League
from pbbl.leagues.services.members import set_contact
from tests.support.cast import Game, as_, client_for, in_days

PLACE = "12 Secret Lane"


@pytest.fixture
def fixture(cast):
    return cast.fixture()


def offer(team, fixture, *times, seen=0, place=PLACE):
    arranging.offer_times(**as_(team.coach), fixture=fixture, times=times, place=place, seen=seen)
    return fixture.times.latest("id")


def agree(fixture, when):
    offered = offer(fixture.home, fixture, when, seen=10**9)
    arranging.accept_time(**as_(fixture.away.coach), time=offered)
    return offered


def standing(cast, fixture):
    return arrangement_of(fixture, cast.league)


def told(team):
    return [each.text for each in team.coach.notifications.filter(kind="time").order_by("id")]


def at(monkeypatch, moment):
    monkeypatch.setattr(timezone, "now", lambda: moment)


def test_one_of_several_offers_is_accepted_and_the_rest_end(cast, fixture):
    last = offer(cast.orcs, fixture, in_days(2), in_days(3))
    assert "Orcs offer to play Humans" in told(cast.humans)[-1]
    assert "Orcs offer a time" in client_for(cast.humans.coach).get(cast.url("league")).text
    arranging.accept_time(**as_(cast.humans.coach), time=last)
    assert (standing(cast, fixture).agreed, standing(cast, fixture).offers) == (last, [])
    when = cast.league.time_in_words(last.starts_at)
    assert f"is on for {when}" in told(cast.orcs)[-1]
    for team in (cast.orcs, cast.humans):
        assert f"{when}: Orcs v Humans" in client_for(team.coach).get(cast.url("league")).text
    assert last.starts_at.isoformat() in client_for(None).get(cast.url("league")).text


def test_offers_that_cross_both_stand_and_either_can_be_accepted(cast, fixture):
    first = offer(cast.orcs, fixture, in_days(2))
    second = offer(cast.humans, fixture, in_days(3))
    assert standing(cast, fixture).offers == [first, second]
    arranging.accept_time(**as_(cast.humans.coach), time=first)
    with pytest.raises(Refused, match="no longer on offer"):
        arranging.accept_time(**as_(cast.orcs.coach), time=second)
    assert standing(cast, fixture).agreed == first


def test_offers_that_cross_on_one_time_agree_it(cast, fixture):
    first = offer(cast.orcs, fixture, in_days(2))
    offer(cast.humans, fixture, in_days(2), in_days(4))
    assert standing(cast, fixture).agreed == first


def test_a_counter_offer_replaces_the_offer_that_was_seen(cast, fixture):
    first = offer(cast.orcs, fixture, in_days(2))
    second = offer(cast.humans, fixture, in_days(3), seen=first.pk)
    assert standing(cast, fixture).offers == [second]


def test_a_withdrawn_offer_cannot_be_accepted_nor_can_ones_own(cast, fixture):
    offered = offer(cast.orcs, fixture, in_days(2))
    with pytest.raises(Refused, match="your own offer"):
        arranging.accept_time(**as_(cast.orcs.coach), time=offered)
    with pytest.raises(Forbidden):
        arranging.accept_time(**as_(cast.add_member("bystander")), time=offered)
    arranging.drop_offers(**as_(cast.orcs.coach), fixture=fixture, team=cast.orcs, seen=offered.pk)
    with pytest.raises(Refused, match="no longer on offer"):
        arranging.accept_time(**as_(cast.humans.coach), time=offered)


def test_an_agreed_time_stands_until_a_move_is_accepted(cast, fixture):
    agreed = agree(fixture, in_days(2))
    moved = offer(cast.humans, fixture, in_days(5))
    assert standing(cast, fixture).agreed == agreed
    arranging.accept_time(**as_(cast.orcs.coach), time=moved)
    with pytest.raises(Refused, match="moved or called off already"):
        arranging.call_off_time(**as_(cast.humans.coach), time=agreed)
    arranging.call_off_time(**as_(cast.humans.coach), time=moved)
    assert "Humans have called off" in told(cast.orcs)[-1]


def test_the_history_tells_a_time_that_was_set_from_one_that_was_accepted(cast, fixture):
    arranging.offer_times(**as_(cast.commissioner), fixture=fixture, times=[in_days(2)], place="")
    agree(fixture, in_days(3))
    first, _, last = (step.text for step in fixture.arranging_steps.order_by("id"))
    assert first.endswith("Set by the commissioner, with no offer.")
    assert last.endswith("Accepted by Humans.")


def test_a_coach_who_only_refuses_is_the_one_who_holds_it_up(cast, fixture):
    seen = offer(cast.orcs, fixture, in_days(2)).pk
    arranging.drop_offers(**as_(cast.humans.coach), fixture=fixture, team=cast.orcs, seen=seen)
    assert standing(cast, fixture).waiting_on == [cast.humans]
    overview = client_for(cast.commissioner).get(cast.url("match_times")).text
    assert "Humans have never offered one" in overview


def test_an_offer_whose_hour_has_passed_cannot_be_accepted(cast, fixture, monkeypatch):
    offered = offer(cast.orcs, fixture, in_days(2, hour=10))
    at(monkeypatch, offered.starts_at + timedelta(hours=1))
    with pytest.raises(Refused, match="no longer on offer"):
        arranging.accept_time(**as_(cast.humans.coach), time=offered)


def test_a_time_that_clashes_with_another_match_is_marked(cast, fixture):
    agree(cast.fixture(cast.orcs, cast.add_team("Elves")), in_days(2))
    offer(cast.humans, fixture, in_days(2, hour=20), in_days(3))
    page = client_for(cast.orcs.coach).get(cast.url("match", fixture.pk)).text
    assert page.count("Clashes with another match") == 1


def test_a_cancelled_fixture_loses_its_time_and_both_are_told(cast, fixture):
    agree(fixture, in_days(2))
    cancel_fixture(**as_(cast.commissioner), fixture=fixture)
    assert all("no longer play" in told(team)[-1] for team in (cast.orcs, cast.humans))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Tick or enter a time"),
        ("2020-01-01T19:00", "has passed"),
        ("2190-01-01T19:00", "a year ahead at most"),
        ("next week", "both the day and the time"),
        ("2027-03-28T01:30", "The clocks change"),
    ],
)
def test_a_bad_time_is_refused_with_its_cause(cast, fixture, typed, cause):
    League.objects.update(time_zone="Europe/London")
    sent = {"times": typed, "place": PLACE, "seen": 0}
    answer = client_for(cast.orcs.coach).post(cast.url("offer_times", fixture.pk), sent)
    assert answer.status_code == 422 and cause in answer.text and PLACE in answer.text


def event_of(cast, fixture):
    feed = icalendar.Calendar.from_ical(client_for(None).get(cast.url("calendar_feed")).content)
    [event] = [each for each in feed.events if f"fixture-{fixture.pk}@" in each["uid"]]
    return event


def test_a_move_across_a_change_of_the_clocks_updates_the_one_event(cast, fixture, monkeypatch):
    at(monkeypatch, datetime(2027, 3, 20, tzinfo=UTC))
    League.objects.update(time_zone="Europe/London", usual_day=1, usual_time=time(19, 30))
    winter, summer, _ = usual_nights(cast.league, None)
    agree(fixture, winter)
    first = event_of(cast, fixture)
    agree(fixture, summer)
    moved = event_of(cast, fixture)
    assert first.start == datetime(2027, 3, 23, 19, 30, tzinfo=UTC)
    assert moved.start == datetime(2027, 3, 30, 18, 30, tzinfo=UTC)
    assert moved["uid"] == first["uid"] and moved["sequence"] > first["sequence"]


def test_the_nights_that_are_suggested_lead_up_to_the_deadline(cast, monkeypatch):
    at(monkeypatch, datetime(2027, 1, 1, tzinfo=UTC))
    League.objects.update(usual_day=1, usual_time=time(19))
    nights = usual_nights(cast.league, date(2027, 2, 3))
    assert [each.date().isoformat() for each in nights] == [
        "2027-01-19",
        "2027-01-26",
        "2027-02-02",
    ]


def test_both_coaches_are_reminded_once_on_the_day_before(cast, fixture, monkeypatch):
    starts = in_days(5).astimezone(ZoneInfo("UTC"))
    agree(fixture, starts)
    for days_before, reminders in ((2, 0), (1, 1), (1, 1), (0.1, 1)):
        at(monkeypatch, starts - timedelta(days=days_before))
        remind_coaches(cast.league)
        for team in (cast.orcs, cast.humans):
            assert sum("A reminder" in text for text in told(team)) == reminders


def test_only_members_see_the_place_and_how_to_reach_a_coach(cast, fixture):
    agree(fixture, in_days(2))
    set_contact(**as_(cast.orcs.coach), member=cast.orcs.coach, contact="0700 900123")
    his = client_for(cast.humans.coach).get(cast.url("match", fixture.pk)).text
    assert PLACE in his and "0700 900123" in his
    pages = [cast.url(name) for name in ("league", "fixtures", "atom_feed", "calendar_feed")]
    pages += [cast.url("match", fixture.pk), cast.url("team", cast.orcs.pk)]
    pages += [f"/api/v1/leagues/test{path}" for path in ("", "/fixtures", "/teams")]
    for reader in (None, cast.stranger):
        for address in pages:
            answer = client_for(reader).get(address)
            assert answer.status_code == 200, address
            assert PLACE not in answer.text and "900123" not in answer.text


def test_the_commissioner_sees_who_holds_it_up_and_nudges_them_once_a_day(cast, fixture):
    offer(cast.orcs, fixture, in_days(2))
    boss = client_for(cast.commissioner)
    overview = boss.get(cast.url("match_times")).text
    assert "Orcs offered 1 time" in overview and "Neither team has offered" in overview
    for _ in range(2):
        boss.post(cast.url("nudge_coaches"), {"fixtures": fixture.pk})
    assert sum("commissioner asks" in text for text in told(cast.humans)) == 1
    assert told(cast.orcs) == []
    ruling = boss.get(cast.url("rule_on_fixture", fixture.pk)).text
    assert "Orcs offer to play Humans" in ruling and "The commissioner nudged Humans" in ruling


def test_matches_opens_at_the_current_round_with_ones_own_fixture_first(cast):
    for name in ("Elves", "Dwarfs"):
        cast.add_team(name)
    cast.start_season()
    for played in cast.season.fixtures.filter(round=1):
        Game(played).kick_off().finish()
    page = client_for(cast.orcs.coach).get(cast.url("fixtures")).text
    assert page.index("Your next match") < page.index("<h2>Round 2")
    assert "<h2>Round 1" not in page
