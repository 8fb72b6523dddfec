"""The longer messages: the first and last posts, each phase's summary, and the state of play."""

from itertools import groupby

from forumhost.engine import crowd, proof, tasks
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
    header = [say("table.player"), say("table.role")]
    if all(seat.alive and seat.shown_alive for seat in game.seats):
        return Table(header, [[s.name, game.variant.true_role(game, s)] for s in game.seats])
    rows = [[s.name, game.variant.true_role(game, s), _fate(s)] for s in game.seats]
    return Table([*header, say("table.fate")], rows)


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
    if state.status is Status.WAITING:
        return [*blocks, *_sign_up_sheet(game), *_onlookers(game)]
    if not state.phases_begun:
        waiting = [say("status.unconfirmed", players=names(unconfirmed(game)))] * state.confirming
        return [*blocks, *_seating(game), *waiting, *_onlookers(game), *proof.promise(game)]
    blocks += game.variant.roll_call(game)
    for seat in game.shown_living:
        if until := seat.activity.away_until:
            blocks.append(say("away.noted", player=seat.name, until=game.moment(until)))
    if dead := [seat for seat in game.seats if not seat.shown_alive]:
        blocks += [say("status.dead"), Items([seat.epitaph or seat.name for seat in dead])]
    if state.status is Status.RUNNING and not state.closed:
        voting = game.variant.voting(game)
        blocks += (
            headed_count(game, voting)
            if voting
            else [say("phase.deadline", deadline=game.deadline)]
        )
    elif state.status is Status.PAUSED and (voting := game.variant.voting(game)):
        blocks += voting.count(game)
    return [*blocks, *_onlookers(game), *proof.promise(game)]


def _seating(game: AnyGame) -> Doc:
    return [say("status.players", players=names(game.seats))]


def _sign_up_sheet(game: AnyGame) -> Doc:
    wanted, places = game.options.signups, crowd.places(game)
    if not wanted:
        return _seating(game)
    rows = [_place(game, places.get(place)) for place in range(1, max(wanted, *places, 0) + 1)]
    how = "signup.how_circle" if game.options.voting == "nominations" else "signup.how"
    heading = say("signup.heading", taken=len(places), wanted=wanted)
    return [heading, Items(rows, numbered=True), say(how), say("signup.others")]


def _place(game: AnyGame, seat: Seat | None) -> Inline:
    if not seat:
        return say("signup.free")
    travels = any(name in game.options.travellers for name in seat.names)
    return say("signup.traveller", player=seat.name) if travels else seat.name


def _onlookers(game: AnyGame) -> Doc:
    people = game.state.crowd
    lists = {"status.backups": people.backups, "status.spectators": people.spectators}
    return [say(key, names=listed(u.name for u in users)) for key, users in lists.items() if users]


def headline(game: AnyGame) -> Inline:
    state = game.state
    if state.confirming and state.status is Status.RUNNING:
        return say("status.confirming")
    closed = state.status is Status.RUNNING and state.closed
    return say(f"status.{'closed' if closed else state.status}", phase=game.phase.title)


def for_hosts(game: AnyGame) -> Doc:
    state = game.state
    if not game.is_dealt:
        return state_of_play(game)
    orders = [
        say("status.order", player=game.seats[o.seat].name, order=o.text) for o in state.orders
    ]
    to_act = game.variant.yet_to_act(game) if state.phases_begun else []
    is_held = state.closed and state.status is not Status.PAUSED
    rule = game.variant.voting(game) if is_held else None
    return [
        *state_of_play(game),
        *(rule.count(game) if rule else ()),  # the status post drops it while the result is held
        roles(game),
        *game.variant.host_notes(game),
        Items(orders),
        say("status.to_act", players=names(to_act)),
        say("status.unconfirmed", players=names(unconfirmed(game))),
        _activity(game),
        *tasks.describe(tasks.open_decisions(game)),
    ]


def _activity(game: AnyGame) -> Inline:
    entries = (
        say("status.posts", player=s.name, posts=s.activity.posts_today, prods=s.activity.prods)
        for s in game.shown_living
    )
    return say("status.activity", entries=listed(entries))


def unconfirmed(game: AnyGame) -> list[Seat]:
    return [seat for seat in game.shown_living if seat.users and not seat.confirmed]
