"""The `serve` command, which migrates and then runs the production server."""

import os
import re
import socket
from argparse import ArgumentParser
from ipaddress import ip_address
from typing import Any

import ifaddr
import segno
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connections

from pbbl import environment
from pbbl.accounts.services import site_is_new
from pbbl.accounts.setup_token import setup_token
from pbbl.ops.database import migrate
from pbbl.ops.demo.cast import SLUG
from pbbl.ops.server import run_server

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
_VIRTUAL_ADAPTER = re.compile(r"docker|^br-|^veth|^virbr|^u?tun|vmnet|vbox|virtual", re.IGNORECASE)


class Command(BaseCommand):
    help = "Migrates, then serves the site with a production server."

    requires_system_checks = ()  # They load every view, and this process serves none.

    def add_arguments(self, parser: ArgumentParser) -> None:
        # pbbl.cli acts on --demo before Django starts; it is here for --help.
        parser.add_argument("--demo", action="store_true", help="Serve the demo league.")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="Serve the local network too.")

    def handle(self, *args: Any, port: int, lan: bool, **options: Any) -> None:
        host = EVERYWHERE if lan else LOOPBACK
        _listen(host, port).close()  # Before the slow part, which nobody should be left waiting on.
        if settings.DEMO:
            call_command("demo")
        else:
            migrate()
        if site_is_new():
            self.stdout.write(f"Set-up token, for the owner's first sign-up: {setup_token()}")
        connections.close_all()
        neighbours = _lan_addresses() if lan else []
        os.environ[environment.LAN_VARIABLE] = " ".join(neighbours)
        run_server(_listen(host, port), when_ready=lambda: self._announce(port, neighbours))

    def _announce(self, port: int, neighbours: list[str]) -> None:
        path = f"/l/{SLUG}/" if settings.DEMO else "/"
        self.stdout.write(f"\nPBBL League is at http://{LOOPBACK}:{port}{path}  (Ctrl-C stops it)")
        for address in neighbours:
            self.stdout.write(f"On your network: http://{address}:{port}{path}")
        if neighbours:
            segno.make_qr(f"http://{neighbours[0]}:{port}{path}").terminal(compact=True)
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    if not 0 < port < 65536:
        raise CommandError("--port takes a number from 1 to 65535.")
    try:
        return socket.create_server((host, port))
    except OSError as error:
        reason = str(error.strerror).partition(" (while")[0]  # `os.strerror` knows no Winsock.
        raise CommandError(f"Cannot use port {port}: {reason}. Try --port.") from error


def _lan_addresses() -> list[str]:
    """Returns this machine's addresses, those of a real adapter on a home network first."""
    ranks = {
        each.ip: (
            ip_address(each.ip).is_link_local,
            bool(_VIRTUAL_ADAPTER.search(adapter.nice_name)),
            not each.ip.startswith("192.168."),
        )
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not ip_address(each.ip).is_loopback
    }
    return sorted(ranks, key=lambda address: ranks[address])
