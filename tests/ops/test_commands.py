import signal
import socket
import subprocess
from contextlib import closing
from http.client import HTTPConnection

from pbbl.ops.management.commands.serve import _lan_addresses
from tests.support import servers


def pbbl(data_dir, *arguments):
    environment = servers.site_environment(data_dir)
    return subprocess.run(
        [*servers.PBBL, *arguments], env=environment, capture_output=True, text=True
    )


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = pbbl(tmp_path, "serve", "--port", str(port))
    assert result.returncode == 1
    assert f"Cannot use port {port}" in result.stderr and "Traceback" not in result.stderr


def test_audit_of_a_site_that_was_never_started_says_so(tmp_path):
    result = pbbl(tmp_path, "audit")
    assert result.returncode == 1 and "Run `migrate` first" in result.stderr


def test_the_demo_sign_in_does_not_exist_on_a_real_site(cast, client):
    assert "As a coach" not in client.get("/accounts/login/").text
    assert client.post("/demo/sign-in/", {"as": "commissioner"}).status_code == 404


def test_health(db, client):
    assert client.get("/healthz").json() == {"status": "ok"}


def test_closing_the_terminal_stops_the_server(migrated_site):
    def with_hang_ups():  # The tests themselves may run under nohup.
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    port = servers.free_port()
    command, environment = (
        [*servers.PBBL, "serve", "--port", str(port)],
        servers.site_environment(migrated_site),
    )
    with servers.running(command, env=environment, preexec_fn=with_hang_ups) as server:
        server.wait_for(lambda: "is at" in server.output, "it served")
        server.popen.send_signal(signal.SIGHUP)
        assert server.popen.wait(30) == 0
        assert not servers.is_listening(port)


def test_lan_serves_this_machines_other_addresses_and_prints_their_code(migrated_site):
    with servers.serving(servers.PBBL, migrated_site, "--lan") as server:
        port = int(server.url.rsplit(":", 1)[1])
        for address in _lan_addresses()[:1]:
            server.wait_for(lambda: "█" in server.output, "it printed a QR code")
            assert f"http://{address}:{port}/" in server.output
        # Asked over loopback, by each name.
        statuses = []
        for host in [*_lan_addresses(), "localhost", "elsewhere.example"]:
            with closing(HTTPConnection("127.0.0.1", port)) as connection:
                connection.request("GET", "/healthz", headers={"Host": host})
                statuses.append(connection.getresponse().status)
    assert (set(statuses[:-1]), statuses[-1]) == ({200}, 400)
