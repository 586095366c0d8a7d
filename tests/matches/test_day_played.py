"""A match is dated by the day on which it was played, not that on which it was entered."""

from datetime import date, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from matches.models import Fixture, Match, Result
from matches.services.talk import add_comment
from pbbl.leagues.models import League
from pbbl.press.models import Post
from pbbl.rules.match.plays.note import Note
from pbbl.site.statistics.ratings import rated
from tests.matches.test_paper import send
from tests.support.cast import Game, as_, client_for, make_improvements


def played(cast, day, winner="home", fixture=None):
    fixture = fixture or cast.fixture()
    for team in (cast.orcs, cast.humans):
        make_improvements(team)
    score = {f"{winner}__score": 1, f"{winner}__unknown": "on"}
    assert send(cast, fixture, played_on=day, **score).status_code == 302
    return Game(fixture).finish()


def day_of(game):
    result = Result.objects.get(fixture=game.fixture)
    return timezone.localdate(result.at, ZoneInfo(game.fixture.season.league.time_zone))


def set_the_day(cast, game, day):
    url = cast.url("log_play", game.fixture.pk, game.match.pk)
    return client_for(game.coach).post(url, {"kind": "played_on", "day": day})


@pytest.mark.parametrize("zone", ["UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_the_report_the_lists_and_the_feeds_have_that_day(cast, zone):
    League.objects.update(time_zone=zone)
    game, reader = played(cast, "2025-03-04"), client_for(None)
    assert "Tuesday 4 March 2025" in reader.get(cast.url("match", game.fixture.pk)).text
    assert "· 4 March" in reader.get(cast.url("league")).text
    assert "Report · 4 March 2025" in reader.get(cast.url("news")).text
    assert "DTSTART;VALUE=DATE:20250304" in reader.get(cast.url("calendar_feed")).text
    assert Post.objects.get(kind="report").at == Result.objects.get().at
    assert cast.findings() == []


def test_ratings_follow_the_days_and_not_the_order_of_entry(cast):
    played(cast, "2025-03-11", "home")
    played(cast, "2025-03-04", "away")
    orcs, _ = rated(cast.league, by_coach=False)
    assert (orcs.subject.name, orcs.change > 0) == ("Orcs", True)


def test_two_matches_of_one_day_keep_their_order_through_a_correction(cast):
    first, second = played(cast, "2025-03-04"), played(cast, "2025-03-04", "away")
    first.open_draft(cast.commissioner).log(Note("It rained.")).correct()
    in_order = Result.objects.order_by("at", "id").values_list("fixture", flat=True)
    assert list(in_order) == [first.fixture.pk, second.fixture.pk]


def test_the_form_starts_at_today_and_refuses_tomorrow(cast):
    League.objects.update(time_zone="Pacific/Pago_Pago")
    fixture, today = cast.fixture(), cast.league.today()
    page = client_for(cast.orcs.coach).get(cast.url("quick_report", fixture.pk))
    assert f'name="played_on" value="{today}"' in page.text
    refused = send(cast, fixture, played_on=today + timedelta(days=1))
    assert "is in the future" in refused.text and not Match.objects.exists()
    assert day_of(played(cast, today, fixture=fixture)) == today
    assert Result.objects.get().at <= timezone.now()


def test_the_other_coach_sees_the_day_and_a_new_one_needs_confirming_again(cast):
    fixture = cast.fixture()
    send(cast, fixture, played_on="2025-03-04")
    game = Game(fixture)
    game.confirm(cast.humans.coach)
    assert "is in the future" in set_the_day(cast, game, "2199-01-01").text
    set_the_day(cast, game, "2025-03-05")
    page = client_for(cast.humans.coach).get(cast.url("match", fixture.pk)).text
    assert "played on 5 March 2025" in page and "Confirm the result" in page
    assert day_of(game.finish()) == date(2025, 3, 5)


@pytest.mark.parametrize(("days_back", "is_flagged"), [(60, False), (61, True), (7_305, True)])
def test_a_day_long_ago_is_flagged_to_both_sides_and_still_allowed(cast, days_back, is_flagged):
    fixture, day = cast.fixture(), cast.league.today() - timedelta(days=days_back)
    send(cast, fixture, played_on=day)
    for member in (cast.orcs.coach, cast.humans.coach, cast.commissioner):
        page = client_for(member).get(cast.url("match", fixture.pk)).text
        assert ("Check the day." in page) == is_flagged
    assert day_of(Game(fixture).finish()) == day


def test_a_correction_changes_the_day_or_takes_it_away(cast):
    game = played(cast, "2025-03-04").open_draft(cast.commissioner)
    set_the_day(cast, game, "2025-02-01")
    assert (True, "Played on 1 February 2025.") in game.correct().edits
    assert (day_of(game), Post.objects.get(kind="report").at.month) == (date(2025, 2, 1), 2)
    game.open_draft(cast.commissioner).undo("played_on").undo("played_on").correct()
    assert Result.objects.get().at == game.match.revisions.get(number=1).act.at
    assert cast.findings() == []


def test_a_day_that_arrives_too_late_goes_to_the_commissioner(cast):
    game = played(cast, "")
    set_the_day(cast, game, "2025-03-04")
    assert game.match.requests.get().text == "Add: Played on 4 March 2025."


def test_an_early_day_does_not_bring_back_the_talk_of_a_void_match(cast):
    game = played(cast, "")
    add_comment(**as_(cast.orcs.coach), fixture=game.fixture, text="Of the void one.")
    game.void(cast.commissioner)
    played(cast, "2025-03-04", fixture=Fixture.objects.get(pk=game.fixture.pk))
    add_comment(**as_(cast.orcs.coach), fixture=game.fixture, text="Of the new one.")
    page = client_for(None).get(cast.url("match", game.fixture.pk)).text
    assert "Of the new one." in page and "Of the void one." not in page
