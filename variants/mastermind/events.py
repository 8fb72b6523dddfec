"""The events, which fall between a day and its night."""

from collections.abc import Iterator, Sequence

from forumhost.engine import Choice, Command, Param, Player, Seat, Several
from forumhost.engine.night import Death
from forumhost.variants.mastermind import deaths, marks
from forumhost.variants.mastermind.plots import Event
from forumhost.variants.mastermind.state import (
    Mark,
    MindCall,
    MindGame,
    Omen,
    living,
    mastermind,
    neighbours,
)
from forumhost.variants.mastermind.words import say

SLOT = "event"
SIDES = ("left", "right")
SUICIDE = "suicide"


def omen_of(game: MindGame, day: int) -> Omen | None:
    return next((omen for omen in game.data.omens if omen.day == day), None)


def _due(game: MindGame) -> tuple[Event, Seat] | None:
    if omen := omen_of(game, game.phase.number):
        target = game.seats[omen.target]
        is_afraid = marks.count(game, target, Mark.FEAR) >= marks.fear_limit(game, target.role)
        if target.alive and is_afraid:
            return omen.event, target
    return None


# The choice


def _chooser(game: MindGame, event: Event, target: Seat) -> Seat:
    return target if event == Event.LUCKY_BREAK else mastermind(game)


def _choice(game: MindGame, event: Event, target: Seat) -> Command | None:
    def command(name: str, *params: Param) -> Command:
        return Command(name, say(f"choose.{name}"), _order, params, is_order=True)

    anyone = Player(living(game))
    match event:
        case Event.MURDER:
            return command("murder", Choice(SIDES))
        case Event.SERIAL_MURDER if bribes := marks.count(game, target, Mark.BRIBE):
            return command("murders", *[Choice([*SIDES, SUICIDE])] * bribes)
        case Event.STORM:
            return command("storm", Several(anyone, 2, 2))
        case Event.CONSPIRACY:
            return command("conspire", anyone)
        case Event.LUCKY_BREAK:
            return command("absolve", anyone)
    return None


def _order(call: MindCall, *values: str | Seat | list[Seat]) -> None:
    chosen = [each for value in values for each in (value if isinstance(value, list) else [value])]
    seats = [each for each in chosen if isinstance(each, Seat)]
    call.order(seats, [each for each in chosen if isinstance(each, str)], slot=SLOT)


def commands(game: MindGame, seat: Seat) -> Iterator[Command]:
    if (due := _due(game)) and seat is _chooser(game, *due) and (choice := _choice(game, *due)):
        yield choice


def ask(game: MindGame) -> None:
    if (due := _due(game)) and (choice := _choice(game, *due)):
        event, target = due
        chooser = _chooser(game, event, target)
        game.tell(
            chooser,
            say("told.event", event=event, player=target.name, rule=say(f"event.{event}")),
            say("menu.entry", usage=choice.usage, help=choice.help),
        )
        if event in (Event.MURDER, Event.SERIAL_MURDER):
            left, right = neighbours(game, target)
            game.tell(chooser, say("told.sides", left=left.name, right=right.name))


def _answer(game: MindGame, event: Event, target: Seat) -> tuple[list[Seat], Sequence[str]]:
    """The players and the deeds chosen, by chance if need be."""
    for order in game.state.orders:
        seats = [game.seats[each] for each in order.targets]
        if order.slot == SLOT and all(seat.alive for seat in seats):
            return seats, order.words
    rng = game.random("event")
    if event == Event.SERIAL_MURDER:
        return [], rng.choices([*SIDES, SUICIDE], k=marks.count(game, target, Mark.BRIBE))
    return rng.sample(living(game), 2), [rng.choice(SIDES)]


# The outcome


def resolve(game: MindGame) -> None:
    if not (due := _due(game)):
        game.announce(say("public.no_event"))
        return
    event, target = due
    game.announce(say("public.event", event=event, rule=say(f"event.{event}")))
    game.record(say("journal.event", event=event, player=target.name))
    seats, deeds = _answer(game, event, target)
    match event:
        case Event.SUICIDE:
            _commit(game, target, [SUICIDE])
        case Event.MURDER | Event.SERIAL_MURDER:
            _commit(game, target, deeds)
        case Event.BUTTERFLY:
            _flutter(game, target)
        case Event.DARKNESS:
            game.data.darkness = True
        case _:
            with marks.announced(game):
                _shift_marks(game, event, target, seats)


def _commit(game: MindGame, killer: Seat, deeds: Sequence[str]) -> None:
    for deed in deeds:
        beside = dict(zip(SIDES, neighbours(game, killer), strict=False))
        if killer.alive and deed == SUICIDE:
            deaths.slay(game, {killer: Death(None, "event")})
        elif killer.alive and beside:
            deaths.slay(game, {beside[deed]: Death(killer, "event")})


def _flutter(game: MindGame, target: Seat) -> None:
    bribes = marks.count(game, target, Mark.BRIBE)
    if bribes == 1:
        deaths.slay(game, dict.fromkeys([target, *neighbours(game, target)], Death(None, "event")))
    elif bribes:
        game.data.triumph = "butterfly"


def _shift_marks(game: MindGame, event: Event, target: Seat, chosen: list[Seat]) -> None:
    match event:
        case Event.STORM:
            marks.change(game, chosen[0], Mark.FEAR, +2)
            marks.change(game, chosen[1], Mark.BRIBE, +1)
        case Event.CONSPIRACY:
            marks.change(game, chosen[0], Mark.BRIBE, marks.clear(game, chosen[0], Mark.LEADERSHIP))
        case Event.LUCKY_BREAK:
            marks.change(game, chosen[0], Mark.BRIBE, -2)
        case Event.WINDFALL:
            share = marks.clear(game, target, Mark.BRIBE) // 2
            for seat in living(game):
                marks.change(game, seat, Mark.BRIBE, share)
