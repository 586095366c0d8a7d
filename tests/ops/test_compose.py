"""The very commands that docker-compose.yml names, against real PostgreSQL and Redis."""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import yaml

from tests.support import servers
from tests.support.web import Visitor

SERVICES = yaml.safe_load((servers.ROOT / "docker-compose.yml").read_text())["services"]
TEAM = {"colour": "#112233", "trim": "#ffffff", "count-lineman": 11, "create": ""}


def test_every_service_has_a_health_check_and_keeps_its_data():
    assert set(SERVICES) == {"web", "worker", "beat", "postgres", "redis"}
    assert all(
        service["healthcheck"]["test"] and service["volumes"] for service in SERVICES.values()
    )


def test_a_real_worker_closes_a_season(postgres_url, redis_url, tmp_path):
    port = servers.free_port()
    # What the image's `pip install` would put on the PATH.
    (tmp_path / "pbbl").write_text(f'#!/bin/sh\nexec "{sys.executable}" -m pbbl "$@"\n')
    (tmp_path / "pbbl").chmod(0o755)
    options = {
        "cwd": tmp_path,
        "env": servers.site_environment(
            tmp_path / "data",
            DATABASE_URL=postgres_url,
            REDIS_URL=redis_url,
            PYTHONPATH=str(servers.ROOT),
            PATH=os.pathsep.join(
                map(str, [tmp_path, Path(sys.executable).parent, os.environ["PATH"]])
            ),
        ),
    }
    assert {"DATABASE_URL", "REDIS_URL"} <= SERVICES["worker"]["environment"].keys()

    def on_our_port(words):
        return [word.replace("8000", str(port)).replace("$$", "$") for word in words]

    with ExitStack() as stack:

        def bring_up(name):
            service = stack.enter_context(
                servers.running(on_our_port(SERVICES[name]["command"]), **options)
            )
            style, *check = on_our_port(SERVICES[name]["healthcheck"]["test"])
            check = ["sh", "-c", *check] if style == "CMD-SHELL" else check
            service.wait_for(
                lambda: subprocess.run(check, capture_output=True, **options).returncode == 0,
                f"{name} was healthy",
            )
            return service

        web = bring_up("web")
        boss, league = Visitor(f"http://127.0.0.1:{port}"), "/l/club/"
        account = {"username": "boss", "password1": "two-skulls-again"}
        boss.post("/accounts/signup/", account, page="/accounts/signup/")
        boss.post(
            "/leagues/new/", {"name": "Club", "preset": "core-economy", "is_public": True}, page="/"
        )
        for name in ("Reds", "Blues"):
            boss.post(f"{league}teams/new/", TEAM | {"name": name}, page="/")
        boss.post(f"{league}teams/1/shop/floodlights/buy/", page="/")
        for step in ("draw", "start", "close"):
            boss.post(
                f"{league}seasons/1/manage/{step}/", {"legs": 1, "unplayed": "cancel"}, page="/"
            )
        assert "0 of 4 steps done" in boss.get(f"{league}seasons/manage/")  # No worker yet.

        bring_up("beat")
        worker = bring_up("worker")
        worker.wait_for(
            lambda: "Season 1 is closed" in boss.get(f"{league}seasons/manage/"), "the close"
        )
        assert "Pay 7k" in boss.get(f"{league}teams/1/bills/")
        assert "Traceback" not in web.output + worker.output
        assert subprocess.run([tmp_path / "pbbl", "audit"], **options).returncode == 0
