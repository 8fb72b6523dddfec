"""The setup phase, in which the mastermind makes her choices."""

from collections.abc import Collection, Iterator
from random import Random

from forumhost.engine import Choice, Command, Player, Refusal, Seat, Several, names
from forumhost.text import Doc, Inline, listed
from forumhost.variants.mastermind import briefing, casting, changes, intrigue
from forumhost.variants.mastermind.plots import Scheme, Spin
from forumhost.variants.mastermind.roles import Extra, Team
from forumhost.variants.mastermind.state import (
    MindCall,
    MindGame,
    everyone,
    holders,
    mastermind,
    roles_are_laid,
)
from forumhost.variants.mastermind.words import say


def commands(game: MindGame) -> Iterator[Command]:
    yield Command("pass", say("help.pass"), _pass)
    if not roles_are_laid(game):
        if not game.options.scheme:
            yield Command("scheme", say("help.scheme"), _scheme, [Choice(list(Scheme), "NAME")])
        if not game.options.spins:
            two = Several(Choice(list(Spin), "NAME"), 2, 2)
            yield Command("spins", say("help.spins"), _spins, [two], aliases=["spin"])
        return
    if not game.data.plays:  # her first power fixes these
        yield from _picks(game)
    if not _yet_to_pick(game):
        yield from (command for command in intrigue.commands(game) if command.name != "send")


def _picks(game: MindGame) -> Iterator[Command]:
    if holders(game, Extra.LOVER):
        two = Several(Player(casting.may_love(game), say("refused.assassin")), 2, 2)
        yield Command("lovers", say("help.lovers"), _lovers, [two])
    if places := len(casting.draw_cult(game, Random(0))):  # every draw is of one size
        recruits = Several(Player(casting.recruitable(game), say("refused.cult")), places, places)
        yield Command("cult", say("help.cult"), _cult, [recruits])


def _yet_to_pick(game: MindGame) -> list[Command]:
    return [command for command in _picks(game) if command.name in game.data.to_choose]


def _scheme(call: MindCall, scheme: Scheme) -> Doc:
    data = call.game.data
    return _choose_plot(call, scheme, () if "spins" in data.to_choose else data.plot.spins)


def _spins(call: MindCall, spins: list[Spin]) -> Doc:
    data = call.game.data
    return _choose_plot(call, None if "scheme" in data.to_choose else data.plot.scheme, spins)


def _choose_plot(call: MindCall, scheme: Scheme | None, spins: Collection[Spin]) -> Doc:
    game = call.game
    casting.lay(game, game.random("plot").choice(casting.playable(game, scheme, spins)))
    _tick_off(call)
    if not roles_are_laid(game):
        return [call.receipt, say("setup.half_chosen")]
    game.tell(call.seat, *briefing.layout(game), *next_steps(game))
    return [call.receipt]


def _lovers(call: MindCall, lovers: list[Seat]) -> Doc:
    casting.set_holders(call.game, Extra.LOVER, lovers)
    casting.aim_assassins(call.game)
    _tick_off(call)
    return [call.receipt, *next_steps(call.game)]


def _cult(call: MindCall, recruits: list[Seat]) -> Doc:
    if sum(seat.team == Team.WOLVES for seat in recruits) > 1:
        raise Refusal(say("refused.two_wolves"))
    casting.set_cult(call.game, recruits)
    _tick_off(call)
    return [call.receipt, *next_steps(call.game)]


def _tick_off(call: MindCall) -> None:
    data = call.game.data
    data.to_choose = [choice for choice in data.to_choose if choice != call.command.name]


def next_steps(game: MindGame) -> list[Inline]:
    steps: list[Inline] = [
        say("setup.next", usage=command.usage, help=command.help) for command in _yet_to_pick(game)
    ]
    return steps or [say("setup.powers")]


def _pass(call: MindCall) -> Doc:
    call.game.end_phase()
    return [say("setup.passed")]


def lay_again(game: MindGame, removed: Seat) -> None:
    """A player who leaves in the setup takes no role along, so her picks and powers start over."""
    data = game.data
    data.to_choose = sorted({*data.to_choose, "lovers", "cult"})
    data.plays, game.state.orders = [], []
    casting.lay(game, data.plot)
    if roles_are_laid(game):
        news = say("setup.laid_again", player=removed.name)
        game.record(news)
        game.tell(mastermind(game), news, *briefing.layout(game), *next_steps(game))


def close(game: MindGame) -> None:
    """Whatever she has not chosen stays as chance laid it out."""
    game.data.to_choose, game.data.under_way = [], True
    casting.set_cult(game, holders(game, Extra.CULTIST))  # a host's may lack the monster
    changes.gather_wolves(game)
    changes.promote_traitors(game)
    plot, cult = game.data.plot, names(holders(game, Extra.CULTIST))
    game.record(say("journal.plot", scheme=plot.scheme, spins=listed(plot.spins), cult=cult))
    roles = listed(f"{seat.name} ({seat.role})" for seat in everyone(game))
    game.record(say("journal.roles", roles=roles))


def hand_out_roles(game: MindGame) -> None:
    for seat in game.living:
        game.tell(seat, *game.variant.role_card(game, seat))
    game.tell(mastermind(game), briefing.cast_table(game))
    game.tell_hosts(*briefing.layout(game))
