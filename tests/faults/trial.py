"""Bots play a game in calm, and then say the same things to a daemon that keeps being killed."""

import hashlib
import tempfile
from collections import Counter
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from unittest.mock import patch

from forumhost.demo.actor import Actor
from forumhost.demo.stage import NAMES
from forumhost.demo.troupe import Troupe
from forumhost.engine import steps
from forumhost.engine.schedule import DAY
from forumhost.forum import Draft, Refused
from forumhost.store import Store
from tests.daemon.venue import Venue, toml
from tests.faults import evidence
from tests.faults.mortal import Mortal, SharedClock
from tests.faults.weather import Weather
from tests.standins import BOARDS

GAME, TITLE = "spring", "The spring game of Mafia"
REST, DEADLINE = ("rest",), ("deadline",)


@dataclass(frozen=True)
class Plan:
    kind: str
    variant: str
    players: int
    seed: int
    by_pm: bool = False  # opened with /host, and filled by sign-ups
    moderator: bool = False
    keys: dict = field(default_factory=dict)

    @property
    def deal(self):
        return hashlib.sha256(str(self.seed).encode()).hexdigest()


class Stage(Venue):
    """Carries out a script's lines. None of them depends on the time or the board."""

    def __init__(self, board, plan):
        super().__init__(board, plan.moderator)
        self.plan, self.players = plan, NAMES[: plan.players]
        self.ledger = evidence.Ledger(board)
        for name in ("Host", *self.players):
            # Staff, where there is a limit on replies in a row that timing would decide.
            board.add_user(name, moderator=board.kind == "discourse")
            self.cast[name] = Actor(board.connect(name), self.clock, self.cast.bot)
        # A count that goes by the clock or by posts falls wherever the run's timing puts it.
        self.keys = {"variant": plan.variant, "title": TITLE, "count_every": ""} | plan.keys
        self.keys["count_every_posts"] = 0
        if plan.by_pm:
            self.forum_keys = {"hosts": ["Host"], "categories": [board.category]}
        else:
            people = {"hosts": ["Host"], "players": list(self.players)}
            self.games[GAME] = self.keys | people | {"category": board.category}
        self.database = self.write_config().database

    def look(self):
        """Closed at once, so that a new daemon finds the files as the last one left them."""
        return closing(Store(self.database))

    def perform(self, line):
        self.clock.sleep(1)  # of a post and a PM that share a time, the post would count first
        match line:
            case "post", name, body:
                with self.look() as store:
                    thread = store.game(GAME).thread
                self.cast[name].post(thread, *body)
            case "pm", name, body:
                self._pm(self.cast[name], body)
            case ("host",):
                self._ask_to_host()
            case ("deadline",):
                with self.look() as store:
                    due = steps.next_due(steps.load_game(store.game(GAME).state))
                self.clock.sleep((due or 0) - self.board.now())
            case ("day passes",):
                self.clock.sleep(DAY)

    def _pm(self, actor, body):
        subject = f"[{GAME}] {TITLE}"
        try:
            actor.pm(subject, *body)
        except Refused:  # the conversation is full
            actor.forum.send_pm([actor.bot], Draft(actor.forum.markup.render(body), "1", subject))

    def _ask_to_host(self):
        keys = self.keys | {"thread": self.new_thread().url, "signups": self.plan.players}
        block = "\n".join(f"{key} = {toml(value)}" for key, value in keys.items())
        fenced = self.fenced(block)
        host = self.cast["Host"]
        self.clock.sleep(60)
        host.forum.send_pm([host.bot], Draft(f"/host {GAME}, please\n{fenced}", "1", "My game"))

    def evidence(self):
        with self.look() as store:
            return evidence.gather(store, GAME, self.ledger.messages(store.game(GAME).status_post))


@contextmanager
def stage_for(plan, clocks_differ_by=0):
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(BOARDS[plan.kind](Path(folder), SharedClock())) as board,
    ):
        board.ahead_by = clocks_differ_by
        yield Stage(board, plan)


class Recorder(Troupe):
    """Writes the script. It rests only where the game moves on or someone speaks a second time."""

    def __init__(self, stage):
        super().__init__(stage.store, GAME, stage.cast, stage.settle, Random(stage.plan.seed))
        self.stage, self.script, self._unanswered = stage, [], set()

    def post(self, name, *body):
        self._say("post", name, body)

    def pm(self, name, *body):
        self._say("pm", name, body)

    def reach_deadline(self):
        self.do(REST, DEADLINE, REST)

    def do(self, *lines):
        for line in lines:
            self.script.append(line)
            self.settle() if line == REST else self.stage.perform(line)
        self._unanswered.clear()

    def _say(self, how, name, body):
        if name in self._unanswered:  # or a newer receipt could take an older one's place
            self.do(REST)
        before = self._turn()
        self.script.append((how, name, body))
        self.stage.perform(self.script[-1])
        self.settle()
        self._unanswered.add(name)
        if self._turn() != before:
            self.do(REST)

    def _turn(self):
        state = self.game.state
        return state.timer.serial, state.decisions_asked, [seat.alive for seat in state.seats]


def play_in_calm(plan):
    """The script, and what came of it."""
    with stage_for(plan) as stage, patch("forumhost.daemon.opening.new_seed", lambda: plan.deal):
        stage.restart()
        recorder = Recorder(stage)
        recorder.do(REST)
        if plan.by_pm:
            recorder.do(("host",), REST)
            for name in stage.players:
                recorder.post(name, "/in, and I can hardly wait")
        recorder.do(REST, ("day passes",), REST)
        recorder.pm("Host", "/start the game")
        for name in stage.players if plan.by_pm else ():
            recorder.pm(name, "/confirm my role")
        recorder.play_out()
        recorder.do(("day passes",), REST)
        stage.store.close()
        return recorder.script, stage.evidence()


def play_in_storm(plan, script, seed, flaw=None):
    rng = Random(seed)
    with (
        stage_for(plan, rng.randint(-600, 600)) as stage,
        closing(Mortal(stage.path, stage.clock, plan.deal, rng, flaw)) as daemon,
    ):
        weather = Weather(stage.board, rng)
        for line in script:
            stage.perform(line)
            with weather.for_the_daemon():
                if line == REST:
                    daemon.rest()
                elif rng.random() < 0.5:
                    daemon.stir()
        alarms = Counter(daemon.alarms())
        mishaps = weather.seen + Counter({"full disk": alarms.pop("full disk", 0)})
        return Storm(stage.evidence(), daemon.kills, mishaps, list(alarms))


@dataclass
class Storm:
    evidence: evidence.Evidence
    kills: Counter
    mishaps: Counter
    errors: list

    def differences_from(self, calm):
        errors = {"errors": self.errors} if self.errors else {}
        return evidence.differences(calm, self.evidence) | errors
