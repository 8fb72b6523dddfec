"""A variant for tests alone, which asks of the engine all that the stranger games do."""

from msgspec import Struct

from forumhost import tally
from forumhost.engine import (
    Choice,
    Command,
    Options,
    Outcome,
    Phase,
    Player,
    Variant,
    VotingRule,
    Wagons,
    Where,
)
from forumhost.tally import Vote

IDOLS = ["sun", "moon"]


class Data(Struct):
    idols: dict[str, int] = {}
    motions: dict[str, list[Vote[int]]] = {}
    words: dict[int, int] = {}


class Weighted(Wagons):
    def weight(self, game, voter):
        return 2 if game.seats[voter].role == "mayor" else 1


class Motions(VotingRule):
    """One ballot for each idol, side by side."""

    def hear(self, game, seat, said):
        return []

    def remove(self, game, seat):
        pass

    def eliminate(self, game):
        return []

    def bot_moves(self, game, rng, style):
        return iter(())

    def count(self, game):
        return [f"{idol}: {len(votes)}" for idol, votes in sorted(game.data.motions.items())]

    def commands(self, game, seat):
        def back(call, idol):
            tally.cast(game.data.motions.setdefault(idol, []), Vote(seat.id, 1))

        yield Command(
            "back", "back an idol", back, [Choice(IDOLS)], Where.THREAD, phrases=["I back"]
        )


class Oddity(Variant):
    name = "oddity"
    data = Data
    options = Options
    player_counts = range(3, 10)
    usual_players = 5

    def deal(self, game):
        for seat in game.seats:
            self.assign(game, seat, "plain")

    def assign(self, game, seat, role):
        seat.role, seat.team = role, "town"

    def role_card(self, game, seat):
        return [f"You are {seat.role}."]

    def introduction(self, game):
        return []

    def phase_at(self, game, kind, number):
        return Phase(kind, number, "motions" if kind == "day" else "")

    def first_phase(self, game):
        return Phase("day", 1, "motions")

    def voting(self, game):
        return {"motions": Motions(), "trial": Weighted()}.get(game.phase.stage)

    def on_post(self, game, seat, said):
        game.data.words[seat.id] = game.data.words.get(seat.id, 0) + len(
            " ".join(said.body.lines).split()
        )

    def commands(self, game, seat):
        others = Player(
            [other for other in game.shown_living if other is not seat], "Not yourself."
        )
        if game.phase.kind == "night" and seat.alive:
            yield Command(
                "pray",
                "pray",
                lambda call, idol: call.order(words=[idol]),
                [Choice(IDOLS)],
                is_order=True,
            )
            yield Command(
                "ask", "ask", lambda call, whom: call.order([whom]), [others], is_order=True
            )
            yield Command("swap", "swap", lambda call, *two: call.order(two), [others, others])
            yield Command("vanish", "feign death", lambda call: call.order())
        elif seat.alive:
            yield Command("consult", "consult", lambda call: game.defer("consult", seat.id))

    def run_task(self, game, task):
        seat = game.seats[task.arguments[0]]
        game.tell(seat, game.decide(f"omen {seat.id}", "Which omen?", [], "clouds", free_text=True))

    def end(self, game):
        phase = game.phase
        if phase.stage == "motions":
            return Phase("day", phase.number, "trial")
        if phase.kind == "day":
            Weighted().eliminate(game)
            return Phase("night", phase.number)
        for order in game.state.orders:
            self.resolve(game, game.seats[order.seat], order)
        if game.data.idols.get("moon", 0) >= 2 and not game.chat("coven"):
            game.open_chat("coven", "Coven", [game.seats[0], game.add_seat("Golem", [])])
        return Phase("day", phase.number + 1, "motions")

    def resolve(self, game, seat, order):
        if order.ability == "pray":
            game.data.idols[order.words[0]] = game.data.idols.get(order.words[0], 0) + 1
            game.tell(seat, f"The {order.words[0]} heard you.")
        elif order.ability == "vanish":
            game.show_death(seat, "night")
        elif order.ability == "ask":
            whom = game.seats[order.targets[0]].name
            answer = game.decide(f"{seat.id} asks {whom}", f"Is {whom} evil?", ["yes", "no"], "no")
            game.tell(seat, f"{whom}: {answer}, {game.random('omen').random()}")

    def outcome(self, game):
        return (
            Outcome(["town"], [s.id for s in game.living], "Few remain.")
            if len(game.living) < 3
            else None
        )


ODDITY = Oddity()
