"""A table of talismans with bystanders enough that no test ends its game by accident."""

from benchmarks.talismans import told_to_hold
from forumhost.markup import plain
from forumhost.play import Table

MAFIA = {"Max": "mafia", "Nia": "mafia", "Oz": "mafia"}
BYSTANDERS = dict.fromkeys(["Una", "Vic", "Wes", "Xan", "Yul", "Zed"], "town")


class Zodiac(Table):
    """`Zodiac(Ada="dragon", Bo="dog, pig", Max="mafia bull")`. A role with no team is town."""

    def __init__(self, start="night 1", seed=0, options=None, alone=False, **roles):
        cast = {name: r if r.startswith("mafia") else f"town {r}" for name, r in roles.items()}
        others = {} if alone else MAFIA | BYSTANDERS
        cast |= {name: role for name, role in others.items() if name not in cast}
        super().__init__("talismans", cast, start=start, seed=seed, options=options)

    def order(self, **orders):
        """Each must be accepted."""
        for name, text in orders.items():
            for line in text.split("\n"):
                told = self.pm(name, line)
                assert "command.understood" in told.keys(name), told.text(name)

    def refusal(self, name, text):
        before = list(self.game.state.orders)
        told = self.pm(name, text)
        assert self.game.state.orders == before, told.text(name)
        return told.text(name)

    def dusk(self):
        if self.phase.startswith("day"):
            self.next()

    def night(self, **orders):
        """Passes any day first, and returns what is said at dawn."""
        self.dusk()
        self.order(**orders)
        dawn = self.next()
        self.game.restore(self.game.save())
        return dawn

    def vote(self, **votes):
        """Returns what is said at dusk."""
        for name, target in votes.items():
            self.post(name, f"**Vote: {target}**")
        return self.next()

    def holds(self, name):
        return set(told_to_hold(self.game, self.seat(name)))

    def place_of(self, talisman):
        notes = self.pm("Host", "/status").text("Host")
        return notes.split(f"\n{talisman.title()} | ")[1].split("\n")[0]

    @property
    def shown_dead(self):
        return [seat.name for seat in self.game.seats if not seat.shown_alive]

    def journal(self, start):
        """The latest line of the last post's record that starts so."""
        lines = [plain(line) for _, line in self.game.state.journal]
        return [line for line in lines if line.startswith(start)][-1]
