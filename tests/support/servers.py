"""Throwaway servers on loopback. The benchmark uses them too, so they are typed."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

T = TypeVar("T")

ROOT = Path(__file__).resolve().parents[2]
PBBL = [sys.executable, str(ROOT / "manage.py")]
CELERY = [sys.executable, "-m", "celery", "--app", "pbbl.celery"]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def is_listening(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
        return True
    return False


def wait_for(condition: Callable[[], T], what: str, seconds: int = 120) -> T:
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.1)
    return found


def site_environment(data_dir: Path, **more: str) -> dict[str, str]:
    """The environment of a product process that knows nothing of the tests."""
    ours = ("DJANGO_", "PBBL_", "DATABASE_URL", "REDIS_URL", "PYTHONPATH")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"PBBL_DATA_DIR": str(data_dir)} | more


def pbbl(environment: dict[str, str], *arguments: object, fails: bool = False) -> str:
    """Runs one command, and gives what it printed."""
    ran = subprocess.run(
        [*PBBL, *map(str, arguments)], env=environment, capture_output=True, text=True
    )
    printed = ran.stdout + ran.stderr
    assert ran.returncode == int(fails) and "Traceback" not in printed, printed
    return printed


class Process:
    url: str

    def __init__(self, popen: subprocess.Popen[Any], log: Path) -> None:
        self.popen, self.log = popen, log

    @property
    def output(self) -> str:
        return self.log.read_text()

    def kill(self) -> None:
        """With its children, and no warning."""
        os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.wait()

    def wait_for(self, condition: Callable[[], T], what: str) -> T:
        def met() -> T:
            assert self.popen.poll() is None, f"It stopped before {what}:\n{self.output}"
            return condition()

        return wait_for(met, what)


@contextmanager
def running(
    command: Sequence[str | Path], stop: int = signal.SIGTERM, **options: Any
) -> Iterator[Process]:
    with tempfile.NamedTemporaryFile("a") as log:
        popen = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True, **options)
        try:
            yield Process(popen, Path(log.name))
        finally:
            popen.send_signal(stop)
            with suppress(subprocess.TimeoutExpired):
                popen.wait(15)
            with suppress(ProcessLookupError):
                os.killpg(popen.pid, signal.SIGKILL)
            popen.wait()


@contextmanager
def serving(
    command: Sequence[str], data_dir: Path, *flags: str, **environment: str
) -> Iterator[Process]:
    port = free_port()
    arguments = [*command, "serve", "--port", str(port), *flags]
    with running(arguments, env=site_environment(data_dir, **environment), cwd=data_dir) as server:
        server.url = f"http://127.0.0.1:{port}"
        server.wait_for(lambda: server.url in server.output, "it printed its address")
        yield server


def worker(environment: dict[str, str]) -> AbstractContextManager[Process]:
    quick = "--without-mingle", "--without-gossip", "--loglevel", "info"
    command = [*CELERY, "worker", "--pool", "solo", "--hostname", uuid4().hex, *quick]
    return running(command, env=environment, cwd=ROOT)


def postgres_programs() -> Path | None:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or next(reversed(debian), None)
    return Path(initdb).resolve().parent if initdb else None


@contextmanager
def postgres(*, is_durable: bool = False) -> Iterator[str]:
    """Gives the URL of an empty database."""
    programs, port = postgres_programs(), free_port()
    assert programs, "PostgreSQL is not installed."
    with tempfile.TemporaryDirectory(prefix="pbbl-postgres-") as folder:
        options: dict[str, Any] = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid}
        initdb = [f"{programs}/initdb", folder, "-U", "pbbl", "-A", "trust", "-E", "UTF8"]
        subprocess.run(
            [*initdb, "--no-sync", "--no-locale"], check=True, capture_output=True, **options
        )
        command = [f"{programs}/postgres", "-D", folder, "-h", "127.0.0.1", "-k", ""]
        command += [] if is_durable else ["-F"]
        with running([*command, "-p", str(port)], stop=signal.SIGQUIT, **options) as server:
            ready = [f"{programs}/pg_isready", "-qh", "127.0.0.1", "-p", str(port), "-U", "pbbl"]
            server.wait_for(lambda: subprocess.call(ready) == 0, "PostgreSQL was ready")
            yield f"postgres://pbbl@127.0.0.1:{port}/postgres"


@contextmanager
def redis(port: int | None = None) -> Iterator[str]:
    port = port or free_port()
    with running(
        ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    ) as server:
        server.wait_for(lambda: is_listening(port), "Redis was ready")
        yield f"redis://127.0.0.1:{port}/0"
