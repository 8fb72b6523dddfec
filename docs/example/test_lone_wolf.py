"""Run these with the package installed."""

from random import Random

import pytest

from forumhost import plugins, settings
from forumhost.clock import FastClock
from forumhost.forum import Draft, Refused
from forumhost.play import Table, bots


def test_the_wolf_s_victim_dies_at_dawn_and_the_village_is_not_told_by_whom():
    cast = {"Ada": "wolf", "Bo": "villager", "Cy": "villager", "Di": "villager"}
    table = Table("lone-wolf", cast, start="night 1")
    table.pm("Ada", "/maul Bo")
    dawn = table.next()
    assert table.dead == ["Bo"] and "journal" not in dawn.keys("thread")


def test_random_play_by_five_gives_the_village_seven_games_in_fifteen():
    """It has one chance in five on the first day, and one in three on the second."""
    tables = [Table("lone-wolf", 5, seed=seed) for seed in range(600)]
    assert all(bots.play_out(table, Random(seed)) for seed, table in enumerate(tables))
    wins = sum(table.game.state.outcome.teams == ["village"] for table in tables)
    assert wins / 600 == pytest.approx(7 / 15, abs=0.06)


def test_the_adapter_takes_its_own_key_and_keeps_its_limit(tmp_path):
    adapter = plugins.adapter("strict-practice")
    keys = {"url": str(tmp_path / "forum.db"), "username": "Bot", "longest_post": 600}
    account = settings.load(adapter.account, {"kind": "strict-practice", **keys}, "test")
    forum = adapter.connect(account, FastClock(), "")
    thread = forum.open_thread("games", Draft("x" * 600, "first", "A thread")).place
    with pytest.raises(Refused):
        forum.post(thread, Draft("x" * 601, "second"))
