"""The Travellers. Their characters are public, and their alignments are not."""

from collections.abc import Iterator
from functools import partial

from forumhost.engine import Command, Player, Seat, Text, Where
from forumhost.engine.square import circle, hands, rulings
from forumhost.engine.square.state import Bylaws
from forumhost.text import Doc, Quote
from forumhost.variants.new_world_chaos import storyteller
from forumhost.variants.new_world_chaos.changes import become
from forumhost.variants.new_world_chaos.character import (
    Act,
    Character,
    Kind,
    Step,
    characters,
    has_working,
    kind_of,
    residents,
    title,
)
from forumhost.variants.new_world_chaos.gossip import something_about
from forumhost.variants.new_world_chaos.registration import (
    character_seen,
    comintern_in_play,
    demons,
    exposed,
    is_immune,
    kinds_of,
    name_character,
    unplayed,
)
from forumhost.variants.new_world_chaos.state import EVIL, Chaos, ChaosCall, Lead, say

TYPES_TO_OVERRIDE_A_VETO = 3


class Traveller(Character):
    kind, step = Kind.TRAVELLER, Step.TRAVELLERS

    def brief(self, act: Act) -> None:
        if act.seat.team != EVIL:
            return
        if comintern_in_play(act.game):
            act.learn(say("learn.demon", character=title("comintern")))
        else:
            for demon in demons(act.game):
                act.learn(say("learn.demon_player", player=demon.name))


class President(Traveller):
    name, day_verb = "president", "veto"

    def day_commands(self, act: Act) -> Iterator[Command]:
        def veto(call: ChaosCall) -> Doc:
            today = act.game.data.today
            today.vetoes = sorted({*today.vetoes, act.seat.id})
            return [say("receipt.veto")]

        yield Command("veto", say("help.veto"), veto)


def is_vetoed(game: Chaos, traveller: Seat, supporters: list[int]) -> bool:
    if traveller.id not in game.data.today.vetoes:
        return False
    votes: dict[Kind, list[bool]] = {}
    for seat in circle.seated(game):
        for kind in kinds_of(game, seat):
            votes.setdefault(kind, []).append(seat.id in supporters)
    types = sum(2 * sum(yeses) > len(yeses) for yeses in votes.values())
    act = Act(game, traveller, President())
    holds = act.works and types < TYPES_TO_OVERRIDE_A_VETO
    act.record(say("act.vetoed" if holds else "act.veto_failed", types=types))
    return holds


class Celebrity(Traveller):
    name, needs_a_human = "celebrity", True

    def on_loss(self, act: Act, cause: str) -> None:
        act.game.data.encore = None

    def at_nightfall(self, act: Act) -> None:
        fans = exposed(act.game, (seat for seat in act.others if seat.alive))
        question = act.headed(say("ask.celebrity"))
        if act.works and (fan := storyteller.pick_or_nobody(act.game, question, fans, None)):
            act.game.data.encore = fan.id
            act.game.state.passed = [seat for seat in act.game.state.passed if seat != fan.id]
            act.game.tell(fan, say("learn.encore"))
            act.record(say("act.encore", player=fan.name))


class Interpol(Traveller):
    name = "interpol"

    def on_execution(self, act: Act, executed: Seat, accuser: int | None) -> None:
        game = act.game
        for seat in act.whispered if accuser == act.seat.id else ():
            is_sound = act.works and not is_immune(game, executed)
            game.data.leads.append(Lead(seat.id, executed.id, game.phase.number + 1, is_sound))
            game.tell(seat, say("learn.lead", player=executed.name))

    def on_loss(self, act: Act, cause: str) -> None:
        act.game.data.leads = []

    def later(self, act: Act, arguments: list[int | str]) -> None:
        """Here the act is the visitor's."""
        subject = act.game.seats[int(arguments[0])]
        clue = something_about(act, subject, bool(arguments[1]))
        act.learn(say("learn.about", player=subject.name, clue=clue))


class UnitedNations(Traveller):
    name, needs_a_human = "united nations", True

    def on_loss(self, act: Act, cause: str) -> None:
        game = act.game
        if game.data.chair == act.seat.id:
            game.data.chair, game.state.square.bylaws = None, Bylaws()
            game.announce(say("nations.lapsed"))

    def day_commands(self, act: Act) -> Iterator[Command]:
        def decree(call: ChaosCall, text: str) -> None:
            act.game.announce(say("nations.decree", player=act.seat.name), Quote(text))
            act.game.tell_hosts(say("nations.enforce"), Quote(text))

        if act.game.data.chair == act.seat.id:
            yield from rulings.chair_commands(act.game)
            yield Command("decree", say("help.decree"), decree, [Text(500)], Where.ANYWHERE)


def _ratify(call: ChaosCall, nations: Seat) -> None:
    game, today = call.game, call.game.data.today
    today.ratifiers = sorted({*today.ratifiers, call.seat.id})
    if all(seat.id in today.ratifiers for seat in game.shown_living):
        works = has_working(game, nations, UnitedNations.name)
        game.data.chair, today.ratifiers = nations.id if works else None, []
        game.announce(say("nations.ratified" if works else "nations.void", player=nations.name))


class Spymaster(Traveller):
    name, day_verb = "spymaster", "recruit"

    def day_commands(self, act: Act) -> Iterator[Command]:
        def recruit(call: ChaosCall, seat: Seat) -> None:
            act.use_for_today()
            act.game.data.today.offers.append((act.seat.id, seat.id))
            act.game.tell(seat, say("learn.offer", player=act.seat.name))

        living = Player([s for s in residents(act.game) if s.shown_alive], say("refuse.traveller"))
        yield Command("recruit", say("help.recruit"), recruit, [living])

    def at_nightfall(self, act: Act) -> None:
        game = act.game
        for spymaster, recruit in game.data.today.recruits:
            seat = game.seats[recruit]
            if spymaster != act.seat.id:
                continue
            act.learn(say("learn.character", player=seat.name, character=character_seen(act, seat)))
            options = [n for n in unplayed(game, characters(kind_of(seat))) if n != "comintern"]
            if act.works and options and not is_immune(game, seat):
                question = say("ask.spymaster", player=seat.name, character=title(seat.role))
                new = name_character(act, question, options, act.rng.choice(options))
                act.record(say("act.changed", player=seat.name, character=new))
                become(game, seat, new.lower())


def guest_commands(game: Chaos, seat: Seat) -> Iterator[Command]:
    """What the Travellers let other players do by day."""
    grimoire = game.data
    for lead in grimoire.leads:
        if (lead.visitor, lead.day) == (seat.id, game.phase.number):
            yield Command("visit", say("help.lead"), partial(_follow, lead))
    if any(recruit == seat.id for _, recruit in grimoire.today.offers):
        yield Command("agree", say("help.agree"), _agree)
    for nations in game.shown_living if seat.shown_alive and grimoire.chair is None else ():
        if nations.role == UnitedNations.name:
            run = partial(_ratify, nations=nations)
            yield Command("ratify", say("help.ratify"), run, (), Where.THREAD, phrases=["I ratify"])


def _follow(lead: Lead, call: ChaosCall) -> Doc:
    call.game.data.leads.remove(lead)
    Act(call.game, call.seat, Interpol()).defer(lead.subject, int(lead.is_sound))
    return [say("receipt.visit")]


def _agree(call: ChaosCall) -> None:
    game, today = call.game, call.game.data.today
    for offer in [offer for offer in today.offers if offer[1] == call.seat.id]:
        today.offers.remove(offer)
        today.recruits = sorted({*today.recruits, offer})
        game.tell(game.seats[offer[0]], say("learn.agreed", player=call.seat.name))


def leave(call: ChaosCall) -> None:
    game, seat = call.game, call.seat
    game.state.square.departed.append(seat.id)
    if not seat.alive:
        game.announce(say("death.left", player=seat.name))
    game.kill(seat, "left")
    if game.phase.kind == "day":
        hands.advance(game)
