"""A season is closed on real PostgreSQL, Redis and workers, and something breaks each time.

To stop a process in the middle, a test holds a row that it needs late in its transaction, waits
until PostgreSQL says that it is blocked, and then kills it.
"""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest
from redis import Redis

from tests.support import scenes, servers
from tests.support.stalling import stalling_server
from tests.support.web import Visitor

MANAGE, CLOSE = "/l/test/seasons/manage/", "/l/test/seasons/1/manage/close/"
THE_FOURTH_GROUND = "SELECT FROM stadiums_homeground WHERE team_id = 4 FOR UPDATE"
BLOCKED = "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    if not servers.postgres_programs():
        pytest.skip("PostgreSQL is not installed.")
    folder = tmp_path_factory.mktemp("site")
    with servers.postgres() as url:
        environment = servers.site_environment(folder, DATABASE_URL=url)
        servers.pbbl(environment, "migrate")
        _, [boss] = scenes.stage("a_season_to_close", environment=environment)
        yield url, folder, boss


class Site:
    def __init__(self, stack, url, folder, session):
        self.stack, self.folder, self.session = stack, folder, session
        self.variables = {"DATABASE_URL": url, "PBBL_BACKUPS_KEPT": "0"}
        self.database = stack.enter_context(psycopg.connect(url, autocommit=True))
        self.rolls_seen = set()

    @property
    def environment(self):
        return servers.site_environment(self.folder, **self.variables)

    def serve(self):
        self.web = self.stack.enter_context(
            servers.serving(servers.PBBL, self.folder, **self.variables)
        )
        self.boss = Visitor(self.web.url, self.session)

    def celery(self, *arguments):
        command = [*servers.CELERY, *arguments]
        running = servers.running(command, env=self.environment, cwd=servers.ROOT)
        return self.stack.enter_context(running)

    def worker(self):
        return self.stack.enter_context(servers.worker(self.environment))

    def beat(self):
        return self.celery("beat", "--schedule", str(self.folder / uuid4().hex))

    def sweep(self):
        """Now, where beat would ask within seconds."""
        assert self.celery("call", "pbbl.leagues.tasks.sweep").popen.wait(60) == 0

    def press_close(self, token=""):
        visitor = Visitor(self.web.url, self.session)
        return visitor.post(CLOSE, {"unplayed": "cancel", "token": token}, page=MANAGE)

    def rows(self, sql):
        return self.database.execute(sql).fetchall()

    def count(self, rows):
        return self.rows(f"SELECT count(*) FROM {rows}")[0][0]

    def wait_until_blocked(self, processes=1):
        servers.wait_for(lambda: self.count(BLOCKED) >= processes, "the lock to be met")

    def end_blocked_connections(self):
        """PostgreSQL notices that a blocked client has died only when its wait is over."""
        self.rows(f"SELECT pg_terminate_backend(pid, 5000) FROM {BLOCKED}")

    @contextmanager
    def holding(self, sql):
        with psycopg.connect(self.variables["DATABASE_URL"]) as other:
            other.execute(sql)
            yield

    def note_the_rolls(self):
        self.rolls_seen |= set(self.rows("SELECT id, team_id, roll::text FROM stadiums_upkeeproll"))

    def let_a_minute_pass(self):
        self.database.execute("UPDATE leagues_job SET leased_until = leased_until - interval '1m'")

    def check_that_it_closes_properly(self):
        closed = "leagues_season WHERE status = 'closed'"
        servers.wait_for(lambda: self.count(closed), "the close")
        self.note_the_rolls()
        assert sorted(team for _, team, _ in self.rolls_seen) == [1, 2, 3, 4, 5, 6]
        assert self.rows("SELECT team_id, label FROM stadiums_bill ORDER BY 1, 2") == [
            (team, label) for team in range(1, 7) for label in ("Floodlights", "Terracing")
        ]
        ages = [
            [p["age"] for p in g["pieces"]]
            for (g,) in self.rows("SELECT state FROM stadiums_homeground")
        ]
        assert ages == [[2, 2]] * 6
        assert self.count("stadiums_contingentoffer") == 1
        assert "Clean" in servers.pbbl(self.environment, "audit")


@pytest.fixture
def site(template):
    url, folder, boss = template
    name, server = f"site_{uuid4().hex}", url.rpartition("/")[0]
    with psycopg.connect(f"{server}/template1", autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE postgres")
    with ExitStack() as stack:
        yield Site(stack, f"{server}/{name}", folder, boss)


def test_two_clicks_doubled_messages_and_two_workers(redis_url, site):
    site.variables["REDIS_URL"] = redis_url
    site.serve()
    with ThreadPoolExecutor() as pool:  # A double tap, and a second tab.
        list(pool.map(site.press_close, [str(uuid4())] * 2 + [str(uuid4())]))
    queue = Redis.from_url(redis_url)
    messages = queue.lrange("celery", 0, -1)
    assert (len(messages), site.count("leagues_job WHERE batch = 'close-season-1'")) == (6, 8)
    queue.delete("celery")
    workers = site.worker(), site.worker()
    for worker in workers:
        worker.wait_for(lambda worker=worker: "ready." in worker.output, "it was ready")

    with site.holding(THE_FOURTH_GROUND):
        queue.lpush("celery", *(each for each in messages for _ in range(2)))
        site.wait_until_blocked()
        # A slow worker's lease runs out, and the other is given the same job while it has it.
        site.let_a_minute_pass()
        queue.lpush("celery", *messages * 2)
        site.wait_until_blocked(2)
        site.note_the_rolls()
    site.check_that_it_closes_properly()
    assert not any("Traceback" in each.output for each in (*workers, site.web))


def test_a_worker_is_killed_in_the_middle(redis_url, site):
    site.variables["REDIS_URL"] = redis_url
    worker = site.worker()
    site.serve()
    with site.holding(THE_FOURTH_GROUND):
        site.press_close()
        site.wait_until_blocked()
        worker.kill()
    site.note_the_rolls()
    assert (len(site.rolls_seen), site.count("stadiums_bill")) == (3, 6)
    assert "3 of 8 steps done" in site.boss.get(MANAGE)
    assert "No worker answers" in site.boss.get("/site/status/")

    site.worker()
    site.let_a_minute_pass()
    site.sweep()
    site.check_that_it_closes_properly()
    assert "A worker answers" in site.boss.get("/site/status/")


def test_redis_is_down_when_the_button_is_pressed_and_beat_finishes_the_work(site):
    port = servers.free_port()
    site.variables["REDIS_URL"] = f"redis://127.0.0.1:{port}/0"
    with servers.redis(port):
        worker, _ = site.worker(), site.beat()
        site.serve()
        worker.wait_for(lambda: "ready." in worker.output, "it was ready")
    assert "0 of 8 steps done" in site.press_close()
    assert "The table" in site.boss.get("/l/test/")
    assert "Redis is out of reach" in site.boss.get("/site/status/")
    with servers.redis(port):  # Empty, and nobody restarts the worker or beat.
        site.check_that_it_closes_properly()


def test_redis_loses_its_queue(redis_url, site):
    site.variables["REDIS_URL"] = redis_url
    site.serve()
    site.press_close()
    assert Redis.from_url(redis_url).delete("celery") == 1
    site.worker()
    site.sweep()
    site.check_that_it_closes_properly()


def test_with_no_broker_the_server_is_killed_and_started_again(site):
    site.serve()
    with site.holding(THE_FOURTH_GROUND):
        site.press_close()
        site.wait_until_blocked()
        site.web.kill()
    site.note_the_rolls()
    assert len(site.rolls_seen) < 6
    site.let_a_minute_pass()
    site.serve()
    site.check_that_it_closes_properly()


@pytest.mark.parametrize("has_broker", [True, False])
def test_a_mail_server_that_never_answers_does_not_hold_up_the_close(site, has_broker):
    mail = site.stack.enter_context(stalling_server(b"220-One moment\r\n"))
    site.variables["PBBL_MAIL_URL"] = f"smtp://127.0.0.1:{mail.port}"
    site.variables["PBBL_URL"] = "http://league.example.org"
    if has_broker:
        site.variables["REDIS_URL"] = site.stack.enter_context(servers.redis())
        site.worker()
    site.serve()
    for number in range(4):  # More than there are processes to tie up.
        site.boss.post("/l/test/notifications/", {"email": f"{number}@league.example"}, page="/")
    servers.wait_for(lambda: mail.callers, "a mail to be on its way")
    site.press_close()
    site.check_that_it_closes_properly()
    assert site.count("leagues_job WHERE task LIKE '%mail%' AND status = 'waiting'") == 4


def test_a_job_that_keeps_killing_its_worker_comes_to_the_inbox(redis_url, site):
    site.variables["REDIS_URL"] = redis_url
    queue = Redis.from_url(redis_url)
    site.sweep()
    sweep = queue.rpop("celery")
    worker = site.celery("worker", "--concurrency", "1", "--without-mingle", "--without-gossip")
    site.serve()
    children = Path(f"/proc/{worker.popen.pid}/task/{worker.popen.pid}/children")
    with site.holding(THE_FOURTH_GROUND):
        site.press_close()
        for _ in range(3):
            site.wait_until_blocked()
            [child] = children.read_text().split()
            os.kill(int(child), signal.SIGKILL)
            site.end_blocked_connections()
            site.let_a_minute_pass()
            queue.lpush("celery", sweep)
        worker.wait_for(lambda: site.count("leagues_job WHERE status = 'failed'"), "it failed")
    assert "started 3 times and never finished" in site.boss.get("/l/test/inbox/")
    site.boss.post("/l/test/jobs/retry/", page=MANAGE)
    site.check_that_it_closes_properly()


def test_a_match_is_confirmed_whole_or_not_at_all_when_the_server_is_killed(site):
    matches, coaches = scenes.stage("results_to_confirm", environment=site.environment)
    tables = "teams_ledgerrow", "teams_journalrow", "matches_revision", "matches_result"

    def confirm(n):
        path, sequence = matches[n]
        Visitor(site.web.url, coaches[n]).post(path, {"sequence": sequence}, page="/")

    def stored():
        return [*map(site.count, tables), site.rows("SELECT treasury FROM teams_team ORDER BY id")]

    site.serve()
    confirm(0)
    before = stored()
    # Posting the report comes after the gold, the injuries and the result.
    with site.holding("LOCK press_post IN EXCLUSIVE MODE"), ThreadPoolExecutor() as pool:
        cut_off = [pool.submit(partial(confirm, n)) for n in (1, 2)]
        site.wait_until_blocked(2)
        site.web.kill()
        assert all(each.exception() for each in cut_off)
    assert (stored(), site.count("matches_match WHERE status = 'live'")) == (before, 2)
    assert "Clean" in servers.pbbl(site.environment, "audit")

    site.serve()
    for n in (0, 1, 2):
        confirm(n)
    assert site.count("matches_result") == before[3] + 2
    assert "Clean" in servers.pbbl(site.environment, "audit")
