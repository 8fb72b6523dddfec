import signal

import pytest

from tests.cli.desk import Desk
from tests.standins import BOARDS


@pytest.fixture
def make_desk(tmp_path, monkeypatch):
    desks = []
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def make(kind, clock=None, **traits):
        desks.append(desk := Desk(BOARDS[kind](tmp_path, clock), **traits))
        for command in ("check", "run"):
            monkeypatch.setattr(f"forumhost.cli.{command}.Clock", lambda: desk.clock)
        return desk

    yield make
    for desk in desks:
        desk.close()
    for number, handler in handlers.items():  # `run` sets its own
        signal.signal(number, handler)


@pytest.fixture(params=["discourse", "phpbb"])
def desk(request, make_desk):
    return make_desk(request.param)


@pytest.fixture
def phpbb(make_desk):
    return make_desk("phpbb")
