"""The commands that a role gives its player. Each rests only on what that player knows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from forumhost.engine import AnyGame, Call, Command, Player, Read, Refusal, Said, Seat, Where
from forumhost.text import Doc, Inline, Join
from forumhost.variants.mafia import teams
from forumhost.variants.mafia.abilities import KINDS, REDIRECT
from forumhost.variants.mafia.definitions import Passive, Side
from forumhost.variants.mafia.features import target_count
from forumhost.variants.mafia.state import Held, MafiaGame, MafiaOptions, Secrets, sheet
from forumhost.variants.mafia.words import say

MafiaCall = Call[Secrets, MafiaOptions]

TWILIGHT = "twilight"
AVENGE = "avenge"
DAY_KILL = "day kill"


@dataclass(frozen=True)
class NextPlayer(Player):
    """Allows the joining word of "/redirect Bo to Cy" and "/swap Bo with Cy"."""

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        word, _, rest = text.partition(" ")
        names = (name.casefold() for seat in game.seats for name in seat.names)
        is_a_name = any(name.split()[:1] == [word.casefold()] for name in names)
        joins = word.casefold() in ("to", "onto", "with") and not is_a_name
        return super().read(game, said, rest.lstrip() if joins else text)


def commands(game: MafiaGame, seat: Seat) -> Iterator[Command]:
    if game.phase.stage == TWILIGHT:
        if seat.id in game.data.avengers and not seat.alive:
            yield Command(AVENGE, say("help.avenge"), _avenge, [Player(game.living)], is_order=True)
    elif seat.alive:
        if kill := team_kill(game, seat):
            yield kill
        for held in timely(game, seat):
            yield ability_command(game, seat, held)


def team_kill(game: MafiaGame, seat: Seat) -> Command | None:
    if game.phase.kind != "night" or sheet(game, seat).side is not Side.MAFIA:
        return None
    kill, allies = teams.shared_kill(game, seat.team), teams.known_allies(game, seat)
    targets = [other for other in game.living if other not in allies]
    return kill.command(targets, say("refused.teammate")) if seat in kill.members else None


def timely(game: MafiaGame, seat: Seat) -> list[Held]:
    """The seat's abilities of the day, by day, and of the night, by night."""
    if not (abilities := sheet(game, seat).abilities):
        return []
    is_day = game.phase.kind == "day"
    return [held for held in abilities if KINDS[held.feature.use].by_day == is_day]


def why_not_now(game: MafiaGame, held: Held) -> Inline | None:
    period, number = game.phase.kind, game.phase.number
    if held.dormant:
        return say("refused.dormant")
    if held.is_spent:
        return say("refused.spent")
    if not held.is_in_season(number):
        return say("refused.out_of_season", phase=str(game.phase))
    if held.last_used == number and period == "day":
        return say("refused.once_a_day")
    if held.last_used == number - 1 and not held.feature.twice_running:
        return say("limit.twice_running", period=period)
    return None


def _choices(game: MafiaGame, seat: Seat, held: Held) -> list[Player]:
    feature, among = held.feature, game.living
    why: list[Inline] = []
    if not feature.self_target:
        among = [other for other in among if other is not seat]
        why.append(say("refused.self"))
    if not feature.repeat_target and held.last_used == game.phase.number - 1:
        among = [other for other in among if other.id not in held.last_targets]
        why.append(say("limit.repeat_target"))
    first = Player(among, Join(why, " "))
    later = NextPlayer(game.living if feature.use == REDIRECT else among, first.why)
    return [later if place else first for place in range(target_count(feature))]


def draw_targets(game: MafiaGame, seat: Seat, held: Held, rng: Random) -> list[Seat] | None:
    """A legal choice, if there is one."""
    drawn: list[Seat] = []
    for choice in _choices(game, seat, held):
        if not (left := [other for other in choice.among if other not in drawn]):
            return None
        drawn.append(rng.choice(left))
    return drawn


def ability_command(game: MafiaGame, seat: Seat, held: Held) -> Command:
    """One that cannot be used now is listed all the same, so that its refusal can say why."""
    own, kind, bar = sheet(game, seat), KINDS[held.feature.use], why_not_now(game, held)
    taken = {other.command for other in own.abilities}
    return Command(
        held.command,
        bar or describe(held),
        partial(_use, held),
        _choices(game, seat, held),
        Where.ANYWHERE if kind.by_day else Where.PM,
        is_order=not (bar or kind.by_day),
        aliases=[alias for alias in kind.aliases if alias not in taken and not held.is_gift],
    )


def describe(held: Held) -> Inline:
    return say(f"ability.{held.feature.use}", item=held.feature.item, text=held.feature.text)


def slot_of(game: MafiaGame, seat: Seat, held: Held) -> str:
    is_limited = sheet(game, seat).has(Passive.ONE_ACTION) and not held.is_gift
    return Passive.ONE_ACTION.value if is_limited else held.command


def spend(game: MafiaGame, held: Held, targets: Sequence[Seat]) -> None:
    held.used += 1
    held.last_used = game.phase.number
    held.last_targets = [seat.id for seat in KINDS[held.feature.use].ability.visited(targets)]


def _use(held: Held, call: MafiaCall, *targets: Seat) -> Doc | None:
    game = call.game
    if bar := why_not_now(game, held):
        raise Refusal(bar)
    if len(set(targets)) < len(targets):
        raise Refusal(say("refused.same_player"))
    if KINDS[held.feature.use].by_day:
        spend(game, held, targets)
        game.defer(DAY_KILL, call.seat.id, targets[0].id)  # so that the hosts can hold its flip
        return None
    slot = slot_of(game, call.seat, held)
    rivals = [o for o in game.orders_of(call.seat) if o.slot == slot and o.ability != held.command]
    call.order(targets, slot=slot)
    return [call.receipt, *(say("told.replaced", order=order.text) for order in rivals)]


def _avenge(call: MafiaCall, target: Seat) -> None:
    call.order([target])
