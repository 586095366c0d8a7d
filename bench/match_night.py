"""Many live matches at once, each polled as `static/console.js` polls it."""

import asyncio
import html
import re
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from random import Random
from time import perf_counter

import aiohttp

from bench.driver import Driver, Request, WrongAnswer, parts_held_after, sign_in
from bench.figures import percentile
from bench.league import begin_a_match, call_off, passers
from bench.plans import Plan
from matches.models import Match
from pbbl.environment import ASSETS_DIR
from pbbl.leagues.models import League, Member
from pbbl.rules.match.events import Event
from pbbl.rules.match.plays.feat import Feat

SECONDS_AN_EVENT = 5
SECONDS_TO_SEE_IT = 3
SHARE_OF_TOUCHDOWNS = 0.1
GOAL_MS = 250
LEAST_REST = 0.2

_SCRIPT = (ASSETS_DIR / "static" / "console.js").read_text()
POLLING, WATCHING = (
    (route, int(re.findall(rf"{name} = (\d+)", _SCRIPT)[0]) / 1_000)
    for route, name in (("poll_match", "POLL_MS"), ("watch_match", "WATCH_MS"))
)


@dataclass
class Screen:
    member: Member | None
    page: str
    poll: str
    every: float  # Seconds from one request to the next poll.
    starts_at: float
    parts_held: str = ""
    taps: list[tuple[float, Request]] = field(default_factory=list)  # Each with when it is due.


def hold(driver: Driver, league: League, plan: Plan, chance: Random) -> tuple[str, list[str]]:
    """What happened, and the faults."""
    matches = [begin_a_match(league, chance, to_the_end=False) for _ in range(plan.live_matches)]
    members, wanted = list(league.members.all()), {}
    screens: dict[Match, list[Screen]] = {}
    for match in matches:
        match.refresh_from_db()
        fixture, players = match.fixture, passers(match)
        coaches = [fixture.home.coach, fixture.away.coach]
        others = [each for each in members if each not in coaches]
        page, screens[match] = league.url("match", fixture.pk), []
        for each in (*coaches, *chance.sample(others, 2), None, None):
            route, every = POLLING if each in coaches else WATCHING
            poll = f"{league.url(route, fixture.pk)}?seen={match.stamp}"
            screens[match].append(Screen(each, page, poll, every, chance.uniform(0, every)))
        wanted[match] = _feats(match.log())
        path, first = (
            league.url("log_play", fixture.pk, match.pk),
            chance.uniform(0, SECONDS_AN_EVENT),
        )
        for n in range(plan.live_seconds // SECONDS_AN_EVENT):
            kind = "touchdown" if chance.random() < SHARE_OF_TOUCHDOWNS else "completion"
            side, player = chance.choice(players)
            form = {
                "kind": kind,
                "player": f"{side}:{player}",
                "seen": match.sequence,
                "another": 1,
            }
            tap = Request(coaches[n % 2], path, form, is_htmx=True)
            screens[match][n % 2].taps.append((first + n * SECONDS_AN_EVENT, tap))
            wanted[match][kind, player] += 1
    for member in members:
        sign_in(member)

    night = _Night(driver, plan.live_seconds + SECONDS_TO_SEE_IT)
    driver.run(night.hold([screen for each in screens.values() for screen in each]))

    lost = doubled = behind = 0
    for match in matches:
        match.refresh_from_db()
        logged = _feats(match.log())
        lost += (wanted[match] - logged).total()
        doubled += (logged - wanted[match]).total()
        behind += sum(not screen.poll.endswith(match.stamp) for screen in screens[match])
    call_off(league)
    counts = {
        "errors": len(night.errors),
        "lost events": lost,
        "doubled events": doubled,
        "screens left behind": behind,
    }
    told = ", ".join(f"{count} {name}" for name, count in counts.items())
    lines = [f"\n{len(matches)} live matches for {plan.live_seconds} s: {told}."]
    for name, ms in ({"All requests": [*night.taps, *night.polls], "Taps": night.taps}).items():
        middle, slow = percentile(ms, 0.5), percentile(ms, 0.99)
        missed = " MISSED" * (slow >= GOAL_MS)
        lines.append(f"{name}: {len(ms):,}, median {middle:.1f} ms, 99th {slow:.0f} ms{missed}.")
    return "\n".join(lines), [told, *night.errors[:5]] if any(counts.values()) else []


def _feats(log: list[Event]) -> Counter[tuple[str, str | None]]:
    return Counter(
        (each.body.kind, each.body.player) for each in log if isinstance(each.body, Feat)
    )


class _Night:
    def __init__(self, driver: Driver, seconds: float) -> None:
        self._driver, self._seconds = driver, seconds
        self.taps: list[float] = []
        self.polls: list[float] = []
        self.errors: list[str] = []

    async def hold(self, screens: list[Screen]) -> None:
        async with AsyncExitStack() as stack:
            lines = [
                await stack.enter_async_context(self._driver.new_connection()) for _ in screens
            ]
            for screen, line in zip(screens, lines, strict=True):  # Untimed: the matches are on.
                page = await self._driver.send(Request(screen.member, screen.page), line)
                screen.parts_held = parts_held_after(page.text)
            self._began = perf_counter()
            await asyncio.gather(*map(self._follow, screens, lines))

    @property
    def _now(self) -> float:
        return perf_counter() - self._began

    async def _follow(self, screen: Screen, own: aiohttp.ClientSession) -> None:
        """One request at a time, and a tap does not wait for the next poll."""
        poll_at, is_last = screen.starts_at, False
        while screen.taps or not is_last:
            is_a_tap = bool(screen.taps) and screen.taps[0][0] <= poll_at
            poll = Request(screen.member, screen.poll, is_htmx=True, expects=(200, 204))
            due, request = screen.taps.pop(0) if is_a_tap else (poll_at, poll)
            await asyncio.sleep(due - self._now)
            is_last = self._now + screen.every > self._seconds
            try:
                answer = await self._driver.send(
                    replace(request, parts_held=screen.parts_held), own
                )
            except (WrongAnswer, aiohttp.ClientError) as error:
                self.errors.append(repr(error))
            else:
                (self.taps if is_a_tap else self.polls).append(answer.ms)
                if found := re.search(r'data-poll="(.*?)"', answer.text):
                    screen.poll = html.unescape(found[1])
                    screen.parts_held = parts_held_after(answer.text, screen.parts_held)
            poll_at = max(due + screen.every, self._now + LEAST_REST)
