"""The Minions."""

from collections.abc import Sequence

from forumhost.engine import Param, Player, Seat, Text
from forumhost.text import Quote
from forumhost.variants.new_world_chaos import storyteller
from forumhost.variants.new_world_chaos.changes import brief, choose_afresh, show_new_card
from forumhost.variants.new_world_chaos.character import (
    SCRIPT,
    Act,
    Character,
    Kind,
    Step,
    card_of,
    characters,
    kind_of,
    residents,
    title,
)
from forumhost.variants.new_world_chaos.registration import (
    demons,
    exposed,
    is_immune,
    kinds_of,
    name_character,
    unplayed,
)
from forumhost.variants.new_world_chaos.state import GOOD, Page, page, say


def _living_residents(act: Act) -> Player:
    return Player([s for s in residents(act.game) if s.shown_alive], say("refuse.traveller"))


class Agitprop(Character):
    name, kind, step, verb = "agitprop", Kind.MINION, Step.AGITPROP, "agitate"
    first_night = needs_a_human = True

    def choice(self, act: Act) -> Sequence[Param]:
        return [_living_residents(act), Text(300, "STATEMENT")]

    def at_night(self, act: Act) -> None:
        if not (target := act.target):
            return
        if not act.works or is_immune(act.game, target):
            act.record(say("act.no_effect"))
            return
        act.game.data.statements.append((act.seat.id, target.id, act.word))
        act.game.tell(target, say("learn.agitated"), Quote(act.word))
        act.record(say("act.agitated", player=target.name, statement=act.word))

    def at_dusk(self, act: Act) -> Seat | None:
        for agitprop, target, statement in act.game.data.statements:
            seat = act.game.seats[target]
            if agitprop == act.seat.id and act.works and seat.alive:
                question = say("ask.agitprop", player=seat.name, statement=statement)
                if storyteller.confirm(act.game, act.headed(question), False):
                    act.record(say("act.executed", player=seat.name))
                    return seat
        return None


class Templar(Character):
    name, kind = "templar", Kind.MINION

    def on_execution(self, act: Act, executed: Seat, accuser: int | None) -> None:
        if accuser != act.seat.id or executed.team != GOOD or executed in act.whispered:
            return
        if act.works and not is_immune(act.game, executed):
            act.game.data.victories.append(("evil", "templar"))
        else:
            act.record(say("act.no_effect"))


class Chairman(Character):
    name, kind, step, verb = "chairman", Kind.MINION, Step.CHAIRMAN, "swap"
    extra_outsiders, is_optional = 1, True

    def choice(self, act: Act) -> Sequence[Param]:
        return () if self.name in act.page.spent else [_living_residents(act)]

    def at_night(self, act: Act) -> None:
        game, target = act.game, act.target
        if not target or self.name in act.page.spent:
            return
        act.page.spent.append(self.name)
        others = [seat for seat in demons(game) if seat.alive and seat is not target]
        if not (act.works and others and target.alive and Kind.OUTSIDER in kinds_of(game, target)):
            act.record(say("act.no_swap", player=target.name))
            return
        demon, theirs = act.rng.choice(others), page(game, target)
        act.record(say("act.swapped", player=target.name, demon=demon.name))
        demon.role, target.role = target.role, demon.role
        demon.team, target.team = target.team, demon.team
        # The old Demon is told the truth, so keeps nothing that was only imagined.
        is_real = not SCRIPT[demon.role].is_deluded
        game.data.pages[demon.id] = theirs if is_real else Page()
        game.data.pages[target.id] = Page()
        if game.data.defector == target.id:
            game.data.defector = demon.id
        for seat in (demon, target):
            choose_afresh(game, seat)
            show_new_card(game, seat)
        brief(game, demon)


class Brainwasher(Character):
    name, kind = "brainwasher", Kind.MINION

    def wash(self, act: Act) -> None:
        """The suggestion is one player who makes no choices, and so will not soon notice."""
        game, names = act.game, characters(Kind.TOWNSFOLK)
        townsfolk = [s for s in exposed(game, game.seats) if kind_of(s) is Kind.TOWNSFOLK]
        options = [seat for seat in townsfolk if not page(game, seat).shown]
        masks = [name for name in names if _is_quiet(name)]
        quiet = [seat for seat in options if _is_quiet(seat.role)]
        likely = act.rng.choice(quiet) if quiet else None
        washed: list[Seat] = []
        while seat := storyteller.pick_or_nobody(
            game,
            act.headed(say("ask.brainwash_more" if washed else "ask.brainwash")),
            [each for each in options if each not in washed],
            None if washed else likely,
        ):
            wrong = [name for name in names if SCRIPT[name].is_lendable or name in masks]
            wrong = [name for name in wrong if card_of(name) != card_of(seat.role)]
            suggestion = act.rng.choice(unplayed(game, masks) or wrong)
            question = say("ask.brainwash_as", player=seat.name, character=title(seat.role))
            page(game, seat).shown = name_character(act, question, wrong, suggestion).lower()
            act.record(say("act.brainwashed", player=seat.name, card=title(page(game, seat).shown)))
            washed.append(seat)


def _is_quiet(name: str) -> bool:
    character = SCRIPT[name]
    is_special = character.is_deluded or name == "symbologist"
    return not (character.verb or character.day_verb or is_special)
