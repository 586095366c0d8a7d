"""A mock of Discord's webhook API, on loopback. It refuses what Discord's docs say that it does."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlsplit

TOKEN = "s3cr3t_" + "x" * 60
ADDRESS = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"
LIMITS = {"title": 256, "description": 4096}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, message))
        status, body, headers = self.server.script.pop(0) if self.server.script else (200, {}, {})
        if any(len(message["embeds"][0][part]) > most for part, most in LIMITS.items()):
            status = 400
        host = urlsplit(message["embeds"][0].get("url", "http://none.example")).hostname
        if "." not in host or not host.rpartition(".")[2].isalpha():
            status = 400
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def mock_discord():
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.requests, server.script = [], []
        server.origin = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()
