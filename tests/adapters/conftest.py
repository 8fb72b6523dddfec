from contextlib import closing

import pytest

from tests.adapters.members import Member
from tests.standins.discourse import DiscourseBoard


@pytest.fixture
def discourse(tmp_path):
    with closing(DiscourseBoard(tmp_path)) as board:
        yield board


@pytest.fixture
def join(discourse):
    """Registers a member of the Discourse stand-in, and logs them in."""

    def join(name, **traits):
        discourse.add_user(name, **traits)
        return Member(discourse.connect(name), discourse.clock)

    return join
