import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from matches.views import polling
from pbbl.leagues import dice, shared_pages
from pbbl.site import todo
from tests.support import servers
from tests.support.cast import Cast

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

pytest_plugins = ["tests.support.browsing"]


def pytest_addoption(parser):
    parser.addoption("--database-tests-only", action="store_true")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--database-tests-only"):
        items[:] = [item for item in items if {"db", "transactional_db"} & {*item.fixturenames}]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skip: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def seeded_dice():
    with dice.seeded(1) as chance:
        yield chance


@pytest.fixture(autouse=True)
def no_kept_page_is_stale(request, monkeypatch):
    """Each page that any test gets from the cache is drawn again, and must come out the same."""
    recall, kept_list = shared_pages._recall, todo._kept_list

    def checked(asked, draw):
        drawn = []
        page = recall(asked, lambda: drawn.append(True) or draw())
        assert drawn or page == draw(), f"{asked.get_full_path()} was stale."
        return page

    def checked_list(member):
        tasks = kept_list(member)
        assert tasks == kept_list.__wrapped__(member), f"The to-do list of {member} was stale."
        return tasks

    if "plain_cache" not in request.keywords:
        monkeypatch.setattr(shared_pages, "_recall", checked)
        monkeypatch.setattr(todo, "_kept_list", checked_list)


@pytest.fixture(autouse=True)
def no_match_has_been_watched():
    """Unlike a real database, the tests' gives the same id to one match after another."""
    polling._watched.clear()


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture
def postgres_url():
    if not servers.postgres_programs():
        pytest.skip("PostgreSQL is not installed.")
    with servers.postgres() as url:
        yield url


@pytest.fixture
def redis_url():
    if not shutil.which("redis-server"):
        pytest.skip("Redis is not installed.")
    with servers.redis() as url:
        yield url


@pytest.fixture
def needs_git():
    if not shutil.which("git"):
        pytest.skip("Git is not installed.")
