"""The largest table, from sign-ups to the last post, on an account with no special rights."""

from contextlib import closing

from forumhost.demo.stage import NAMES
from forumhost.store.rows import Letter
from tests.daemon.venue import Venue
from tests.standins import BOARDS

HOUR = 3600
PLAYERS = NAMES[:24]


def test_twenty_four_players_fit_within_twenty_new_pms_a_day(tmp_path, monkeypatch):
    monkeypatch.setattr("forumhost.daemon.opening.new_seed", lambda: "7a" * 32)
    with closing(BOARDS["discourse"](tmp_path)) as board:
        venue = Venue(board, moderator=False)
        game = venue.open(variant="mastermind", players=[], signups=24, start=False, reminders=[])
        for name in PLAYERS:
            game.post(name, "/in, and I can hardly wait")
            game.wait(2 * HOUR)
        assert all(game.pms(name) for name in PLAYERS)

        game.pm("Host", "/start the game")
        for name in PLAYERS:
            game.pm(name, "/confirm my role")
        game.play_moves()

        assert str(game.game.phase) == "night 1" and venue.store.unsent("main") == []
        village = [seat for seat in game.game.seats if seat.role != "mastermind"]
        assert len(village) == 23
        assert all(any("Your role: " in pm for pm in game.pms(seat.name)) for seat in village)

        game.play_out()

        assert venue.store.select(Letter, "where state = 'failed'") == []
        assert any("The game is over" in post for post in game.bot_posts()[1:])
        for seat in game.game.seats:
            own = [pm for pm in venue.cast[seat.name].inbox if "wolves" not in pm.subject]
            assert len({pm.conversation for pm in own}) == 1
