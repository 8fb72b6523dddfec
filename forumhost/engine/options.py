"""The settings that every game has. A variant subclasses them to add keys or change defaults."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Literal
from zoneinfo import available_timezones

from msgspec import Meta

from forumhost.engine import schedule
from forumhost.errors import nearest
from forumhost.settings import Settings

Count = Annotated[int, Meta(ge=0)]
Days = bool | list[int]  # every day, no day, or just these


class Options(Settings, frozen=True, kw_only=True):
    setup: str | dict[str, Any] = ""  # a name, or the contents of the host's setup file
    cast: dict[str, str] = {}  # player to role, where the host fixes the deal
    flavour: dict[str, str] = {}  # by phase, as "day 1", and for "start" and "end"
    autostart: bool = False
    signups: Annotated[int, Meta(ge=0, le=200)] = 0  # the number of seats
    confirmation: str | None = None
    dead_chat: bool = False

    prod_after: str = ""
    replace_after: str = "24h"
    auto_replace: bool = False
    weekends: Literal["full", "half", "free"] = "half"
    post_minimum: Count = 0
    post_cap: Count = 0
    cap_lifted: str = "1h"

    timezone: str = "UTC"
    day: str = "48h"
    night: str = "24h"
    reminders: tuple[str, ...] = ("2h",)
    early_dawn: bool = False
    night_talk: bool = False
    daytalk: bool = True
    chat_links: dict[str, str] = {}
    flips: Literal["role", "team", "nothing"] = "role"
    decision_hours: Annotated[float, Meta(gt=0, le=1000)] = 12.0
    approve_results: bool = False

    voting: Literal["both", "majority", "plurality", "nominations"] = "both"
    majority_from_day: Count = 0
    tie: Literal["nobody", "random", "all", "first", "runoff"] = "nobody"
    runoff: str = "12h"
    no_elimination: Days = True
    no_elimination_at_half: bool = False
    self_votes: Days = True
    lock_votes_at: Count = 0  # votes are final once this few are alive
    vote_verbs: tuple[str, ...] = ()
    count_every: str = "6h"
    count_every_posts: Count = 50

    # With nominations, these three stages take the place of `day`.
    discussion: str = "12h"
    nominations: str = "24h"
    final_votes: str = "12h"
    threshold: Literal["half", "more than half"] = "half"  # of the living, to execute
    travellers: tuple[str, ...] = ()
    whispers: bool = True
    neighbour_words: Annotated[int, Meta(ge=0, le=500)] = 15

    def __post_init__(self) -> None:
        self.validate(schedule.check, "day", "night", "runoff")
        self.validate(schedule.check, "discussion", "nominations", "final_votes")
        self.validate(schedule.seconds, "count_every", "reminders")
        self.validate(schedule.seconds, "prod_after", "replace_after", "cap_lifted", "confirmation")
        self.validate(_check_zone, "timezone")
        if 0 < self.post_cap < self.post_minimum:
            raise ValueError("post_minimum is above post_cap")
        for chat, link in self.chat_links.items():
            if not link.startswith(("https://", "http://")):
                raise ValueError(f"chat_links.{chat}: a link starts with https://")

    @property
    def time_to_confirm(self) -> str:
        """Weeks can pass between signing up and the deal, so such a game asks by default."""
        return "48h" * bool(self.signups) if self.confirmation is None else self.confirmation

    def validate(self, check: Callable[[str], object], *keys: str) -> None:
        """Check each key's text, or list of texts. Empty text means "never", and passes."""
        for key in keys:
            value = getattr(self, key)
            try:
                for text in value if isinstance(value, tuple) else filter(None, [value]):
                    check(text)
            except ValueError as error:
                raise ValueError(f"{key}: {error}") from None


def allowed_on(days: Days, day: int) -> bool:
    return days if isinstance(days, bool) else day in days


@cache
def _check_zone(name: str) -> None:
    if name != "UTC" and name not in (zones := available_timezones()):
        raise ValueError(f"unknown time zone '{name}'; did you mean '{nearest(name, zones)}'?")
