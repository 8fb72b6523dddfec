"""The Outsiders, and the two characters that players only register as."""

from collections.abc import Sequence

from forumhost.engine import Param, Player, Seat
from forumhost.variants.new_world_chaos import madness, storyteller
from forumhost.variants.new_world_chaos.changes import choose_afresh, show_new_card, slay
from forumhost.variants.new_world_chaos.character import (
    SCRIPT,
    Act,
    Character,
    Kind,
    Step,
    kind_of,
    residents,
)
from forumhost.variants.new_world_chaos.characters.impostors import lendable
from forumhost.variants.new_world_chaos.registration import demons, exposed, is_immune
from forumhost.variants.new_world_chaos.state import EVIL, GOOD, Page, opponent, page, say


class Drunk(Character):
    name, kind, is_dealt = "drunk", Kind.OUTSIDER, False


class Defector(Character):
    name, kind, is_dealt = "defector", Kind.TOWNSFOLK, False


class Libertine(Character):
    name, kind, step = "libertine", Kind.OUTSIDER, Step.LIBERTINE
    is_deluded = ignores_the_drunk = True

    def equip(self, act: Act) -> None:
        act.page.shown = act.page.shown or lendable(act, 1)[0]
        if act.seat.alive and act.game.data.drunk is None:
            act.game.data.drunk = act.seat.id

    def on_loss(self, act: Act, cause: str) -> None:
        act.game.data.drunk = None

    def at_nightfall(self, act: Act) -> None:
        game, holder = act.game, act.game.data.drunk
        if holder is None or not act.works:
            return
        partners = (game.seats[s] for s in game.state.square.today.whispered_with(holder))
        if options := exposed(game, (s for s in partners if s in act.others or s is act.seat)):
            # It is meant to trouble the town, which it does best among the living and Good.
            likely = [seat for seat in options if seat.alive and seat.team == GOOD] or options
            question = act.headed(say("ask.drunk", player=game.seats[holder].name))
            taker = storyteller.pick(game, question, options, act.rng.choice(likely))
            game.data.drunk = taker.id
            act.record(say("act.drunk", player=taker.name))
        if act.page.shown and game.data.drunk != act.seat.id:
            game.data.pages[act.seat.id] = Page()
            choose_afresh(game, act.seat)
            show_new_card(game, act.seat)


def someone_dies(act: Act, question: str) -> None:
    """The suggestion spares the Evil team and the Travellers while it can."""
    if options := exposed(act.game, act.game.living):
        spared = [seat for seat in options if kind_of(seat) is not Kind.DEMON] or options
        likely = [s for s in spared if s.team == GOOD and kind_of(s) is not Kind.TRAVELLER]
        suggestion = act.rng.choice(likely or spared)
        slay(act, storyteller.pick(act.game, act.headed(say(question)), options, suggestion))


class Activist(Character):
    name, kind, step, outlives = "activist", Kind.OUTSIDER, Step.ACTIVIST, True

    def at_night(self, act: Act) -> None:
        claimed = madness.claimants(act, living_only=True)
        if not act.works:
            act.record(say("act.no_effect"))
        elif madness.was_anyone_mad(act, claimed, "ask.mad_activist"):
            act.record(say("act.appeased"))
        else:
            someone_dies(act, "ask.activist_victim")


class MadMan(Character):
    name, kind, step, verb = "mad-man", Kind.OUTSIDER, Step.MAD_MAN, "football"
    first_night = outlives = True

    def choice(self, act: Act) -> Sequence[Param]:
        return [Player(_catchers(act), say("refuse.football"))]

    def at_night(self, act: Act) -> None:
        catchers = _catchers(act)
        kept = [seat for seat in catchers if seat.id == act.page.football]
        if not catchers or (act.again and not act.target):
            return
        holder = act.target or act.rng.choice(kept or catchers)
        act.page.football = holder.id if act.works else None
        act.record(say("act.football", player=holder.name) if act.works else say("act.no_effect"))

    def on_execution(self, act: Act, executed: Seat, accuser: int | None) -> None:
        game = act.game
        if executed.id == act.page.football and act.works and not is_immune(game, executed):
            game.data.victories.append((opponent(act.seat.team), "football"))


def _catchers(act: Act) -> list[Seat]:
    return [seat for seat in residents(act.game) if seat.shown_alive and seat is not act.seat]


class Sympathizer(Character):
    name, kind = "sympathizer", Kind.OUTSIDER

    def equip(self, act: Act) -> None:
        game, grimoire = act.game, act.game.data
        townsfolk = exposed(game, (s for s in game.living if kind_of(s) is Kind.TOWNSFOLK))
        if grimoire.defector is None and act.works and townsfolk:
            likely = [seat for seat in townsfolk if SCRIPT[seat.role].is_lendable]
            defector = act.rng.choice(likely or townsfolk)
            grimoire.defector, defector.team = defector.id, EVIL
        if act.page.borrowed:
            return
        if grimoire.defector is None:
            act.page.borrowed = lendable(act, 1)
        elif SCRIPT[(defector := game.seats[grimoire.defector]).role].is_lendable:
            act.page.borrowed = [defector.role]
        else:
            theirs = page(game, defector)
            act.page.borrowed, act.page.faulty = list(theirs.borrowed), theirs.faulty

    def brief(self, act: Act) -> None:
        game = act.game
        if game.data.defector is not None and act.works:
            for demon in demons(game):
                game.tell(demon, say("learn.defector", player=game.seats[game.data.defector].name))
