"""A webhook on loopback that answers as Discord's documentation says."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from time import monotonic
from urllib.parse import parse_qs, urlsplit

TOKEN = "s3cret-T0ken_x"
PATH = f"/api/webhooks/1234/{TOKEN}"
USER_AGENT = re.compile(r"DiscordBot \(https?://\S+, \S+\)")
BLOCKED = 403, {"message": "internal network error", "code": 40333}


class MockDiscord(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.url = f"http://127.0.0.1:{self.server_port}{PATH}"
        self.messages, self.calls = {}, []
        self.mishaps = []
        """The next replies to POST and PATCH: (status, body, headers), 'hang up' or 'stall'."""
        self.blocking = False
        """Its proxy turns every call away."""
        self.unstall, self._serving = threading.Event(), False

    @property
    def channel(self):
        return list(self.messages.values())

    def come_online(self):
        self.server_activate()
        self._serving = True
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *error):
        self.unstall.set()
        if self._serving:
            self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def handle_any(self):
        discord, url = self.server, urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "{}")
        discord.calls.append((self.command, monotonic(), parse_qs(url.query), body))
        mishap = discord.mishaps.pop(0) if discord.mishaps and body else None
        reply = mishap if isinstance(mishap, tuple) else self.act(url, body)
        if mishap == "stall":
            discord.unstall.wait()
        if not isinstance(mishap, str):
            self.answer(*reply)

    do_GET = do_POST = do_PATCH = handle_any

    def act(self, url, body):
        messages = self.server.messages
        webhook, _, id = url.path.replace("/api/v10/", "/api/").partition("/messages/")
        if self.server.blocking or not USER_AGENT.match(self.headers["user-agent"]):
            return BLOCKED
        if webhook.rpartition("/")[0] != PATH.rpartition("/")[0]:
            return 404, {"message": "Unknown Webhook", "code": 10015}
        if webhook != PATH:
            return 401, {"message": "Invalid Webhook Token", "code": 50027}
        if self.command == "GET":
            return 200, {"id": "1234", "type": 1}
        if not 0 < len(body["content"].encode("utf-16-le")) <= 4000:
            return 400, {"message": "Invalid Form Body", "code": 50035}
        if self.command == "PATCH" and id not in messages:
            return 404, {"message": "Unknown Message", "code": 10008}
        messages[id := id or str(9000 + len(self.server.calls))] = body["content"]
        answered = self.command == "PATCH" or "wait=true" in url.query
        return (200, {"id": id, "content": body["content"]}) if answered else (204, None)

    def answer(self, status, body, headers=()):
        if status == 429 and body and not self.path.startswith("/api/v10/"):
            body = body | {"retry_after": 1000 * body["retry_after"]}  # As version 6 counted.
        self.send_response(status)
        for name, value in dict(headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode() if isinstance(body, dict) else body or b"")

    def log_message(self, *_):
        pass
