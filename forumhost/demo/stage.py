"""A practice forum with a daemon and a troupe on it, in a folder of their own."""

from functools import partial
from pathlib import Path
from random import Random

from forumhost import plugins, settings
from forumhost.clock import Clock
from forumhost.daemon.config import ForumConfig, ForumKeys, game_config
from forumhost.daemon.worker import Worker
from forumhost.demo.actor import Actor
from forumhost.demo.talkers import Talkers
from forumhost.demo.troupe import catch_up
from forumhost.forum import Account
from forumhost.store import Store

KIND = "practice"
GAME, BOT, HOST = "demo", "Forumhost", "Host"
NAMES = (
    "Alder Birch Cedar Dahlia Elm Fern Gorse Hazel Iris Juniper Kelp Larch "
    "Maple Nettle Oak Poppy Quince Rowan Sage Thistle Umber Violet Willow Yarrow Zinnia"
).split()


class Stage:
    def __init__(
        self,
        folder: Path,
        variant: str,
        clock: Clock,
        seed: int | None = None,
        person: str = "",
        hosting: bool = False,
    ) -> None:
        """A `person` takes one bot's seat, or the host's place."""
        self.folder, self.clock = folder, clock
        self.adapter = plugins.adapter(KIND)
        rules = plugins.variant(variant)
        wanted, rng = rules.default_players(settings.load(rules.options, {}, variant)), Random(seed)
        host = person if hosting else HOST
        players = [name for name in NAMES if name.casefold() != person.casefold()][:wanted]
        if person and not hosting:
            players[rng.randrange(wanted)] = person
        bot = self.adapter.connect(self.account(BOT), clock, "").log_in()
        actors = {
            name: Actor(self.adapter.connect(self.account(name), clock, ""), clock, bot)
            for name in (host, *players)
        }
        table = {
            "variant": variant,
            "title": f"A practice game of {variant}",
            "category": "games",
            "hosts": [host],
            "players": players,
        }
        forum = ForumConfig(KIND, self.adapter, self.account(BOT), ForumKeys())
        self.database = folder / "forumhost.db"
        self.store = Store(self.database)
        self.store.trade_safety_for_speed()
        self.worker = Worker(forum, [game_config(GAME, table, [KIND], "demo")], self.store, clock)
        self.troupe = Talkers(
            self.store, GAME, actors, partial(catch_up, self.worker), rng, [person]
        )
        self.troupe.settle()

    def account(self, name: str) -> Account:
        return self.adapter.account(kind=KIND, url=str(self.folder / "forum.db"), username=name)
