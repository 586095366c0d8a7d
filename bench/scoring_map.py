"""The kick board's heaviest sum: the best field goal from every square."""

from statistics import median
from time import perf_counter

from pbbl.rules.dice import ways_to_roll
from pbbl.rules.kicking.aiming import scoring_map
from pbbl.rules.kicking.kick import Kick

RUNS = 30
GOAL_MS = 50

_EVERYTHING = ("Kick", "Hook Kick", "Strong Leg", "Booming Kick")
PLAYERS = {
    "No skills": ((), 3, "nice"),
    "Kick": (("Kick",), 3, "nice"),
    "Kick, Strong Leg": (("Kick", "Strong Leg"), 3, "nice"),
    "Kick, Booming Kick": (("Kick", "Booming Kick"), 3, "nice"),
    "Both, ST 7, in wind": (_EVERYTHING[:1] + _EVERYTHING[2:], 7, "blustery"),
    "All four, ST 7, in wind": (_EVERYTHING, 7, "blustery"),
}


def report() -> None:
    print(f"The whole-pitch scoring map, uncached, {RUNS} runs. Goal: under {GOAL_MS} ms.")
    print(f"{'Player':<26}{'Median':>10}{'Slowest':>10}")
    for name, (skills, strength, weather) in PLAYERS.items():
        kick = Kick("field_goal", (1, 1), (26, 8), strength, skills, weather=weather, reroll=True)
        times = []
        for _ in range(RUNS):
            ways_to_roll.cache_clear()
            started = perf_counter()
            scoring_map(kick)
            times.append((perf_counter() - started) * 1_000)
        print(f"{name:<26}{median(times):>7.1f} ms{max(times):>7.1f} ms")
