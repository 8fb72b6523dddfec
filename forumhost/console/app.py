"""Puts the web application together, and serves it."""

import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, cast

from flask import Flask, render_template
from waitress import wasyncore
from waitress.server import BaseWSGIServer, create_server
from werkzeug.exceptions import HTTPException

from forumhost.console import filters, guards, hosts, logins, players
from forumhost.console.context import Console, close_store, console
from forumhost.daemon import console_keys
from forumhost.errors import UserError
from forumhost.store import Store

MAX_REQUEST_BYTES = 200_000


def create_app(settings: Console) -> Flask:
    app = Flask(__name__)
    app.extensions["console"] = settings
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    filters.install(app.jinja_env)
    app.jinja_env.globals |= {"form_token": guards.form_token, "now": lambda: console().clock.now()}
    app.before_request(guards.check_request)
    app.after_request(guards.add_headers)
    app.teardown_request(close_store)
    app.register_error_handler(HTTPException, _explain)
    for module in (logins, hosts, players):
        app.register_blueprint(module.pages)
    return app


def _explain(error: HTTPException) -> tuple[str, int]:
    page = "login.html" if error.code == 401 else "error.html"
    # Werkzeug's stock descriptions are set on the class, and ours on the instance.
    return render_template(page, error=error, why=vars(error).get("description")), error.code or 500


@contextmanager
def serving(app: Flask, threads: int = 4) -> Iterator[str]:
    """Serves from other threads until the block ends. Gives the address."""
    keys, database = app.extensions["console"].keys, app.extensions["console"].database
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    family = socket.AF_INET6 if ":" in keys.host else socket.AF_INET
    try:
        listener = socket.create_server((keys.host, keys.port), family=family)
    except OSError as error:
        raise UserError(f"cannot listen on {keys.listen}: {error.strerror}") from error
    connections: dict[int, Any] = {}
    server = create_server(
        app,
        connections,
        sockets=[listener],
        threads=threads,
        max_request_body_size=MAX_REQUEST_BYTES,
    )
    assert isinstance(server, BaseWSGIServer)
    port = listener.getsockname()[1]
    url = keys.url.rstrip("/") or f"http://{keys.listen.rpartition(':')[0]}:{port}"
    threading.Thread(target=server.run, name="console", daemon=True).start()
    publish(database, url)
    try:
        yield url
    finally:
        publish(database, "")
        server.task_dispatcher.shutdown()
        # Closed by the server's own thread, whose loop then ends.
        cast(Any, server.trigger).pull_trigger(lambda: wasyncore.close_all(connections))


def publish(database: Path, url: str) -> None:
    with closing(Store(database)) as store:
        console_keys.set_address(store, url)
