"""What the players start knowing."""

from forumhost.engine import Seat, names
from forumhost.text import listed
from forumhost.variants.new_world_chaos import changes
from forumhost.variants.new_world_chaos.character import (
    EVIL_KINDS,
    GOOD_KINDS,
    SCRIPT,
    Kind,
    all_acts,
    kind_of,
    title,
)
from forumhost.variants.new_world_chaos.characters.minions import Brainwasher
from forumhost.variants.new_world_chaos.registration import demons
from forumhost.variants.new_world_chaos.state import Chaos, say


def brief_everyone(game: Chaos) -> None:
    # In a whole cast, the host has already said who holds the wrong card.
    for act in all_acts(game) if len(game.options.cast) < len(game.seats) else ():
        if isinstance(act.character, Brainwasher) and act.works:
            act.character.wash(act)
    ring = [seat for seat in game.seats if seat.role == "comintern"]
    game.random("ring").shuffle(ring)
    if len(ring) < 2:
        ring = []  # one alone is briefed as any other Demon
    else:
        game.data.bluffs = []
    for seat in game.seats:
        thinks_so = kind_of(seat) in GOOD_KINDS and _holds_an_evil_card(game, seat)
        if seat.id in game.data.uninformed or thinks_so:
            game.tell(seat, say("learn.nothing"))
        elif seat in ring:
            comrade = _as_seen(game, ring[(ring.index(seat) + 1) % len(ring)])
            game.tell(seat, say("learn.comrade", player=comrade.name))
        elif kind_of(seat) in EVIL_KINDS:
            _introduce(game, seat)
    for seat in game.seats:
        changes.brief(game, seat)


def _holds_an_evil_card(game: Chaos, seat: Seat) -> bool:
    return SCRIPT[changes.card_character(game, seat)].kind in EVIL_KINDS


def _as_seen(game: Chaos, minion: Seat) -> Seat:
    return game.seats[dict(game.data.decoys).get(minion.id, minion.id)]


def _introduce(game: Chaos, seat: Seat) -> None:
    minions = [game.seats[minion] for minion in game.data.minions if minion != seat.id]
    if kind_of(seat) is Kind.MINION:
        game.tell(seat, say("learn.team", demon=names(demons(game)), minions=names(minions)))
        return
    seen = sorted((_as_seen(game, minion) for minion in minions), key=lambda each: each.id)
    bluffs = listed(map(title, game.data.bluffs))
    game.tell(seat, say("learn.minions", minions=names(seen), bluffs=bluffs))
