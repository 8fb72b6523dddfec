"""Townsfolk who choose at night, and learn something of their choice."""

from collections.abc import Iterator, Sequence

from forumhost.engine import Command, Param, Player, Seat, names
from forumhost.engine.square import circle
from forumhost.variants.new_world_chaos import storyteller
from forumhost.variants.new_world_chaos.changes import card_character
from forumhost.variants.new_world_chaos.character import (
    EVIL_KINDS,
    GOOD_KINDS,
    RESIDENT_KINDS,
    Act,
    Character,
    Kind,
    Step,
    characters,
    kind_of,
    title,
)
from forumhost.variants.new_world_chaos.params import one_of
from forumhost.variants.new_world_chaos.registration import (
    character_seen,
    everything,
    exposed,
    name_character,
    playing,
    unplayed,
)
from forumhost.variants.new_world_chaos.state import EVIL, GOOD, ChaosCall, say


class Investigator(Character):
    kind = Kind.TOWNSFOLK
    is_lendable = True


def find(act: Act, name: str) -> list[Seat]:
    """Empty when the answer is arbitrary."""
    return exposed(act.game, playing(act.game, name)) if act.works else []


class Jurist(Investigator):
    name, verb, first_night = "jurist", "check", True

    def choice(self, act: Act) -> Sequence[Param]:
        return [Player(circle.seated(act.game))]

    def at_night(self, act: Act) -> None:
        if target := act.target:
            seen = character_seen(act, target, falsely=target.alive and target.team == GOOD)
            act.learn(say("learn.character", player=target.name, character=seen))


class Freelancer(Investigator):
    name, verb, first_night = "freelancer", "find", True

    def choice(self, act: Act) -> Sequence[Param]:
        return [one_of(GOOD_KINDS)]

    def at_night(self, act: Act) -> None:
        if not act.word:
            return
        sought = title(act.word)
        if found := find(act, act.word):
            holder = act.rng.choice(found)
            decoys = [seat for seat in _suspects(act) if seat is not holder]
            pair = [holder, act.rng.choice(decoys or found)]
        else:
            pair = arbitrary_pair(act, sought)
        one, other = sorted(pair, key=lambda seat: seat.id)
        act.learn(say("learn.one_of_two", character=sought, one=one.name, other=other.name))


def _suspects(act: Act) -> list[Seat]:
    """A Traveller's character is public, so showing one would hide nothing."""
    others = [seat for seat in act.others if kind_of(seat) is not Kind.TRAVELLER]
    return others if len(others) > 1 else act.game.seats


def arbitrary_pair(act: Act, about: str) -> list[Seat]:
    """An Evil player is suggested for one of them, to lend a bluff some weight."""
    pool = _suspects(act)
    evil = [seat for seat in pool if seat.team == EVIL]
    question = act.headed(say("ask.first_of_two", about=about))
    first = storyteller.pick(act.game, question, pool, act.rng.choice(evil or pool))
    rest = [seat for seat in pool if seat is not first] or pool
    # Asked with the same options whoever is first, so that one reply can answer both.
    question = act.headed(say("ask.second_of_two", about=about))
    second = storyteller.pick(act.game, question, pool, act.rng.choice(rest))
    if second is first:
        question = act.headed(say("ask.shown_twice", about=about, first=first.name))
        second = storyteller.pick(act.game, question, rest, act.rng.choice(rest))
    return [first, second]


class Blacklister(Investigator):
    name, verb = "blacklister", "blacklist"

    def choice(self, act: Act) -> Sequence[Param]:
        return [one_of(RESIDENT_KINDS, (card_character(act.game, act.seat),))]

    def at_night(self, act: Act) -> None:
        if not act.word:
            return
        game, sought, found = act.game, title(act.word), find(act, act.word)
        if nearest := found and _nearest_evil(act, act.rng.choice(found)):
            question = act.headed(say("ask.nearest", character=sought))
            seen = character_seen(
                act, storyteller.pick(game, question, nearest, act.rng.choice(nearest))
            )
        else:
            evil = characters(*EVIL_KINDS)
            suggestion = act.rng.choice(unplayed(game, evil) or evil)
            question = say("ask.nearest_arbitrary", character=sought)
            seen = name_character(act, question, everything(), suggestion)
        act.learn(say("learn.nearest", character=sought, evil=seen))


def _nearest_evil(act: Act, centre: Seat) -> list[Seat]:
    ring = circle.round_from(act.game, centre)[:-1]
    for clockwise, anticlockwise in zip(ring, reversed(ring), strict=True):
        if evil := [s for s in dict.fromkeys((clockwise, anticlockwise)) if s.team == EVIL]:
            return evil
    return []


class Truther(Investigator):
    """Chooses ahead, so that dawn need not wait, or else on the day after dying."""

    name, verb, step = "truther", "expose", Step.TRUTHER

    def choice(self, act: Act) -> Sequence[Param]:
        return [one_of(RESIDENT_KINDS)]

    def on_loss(self, act: Act, cause: str) -> None:
        if cause == "night":
            act.page.last_words[self.name] = act.works

    def at_night(self, act: Act) -> None:
        if act.seat.alive:
            return
        if act.word:
            self.later(act, [act.word])
        else:
            act.game.tell(act.seat, say("learn.truther_owed"))

    def day_commands(self, act: Act) -> Iterator[Command]:
        def run(call: ChaosCall, name: str) -> None:
            act.use_for_today()
            act.defer(name)

        if not act.seat.alive:
            yield Command(self.verb, say("help.expose"), run, self.choice(act))

    def later(self, act: Act, arguments: list[int | str]) -> None:
        name = str(arguments[0])
        found = find(act, name)
        if not act.works:
            question = act.headed(say("ask.exposed", character=title(name)))
            seat = storyteller.pick_or_nobody(
                act.game, question, act.others, act.rng.choice(act.others)
            )
            found = [seat] if seat else []
        act.learn(say("learn.exposed", character=title(name), players=names(found)))
        if act.again or act.game.data.encore != act.seat.id:
            act.page.last_words.pop(self.name, None)

    def at_dusk(self, act: Act) -> None:
        act.page.last_words.pop(self.name, None)
