"""What an account may do on a forum with default limits, and what to ask its admin for."""

from collections.abc import Iterator

from forumhost.adapters.discourse.account import DiscourseAccount
from forumhost.adapters.discourse.drafts import MARK_ROOM
from forumhost.adapters.discourse.wire import Me, SiteSettings
from forumhost.forum import Finding, Limits

USER_KEY_REQUESTS_PER_DAY = 2880
NEW_PMS_PER_DAY = 20
EDITS_PER_DAY = [30, 30, 45, 60, 90]  # by trust level


def limits(account: DiscourseAccount, me: Me, settings: SiteSettings) -> Limits:
    longest = settings.max_post_length - MARK_ROOM
    requests = USER_KEY_REQUESTS_PER_DAY if account.user_key else None
    if me.is_staff:
        return Limits(max_characters=longest, requests_per_day=requests, has_lock_timer=True)
    return Limits(
        max_characters=longest,
        requests_per_day=requests,
        seconds_between_writes=30 if me.is_new else 5,
        has_lock_timer=me.locks_anywhere,
        edits_per_day=EDITS_PER_DAY[me.trust_level],
        new_conversations_per_day=NEW_PMS_PER_DAY,
    )


def findings(account: DiscourseAccount, me: Me) -> Iterator[Finding]:
    name = me.username
    if me.is_new:
        yield Finding(
            False,
            f"{name} has trust level 0: it cannot send PMs, and a first post could get it silenced",
            f"raise {name} to trust level 2",
            fatal=True,
        )
        return
    standing = "is staff" if me.is_staff else f"has trust level {me.trust_level}"
    yield Finding(True, f"{name} {standing}")
    yield from _rights(me)
    if me.ignored_users:
        ignored = ", ".join(me.ignored_users)
        yield Finding(
            False,
            f"{name} ignores {ignored}, whose votes it cannot see; "
            "empty that list under Preferences, Users",
            fatal=True,
        )
    if not me.is_staff:
        yield Finding(
            True,
            f"by default it may open {NEW_PMS_PER_DAY} PMs a day, one every 15 s: "
            "a game needs one for each player, host and chat",
            "for larger games, raise 'max personal messages per day'",
        )
    if account.user_key:
        yield Finding(
            True,
            f"by default a user key allows {USER_KEY_REQUESTS_PER_DAY:,} requests a day, "
            "so answers can take a minute or two",
            f"for quicker answers, an API key for the single user {name}",
        )


def _rights(me: Me) -> Iterator[Finding]:
    name = me.username
    if me.can_send_private_messages:
        yield Finding(True, "it may send PMs")
    else:
        ask = f"add {name} to one of the 'personal message enabled groups'"
        yield Finding(False, "it may not send PMs", ask, fatal=True)
    if not me.can_create_topic:
        ask = f"let {name} create topics in the games' category"
        yield Finding(False, "it may not open topics, so a host must open each game's", ask)
    if me.locks_anywhere:
        yield Finding(True, "it may close and open topics")
    else:
        yield Finding(
            False,
            "it cannot close topics, unless it moderates their category; late votes are ignored",
            f"make {name} a moderator of the games' category, or give it trust level 4",
        )
    if me.trust_level < 2 and not me.is_staff:
        yield Finding(
            False,
            "until a day after its first post it may write as few as 10 replies, those in PMs "
            "included, which would stall a game; post once from it a day ahead",
            f"raise {name} to trust level 2",
        )
        yield Finding(
            False,
            "it can edit a post for one day only, and cannot remove a replaced player from a PM",
            f"raise {name} to trust level 2",
        )
