"""Where the talismans of the dead go."""

from collections.abc import Sequence
from itertools import cycle

from forumhost.engine import Seat
from forumhost.variants.talismans.state import GONE, Talisman, Zodiac
from forumhost.variants.talismans.words import say, titled


def after_a_kill(game: Zodiac, victim: Seat, killer: Seat | None) -> None:
    """Once all of the night's dead are dead, so that none of them inherits."""
    npc = game.data.npcs.get(victim.id)
    if npc and game.seats[npc.summoner].alive and Talisman.RAT in game.data.at(victim.id):
        bequeath(game, victim, [Talisman.RAT], game.seats[npc.summoner])
    bequeath(game, victim, game.data.at(victim.id), killer)


def after_a_hanging(game: Zodiac, hanged: Seat, takers: Sequence[Seat]) -> None:
    """`takers` are in the order of their votes."""
    talismans = game.data.at(hanged.id)
    game.random(f"loot of {hanged.id}").shuffle(talismans)
    heirs: Sequence[Seat | None] = takers or [None]
    for talisman, heir in zip(talismans, cycle(heirs)):
        bequeath(game, hanged, [talisman], heir)


def bequeath(game: Zodiac, dead: Seat, talismans: list[Talisman], heir: Seat | None) -> None:
    if not talismans:
        return
    loot = titled(talismans)
    if heir is None or not heir.alive:
        game.data.move(talismans, GONE)
        game.record(say("journal.gone", player=dead.name, talismans=loot))
        return
    game.data.move(talismans, heir.id)
    game.record(say("journal.loot", player=dead.name, talismans=loot, heir=heir.name))
    if heir in game.seats:
        game.tell(heir, say("result.loot", player=dead.name, talismans=loot))
        game.data.to_brief.append(heir.id)
