import pytest

from tests.daemon.venue import Venue
from tests.standins import BOARDS


@pytest.fixture
def make_venue(tmp_path):
    boards = []

    def make(kind, **traits):
        folder = tmp_path / str(len(boards))
        folder.mkdir()
        boards.append(BOARDS[kind](folder))
        return Venue(boards[-1], **traits)

    yield make
    for board in boards:
        board.close()


@pytest.fixture
def venue(make_venue):
    return make_venue("practice")


@pytest.fixture(params=["discourse", "phpbb"])
def over_http(request, make_venue):
    return make_venue(request.param)
