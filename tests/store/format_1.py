"""A database of format 1, with every variant in mid-game, and the practice forum that it hosts on.

Once a release has used the format, the dumps must never change. Until then, this remakes them:

    python -m tests.store.format_1
"""

import logging
import lzma
import sqlite3
import tempfile
from contextlib import closing
from itertools import islice
from pathlib import Path
from unittest.mock import patch

from forumhost import plugins, settings
from forumhost.demo.stage import NAMES
from forumhost.engine.state import FORMAT_VERSION, Status
from forumhost.play import bots
from tests.daemon.venue import Venue
from tests.standins.practice import PracticeBoard

DUMPS = {
    "forumhost.db": Path(__file__).with_name("format_1.sql.xz"),
    "practice-forum.db": Path(__file__).with_name("format_1_forum.sql.xz"),
}
FOLDER = "FOLDER"  # stands in the dumps for the folder that they were made in
SEED, PHASES, MOVES = 1, 3, 4  # each game stops a few moves into its third phase


def unpack(folder):
    for name, dump in DUMPS.items():
        with closing(sqlite3.connect(folder / name)) as database:
            database.executescript(lzma.decompress(dump.read_bytes()).decode())


def make(folder):
    venue = Venue(PracticeBoard(folder))
    for name in plugins.variant_names():
        variant = plugins.variant(name)
        players = NAMES[: variant.default_players(settings.load(variant.options, {}, name))]
        venue.games = {}  # one at a time, so that the others stay where they were left
        game = venue.open(name, players, seed=SEED, variant=name)
        while len(game.game.state.phases_begun) < PHASES and not game.game.state.outcome:
            game.take_turn()
        for move in islice(bots.player_moves(game.game, game.rng), MOVES):
            game._make(move)
        assert game.game.state.status is Status.RUNNING, f"{name} has ended: change SEED"
        print(f"{name}: {game.game.phase.title}")


def main():
    assert FORMAT_VERSION == 1, "a later format needs dumps of its own"
    logging.disable(logging.WARNING)  # of the games that are left out in turn
    with tempfile.TemporaryDirectory() as folder:
        with patch("forumhost.daemon.opening.new_seed", lambda: "5e" * 32):
            make(Path(folder))
        for name, dump in DUMPS.items():
            with closing(sqlite3.connect(Path(folder, name))) as database:
                sql = "\n".join(database.iterdump()).replace(folder, FOLDER)
            dump.write_bytes(lzma.compress(sql.encode()))


if __name__ == "__main__":
    main()
