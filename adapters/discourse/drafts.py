"""Fits a draft to Discourse's rules for bodies and titles, and hides its mark."""

import re

from forumhost.adapters.discourse.wire import SiteSettings
from forumhost.forum import Draft

MARK_ROOM = 100
TITLE_DISTINCT_BYTES = 10
_FILLER = " (game thread)"
_PADDING = "<span></span>"  # shows nothing, yet counts towards the minimum, as a comment does not
_EMOJI = re.compile("[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]\ufe0f?|:[\\w+-]+:")


def body(draft: Draft, settings: SiteSettings, attempt: int = 0) -> str:
    """The mark also makes each body unique, varied and not all capitals, as Discourse demands."""
    shortest = max(
        settings.min_post_length,
        settings.min_first_post_length,
        settings.min_personal_message_post_length,
    )
    text = draft.text.strip()
    while len(text) < shortest:
        text += _PADDING
    return f"{text}\n\n<!-- forumhost {draft.mark} {attempt} -->"


def has_mark(raw: object, mark: str) -> bool:
    return f"<!-- forumhost {mark} " in str(raw)


def topic_title(subject: str, settings: SiteSettings, suffix: str = "") -> str:
    title = _tidy(subject)[: settings.max_topic_title_length - len(suffix + _FILLER)] + suffix
    while (
        len(title) < settings.min_topic_title_length
        or len(set(title.encode())) < TITLE_DISTINCT_BYTES
    ):
        title += _FILLER
    return title.strip()


def pm_title(subject: str, settings: SiteSettings) -> str:
    title = _tidy(subject)[: settings.max_topic_title_length]
    while len(title) < settings.min_personal_message_title_length:
        title += " (message)"
    return title.strip()


def _tidy(subject: str) -> str:
    """One line with one emoji at most, less what Discourse would trim before measuring it."""
    first = _EMOJI.search(subject)
    if first:
        rest = _EMOJI.sub(lambda emoji: emoji[0][1:] * emoji[0].isascii(), subject[first.end() :])
        subject = subject[: first.end()] + rest
    return re.sub(r"([!?])\1+", r"\1", " ".join(subject.split())).rstrip(". ")
