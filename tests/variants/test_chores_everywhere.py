"""Bots play each variant from its sign-ups, while a host and the players do chores at random.

`CHORES_GAMES=300 pytest tests/variants/test_chores_everywhere.py` is the long run.
"""

import os
from itertools import islice
from random import Random

import msgspec
import pytest

from forumhost import plugins
from forumhost.engine import player_commands, proof, steps, summaries, tasks
from forumhost.engine.events import Tick
from forumhost.engine.game import decoder
from forumhost.engine.messages import Audience
from forumhost.engine.state import Status
from forumhost.markup import plain
from forumhost.play import Table, bots, deals
from forumhost.play.table import numbered_players, table_options
from tests.play import audits

GAMES = int(os.environ.get("CHORES_GAMES", "10"))
ROUNDS = 14
HOUR = 3600
REFUSALS = {f"command.{key}" for key in ("refused", "unknown", "not_now", "not_yours")}


def facts(state):
    """What decides the game, apart from who sits where."""
    seats = [(seat.role, seat.team, seat.alive, seat.shown_alive) for seat in state.seats]
    parts = [seats, state.phase, state.data, state.orders, state.ballot.votes, state.square]
    return msgspec.json.decode(msgspec.json.encode(parts))


def whole(game):
    """Any PM shows that its sender has seen their role, even a refused one."""
    state = msgspec.json.decode(game.save())
    for seat in state["seats"]:
        seat.pop("confirmed", None)
    return state


class Chores:
    def __init__(self, variant, seed):
        self.rng = rng = Random(seed)
        sample = variant.sample_options[seed % len(variant.sample_options)]
        self.players = numbered_players(variant.default_players(table_options(variant, sample)))
        options = {
            "signups": len(self.players),
            "confirmation": rng.choice(["", "48h"]),
            "approve_results": rng.random() < 0.5,
            "dead_chat": rng.random() < 0.5,
            "auto_replace": rng.random() < 0.5,
            "prod_after": rng.choice(["", "20h"]),
            "replace_after": "10h",
        }
        self.table = Table(variant, [], start=None, seed=seed, options={**sample, **options})
        self.log, self.cut_off, self.done = [], {}, set()

    @property
    def game(self):
        return self.table.game

    def send(self, who, text):
        self.log.append(f"{self.game.phase.title}: {who}: {text}")
        self.table.apply(Tick(self.table.time))  # a prod may be due, and is not this PM's doing
        before, was_confirming = whole(self.game), self.game.state.confirming
        told = self.table.pm(who, text)
        if REFUSALS & set(told.keys(who)) and "\n" not in text and not was_confirming:
            assert len(told.messages) == 1 and whole(self.game) == before
        elif not REFUSALS & set(told.keys(who)):
            self.done.add(text.split()[0])
        plain(*summaries.state_of_play(self.game))
        return told

    def anyone(self):
        return self.rng.choice(self.game.seats)

    def member(self):
        return self.rng.choice(self.anyone().users).name

    def stranger(self):
        return f"Guest{len(self.table.users)}"

    # The chores

    def change_hands(self):
        name, guest, before = self.anyone().name, self.stranger(), facts(self.game.state)
        was_confirming = self.game.state.confirming
        self.send(guest, "/backup")
        if self.rng.random() < 0.3:
            self.send(self.member(), "/out")
        else:
            self.send("Host", self.rng.choice([f"/replace {name}", f"/hydra {name} with {guest}"]))
        assert facts(self.game.state) == before or was_confirming

    def roll_back(self):
        phase = self.rng.choice(self.game.state.phases_begun[-4:] or ["day 1"])
        before, status = facts(self.game.state), self.game.state.status
        offer = self.send("Host", f"/rollback {phase}")
        assert facts(self.game.state) == before and len(offer.messages) == 1
        if "rewind.confirm" not in offer.keys("Host"):
            return
        then = decoder(self.game.variant).decode(self.table.snapshots[phase][0])
        people = [seat.users for seat in self.game.seats[: len(then.seats)]]
        self.send("Host", f"/rollback {phase} confirm")
        assert [seat.users for seat in self.game.seats] == people
        assert then.tasks or facts(self.game.state) == facts(then)
        assert self.game.state.status is status

    def redeal(self):
        self.send("Host", self.rng.choice(["/redeal", "/redeal\n/status", "/redeal\n/pause"]))

    def set_role(self):
        seat, other = self.anyone(), self.anyone()
        role = self.rng.choice([other.role, f"{other.team} {other.role}"])
        self.send("Host", f"/setrole {seat.name} {role}")
        assert not self.table.over

    def set_shots(self):
        seat = self.anyone()
        command = self.rng.choice(list(player_commands.available(self.game, seat))[:2])
        self.send("Host", f"/shots {seat.name}, {self.rng.randint(0, 2)} {command.name}")

    def enter_order(self):
        seat, game = self.anyone(), self.game
        commands = game.variant.commands(game, seat) if game.state.phases_begun else ()
        moves = [command.sample(seat, self.rng) for command in commands]
        order = self.rng.choice([*(move.text for move in moves if move), "/pass"])
        self.send("Host", f"/order {seat.name} {order}")

    def rule(self):
        name = self.anyone().name
        commands = [
            *(f"/{verb} {name}" for verb in ("modkill", "revive", "void", "prod")),
            *(f"/result {name} You saw nothing.", f"/setvote {name} {self.anyone().name}"),
            *(f"/admit {self.stranger()}", "/pause", "/end"),
        ]
        own = list(self.game.variant.host_commands(self.game))
        if own and (move := self.rng.choice(own).sample(self.anyone(), self.rng)):
            commands += [move.text] * 4
        self.send("Host", self.rng.choice(commands))

    def look(self):
        self.send("Host", self.rng.choice(["/status", "/help", "/count"]))
        self.send(self.member(), self.rng.choice(["/role", "/history", "/help", "/chat Hello"]))

    def idle(self):
        self.send(self.member(), "/away 1 day")
        self.table.wait(self.rng.choice([1, 13, 31]) * HOUR)

    def do_some(self):
        chores = [self.change_hands, self.redeal, self.set_role, self.set_shots, self.enter_order]
        chores += [self.roll_back, self.rule, self.rule, self.look, self.idle]
        for chore in self.rng.choices(chores, k=self.rng.randint(0, 3)):
            if not self.table.over:
                self.table.apply(Tick(self.table.time))
                chore()
                self.note_leavers()
        if self.game.state.status is Status.PAUSED and self.rng.random() < 0.7:
            self.send("Host", "/resume")
        self.game.restore(self.game.save())

    def note_leavers(self):
        for seat in self.game.seats:
            for user in seat.former:
                self.cut_off.setdefault(user, len(self.table.messages))

    # The game

    def play(self):
        table, rng = self.table, self.rng
        for name in self.players:
            table.post(name, "/in")
        self.look()
        self.send("Host", rng.choice(["/start", "/start\n/status", "/start\n/pause"]))
        if rng.random() < 0.4:
            self.redeal()
        for _ in range(ROUNDS):
            self.do_some()
            if self.game.state.confirming:
                self.send("Host", "/start")
            for move in islice(bots.player_moves(self.game, rng), rng.choice([3, 1000])):
                bots.make(table, move)
            self.do_some()
            if table.over:
                break
            self.check_not_stalled()
            bots.close_phase(table, rng)
        self.send("Host", "/resume")
        for _ in range(ROUNDS):  # the deal may wait for decisions, and bots never confirm
            if not (self.game.state.phases_begun or table.over):
                self.send("Host", "/decide all\n/start")
        assert bots.play_out(table, rng), f"the game is stuck in {self.game.phase.title}"
        self.look()

    def check_not_stalled(self):
        """A game waits only for a time to come, or for what its hosts have been asked."""
        game, state = self.game, self.game.state
        if state.status is Status.RUNNING and steps.next_due(game) is None:
            assert not tasks.open_decisions(game)
            assert state.confirming or not (state.closed or game.variant.length(game))

    def check_who_heard(self):
        messages = self.table.messages
        for user, since in self.cut_off.items():
            assert not [message for message in messages[since:] if user in message.readers]
        watchers = set(self.game.state.crowd.spectators)
        for message in messages:
            if message.audience is Audience.CHAT and message.chat != "dead":
                assert watchers.isdisjoint(message.readers)

    def check_proof(self):
        if self.game.state.proof:
            thread = self.table.since().text("thread")
            claim = proof.read(thread)
            assert claim.is_intact and deals.redeal(claim) == claim.record.dealt
            assert thread.count(claim.hash) > 1 or not self.game.state.phases_begun


@pytest.mark.parametrize("name", plugins.variant_names())
def test_chores_at_any_moment_break_nothing(name):
    done = set()
    for seed in range(GAMES):
        chores = Chores(plugins.variant(name), seed)
        try:
            chores.play()
            chores.check_who_heard()
            chores.check_proof()
            if seed % 4 == 0:
                audits.check_rendering(chores.table)
        except Exception as error:
            error.add_note("\n".join([f"{name}, seed {seed}:", *chores.log[-12:]]))
            raise
        done |= chores.done
    assert {"/replace", "/hydra", "/rollback", "/redeal", "/setrole", "/order", "/result"} <= done


@pytest.mark.parametrize("name", plugins.variant_names())
def test_a_game_that_was_called_off_still_answers(name):
    table = Table(name, ["Ada", "Bo"], start=None, options={"signups": 12})
    table.pm("Host", "/call off")
    for who, command in (("Host", "/status"), ("Ada", "/role"), ("Ada", "/help")):
        assert table.pm(who, command).text(who)
