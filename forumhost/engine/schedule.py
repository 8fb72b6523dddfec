"""Phase lengths as hosts write them: "48h", "1d 12h", "20:00" or "2d at 20:00"."""

import calendar
import math
import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
LONGEST = 366 * DAY

_UNITS = {"s": 1, "m": MINUTE, "h": HOUR, "d": DAY}
_AMOUNT = re.compile(
    r"(\d{1,9}(?:\.\d+)?) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?) ?"
)
_LOCAL_TIME = re.compile(r"(?:(\d{1,2}) ?d(?:ays?)? at )?([01]?\d|2[0-3]):([0-5]\d)")


@lru_cache(maxsize=256)
def seconds(length: str) -> float:
    tidy = " ".join(length.lower().split())
    total = sum(float(amount) * _UNITS[unit[0]] for amount, unit in _AMOUNT.findall(tidy))
    if _AMOUNT.sub("", tidy) or not 0 < total <= LONGEST:
        raise ValueError(f"'{length}' is not a length of time such as 48h, 90m or 1d 12h")
    return total


class LocalTime(NamedTuple):
    days: int
    clock: time


@lru_cache(maxsize=256)
def local_time(length: str) -> LocalTime | None:
    found = _LOCAL_TIME.fullmatch(" ".join(length.lower().split()))
    return LocalTime(int(found[1] or 1), time(int(found[2]), int(found[3]))) if found else None


def check(length: str) -> None:
    try:
        local_time(length) or seconds(length)
    except ValueError as error:
        raise ValueError(f"{error}, nor a time of day such as 20:00 or 2d at 20:00") from None


def deadline(length: str, start: float, zone: str, usual_start: str = "") -> float:
    """When a phase that opens at `start` ends.

    One that ends at a time of day can open late, so it skips to the next day rather than run for
    under half its usual length. `usual_start` is when the phase before it ends.
    """
    end = local_time(length)
    if end is None:
        return float(math.ceil((start + seconds(length)) / MINUTE) * MINUTE)
    usual = _seconds_between(local_time(usual_start) or end, end) or DAY
    return next_at(end.clock, start + (end.days - 1) * DAY + usual / 2, zone)


def next_at(clock: time, earliest: float, zone: str) -> float:
    """A time that daylight saving skips falls an hour later. One that it repeats counts once."""
    today = datetime.fromtimestamp(earliest, UTC).astimezone(ZoneInfo(zone)).date()
    dates = (today, today + timedelta(days=1))
    moments = (datetime.combine(date, clock, ZoneInfo(zone)).timestamp() for date in dates)
    return next(moment for moment in moments if moment >= earliest)


def counted(start: float, end: float, zone: str, weekend_rate: float) -> float:
    """The seconds from `start` to `end`, with each on a Saturday or Sunday worth the rate."""
    total = 0.0
    for since, until, rate in _days_from(start, zone, weekend_rate):
        total += (min(until, end) - since) * rate
        if until >= end:
            break
    return total


def when_counted(start: float, wanted: float, zone: str, weekend_rate: float) -> float:
    """The moment at which `counted` reaches `wanted`."""
    days = _days_from(start, zone, weekend_rate)
    since, until, rate = next(days)
    while wanted > (until - since) * rate:
        wanted -= (until - since) * rate
        since, until, rate = next(days)
    return since + wanted / rate if wanted > 0 else since


def _days_from(
    start: float, zone: str, weekend_rate: float
) -> Iterator[tuple[float, float, float]]:
    while True:
        today = datetime.fromtimestamp(start, ZoneInfo(zone)).date()
        midnight = end_of(today, zone)
        yield start, midnight, weekend_rate if today.weekday() >= calendar.SATURDAY else 1
        start = midnight


def end_of(day: date, zone: str) -> float:
    return datetime.combine(day + timedelta(days=1), time(), ZoneInfo(zone)).timestamp()


def _seconds_between(first: LocalTime, second: LocalTime) -> int:
    hours, minutes = second.clock.hour - first.clock.hour, second.clock.minute - first.clock.minute
    return (hours * HOUR + minutes * MINUTE) % DAY
