"""A town with bystanders enough that no test ends its game by accident, and its Storyteller."""

from forumhost.engine import tasks
from forumhost.engine.messages import Kind
from forumhost.markup import plain
from forumhost.play.table import Table, Told

# None of these does anything unless its player acts.
BYSTANDERS = {
    "Una": "diplomat",
    "Vic": "diplomat",
    "Wes": "diplomat",
    "Yul": "templar",
    "Zed": "kabal",
}
REFUSALS = {"command.refused", "command.unknown", "command.not_now"}


class Town(Table):
    """`Town(Ada="jurist", Bo="drunk freelancer")`. A role of None is dealt. Bystanders sit last.

    A step takes `rulings`: a phrase from each question that it must raise, and the answer. Other
    questions get their suggestions. Each step returns all that it caused to be said.
    """

    def __init__(self, start="day 1", seed=0, options=None, alone=False, rulings=None, **roles):
        named = {name: role for name, role in roles.items() if name not in BYSTANDERS}
        cast = roles if alone else named | BYSTANDERS | roles
        options = {"cast": {name: role for name, role in cast.items() if role}, **(options or {})}
        super().__init__("new-world-chaos", list(cast), start=start, seed=seed, options=options)
        self.asked = []
        self.opening = self._rule(0, rulings)

    def send(self, name, text, rulings=None):
        return self._accepted(self.pm, name, text, rulings)

    def speak(self, name, text, rulings=None):
        return self._accepted(self.post, name, text, rulings)

    def refusal(self, name, text, public=False):
        told = (self.post if public else self.pm)(name, text)
        assert REFUSALS & {*told.keys(name)}, told.text(name)
        return told.text(name)

    def whisper(self, name, *partners):
        for partner in partners:
            self.speak(name, f"/whisper {partner}")
            self.speak(partner, f"/accept {name}")

    def nominate(self, accused, by="Una", voters=None):
        if not self.game.phase.stage:
            self.next()
        self.speak(by, f"/nominate {accused}")
        self.vote(accused, voters)

    def vote(self, accused, voters=None):
        for voter in self.alive if voters is None else voters:
            self.speak(voter, f"/vote {accused} yes")

    def execute(self, accused, by="Una", rulings=None):
        self.nominate(accused, by)
        return self.dusk(rulings)

    def exile(self, traveller, voters=None):
        """Everyone else votes no, in the order that the vote takes."""
        first = len(self.messages)
        self.speak("Una", f"/exile {traveller}")
        seats = [seat.name for seat in self.game.seats]
        after = seats.index(traveller) + 1
        for voter in seats[after:] + seats[:after]:
            if traveller in self.alive:
                is_for = voters is None or voter in voters
                self.speak(voter, f"/vote {traveller} {'yes' if is_for else 'no'}")
        return self.since(first)

    def dusk(self, rulings=None):
        first = len(self.messages)
        while self.phase.startswith("day") and not (self.over or self.game.state.closed):
            self.next()
        return self._rule(first, rulings)

    def night(self, rulings=None, **orders):
        """Passes any day first, and leaves out the receipts."""
        self.dusk()
        first = len(self.messages)
        for name, text in orders.items():
            self.send(name, text)
        if self.phase.startswith("night") and not self.game.state.closed:
            self.next()
        dawn = self._rule(first, rulings)
        return Told([each for each in dawn.messages if each.kind is not Kind.RECEIPT], {})

    def options_for(self, phrase):
        """The legal answers to the latest question with this phrase; None if none was asked."""
        return next((d.options for d in self.asked[::-1] if phrase in plain(d.question)), None)

    def character(self, name):
        return f"{self.seat(name).team} {self.seat(name).role}"

    @property
    def winning_team(self):
        return self.game.state.outcome.teams[0] if self.over else None

    def _accepted(self, write, name, text, rulings):
        first = len(self.messages)
        told = write(name, text)
        assert not REFUSALS & {*told.keys(name)}, told.text(name)
        return self._rule(first, rulings)

    def _rule(self, first, rulings):
        unused = dict(rulings or {})
        while waiting := tasks.open_decisions(self.game):
            self.asked.append(decision := waiting[0])
            phrase = next((each for each in unused if each in plain(decision.question)), None)
            told = self.pm("Host", f"/decide {decision.number} {unused.pop(phrase, '')}")
            assert "decision.taken" in told.keys("Host"), told.text("Host")
        assert not unused, f"never asked: {unused}"
        self.game.restore(self.game.save())
        return self.since(first)
