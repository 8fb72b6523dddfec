"""What the practice forum promises beyond the contract."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from forumhost.forum import Draft, Unavailable
from tests.adapters.members import Member
from tests.standins.practice import PracticeBoard


def test_members_writing_at_once_lose_nothing(tmp_path):
    board = PracticeBoard(tmp_path)
    bot = Member(board.connect("Bot"), board.clock)
    thread = bot.start(board.category)

    def talk(name):
        forum = board.connect(name)
        for n in range(300):
            forum.post(thread, Draft("Talk", f"{name}{n}"))

    with ThreadPoolExecutor() as pool:
        list(pool.map(talk, ["Ada", "Bo", "Cy", "Di"]))
    assert [post.number for post in bot.read_all(thread)[0]] == list(range(1, 1202))


def test_changed_names_only_threads_with_unread_posts(tmp_path):
    board = PracticeBoard(tmp_path)
    bot = Member(board.connect("Bot"), board.clock)
    threads = [bot.start(board.category) for _ in range(3)]
    board.delete_post(bot.say(threads[0], "Oops").id)
    cursors = {thread: bot.read_all(thread)[1] for thread in threads}
    bot.say(threads[1], "News")
    assert bot.changed(cursors) == {threads[1]}


def test_a_file_that_is_no_database_is_named(tmp_path):
    board = PracticeBoard(tmp_path)
    (tmp_path / "practice-forum.db").write_text("notes " * 100)
    with pytest.raises(Unavailable, match="practice-forum"):
        board.add_user("Bot")
