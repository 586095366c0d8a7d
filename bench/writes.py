"""What changes a league: an event, a confirmation, a correction and a season's close."""

import time
from collections.abc import Iterator
from itertools import cycle, islice
from random import Random
from uuid import uuid4

from bench.driver import Driver, Request, count_queries, parts_held_after, sign_in
from bench.figures import Row, Timing
from bench.league import begin_a_match, call_off, passers
from bench.plans import Plan
from matches.models import Match
from matches.services.correcting import open_draft
from matches.services.events import log_plays
from matches.services.settling import confirm_match
from pbbl.competition.services.closing import reopen_season
from pbbl.competition.services.corrections import plan_for
from pbbl.leagues import dice
from pbbl.leagues.models import League, Member, Season
from pbbl.leagues.services.office import change_rules
from pbbl.rules.house.examples import examples_for
from pbbl.rules.house.grammar import IN_A_MATCH
from pbbl.rules.match.events import FinalWhistle
from pbbl.rules.match.plays.feat import Feat
from pbbl.rules.sides import SIDES

EVENTS_SO_FAR = 150
HOUSE_RULES = 50
MOST_SLOWING = 1.2  # Of a tap, by those rules.
CLOSES = 3


def rows(driver: Driver, league: League, plan: Plan, chance: Random) -> Iterator[Row]:
    boss = league.members.get(is_commissioner=True)
    plain_tap, *polls = _in_a_long_match(driver, league, plan)
    call_off(league)
    yield plain_tap
    yield _under_house_rules(driver, league, plan, plain_tap.timing)
    yield from polls
    yield _confirming(driver, league, plan, chance)
    yield _correcting(driver, boss, plan)
    yield _closing(driver, boss)


def _taps(driver: Driver, league: League, plan: Plan) -> tuple[Match, Timing]:
    """Times taps in a long match, which is the same one each time."""
    with dice.seeded(3) as chance:
        match = begin_a_match(league, chance, to_the_end=False)
    coach, players = match.fixture.home.coach, cycle(passers(match))
    more = islice(players, EVENTS_SO_FAR - match.sequence)
    plays = {uuid4(): Feat("completion", side, player) for side, player in more}
    log_plays(by=coach, key=uuid4(), match=match, plays=plays)
    path = league.url("log_play", match.fixture_id, match.pk)

    sign_in(coach)
    poll_address = league.url("poll_match", match.fixture_id) + "?seen=old"

    def tap() -> Request:
        match.refresh_from_db()
        shown = driver.run(driver.send(Request(coach, poll_address, is_htmx=True))).text
        form = {"kind": "completion", "player": ":".join(next(players)), "seen": match.sequence}
        return Request(coach, path, form, is_htmx=True, parts_held=parts_held_after(shown))

    return match, driver.time(tap, plan.writes)


def _under_house_rules(driver: Driver, league: League, plan: Plan, plain: Timing) -> Row:
    """With the editor's examples for a match, over and over, as the league's rules."""
    boss = league.members.get(is_commissioner=True)
    examples = examples_for("league", league.rules).values()
    in_a_match = cycle(rule for rule in examples if rule.when in IN_A_MATCH)
    own = tuple(
        rule.but(name=f"Rule {n}") for n, rule in zip(range(HOUSE_RULES), in_a_match, strict=False)
    )
    change_rules(by=boss, key=uuid4(), changes={"league_rules": own})
    _, timing = _taps(driver, league, plan)
    call_off(league)
    change_rules(by=boss, key=uuid4(), changes={"league_rules": ()})
    name = f"The same tap, under {HOUSE_RULES} house rules"
    return Row(name, "coach", timing, goal_ratio=round(plain.ratio * MOST_SLOWING, 1))


def _in_a_long_match(driver: Driver, league: League, plan: Plan) -> Iterator[Row]:
    match, timing = _taps(driver, league, plan)
    coach = match.fixture.home.coach
    yield Row(f"Log an event, {EVENTS_SO_FAR} in", "coach", timing, goal=25, goal_ratio=12)
    match.refresh_from_db()
    address = f"{league.url('poll_match', match.fixture_id)}?seen={match.stamp}"
    for who, member, goal in (("coach", coach, 3), ("visitor", None, None)):
        poll = Request(member, address, is_htmx=True, expects=(204,))
        timing = driver.time(lambda poll=poll: poll, plan.reads)  # type: ignore[misc]
        busy = driver.per_second(poll, plan.busy_seconds)
        yield Row("Poll, nothing new", who, timing, per_second=busy, goal=goal)


def _confirming(driver: Driver, league: League, plan: Plan, chance: Random) -> Row:
    signed = []

    def second_signature() -> Request:
        match = begin_a_match(league, chance, to_the_end=True)
        fixture = match.fixture
        confirm_match(by=fixture.home.coach, key=uuid4(), match=match, sequence=match.sequence)
        signed.append(match.pk)
        path = league.url("confirm_match", fixture.pk, match.pk)
        return Request(fixture.away.coach, path, {"sequence": match.sequence}, is_htmx=True)

    timing = driver.time(second_signature, plan.writes)
    assert not Match.objects.filter(pk__in=signed).exclude(status=Match.Status.SETTLED)
    return Row("Confirm a match", "coach", timing, goal=90)


def _correcting(driver: Driver, boss: Member, plan: Plan) -> Row:
    """The oldest matches, which have the most history to fold again."""
    league = boss.league
    oldest = iter(list(Match.objects.order_by("id").values_list("id", flat=True)))

    def forgotten_pass() -> Request:
        match = Match.objects.get(pk=next(oldest))
        open_draft(by=boss, key=uuid4(), match=match)
        whistle = next(each.id for each in match.log() if isinstance(each.body, FinalWhistle))
        plays = {uuid4(): Feat("completion", *passers(match)[0])}
        log_plays(by=boss, key=uuid4(), match=match, plays=plays, before=whistle)
        match.refresh_from_db()
        teams = {side: match.fixture.team(side) for side in SIDES}
        change = plan_for(match, teams, league.rules, voiding=False)
        form = {clash.key: next(iter(clash.remedies)) for clash in change.clashes}
        form |= {"shown": change.fingerprint, "reason": "A forgotten pass."}
        path = league.url("review_correction", match.fixture_id, match.pk)
        return Request(boss, path, form, expects=(302,))

    return Row(
        "Correct an old match", "commissioner", driver.time(forgotten_pass, plan.writes // 2)
    )


def _closing(driver: Driver, boss: Member) -> Row:
    """From the button to the last job. The queries are the button's alone."""
    season = boss.league.current_season()
    path, times = boss.league.url("close_season", season.number), []
    trivial = driver.trivial_ms(50)

    def press() -> Request:
        return Request(boss, path, {"unplayed": "cancel"}, expects=(302,))

    def wait() -> None:
        while not Season.objects.filter(pk=season.pk, status=Season.Status.CLOSED).exists():
            time.sleep(0.02)

    for _ in range(CLOSES):
        started = time.perf_counter()
        driver.run(driver.send(press()))
        wait()
        times.append((time.perf_counter() - started) * 1_000)
        reopen_season(by=boss, key=uuid4(), season=season)
        trivial += driver.trivial_ms(50)
    queries = count_queries(press())
    return Row("Close a season", "commissioner", Timing(times, trivial, queries, 0))
