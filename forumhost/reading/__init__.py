"""Reads what people wrote: their own visible words, their votes and the names that they typed."""

from forumhost.reading.body import Body, find_votes, read_body
from forumhost.reading.roster import Certainty, Entry, Match, Roster
from forumhost.reading.visible import TooLarge
from forumhost.reading.votes import Intent

__all__ = [
    "Body",
    "Certainty",
    "Entry",
    "Intent",
    "Match",
    "Roster",
    "TooLarge",
    "find_votes",
    "read_body",
]
