"""What a game came to and what each person could read of it, and how two runs differ in that."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

import msgspec

from forumhost.engine import steps
from tests.daemon.venue import text_of
from tests.standins.discourse_cooking import cook

PUBLIC = "everyone"
# Times, addresses and post numbers differ between runs.
_INCIDENTAL = re.compile(
    r"(\w{3} )?\d\d? \w{3} \d{4},? \d\d:\d\d( UTC)?|\d{4}-\d\d-\d\d\S*( \d\d:\d\d\S*)?( UTC)?"
    r"|http\S+|(?<=post )\d+|#\d+|[\u200b\u2060]"
    r"|Our last conversation is full, so it goes on here\."  # only a storm makes them so small
)


class Ledger:
    """Notes, inside the stand-in, who could read each of the bot's PMs when it was written."""

    def __init__(self, board):
        self.board, self.pms = board, []
        if board.kind == "phpbb":
            self._append_pm, board.append_pm = board.append_pm, self._note_phpbb
        else:
            self._add_post, board.site.add_post = board.site.add_post, self._note_discourse

    def _note_phpbb(self, author, to, subject, body):
        if author.name == "Bot":
            self.pms.append(([member.name for member in to], body))
        return self._append_pm(author, to, subject, body)

    def _note_discourse(self, topic, author, raw, **fields):
        if author.name == "Bot" and topic.private:
            self.pms.append(([m.name for m in topic.readers if m is not author], cook(raw)))
        return self._add_post(topic, author, raw, **fields)

    def messages(self, status_post):
        """As (readers, HTML). The status post is left out, as it is edited when time allows."""
        if self.board.kind == "phpbb":
            posts = [(post, post.html) for post in self.board.posts.values()]
        else:
            public = (post for post in self.board.site.posts.values() if not post.topic.private)
            posts = [(post, cook(post.raw)) for post in public]
        own = [html for post, html in posts if post.author.name == "Bot" and post.id != status_post]
        return [*self.pms, *(([PUBLIC], html) for html in own)]


@dataclass
class Evidence:
    lines: dict  # by reader, how many times each line reached them
    results: dict


def gather(store, name, messages):
    lines = defaultdict(Counter)
    for readers, html in messages:
        for reader in readers:
            lines[reader].update(filter(None, _INCIDENTAL.sub("", text_of(html)).splitlines()))
    state = steps.load_game(store.game(name).state).state
    results = {
        "seats": [(seat.name, seat.role, seat.team, seat.fate) for seat in state.seats],
        "votes": [(vote.phase, vote.voter, vote.target) for vote in store.votes(name)],
        "journal": msgspec.to_builtins(state.journal),
        "outcome": msgspec.to_builtins(state.outcome),
    }
    return Evidence(lines, results)


def differences(calm, stormy):
    """Empty if the two agree. Otherwise, examples under each kind of difference."""
    found = defaultdict(list)
    said_at_all = {line for lines in calm.lines.values() for line in lines}
    for reader in sorted({*calm.lines, *stormy.lines}):
        due, had = calm.lines[reader], stormy.lines[reader]
        for line in due - had:
            found["lost"].append((reader, line))
        for line in had - due:
            kind = "twice" if line in due else "leaked" if line in said_at_all else "unexpected"
            found[kind].append((reader, line))
    for key, result in calm.results.items():
        if stormy.results[key] != result:
            found["results"].append(key)
    return dict(found)
