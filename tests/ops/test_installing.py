"""The package as a user gets it, and the demo that it serves."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

from tests.support import servers
from tests.support.web import Visitor

PACKAGED = ["pbbl", "stadiums", "kicking", "matches", "templates", "static"]
PROJECT_FILES = [
    "pyproject.toml",
    "requirements.txt",
    "README.md",
    "LICENSE",
    "NOTICE.md",
    ".gitignore",
]


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def wheel_from_git(folder):
    """What `pip install git+file://…` builds, from the working tree as it is now."""
    repository = folder / "repository"
    for name in PACKAGED:
        shutil.copytree(servers.ROOT / name, repository / name)
    for name in PROJECT_FILES:
        shutil.copy(servers.ROOT / name, repository)
    identity = [
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "commit.gpgsign=false",
    ]
    for step in (["init"], ["add", "."], [*identity, "commit", "-m", "Test"]):
        run("git", *step, cwd=repository)
    pip = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation"]
    run(*pip, "--wheel-dir", folder, f"git+file://{repository}")
    return next(folder.glob("*.whl"))


def install(wheel, venv):
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    run(sys.executable, "-m", "pip", "--python", venv / "bin/python", "install", "--no-deps", wheel)
    # The dependencies are borrowed from the tests' own environment, to need no network.
    packages = next(venv.glob("lib/*/site-packages"))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib") + os.linesep)
    return [venv / "bin/pbbl"]


def test_the_installed_package_serves_the_demo_outside_the_checkout(tmp_path, needs_git):
    wheel = wheel_from_git(tmp_path)
    shipped = set(zipfile.ZipFile(wheel).namelist())
    for folder in ("templates", "static"):
        files = (path for path in (servers.ROOT / folder).rglob("*") if path.is_file())
        assert {
            str(Path("pbbl/_assets") / path.relative_to(servers.ROOT)) for path in files
        } <= shipped
    pbbl, data = install(wheel, tmp_path / "venv"), tmp_path / "data"
    data.mkdir()

    # The demo must ignore a real site's database.
    with servers.serving(
        pbbl, data, "--demo", DATABASE_URL="postgres://127.0.0.1:1/real"
    ) as server:
        assert "Season 1, round 1" in server.output
        visitor = Visitor(server.url)
        tokens = re.search(r"/static/\w+/css/tokens.css", visitor.get("/"))[0]
        assert "--gold" in visitor.get(tokens)
        assert visitor.get("/l/demo/teams/").count("<article") == 8
        assert "Final table" in visitor.get("/l/demo/seasons/1/")
        take_the_tour(visitor)
        assert "Traceback" not in server.output

    assert [path.name for path in data.iterdir()] == ["demo"]
    assert "Clean: 1 league, 8 teams" in run(
        *pbbl, "audit", env=servers.site_environment(data), cwd=data
    )


def take_the_tour(visitor):
    def sign_in(role, stop=""):
        return visitor.post(
            "/demo/sign-in/",
            {"as": role, "stop": stop},
            page="/accounts/login/" if not stop else "/l/demo/",
        )

    assert "Take the tour" in sign_in("coach")
    assert "Tap the kicker" in sign_in("commissioner", "kick")
    assert "Your ruling" in sign_in("commissioner", "petition")
    assert "Buy for " in sign_in("coach", "roof")
    assert "Start the match" in sign_in("coach", "match")
    shared_match = visitor.url.removeprefix(visitor.base)
    assert "Demo-Coach" not in sign_in("rival", "home")
    assert "Start the match" in visitor.get(shared_match)
