"""The Bomb, which is in every game: two players, two keys."""

from collections.abc import Iterator

from forumhost.engine import Command, Player, Refusal, Seat, Where, names
from forumhost.engine.square import circle
from forumhost.variants.new_world_chaos import storyteller
from forumhost.variants.new_world_chaos.registration import comintern_in_play
from forumhost.variants.new_world_chaos.state import EVIL, GOOD, Chaos, ChaosCall, Keys, say


def commands(game: Chaos, seat: Seat) -> Iterator[Command]:
    partner = Player([s for s in circle.seated(game) if s is not seat], say("refuse.two_keys"))
    wishes = [f"I {wish}drop the bomb with" for wish in ("would like to ", "want to ", "")]
    refusals = [f"I {word} turn the key" for word in ("do not", "don't", "don’t", "will not")]
    yield Command("bomb", say("help.bomb"), _propose, [partner], Where.THREAD, phrases=wishes)
    yield Command("turn", say("help.turn"), _turn, (), Where.THREAD, phrases=["I turn the key"])
    yield Command("hold", say("help.hold"), _hold, (), Where.THREAD, phrases=refusals)


def _keys_of(game: Chaos, seat: int) -> Keys | None:
    return next((keys for keys in game.data.today.bombs if seat in keys.holders), None)


def _own_keys(call: ChaosCall) -> Keys:
    if not (keys := _keys_of(call.game, call.seat.id)):
        raise Refusal(say("refuse.no_key"))
    if len(keys.turned) == len(keys.holders):
        raise Refusal(say("refuse.both_turned"))
    return keys


def _propose(call: ChaosCall, partner: Seat) -> None:
    game = call.game
    if game.phase.number < game.options.bomb_from_day:
        raise Refusal(say("refuse.bomb_early", day=game.options.bomb_from_day))
    for seat in (call.seat, partner):
        if _keys_of(game, seat.id):
            raise Refusal(say("refuse.has_key", player=seat.name))
    game.data.today.bombs.append(Keys([call.seat.id, partner.id]))
    game.announce(say("bomb.proposed", one=call.seat.name, other=partner.name))


def _turn(call: ChaosCall) -> None:
    keys = _own_keys(call)
    if call.seat.id not in keys.turned:
        keys.turned.append(call.seat.id)
        call.game.announce(say("bomb.turned", player=call.seat.name))
        if len(keys.turned) == len(keys.holders):
            call.game.defer("bomb", call.seat.id)


def _hold(call: ChaosCall) -> None:
    keys = _own_keys(call)
    call.game.data.today.bombs.remove(keys)
    call.game.announce(say("bomb.held", player=call.seat.name))


def drop(game: Chaos, holder: int) -> None:
    keys = _keys_of(game, holder)
    assert keys, "turned keys stay until this runs, since dusk waits for it"
    game.data.today.bombs.remove(keys)
    pair = [game.seats[seat] for seat in keys.holders]
    good_wins = comintern_in_play(game) or all(seat.team == EVIL for seat in pair)
    winner = GOOD if good_wins else EVIL
    question = say("ask.bomb", players=names(pair), team=winner.capitalize())
    if storyteller.confirm(game, question, True):
        game.record(say("bomb.dropped", players=names(pair)))
        game.data.victories.append((winner, "bomb"))
    else:
        game.announce(say("bomb.prevented"))
