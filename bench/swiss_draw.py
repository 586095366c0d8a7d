"""The heaviest draw: pairing the rounds of a large Swiss."""

from random import Random
from time import perf_counter

from pbbl.rules.season.draw import Pairing
from pbbl.rules.season.swiss import Contender, pair

TEAMS = 64
ROUNDS = 6
GOAL_MS = 1_000


def report() -> None:
    chance = Random(1)
    points = dict.fromkeys(range(1, TEAMS + 1), 0)
    played: list[Pairing] = []
    times = []
    for number in range(1, ROUNDS + 1):
        ranked = sorted(points, key=lambda team: -points[team])
        started = perf_counter()
        pairings, _ = pair([Contender(team, points[team]) for team in ranked], played, number)
        times.append((perf_counter() - started) * 1_000)
        played += pairings
        for each in pairings:
            home, away = chance.choice([(3, 0), (0, 3), (1, 1)])
            points[each.home] += home
            points[each.away] += away
    rounds = ", ".join(f"{each:.0f}" for each in times)
    verdict = " MISSED" if max(times) > GOAL_MS else ""
    print(f"A Swiss of {TEAMS} teams, in ms for each round: {rounds}. Goal: {GOAL_MS:,}.{verdict}")
    print("The first round includes loading the library.")
