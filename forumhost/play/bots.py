"""Players who make random legal moves, and a host who answers at random."""

from collections.abc import Iterator
from random import Random

from forumhost.engine import AnyGame, BotStyle, Move, Where, tasks, timer
from forumhost.play.table import HOST, Table
from forumhost.reading import Body, Intent

MAX_PHASES = 2000  # stages and rounds of decisions count too; far beyond any real game


def player_moves(game: AnyGame, rng: Random, style: BotStyle = "decisive") -> Iterator[Move]:
    """Everything that the bots do in this phase or stage. Play each before asking for the next."""
    serial = game.state.timer.serial
    for move in _moves(game, rng, style):
        if move.seat.users:  # the rules may add a seat that nobody plays
            yield move
        if game.state.timer.serial != serial:
            return


def _moves(game: AnyGame, rng: Random, style: BotStyle) -> Iterator[Move]:
    if style == "silent" or not timer.is_open(game):
        return
    for index in range(len(game.seats)):
        # Listed first, since a move that is put off for a decision replaces the state.
        yield from list(game.variant.bot_moves(game, game.seats[index], rng))
    if rule := game.variant.voting(game):
        yield from rule.bot_moves(game, rng, style)


def host_moves(game: AnyGame, rng: Random) -> list[str]:
    answers = [
        f"/decide {each.number} {rng.randint(1, len(each.options)) if each.options else ''}"
        for each in tasks.open_decisions(game)
    ]
    return answers or list(game.variant.bot_host(game, rng))


def make(table: Table, move: Move) -> None:
    """Skips the forum's markup, for speed."""
    public, game = move.where is Where.THREAD, table.game
    body = Body(lines=(move.text,))
    if public and move.text.startswith("/vote "):
        name, rule = move.text.removeprefix("/vote "), game.variant.voting(game)
        # With no slash, the engine does not search it for commands.
        line = move.text if rule and rule.votes_are_commands else f"Vote: {name}"
        body = Body(lines=(line,), votes=(Intent("vote", name),))
    table.say(move.seat.users[0], body, public=public)


def play_phase(table: Table, rng: Random, style: BotStyle = "decisive") -> None:
    serial = table.game.state.timer.serial
    for move in player_moves(table.game, rng, style):
        make(table, move)
    if table.game.state.timer.serial == serial:
        close_phase(table, rng)


def close_phase(table: Table, rng: Random) -> None:
    """The host does what the game waits for, or else the deadline comes."""
    serial = table.game.state.timer.serial
    commands = host_moves(table.game, rng)
    for command in commands:
        table.say(HOST, Body(lines=(command,)), public=False)
    if table.game.state.timer.serial == serial and not (commands and table.game.state.closed):
        table.next()


def play_out(table: Table, rng: Random, style: BotStyle = "decisive") -> bool:
    """Whether the game came to an end."""
    for _ in range(MAX_PHASES):
        if table.over:
            break
        play_phase(table, rng, style)
    return table.over
