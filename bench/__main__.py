"""Builds the leagues, serves each from each database, and prints what was measured."""

import subprocess
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from bench import figures, scoring_map, swiss_draw
from bench.figures import Run
from bench.plans import FULL, PARTS, TRIAL, Plan
from tests.support import servers

DATABASES = ("sqlite", "postgresql")


def main() -> None:
    options = _options()
    plan = (TRIAL if options.trial else FULL).but(parts=tuple(options.only or PARTS))
    databases = options.database or DATABASES
    if "postgresql" in databases and not servers.postgres_programs():
        raise SystemExit("PostgreSQL is not installed. Install it, or add --database sqlite.")
    runs: dict[tuple[str, int], Run] = {}
    with TemporaryDirectory(prefix="pbbl-bench-") as scratch:
        for size in options.size or (1, 10):
            sized = plan.but(divisions=size)
            league = _built(sized, options.keep or Path(scratch))
            for database in databases:
                print(f"\n## {database}: {sized}\n", flush=True)
                runs[database, size] = _measured(sized, league, database)
                sized = sized.without("phones")  # Their time is the signal's, on any database.
                figures.show(runs[database, size])
    for database in databases:
        if small := runs.get((database, 1)):
            for size in (size for each, size in runs if each == database and size > 1):
                print(f"\n## {database}: {size} times the league, against one\n")
                figures.compare(small, runs[database, size])
    if "kicks" in plan.parts:
        print("\n## Kicks\n")
        scoring_map.report()
    if "draws" in plan.parts:
        print("\n## Draws\n")
        swiss_draw.report()
    if faults := [fault for run in runs.values() for fault in run.faults]:
        raise SystemExit("\n".join(faults))


def _options() -> Namespace:
    parser = ArgumentParser(prog="./scripts/bench", description=__doc__)
    parser.add_argument("--database", choices=DATABASES, action="append", help="Both by default.")
    parser.add_argument(
        "--size",
        type=int,
        choices=(1, 2, 10),
        action="append",
        help="Divisions. 1 and 10 by default.",
    )
    parser.add_argument("--only", choices=PARTS, action="append", help="All by default.")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="Reuse the built leagues.")
    parser.add_argument("--trial", action="store_true", help="A tiny run, to see that it works.")
    return parser.parse_args()


def _built(plan: Plan, folder: Path) -> Path:
    """As a backup, so that both databases get the same league."""
    backup = folder.resolve() / f"league-{plan.teams}.zip"
    if not backup.exists():
        print(f"Playing a league of {plan} ...", flush=True)
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory() as site:
            environment = servers.site_environment(Path(site))
            _on_the_site(environment, "build", plan)
            servers.pbbl(environment, "backup", backup)
    return backup


def _measured(plan: Plan, league: Path, database: str) -> Run:
    with ExitStack() as stack:
        site = Path(stack.enter_context(TemporaryDirectory()))
        services = {}
        if database == "postgresql":
            services["DATABASE_URL"] = stack.enter_context(servers.postgres(is_durable=True))
        environment = servers.site_environment(site, **services, PBBL_BACKUPS_KEPT="0")
        servers.pbbl(environment, "restore", league)
        server = stack.enter_context(
            servers.serving(servers.PBBL, site, **services, PBBL_BACKUPS_KEPT="0")
        )
        printed = _on_the_site(environment, "measure", plan, server.url, str(server.popen.pid))
        run = msgspec.json.decode(printed, type=Run)
        if "Traceback" in server.output:
            return run.but(faults=[*run.faults, server.output])
        return run


def _on_the_site(environment: dict[str, str], job: str, plan: Plan, *arguments: str) -> bytes:
    """In a process of its own, because Django's settings are read once."""
    command = [sys.executable, "-m", "bench.site", job, msgspec.json.encode(plan).decode()]
    environment = environment | {"DJANGO_SETTINGS_MODULE": "pbbl.settings"}
    return subprocess.check_output([*command, *arguments], env=environment, cwd=servers.ROOT)


main()
