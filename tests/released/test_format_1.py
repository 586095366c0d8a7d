"""What release 90a72eb stored must open, and go on, in every later one."""

from pathlib import Path

import pytest

from tests.support.servers import pbbl, site_environment

SITE = Path(__file__).with_name("format-1.zip")
CARRY_ON = "from tests.released.carrying_on import carry_on; carry_on()"


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, tmp_path):
    if request.param == "sqlite":
        return site_environment(tmp_path)
    return site_environment(tmp_path, DATABASE_URL=request.getfixturevalue("postgres_url"))


def test_it_opens_replays_finishes_its_work_and_audits_with_no_warning(site):
    pbbl(site, "restore", SITE)
    clean = pbbl(site, "audit")
    assert clean.startswith("Clean: 4 leagues")
    pbbl(site, "shell", "-c", CARRY_ON)
    assert pbbl(site, "audit") == clean
