"""Each way to win. It may need the Storyteller, so it is settled in tasks and kept in the state."""

from forumhost.engine import Outcome
from forumhost.variants.new_world_chaos import storyteller
from forumhost.variants.new_world_chaos.character import Kind, has_working, kind_of, residents
from forumhost.variants.new_world_chaos.registration import demons, exposed
from forumhost.variants.new_world_chaos.state import EVIL, GOOD, Chaos, say


def call_for_judgement(game: Chaos) -> None:
    """After a change that no task made."""
    if all(task.name != "judge" for task in game.state.tasks):
        game.defer("judge")


def judge(game: Chaos) -> None:
    """Where both teams would win at once, Good does."""
    victories = [*game.data.victories, *_by_numbers(game)]
    if not victories:
        return
    team, reason = min(victories, key=lambda victory: victory[0] != GOOD)
    if team == EVIL and reason not in ("bomb", "football"):
        _convert(game)
    departed = game.state.square.departed
    winners = [seat.id for seat in game.seats if seat.team == team and seat.id not in departed]
    game.data.outcome = Outcome([team], winners, say(f"win.{reason}", team=team.capitalize()))


def _by_numbers(game: Chaos) -> list[tuple[str, str]]:
    if (fiends := demons(game)) and not any(seat.alive for seat in fiends):
        return [(GOOD, "demon_dead")]
    counted = exposed(game, (seat for seat in residents(game) if seat.alive))
    if any(has_working(game, seat, "comintern") for seat in counted):
        return [] if any(seat.team == GOOD for seat in counted) else [(EVIL, "no_good")]
    if len(counted) <= 2:
        return [(EVIL, "two_alive")]
    # The Defector believes that they are Good, and so may yet nominate the Demon.
    is_hopeless = all(s.team == EVIL and s.id != game.data.defector for s in game.living)
    if is_hopeless and not (game.data.victories or game.data.plays_on):
        if storyteller.confirm(game, say("ask.hopeless"), True):
            return [(EVIL, "hopeless")]
        game.data.plays_on = True
    return []


def _convert(game: Chaos) -> None:
    if not any(has_working(game, seat, "kabal") and seat.team == EVIL for seat in game.seats):
        return
    outsiders = [s for s in game.seats if kind_of(s) is Kind.OUTSIDER and s.team == GOOD]
    if convert := storyteller.pick_or_nobody(game, say("ask.kabal"), outsiders, None):
        convert.team = EVIL
        game.record(say("act.converted", player=convert.name))
