"""A board, a daemon on it, and members to play the people."""

import html
import json
from random import Random

from forumhost.daemon.config import read_config
from forumhost.daemon.worker import Worker
from forumhost.demo.actor import Actor
from forumhost.demo.stage import NAMES
from forumhost.demo.troupe import Troupe, catch_up
from forumhost.forum import Draft
from forumhost.reading import read_body
from forumhost.store import Store
from forumhost.text import Bold

FIVE = NAMES[:5]
CARDS = {"cards": [{"name": "Wolf", "count": 2, "chat": "wolves"}, {"name": "Lamb", "count": 3}]}
CAST = dict(zip(FIVE, ["wolf", "wolf", "lamb", "lamb", "lamb"], strict=True))
TOWN = dict(zip(FIVE, ["town cop", "mafia goon", *["town vanilla"] * 3], strict=True))


def toml(value):
    if isinstance(value, dict):
        return (
            "{"
            + ", ".join(f"{json.dumps(key)} = {toml(each)}" for key, each in value.items())
            + "}"
        )
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def text_of(html):
    return "\n".join(read_body(html.replace("blockquote", "div")).lines)


class Cast(dict):
    """Registers each member on first use."""

    def __init__(self, board, bot):
        self.board, self.bot = board, bot

    def __missing__(self, name):
        self.board.add_user(name)
        self[name] = Actor(self.board.connect(name), self.board.clock, self.bot)
        return self[name]


class Venue:
    def __init__(self, board, moderator=True, **traits):
        self.board, self.clock = board, board.clock
        self.path = board.folder / "host.toml"
        self.cast = Cast(board, board.add_user("Bot", moderator=moderator, **traits))
        self.games, self.forum_keys, self.worker = {}, {}, None

    def write_config(self):
        tables = {"forums.main": self.board.account("Bot") | self.forum_keys}
        tables |= {f"games.{name}": table for name, table in self.games.items()}
        lines = (
            f"[{name}]\n" + "".join(f"{k} = {toml(v)}\n" for k, v in table.items())
            for name, table in tables.items()
        )
        self.path.write_text("\n".join(lines), encoding="utf-8")
        return read_config(self.path)

    def restart(self):
        """A new daemon, which knows only what the last one stored."""
        config = self.write_config()
        self.store = Store(config.database)
        self.store.trade_safety_for_speed()
        self.worker = Worker(config.forums["main"], config.games_on("main"), self.store, self.clock)

    def settle(self):
        catch_up(self.worker)

    def edit(self, name="spring", **keys):
        """Changes a game in host.toml under the running daemon. None takes a key out."""
        table = self.games[name] | keys
        self.games[name] = {key: value for key, value in table.items() if value is not None}
        self.worker.reconfigure(self.write_config().games_on("main"))
        self.settle()

    def new_thread(self, author="Host", title="A thread for a game of Mafia"):
        forum = self.cast[author].forum
        draft = Draft(forum.markup.render(["Welcome to the game, everyone."]), "opening", title)
        return forum.open_thread(self.board.category, draft)

    def open_lobby(self, **keys):
        self.forum_keys |= {"hosts": ["Host"], "categories": [self.board.category]} | keys
        self.restart()
        self.settle()

    def use_up_new_pms(self, count):
        """Of Discourse's 20 a day, as someone would who used the account by hand."""
        for _ in range(count):
            self.board.site.spend(self.board.site.named("Bot"), ("pms", 20, 24 * 3600))

    def fenced(self, block):
        """A code block, as this forum's members type one."""
        kind = self.board.account("Bot")["kind"]
        if kind == "practice":
            return f"<pre><code>{html.escape(block)}</code></pre>"
        return f"[code]{block}[/code]" if kind == "phpbb" else f"```\n{block}\n```"

    def request(self, sender, command, block):
        """A PM with a code block. Returns the bot's answers."""
        actor = self.cast[sender]
        seen = len(actor.inbox)
        self.clock.sleep(60)
        draft = Draft(f"{command}\n{self.fenced(block)}", f"request{seen}", "About a game of mine")
        actor.forum.send_pm([actor.bot], draft)
        self.settle()
        self.settle()
        return "\n".join(text_of(pm.html) for pm in actor.inbox[seen:])

    def open(self, name="spring", players=FIVE, start=True, seed=0, **keys):
        """Adds a game to host.toml; a `manual` one that runs by itself unless told otherwise."""
        table = {"variant": "manual", "wait_for_host": False} if "variant" not in keys else {}
        table |= {} if "thread" in keys else {"category": self.board.category}
        table |= {
            "title": f"The {name} game of Mafia",
            "hosts": ["Host"],
            "players": list(players),
        } | keys
        for member in (*table["hosts"], *players):
            self.cast[member]
        self.games[name] = table
        self.restart()
        self.settle()
        game = Played(self, name, seed)
        if start:
            game.pm("Host", "/start the game")
        return game


class Played(Troupe):
    def __init__(self, venue, name, seed=0):
        super().__init__(venue.store, name, venue.cast, venue.settle, Random(seed))
        self.venue = venue

    def vote(self, voter, target, settle=True):
        sent = self.actors[voter].post(self.row.thread, Bold(f"Vote: {target}"))
        if settle:
            self.settle()
        return sent

    def wait(self, seconds):
        self.venue.clock.sleep(seconds)
        self.settle()

    def sleep_until(self, forum_time):
        self.venue.clock.sleep(forum_time - self.venue.board.now())

    @property
    def deadline(self):
        return self.game.state.timer.deadline

    @property
    def dead(self):
        return [seat.name for seat in self.game.seats if not seat.alive]

    def posts(self):
        forum, found, cursor, more = self.actors["Host"].forum, [], "", True
        while more:
            page = forum.read_thread(self.row.thread, cursor)
            found, cursor, more = [*found, *page.posts], page.cursor, page.more
        return found

    def bot_posts(self):
        return [text_of(post.html) for post in self.posts() if post.author.name == "Bot"]

    def pms(self, name):
        return [text_of(pm.html) for pm in self.actors[name].inbox if pm.author.name == "Bot"]

    def is_locked(self):
        return self.actors["Host"].forum.describe(self.row.thread).locked
