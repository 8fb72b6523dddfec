"""Prods for silent players, and the absences that excuse them.

Silence is measured on a clock of its own, which runs only while a day is open.
"""

import calendar
import math
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from forumhost.engine import schedule, seating, timer
from forumhost.engine.commands import AnyCall, Command, Where
from forumhost.engine.game import AnyGame
from forumhost.engine.params import Length, Missing, Refusal, Words
from forumhost.engine.state import Seat
from forumhost.engine.words import say
from forumhost.text import Doc

LONGEST_ABSENCE_DAYS = 14
_WEEKEND_RATES = {"full": 1.0, "half": 0.5, "free": 0.0}


def _clock_runs(game: AnyGame) -> bool:
    is_day = game.phase.kind == "day" and timer.is_open(game) and not game.state.catching_up
    return bool(game.options.prod_after) and is_day and game.variant.thread_is_open(game)


def pass_time(game: AnyGame, until: float) -> None:
    state, options = game.state, game.options
    if options.prod_after and until > state.time and _clock_runs(game):
        rate = _WEEKEND_RATES[options.weekends]
        state.talk_clock += schedule.counted(state.time, until, options.timezone, rate)
        _excuse_those_who_may_not_post(game)


def _excuse_those_who_may_not_post(game: AnyGame) -> None:
    """Or they would be prodded the moment that they are revived, or free to speak."""
    for seat in game.seats:
        if not (seat.shown_alive and game.variant.must_post(game, seat)):
            forgive(game, seat)


def forgive(game: AnyGame, seat: Seat) -> None:
    seat.activity.heard, seat.activity.warnings = game.state.talk_clock, 0


def _grace_left(game: AnyGame) -> Iterator[tuple[Seat, float]]:
    """For each seat that can be warned, the seconds of silence until it is."""
    for seat in game.shown_living if _clock_runs(game) else ():
        activity, options = seat.activity, game.options
        allowed = (options.prod_after, options.replace_after, "")[activity.warnings]
        if allowed and activity.away_until is None and game.variant.must_post(game, seat):
            yield seat, activity.heard + schedule.seconds(allowed) - game.state.talk_clock


def moments(game: AnyGame) -> list[float | None]:
    state, options = game.state, game.options
    due: list[float | None] = [until for seat in state.seats if (until := seat.activity.away_until)]
    if options.prod_after and (waits := [left for _, left in _grace_left(game)]):
        rate = _WEEKEND_RATES[options.weekends]
        due.append(math.ceil(schedule.when_counted(state.time, min(waits), options.timezone, rate)))
    return due


def handle_overdue(game: AnyGame) -> None:
    for seat in game.seats:
        if seat.activity.away_until is not None and seat.activity.away_until <= game.state.time:
            _end_absence(game, seat)
    for seat, left in list(_grace_left(game)):
        if left >= 1:  # under a second is rounding
            continue
        seat.activity.warnings += 1
        seat.activity.heard = game.state.talk_clock
        if seat.activity.warnings == 1:
            prod(game, seat)
        else:
            seating.seek_substitute(game, seat, say("prod.unanswered", player=seat.name))


def prod(game: AnyGame, seat: Seat) -> None:
    seat.activity.prods += 1
    game.write_to(seat.users, say("prod.player", game=game.state.title))
    game.tell_hosts(say("prod.sent", player=seat.name, prods=seat.activity.prods))


def commands(is_away: bool) -> Iterator[Command]:
    when = [Words(2000, "LENGTH")]
    yield Command(
        "away", say("help.away"), _go_away, when, Where.ANYWHERE, aliases=["vla"], needs_slash=True
    )
    if is_away:
        yield Command("return", say("help.return"), _return, (), Where.ANYWHERE, aliases=["back"])


def _go_away(call: AnyCall, when: str) -> Doc:
    game, seat = call.game, call.seat
    until = _end_of_absence(call, when)
    if not 0 < until - game.state.time <= LONGEST_ABSENCE_DAYS * schedule.DAY:
        raise Refusal(say("away.too_long", days=LONGEST_ABSENCE_DAYS))
    seat.activity.away_until, seat.activity.excused = until, True
    notice = say("away.noted", player=seat.name, until=game.moment(until))
    game.mention_to_hosts(notice, slot=f"away {seat.id}")
    return [notice]


def _end_of_absence(call: AnyCall, when: str) -> float:
    """A length, a weekday or a date. A day that is named is away to its end."""
    now, zone = call.game.state.time, call.game.options.timezone
    with suppress(Missing):
        return now + float(Length().read(call.game, call.said, when).value)
    today = datetime.fromtimestamp(now, ZoneInfo(zone)).date()
    week = (today + timedelta(days=days) for days in range(1, 8))
    named = {calendar.day_name[day.weekday()].lower(): day for day in week}
    named |= {"today": today, "tomorrow": today + timedelta(days=1), "weekend": named["sunday"]}
    for word in reversed([word.strip(".,!") for word in when.lower().split()[:5]]):
        with suppress(ValueError, OverflowError):
            return schedule.end_of(named.get(word) or date.fromisoformat(word), zone)
    raise Refusal(say("away.how_long"))


def _return(call: AnyCall) -> Doc:
    _end_absence(call.game, call.seat)
    return [say("away.over")]


def _end_absence(game: AnyGame, seat: Seat) -> None:
    seat.activity.away_until = None
    forgive(game, seat)
