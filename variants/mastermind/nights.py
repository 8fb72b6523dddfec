"""A night, from dusk to dawn."""

from collections import Counter
from collections.abc import Iterator

from forumhost.engine import Seat, names
from forumhost.engine.night import Action, resolve_in_order
from forumhost.variants.mastermind import (
    abilities,
    cards,
    changes,
    deaths,
    intrigue,
    marks,
    player_powers,
    victory,
)
from forumhost.variants.mastermind.errands import Errand, errands
from forumhost.variants.mastermind.moonlight import Moonlight
from forumhost.variants.mastermind.roles import KILLERS, TOTEMS, Totem
from forumhost.variants.mastermind.state import MindGame, everyone, living, sheet, spend, under
from forumhost.variants.mastermind.words import say


def fall(game: MindGame) -> None:
    for seat in everyone(game):
        own = sheet(game, seat)
        own.denied, own.wards = [], 0
        own.spells = [spell for spell in own.spells if spell != Totem.RETRIBUTION]
    changes.remember(game)
    intrigue.announce_targets(game)
    game.announce(say("public.player_powers"))
    for seat in everyone(game):
        if seat.alive and seat.role in TOTEMS:
            sheet(game, seat).kit.totem = game.random(f"totem {seat.id}").choice(TOTEMS[seat.role])
        if news := list(cards.tonight(game, seat)):
            game.tell(seat, *news)
    if game.data.sick_night == game.phase.number:
        game.tell_chat(changes.WOLF_CHAT, say("told.pestilence"))
    player_powers.draw(game)


def resolve(game: MindGame) -> None:
    marks.settle(game, [*intrigue.collect(game), *player_powers.collect(game)])
    game.data.triumph = victory.triumph(game)  # before a death can undo it
    actions = [*_own_actions(game), *_wolves_kill(game)]
    game.random("order of actions").shuffle(actions)
    night = Moonlight(game, actions)
    resolve_in_order(night, abilities.STEPS)
    _bring_harlots_home(night)
    _renew_sheets(night)
    night.dawn()
    dead = deaths.follow(game, night.deaths)
    _change_roles(night)
    deaths.hand_on(game, dead)
    _report(night)


def _named(game: MindGame, seat: Seat, errand: Errand) -> Action | None:
    """Its order, unless a host has since removed the target."""
    for order in game.orders_of(seat):
        targets = [game.seats[target] for target in order.targets]
        if order.ability == errand.command and all(each in errand.among for each in targets):
            return Action(seat, errand.ability, targets, order.words)
    return None


def _own_actions(game: MindGame) -> Iterator[Action]:
    for seat in everyone(game):
        kit, able = sheet(game, seat).kit, errands(game, seat)
        kit.last = kit.totem = None
        for errand in (each for each in able if each.ability is not abilities.MAUL):
            action = _named(game, seat, errand)
            if not action and errand.compulsory:
                drawn = game.random(f"idle {seat.id}").choice(errand.among)
                action = Action(seat, errand.ability, [drawn])
            if action:
                if errand.once:
                    spend(game, seat, errand.command)
                kit.last = action.target.id if errand.not_twice else None
                yield action


def _wolves_kill(game: MindGame) -> Iterator[Action]:
    """The target named most, with chance to settle a tie or a silence."""
    hunt = [(s, e) for s in living(game) for e in errands(game, s) if e.ability is abilities.MAUL]
    named = [action for seat, errand in hunt if (action := _named(game, seat, errand))]
    choices = named or [Action(s, e.ability, [prey]) for s, e in hunt for prey in e.among]
    votes = Counter(action.target for action in choices)
    if leading := [action for action in choices if votes[action.target] == max(votes.values())]:
        yield game.random("the wolves' kill").choice(leading)


def _bring_harlots_home(night: Moonlight) -> None:
    for harlot, visit in night.away.items():
        host = visit.target
        is_fatal = host.role in KILLERS or host in night.mauled
        if is_fatal and not deaths.is_sheltered(night.game, harlot):
            visit.note(say("journal.fatal_visit", player=harlot.name))
            night.die(harlot, night.mauled.get(host, host))


def _renew_sheets(night: Moonlight) -> None:
    for seat in everyone(night.game):
        own = sheet(night.game, seat)
        own.spells, own.wards = night.spells.get(seat, []), night.wards_left(seat)
        own.today, own.led = [], []


def _change_roles(night: Moonlight) -> None:
    game = night.game
    for holder, toucher in night.exchanges.items():
        if holder.alive and toucher.alive:
            changes.exchange(game, holder, toucher)
    for seat in night.turning:
        if seat.alive and changes.can_turn(game, seat):
            changes.turn(game, seat)


def _report(night: Moonlight) -> None:
    game = night.game
    if not night.deaths:
        game.announce(say("public.nobody_died"))
    if holders := [seat for seat in living(game) if seat in night.totem_holders]:
        game.announce(say("public.totems", players=names(holders)))
    for seat in living(game):
        for spell in (Totem.SILENCE, Totem.NARCOLEPSY):
            if under(game, seat, spell):
                game.tell(seat, say(f"spell.{spell}"))
