"""Agreeing when a match is played: offering times, accepting one, moving it and calling it off.

`seen` is `Arrangement.newest` as the sender's page showed it. Nothing newer than that is undone.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from matches.arranging import (
    Arrangement,
    arrangement_of,
    arrangements_of,
    standing_times,
    team_that_offers,
)
from matches.models import Fixture, MatchTime
from matches.services.permissions import fresh_fixture, take_part
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import after_each_act, fresh, once_per_key, require_commissioner
from pbbl.leagues.models import Act, Season
from pbbl.press.notifications import Kind, notify_members, take_back
from pbbl.rules.words import counted, either, listed
from pbbl.teams.models import Team

MOST_TIMES = 6
MOST_STEPS_A_DAY = 30
FURTHEST_AHEAD = timedelta(days=366)

Status = MatchTime.Status
_WHY_IT_IS_OFF: dict[str, str] = {
    Fixture.Status.CANCELLED: "is cancelled",
    Fixture.Status.PLAYED: "has been given a result",
    Fixture.Status.DRAFT: "is being drawn again",
}


@once_per_key("offer_times")
def offer_times(
    act: Act, *, fixture: Fixture, times: Sequence[datetime], place: str, seen: int = 0
) -> None:
    """Offers times in place of the offers that the sender has seen. An agreed time stands.

    If the opponent has offered one of them too, at the same place, it is agreed.
    """
    arrangement = _arrangement_to_change(act, fixture)
    fixture = arrangement.fixture
    team = team_that_offers(fixture, act.by)
    _check_times(act, times)
    if team is None:
        _set_outright(act, arrangement, times, place, seen)
        return
    for offer in arrangement.offers_to(team):
        places = {offer.place.casefold(), place.casefold()} - {""}
        if offer.starts_at in times and len(places) <= 1:
            fixture.times.filter(pk=offer.pk).update(place=offer.place or place)
            _agree(act, arrangement, offer, how="Both teams offered it")
            return
    agreed = arrangement.agreed
    if agreed and agreed.place == place:
        times = [each for each in times if each != agreed.starts_at]
        if not times:
            raise Refused(f"{act.league.time_in_words(agreed.starts_at)} is agreed already.")
    fixture.times.filter(Q(team=team) | Q(pk__lte=seen), status=Status.OFFERED).update(
        status=Status.DROPPED
    )
    opponent = fixture.opponent_of(team)
    for starts_at in sorted(set(times)):
        fixture.times.create(team=team, opponent=opponent, starts_at=starts_at, place=place)
    offered = either([act.league.time_in_words(each) for each in sorted(set(times))])
    if agreed and set(times) == {agreed.starts_at}:
        _record(act, fixture, f"{team} ask to play {opponent} somewhere else on {offered}.")
    elif agreed:
        _record(act, fixture, f"{team} ask to move their match with {opponent} to {offered}.")
    else:
        _record(act, fixture, f"{team} offer to play {opponent} on {offered}.")


def _check_times(act: Act, times: Sequence[datetime]) -> None:
    if not 0 < len(set(times)) <= MOST_TIMES:
        raise Refused(f"Give at least one time, and {MOST_TIMES} at most.")
    for each in times:
        if each < timezone.now():
            raise Refused(f"{act.league.time_in_words(each)} has passed. Check the day and year.")
        if each > timezone.now() + FURTHEST_AHEAD:
            raise Refused("A time can be a year ahead at most. Check the year.")


def _set_outright(
    act: Act, arrangement: Arrangement, times: Sequence[datetime], place: str, seen: int
) -> None:
    if len(set(times)) > 1:
        raise Refused("No other coach will answer here, so give the one time that is agreed.")
    if arrangement.agreed and arrangement.agreed.pk > seen:
        when = act.league.time_in_words(arrangement.agreed.starts_at)
        raise Refused(f"{when} was agreed a moment ago. Send it again to move that.")
    fixture = arrangement.fixture
    time = fixture.times.create(
        team=fixture.home, opponent=fixture.away, starts_at=times[0], place=place, was_offered=False
    )
    _agree(act, arrangement, time, how=f"Set by {_actor_in(act, fixture)}, with no offer")


@once_per_key("accept_time")
def accept_time(act: Act, *, time: MatchTime) -> None:
    time = fresh(time)
    arrangement = _arrangement_to_change(act, time.fixture)
    if time == arrangement.agreed:
        return
    if time not in arrangement.offers:
        raise Refused(f"{act.league.time_in_words(time.starts_at)} is no longer on offer.")
    if team_that_offers(arrangement.fixture, act.by) == time.team:
        raise Refused(f"That is your own offer. It waits for {time.opponent}.")
    _agree(act, arrangement, time, how=f"Accepted by {_actor_in(act, arrangement.fixture)}")


def _actor_in(act: Act, fixture: Fixture) -> str:
    sides = fixture.sides_of(act.by)
    return fixture.team(sides[0]).name if sides else "the commissioner"


def _agree(act: Act, arrangement: Arrangement, time: MatchTime, *, how: str) -> None:
    fixture = arrangement.fixture
    fixture.times.filter(status=Status.AGREED).update(status=Status.CALLED_OFF)
    fixture.times.filter(status=Status.OFFERED).update(status=Status.DROPPED)
    fixture.times.filter(pk=time.pk).update(status=Status.AGREED)
    verb = "is on for"
    if earlier := arrangement.agreed:
        verb = "has a new place on" if earlier.starts_at == time.starts_at else "has moved to"
    _record(act, fixture, f"{fixture} {verb} {act.league.time_in_words(time.starts_at)}. {how}.")


@once_per_key("drop_offers")
def drop_offers(act: Act, *, fixture: Fixture, team: Team, seen: int) -> None:
    """Ends that team's offers. Its own coach withdraws them, and the other turns them down."""
    arrangement = _arrangement_to_change(act, fixture)
    fixture = arrangement.fixture
    offers = [each for each in arrangement.offers_by(team) if each.pk <= seen]
    if not offers:
        raise Refused("That offer had been answered or changed already. This is how things stand.")
    fixture.times.filter(pk__in=[each.pk for each in offers]).update(status=Status.DROPPED)
    times = either([act.league.time_in_words(each.starts_at) for each in offers])
    opponent = offers[0].opponent
    if team_that_offers(fixture, act.by) == opponent:
        _record(act, fixture, f"{opponent} cannot play {team} on {times}.")
    else:
        _record(act, fixture, f"The offer by {team} to play {opponent} on {times} is withdrawn.")


@once_per_key("call_off_time")
def call_off_time(act: Act, *, time: MatchTime) -> None:
    time = fresh(time)
    fixture = _arrangement_to_change(act, time.fixture).fixture
    when = act.league.time_in_words(time.starts_at)
    if time.status != Status.AGREED:
        raise Refused(f"{when} had been moved or called off already.")
    fixture.times.filter(pk=time.pk).update(status=Status.CALLED_OFF)
    sides = fixture.sides_of(act.by)
    who = f"{fixture.team(sides[0])} have" if sides else "The commissioner has"
    _record(act, fixture, f"{who} called off {when}. {fixture} needs a new time.")


@once_per_key("nudge_coaches")
def nudge_coaches(act: Act, *, fixtures: Sequence[Fixture]) -> None:
    """Asks whoever holds up each fixture to act. A fixture is nudged once a day at most."""
    require_commissioner(act)
    league = act.league
    nudged_today = Q(
        arranging_steps__is_a_nudge=True, arranging_steps__at__gte=league.start_of_today()
    )
    still_open = Fixture.objects.filter(
        pk__in=[each.pk for each in fixtures], season__league=league, status=Fixture.Status.OPEN
    )
    due = still_open.exclude(pk__in=still_open.filter(nudged_today)).order_by("id")
    arrangements = arrangements_of(list(due.select_related("home", "away")), league)
    held_up = [each for each in arrangements if each.waiting_on]
    if not held_up:
        raise Refused("Nobody needs a nudge: each has a time, or was nudged today.")
    for arrangement in held_up:
        fixture = arrangement.fixture
        wish = "answer the offer of" if arrangement.offers else "agree"
        names = listed([team.name for team in arrangement.waiting_on])
        fixture.arranging_steps.create(text=f"The commissioner nudged {names}.", is_a_nudge=True)
        text = f"The commissioner asks you to {wish} a time for {fixture}."
        _tell(act, fixture, arrangement.waiting_on, text)
    nudged = counted(len(held_up), "fixture")
    act.describe(f"Nudged the coaches of {nudged}.", league.url("fixtures"))


@cache  # Every act asks, and building the query takes longer than running it.
def _cannot_be_kept() -> QuerySet[MatchTime]:
    same_teams = Q(team=F("fixture__home"), opponent=F("fixture__away")) | Q(
        team=F("fixture__away"), opponent=F("fixture__home")
    )
    is_to_play = Q(fixture__status__in=[Fixture.Status.OPEN, Fixture.Status.LIVE])
    was_kept = Q(status=Status.AGREED, fixture__result__revision__isnull=False)
    standing = standing_times().filter(
        fixture__season__status__in=[Season.Status.RUNNING, Season.Status.CLOSING]
    )
    return standing.exclude(same_teams & (is_to_play | was_kept)).order_by("id")


@after_each_act
def end_times_that_cannot_be_kept(act: Act) -> None:
    """Ends the offers of a fixture that is over, and the time of one that will not be played."""
    for time in _cannot_be_kept().filter(fixture__season__league=act.league_id):
        was_agreed = time.status == Status.AGREED
        time.status = Status.CALLED_OFF if was_agreed else Status.DROPPED
        time.save(update_fields=["status"])
        take_back([time.team.coach_id, time.opponent.coach_id], subjects_of(time.fixture))
        if was_agreed and time.starts_at > timezone.now():
            when = act.league.time_in_words(time.starts_at)
            teams = f"{time.team} and {time.opponent}"
            why = _WHY_IT_IS_OFF.get(time.fixture.status, "has other teams now")
            text = f"{teams} no longer play on {when}: the fixture {why}."
            time.fixture.arranging_steps.create(text=text)
            _tell(act, time.fixture, [time.team, time.opponent], text)


def subjects_of(fixture: Fixture) -> str:
    """Returns how the subject of each notification about the fixture's time begins."""
    return f"time-{fixture.pk}-"


def _arrangement_to_change(act: Act, fixture: Fixture) -> Arrangement:
    fixture = fresh_fixture(fixture)
    take_part(act, fixture)
    if fixture.season.status != Season.Status.RUNNING:
        raise Refused(f"{fixture.season} is not under way.")
    if fixture.status != Fixture.Status.OPEN:
        raise Refused(f"This fixture is {fixture.status}, so it needs no time.")
    if (
        fixture.arranging_steps.filter(at__gte=act.league.start_of_today()).count()
        >= MOST_STEPS_A_DAY
    ):
        raise Refused(f"A match's time can change {MOST_STEPS_A_DAY} times a day. Try tomorrow.")
    return arrangement_of(fixture, act.league)


def _record(act: Act, fixture: Fixture, text: str) -> None:
    """Logs a step, and tells the coaches of it in place of any earlier one."""
    act.describe(text, act.league.url("match", fixture.pk))
    fixture.arranging_steps.create(text=text)
    take_back(fixture.coach_ids, subjects_of(fixture))
    _tell(act, fixture, [fixture.home, fixture.away], text)


def _tell(act: Act, fixture: Fixture, teams: Sequence[Team], text: str) -> None:
    notify_members(
        act.league,
        {team.coach_id for team in teams} - {act.by_id},
        kind=Kind.TIME,
        subject=f"{subjects_of(fixture)}{act.pk}",
        text=text,
        link=act.league.url("match", fixture.pk),
    )
