import re
import textwrap
import zlib
from pathlib import Path

import lxml.html
import msgspec
import pytest

from forumhost import plugins
from forumhost.adapters.discourse.markdown import Markdown
from forumhost.adapters.phpbb.bbcode import BBCode
from forumhost.engine import summaries
from forumhost.markup import plain
from forumhost.play import Table
from forumhost.posts import User
from forumhost.reading import Body
from tests.standins.discourse_cooking import cook
from tests.standins.phpbb_markup import bbcode

PLAYERS = ["Ada", "Bo--Peep", "O'Cy", "[Di] :D", "Ève", "雪"]
ROLES = ["seer", 'the "wolf"', "baker (c)", "witch...", "fool", "smith"]
CARDS = [{"name": role, "text": "Join https://chat.example/KEY now"} for role in ROLES]
OPTIONS = {"setup": {"cards": CARDS}, "chat_links": {"wolves": "https://chat.example/KEY"}}


def new_table(seed=1, players=PLAYERS, **options):
    return Table("manual", players, seed=seed, options=OPTIONS | options)


def last_post(table):
    return table.pm("Host", "/declare draw").to("thread")[-1].body


def stated_hash(text):
    return re.search(r"Deal hash: (\w{64})", text)[1]


@pytest.fixture
def verify(run):
    def verify(text):
        Path("post.txt").write_text(text, encoding="utf-8")
        return run("verify", "post.txt")

    return verify


def shown(html):
    return lxml.html.fromstring(f"<div>{html}</div>").text_content()


COPIES = {
    "plain": lambda post: plain(*post),
    "discourse": lambda post: shown(cook(Markdown().render(post))),
    "discourse source": lambda post: Markdown().render(post),
    "phpbb": lambda post: shown(bbcode(BBCode().render(post), True)),
    "phpbb source": lambda post: BBCode().render(post),
    "wrapped": lambda post: "\r\n".join(textwrap.wrap(plain(*post), 23)),
    "restyled": lambda post: plain(*post).translate(
        str.maketrans({'"': "”", "'": "’", "-": "–", " ": "\u00a0", "a": "a\u200b", "1": "1\u2060"})
    ),
}


@pytest.mark.parametrize("copied", COPIES.values(), ids=COPIES)
def test_the_last_post_proves_the_deal_however_it_is_copied(verify, copied):
    table = new_table()
    first = table.since().text("thread")
    result = verify(copied(last_post(table)))
    assert result.exit_code == 0 and "Confirmed" in result.output
    assert stated_hash(result.output) == stated_hash(first)
    assert all(f"{seat.name}: {seat.role}" in result.output for seat in table.game.seats)
    assert "fixed" not in first + result.output


def test_the_hash_is_all_that_is_shown_until_the_end():
    table = Table("manual", PLAYERS, start=None, options=OPTIONS)
    assert "Deal hash" not in plain(*summaries.state_of_play(table.game))
    first = table.pm("Host", "/start").text("thread")
    status = plain(*summaries.state_of_play(table.game))
    assert stated_hash(first) == stated_hash(status)
    assert not any(secret in first + status for secret in (*ROLES, table.game.state.seed))


def test_the_hash_binds_the_seed_the_seats_and_the_options():
    tables = [new_table(), new_table(2), new_table(1, PLAYERS[::-1]), new_table(flips="team")]
    assert len({stated_hash(table.since().text("thread")) for table in tables}) == 4


def test_no_chat_link_is_given_away():
    text = plain(*last_post(new_table()))
    record = zlib.decompress(bytes.fromhex(re.search(r"Deal record: ([\w ]+) \(", text)[1]))
    assert b"seer" in record and b"KEY" not in record and "KEY" not in text


def test_nothing_done_in_play_spoils_it(verify):
    table = new_table()
    first, dealt = table.since().text("thread"), table.seat("Ada").role
    table.pm("Host", "/replace Ada with Zed")
    table.say(User(table.user("Ève").id, "Evelyn"), Body(lines=("Hello",)), public=True)
    table.pm("Host", "/flip Zed vampire")
    table.game.state.options = msgspec.structs.replace(
        table.game.options, day="1h", setup="", cast={"Zed": "seer"}
    )
    result = verify(plain(*last_post(table)))
    assert result.exit_code == 0 and f"Ada: {dealt}" in result.output
    assert stated_hash(result.output) == stated_hash(first) and "fixed" not in result.output


def test_a_fixed_deal_is_marked_everywhere(verify):
    table = new_table(players=dict(zip(PLAYERS, ROLES, strict=True)))
    first, last = table.since().text("thread"), plain(*last_post(table))
    result = verify(last)
    assert result.exit_code == 0
    assert all("fixed this deal" in text for text in (first, last, result.output))


def test_a_game_with_no_deal_claims_no_proof():
    table = Table("manual", PLAYERS)
    last_post(table)
    assert "Deal hash" not in table.since().text("thread")


def test_a_role_changed_in_the_post_fails(verify):
    result = verify(plain(*last_post(new_table())).replace("seer", "seer and wolf"))
    assert result.exit_code == 1 and "MISMATCH" in result.output


@pytest.mark.parametrize("cards", [CARDS, [{"name": "twin", "count": 6}]])
def test_a_changed_seed_fails_even_if_it_deals_the_same(verify, cards):
    table = new_table(setup={"cards": cards})
    assert verify(plain(*last_post(table)).replace(table.game.state.seed, "0" * 64)).exit_code == 1


def test_a_deal_that_was_rigged_before_it_was_sealed_fails(verify, monkeypatch):
    manual = plugins.variant("manual")
    with monkeypatch.context() as rigged:
        rigged.setattr(manual, "deal", lambda g: [manual.assign(g, s, "seer") for s in g.seats])
        table = new_table()
    assert verify(plain(*last_post(table))).exit_code == 1


def test_another_rules_version_is_neither_confirmed_nor_accused(verify, monkeypatch):
    text = plain(*last_post(new_table()))
    monkeypatch.setattr(plugins.variant("manual"), "rules_version", 99)
    result = verify(text)
    assert result.exit_code == 2 and "this release cannot re-deal" in result.output
    assert stated_hash(result.output) == stated_hash(text)


def test_a_proof_forged_in_a_player_s_words_is_passed_over(verify):
    table, forged = new_table(), plain(*last_post(new_table(2)))
    first = table.since().text("thread")
    table.game.record(forged)
    assert stated_hash(verify(plain(*last_post(table))).output) == stated_hash(first)


def test_a_long_record_may_be_split_between_posts(verify):
    cards = [{"name": role, "text": str(7 ** (900 + n))} for n, role in enumerate(ROLES)]
    text = plain(*last_post(new_table(setup={"cards": cards})))
    assert text.count("Deal record") > 1
    assert verify(text.replace("Deal record", "Bot, 3 Feb\nDeal record")).exit_code == 0


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda text: text[: text.index("Deal seed")], "no proof"),
        (lambda text: text[:-40], "cut short"),
        (lambda text: text.replace("record: 78", "record: 7800"), "altered"),
    ],
)
def test_a_bad_copy_is_the_user_s_mistake(verify, damage, complaint):
    result = verify(damage(plain(*last_post(new_table()))))
    assert result.exit_code == 2 and "post.txt" in result.output and complaint in result.output


def test_a_post_from_the_first_release_can_still_be_checked(run):
    assert run("verify", Path(__file__).with_name("last_post.txt")).exit_code == 0
