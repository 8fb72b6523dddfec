"""The English that reading relies on, in lower case and without punctuation."""

import re

_WORD = re.compile(r"[^\W_]+")


def split(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("'", "").replace("’", "")) if text else []


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NO_ELIMINATION = _words(
    "nolynch nolynching noelim noelimination noeliminate noexecution noexecute noexe noexile "
    "nokill nohang nolim noyeet sleep abstain"
)
# These may as well be short for a player's name.
MAYBE_NO_ELIMINATION = _words("nl ne noone nobody none skip pass")

ONESELF = _words("me myself self")
PRONOUNS = ONESELF | _words(
    "you yourself him himself her herself them us it this that someone somebody anyone everyone"
)
NEGATIONS = _words("not no never but except anyone dont wont cant")
FILLERS = _words("for on against to vote unvote lynch eliminate")  # between the verb and the name
ALTERNATIVES = _words("or and")
SECOND_THOUGHTS = _words("no wait i mean meant actually rather")
COMMON = (
    PRONOUNS
    | NEGATIONS
    | (FILLERS - {"lynch"})
    | ALTERNATIVES
    | _words(
        "a an the i im he hes she shes they we my your his their our who what why how when if "
        "am is isnt are was were be has have had do does did will would can could should as at by "
        "in of off with from until since because cause so then now again also too just still "
        "already please all any one here there guy dude slot scum town mafia wolf name player lol "
        "yes ok"
    )
)

# After "vote", these make it a noun or an appeal: "vote count", "vote stays", "vote me".
TALK_AFTER = (PRONOUNS - {"myself", "self"}) | _words(
    "count counts counter tally history analysis log record tag tags stays stands remains change "
    "changes hopping parking patterns reasons reasoning now please already again accordingly wisely"
)
# So do these, if more words follow: "vote with me". Alone, each may be a name or initials.
TALK_OPENERS = TALK_AFTER | _words(
    "is isnt was has will would should can with in on or and if of from at as"
)
# After "unvote", these ask others to do it.
APPEALS = _words("me please pls everyone everybody guys")
# Before "vote", these make it reported, imagined or another action: "intent to vote", "his vote".
TALK_BEFORE = NEGATIONS | _words(
    "to a an the his her their your our that this would might may could should if who why you he "
    "she they intent fake pseudo mock spiritual symbolic theoretical prospective imaginary "
    "virtual vig proxy said says say example like last first previous current de up down"
)
# Before "vote", these say that the author is acting, but in no form that counts.
INTENTIONS = _words(
    "change changing switch switching move moving retract retracting remove removing withdraw "
    "withdrawing cancel will fos"
)
# Before "vote", these leave it a vote even with no colon: "ok I vote Bo". "b" is a broken tag.
LEAD_INS = _words("b i ill so ok okay and then now fine anyway confirm hammer omgus random re")
