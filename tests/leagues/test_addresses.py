"""Links that one person passes to another."""

import re
from types import SimpleNamespace

import pytest
import segno
from django.test import Client, RequestFactory

from pbbl.leagues.addresses import public_origin
from pbbl.ops.management.commands import serve
from tests.support.cast import client_for

LAN = ["192.168.1.20", "10.0.0.5"]
AT_THE_MACHINE = {"HTTP_HOST": "127.0.0.1:8123", "SERVER_PORT": "8123"}


@pytest.fixture(autouse=True)
def any_host(settings):
    settings.ALLOWED_HOSTS = ["*"]


@pytest.mark.parametrize(
    ("public_url", "lan", "host", "caller", "origin"),
    [
        ("https://club.example", LAN, "10.0.0.5:8123", "10.0.0.9", "https://club.example"),
        ("", LAN, "10.0.0.5:8123", "127.0.0.1", "http://10.0.0.5:8123"),
        ("", LAN, "laptop.local:8123", "10.0.0.9", "http://laptop.local:8123"),
        ("", LAN, "127.0.0.1:8123", "127.0.0.1", "http://192.168.1.20:8123"),
        ("", LAN, "LOCALHOST:8123", "127.0.0.1", "http://192.168.1.20:8123"),
        ("", LAN, "[::1]:8123", "::1", "http://192.168.1.20:8123"),
        ("", [], "localhost:8123", "127.0.0.1", "http://localhost:8123"),
        ("", ["172.18.0.4"], "localhost:8123", "172.18.0.1", "http://localhost:8123"),  # Docker.
    ],
)
def test_the_address_for_others(settings, public_url, lan, host, caller, origin):
    settings.PUBLIC_URL, settings.LAN_ADDRESSES = public_url, lan
    request = RequestFactory().get("/", HTTP_HOST=host, SERVER_PORT="8123", REMOTE_ADDR=caller)
    assert public_origin(request) == origin


def pages_with_links(cast):
    boss, coach = client_for(cast.commissioner), cast.orcs.coach
    return [
        boss.get(cast.url("members"), **AT_THE_MACHINE).text,
        boss.post(cast.url("password_link", coach.pk), **AT_THE_MACHINE).text,
        boss.post("/site/password-link/", {"account": coach.name}, **AT_THE_MACHINE).text,
    ]


def test_links_copied_at_the_machine_carry_its_address_on_the_network(cast, settings):
    settings.LAN_ADDRESSES = LAN
    for page in pages_with_links(cast):
        assert 'value="http://192.168.1.20:8123/' in page
        assert "127.0.0.1" not in page and "only on this computer" not in page


def test_a_link_that_nobody_else_can_open_says_so(cast):
    for page in pages_with_links(cast):
        assert "only on this computer" in page and "qr-code" not in page


def test_the_qr_code_holds_the_invite_and_is_for_commissioners(cast):
    page = client_for(cast.commissioner).get(cast.url("members")).text
    invite = re.search(r'id="invite" readonly value="([^"]+)', page)[1]
    modules = re.search(r' d="[^"]+"', segno.make_qr(invite, error="m").svg_inline())[0]
    assert modules in page
    assert "qr-code" not in client_for(cast.orcs.coach).get(cast.url("members")).text


def test_the_phones_network_comes_before_virtual_ones(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "Bluetooth": "169.254.3.4",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "docker0": "172.17.0.1",
        "wlan0": "10.0.0.5",
        "eth0": ("fe80::1", 0, 2),
    }
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in adapters.items()
    ]
    monkeypatch.setattr(serve.ifaddr, "get_adapters", lambda: found)
    assert serve._lan_addresses() == ["10.0.0.5", "192.168.56.1", "172.17.0.1", "169.254.3.4"]


def test_wrong_passwords_count_against_the_account_whatever_the_host(cast):
    def guess(name, host):
        form = {"login": name, "password": "a guess"}
        return Client(HTTP_HOST=host).post("/accounts/login/", form).text

    name = cast.orcs.coach.name
    for host in ("localhost", "localhost:1", "127.0.0.1", "[::1]", "club.test"):
        assert "Too many failed" not in guess(name, host)
    assert "Too many failed" in guess(name.upper(), "192.168.1.20")
    assert "Too many failed" not in guess(cast.commissioner.name, "192.168.1.20")
