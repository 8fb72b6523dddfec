"""The course of a game of Mafia."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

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
    names,
)
from forumhost.errors import UserError
from forumhost.text import Doc, Inline
from forumhost.variants.mafia import (
    bots,
    cards,
    deaths,
    nights,
    orders,
    samples,
    setup,
    teams,
    votes,
)
from forumhost.variants.mafia.abilities import SILENCE, STEAL, command_for
from forumhost.variants.mafia.casting import Role
from forumhost.variants.mafia.definitions import PLAYER_COUNTS, Passive, Side
from forumhost.variants.mafia.features import keys_allowed
from forumhost.variants.mafia.orders import TWILIGHT
from forumhost.variants.mafia.state import Held, MafiaGame, MafiaOptions, Secrets, Sheet, sheet
from forumhost.variants.mafia.words import say

# What a voting rule gives no effect, so that a card which promised it would lie.
_IDLE_UNDER: dict[str, set[str]] = {
    "plurality": {Passive.LOVED, Passive.HATED},
    "nominations": {
        *(Passive.LOVED, Passive.HATED, Passive.DOUBLE_VOTER, Passive.VOTELESS),
        *(SILENCE, STEAL),
    },
}


class Mafia(Variant[Secrets, MafiaOptions]):
    name = "mafia"
    data = Secrets
    options = MafiaOptions
    player_counts = PLAYER_COUNTS
    usual_players = 9
    sample_options = samples.OPTIONS
    voting_rules = ("both", "majority", "plurality", "nominations")

    # The deal

    def validate(self, options: MafiaOptions, players: int | None) -> None:
        super().validate(options, players)
        chosen = setup.choose(options.setup, players)
        for role in (*chosen.roles_in_play, *map(chosen.role, options.cast.values())):
            _check_voting(role, options)
        if players is not None and not options.cast:
            chosen.check(players)

    def default_players(self, options: MafiaOptions) -> int:
        sizes = setup.choose(options.setup).sizes or [self.usual_players]
        return min(sizes, key=lambda size: abs(size - self.usual_players))

    def deal(self, game: MafiaGame) -> None:
        chosen = setup.choose(game.options.setup, len(game.seats))
        deck = game.random("lineup").choice(chosen.decks(len(game.seats)))
        game.random("deal").shuffle(deck)
        for seat, role in zip(game.seats, deck, strict=True):
            _give(game, seat, role, chosen.teams[role.team])

    def assign(self, game: MafiaGame, seat: Seat, role: str) -> None:
        chosen = setup.choose(game.options.setup)
        found, former_team = chosen.role(role), seat.team
        _check_voting(found, game.options)
        _give(game, seat, found, chosen.teams[found.team])
        if former_team:
            game.drop_orders(seat)
            teams.open_chats(game, former_team)

    def prepare(self, game: MafiaGame) -> None:
        teams.open_chats(game)

    def role_card(self, game: MafiaGame, seat: Seat) -> Doc:
        return cards.card(game, seat)

    def introduction(self, game: MafiaGame) -> Doc:
        options, players = game.options, len(game.seats)
        chosen = setup.choose(options.setup, players)
        rules = [say("introduction"), say(f"flips.{options.flips}")]
        if not options.open_setup:
            return [*rules, say("setup.closed")]
        if options.cast:
            return [*rules, *cards.open_setup("", [list(map(chosen.role, options.cast.values()))])]
        return [*rules, *cards.open_setup(chosen.name, chosen.decks(players))]

    # Phases

    def first_phase(self, game: MafiaGame) -> Phase:
        return Phase("night", 0) if game.options.night_start else Phase("day", 1)

    def begin(self, game: MafiaGame) -> None:
        if game.phase.stage == TWILIGHT:
            avengers = [game.seats[seat] for seat in game.data.avengers]
            game.announce(say("public.twilight", players=names(avengers)))
            return
        silenced = game.data.silenced if game.phase.kind == "day" else []
        for seat in game.living:
            own = sheet(game, seat)
            if own.has(Passive.INNOCENT_CHILD) and not own.vouched_for:
                own.vouched_for = True
                game.announce(say("public.innocent", player=seat.name))
            if seat.id in silenced:
                game.announce(say("public.silenced", player=seat.name))

    def end(self, game: MafiaGame) -> Phase:
        number = game.phase.number
        if game.phase.kind == "night":
            nights.resolve(game)
            return Phase("day", number + 1)
        if voting := self.voting(game):
            living = game.living  # a day kill that the hosts held may have come first
            for seat in voting.eliminate(game):
                if seat in living:
                    deaths.follow_elimination(game, seat)
        else:
            deaths.take_vengeance(game)
        return Phase("day", number, TWILIGHT) if game.data.avengers else Phase("night", number)

    def length(self, game: MafiaGame) -> str:
        return game.options.twilight if game.phase.stage == TWILIGHT else super().length(game)

    def thread_is_open(self, game: MafiaGame) -> bool:
        if game.phase.stage == TWILIGHT:
            return game.options.night_talk
        return super().thread_is_open(game)

    def ends_when_all_have_acted(self, game: MafiaGame) -> bool:
        return game.phase.stage == TWILIGHT or super().ends_when_all_have_acted(game)

    def run_task(self, game: MafiaGame, task: Task) -> None:
        deaths.shoot(game, *(game.seats[int(seat)] for seat in task.arguments))

    # Play

    def voting(self, game: MafiaGame) -> VotingRule | None:
        phase = game.phase
        if phase.kind != "day" or phase.stage == TWILIGHT:
            return None
        return super().voting(game) if game.options.voting == "nominations" else votes.WAGONS

    def commands(self, game: MafiaGame, seat: Seat) -> Iterable[Command]:
        return orders.commands(game, seat)

    def orders_withdrawn(self, game: MafiaGame, seat: Seat, withdrawn: Sequence[Order]) -> None:
        kill = teams.shared_kill(game, seat.team)
        if any(order.slot == kill.slot for order in withdrawn):
            kill.tell_team()

    def host_notes(self, game: MafiaGame) -> Doc:
        return cards.host_notes(game)

    def on_post(self, game: MafiaGame, seat: Seat, said: Said) -> None:
        if seat.id in game.data.silenced and said.post and game.phase.kind == "day":
            game.tell_hosts(say("notes.spoke", player=seat.name, post=said.post.number))

    def set_shots(self, game: MafiaGame, seat: Seat, ability: str, shots: int) -> None:
        own = sheet(game, seat)
        counted = [h for h in (*own.abilities, *own.passives) if "shots" in keys_allowed(h.feature)]
        named = {held.feature.use: held for held in reversed(counted)}
        named |= {held.command: held for held in counted if held.command}
        if ability not in named:
            has = ", ".join(held.command or held.feature.use for held in counted) or "nothing"
            raise UserError(f"{seat.name} has no '{ability}'; uses can be set for: {has}")
        named[ability].leave(shots)

    # Deaths and the end

    def must_post(self, game: MafiaGame, seat: Seat) -> bool:
        return seat.id not in game.data.silenced

    def is_finished(self, game: MafiaGame, seat: Seat) -> bool:
        return seat.id not in game.data.avengers and super().is_finished(game, seat)

    def true_role(self, game: MafiaGame, seat: Seat) -> Inline:
        return cards.title(seat.team, seat.role)

    def after_death(self, game: MafiaGame, seat: Seat, cause: str) -> None:
        sheet(game, seat).eliminated = False  # as it may have been, before a revival
        if cause != "night":
            deaths.follow(game, seat)
        if cause == "modkill" and game.phase.kind == "night":
            for team in teams.mafias(game):
                teams.shared_kill(game, team).tell_team()

    def outcome(self, game: MafiaGame) -> Outcome | None:
        return None if game.data.avengers and game.living else teams.outcome(game)

    def draw(self, game: MafiaGame, why: Inline) -> Outcome:
        return teams.with_bystanders(game, [], why)

    # For simulations, the demo and the tests

    def bot_moves(self, game: MafiaGame, seat: Seat, rng: Random) -> Iterator[Move]:
        return bots.moves(game, seat, rng)

    def twins(self, game: MafiaGame, seat: Seat, rng: Random) -> bool:
        return bots.exchange_roles(game, seat, rng)


def _give(game: MafiaGame, seat: Seat, role: Role, side: Side) -> None:
    seat.role, seat.team = role.name, role.team
    waits = Passive.BACKUP in role.uses
    game.data.sheets[seat.id] = Sheet(
        side,
        [Held(feature, command_for(feature, side), dormant=waits) for feature in role.abilities],
        [Held(feature) for feature in role.passives],
        role.group,
        role.flavour,
    )


def _check_voting(role: Role, options: MafiaOptions) -> None:
    idle = _IDLE_UNDER.get(options.voting, set())
    for use in (*role.uses, *(ability.grants for ability in role.abilities)):
        if use in idle:
            raise UserError(
                f"role '{role.name}': {use} has no effect under voting = \"{options.voting}\""
            )
