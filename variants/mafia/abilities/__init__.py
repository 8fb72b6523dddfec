"""Every ability that a role can have, by its name in a setup. Its `name` here is its command."""

from collections.abc import Sequence
from typing import NamedTuple

from forumhost.engine import night
from forumhost.variants.mafia.abilities import absences, contacts, inquiries, marks
from forumhost.variants.mafia.definitions import OWN_KILL, Feature, Side


class Kind(NamedTuple):
    ability: night.Ability
    targets: int = 1
    aliases: Sequence[str] = ()
    by_day: bool = False  # and at once, so that `ability` gives only its name


ASK = "ask the host"
GIVE = "give an item"
RECRUIT = "recruit"
REDIRECT = "redirect"
SILENCE = "silence"
STEAL = "steal a vote"
UNGIVABLE = (ASK, GIVE, RECRUIT)

KINDS = {
    "kill": Kind(night.Kill(), aliases=["shoot"]),
    "protect": Kind(night.Protect(), aliases=["heal"]),
    "block": Kind(night.Block(), aliases=["roleblock"]),
    "jail": Kind(night.Jail(), aliases=["jailkeep"]),
    "investigate alignment": Kind(inquiries.CheckAlignment(), aliases=["investigate"]),
    "investigate role": Kind(inquiries.CheckRole(), aliases=["check", "investigate", "rolecop"]),
    "track": Kind(night.Track()),
    "watch": Kind(night.Watch()),
    "detect motion": Kind(night.DetectMotion()),
    REDIRECT: Kind(night.Redirect(), targets=2),
    "swap": Kind(night.Swap(), targets=2),
    "hide": Kind(absences.Hide(), aliases=["hide behind"]),
    "commute": Kind(absences.Absence("commute"), targets=0),
    "bodyguard": Kind(night.Bodyguard(), aliases=["bodyguard", "protect"]),
    "poison": Kind(marks.Poison()),
    RECRUIT: Kind(contacts.Recruit()),
    GIVE: Kind(contacts.Give()),
    "neighbourise": Kind(contacts.Neighbourise(), aliases=["neighborize", "neighbourize"]),
    "reveal": Kind(contacts.Reveal(), aliases=["reveal to", "visit"]),
    SILENCE: Kind(marks.Silence()),
    STEAL: Kind(marks.StealVote()),
    "day kill": Kind(night.Kill("shoot"), aliases=["daykill"], by_day=True),
    ASK: Kind(inquiries.AskTheHost()),
}


def command_for(feature: Feature, side: Side) -> str:
    command = feature.command or KINDS[feature.use].ability.name
    return OWN_KILL if command == "kill" and side is Side.MAFIA else command
