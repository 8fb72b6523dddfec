"""The gun, which the mastermind may give away once."""

import math

from forumhost.engine import Seat
from forumhost.engine.night import Death
from forumhost.variants.mastermind import deaths
from forumhost.variants.mastermind.roles import KILLERS, Extra
from forumhost.variants.mastermind.state import MindGame, Today, grant, living, sheet
from forumhost.variants.mastermind.votes import LYNCH
from forumhost.variants.mastermind.words import say

BULLETS_PER_PLAYER = 0.12
HITS = 0.75
KILLS_A_HUMAN = 0.2


def load(game: MindGame, seat: Seat) -> None:
    grant(game, seat, Extra.GUNNER)
    sheet(game, seat).bullets = math.ceil(BULLETS_PER_PLAYER * len(living(game)))


def fire(game: MindGame, gunner: Seat, target: Seat) -> None:
    own = sheet(game, gunner)
    own.bullets -= 1
    rng = game.random(f"shot {gunner.id} {own.bullets}")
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
