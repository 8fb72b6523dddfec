"""The optional Fabled."""

from collections.abc import Iterator
from typing import get_args

from forumhost.engine import Choice, Command, Phase, Player, Said, Seat, Text, Where
from forumhost.engine.schedule import HOUR
from forumhost.engine.square import circle
from forumhost.markup import plain
from forumhost.text import Inline, Quote
from forumhost.variants.new_world_chaos import storyteller
from forumhost.variants.new_world_chaos.changes import card_character
from forumhost.variants.new_world_chaos.character import SCRIPT, Kind, residents, title
from forumhost.variants.new_world_chaos.registration import demons
from forumhost.variants.new_world_chaos.state import (
    GOOD,
    Chaos,
    ChaosCall,
    Fabled,
    is_listed,
    say,
)

CONTEST = Phase("contest")
VETERANS_SILENCE = 6 * HOUR
_QUIET_PHASES_TO_FIDDLE = 3  # with nobody to call the Fiddler, it plays rather than see a draw


def describe(game: Chaos, name: str) -> Inline:
    chosen = game.options.new_players if name == "angel" else game.options.veterans
    players = ", ".join(chosen) or say("ask.nobody")
    return say("card.lent", character=title(name), ability=say(f"fabled.{name}", players=players))


def host_commands(game: Chaos) -> Iterator[Command]:
    grimoire, switch = game.data, Choice(["on", "off"])
    yield Command(
        "fabled", say("help.fabled"), _switch, [Choice(get_args(Fabled), "FABLED"), switch]
    )
    if "hell's librarian" in grimoire.fabled:
        yield Command("silence", say("help.silence"), _silence, [switch], Where.ANYWHERE)
    if "fiddler" in grimoire.fabled and not grimoire.fiddling:
        yield Command(
            "fiddle", say("help.fiddle"), lambda call: _strike_up(game), (), Where.ANYWHERE
        )
    if "deus ex fiasco" in grimoire.fabled and not grimoire.fiasco_admitted:
        yield Command("fiasco", say("help.fiasco"), _admit, [Text()], Where.ANYWHERE)


def _switch(call: ChaosCall, name: str, switch: str) -> None:
    game, is_on = call.game, switch == "on"
    game.data.fabled = [each for each in game.data.fabled if each != name] + [name] * is_on
    game.data.fiddling &= "fiddler" in game.data.fabled
    game.announce(
        say("fabled.joins", what=describe(game, name))
        if is_on
        else say("fabled.leaves", name=title(name))
    )


def _silence(call: ChaosCall, switch: str) -> None:
    call.game.data.silenced = [] if switch == "on" else None
    call.game.announce(say(f"fabled.silence_{switch}"))


def _admit(call: ChaosCall, text: str) -> None:
    call.game.data.fiasco_admitted = True
    call.game.announce(say("fabled.admitted"), Quote(text))


def on_post(game: Chaos, seat: Seat, said: Said) -> None:
    grimoire, today = game.data, game.data.today
    if game.phase.kind == "day" and not game.phase.stage:
        today.opened = today.opened or game.state.timer.opened  # a pause starts the timer anew
        is_early = said.time < (today.opened or 0) + VETERANS_SILENCE
        if is_early and "buddhist" in grimoire.fabled and is_listed(seat, game.options.veterans):
            game.tell(seat, say("fabled.hush"))
            game.tell_hosts(say("fabled.veteran_spoke", player=seat.name))
    talkers = grimoire.silenced if "hell's librarian" in grimoire.fabled else None
    if talkers is not None and seat.id not in talkers:
        talkers.append(seat.id)
        game.defer("librarian", seat.id)


def punish(game: Chaos, seat: Seat, why: Inline) -> None:
    """Something bad might happen."""
    nothing, malfunction, death = (
        plain(say(f"bad.{k}")) for k in ("nothing", "malfunction", "death")
    )
    options = [nothing, malfunction, *[death] * seat.alive]
    answer = storyteller.ask(
        game, say("ask.punish", why=why, player=seat.name), options, malfunction
    )
    game.record(say("act.punished", why=why, player=seat.name, what=answer))
    if answer == malfunction:
        game.data.today.broken.append(seat.id)
    elif answer == death:
        game.kill(seat, "fabled")


def avenge(game: Chaos, victim: Seat, culprit: Seat | None = None) -> None:
    question = say("ask.angel", player=victim.name)
    if seat := storyteller.pick_or_nobody(game, question, game.seats, culprit):
        punish(game, seat, say("fabled.avenged", player=victim.name))


# The Fiddler


def _strike_up(game: Chaos) -> None:
    game.data.fiddling = True
    game.announce(say("fabled.fiddling"))


def at_nightfall(game: Chaos) -> None:
    is_due = (
        game.options.storyteller == "auto" and game.state.quiet_phases >= _QUIET_PHASES_TO_FIDDLE
    )
    if is_due and "fiddler" in game.data.fabled and not game.data.fiddling:
        _strike_up(game)


def commands(game: Chaos, seat: Seat) -> Iterator[Command]:
    def order(call: ChaosCall, target: Seat) -> None:
        call.order([target])

    if game.phase == CONTEST:
        pair = Player(
            [game.seats[each] for each in game.data.contestants], say("refuse.contestant")
        )
        yield Command("back", say("help.back"), order, [pair], Where.ANYWHERE, is_order=True)
    is_tonight = game.data.fiddling and game.phase.kind == "night"
    if is_tonight and seat.alive and SCRIPT[card_character(game, seat)].kind is Kind.DEMON:
        rival = Player([s for s in residents(game) if s is not seat], say("refuse.rival"))
        yield Command("challenge", say("help.challenge"), order, [rival], is_order=True)


def choose_contestants(game: Chaos) -> bool:
    """A Demon who names nobody, or an ally, has a rival drawn for them."""
    fiends = [seat for seat in demons(game) if seat.alive]
    if not (game.data.fiddling and fiends):
        return False
    named = {o.seat: o.targets[0] for o in game.state.orders if o.ability == "challenge"}
    rng = game.random("fiddler")
    demon = rng.choice([seat for seat in fiends if seat.id in named] or fiends)
    if not (rivals := [seat.id for seat in residents(game) if seat.team != demon.team]):
        return False
    rival = named[demon.id] if named.get(demon.id) in rivals else rng.choice(rivals)
    game.data.contestants = sorted([demon.id, rival])
    return True


def open_contest(game: Chaos) -> None:
    one, other = (game.seats[seat].name for seat in game.data.contestants)
    game.announce(say("fabled.contest", one=one, other=other, voters=len(circle.seated(game))))


def close_contest(game: Chaos) -> None:
    backing = [order.targets[0] for order in game.state.orders if order.ability == "back"]
    pair = [game.seats[seat] for seat in game.data.contestants]
    game.announce(*(say("fabled.backed", player=s.name, votes=backing.count(s.id)) for s in pair))
    winner = max(pair, key=lambda seat: (backing.count(seat.id), seat.team == GOOD))
    game.data.victories.append((winner.team, "fiddler"))
