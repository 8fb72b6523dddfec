"""Bots play each variant from the deal to the last post, through the daemon and real HTTP."""

import pytest

from forumhost.demo.stage import NAMES
from forumhost.store.rows import Letter

ORDINARY_ACCOUNT_GAMES = [
    *((kind, "mafia", 9, {"setup": "newd3"}) for kind in ("discourse", "phpbb")),
    *((kind, "super-c9", 15, {}) for kind in ("discourse", "phpbb")),
    *((kind, "new-world-chaos", 6, {}) for kind in ("discourse", "phpbb")),
    ("phpbb", "manual", 5, {}),
    ("discourse", "talismans", 12, {}),
    ("discourse", "council", 1, {}),
    ("phpbb", "council", 6, {}),
    ("discourse", "mastermind", 24, {}),
]


@pytest.mark.parametrize(("kind", "variant", "players", "keys"), ORDINARY_ACCOUNT_GAMES)
def test_a_whole_game(make_venue, monkeypatch, kind, variant, players, keys):
    monkeypatch.setattr("forumhost.daemon.opening.new_seed", lambda: "5e" * 32)
    venue = make_venue(kind, moderator=False)
    game = venue.open(variant=variant, players=NAMES[:players], start=False, reminders=[], **keys)
    while venue.store.unsent("main"):  # more conversations than one day's quota
        venue.clock.sleep(6 * 3600)
        game.settle()

    game.play_out()

    assert game.row.retired or all(letter.kind == "relay" for letter in venue.store.unsent("main"))
    assert venue.store.select(Letter, "where state = 'failed'") == []
    assert any("The game is over" in post for post in game.bot_posts()[1:])
