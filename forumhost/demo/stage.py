"""A practice forum with a daemon and a troupe on it, in a folder of their own."""

from collections.abc import Collection
from functools import partial
from pathlib import Path
from random import Random

from forumhost import plugins, settings
from forumhost.clock import Clock
from forumhost.daemon.config import ForumConfig, ForumKeys, game_config
from forumhost.daemon.worker import Worker
from forumhost.demo.actor import Actor
from forumhost.demo.troupe import Troupe, catch_up
from forumhost.forum import Account
from forumhost.store import Store

KIND = "practice"
GAME, BOT, HOST = "demo", "Forumhost", "Host"
NAMES = (
    "Alder Birch Cedar Dahlia Elm Fern Gorse Hazel Iris Juniper Kelp Larch "
    "Maple Nettle Oak Poppy Quince Rowan Sage Thistle Umber Violet Willow Yarrow"
).split()


class Stage:
    def __init__(
        self,
        folder: Path,
        variant: str,
        clock: Clock,
        seed: int | None = None,
        people: Collection[str] = (),
    ) -> None:
        self.folder, self.clock = folder, clock
        self.adapter = plugins.adapter(KIND)
        rules = plugins.variant(variant)
        players = NAMES[: rules.default_players(settings.load(rules.options, {}, variant))]
        bot = self.adapter.connect(self.account(BOT), clock, "").log_in()
        actors = {
            name: Actor(self.adapter.connect(self.account(name), clock, ""), clock, bot)
            for name in (HOST, *players)
        }
        table = {
            "variant": variant,
            "title": f"A practice game of {variant}",
            "category": "games",
            "hosts": [HOST],
            "players": players,
        }
        forum = ForumConfig(KIND, self.adapter, self.account(BOT), ForumKeys())
        self.store = Store(folder / "forumhost.db")
        self.store.trade_safety_for_speed()
        self.worker = Worker(forum, [game_config(GAME, table, [KIND], "demo")], self.store, clock)
        self.troupe = Troupe(
            self.store, GAME, actors, partial(catch_up, self.worker), Random(seed), people
        )
        self.troupe.settle()

    def account(self, name: str) -> Account:
        return self.adapter.account(kind=KIND, url=str(self.folder / "forum.db"), username=name)
