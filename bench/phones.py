"""The console on two slow phones with a poor signal, in a real browser."""

import shutil
import time
from itertools import cycle, islice
from random import Random
from statistics import median
from uuid import uuid4

from django.conf import settings
from playwright.sync_api import Browser, Page, sync_playwright

from bench.driver import sign_in
from bench.league import begin_a_match, call_off, passers
from bench.plans import Plan
from matches.models import Match
from matches.services.events import log_plays
from pbbl.leagues.models import League
from pbbl.rules.match.plays.feat import Feat
from pbbl.rules.sides import SIDES

SIGNAL = {
    "latency": 400,
    "downloadThroughput": 50_000,
    "uploadThroughput": 50_000,
    "offline": False,
}
SLOWER_CPU = 4
EVENTS = (20, 150)

# Notes, by the wall clock that both phones share, when each thing is first painted after a tap.
_WATCH = """() => {
    window.seen = {};
    const score = () => document.querySelector(".scoreboard .score").textContent;
    const [before, pending] = [score(), document.querySelector("[data-shows=sending]")];
    const painted = (name) =>
        requestAnimationFrame(() => setTimeout(() => (seen[name] ??= Date.now())));
    addEventListener("submit", () => (seen.tapped = Date.now()), { capture: true, once: true });
    window.watcher?.disconnect();
    window.watcher = new MutationObserver(() => {
        if (!pending.hidden) painted("acknowledged");
        if (score() !== before) painted("scored");
    });
    watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


def report(url: str, league: League, plan: Plan, chance: Random) -> str:
    """Returns the lines that say what was measured."""
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if program is None:
        return "\nThe phones were not measured: Chromium is not installed."
    lines = [f"\nOn a phone, the median of {plan.phone_taps} touchdowns (and the worst):"]
    for events in EVENTS:
        match = _match_of(league, chance, events)
        sessions = [sign_in(match.fixture.team(side).coach) for side in SIDES]
        address = url + league.url("match", match.fixture_id)
        with sync_playwright() as playwright:  # The database cannot be used inside it.
            browser = playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
            own, other = (_phone(browser, address, session) for session in sessions)
            taps = [_touchdown(own, other, chance) for _ in range(plan.phone_taps)]
        call_off(league)
        lines.append(f"{events} events in: " + ", ".join(_summed_up(taps)) + ".")
    return "\n".join(lines)


def _match_of(league: League, chance: Random, events: int) -> Match:
    match = begin_a_match(league, chance, to_the_end=False)
    more = islice(cycle(passers(match)), max(1, events - match.sequence))
    plays = {uuid4(): Feat("completion", side, player) for side, player in more}
    log_plays(by=match.fixture.home.coach, key=uuid4(), match=match, plays=plays)
    return match


def _phone(browser: Browser, address: str, session: str) -> Page:
    context = browser.new_context(viewport={"width": 360, "height": 740})
    context.add_cookies([{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": address}])
    page = context.new_page()
    page.goto(address)
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    chromium = context.new_cdp_session(page)
    chromium.send("Network.enable")
    chromium.send("Network.emulateNetworkConditions", SIGNAL)
    chromium.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER_CPU})
    return page


def _touchdown(own: Page, other: Page, chance: Random) -> dict[str, float]:
    for page in (own, other):
        page.evaluate(_WATCH)
    own.locator('.plays [value="touchdown"]').click()
    time.sleep(0.5 + chance.random() * 1.2)  # So that it falls anywhere between two polls.
    with own.expect_response("**/play/") as answer:
        own.locator(".culprits button:visible").first.click()
    size = len(answer.value.body())
    time.sleep(2)  # Asking the pages any sooner would slow them.
    for page in (own, other):
        page.wait_for_function("() => seen.scored")
    here, there = (page.evaluate("seen") for page in (own, other))
    return {
        "acknowledged": here["acknowledged"] - here["tapped"],
        "score here": here["scored"] - here["tapped"],
        "score there": there["scored"] - here["tapped"],
        "answer": size,
    }


def _summed_up(taps: list[dict[str, float]]) -> list[str]:
    goals = {"acknowledged": 100, "score here": 600, "score there": 1_800, "answer": 20_000}
    told = []
    for name, goal in goals.items():
        figures = [tap[name] for tap in taps]
        unit = "bytes" if name == "answer" else "ms"
        missed = " MISSED" if median(figures) > goal else ""
        told.append(f"{name} {median(figures):,.0f} {unit} ({max(figures):,.0f}){missed}")
    return told
