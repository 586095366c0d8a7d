"""The benchmark's work inside one site."""

import gc
import sys

import django
import msgspec
import psutil

from bench.figures import Run
from bench.plans import Plan


def build(plan: Plan) -> None:
    from bench import league
    from pbbl.ops.database import migrate

    gc.set_threshold(100_000)
    migrate()
    league.build(plan)


def measure(plan: Plan, url: str, server: str) -> None:
    from django.db import connection

    from bench import match_night, phones, reads, writes
    from bench.driver import Driver
    from bench.league import SLUG
    from pbbl.leagues import dice
    from pbbl.leagues.models import League

    if connection.vendor == "postgresql":  # As autovacuum would have, by now.
        connection.cursor().execute("VACUUM ANALYZE")
    league, night, faults = League.objects.get(slug=SLUG), "", list[str]()
    with Driver(url) as driver, dice.seeded(2) as chance:
        rows = list(reads.rows(driver, league, plan))
        if "match-night" in plan.parts and plan.teams >= 2 * plan.live_matches:
            night, faults = match_night.hold(driver, league, plan, chance)
        if "phones" in plan.parts and plan.divisions == 1:
            night += phones.report(url, league, plan, chance)
        if "writes" in plan.parts:
            rows += writes.rows(driver, league, plan, chance)
    processes = psutil.Process(int(server)).children(recursive=True)
    memory = max(each.memory_info().rss for each in processes)
    sys.stdout.buffer.write(msgspec.json.encode(Run(rows, memory, night, faults)))


if __name__ == "__main__":
    django.setup()
    job, encoded, *arguments = sys.argv[1:]
    asked = msgspec.json.decode(encoded, type=Plan)
    if job == "build":
        build(asked)
    else:
        measure(asked, *arguments)
