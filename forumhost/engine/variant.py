"""What a game's rules provide. The defaults are those of everyday Mafia."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, Generic

from forumhost.engine.commands import Command, Move
from forumhost.engine.events import Said
from forumhost.engine.game import Game
from forumhost.engine.square.rule import Nominations
from forumhost.engine.state import D, O, Order, Outcome, Phase, Seat, Task
from forumhost.engine.summaries import names
from forumhost.engine.voting import VotingRule
from forumhost.engine.wagons import Wagons
from forumhost.engine.words import say
from forumhost.errors import UserError
from forumhost.text import Block, Doc, Inline

WAGONS = Wagons()
NOMINATIONS = Nominations()


class Variant(ABC, Generic[D, O]):
    """Keeps no state and does no I/O. The entry point `forumhost.variants` names an instance."""

    name: str
    rules_version: int = 1  # raise it when the same seed would give another deal
    data: type[D]  # a Struct whose fields all have defaults
    options: type[O]
    player_counts: range
    usual_players: int
    quiet_cycles_to_draw: int | None = 3
    voting_rules: Sequence[str] = ("both", "majority", "plurality")

    # Config keys that between them reach every rule, for the test of all variants.
    sample_options: Sequence[Mapping[str, Any]] = ({},)

    # The deal

    def validate(self, options: O, players: int | None) -> None:
        """Raise UserError if no game can be dealt. `players` is None while sign-ups are open."""
        if options.voting not in self.voting_rules:
            raise UserError(f"voting: {self.name} takes {' or '.join(self.voting_rules)}")
        if players is not None and players not in self.player_counts:
            least, most = self.player_counts[0], self.player_counts[-1]
            wanted = f"{least} to {most}" if least < most else least
            raise UserError(f"{self.name} takes {wanted} players, not {players}")

    def default_players(self, options: O) -> int:
        return self.usual_players

    @abstractmethod
    def deal(self, game: Game[D, O]) -> None:
        """Give each seat a role and team, in lower case, by `game.random` alone."""

    @abstractmethod
    def assign(self, game: Game[D, O], seat: Seat, role: str) -> None:
        """Give a seat the role that a host typed, or raise UserError. Also used in mid-game."""

    def cast(self, game: Game[D, O], roles: dict[Seat, str]) -> None:
        """A deal fixed by the host. Override it to deal at random around a part of one."""
        for seat in game.seats:
            if seat not in roles:
                raise UserError(f"cast: {seat.name} has no role")
            self.assign(game, seat, roles[seat])

    def prepare(self, game: Game[D, O]) -> None:
        """After either kind of deal, and before the role cards go out: chats, first secrets."""

    def describe_deal(self, game: Game[D, O]) -> dict[str, Any]:
        """The JSON of `forumhost deal`."""
        return {"seats": [{"name": s.name, "role": s.role, "team": s.team} for s in game.seats]}

    @abstractmethod
    def role_card(self, game: Game[D, O], seat: Seat) -> Doc:
        """What the seat knows of itself now. Empty if the game has no cards."""

    @abstractmethod
    def introduction(self, game: Game[D, O]) -> Doc:
        """The public rules in brief, with credit to the game's author."""

    # Phases

    def first_phase(self, game: Game[D, O]) -> Phase:
        return Phase("day", 1)

    def phase_at(self, game: Game[D, O], kind: str, number: int) -> Phase:
        """Where a rehearsal or an adopted game starts."""
        if kind not in ("day", "night"):
            raise UserError(f"a game starts in a day or a night, as in 'night 1', not in '{kind}'")
        return Phase(kind, number)

    def begin(self, game: Game[D, O]) -> None:
        """A phase or stage has begun. Its heading is posted before this, its deadline after."""

    @abstractmethod
    def end(self, game: Game[D, O]) -> Phase:
        """Resolve the phase or stage, and name the next. Orders and votes last a whole phase."""

    def roll_call(self, game: Game[D, O]) -> Doc:
        """Who is left, for each phase's first post and the status post."""
        living = game.shown_living
        return [say("phase.living", number=len(living), players=names(living))]

    def length(self, game: Game[D, O]) -> str:
        """As in the config. Empty: until a host ends it."""
        if isinstance(rule := self.voting(game), Nominations):
            return rule.length(game)
        return game.options.night if game.phase.kind == "night" else game.options.day

    def thread_is_open(self, game: Game[D, O]) -> bool:
        return game.phase.kind != "night" or game.options.night_talk

    def may_lock(self, game: Game[D, O]) -> bool:
        return True

    def writes_to_every_seat(self, game: Game[D, O]) -> bool:
        """Whether each seat is greeted before the deal, and sent one PM at each dawn."""
        return True

    def ends_when_all_have_acted(self, game: Game[D, O]) -> bool:
        return game.phase.kind == "night" and game.options.early_dawn

    def yet_to_act(self, game: Game[D, O]) -> list[Seat]:
        """Those who could give an order and have neither done so nor passed."""
        done = {*game.state.passed, *(order.seat for order in game.state.orders)}
        idle = (seat for seat in game.seats if seat.id not in done)
        return [seat for seat in idle if any(c.is_order for c in self.commands(game, seat))]

    def run_task(self, game: Game[D, O], task: Task) -> None:
        """Work that a command left with `game.defer`."""
        raise NotImplementedError(task.name)

    # Play

    def voting(self, game: Game[D, O]) -> VotingRule | None:
        if game.phase.kind != "day":
            return None
        return NOMINATIONS if game.options.voting == "nominations" else WAGONS

    def commands(self, game: Game[D, O], seat: Seat) -> Iterable[Command]:
        """What the seat, living or dead, may send now, judged only by what it knows."""
        return ()

    def host_commands(self, game: Game[D, O]) -> Iterable[Command]:
        return ()

    def host_notes(self, game: Game[D, O]) -> Doc:
        """Hidden state beyond roles and orders, for the hosts' /status and the console."""
        return ()

    def on_post(self, game: Game[D, O], seat: Seat, said: Said) -> None:
        """Sees each post by a player while a phase is open, before its commands and votes."""

    def on_talk(self, game: Game[D, O], seat: Seat, said: Said) -> Inline | None:
        """Sees each PM or chat message that holds no command. Return a receipt to take a PM."""
        return None

    def orders_withdrawn(self, game: Game[D, O], seat: Seat, orders: Sequence[Order]) -> None:
        """The seat has cancelled these, or passed."""

    def takes_any_order(self, game: Game[D, O]) -> bool:
        """Whether a PM with an unknown command goes to `on_talk` instead of being refused."""
        return False

    def must_post(self, game: Game[D, O], seat: Seat) -> bool:
        """Whether prods and the least number of posts apply to a living seat."""
        return bool(seat.users)

    def set_shots(self, game: Game[D, O], seat: Seat, ability: str, shots: int) -> None:
        """Leave the seat this many more uses of an ability, or raise UserError."""
        raise UserError(f"{self.name} has no abilities that are counted in shots")

    def is_finished(self, game: Game[D, O], seat: Seat) -> bool:
        """Whether the seat can have no more part in the game, and so may hear spoilers."""
        return not (seat.alive or seat.shown_alive or game.options.voting == "nominations")

    def refuse_replacement(self, game: Game[D, O], seat: Seat) -> Inline | None:
        """Why this seat cannot change hands, if so."""
        return None

    # Deaths and the end

    def shown_role(self, game: Game[D, O], seat: Seat) -> Inline:
        """What a death reveals."""
        return {"role": self.true_role(game, seat), "team": seat.team, "nothing": ""}[
            game.options.flips
        ]

    def true_role(self, game: Game[D, O], seat: Seat) -> Inline:
        return seat.role if seat.team in seat.role else f"{seat.team} {seat.role}".strip()

    def flip(self, game: Game[D, O], seat: Seat, cause: str) -> Inline:
        known = cause if cause in ("vote", "night", "modkill") else "other"
        death = say(f"death.{known}", player=seat.name)
        role = self.shown_role(game, seat)
        return say("death.flip", death=death, role=role) if role else death

    def farewell(self, game: Game[D, O], seat: Seat) -> Block:
        if game.options.voting == "nominations":
            return NOMINATIONS.farewell()
        return say("death.farewell")

    def after_death(self, game: Game[D, O], seat: Seat, cause: str) -> None:
        """Follows every true death, a modkill included."""

    @abstractmethod
    def outcome(self, game: Game[D, O]) -> Outcome | None:
        """Asked after each phase, task and command. The engine itself calls a stalemate."""

    def draw(self, game: Game[D, O], why: Inline) -> Outcome:
        """A stalemate, or everyone dead. Some roles win even so."""
        return Outcome([], [], why)

    def reveal(self, game: Game[D, O]) -> Doc:
        """Secrets for the last post, beyond the seats' roles and the journal."""
        return ()

    # For simulations, the demo and the tests

    def bot_moves(self, game: Game[D, O], seat: Seat, rng: Random) -> Iterator[Move]:
        """Random legal moves for this phase, votes aside. By default, one of each order."""
        for command in self.commands(game, seat):
            if command.is_order and (move := command.sample(seat, rng)):
                yield move

    def bot_host(self, game: Game[D, O], rng: Random) -> Iterator[str]:
        """A host's commands, for a phase that waits on one."""
        return iter(())

    def twins(self, game: Game[D, O], seat: Seat, rng: Random) -> bool:
        """Change a running game's secrets in a way that `seat` must not be able to notice.

        The secrecy test calls it on a copy and compares what the seat is told for the same
        commands until the phase ends. Return False if there is nothing to change.
        """
        return False
