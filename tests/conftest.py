import gc
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from matches.views import polling
from pbbl.core.cache_backends import SizeLimitedCache
from pbbl.leagues import dice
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
    # Or each full collection of garbage would walk every test and all the code.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skip: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def seeded_dice():
    with dice.seeded(1) as chance:
        yield chance


@pytest.fixture(autouse=True)
def no_kept_page_is_stale(request, monkeypatch):
    """Hides the page cache's hits, and checks that each fresh value equals the one it holds.

    So each page is drawn once. It catches a change that did not renew the league's version, and a
    part that depends on its reader without saying so in its key.
    """
    if "plain_cache" in request.keywords:
        return
    real_get = SizeLimitedCache.get
    real_set = SizeLimitedCache.set

    def always_miss(cache, key, default=None, version=None):
        return default

    def check_and_set(cache, key, value, timeout=None, version=None):
        # Unlike an assertion, `pytest.fail` is not swallowed by a template's `{% if %}`.
        if isinstance(value, str) and "csrfmiddlewaretoken" in value:
            pytest.fail(f"{key} would keep a reader's form.")
        kept = real_get(cache, key, default=value, version=version)
        if kept != value:
            pytest.fail(f"{key} is stale, or was another reader's:\n{kept}\nIt is now:\n{value}")
        real_set(cache, key, value, timeout, version)

    monkeypatch.setattr(SizeLimitedCache, "get", always_miss)
    monkeypatch.setattr(SizeLimitedCache, "set", check_and_set)
    monkeypatch.setattr(SizeLimitedCache, "add", check_and_set)


@pytest.fixture(autouse=True)
def no_match_has_been_watched():
    """Unlike a real database, the tests' gives the same id to one match after another."""
    polling._watched.clear()


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    servers.pbbl(servers.site_environment(folder), "migrate")
    return folder


@pytest.fixture
def migrated_site(migrated, tmp_path):
    """Makes `tmp_path` the folder of an empty site. A copy is much quicker than migrating again."""
    return shutil.copytree(migrated, tmp_path, dirs_exist_ok=True)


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
