"""Kills by day: the mastermind's gun, and a leading hunter's shot.

Each is a task, so that a host who approves results sees the death before the thread does.
"""

import math
from random import Random

from forumhost.engine import Seat, Task
from forumhost.engine.night import Death
from forumhost.variants.mastermind import deaths
from forumhost.variants.mastermind.roles import KILLERS, Extra
from forumhost.variants.mastermind.state import MindGame, Today, grant, living, sheet
from forumhost.variants.mastermind.votes import LYNCH
from forumhost.variants.mastermind.words import say

SHOT, EXECUTION = "shot", "execution"

BULLETS_PER_PLAYER = 0.12
HITS = 0.75
KILLS_A_HUMAN = 0.2


def load(game: MindGame, seat: Seat) -> None:
    grant(game, seat, Extra.GUNNER)
    sheet(game, seat).bullets = math.ceil(BULLETS_PER_PLAYER * len(living(game)))


def run_task(game: MindGame, task: Task) -> None:
    shooter, target = (game.seats[int(each)] for each in task.arguments[:2])
    if not target.alive:  # since the shot was held
        return
    if task.name == SHOT:
        _fire(game, shooter, target, game.random(f"shot {shooter.id} {task.arguments[2]}"))
    elif deaths.withstands(game, target):
        game.announce(say("answer.protected", player=target.name))
    else:
        deaths.slay(game, {target: Death(shooter, "shot")})


def _fire(game: MindGame, gunner: Seat, target: Seat, rng: Random) -> None:
    hits = rng.random() < HITS
    kills = hits and (target.role in KILLERS or rng.random() < KILLS_A_HUMAN)
    result = "killed" if kills else "wounded" if hits else "missed"
    report = say(f"shot.{result}", gunner=gunner.name, player=target.name)
    game.announce(report)
    game.record(report)
    if kills:
        deaths.slay(game, {target: Death(gunner, "shot")})
    elif hits:
        sheet(game, target).today.append(Today.WOUNDED)
        LYNCH.set_vote(game, target, None)
