"""Townsfolk who are not what they seem, to others or to themselves."""

from forumhost.engine.state import PREGAME
from forumhost.variants.new_world_chaos import madness
from forumhost.variants.new_world_chaos.changes import card_team
from forumhost.variants.new_world_chaos.character import (
    SCRIPT,
    Act,
    Character,
    Kind,
    card_of,
    characters,
    residents,
    title,
)
from forumhost.variants.new_world_chaos.registration import (
    demons,
    name_character,
    of_kind,
    unplayed,
)
from forumhost.variants.new_world_chaos.state import GOOD, say


def lendable(act: Act, how_many: int) -> list[str]:
    """Townsfolk abilities, of characters that are not in play if there are enough of those."""
    names = [name for name in characters(Kind.TOWNSFOLK) if SCRIPT[name].is_lendable]
    act.rng.shuffle(names)
    spare = [*unplayed(act.game, names), *(n for n in names if not SCRIPT[n].needs_a_human)]
    one_per_card: dict[str, str] = {}
    for name in spare:
        one_per_card.setdefault(card_of(name), name)
    return list(one_per_card.values())[:how_many]


def _is_setup(act: Act) -> bool:
    """A character gained later is too late to change the starting information."""
    return act.game.phase == PREGAME


class DoubleAgent(Character):
    name, kind = "double agent", Kind.TOWNSFOLK

    def equip(self, act: Act) -> None:
        if act.works and _is_setup(act) and (minions := of_kind(act.game, Kind.MINION)):
            hidden = act.rng.choice(minions)
            act.game.data.decoys.append((hidden.id, act.seat.id))
            act.game.data.uninformed.append(hidden.id)


class Sleeper(Character):
    name, kind, is_deluded = "sleeper", Kind.TOWNSFOLK, True

    def equip(self, act: Act) -> None:
        minions = of_kind(act.game, Kind.MINION)
        if twins := [seat for seat in minions if act.page.shown in ("", seat.role)]:
            twin = act.rng.choice(twins)
            act.page.shown = twin.role
            act.game.data.uninformed += [twin.id] * (act.works and _is_setup(act))

    def at_night(self, act: Act) -> None:
        claimed = [seat for seat in madness.claimants(act) if seat is act.seat]
        if not madness.was_anyone_mad(act, claimed, "ask.mad_sleeper"):
            return
        in_play = [seat.role for seat in sorted(demons(act.game), key=lambda seat: not seat.alive)]
        if act.works and in_play:
            demon = title(in_play[0])
        else:
            options = characters(Kind.DEMON)
            suggestion = act.rng.choice(unplayed(act.game, options) or options)
            demon = name_character(act, say("ask.demon_arbitrary"), options, suggestion)
        act.learn(say("learn.demon", character=demon))


class Symbologist(Character):
    name, kind = "symbologist", Kind.TOWNSFOLK

    def equip(self, act: Act) -> None:
        act.page.borrowed = act.page.borrowed or lendable(act, 3)
        act.page.faulty = act.page.borrowed[-1]
        # Results come in this order, which must not point to the faulty one.
        act.page.borrowed.sort(key=card_of)


class Ambassador(Character):
    """Its immunity is `registration.is_immune`."""

    name, kind = "ambassador", Kind.TOWNSFOLK

    def brief(self, act: Act) -> None:
        game = act.game
        good = [s for s in residents(game) if s.team == card_team(game, s) == GOOD]
        if act.works and (others := [seat for seat in good if seat is not act.seat]):
            confidant = act.rng.choice(others)
            game.tell(confidant, say("learn.ambassador"))
            act.record(say("act.confided", player=confidant.name))
