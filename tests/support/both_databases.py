"""Runs pytest on SQLite, then the tests that use the database again on PostgreSQL."""

import os
import subprocess
import sys

from tests.support import servers

NO_TESTS_SELECTED = 5


def pytest(*arguments, **environment):
    command = [sys.executable, "-m", "pytest", "-n", "auto", "--maxprocesses", "4", *arguments]
    return subprocess.call(command, env=os.environ | environment)


def main(arguments):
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
