"""The course of a game of Super C9++."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from forumhost.engine import Command, Move, Order, Outcome, Phase, Seat, Variant, VotingRule, names
from forumhost.engine.summaries import unconfirmed
from forumhost.errors import UserError
from forumhost.text import Doc, Inline
from forumhost.variants.super_c9 import (
    bots,
    cards,
    casting,
    choices,
    generator,
    nights,
    orders,
    pack,
    reserves,
    voices,
)
from forumhost.variants.super_c9.generator import TABLES
from forumhost.variants.super_c9.roles import IMPARTIAL, KILLER, ROLES, TOWN, WOLVES
from forumhost.variants.super_c9.state import (
    NIGHT_ZERO,
    C9Game,
    C9Options,
    Secrets,
    abilities_work,
    contenders,
    impartials,
    sheet,
)
from forumhost.variants.super_c9.votes import LYNCH
from forumhost.variants.super_c9.words import say


class SuperC9(Variant[Secrets, C9Options]):
    name = "super-c9"
    data = Secrets
    options = C9Options
    player_counts = range(TABLES.players, TABLES.players + 1)
    usual_players = TABLES.players
    sample_options = (
        {},
        *(
            {"cast": {f"P{number}": role for number, role in enumerate(cast.split(";"), 1)}}
            for cast in bots.RARE_CASTS
        ),
    )

    # The deal

    def validate(self, options: C9Options, players: int | None) -> None:
        super().validate(options, None if options.cast else players)
        if options.setup:
            raise UserError(f"setup: {self.name} rolls its own; use `cast` to fix the roles")
        for role in options.cast.values():
            casting.read(role)

    def deal(self, game: C9Game) -> None:
        generator.deal(game)

    def assign(self, game: C9Game, seat: Seat, role: str) -> None:
        card, former_team = casting.read(role), seat.team
        if former_team and (former_team == IMPARTIAL) != (ROLES[card.role].team == IMPARTIAL):
            raise UserError("the Impartial is announced at the deal, and cannot change after it")
        casting.give(game, seat, card)
        if former_team:
            game.drop_orders(seat)
            casting.open_chats(game)

    def prepare(self, game: C9Game) -> None:
        casting.open_chats(game)
        for seat in game.seats:
            if extras := sheet(game, seat).extras:
                game.record(say("journal.extras", player=seat.name, extras=", ".join(extras)))

    def describe_deal(self, game: C9Game) -> dict[str, Any]:
        dealt = super().describe_deal(game)
        for seat, entry in zip(game.seats, dealt["seats"], strict=True):
            own = sheet(game, seat)
            details = {"group": own.group, "extras": [extra.value for extra in own.extras]}
            entry |= {key: value for key, value in details.items() if value}
        return dealt | ({"letters": game.data.letters} if game.data.letters else {})

    def role_card(self, game: C9Game, seat: Seat) -> Doc:
        return cards.card(game, seat)

    def introduction(self, game: C9Game) -> Doc:
        return list(cards.introduction(game))

    # Phases

    def first_phase(self, game: C9Game) -> Phase:
        return NIGHT_ZERO

    def begin(self, game: C9Game) -> None:
        if game.phase == NIGHT_ZERO:
            game.announce(say("public.night_zero"))
        else:
            choices.fix_elements(game)  # for one who missed Night 0

    def end(self, game: C9Game) -> Phase:
        voices.post_messages(game)
        if game.phase.kind == "day":
            _end_day(game)
            return Phase("night", game.phase.number + 1)
        if abilities_work(game):
            living = len(game.living)
            nights.resolve(game)
            if len(game.living) == living:
                game.announce(say("public.quiet"))
        else:
            _end_night_zero(game)
        return Phase("day", game.phase.number)

    def roll_call(self, game: C9Game) -> Doc:
        players = contenders(game)
        return [
            say("public.living", number=len(players), players=names(players)),
            *(say("public.impartial", player=seat.name) for seat in impartials(game)),
        ]

    def thread_is_open(self, game: C9Game) -> bool:
        return game.phase == NIGHT_ZERO or super().thread_is_open(game)

    def ends_when_all_have_acted(self, game: C9Game) -> bool:
        """Few have a choice on Night 0, so an early end would show whether anyone had."""
        return game.phase != NIGHT_ZERO and super().ends_when_all_have_acted(game)

    # Play

    def voting(self, game: C9Game) -> VotingRule | None:
        return LYNCH if game.phase.kind == "day" else None

    def commands(self, game: C9Game, seat: Seat) -> Iterable[Command]:
        return orders.commands(game, seat)

    def orders_withdrawn(self, game: C9Game, seat: Seat, orders: Sequence[Order]) -> None:
        if seat.team == WOLVES:
            pack.report(game, orders)

    def host_notes(self, game: C9Game) -> Doc:
        return cards.host_notes(game)

    def set_shots(self, game: C9Game, seat: Seat, ability: str, shots: int) -> None:
        orders.set_shots(game, seat, ability, shots)

    # Deaths and the end

    def is_finished(self, game: C9Game, seat: Seat) -> bool:
        """A Medium may yet consult them, and only the hosts know whether there is one."""
        return False

    def shown_role(self, game: C9Game, seat: Seat) -> Inline:
        return ROLES[seat.role].colour

    def true_role(self, game: C9Game, seat: Seat) -> Inline:
        return cards.title(game, seat)

    def after_death(self, game: C9Game, seat: Seat, cause: str) -> None:
        if cause != "night":  # dawn waits for its last death, so that none of the dying inherits
            reserves.call_up_backups(game, [seat])

    def outcome(self, game: C9Game) -> Outcome | None:
        living = Counter(seat.team for seat in contenders(game))
        if not living:
            return Outcome([], [], say("won.nobody"))
        if not (team := _winning_team(living)):
            return None
        winners = [seat for seat in game.seats if seat.team in (team, IMPARTIAL)]
        teams = [team, *{seat.team for seat in winners} - {team}]
        return Outcome(teams, [seat.id for seat in winners], say(f"won.{team}"))

    def reveal(self, game: C9Game) -> Doc:
        return cards.letters(game)

    # For simulations, the demo and the tests

    def bot_moves(self, game: C9Game, seat: Seat, rng: Random) -> Iterator[Move]:
        return bots.moves(game, seat, rng)

    def twins(self, game: C9Game, seat: Seat, rng: Random) -> bool:
        return bots.change_strangers(game, seat, rng)


def _end_night_zero(game: C9Game) -> None:
    choices.fix_elements(game)
    pack.place_mark(game)
    if silent := unconfirmed(game):
        game.tell_hosts(say("notes.unconfirmed", players=names(silent)))


def _end_day(game: C9Game) -> None:
    for seat in LYNCH.eliminate(game):
        game.record(say("journal.lynched", player=seat.name))
        choices.settle_grudge(game, seat)
    pack.claim_mark(game)


def _winning_team(living: Counter[str]) -> str | None:
    if living[KILLER]:
        return KILLER if living.total() <= 2 else None
    if living[WOLVES]:
        return WOLVES if 2 * living[WOLVES] >= living.total() else None
    return TOWN
