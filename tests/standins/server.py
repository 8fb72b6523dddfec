"""Serves a stand-in forum on loopback, with the faults of a real network on request."""

import threading
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from werkzeug.test import EnvironBuilder, run_wsgi_app
from werkzeug.wrappers import Response

from forumhost import plugins, settings
from forumhost.clock import FastClock

PASSWORD = "correct horse battery"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def serve(self):
        board = self.server.board
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = EnvironBuilder(
            self.path, board.url, method=self.command, headers=list(self.headers.items()), data=body
        ).get_request()
        with board.lock:
            board.requests.append(f"{self.command} {self.path}")
            fault = board.fault(request)
            if fault in ("down", "busy"):
                response = Response(
                    "Try later", 503 if fault == "down" else 429, {"Retry-After": "7"}
                )
            else:
                response = board.respond(request)
            if fault == "error after":
                response = Response("Bad gateway", 502)
            chunks, status, headers = run_wsgi_app(response, request.environ, buffered=True)
        content = b"".join(chunks)
        self.close_connection = fault in ("hang up", "cut off")
        if fault == "hang up":
            return
        self.send_response_only(int(status.split()[0]))
        headers["Date"] = formatdate(board.now(), usegmt=True)
        for name, value in headers:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content[: len(content) // 2] if fault == "cut off" else content)

    do_GET = do_POST = do_PUT = do_DELETE = serve


class Board:
    """A forum that keeps its documented limits. Tests act on it through real adapters.

    Set `fault` to a function from a request to None or one of: "down" and "busy" (a 503 or 429
    before the forum sees it); "error after", "hang up" and "cut off" (after the forum acted on it).
    """

    kind: str
    category: str

    def __init__(self, folder, clock=None):
        self.folder = folder
        self.clock = clock or FastClock()
        self.ahead_by = 0  # seconds by which the forum's clock leads the machine's
        self.fault = lambda request: None
        self.requests = []
        self.lock = threading.RLock()
        (folder / "password").write_text(PASSWORD)
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.board = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()

    def now(self):
        return self.clock.now() + self.ahead_by

    def account(self, name):
        """The [forums.NAME] table for a member."""
        password = {"file": str(self.folder / "password")}
        return {"kind": self.kind, "url": self.url, "username": name, "password": password}

    def connect(self, name, session=""):
        adapter = plugins.adapter(self.kind)
        account = settings.load(adapter.account, self.account(name), name)
        return adapter.connect(account, self.clock, session)

    def respond(self, request):
        """Answer a werkzeug Request with a Response."""
        raise NotImplementedError

    def add_user(self, name, moderator=False):
        """Register an established member whose password is PASSWORD. Returns the User."""
        raise NotImplementedError

    def delete_post(self, post_id):
        """As a moderator would."""
        raise NotImplementedError

    def expire_logins(self):
        raise NotImplementedError
