"""Choices that are no night ability: the Saint's, the Brutal Wolf's and the Elemental's."""

from collections.abc import Iterator

from forumhost.engine import Choice, Command, Seat, Where
from forumhost.text import Items
from forumhost.variants.super_c9 import cards, pack, reserves
from forumhost.variants.super_c9.roles import ELEMENTS, Quirk
from forumhost.variants.super_c9.state import NIGHT_ZERO, C9Call, C9Game, Power, has, sheet
from forumhost.variants.super_c9.words import say

ELEMENT = "element"


def commands(game: C9Game, seat: Seat) -> Iterator[Command]:
    if has(seat, Quirk.SAINT) and not sheet(game, seat).revealed:
        yield Command("reveal", say("help.reveal"), _reveal, where=Where.ANYWHERE)
    if has(seat, Quirk.BRUTAL):
        yield Command("brutal", say("help.brutal"), _name_grudge, [pack.prey(game)])
    if game.phase == NIGHT_ZERO and _lacks_element(game, seat):
        yield Command(ELEMENT, say("help.element"), _choose, [Choice(ELEMENTS)], is_order=True)


def _reveal(call: C9Call) -> None:
    sheet(call.game, call.seat).revealed = True
    call.game.announce(say("public.saint", player=call.seat.name))
    call.game.record(say("journal.saint", player=call.seat.name))


def _name_grudge(call: C9Call, target: Seat) -> None:
    sheet(call.game, call.seat).grudge = target.id


def settle_grudge(game: C9Game, lynched: Seat) -> None:
    grudge = sheet(game, lynched).grudge
    if grudge is not None and (victim := game.seats[grudge]).alive:
        game.record(say("journal.brutal", player=lynched.name, target=victim.name))
        game.kill(victim, "brutal")


def _lacks_element(game: C9Game, seat: Seat) -> bool:
    return has(seat, Quirk.ELEMENTAL) and not reserves.copy_of(game, seat)


def _choose(call: C9Call, element: str) -> None:
    call.order(words=[element])


def fix_elements(game: C9Game) -> None:
    """Each Elemental who has no element takes the one ordered, or else the default."""
    for seat in game.living:
        if _lacks_element(game, seat):
            ordered = (o.words[0] for o in game.orders_of(seat) if o.ability == ELEMENT)
            power = Power(next(ordered, ELEMENTS[0]))
            sheet(game, seat).powers.insert(0, power)
            game.tell(seat, say("told.element"), Items([cards.power_line(power)]))
            game.record(say("journal.element", player=seat.name, element=power.name))
