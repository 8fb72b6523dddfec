"""The mastermind's powers."""

from collections.abc import Iterator
from functools import partial
from itertools import dropwhile

from forumhost.engine import Command, Player, Refusal, Seat, Text, names
from forumhost.text import Doc, Quote
from forumhost.variants.mastermind import guns
from forumhost.variants.mastermind.marks import Power
from forumhost.variants.mastermind.roles import Extra
from forumhost.variants.mastermind.state import (
    SETUP,
    Mark,
    MindCall,
    MindGame,
    Play,
    has,
    living_cult,
    markable,
    sheet,
)
from forumhost.variants.mastermind.words import say

POWERS_A_DAY = 3
LONGEST_MESSAGE = 4000

GUN = Power("gun", a_game=1)
POWERS = {
    power.name: power
    for power in (
        Power("bribe", Mark.BRIBE, +1),
        Power("bribe2", Mark.BRIBE, +2, a_game=1),
        Power("scare", Mark.FEAR, +1, a_day=2),
        Power("calm", Mark.FEAR, -1),
        Power("deny leadership", Mark.LEADERSHIP),
        Power("deny fear", Mark.FEAR),
        Power("bluff", a_day=3),
        GUN,
    )
}


def commands(game: MindGame) -> Iterator[Command]:
    if not living_cult(game):
        return
    yield Command("send", say("power.send"), _send, [Text(LONGEST_MESSAGE, "MESSAGE")])
    for power in POWERS.values() if game.phase.kind != "night" else ():
        target = Player(targets(game, power), say("refused.gun") if power is GUN else "")
        yield Command(power.name, power.help, partial(_use, power), [target])


def targets(game: MindGame, power: Power) -> list[Seat]:
    return [s for s in markable(game) if not (power is GUN and has(game, s, Extra.CULTIST))]


def uses_left(game: MindGame, power: Power) -> int:
    """Today, by its own limits."""
    if power.name in game.data.spent:
        return 0
    return power.a_day - sum(play.power == power.name for play in game.data.plays)


def _send(call: MindCall, text: str) -> Doc:
    cult = living_cult(call.game)
    for seat in cult:
        call.game.tell(seat, say("told.message"), Quote(text))
    return [say("told.sent", players=names(cult))]


def _is_below_a_message(call: MindCall) -> bool:
    """There it may be meant for her cultists, who have commands of the same names."""
    lines = (line.lower() for line in call.said.body.lines)
    below = dropwhile(lambda line: not line.startswith("/send"), lines)
    return any(line.startswith(f"/{call.command.name}") for line in below)


def _use(power: Power, call: MindCall, target: Seat) -> Doc:
    game, plays = call.game, call.game.data.plays
    if _is_below_a_message(call):
        raise Refusal(say("refused.in_message"))
    if len(plays) >= POWERS_A_DAY:
        raise Refusal(say("refused.three_powers"))
    if not uses_left(game, power):
        raise Refusal(say("refused.spent" if power.a_game else "refused.spent_today"))
    if any(play.target == target.id for play in plays):
        raise Refusal(say("refused.same_target", player=target.name))
    call.order([target], slot=f"power on {target.id}", final=True)
    plays.append(Play(power.name, target.id))
    game.record(say("journal.power", actor=call.seat.name, power=power.name, player=target.name))
    if power is GUN:
        guns.load(game, target)
        if game.phase != SETUP:  # whose end brings the news, with the role
            game.tell(target, say("extra.gunner", bullets=sheet(game, target).bullets))
    if game.phase == SETUP and len(plays) == POWERS_A_DAY:
        game.end_phase()
    return [call.receipt, say("told.powers_left", left=POWERS_A_DAY - len(plays))]


def announce_targets(game: MindGame) -> None:
    """At dusk. In seat order, which says nothing of the powers."""
    plays = game.data.plays
    game.data.spent += sorted(play.power for play in plays if POWERS[play.power].a_game)
    targeted = [seat for seat in game.seats if any(play.target == seat.id for play in plays)]
    game.announce(say("public.targets", players=names(targeted)))


def collect(game: MindGame) -> list[tuple[Power, Seat]]:
    """At dawn."""
    plays, game.data.plays = game.data.plays, []
    return [(POWERS[play.power], game.seats[play.target]) for play in plays]
