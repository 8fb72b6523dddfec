"""What only Discourse does to a game, played through the daemon."""

import pytest

from tests.daemon.venue import CARDS, CAST, Venue


@pytest.fixture
def game(discourse):
    return Venue(discourse, moderator=False).open(setup=CARDS, cast=CAST)


def latest_conversation(game, name, chat):
    inbox = reversed(game.actors[name].inbox)
    return next(pm.conversation for pm in inbox if ("chat" in pm.subject) == chat)


@pytest.mark.parametrize(
    ("chat", "readers"), [(True, {"Bot", "Host", "Alder", "Birch"}), (False, {"Bot", "Alder"})]
)
def test_a_full_conversation_goes_on_at_once(discourse, game, chat, readers):
    full = latest_conversation(game, "Alder", chat)
    discourse.site.full_at["pm"] = discourse.topic(full).posts_count + 1
    discourse.write(full, "Alder" if chat else "Bot", "The last that fits.")
    discourse.site.full_at["pm"] = 500
    game.wait(120)
    fresh = discourse.topic(latest_conversation(game, "Alder", chat))
    assert not fresh.closed
    assert {member.name for member in fresh.readers} == readers
    assert ["is full" in post.raw for post in fresh.posts] == [True]


def test_the_hosts_hear_of_a_hidden_vote_that_comes_back_late(discourse, game):
    hidden = discourse.write(game.row.thread, "Cedar", "**Vote: Alder**", hidden=True)
    game.wait(60)
    game.vote("Cedar", "Elm")
    assert "Vote: Alder" not in "".join(game.pms("Host"))
    hidden.hidden = False
    game.wait(900)
    assert "Vote: Alder" in game.pms("Host")[-1]
    assert [vote.target for vote in game.venue.store.votes("spring")] == ["Elm"]


def test_a_command_with_a_mention_and_padding_is_a_vote(discourse, game):
    discourse.write(game.row.thread, "Cedar", "/vote @Alder for now, sorry")
    game.wait(120)
    assert [vote.target for vote in game.venue.store.votes("spring")] == ["Alder"]
