import pytest

from tests.console.visitor import Visitor
from tests.daemon.venue import Venue
from tests.standins import BOARDS


@pytest.fixture(autouse=True)
def fixed_deal(monkeypatch):
    monkeypatch.setattr("forumhost.daemon.opening.new_seed", lambda: "5e" * 32)


@pytest.fixture
def venue(tmp_path):
    return Venue(BOARDS["practice"](tmp_path))


@pytest.fixture
def game(venue):
    """Day 1 of Mafia for seven, in which Alder and Birch are the mafia."""
    names = ["Alder", "Birch", "Cedar", "Dahlia", "Elm", "Fern", "Gorse"]
    roles = ["mafia goon", "mafia roleblocker", "town jailkeeper", *["town vanilla"] * 4]
    return venue.open(variant="mafia", players=names, cast=dict(zip(names, roles, strict=True)))


@pytest.fixture
def stranger(game):
    return Visitor(game.venue)


@pytest.fixture
def host(game):
    return Visitor(game.venue).log_in("Host")
