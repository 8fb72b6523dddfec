import pytest

from forumhost.play import Table

PLAYERS = ["Ada", "Bo", "Cy", "Di", "Eve", "Fay"]


@pytest.fixture
def square():
    """A day of six players, by default with its nominations open."""

    def make(nominating=True, **options):
        given = {"voting": "nominations", "wait_for_host": False, **options}
        table = Table("manual", PLAYERS, options=given)
        if nominating:
            table.next()
        return table

    return make
