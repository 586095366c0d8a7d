"""Runs pytest on SQLite, then the tests that use the database again on PostgreSQL."""

import compileall
import os
import subprocess
import sys

from tests.support import servers

NO_TESTS_SELECTED = 5
SOURCE = ("pbbl", "stadiums", "kicking", "matches", "bench", "tests/support")
QUICK = (
    "tests/rules",
    "tests/kicking",
    "tests/matches/test_playing.py",
    "tests/matches/test_paper.py",
    "tests/stadiums/test_shop.py",
    "tests/teams/test_roster_changes.py",
    "tests/competition/test_closing.py",
)


def pytest(*arguments, **environment):
    command = [sys.executable, "-m", "pytest", "-n", "auto", "--maxprocesses", "4", *arguments]
    return subprocess.call(command, env=os.environ | environment)


def main(arguments):
    # Where Python is told to write no bytecode, each process of a test would compile it all again.
    for package in SOURCE:
        compileall.compile_dir(servers.ROOT / package, quiet=1)
    if arguments == ["--quick"]:
        return pytest(*QUICK, PBBL_TEST_DATABASE_URL="")
    print("== On SQLite", flush=True)
    if failure := pytest(*arguments, PBBL_TEST_DATABASE_URL=""):
        return failure
    if not servers.postgres_programs():
        print("== Skipped the run on PostgreSQL: it is not installed.")
        return 1 if os.environ.get("CI") else 0
    print("== On PostgreSQL", flush=True)
    with servers.postgres() as url:
        status = pytest("--database-tests-only", *arguments, PBBL_TEST_DATABASE_URL=url)
    return 0 if arguments and status == NO_TESTS_SELECTED else status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
