"""Checks that hold for any variant. Each plays one seeded game between bots."""

import copy
import re
from itertools import islice
from random import Random

import msgspec

from forumhost import plugins
from forumhost.engine import Game, Move, Where, host_commands, player_commands, proof, summaries
from forumhost.engine.commands import SHORTEST_PM, SHORTEST_POST
from forumhost.engine.messages import Audience, Kind
from forumhost.engine.state import Status
from forumhost.markup import Html, Markup, plain
from forumhost.play import Table, bots, deals


def phases_of(table, rng, style="decisive"):
    """Stops at the start of each phase or stage, and then has the bots play it."""
    for _ in range(bots.MAX_PHASES):
        if table.over:
            return
        yield
        bots.play_phase(table, rng, style)
    raise AssertionError(f"the game is stuck in {table.game.phase.title}")


def fork(table):
    twin = copy.copy(table)
    twin.game = Game(table.game.variant, table.game.state)
    twin.game.restore(table.game.save())
    twin.messages, twin.deadlines, twin.users = [], {}, dict(table.users)
    return twin


def check_rendering(table):
    markups = [Markup(), Html()]
    for name in plugins.adapter_names():
        markups += (plugins.adapter(name).formats or {}).values()
    for message in table.messages:
        for markup in markups if message.kind not in (Kind.LOCK, Kind.UNLOCK) else ():
            assert markup.render(message.body).strip(), f"an empty message: {message}"
        assert not re.search(r"\*\*|\{\w+\}", text := plain(*message.body)), text


def check_proof(table):
    """A game in which nothing was dealt has nothing to prove."""
    if table.game.state.proof:
        told = table.since()
        claim = proof.read(told.text("thread"))
        # A modkill can end a game that is still waiting for its host to let it open.
        for opening in [m for m in told.messages if m.kind is Kind.ANNOUNCEMENT][:1]:
            assert claim.hash in told.render(opening)
        assert claim.is_intact and claim.lists_its_record
        assert deals.redeal(claim) == claim.record.dealt


def check_usages(table, rng):
    for _ in phases_of(table, rng):
        for command in _all_commands(table.game):
            shortest = SHORTEST_PM if Where.PM in command.where else SHORTEST_POST
            assert len(re.sub(r" \[.*\]", "", command.usage.text)) >= shortest, command.usage
            assert plain(command.help)


def _all_commands(game):
    yield from host_commands.available(game)
    for seat in game.seats:
        yield from player_commands.available(game, seat)


class Recording(Table):
    """Keeps each input with what it caused: the messages, and the state after it."""

    def __init__(self, *args, **kwargs):
        self.log = []
        super().__init__(*args, **kwargs)

    def step(self, event):
        before = self.game.save()
        messages = super().step(event)
        self.log.append((before, event, msgspec.json.encode(messages), self.game.save()))
        return messages


def check_saving(table, rng):
    """The recorded game never left memory. Each of its steps is taken again from a saved copy."""
    assert bots.play_out(table, rng)
    loaded = fork(table)
    for before, event, said, after in list(table.log):
        loaded.game = Game(table.game.variant, table.game.state)
        loaded.game.restore(before)
        assert _same(loaded.game.save(), before), f"the state changed on loading, before {event}"
        assert msgspec.json.encode(Table.step(loaded, event)) == said, event
        assert _same(loaded.game.save(), after), event


def _same(saved, other):
    """A float field that was given 0 is saved as 0, and once loaded as 0.0."""
    return saved == other or msgspec.json.decode(saved) == msgspec.json.decode(other)


class Watchful(Table):
    """Counts each seat's PMs at the deal and at each dawn."""

    def step(self, event):
        game = self.game
        was = game.phase.kind
        messages = super().step(event)
        is_deal = was == "pregame" != game.phase.kind
        is_dawn = was == "night" != game.phase.kind and game.variant.writes_to_every_seat(game)
        pms = [m for m in messages if m.audience is Audience.USERS and m.kind is not Kind.RECEIPT]
        for seat in game.shown_living if not self.over else ():
            if seat.users and (is_dawn or (is_deal and game.state.proof)):
                count = sum(seat.users[0] in pm.readers for pm in pms)
                assert count == 1, f"{seat.name} got {count} PMs as {game.phase.title} began"
        return messages


def check_shuffling(table, rng):
    """By day a PM may act at once, as a shot does, so there its order is part of the game."""
    for _ in phases_of(table, rng):
        if table.game.phase.kind == "day":
            continue
        ordered, shuffled, moves = fork(table), fork(table), []
        for move in bots.player_moves(ordered.game, rng):
            bots.make(ordered, move)
            moves.append(move)
        for move in _shuffle_pms(moves, rng):
            bots.make(shuffled, move)
        assert _result(shuffled, table) == _result(ordered, table), [m.text for m in moves]


def _shuffle_pms(moves, rng):
    """Posts keep their places, and each player's own PMs keep their order."""
    pms = [move for move in moves if move.where is Where.PM]
    senders = rng.sample([move.seat.id for move in pms], len(pms))
    queues = {sender: [move for move in pms if move.seat.id == sender] for sender in senders}
    return [queues[senders.pop()].pop(0) if m.where is Where.PM else m for m in moves]


def _result(table, origin):
    first, rng = len(table.messages), Random(0)
    for _ in range(bots.MAX_PHASES):
        if table.game.phase != origin.game.phase or table.over:
            break
        bots.close_phase(table, rng)
    told = table.since(first)
    return (
        [(seat.role, seat.team, seat.alive, seat.shown_alive) for seat in table.game.seats],
        [plain(entry) for _, entry in table.game.state.journal],
        [(message.readers, told.render(message)) for message in told.messages],
    )


class Leak(AssertionError):
    pass


def check_secrecy(table, rng, seats_a_phase=2):
    """Returns how many pairs of states were compared."""
    pairs = 0
    for _ in phases_of(table, rng):
        people = [seat.id for seat in table.game.seats if seat.users]
        for seat in rng.sample(people, min(seats_a_phase, len(people))):
            twin = fork(table)
            if table.game.variant.twins(twin.game, twin.game.seats[seat], rng):
                _compare(table, twin, seat, rng)
                pairs += 1
    return pairs


def _compare(real, twin, seat, rng):
    worlds = [fork(real), fork(twin)]
    for move in _probes(real.game, twin.game, real.game.seats[seat], rng):
        views = [_view(world, move) for world in worlds]
        if any(_public_facts(world.game) != _public_facts(real.game) for world in worlds):
            # A death or the end of a phase may rightly reveal something.
            worlds = [fork(real), fork(twin)]
        elif views[0] != views[1]:
            seen, other = (plain(*view) for view in views)
            if seen != other:
                where = f"{real.game.phase.title}, {move.seat.name} sends {move.text!r}"
                raise Leak(f"{where} and sees:\n{seen}\n\nor, in the twin:\n{other}")


def _public_facts(game):
    return game.phase, game.state.status, game.state.closed, [s.shown_alive for s in game.seats]


def _probes(real, twin, seat, rng):
    """Everyone's commands, then the seat's own against each player, then what it can look up."""
    commands = {c.name: c for game in (real, twin) for c in _all_commands(game)}
    for command in commands.values():
        yield command.sample(seat, rng) or Move(seat, Where.PM, f"/{command.name}")
    for command in real.variant.commands(real, seat):
        where = Where.PM if Where.PM in command.where else Where.THREAD
        for other in real.seats if command.params else ():
            yield Move(seat, where, f"/{command.name} {other.name}")
    yield from real.variant.bot_moves(real, seat, rng)
    yield Move(seat, Where.THREAD, f"/vote {rng.choice(real.seats).name}")
    yield Move(seat, Where.PM, "Just a few words.")
    for name in ("help", "role", "history", "count", "cancel", "pass"):
        yield Move(seat, Where.PM, f"/{name}")
    yield Move(seat, Where.THREAD, "/count")


def _view(table, move):
    first = len(table.messages)
    bots.make(table, move)
    told = table.since(first)
    messages = [*told.to(move.seat.users[0].name), *told.to("thread")]
    blocks = [block for message in messages for block in (message.audience, *message.body)]
    return [*blocks, "status", *summaries.state_of_play(table.game)]


def check_meddling(table, rng, phases=12):
    for _ in islice(phases_of(table, rng), phases):
        for _ in range(rng.randint(0, 2)):
            for move in islice(bots.player_moves(table.game, rng), rng.randint(0, 6)):
                bots.make(table, move)
            table.pm("Host", _meddle(table, rng))
        table.pm("Host", "/status")
        if table.game.state.status is Status.PAUSED:
            table.wait(10 * 86400)
            table.pm("Host", "/resume")
        if table.over:
            break
    assert bots.play_out(table, rng), f"the game is stuck in {table.game.phase.title}"


def _meddle(table, rng):
    anyone = rng.choice(table.game.seats).name
    return rng.choice(
        [
            f"/modkill {anyone}",
            f"/revive {rng.choice(table.dead or [anyone])}",
            f"/replace {anyone} with Substitute{len(table.users)}",
            "/pause",
            "/extend 5h",
            "/end",
        ]
    )
