"""The course of a game of `council`: night 1, day 1, and so on to the last day."""

from collections.abc import Iterator
from random import Random
from typing import Any

from forumhost.engine import Command, Move, Outcome, Phase, Seat, Variant, VotingRule, Where
from forumhost.errors import UserError, unknown
from forumhost.text import Doc, Inline, listed
from forumhost.variants.council import building, night, pages
from forumhost.variants.council.gallows import GALLOWS
from forumhost.variants.council.roles import POWERS
from forumhost.variants.council.roles.killers import Wolf
from forumhost.variants.council.state import (
    BETRAYER,
    COUNCIL,
    COUNCILLOR,
    TEAMS,
    WOLVES,
    CouncilGame,
    CouncilOptions,
    Village,
)
from forumhost.variants.council.visits import visit_command
from forumhost.variants.council.words import say

_SET_BY_THE_RULES = ("setup", "flips", "tie", "no_elimination")
_DEAL_KEYS = ("name", "role", "street", "house", "colour", "chimneys")


class Council(Variant[Village, CouncilOptions]):
    name = "council"
    data = Village
    options = CouncilOptions
    player_counts = range(1, len(building.SETUPS) + 1)
    usual_players = 4
    quiet_cycles_to_draw = None
    voting_rules = ("both",)
    sample_options = ({}, {"betrayer_chance": 1})

    def validate(self, options: CouncilOptions, players: int | None) -> None:
        super().validate(options, players)
        usual = CouncilOptions()
        for key in _SET_BY_THE_RULES:
            if getattr(options, key) != getattr(usual, key):
                raise UserError(f"{key}: the rules of council settle this; leave the key out")
        building.hosts_plan(options)

    def deal(self, game: CouncilGame) -> None:
        rng = game.random("betrayer")
        suspect, roll = rng.choice(game.seats), rng.random()
        possible = len(game.seats) >= pages.FEWEST_FOR_A_BETRAYER
        betrayer = suspect if possible and roll < game.options.betrayer_chance else None
        self.cast(game, {seat: BETRAYER if seat is betrayer else COUNCILLOR for seat in game.seats})

    def cast(self, game: CouncilGame, roles: dict[Seat, str]) -> None:
        super().cast(game, roles)
        building.build(game)

    def assign(self, game: CouncilGame, seat: Seat, role: str) -> None:
        if role not in TEAMS:
            raise unknown("role", role, TEAMS)
        seat.role, seat.team = role, TEAMS[role]

    def describe_deal(self, game: CouncilGame) -> dict[str, Any]:
        characters = [{key: getattr(c, key) for key in _DEAL_KEYS} for c in game.data.characters]
        return {**super().describe_deal(game), "characters": characters}

    def role_card(self, game: CouncilGame, seat: Seat) -> Doc:
        return pages.role_card(game, seat)

    def introduction(self, game: CouncilGame) -> Doc:
        return pages.introduction(game)

    def roll_call(self, game: CouncilGame) -> Doc:
        return [say("roll_call", players=listed((s.name for s in game.living), say("nobody")))]

    def first_phase(self, game: CouncilGame) -> Phase:
        return Phase("night", 1)

    def phase_at(self, game: CouncilGame, kind: str, number: int) -> Phase:
        if number > game.data.days:
            raise UserError(f"this game of council ends with day {game.data.days}")
        return super().phase_at(game, kind, max(number, 1))

    def begin(self, game: CouncilGame) -> None:
        game.announce(*(pages.morning if game.phase.kind == "day" else pages.dusk)(game))

    def end(self, game: CouncilGame) -> Phase:
        number, village = game.phase.number, game.data
        if game.phase.kind == "night":
            night.resolve(game)
            return Phase("day", number)
        GALLOWS.eliminate(game)
        if number == village.days and not village.defeat:
            village.defeat = say("end.too_late")
        return Phase("night", number + 1)

    def voting(self, game: CouncilGame) -> VotingRule | None:
        return GALLOWS if game.phase.kind == "day" else None

    def commands(self, game: CouncilGame, seat: Seat) -> Iterator[Command]:
        if seat.alive and game.phase.kind == "night":
            yield visit_command(game, seat)
        yield Command("notes", say("help.notes"), lambda call: pages.notes(game, seat))

    def host_notes(self, game: CouncilGame) -> Doc:
        return pages.for_hosts(game)

    def shown_role(self, game: CouncilGame, seat: Seat) -> Inline:
        """Only a host can remove a player, and that must not tell whether there is a betrayer."""
        return ""

    def true_role(self, game: CouncilGame, seat: Seat) -> Inline:
        return seat.role

    def outcome(self, game: CouncilGame) -> Outcome | None:
        if not game.data.holders(Wolf.name):
            team, why = COUNCIL, say("end.won")
        elif game.data.defeat:
            team, why = WOLVES, say("end.lost", why=game.data.defeat)
        else:
            return None
        return Outcome([team], [seat.id for seat in game.seats if seat.team == team], why)

    def reveal(self, game: CouncilGame) -> Doc:
        return pages.unmasked_village(game)

    def bot_moves(self, game: CouncilGame, seat: Seat, rng: Random) -> Iterator[Move]:
        if rng.random() < 0.05:
            yield Move(seat, Where.PM, "/notes please")
        for move in super().bot_moves(game, seat, rng):
            yield move if rng.random() < 0.9 else Move(seat, Where.PM, "/pass tonight")

    def twins(self, game: CouncilGame, seat: Seat, rng: Random) -> bool:
        village, is_betrayer = game.data, seat.role == BETRAYER
        hidden = [c for c in village.living if not (is_betrayer and c.role == Wolf.name)]
        duties = [(character.role, character.last_granted) for character in hidden]
        for character, duty in zip(hidden, rng.sample(duties, len(duties)), strict=True):
            character.role, character.last_granted = duty
            character.marked, character.blessed = rng.random() < 0.5, rng.random() < 0.5
        if not is_betrayer:
            village.silenced[rng.choice(list(POWERS))] = game.phase.number
            if others := [other for other in game.seats if other is not seat]:
                turncoat = next((s for s in others if s.role == BETRAYER), rng.choice(others))
                self.assign(game, turncoat, COUNCILLOR if turncoat.role == BETRAYER else BETRAYER)
        return bool(hidden)
