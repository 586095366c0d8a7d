import subprocess
import sys

from tests.support import servers


def test_a_trial_of_the_benchmark_times_every_goal_and_loses_no_event():
    command = [sys.executable, "-m", "bench", "--trial", "--database", "sqlite", "--size", "1"]
    ran = subprocess.run(command, cwd=servers.ROOT, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    for row in ("Front page", "Match report", "Confirm a match", "Close a season", "Correct"):
        assert f"| {row}" in ran.stdout
    lines = ([cell.strip() for cell in line.split("|")] for line in ran.stdout.splitlines())
    cached = {cells[1]: cells[10] for cells in lines if cells[10:]}
    assert (cached["Standings"], cached["Ledger"]) == ("yes", "no")
    assert "150 events in: acknowledged" in ran.stdout
    assert "A Swiss of 64 teams" in ran.stdout
    assert "0 errors, 0 lost events, 0 doubled events" in ran.stdout
