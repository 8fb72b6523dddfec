"""The powers that leadership marks unlock. They are used, and answered, in the thread."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any

from forumhost.engine import (
    AnyGame,
    Command,
    Number,
    Param,
    Player,
    Read,
    Refusal,
    Said,
    Seat,
    Where,
)
from forumhost.text import Inline, listed
from forumhost.variants.mastermind import changes, deaths, events, guns, marks, plots
from forumhost.variants.mastermind.roles import Extra, Role, Team
from forumhost.variants.mastermind.state import (
    Mark,
    MindCall,
    MindGame,
    Today,
    corpses,
    everyone,
    has,
    living,
    sheet,
    spend,
    uses_left,
)
from forumhost.variants.mastermind.words import say


class Aim(Enum):
    NOTHING = auto()
    LIVING = auto()
    DEAD = auto()
    ANYONE = auto()
    DAY = auto()


class Day(Number):
    """As "2", "day 2" or "D2"."""

    def read(self, game: AnyGame, said: Said, text: str) -> Read:
        return super().read(game, said, re.sub(r"(?i)^d(ay)? ?", "", text))


@dataclass(frozen=True)
class Lead:
    name: str
    marks: int
    effect: Callable[[MindGame, Seat, Any], None]  # given the leader, and what they aimed at
    aim: Aim = Aim.LIVING
    once: bool = False

    @property
    def command(self) -> str:
        return f"lead {self.marks}"

    @property
    def help(self) -> Inline:
        text = say(f"lead.{self.name}")
        return say("lead.once", help=text) if self.once else text


def _unmask(game: MindGame, leader: Seat, target: Seat) -> None:
    key = "answer.cultist" if has(game, target, Extra.CULTIST) else "answer.no_cultist"
    game.announce(say(key, player=target.name))


def _show_spins(game: MindGame, leader: Seat, target: object) -> None:
    game.announce(say("answer.spins", spins=listed(game.data.plot.spins)))


def _show_scheme(game: MindGame, leader: Seat, target: object) -> None:
    game.announce(say("answer.scheme", scheme=game.data.plot.scheme))


def _show_target(game: MindGame, leader: Seat, day: int) -> None:
    if omen := events.omen_of(game, day):
        game.announce(say("answer.target", day=day, player=game.seats[omen.target].name))
    else:
        game.announce(say("answer.no_event", day=day))


def _foresee(game: MindGame, leader: Seat, target: Seat) -> None:
    ahead = [omen.target for omen in game.data.omens if omen.day >= game.phase.number]
    game.announce(say("answer.fated" if target.id in ahead else "answer.free", player=target.name))


def _excuse(game: MindGame, leader: Seat, target: Seat) -> None:
    for seat in (leader, target):
        sheet(game, seat).today.append(Today.EXCUSED)
    game.announce(say("answer.excused", leader=leader.name, player=target.name))


def _hand_over(game: MindGame, leader: Seat, target: Seat) -> None:
    held = [mark for mark in Mark if marks.count(game, leader, mark)]
    with marks.announced(game):
        marks.move(game, game.random(f"hand over {leader.id}").choice(held), leader, target)


def _usurp(game: MindGame, leader: Seat, target: Seat) -> None:
    with marks.announced(game):
        marks.move(game, Mark.LEADERSHIP, target, leader)


def _add_fear(by: int, game: MindGame, leader: Seat, target: Seat) -> None:
    with marks.announced(game):
        marks.change(game, target, Mark.FEAR, by)


def _terrify(game: MindGame, leader: Seat, day: int) -> None:
    if omen := events.omen_of(game, day):
        _add_fear(+2, game, leader, game.seats[omen.target])
    else:
        game.announce(say("answer.no_event", day=day))


def _cleanse(game: MindGame, leader: Seat, target: Seat) -> None:
    with marks.announced(game):
        for mark in Mark:
            marks.clear(game, target, mark)


def _treat(game: MindGame, leader: Seat, target: Seat) -> None:
    is_quack = has(game, leader, Extra.CULTIST)
    with marks.announced(game):
        marks.change(game, target, Mark.BRIBE, +1 if is_quack else -1)
        marks.change(game, target, Mark.FEAR, +1 if is_quack else 0)


def _resurrect(game: MindGame, leader: Seat, target: Seat) -> None:
    own = sheet(game, target)
    own.haunts = None
    if own.kit.model is not None and not game.seats[own.kit.model].alive:
        own.kit.model = None  # so that a clone picks again
    game.revive(target)
    game.tell(target, say("told.revived"), *game.variant.role_card(game, target))


def _execute(game: MindGame, leader: Seat, target: Seat) -> None:
    game.defer(guns.EXECUTION, leader.id, target.id)


def _convert(game: MindGame, leader: Seat, target: Seat) -> None:
    if not changes.can_turn(game, target):
        game.announce(say("answer.nothing"))
        return
    own = sheet(game, target)
    own.extras = [extra for extra in own.extras if extra != Extra.CULTIST]
    changes.turn(game, target)
    game.announce(say("answer.turned", player=target.name))


def _change_sides(game: MindGame, leader: Seat, target: object) -> None:
    own = sheet(game, leader)
    own.haunts = Team.VILLAGE if own.haunts == Team.WOLVES else Team.WOLVES
    game.announce(say("answer.switched", player=leader.name))
    game.tell(leader, say(f"haunts.{own.haunts}"))


def _borrow(once: bool, game: MindGame, leader: Seat, target: Seat) -> None:
    pool = [lead for lead in _BORROWABLE if lead.once == once]
    lead = game.random(f"borrow {leader.id} {once}").choice(pool)
    game.announce(say("answer.borrowed", help=say(f"lead.{lead.name}")))
    if lead.aim is Aim.NOTHING or target.alive == (lead.aim is Aim.LIVING):
        lead.effect(game, leader, target)
    else:
        game.announce(say("answer.nothing"))


_UNMASK = Lead("unmask", 3, _unmask)
_HAND_OVER = Lead("hand_over", 2, _hand_over)
_RESURRECT = Lead("resurrect", 5, _resurrect, Aim.DEAD, once=True)
_CHANGE_SIDES = Lead("change_sides", 4, _change_sides, Aim.NOTHING, once=True)

LEADS: dict[str, list[Lead]] = {
    Role.SEER: [_UNMASK, Lead("show_spins", 5, _show_spins, Aim.NOTHING, once=True)],
    Role.HARLOT: [Lead("excuse", 4, _excuse)],
    Role.SHAMAN: [_HAND_OVER],
    Role.ANGEL: [
        Lead("soothe", 2, partial(_add_fear, -1)),
        Lead("cleanse", 5, _cleanse, once=True),
    ],
    Role.DETECTIVE: [Lead("show_target", 3, _show_target, Aim.DAY)],
    Role.DOCTOR: [Lead("treat", 3, _treat)],
    Role.PROPHET: [_RESURRECT],
    Role.PRIEST: [_RESURRECT],
    Role.HUNTER: [Lead("execute", 4, _execute, once=True)],
    Role.AUGUR: [Lead("foresee", 3, _foresee)],
    Role.WOLF_SHAMAN: [_HAND_OVER],
    Role.ALPHA: [Lead("convert", 5, _convert, once=True)],
    Role.SORCERER: [_UNMASK, Lead("show_scheme", 5, _show_scheme, Aim.NOTHING, once=True)],
    Role.FALLEN_ANGEL: [
        Lead("frighten", 2, partial(_add_fear, +1)),
        Lead("terrify", 5, _terrify, Aim.DAY),
    ],
    Role.CRAZED_SHAMAN: [
        Lead("usurp", 1, _usurp),
        Lead("borrow", 4, partial(_borrow, False)),
        Lead("borrow_rare", 8, partial(_borrow, True), Aim.ANYONE),
    ],
    Role.GHOST: [_CHANGE_SIDES],
}

_BORROWABLE = [
    lead
    for lead in dict.fromkeys(lead for leads in LEADS.values() for lead in leads)
    if lead.aim is not Aim.DAY and lead.name not in ("borrow", "borrow_rare", "change_sides")
]


def commands(game: MindGame, seat: Seat) -> Iterator[Command]:
    return (command(game, lead) for lead in _held(game, seat))


def command(game: MindGame, lead: Lead) -> Command:
    run, params, aliases = partial(_use, lead), _params(game, lead), [f"lead{lead.marks}"]
    return Command(lead.command, lead.help, run, params, Where.THREAD, aliases=aliases)


def _held(game: MindGame, seat: Seat) -> list[Lead]:
    is_able = deaths.is_haunting(game, seat) if seat.role == Role.GHOST else seat.alive
    return LEADS.get(seat.role, []) if is_able else []


def _params(game: MindGame, lead: Lead) -> list[Param]:
    match lead.aim:
        case Aim.NOTHING:
            return []
        case Aim.DAY:
            return [Day(1, plots.LAST_EVENT_DAY, "DAY")]
    among = {Aim.LIVING: living, Aim.DEAD: corpses, Aim.ANYONE: everyone}[lead.aim]
    return [Player(among(game))]


def _objection(game: MindGame, seat: Seat, lead: Lead) -> Inline | None:
    own, held = sheet(game, seat), marks.count(game, seat, Mark.LEADERSHIP)
    if held < lead.marks:
        return say("refused.marks", needed=lead.marks, held=held)
    if lead.once and not uses_left(game, seat, lead.command):
        return say("refused.spent")
    return say("refused.spent_today") if lead.marks in own.led else None


def ready(game: MindGame, seat: Seat) -> list[str]:
    """The names of the commands that would be accepted."""
    return [lead.command for lead in _held(game, seat) if not _objection(game, seat, lead)]


def _use(lead: Lead, call: MindCall, target: Seat | int | None = None) -> None:
    game, seat = call.game, call.seat
    if reason := _objection(game, seat, lead):
        raise Refusal(reason)
    sheet(game, seat).led.append(lead.marks)
    if lead.once:
        spend(game, seat, lead.command)
    deed = say("answer.leads", leader=seat.name, order=call.understood)
    game.announce(deed)
    game.record(deed)
    lead.effect(game, seat, target)
