"""Whatever anyone types, nothing raises, and what is refused changes nothing."""

from functools import cache
from itertools import islice
from random import Random

import msgspec
import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

from forumhost import NO_ELIMINATION, VoteCounter, plugins
from forumhost.engine import Where, host_commands, player_commands
from forumhost.play import Table
from forumhost.play.table import table_options
from forumhost.reading import Certainty, Entry, Intent, Roster
from tests.play import audits

QUICK = settings(derandomize=True, deadline=None, database=None, max_examples=100)
REFUSALS = {
    f"command.{why}" for why in ("refused", "unknown", "not_now", "not_yours", "which_form")
}


def one_of(listed):
    return st.sampled_from(listed.split("|"))


def phrases(parts, most):
    joined = st.tuples(parts, one_of(" | | ||, "))
    return st.lists(joined.map("".join), max_size=most).map("".join)


PLAYERS = ["Ada", "Adam", "Bo", "Zoë Ångström", "[Kestrel]", "张三", "Vote Kick", "No One", "???"]
ODDITIES = one_of(
    "@|#|/|:|?|'s|\"|(|)|[|]|{0}|%s|\\|*|`|<b>|&amp;|İ|ß|²|٣|🐺|\u200b|\u202e|\t"
) | st.text(max_size=4)
NAMES = st.sampled_from(PLAYERS) | one_of("ad|zoe|ZA|Cy|me|no lynch|or|and|for|no wait")
VERBS = one_of("vote|Vote:|VOTE: |unvote|Vtoe|##vote|/vote|/v|Lynch:|[v]|[/v]|[vote]|[/unvote]")
MARKUP = one_of("<b>|</b>|<br>|<span class='bbvote'>|</span>|[b]|[/b]|**|[quote=Bo]|[/quote]")
POSTS = phrases(VERBS | NAMES | MARKUP | ODDITIES, 12)


@QUICK
@given(st.lists(st.tuples(st.sampled_from([*PLAYERS, "Cy", "Onlooker"]), POSTS), max_size=8))
def test_a_post_moves_no_vote_but_its_living_authors(posts):
    counter = VoteCounter(PLAYERS, dead=["Cy"])
    for number, (author, html) in enumerate(posts):
        before = counter.votes
        counter.read(number, author, html)
        assert {voter for voter, _ in before.items() ^ counter.votes.items()} <= {author}
    assert set(counter.votes) <= set(PLAYERS)
    assert set(counter.votes.values()) <= {*PLAYERS, NO_ELIMINATION}


@QUICK
@given(POSTS, one_of("blockquote|pre|code|s|details"))
def test_nothing_quoted_or_withdrawn_has_an_effect(html, tag):
    counter = VoteCounter(PLAYERS)
    counter.read(1, "Ada", "[v]Bo[/v]")
    counter.read(2, "Ada", f"<{tag}>{html}</{tag}>")
    assert (counter.votes, counter.unclear) == ({"Ada": "Bo"}, [])


@QUICK
@given(phrases(NAMES | ODDITIES, 8), st.permutations(PLAYERS), st.booleans())
def test_a_match_keeps_the_dead_apart_whatever_the_order_of_seats(typed, order, tentative):
    matches = []
    for names in (PLAYERS, order):
        roster = Roster([Entry(name, (name,), name != "Adam") for name in names], NO_ELIMINATION)
        found = [roster.match(typed), roster.match_name(typed)]
        found.append(roster.read(Intent("vote", typed, tentative), "Bo"))
        for match in found:
            assert (match.key == "Adam") == (match.certainty is Certainty.DEAD)
            assert "Adam" not in match.candidates
        matches.append([(match.certainty, match.key, set(match.candidates)) for match in found])
    assert matches[0] == matches[1]


@cache
def positions(name):
    """For each sample of options: the wait for /start, and the first stages of a game of bots."""
    variant, found = plugins.variant(name), []
    for seed, sample in enumerate(variant.sample_options):
        options = table_options(variant, sample)
        players = variant.default_players(options)
        table = Table(variant, players, seed=seed, options=options)
        found += (audits.fork(table) for _ in islice(audits.phases_of(table, Random(seed)), 8))
        found += (table, Table(variant, players, seed=seed, options=options, start=None))
    return found


WORDS = one_of(
    "P1|p2|@P3|P|Host|Onlooker|nobody|by|with|and|or|yes|no|please|day 1|night 1|town|mafia|"
    "0|1|2|-1|1.5|999999999|99999999999999999999|5h|0s|99999999d|1e9h|25:61|20:00|"
    "2027-02-30|9999-12-31 23:59|0001-01-01 00:00|friday"
)


SCRAPS = st.lists(phrases(WORDS | ODDITIES, 3), min_size=4, max_size=4)
TALK = phrases(VERBS | WORDS | MARKUP | ODDITIES, 6)


def message(table, rng, scraps, talk):
    """(sender, is it public, a line). Most are a legal command gone wrong, so as to get far in."""
    game = table.game
    offered = {
        "Host": list(host_commands.available(game)),
        "Onlooker": list(player_commands.for_onlooker(game, table.user("Onlooker"))),
    }
    for seat in rng.sample(game.seats, min(2, len(game.seats))):
        offered |= {user.name: list(player_commands.available(game, seat)) for user in seat.users}
    sender, owner = rng.choices(list(offered), k=2)
    command = rng.choice(offered[owner if rng.random() < 0.1 else sender])
    parts = [param.sample(rng) if rng.random() < 0.7 else None for param in command.params]
    parts.append(None if rng.random() < 0.3 else "")
    typed = (rng.choice(scraps) if part is None else part for part in parts)
    line = talk if rng.random() < 0.1 else f"/{command.name} {' '.join(typed)}"
    where = rng.choice(list(Where if rng.random() < 0.1 else command.where))
    return sender, where is Where.THREAD, " ".join(line.split())


def effects(table, told, sender):
    """The state, and all that was said to anyone but the sender."""
    said = [m for m in told.messages if sender not in (user.name for user in m.readers)]
    return msgspec.json.decode(table.game.save()), list(map(told.render, said))


@pytest.mark.parametrize("name", plugins.variant_names())
@settings(QUICK, max_examples=20)
@given(st.integers(0, 2**32), SCRAPS, TALK)
def test_no_command_raises_and_a_refused_one_changes_nothing(name, seed, scraps, talk):
    rng = Random(f"{seed} {scraps} {talk!r}")
    table = audits.fork(rng.choice(positions(name)))
    for _ in range(12):
        sender, is_public, line = message(table, rng, scraps, talk)
        note(f"{table.phase}: {sender} {'posts' if is_public else 'sends'} {line!r}")
        twin, send = audits.fork(table), Table.post if is_public else Table.pm
        told = send(table, sender, line)
        if REFUSALS & set(told.keys(sender)):
            # Any message shows that its sender is present, so the twin gets a harmless one.
            harmless = send(twin, sender, "/help")
            assert effects(table, told, sender) == effects(twin, harmless, sender)
    table.next()
    told = table.since()
    assert all(told.render(each).strip() for each in told.messages if each.body)
