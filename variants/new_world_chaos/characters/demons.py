"""The Demons."""

from collections.abc import Sequence

from forumhost.engine import Param, Player
from forumhost.variants.new_world_chaos import storyteller
from forumhost.variants.new_world_chaos.changes import become, slay
from forumhost.variants.new_world_chaos.character import (
    RESIDENT_KINDS,
    Act,
    Character,
    Kind,
    Step,
    has_working,
    residents,
    title,
)
from forumhost.variants.new_world_chaos.characters.outsiders import someone_dies
from forumhost.variants.new_world_chaos.params import one_of
from forumhost.variants.new_world_chaos.registration import character_seen, is_immune, playing
from forumhost.variants.new_world_chaos.state import EVIL, GOOD, say


class Demon(Character):
    kind, step = Kind.DEMON, Step.DEMON


class Killer(Demon):
    verb = "kill"

    def choice(self, act: Act) -> Sequence[Param]:
        return [Player(act.game.shown_living)]

    def at_night(self, act: Act) -> None:
        if (target := act.target) and act.works:
            slay(act, target)
        elif target:
            act.record(say("act.spared", player=target.name))


class Kabal(Killer):
    """Its convert is chosen in `victory`."""

    name, extra_outsiders = "kabal", 1


class Seclorum(Killer):
    name = "seclorum"

    def at_nightfall(self, act: Act) -> None:
        for seat in act.whispered:
            act.learn(say("learn.character", player=seat.name, character=character_seen(act, seat)))


class Draconis(Demon):
    name, verb, usage = "draconis", "kill", "kill_character"

    def choice(self, act: Act) -> Sequence[Param]:
        return [one_of(RESIDENT_KINDS)]

    def at_night(self, act: Act) -> None:
        game = act.game
        if not act.word:
            return
        if not act.works:
            act.record(say("act.no_effect"))
            return
        if not (found := playing(game, act.word)):
            someone_dies(act, "ask.draconis_victim")
            return
        found = [seat for seat in found if seat.alive] or found
        question = act.headed(say("ask.draconis_which", character=title(act.word)))
        likely = [seat for seat in found if seat.team == GOOD] or found
        victim = storyteller.pick(game, question, found, act.rng.choice(likely))
        immune = is_immune(game, victim)
        slay(act, victim)
        minions = (game.seats[seat] for seat in game.data.minions)
        heirs = [s for s in minions if s.team == EVIL and s not in (act.seat, victim)]
        if heirs and not immune:
            question = act.headed(say("ask.draconis_heir", character=title(victim.role)))
            likely = [seat for seat in heirs if seat.alive] or heirs
            heir = storyteller.pick(game, question, heirs, act.rng.choice(likely))
            act.record(say("act.changed", player=heir.name, character=title(victim.role)))
            become(game, heir, victim.role)


class Comintern(Demon):
    name = "comintern"

    def at_night(self, act: Act) -> None:
        """The first of them acts for all. A death is suggested while they can afford the cover."""
        game = act.game
        cell = [seat for seat in game.shown_living if seat.role == self.name]
        able = [seat for seat in cell if has_working(game, seat, self.name)]
        if not able or act.seat is not able[0] or not all(seat.alive for seat in cell):
            return
        good = sum(seat.alive and seat.team == GOOD for seat in residents(game))
        suggestion = act.rng.choice(cell) if len(cell) > max(good, 1) else None
        question = say("ask.comintern", comintern=len(cell), good=good)
        if victim := storyteller.pick_or_nobody(game, question, cell, suggestion):
            slay(act, victim)
