"""The game as the engine sees it."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from forumhost.engine import Command, Move, Order, Outcome, Phase, Seat, Variant, VotingRule, names
from forumhost.errors import UserError
from forumhost.text import Block, Doc, Inline
from forumhost.variants.talismans import bots, cards, dawn, day, dealing, loot, orders
from forumhost.variants.talismans.plans import is_the_mafias
from forumhost.variants.talismans.powers.mafia import count_the_town
from forumhost.variants.talismans.state import (
    MAFIA,
    TOWN,
    Data,
    Figure,
    TalismanOptions,
    Zodiac,
    condition,
    is_projection,
)
from forumhost.variants.talismans.words import say

PLAYERS = dealing.TOWN_SEATS + dealing.MAFIA_SEATS


class Talismans(Variant[Data, TalismanOptions]):
    name = "talismans"
    data = Data
    options = TalismanOptions
    player_counts = range(PLAYERS, PLAYERS + 1)
    usual_players = PLAYERS
    voting_rules = ("plurality",)
    sample_options = ({}, {"mafia_talisman": True})

    # The deal

    def validate(self, options: TalismanOptions, players: int | None) -> None:
        super().validate(options, players)
        if options.flips != "team":
            raise UserError("flips: in talismans a death shows the team, and never the talismans")
        if options.setup:
            raise UserError("setup: talismans has no setups; to fix the deal, give a cast")

    def deal(self, game: Zodiac) -> None:
        dealing.deal(game)
        dealing.arm_the_mafia(game)

    def cast(self, game: Zodiac, roles: dict[Seat, str]) -> None:
        dealing.check_cast(roles)
        super().cast(game, roles)
        dealing.arm_the_mafia(game)

    def assign(self, game: Zodiac, seat: Seat, role: str) -> None:
        dealing.give(game, seat, *dealing.read_role(role))
        if game.chat(MAFIA):
            _gather_the_mafia(game)

    def prepare(self, game: Zodiac) -> None:
        game.data.figures = {seat.id: Figure() for seat in game.seats}
        count_the_town(game)
        _gather_the_mafia(game)

    def role_card(self, game: Zodiac, seat: Seat) -> Doc:
        return cards.role_card(game, seat)

    def introduction(self, game: Zodiac) -> Doc:
        return cards.introduction(game)

    # Phases

    def begin(self, game: Zodiac) -> None:
        data = game.data
        if game.phase.kind == "day":
            count_the_town(game)
        for seat in game.seats:
            if seat.id in data.to_brief:
                game.tell(seat, *cards.briefing(game, seat))
        data.to_brief = []

    def roll_call(self, game: Zodiac) -> Doc:
        burned = [seat for seat in dawn.seen_burned(game) if seat in game.seats]
        npcs = [npc.body for npc in game.data.npcs.values() if npc.body.alive]
        return [
            *super().roll_call(game),
            *[say("day.burned", players=names(burned))] * bool(burned),
            *[say("day.npcs", npcs=names(npcs))] * bool(npcs),
        ]

    def end(self, game: Zodiac) -> Phase:
        for seat in game.shown_living:  # a host may have revived them
            figure = condition(game, seat)
            figure.astral = figure.removed = False
        if game.phase.kind == "day":
            day.resolve_day(game)
            return Phase("night", game.phase.number)
        dawn.resolve_night(game)
        return Phase("day", game.phase.number + 1)

    # Play

    def voting(self, game: Zodiac) -> VotingRule | None:
        return day.GALLOWS if game.phase.kind == "day" else None

    def commands(self, game: Zodiac, seat: Seat) -> Iterable[Command]:
        return day.commands(game, seat) if game.phase.kind == "day" else orders.commands(game, seat)

    def orders_withdrawn(self, game: Zodiac, seat: Seat, withdrawn: Sequence[Order]) -> None:
        if game.phase.kind == "night" and any(is_the_mafias(o.ability) for o in withdrawn):
            orders.tell_the_mafia(game)

    def host_notes(self, game: Zodiac) -> Doc:
        return cards.host_notes(game)

    # Deaths and the end

    def true_role(self, game: Zodiac, seat: Seat) -> Inline:
        return seat.team if seat.role == seat.team else f"{seat.team} {seat.role}"

    def farewell(self, game: Zodiac, seat: Seat) -> Block:
        if is_projection(game, seat):
            return say("result.projected")
        return super().farewell(game, seat)

    def after_death(self, game: Zodiac, seat: Seat, cause: str) -> None:
        """Talismans lost by night or to the gallows are passed on where that is resolved."""
        if cause == "modkill":
            figure = condition(game, seat)
            figure.astral, figure.removed = False, True
            loot.bequeath(game, seat, game.data.at(seat.id), None)
        else:
            game.data.to_brief.append(seat.id)  # a summoner still has orders to give

    def is_finished(self, game: Zodiac, seat: Seat) -> bool:
        """A dead summoner plays on, and absence from the dead's chat would betray a projection."""
        return False

    def outcome(self, game: Zodiac) -> Outcome | None:
        sides = {seat.team for seat in game.shown_living}
        living = [seat.team for seat in game.living]
        if not sides:
            return Outcome([], [], say("end.draw"))
        if MAFIA not in sides:
            winner, why = TOWN, "end.no_mafia"
        elif TOWN not in sides:
            winner, why = MAFIA, "end.no_town"
        elif living.count(MAFIA) >= living.count(TOWN):
            winner, why = MAFIA, "end.parity"
        else:
            return None
        return Outcome([winner], [seat.id for seat in game.seats if seat.team == winner], say(why))

    def reveal(self, game: Zodiac) -> Doc:
        return [cards.whereabouts(game), *cards.summoners(game)]

    # For simulations, the demo and the tests

    def bot_moves(self, game: Zodiac, seat: Seat, rng: Random) -> Iterator[Move]:
        return bots.moves(game, seat, rng)

    def twins(self, game: Zodiac, seat: Seat, rng: Random) -> bool:
        return bots.twins(game, seat, rng)


def _gather_the_mafia(game: Zodiac) -> None:
    game.open_chat(MAFIA, "Mafia chat", (seat for seat in game.seats if seat.team == MAFIA))
