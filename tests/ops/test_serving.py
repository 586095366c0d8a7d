"""`pbbl serve` as real processes: under slow phones, signals and crashes."""

import os
import re
import shutil
import signal
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection

import psutil
import psycopg
import pytest

from pbbl.environment import DATABASE_FILE
from pbbl.ops.http_server import THREADS
from pbbl.ops.server import PROCESSES
from pbbl.site.middleware import MOST_BYTES
from tests.support import servers
from tests.support.slow_clients import HALF_A_FORM, HALF_THE_HEADERS, ask, request_for, stall

STOPS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)


@pytest.fixture
def site(migrated, tmp_path):
    return shutil.copytree(migrated, tmp_path / "site")


def heed_stop_signals():  # The tests themselves may run under nohup, or in the background.
    for each in STOPS:
        signal.signal(each, signal.SIG_DFL)


@contextmanager
def starting(site, *flags, **variables):
    port = servers.free_port()
    with servers.running(
        [*servers.PBBL, "serve", "--port", str(port), *flags],
        env=servers.site_environment(site, **variables),
        cwd=servers.ROOT,
        preexec_fn=heed_stop_signals,
    ) as server:
        yield server, port


@contextmanager
def started(site, *flags, **options):
    with starting(site, *flags, **options) as (server, port):
        server.wait_for(lambda: "is at" in server.output, "it served")
        yield server, port


def processes_of(server):
    """All that live in its process group, orphans too."""
    found = []
    for each in psutil.process_iter():
        with suppress(ProcessLookupError, psutil.Error):
            if os.getpgid(each.pid) == server.popen.pid and each.status() != psutil.STATUS_ZOMBIE:
                found.append(each)
    return found


def web_processes(server):
    found = []
    for each in processes_of(server):
        with suppress(psutil.Error):
            if "--multiprocessing-fork" in each.cmdline():
                found.append(each)
    return found


def assert_all_gone(server, port):
    servers.wait_for(lambda: not processes_of(server), "every process to end", 15)
    socket.create_server(("127.0.0.1", port)).close()


def test_stalled_phones_hold_up_neither_the_others_nor_a_stop(site):
    with started(site) as (server, port), ExitStack() as phones:
        static = re.search(rb"/static/\w+/", ask(port, "/accounts/login/")[1])[0].decode()
        download = f"{static}fonts/pdf/sans.ttf"  # The largest file.
        assert ask(port, download)[0] == 200
        for sent in (HALF_THE_HEADERS, HALF_A_FORM, request_for(download)):
            stall(phones, port, sent, count=100)
        assert {ask(port, "/accounts/login/")[0] for _ in range(10)} == {200}
        server.popen.terminate()
        assert_all_gone(server, port)
        assert server.popen.wait() == 0 and "Traceback" not in server.output


def test_the_site_itself_answers_a_huge_request_and_reads_its_proxys_headers(site):
    with started(site, PBBL_URL="https://league.example.org") as (_, port):
        direct = {"Host": "league.example.org"}
        proxied = direct | {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}
        assert ask(port, "/accounts/login/", headers=direct)[0] == 301
        assert ask(port, "/accounts/login/", headers=proxied)[0] == 200
        huge = bytes(MOST_BYTES + 1_000_000)
        for body in (huge, iter([huge])):
            status, page = ask(port, "/accounts/login/", "POST", body=body, headers=proxied)
            assert status == 413 and b"That is too large" in page


MOMENTS = {
    "migrating": lambda server, site: (site / DATABASE_FILE).exists(),
    "loading": lambda server, site: web_processes(server),
    "serving": lambda server, site: "is at" in server.output,
}


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_volley_of_stop_signals_ends_every_process(site, moment):
    if moment == "migrating":
        (site / DATABASE_FILE).unlink()
    with starting(site) as (server, port):
        server.wait_for(lambda: MOMENTS[moment](server, site), moment)
        for each in (signal.SIGINT, signal.SIGTERM, signal.SIGTERM, *STOPS * 20):
            server.popen.send_signal(each)
        assert_all_gone(server, port)
        assert "Traceback" not in server.output


def test_ctrl_c_lets_a_request_under_way_finish(site):
    with started(site) as (server, port), ThreadPoolExecutor() as pool:
        with closing(sqlite3.connect(site / DATABASE_FILE, timeout=30)) as database:
            database.execute("BEGIN EXCLUSIVE")
            answer = pool.submit(ask, port, "/accounts/signup/")
            server.wait_for(lambda: is_in_hand(server), "it had read the request")
            os.killpg(server.popen.pid, signal.SIGINT)
            servers.wait_for(lambda: not servers.is_listening(port), "the port to close", 15)
        assert answer.result()[0] == 200
        assert_all_gone(server, port)
        assert server.popen.wait() == 0 and "Traceback" not in server.output


def is_in_hand(server):
    connections = (each for web in web_processes(server) for each in web.net_connections())
    return any(each.status == psutil.CONN_ESTABLISHED for each in connections)


def test_a_dead_web_process_is_replaced_and_a_frozen_one_does_not_hold_up_a_stop(site):
    with started(site) as (server, port):
        dead, frozen = web_processes(server)
        dead.kill()
        frozen.suspend()
        assert ask(port, "/healthz")[0] == 200
        server.popen.terminate()
        assert_all_gone(server, port)


@pytest.mark.parametrize("moment", ["loading", "serving"])
def test_no_process_outlives_a_killed_supervisor(site, moment):
    with starting(site) as (server, port):
        server.wait_for(lambda: MOMENTS[moment](server, site), moment)
        server.popen.kill()
        assert_all_gone(server, port)


def test_a_site_that_cannot_load_says_so_and_stops(site, tmp_path):
    (tmp_path / "broken.py").write_text("from pbbl.settings import *\nROOT_URLCONF = 'absent'\n")
    variables = {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "broken"}
    with starting(site, **variables) as (server, port):
        assert server.popen.wait(120) == 1
        assert "The server stopped with an error" in server.output
        assert_all_gone(server, port)


# What Windows or a small machine lacks, as far as Linux can do without it.
WITHOUT_POSIX = """
import os, signal, sys
del signal.SIGHUP, signal.SIGQUIT, signal.SIGUSR1, os.fork, os.killpg, os.geteuid
sys.modules["psycopg"] = None

def link(*_):
    raise PermissionError(1, "This disk has no hard links")

os.link = link
"""


def test_it_serves_without_posix_signals_hard_links_unicode_output_or_psycopg(site, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(WITHOUT_POSIX)
    (site / "secret_key").unlink()
    variables = {"PYTHONPATH": str(tmp_path), "PYTHONIOENCODING": "cp1252"}
    with started(site, "--lan", **variables) as (server, port):
        assert ask(port, "/accounts/login/")[0] == 200
        server.popen.send_signal(signal.SIGINT)
        assert server.popen.wait(15) == 0 and "Error" not in server.output


def test_postgresql_connections_are_reused_from_one_busy_spell_to_the_next(postgres_url, tmp_path):
    def spell(clients):
        with ThreadPoolExecutor(clients) as pool:
            assert set(pool.map(lambda _: ask(port, "/healthz")[0], range(100))) == {200}
        ever_seen.update(watcher.execute(backends))

    backends = "SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend'"
    ever_seen = set()
    with (
        started(tmp_path, DATABASE_URL=postgres_url) as (_, port),
        psycopg.connect(postgres_url, autocommit=True) as watcher,
    ):
        for clients in (50, 1, 50, 1, 50):
            spell(clients)
    most_job_threads = 3
    assert len(ever_seen) - 1 <= PROCESSES * (THREADS + most_job_threads)


def test_an_upload_that_the_disk_has_no_room_for_is_told_so(site):
    with started(site) as (server, port):
        for process in web_processes(server):
            process.rlimit(psutil.RLIMIT_FSIZE, (1_000, 1_000))
        with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as phone:
            phone.request("POST", "/accounts/login/", bytes(600_000))
            answer = phone.getresponse()
            assert (answer.status, b"Nothing was saved" in answer.read()) == (503, True)


def test_a_database_that_is_down_is_named(tmp_path):
    nowhere = f"postgres://pbbl@127.0.0.1:{servers.free_port()}/postgres"
    site = servers.site_environment(tmp_path, DATABASE_URL=nowhere)
    visit = (
        "import logging; logging.disable(); from django.test import Client;"
        "print(Client(raise_request_exception=False).get('/', HTTP_HOST='localhost').text)"
    )
    assert "cannot reach its database" in servers.pbbl(site, "shell", "--no-imports", "-c", visit)
