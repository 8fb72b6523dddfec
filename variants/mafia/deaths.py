"""What a death sets off: grief, a backup's turn, and vengeance."""

from forumhost.engine import Seat
from forumhost.text import Items
from forumhost.variants.mafia import cards, teams
from forumhost.variants.mafia.abilities import command_for
from forumhost.variants.mafia.definitions import Passive, Side
from forumhost.variants.mafia.orders import AVENGE
from forumhost.variants.mafia.state import Held, MafiaGame, sheet
from forumhost.variants.mafia.words import say


def follow(game: MafiaGame, dead: Seat) -> None:
    """At dawn it waits for the last of the night's deaths, so that none of the dying inherits."""
    data = game.data
    data.poisoned = [seat for seat in data.poisoned if seat != dead.id]
    for lover in teams.partners(game, dead, Passive.LOVER):
        if lover.alive:
            game.record(say("journal.grief", player=lover.name, lover=dead.name))
            game.kill(lover, "grief")
    for seat in game.living:
        if sheet(game, seat).has(Passive.BACKUP) and teams.are_allies(game, seat, dead):
            _call_up(game, seat, dead)
    if sheet(game, dead).side is Side.MAFIA:
        _pass_on_the_kill(game, dead)


def shoot(game: MafiaGame, shooter: Seat, target: Seat) -> None:
    game.record(say("journal.shot", player=shooter.name, target=target.name))
    game.kill(target, "day")


def follow_elimination(game: MafiaGame, dead: Seat) -> None:
    own = sheet(game, dead)
    own.eliminated = True
    if own.has(Passive.VENGEFUL):
        game.data.avengers.append(dead.id)
        game.tell(dead, say("told.avenge"))


def _call_up(game: MafiaGame, backup: Seat, dead: Seat) -> None:
    """A backup with abilities waits for a teammate who has one of them. Any other takes any."""
    own = sheet(game, backup)
    lost = [held for held in sheet(game, dead).abilities if not (held.is_gift or held.dormant)]
    if gained := [held for held in own.abilities if held.dormant]:
        if {held.feature.use for held in gained}.isdisjoint(held.feature.use for held in lost):
            return
        for held in gained:
            held.dormant = False
    elif gained := [Held(held.feature, command_for(held.feature, own.side)) for held in lost]:
        own.abilities += gained
    else:
        return
    own.passives = [held for held in own.passives if held.feature.use != Passive.BACKUP]
    own.passives += [
        Held(held.feature)
        for held in sheet(game, dead).passives
        if held.feature.use == Passive.ONE_ACTION and not own.has(Passive.ONE_ACTION)
    ]
    game.record(say("journal.backup", player=backup.name, dead=dead.name))
    entries = [cards.ability(game, backup, held) for held in gained]
    game.tell(backup, say("told.called_up"), Items(entries))


def _pass_on_the_kill(game: MafiaGame, dead: Seat) -> None:
    for heir in teams.shared_kill(game, dead.team).members:
        if sheet(game, heir).has(Passive.TRAITOR) and not sheet(game, dead).has(Passive.TRAITOR):
            game.tell(heir, say("told.heir"))


def take_vengeance(game: MafiaGame) -> None:
    avengers, game.data.avengers = game.data.avengers, []
    for order in game.state.orders:
        avenger = game.seats[order.seat]
        if order.ability == AVENGE and avenger.id in avengers and not avenger.alive:
            target = game.seats[order.targets[0]]
            game.record(say("journal.vengeance", player=avenger.name, target=target.name))
            game.kill(target, "vengeance")
