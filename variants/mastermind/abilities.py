"""What each role's night action does."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from forumhost.engine import names
from forumhost.engine.night import (
    Ability,
    Action,
    Investigation,
    Kill,
    Night,
    Protect,
    Shield,
    Step,
)
from forumhost.text import Inline
from forumhost.variants.mastermind import changes
from forumhost.variants.mastermind.moonlight import Moonlight
from forumhost.variants.mastermind.roles import (
    DIVINERS,
    KILLERS,
    LOOK_PLAIN,
    Extra,
    Role,
    Team,
    Totem,
)
from forumhost.variants.mastermind.state import MindGame, grant, has, living, others, sheet, under
from forumhost.variants.mastermind.words import say

# A curse is among the last, so that it shows only from the next night.
STEPS = [Step.HIDE, Step.PROTECT, Step.KILL, Step.RECRUIT, Step.INVESTIGATE, Step.OTHER]


@dataclass(frozen=True)
class Deed(Ability):
    effect: Callable[[Moonlight, Action], None] = field(kw_only=True)

    def perform(self, night: Night, action: Action) -> None:
        assert isinstance(night, Moonlight)
        self.effect(night, action)


@dataclass(frozen=True)
class Vision(Investigation):
    """Names whom it landed on: a totem may send it astray, but only deceit makes it lie."""

    read: Callable[[MindGame, Action], Inline] = field(kw_only=True)

    def result(self, night: Night, action: Action) -> Inline:
        return self.read(night.game, action)


def _see(game: MindGame, action: Action) -> Inline:
    target, seen = action.target, action.target.role
    if seen in KILLERS or seen == Role.MONSTER or has(game, target, Extra.CURSED):
        seen = Role.WOLF
    elif target.team != Team.VILLAGE or seen in LOOK_PLAIN:
        seen = Role.VILLAGER
    if under(game, action.actor, Totem.DECEIT) != under(game, target, Totem.DECEIT):
        seen = Role.VILLAGER if seen == Role.WOLF else Role.WOLF
    return say("vision.seen", player=target.name, role=seen)


def _read_aura(game: MindGame, action: Action) -> Inline:
    return say(f"vision.aura.{action.target.team}", player=action.target.name)


def _observe(game: MindGame, action: Action) -> Inline:
    key = "vision.diviner" if action.target.role in DIVINERS else "vision.no_diviner"
    return say(key, player=action.target.name)


def _pray(game: MindGame, action: Action) -> Inline:
    role, rest = action.words[0], others(game, action.actor)
    game.random(f"prayer {action.actor.id}").shuffle(rest)
    holder = next((seat for seat in rest if seat.role == role), None)
    if not holder:
        return say("vision.nobody", role=role)
    rest.remove(holder)
    shown = [holder, *rest][: math.ceil(len(living(game)) / 3)]
    return say("vision.among", role=role, players=names(sorted(shown, key=lambda seat: seat.id)))


def _visit(night: Moonlight, action: Action) -> None:
    night.away[action.actor] = action


def _maul(night: Moonlight, action: Action) -> None:
    game, target = night.game, action.target
    if night.escapes_wolves(action):
        return
    unstoppable = any(seat.role == Role.FALLEN_ANGEL for seat in living(game))
    is_lycan = target.role == Role.LYCAN or under(game, target, Totem.LYCANTHROPY)
    if is_lycan and changes.can_turn(game, target):
        night.infect(action, unstoppable=unstoppable)
    elif night.attack(action, target, unstoppable=unstoppable):
        night.mauled[target] = action.actor
        if under(game, target, Totem.PESTILENCE):
            game.data.sick_night = game.phase.number + 1


def _bite(night: Moonlight, action: Action) -> None:
    if not changes.can_turn(night.game, action.target):
        action.note(say("journal.immune", player=action.target.name))
    elif not night.escapes_wolves(action):
        night.infect(action)


def _doom(night: Moonlight, action: Action) -> None:
    target = action.target
    doom = night.game.random(f"doom {action.actor.id}").choice(["death", "sickness", "lycanthropy"])
    foretold = say(f"vision.doom.{doom}", player=target.name)
    night.tell(action.actor, foretold)
    action.note(foretold)
    if doom == "death" and target.role == Role.MONSTER:
        action.note(say("journal.monster", player=target.name))
    elif doom == "death":
        night.attack(action, target)
    elif doom == "sickness":
        night.enchant(target, Totem.SILENCE, Totem.NARCOLEPSY)
    else:
        night.enchant(target, Totem.LYCANTHROPY)


def _curse(night: Moonlight, action: Action) -> None:
    grant(night.game, action.target, Extra.CURSED)
    night.tell(action.actor, say("told.cursed", player=action.target.name))


def _copy(night: Moonlight, action: Action) -> None:
    sheet(night.game, action.actor).kit.model = action.target.id
    night.tell(action.actor, say("card.model", player=action.target.name))


def totem_ability(totem: Totem) -> Ability:
    def give(night: Moonlight, action: Action) -> None:
        night.totem_holders.append(action.target)
        night.tell(action.actor, say("told.given", player=action.target.name))
        if totem == Totem.DEATH:
            night.attack(action, action.target)
        elif totem == Totem.PROTECTION:
            night.shield(action.target, Shield(action.actor, kills=1))
        else:
            night.enchant(action.target, totem)

    return Deed(f"{totem} totem", Step.KILL if totem == Totem.DEATH else Step.PROTECT, effect=give)


SEE = Vision("see", read=_see)
READ_AURA = Vision("see", read=_read_aura)
OBSERVE = Vision("observe", read=_observe)
PRAY = Vision("pray", read=_pray)
VISIT = Deed("visit", Step.HIDE, effect=_visit)
GUARD = Protect("guard", kills=1)
KILL = Kill()
MAUL = Deed("the wolves' kill", Step.KILL, effect=_maul)
BITE = Deed("bite", Step.RECRUIT, effect=_bite)
DOOM = Deed("doom", Step.KILL, effect=_doom)
CURSE = Deed("curse", effect=_curse)
COPY = Deed("clone", effect=_copy)
