"""The longer messages: the first and last posts, each phase's summary, and the state of play."""

from itertools import groupby

from forumhost.engine import proof, tasks
from forumhost.engine.game import AnyGame
from forumhost.engine.state import Outcome, Seat, Status
from forumhost.engine.voting import headed_count
from forumhost.engine.words import say
from forumhost.text import Block, Doc, Heading, Inline, Items, Spoiler, Table, listed


def names(seats: list[Seat]) -> Inline:
    return listed((seat.name for seat in seats), say("nobody"))


def opening(game: AnyGame) -> Doc:
    return [
        Heading(game.state.title),
        game.options.flavour.get("start", ""),
        *game.variant.introduction(game),
        say("start.how"),
        *proof.promise(game),
    ]


def phase_start(game: AnyGame, is_new: bool) -> Doc:
    blocks: list[Block] = [*game.variant.roll_call(game)] if is_new else []
    if voting := game.variant.voting(game):
        blocks += voting.opening(game)
    if not game.variant.thread_is_open(game):
        blocks.append(say("phase.no_posting"))
    return [*blocks, say("phase.deadline", deadline=game.deadline)]


def ending(game: AnyGame, outcome: Outcome) -> Doc:
    winners = [game.seats[seat] for seat in outcome.winners]
    blocks: list[Block] = [
        Heading(say("end.heading")),
        game.options.flavour.get("end", ""),
        outcome.why,
        say("end.winners", players=names(winners)) if winners else "",
        roles(game),
        *game.variant.reveal(game),
    ]
    for phase, entries in groupby(game.state.journal, key=lambda entry: entry[0]):
        blocks.append(Spoiler(phase, [Items([what for _, what in entries])]))
    return [*blocks, *proof.disclosure(game)]


def roles(game: AnyGame) -> Table:
    """Secret until the game is over."""
    header = [say("table.player"), say("table.role"), say("table.fate")]
    return Table(header, [[s.name, game.variant.true_role(game, s), _fate(s)] for s in game.seats])


def _fate(seat: Seat) -> Inline:
    if seat.alive:
        return say("table.alive" if seat.shown_alive else "table.shown_dead")
    return say("table.died", phase=seat.fate) if seat.fate else say("table.dead")


def state_of_play(game: AnyGame) -> Doc:
    """Public facts only: the post that is kept up to date."""
    state = game.state
    blocks: list[Block] = [
        Heading(state.title),
        headline(game),
        say("status.hosts", hosts=listed((h.name for h in state.hosts), say("nobody"))),
    ]
    blocks += game.variant.roll_call(game)
    if dead := [seat for seat in game.seats if not seat.shown_alive]:
        blocks += [say("status.dead"), Items([seat.epitaph or seat.name for seat in dead])]
    if state.status is Status.RUNNING and not state.closed:
        voting = game.variant.voting(game)
        blocks += (
            headed_count(game, voting)
            if voting
            else [say("phase.deadline", deadline=game.deadline)]
        )
    return [*blocks, *proof.promise(game)]


def headline(game: AnyGame) -> Inline:
    state = game.state
    closed = state.status is Status.RUNNING and state.closed
    return say(f"status.{'closed' if closed else state.status}", phase=game.phase.title)


def for_hosts(game: AnyGame) -> Doc:
    state = game.state
    if state.status is Status.WAITING:
        return state_of_play(game)
    orders = [
        say("status.order", player=game.seats[o.seat].name, order=o.text) for o in state.orders
    ]
    return [
        *state_of_play(game),
        roles(game),
        *game.variant.host_notes(game),
        Items(orders),
        say("status.to_act", players=names(game.variant.yet_to_act(game))),
        say("status.unconfirmed", players=names(unconfirmed(game))),
        *tasks.describe(tasks.open_decisions(game)),
    ]


def unconfirmed(game: AnyGame) -> list[Seat]:
    return [seat for seat in game.shown_living if seat.users and not seat.confirmed]
