"""Installing and upgrading from a clone. Python is a stand-in here, so that nothing is fetched."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.support import servers


@pytest.fixture
def clone(tmp_path):
    shutil.copytree(servers.ROOT / "scripts", tmp_path / "scripts")
    shutil.copy(servers.ROOT / "requirements.txt", tmp_path)
    return tmp_path


def write_program(path, body):
    path.parent.mkdir(parents=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def run(script, **options):
    return subprocess.run([script], capture_output=True, text=True, **options)


def test_a_python_that_cannot_make_a_venv_names_the_package_to_install(clone):
    write_program(clone / "path/python3", '[ "$2" != venv ]')
    path = f"{clone / 'path'}{os.pathsep}{os.environ['PATH']}"
    ran = run(clone / "scripts/serve", env={"PATH": path})
    assert ran.returncode == 1 and "sudo apt install python3-venv" in ran.stderr


@pytest.mark.parametrize("folder", ["bin", "Scripts"])
def test_the_scripts_find_either_systems_venv_and_only_an_upgrade_installs_again(clone, folder):
    write_program(clone / ".venv" / folder / "python", 'echo "python $*"')
    assert "pip install" in run(clone / "scripts/serve").stdout
    assert run(clone / "scripts/serve").stdout == f"python {clone}/manage.py serve\n"
    assert "--upgrade --upgrade-strategy eager -r" in run(clone / "scripts/upgrade").stdout


@pytest.mark.parametrize(
    ("machine", "has_a_wheel"),
    [
        ("x86_64", True),
        ("AMD64", True),
        ("aarch64", True),
        ("armv7l", False),
        ("ARM64", False),
        ("aarch64 6.6.31+rpt-rpi-v8", False),
    ],
)
def test_psycopgs_binary_is_asked_for_only_where_it_exists(machine, has_a_wheel):
    lines = (servers.ROOT / "requirements.txt").read_text().splitlines()
    processor, _, kernel = machine.partition(" ")
    system = {"platform_machine": processor, "platform_release": kernel or "6.1.0"}
    extras = [
        each.extras
        for each in map(Requirement, lines)
        if each.name == "psycopg" and (not each.marker or each.marker.evaluate(system))
    ]
    assert extras and ({"binary"} in extras) == has_a_wheel


def test_git_and_docker_ignore_copies_of_a_site(tmp_path, needs_git):
    shutil.copy(servers.ROOT / ".gitignore", tmp_path)
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    copies = ["backups/daily-1.zip", "site.zip"]
    command = ["git", "check-ignore", *copies, "tests/released/format-1.zip"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).split() == copies
    assert {"backups", "*.zip"} <= set((servers.ROOT / ".dockerignore").read_text().splitlines())


def test_an_upgraded_htmx_gets_a_new_address(tmp_path):
    def static_url():
        script = "from pbbl import settings; print(settings.STATIC_URL)"
        environment = servers.site_environment(tmp_path / "data", PYTHONPATH=str(tmp_path))
        return subprocess.check_output(
            [sys.executable, "-c", script], env=environment, cwd=servers.ROOT
        )

    package = shutil.copytree(
        Path(find_spec("django_htmx").origin).parent, tmp_path / "django_htmx"
    )
    before = static_url()
    assert static_url() == before
    next(package.rglob("htmx*.min.js")).write_text("// A later release.")
    assert static_url() != before
