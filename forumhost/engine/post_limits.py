"""A day's least and most posts. A breach is reported, and the post still counts."""

from forumhost.engine import schedule, timer
from forumhost.engine.events import Citation
from forumhost.engine.game import AnyGame
from forumhost.engine.state import Seat
from forumhost.engine.words import say
from forumhost.text import Doc, listed


def count_post(game: AnyGame, seat: Seat, post: Citation) -> Doc:
    """Returns a private notice for its author."""
    if game.phase.kind != "day":
        return []
    seat.activity.posts_today += 1
    posts, cap = seat.activity.posts_today, game.options.post_cap
    if not cap or posts < cap or _cap_is_lifted(game):
        return []
    if posts == cap:
        return [say("posts.at_cap", cap=cap)]
    breach = say("posts.over_cap", player=seat.name, posts=posts, cap=cap, post=post.link)
    game.mention_to_hosts(breach, slot=f"cap {seat.id}")
    return [breach]


def _cap_is_lifted(game: AnyGame) -> bool:
    left, last = timer.time_left(game), game.options.cap_lifted
    return bool(last) and left is not None and left <= schedule.seconds(last)


def remind(game: AnyGame) -> None:
    for seat in _short_of_posts(game):
        posts, least = seat.activity.posts_today, game.options.post_minimum
        game.write_to(seat.users, say("posts.too_few", posts=posts, least=least))


def turn_phase(game: AnyGame) -> None:
    """Call it while `game.phase` is still the one that has ended."""
    if short := _short_of_posts(game):
        players = listed(f"{seat.name} ({seat.activity.posts_today})" for seat in short)
        least = game.options.post_minimum
        game.tell_hosts(say("posts.missed", phase=str(game.phase), least=least, players=players))
    for seat in game.seats:
        seat.activity.posts_today = 0
        seat.activity.excused = seat.activity.away_until is not None


def _short_of_posts(game: AnyGame) -> list[Seat]:
    least = game.options.post_minimum
    if not least or game.phase.kind != "day":
        return []
    bound = (seat for seat in game.shown_living if game.variant.must_post(game, seat))
    return [
        seat for seat in bound if seat.activity.posts_today < least and not seat.activity.excused
    ]
