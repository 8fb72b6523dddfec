"""A table of Mastermind with bystanders enough that no test ends its game by accident."""

from forumhost.markup import plain
from forumhost.play import Table
from forumhost.variants.mastermind.roles import Totem

# In the ring, Zed sits to the left of the first player named, and Una to the right of the last.
BYSTANDERS = {
    "Una": "villager",
    "Vic": "villager",
    "Kim": "villager, cultist",
    "Wolf": "wolf",
    "Mind": "mastermind",
    **dict.fromkeys(["Food1", "Food2", "Food3", "Food4", "Xan", "Yul", "Zed"], "villager"),
}
REFUSALS = {"command.refused", "command.unknown", "vote.not_counted"}
# Brings no role and no win that a test could meet by accident.
HARMLESS = {"scheme": "Stalemate", "stalemate_from_day": 99}


class Village(Table):
    """`Village(Ada="seer, 3 leadership")`. Unless told otherwise, Wolf eats a Food each night."""

    def __init__(self, start="night 1", scheme="", seed=0, options=None, alone=False, **roles):
        rest = {"Mind": "mastermind"} if alone else BYSTANDERS
        cast = roles | {name: role for name, role in rest.items() if name not in roles}
        options = ({"scheme": scheme} if scheme else HARMLESS) | (options or {})
        super().__init__("mastermind", cast, start=start, seed=seed, options=options)

    def send(self, name, text):
        """By PM or in the thread, as the command needs."""
        is_public = text.startswith(("/lead", "/shoot", "/vote"))
        return self.post(name, text) if is_public else self.pm(name, text)

    def do(self, **orders):
        """Each line must be accepted. Returns all that was said."""
        first = len(self.messages)
        for name, text in orders.items():
            for line in text.split("\n"):
                told = self.send(name, line)
                assert REFUSALS.isdisjoint(told.keys(name)), told.text(name)
        return self.since(first)

    def refusal(self, name, text):
        told = self.send(name, text)
        assert REFUSALS & {*told.keys(name)}, f"{text} was accepted"
        return told.text(name)

    def until(self, kind):
        first = len(self.messages)
        while self.game.phase.kind != kind and not self.over:
            self.night() if self.game.phase.kind == "night" else self.next()
        return self.since(first)

    def night(self, **orders):
        """Passes any day first, and returns what is said at dawn."""
        self.until("night")
        food = [name for name in self.alive if name.startswith("Food")]
        if (
            food
            and "Wolf" in self.alive
            and not any("/kill" in orders.get(w, "") for w in self.wolves)
        ):
            self.pm("Wolf", f"/kill {food[0]}")
        self.do(**orders)
        dawn = self.next()
        self.game.restore(self.game.save())
        return dawn

    def lynch(self, target):
        """Returns what is said from the first vote on."""
        first = len(self.messages)
        for name in self.alive:
            if name not in ("Mind", target) and self.game.phase.kind == "day" and not self.over:
                self.post(name, f"/vote {target}")
        return self.since(first)

    def event(self, **choices):
        """Passes the day with no lynch, and returns what is said as the event phase ends."""
        self.until("event")
        self.do(**choices)
        return self.next()

    def empower(self, *names):
        """In place of tonight's draw."""
        self.until("night")
        self.game.data.empowered = [self.seat(name).id for name in names]

    def give(self, shaman, totem, target, **orders):
        """A night on which the shaman draws this totem."""
        self.until("night")
        self.game.data.sheets[self.seat(shaman).id].kit.totem = Totem(totem)
        return self.night(**{shaman: f"/give {target}"}, **orders)

    @property
    def wolves(self):
        return [seat.name for seat in self.game.living if seat.team == "wolves"]

    @property
    def victims(self):
        return [name for name in self.dead if not name.startswith("Food")]

    def role(self, name):
        return self.seat(name).role

    def card(self, name):
        return self.pm(name, "/role").text(name)

    def marks(self, name):
        """(bribe, fear, leadership), as /stats shows them."""
        stats = plain(*self.game.variant.roll_call(self.game))
        rows = (line.split(" | ") for line in stats.split("\n"))
        return next((tuple(map(int, row[1:])) for row in rows if row[0] == name), (0, 0, 0))

    @property
    def result(self):
        """The winning teams."""
        return self.game.state.outcome.teams if self.over else None
