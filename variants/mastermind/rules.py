"""The course of a game of Mastermind."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from forumhost.engine import (
    Command,
    Move,
    Order,
    Outcome,
    Phase,
    Said,
    Seat,
    Task,
    Variant,
    VotingRule,
)
from forumhost.errors import UserError
from forumhost.markup import plain
from forumhost.text import Block, Doc, Inline
from forumhost.variants.mastermind import (
    bots,
    briefing,
    cards,
    casting,
    daytime,
    deaths,
    errands,
    events,
    fixing,
    guns,
    intrigue,
    leadership,
    nights,
    player_powers,
    plots,
    plotting,
    victory,
)
from forumhost.variants.mastermind.roles import Totem
from forumhost.variants.mastermind.state import (
    FIRST_NIGHT,
    SETUP,
    MastermindOptions,
    MindGame,
    Secrets,
    mastermind,
    roles_are_laid,
    sheet,
    under,
)
from forumhost.variants.mastermind.votes import LYNCH
from forumhost.variants.mastermind.words import say


class Mastermind(Variant[Secrets, MastermindOptions]):
    name = "mastermind"
    data = Secrets
    options = MastermindOptions
    player_counts = range(11, 25)
    usual_players = 16
    quiet_cycles_to_draw = None  # `victory` calls the draw, since a day lasts through its event
    voting_rules = ("majority",)
    sample_options = ({}, {"scheme": "Turmoil", "spins": ["Presents", "New Moon"]}, bots.LEADERS)

    # The deal

    def validate(self, options: MastermindOptions, players: int | None) -> None:
        super().validate(options, players)
        if options.setup:
            raise UserError("setup: the mastermind chooses it; `scheme` and `spins` choose for her")
        if players and not fixing.fixes_roles(options):
            matching = plots.matching(options.fixed_scheme, options.fixed_spins)
            reasons = [casting.overcrowding(plot, players) for plot in matching]
            if all(reasons):
                raise UserError(plain(reasons[0]))

    def deal(self, game: MindGame) -> None:
        casting.deal(game)

    def assign(self, game: MindGame, seat: Seat, role: str) -> None:
        fixing.assign(game, seat, role)

    def cast(self, game: MindGame, roles: dict[Seat, str]) -> None:
        fixing.cast(game, roles)

    def describe_deal(self, game: MindGame) -> dict[str, Any]:
        """The game as it stands if she chooses nothing."""
        data, dealt = game.data, super().describe_deal(game)
        for seat, entry in zip(game.seats, dealt["seats"], strict=True):
            entry["extras"] = list(sheet(game, seat).extras)
        return dealt | {
            "scheme": data.plot.scheme,
            "spins": list(data.plot.spins),
            "events": [f"day {o.day} {o.event} on {game.seats[o.target].name}" for o in data.omens],
            "lots": [game.seats[lot].name for lot in data.lots],
        }

    def role_card(self, game: MindGame, seat: Seat) -> Doc:
        in_setup = not game.data.under_way
        if seat is not mastermind(game):
            waiting = say("card.waiting", player=mastermind(game).name)
            return [waiting] if in_setup else list(cards.card(game, seat))
        if in_setup and roles_are_laid(game):
            return [*briefing.card(game), briefing.cast_table(game), *plotting.next_steps(game)]
        return briefing.card(game)

    def introduction(self, game: MindGame) -> Doc:
        return briefing.introduction(game)

    # Phases

    def first_phase(self, game: MindGame) -> Phase:
        return SETUP

    def phase_at(self, game: MindGame, kind: str, number: int) -> Phase:
        if kind == "setup":
            return SETUP
        if kind not in ("night", "day", "event") or number < 1:
            raise UserError("this game starts at 'setup', or as in 'night 1', 'day 1' or 'event 1'")
        return Phase(kind, number)

    def begin(self, game: MindGame) -> None:
        if game.phase != SETUP and not game.data.under_way:
            plotting.close(game)  # a game that starts later on
        match game.phase.kind:
            case "setup":
                game.announce(say("public.setup"))
                game.tell(mastermind(game), say("setup.open"))
            case "night":
                nights.fall(game)
            case "day":
                game.tell(mastermind(game), *briefing.morning(game))
            case "event":
                game.announce(say("public.event_phase"))
                events.ask(game)

    def end(self, game: MindGame) -> Phase:
        number = game.phase.number
        match game.phase.kind:
            case "setup":
                plotting.close(game)
                plotting.hand_out_roles(game)
                return FIRST_NIGHT
            case "day":
                LYNCH.eliminate(game)
                return Phase("event", number)
            case "night":
                nights.resolve(game)
                following = Phase("day", number)
            case _:
                events.resolve(game)
                following = Phase("night", number + 1)
        victory.count_quiet(game)
        return following

    def roll_call(self, game: MindGame) -> Doc:
        if not game.data.sheets:
            return super().roll_call(game)
        return [*cards.roll_call(game), *(cards.stats(game) if game.data.under_way else ())]

    def length(self, game: MindGame) -> str:
        own = {"setup": game.options.setup_length, "event": game.options.event_length}
        return own.get(game.phase.kind, super().length(game))

    def yet_to_act(self, game: MindGame) -> list[Seat]:
        """A role's order and a player power are each waited for."""
        if game.phase == SETUP:
            return [mastermind(game)]
        idle = []
        for seat in (seat for seat in game.seats if seat.id not in game.state.passed):
            sent = {order.ability for order in game.orders_of(seat)}
            if not sent.isdisjoint(player_powers.POWERS):
                sent |= {*player_powers.POWERS}
            if any(c.is_order and c.name not in sent for c in self.commands(game, seat)):
                idle.append(seat)
        return idle

    # Play

    def voting(self, game: MindGame) -> VotingRule | None:
        return LYNCH if game.phase.kind == "day" else None

    def commands(self, game: MindGame, seat: Seat) -> Iterable[Command]:
        is_her = seat is mastermind(game) and seat.alive
        if game.phase == SETUP:
            yield from plotting.commands(game) if is_her else ()
            return
        if game.phase.kind == "night":
            yield from errands.commands(game, seat)
            yield from player_powers.commands(game, seat)
        elif game.phase.kind == "event":
            yield from events.commands(game, seat) if seat.alive else ()
        elif not under(game, seat, Totem.SILENCE):
            yield from daytime.commands(game, seat) if seat.alive else ()
            yield from leadership.commands(game, seat)
        yield from intrigue.commands(game) if is_her else ()
        yield cards.STATS

    def orders_withdrawn(self, game: MindGame, seat: Seat, orders: Sequence[Order]) -> None:
        errands.withdrawn(game, seat, orders)

    def on_post(self, game: MindGame, seat: Seat, said: Said) -> None:
        if seat is mastermind(game) and said.post:
            game.mention_to_hosts(say("notes.she_posted", player=seat.name, post=said.post.link))
            game.write_to(seat.users, say("told.no_posting"))

    def run_task(self, game: MindGame, task: Task) -> None:
        guns.run_task(game, task)

    def must_post(self, game: MindGame, seat: Seat) -> bool:
        return seat is not mastermind(game)

    def set_shots(self, game: MindGame, seat: Seat, ability: str, shots: int) -> None:
        fixing.set_shots(game, seat, ability, shots)

    def is_finished(self, game: MindGame, seat: Seat) -> bool:
        return deaths.is_final(game, seat)

    def host_notes(self, game: MindGame) -> Doc:
        return briefing.host_notes(game) if roles_are_laid(game) else [say("notes.unlaid")]

    # Deaths and the end

    def shown_role(self, game: MindGame, seat: Seat) -> Inline:
        return "" if _may_be_laid_again(game, seat) else seat.role

    def true_role(self, game: MindGame, seat: Seat) -> Inline:
        is_known = roles_are_laid(game) or not _may_be_laid_again(game, seat)
        return briefing.full_role(game, seat) if is_known else say("notes.no_role")

    def flip(self, game: MindGame, seat: Seat, cause: str) -> Inline:
        if cause not in deaths.OWN_CAUSES:
            return super().flip(game, seat, cause)
        return say("death.flip", death=say(f"death.{cause}", player=seat.name), role=seat.role)

    def farewell(self, game: MindGame, seat: Seat) -> Block:
        return say("death.farewell")

    def after_death(self, game: MindGame, seat: Seat, cause: str) -> None:
        if _may_be_laid_again(game, seat):
            plotting.lay_again(game, seat)
        elif game.data.under_way:
            deaths.note(game, seat)
            if cause == "modkill":  # it takes nobody along
                deaths.hand_on(game, [seat])

    def outcome(self, game: MindGame) -> Outcome | None:
        return victory.outcome(game) if game.data.under_way else None

    def reveal(self, game: MindGame) -> Doc:
        return briefing.reveal(game)

    # For simulations, the demo and the tests

    def bot_moves(self, game: MindGame, seat: Seat, rng: Random) -> Iterator[Move]:
        return bots.moves(game, seat, rng)

    def twins(self, game: MindGame, seat: Seat, rng: Random) -> bool:
        return bots.change_secrets(game, seat, rng)


def _may_be_laid_again(game: MindGame, seat: Seat) -> bool:
    """Its role goes by lot, and the setup is not over."""
    return seat.id in game.data.lots and not game.data.under_way
