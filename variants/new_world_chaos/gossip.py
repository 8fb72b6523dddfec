"""What it is to "learn something about" a player."""

from forumhost.engine import Seat
from forumhost.engine.square import circle
from forumhost.markup import plain
from forumhost.text import Inline
from forumhost.variants.new_world_chaos import storyteller
from forumhost.variants.new_world_chaos.character import (
    RESIDENT_KINDS,
    Act,
    Kind,
    characters,
    title,
)
from forumhost.variants.new_world_chaos.registration import (
    described,
    is_immune,
    kinds_of,
    registers_as,
)
from forumhost.variants.new_world_chaos.state import EVIL, say


def something_about(act: Act, seat: Seat, is_sound: bool) -> str:
    """A clue that narrows things down without solving the game. It never names its subject."""
    game = act.game
    is_true = is_sound and not is_immune(game, seat)
    rng = game.random(f"gossip {act.seat.id} {seat.id}")
    own, kinds = registers_as(game, seat), kinds_of(game, seat)
    strangers = rng.sample([name for name in characters(*RESIDENT_KINDS) if name not in own], 3)
    trio = sorted([own[0], *strangers[:2]] if is_true else strangers)
    other_kinds = [kind for kind in RESIDENT_KINDS if kind not in kinds]
    not_a: Kind = rng.choice(other_kinds) if is_true else kinds[0]
    has_evil_neighbour = any(other.team == EVIL for other in circle.neighbours(game, seat))
    clues: list[Inline] = [
        say("gossip.one_of", first=title(trio[0]), second=title(trio[1]), third=title(trio[2])),
        say("gossip.not_a", kind=title(not_a)),
        say("gossip.evil_beside" if has_evil_neighbour == is_true else "gossip.good_beside"),
    ]
    options = [plain(clue) for clue in clues]
    key = "ask.gossip_true" if is_true else "ask.gossip_arbitrary"
    question = act.headed(say(key, player=seat.name, truth=described(seat)))
    return storyteller.ask(game, question, options, rng.choice(options), free_text=True)
