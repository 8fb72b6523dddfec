import pytest

from tests.standins.discourse_routes import READ_ONLY_CATEGORY


def test_a_sound_setup_passes_and_nothing_is_posted_or_stored(desk):
    result = desk.type("check")
    assert result.exit_code == 0
    assert "games.spring: its hosts and 5 players exist" in result.stdout
    assert desk.writes() == []
    assert not desk.database.exists()


@pytest.mark.parametrize(("kind", "ask"), [("phpbb", "m_lock"), ("discourse", "trust level 4")])
def test_a_plain_member_passes_and_is_told_what_to_ask_for(make_desk, kind, ask):
    result = make_desk(kind, moderator=False).type("check")
    assert result.exit_code == 0
    assert "late votes are ignored" in result.stdout
    assert ask in result.stdout.partition("ask the forum's admin")[2]


def test_the_flood_timer_is_turned_into_games_and_minutes(phpbb):
    # A quarter of a day holds 1,440 writes at 15 s, and a deal is 13 PMs and a post.
    assert "24 games of 13 at once; a deal or a dawn takes 3.5 min" in phpbb.type("check").stdout


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (
            {"players": ["Alder", "Birch", "Cedra"]},
            "players: the forum has no member named 'Cedra'",
        ),
        ({"hosts": ["Bot"]}, "hosts: 'Bot' is the bot"),
        ({"category": 99}, "category: "),
        ({"category": "games"}, "category: "),
        ({"category": "", "thread": "https://elsewhere.example/t/7"}, "thread: "),
    ],
)
def test_what_only_the_forum_knows_is_checked(desk, keys, message):
    desk.games["spring"] |= keys
    result = desk.type("check")
    assert result.exit_code == 2
    assert f"{desk.path}: games.spring: {message}" in result.stderr


def test_a_category_that_the_bot_may_only_read(make_desk):
    desk = make_desk("discourse")
    desk.games["spring"]["category"] = READ_ONLY_CATEGORY
    assert "Bot may not open topics in 'Games'" in desk.type("check").stderr


def test_sign_ups_for_more_seats_than_a_day_has_pms(make_desk):
    desk = make_desk("discourse", moderator=False)
    desk.games["spring"] |= {"players": [], "signups": 21}
    shown = desk.type("check").stdout
    assert "it has 21 seats for sign-ups" in shown
    assert "at 20 new PMs a day, open it a day or more before it starts" in shown


def test_a_new_account_is_stopped(phpbb):
    phpbb.board.member("Bot").newly_registered = True
    result = phpbb.type("check")
    assert result.exit_code == 2
    assert "STOP  cannot send PMs" in result.stdout
    assert "Newly Registered Users" in result.stdout


def test_a_forum_that_is_down_is_named(desk):
    desk.board.fault = lambda request: "down"
    result = desk.type("check")
    assert result.exit_code == 2
    assert "forums.main" in result.stderr
    assert "error 503" in result.stderr


def test_a_change_that_an_open_game_cannot_take_is_found(phpbb):
    phpbb.type("run", "--once")
    assert "games.spring is open" in phpbb.type("check").stdout
    phpbb.games["spring"]["variant"] = "manual"
    assert "'variant' cannot change now" in phpbb.type("check").stderr
