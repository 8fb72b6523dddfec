"""The variant: its phases, and where each part of the script joins the engine."""

from collections.abc import Iterator
from random import Random

from forumhost.engine import (
    Command,
    Move,
    Outcome,
    Phase,
    Said,
    Seat,
    Task,
    Variant,
    VotingRule,
    Where,
)
from forumhost.engine.square import circle
from forumhost.engine.state import Status
from forumhost.errors import UserError
from forumhost.text import Block, Doc, Inline, Items, Spoiler
from forumhost.variants.new_world_chaos import (
    bomb,
    bots,
    briefing,
    changes,
    day,
    dealing,
    fabled,
    grimoire,
    night,
    victory,
)
from forumhost.variants.new_world_chaos.character import (
    SCRIPT,
    Act,
    Kind,
    abilities,
    card_of,
    characters,
    kind_of,
    residents,
    title,
)
from forumhost.variants.new_world_chaos.characters import travellers
from forumhost.variants.new_world_chaos.state import Chaos, ChaosOptions, Grimoire, Today, say


class NewWorldChaos(Variant[Grimoire, ChaosOptions]):
    name = "new-world-chaos"
    data = Grimoire
    options = ChaosOptions
    player_counts = range(5, 13)
    usual_players = 9
    voting_rules = ("nominations",)
    sample_options = (
        {},
        {"storyteller": "auto"},
        {
            "travellers": ["P10", "P11", "P12"],
            "fabled": ["angel", "fiddler"],
            "new_players": ["P1"],
        },
    )

    # The deal

    def validate(self, options: ChaosOptions, players: int | None) -> None:
        # Some of those listed as Travellers may be seated, so the deal makes the exact check.
        if players is not None and players > (most := self.player_counts[-1]):
            players = max(players - len(options.travellers), most)
        super().validate(options, players)
        if options.setup:
            raise UserError("setup: new-world-chaos has none; fix any part of the deal with cast")
        if options.flips != "nothing":
            raise UserError("flips: in new-world-chaos a death reveals nothing")

    def default_players(self, options: ChaosOptions) -> int:
        return self.usual_players + len(options.travellers)

    def deal(self, game: Chaos) -> None:
        dealing.deal(game, {})

    def cast(self, game: Chaos, roles: dict[Seat, str]) -> None:
        dealing.deal(game, roles)

    def assign(self, game: Chaos, seat: Seat, role: str) -> None:
        if game.state.status is Status.WAITING:
            dealing.give(game, seat, role)
        else:
            grimoire.reassign(game, seat, role)
            victory.call_for_judgement(game)

    def prepare(self, game: Chaos) -> None:
        briefing.brief_everyone(game)
        game.tell_hosts(*grimoire.show(game), say("start.storyteller"))

    def role_card(self, game: Chaos, seat: Seat) -> Doc:
        return changes.card(game, seat)

    def introduction(self, game: Chaos) -> Doc:
        blocks: list[Block] = [say("start.credit"), say("start.rules")]
        if counts := dealing.COMPOSITION.get(size := len(residents(game))):
            townsfolk, outsiders, minions = counts
            blocks.append(
                say(
                    "start.table",
                    size=size,
                    townsfolk=townsfolk,
                    outsiders=outsiders,
                    minions=minions,
                )
            )
        blocks += [_sheet(kind) for kind in Kind]
        blocks.append(say("start.bomb", day=game.options.bomb_from_day))
        blocks.append(say(f"start.madness_{game.options.storyteller}"))
        blocks += [grimoire.introduce(seat) for seat in day.SQUARE.travellers(game)]
        return [*blocks, Items([fabled.describe(game, name) for name in game.data.fabled])]

    # Phases

    def first_phase(self, game: Chaos) -> Phase:
        return Phase("night", 1)

    def begin(self, game: Chaos) -> None:
        if game.phase == fabled.CONTEST:
            fabled.open_contest(game)
        elif game.phase.kind == "night":
            game.announce(say("start.night") if game.options.early_dawn else "")
            fabled.at_nightfall(game)
            game.defer("nightfall")

    def end(self, game: Chaos) -> Phase:
        phase = game.phase
        if phase == fabled.CONTEST:
            fabled.close_contest(game)
        elif phase.kind == "day":
            day.end(game)
        else:
            night.resolve(game)
        victory.judge(game)
        if phase.kind != "night":
            return Phase("night", phase.number + 1)
        game.data.today = Today()
        return fabled.CONTEST if fabled.choose_contestants(game) else Phase("day", phase.number)

    def length(self, game: Chaos) -> str:
        return game.options.nominations if game.phase == fabled.CONTEST else super().length(game)

    def ends_when_all_have_acted(self, game: Chaos) -> bool:
        """Not while nightfall waits for the Storyteller, since it may give someone a choice."""
        if any(task.name == "nightfall" for task in game.state.tasks):
            return False
        return game.phase == fabled.CONTEST or super().ends_when_all_have_acted(game)

    def yet_to_act(self, game: Chaos) -> list[Seat]:
        """Those with no choice must pass too, or a short night would show what is in play."""
        if game.phase.kind == "day":
            return []

        def is_waited_for(seat: Seat) -> bool:
            given = {order.ability for order in game.orders_of(seat)}
            wanted = {command.name for command in self.commands(game, seat) if command.is_order}
            return bool(wanted - given) or (seat.shown_alive and not given)

        idle = (seat for seat in circle.seated(game) if seat.id not in game.state.passed)
        return [seat for seat in idle if is_waited_for(seat)]

    def run_task(self, game: Chaos, task: Task) -> None:
        match task.name, task.arguments:
            case "nightfall", _:
                night.fall(game)
                if self.ends_when_all_have_acted(game) and not self.yet_to_act(game):
                    game.end_phase()
            case "act", [int(seat), str(name), *arguments]:
                SCRIPT[name].later(Act(game, game.seats[seat], SCRIPT[name]), arguments)
            case "bomb", [int(seat)]:
                bomb.drop(game, seat)
            case "angel", seats:
                fabled.avenge(game, *(game.seats[int(seat)] for seat in seats))
            case "librarian", [int(seat)]:
                fabled.punish(game, game.seats[seat], say("fabled.spoke"))
        if task.name not in ("nightfall", "act"):
            victory.judge(game)

    # Play

    def voting(self, game: Chaos) -> VotingRule | None:
        return day.SQUARE if game.phase.kind == "day" else None

    def commands(self, game: Chaos, seat: Seat) -> Iterator[Command]:
        if seat.id in game.state.square.departed:
            return
        if game.phase.kind == "day":
            yield from day.commands(game, seat)
        elif game.phase.kind == "night":
            yield from (command for _, command in night.choices(game, seat))
        yield from fabled.commands(game, seat)
        if kind_of(seat) is Kind.TRAVELLER:
            # Two words, since it cannot be undone and "leave me alone" is talk.
            yield Command("leave game", say("help.leave"), travellers.leave, (), Where.ANYWHERE)

    def host_commands(self, game: Chaos) -> Iterator[Command]:
        yield from grimoire.host_commands(game)
        yield from fabled.host_commands(game)

    def host_notes(self, game: Chaos) -> Doc:
        return grimoire.show(game)

    def on_post(self, game: Chaos, seat: Seat, said: Said) -> None:
        fabled.on_post(game, seat, said)

    def refuse_replacement(self, game: Chaos, seat: Seat) -> Inline | None:
        is_traveller = seat.role and kind_of(seat) is Kind.TRAVELLER
        return say("refuse.replace") if is_traveller else None

    # Deaths and the end

    def true_role(self, game: Chaos, seat: Seat) -> Inline:
        return say("seat.role", team=title(seat.team), character=title(seat.role))

    def flip(self, game: Chaos, seat: Seat, cause: str) -> Inline:
        if cause in ("vote", "exile", "left"):
            return say(f"death.{cause}", player=seat.name)
        return super().flip(game, seat, cause)

    def farewell(self, game: Chaos, seat: Seat) -> Block:
        has_left = seat.id in game.state.square.departed
        return say("death.goodbye") if has_left else super().farewell(game, seat)

    def after_death(self, game: Chaos, seat: Seat, cause: str) -> None:
        changes.lose_abilities(game, seat, cause)
        if not game.task:
            victory.call_for_judgement(game)

    def outcome(self, game: Chaos) -> Outcome | None:
        return game.data.outcome

    def reveal(self, game: Chaos) -> Doc:
        return [Spoiler(say("grimoire.heading"), grimoire.show(game)[1:])]

    # For simulations and the tests

    def bot_moves(self, game: Chaos, seat: Seat, rng: Random) -> Iterator[Move]:
        return bots.moves(game, seat, list(self.commands(game, seat)), rng)

    def twins(self, game: Chaos, seat: Seat, rng: Random) -> bool:
        """Two other players change characters, unless something by day could show that."""
        may_visit = any(SCRIPT[name].day_verb == "visit" for name in abilities(game, seat))
        others = [other for other in residents(game) if other.alive and other is not seat]
        if may_visit or game.state.tasks or day.SQUARE.travellers(game) or len(others) < 2:
            return False
        one, other = rng.sample(others, 2)
        pages = game.data.pages
        one.role, other.role, one.team, other.team = other.role, one.role, other.team, one.team
        pages[one.id], pages[other.id] = pages[other.id], pages[one.id]
        return True


def _sheet(kind: Kind) -> Spoiler:
    cards = dict.fromkeys(map(card_of, characters(kind)))
    entries = [say("card.lent", character=title(n), ability=say(f"ability.{n}")) for n in cards]
    return Spoiler(say(f"kind.{kind}"), [Items(entries)])
