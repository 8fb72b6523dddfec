"""Through the daemon and real HTTP, on an ordinary account."""

import re
from itertools import combinations
from random import Random

import pytest

from forumhost.demo.stage import NAMES
from forumhost.store.rows import Letter
from tests.standins.discourse_site import Rejected

MINUTE, HOUR = 60, 3600


def open_game(venue, roles, **keys):
    """Returns once the conversations are open and the Storyteller has started the game."""
    cast = dict(zip(NAMES, roles, strict=False))
    game = venue.open(variant="new-world-chaos", players=cast, cast=cast, reminders=[], **keys)
    assert venue.store.unsent("main") == []
    return game


def inbox(game, name):
    return "\n".join(game.pms(name))


def decide(game, phrase, answer):
    """As a Storyteller does: by the number in the PM."""
    number = re.findall(rf"Decision (\d+)\..*{phrase}", inbox(game, "Host"))[-1]
    game.pm("Host", f"/decide {number} {answer}")


def whisper(game, asker, other):
    game.post(asker, f"/whisper {other}, may I have a word?")
    game.post(other, f"/accept {asker}, of course")


def execute(game, accused, voters):
    game.reach_deadline()
    game.post(voters[0], f"/nominate {accused}, who lied to me")
    for voter in voters:
        game.post(voter, f"/vote {accused} yes, to execute")
    while game.game.phase.kind == "day" and not game.game.state.closed:
        game.reach_deadline()


@pytest.mark.parametrize("kind", ["discourse", "phpbb"])
def test_a_game_with_a_scripted_storyteller(make_venue, kind):
    venue = make_venue(kind, moderator=False)
    roles = ["jurist", "eavesdropper", "black ops", "activist", "templar", "seclorum"]
    game = open_game(venue, roles)
    assert "Your Minions: Elm." in inbox(game, "Fern")

    game.pm("Alder", "/check Birch tonight")
    game.reach_deadline()
    decide(game, "false character", "Chairman")
    assert "Birch is the Chairman." in inbox(game, "Alder")

    whisper(game, "Cedar", "Fern")
    game.pm("Cedar", "/whisper Fern I am a harmless Truther")
    whisper(game, "Birch", "Elm")
    game.pm("Birch", "/visit the Storyteller")
    decide(game, "about Elm", "They wear a red cross.")
    assert "They wear a red cross." in inbox(game, "Birch")
    execute(game, "Elm", ["Birch", "Alder", "Cedar", "Dahlia"])
    assert "harmless Truther" in inbox(game, "Fern")
    assert "Cedar is the Black Ops." in inbox(game, "Fern")

    game.pm("Fern", "/kill Alder tonight")
    game.reach_deadline()
    decide(game, "Was anyone mad", "no")
    assert game.dead == ["Elm"]
    decide(game, "who dies", "Dahlia")
    assert game.dead == ["Alder", "Dahlia", "Elm"]
    assert "You did whisper with the Demon." in inbox(game, "Cedar")

    execute(game, "Fern", ["Cedar", "Alder"])
    *before, last = game.bot_posts()[1:]
    assert "Good wins" in last and "Alder, Birch, Cedar, Dahlia" in last
    assert not re.search("red cross|Birch is the|harmless", "\n".join(before))
    assert venue.store.select(Letter, "where state = 'failed'") == []


def test_a_whisper_s_conversation_is_private_and_the_host_hears_of_late_words(make_venue):
    venue = make_venue("discourse", moderator=False)
    game = open_game(venue, ["diplomat"] * 4 + ["kabal"])
    game.reach_deadline()
    whisper(game, "Alder", "Birch")
    (topic,) = (t for t in venue.board.site.topics.values() if "Whisper" in t.title)
    assert {member.name for member in topic.readers} == {"Bot", "Alder", "Birch", "Host"}

    for is_over in (False, True):
        game.actors["Birch"].pm(topic.title, f"Is the whisper over? {is_over}")
        game.settle()
        assert ("while it was closed" in inbox(game, "Host")) == is_over
        game.post("Alder", f"Good morning, everyone. {is_over}")


def limits_met(site, member):
    """A list that gains each of the forum's refusals of this member, by the limit's names."""
    met, spend = [], site.spend

    def watch(who, *limits):
        try:
            spend(who, *limits)
        except Rejected:
            if who is member or isinstance(who, str):  # a key is counted by itself
                met.append([name for name, _, _ in limits])
            raise

    site.spend = watch
    return met


# A user key's daily quota slows the polls once this much has been written.
@pytest.mark.parametrize(("sign_in", "minutes"), [("password", 5), ("user_key", 20)])
def test_forty_whispers_in_twelve_hours_fit_an_ordinary_discourse_account(
    make_venue, sign_in, minutes
):
    """The worst case: forty different pairs, on the day of the deal, with the smallest quotas."""
    venue = make_venue("discourse", moderator=False, trust_level=1, sign_in=sign_in)
    game = open_game(venue, ["diplomat"] * 11 + ["kabal"], night="1h")
    game.reach_deadline()
    board, site, thread = venue.board, venue.board.site, game.row.thread
    dawn, met, sent = board.now(), limits_met(site, site.named("Bot")), []

    def run_until(moment):
        """The daemon polls when it chooses to, as it would when left alone."""
        while board.now() < moment:
            wait = venue.worker.step()
            venue.clock.sleep(max(min(wait, moment - board.now()), 0.5))

    def conversation(name, partner):
        """The pair's own if it has one, and else the one in which their role came."""
        theirs = [t for t in site.topics.values() if site.named(name) in (t.readers or ())]
        return next((t for t in theirs if site.named(partner) in t.readers), theirs[0])

    for number, (one, other) in enumerate(Random(1).sample([*combinations(NAMES[:12], 2)], 40)):
        run_until(dawn + number * 17 * MINUTE)
        board.write(thread, one, f"/whisper {other}, may I have a word?")
        board.write(thread, other, f"/accept {one}, of course")
        for turn, (speaker, hearer) in enumerate([(one, other), (other, one)] * 2):
            run_until(dawn + number * 17 * MINUTE + (turn + 1) * 4 * MINUTE)
            topic, words = conversation(speaker, hearer), f"secret {number}.{turn}"
            is_shared = site.named(hearer) in topic.readers
            board.write(topic.id, speaker, words if is_shared else f"/whisper {hearer} {words}")
            sent.append((board.now(), words, speaker, hearer))
    run_until(dawn + 12 * HOUR - MINUTE)

    assert len(game.game.state.square.today.whispers) == 40
    assert [names for names in met if {"pms", "user_api_key_limiter_1_day"} & {*names}] == []
    delays = []
    for time, words, speaker, hearer in sent:
        copies = [post for post in site.private_posts if words in post.raw]
        readers = {member.name for post in copies for member in post.topic.readers}
        assert readers - {"Host"} == {"Bot", speaker, hearer}, words
        delays.append(min(p.time for p in copies if site.named(hearer) in p.topic.readers) - time)
    assert max(delays) < minutes * MINUTE
    run_until(dawn + 13 * HOUR)
    overheard = "".join(p.raw for p in site.private_posts if site.named("Host") in p.topic.readers)
    assert all(words in overheard for _, words, _, _ in sent)
