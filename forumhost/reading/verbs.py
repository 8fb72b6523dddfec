"""Finds each word for "vote" in a post, and judges from its setting whether it casts one."""

import re
from enum import Enum, auto
from functools import lru_cache

from forumhost.reading import words
from forumhost.reading.visible import BOLD, CODE, PLAIN, REACH, TAG, TooLarge, Visible

MAX_VOTES = 200  # in one post, with its unvotes and failed attempts
CLOSER = re.compile(r"[\[{<\]][/\\]|\[b/|/b\]|\[$")  # the start of a closing tag, however broken
# Finds in lower-case text each "vote" that is more than a word in the middle of a sentence.
PROMISING = re.compile(r"vote(?:\s*[:：\]]|(?<![a-z] vote)(?<![a-z] unvote)(?![a-z])|(?<=#vote))")

_MISSPELT = (
    r"v[a-z]ote|vo[a-z]te|v\wte|vo[a-z]e|vtoe|voet|veot|ovte|vot|vte|[bcf]ote|v+o+t+e+|v o t e"
)
_UN = "u[nm]-?|un |(?:uni|nu|in|u)(?=vote)"
# Not ours, but a player who is used to them believes that they have voted.
_FOREIGN = "(?:lynch|hammer|eliminate)(?=:)|no[ -]?(?:lynch|elim|elimination)|abstain"
_BRACKET = re.compile(r"\[")
_SLASH_V = re.compile("/v ")
_STYLED = re.compile(f"[^{PLAIN}]+")
_AFFIX = 12  # how far a verb can reach beyond a hint
_COLONS = (":", "：", ";", "=")
_QUOTATION_MARKS = ('"', "“", "'", "‘")
_CLAUSE_END = re.compile(r"[.,;:!?)\]…–—-]")


class Standing(Enum):
    TALK = auto()
    UNMARKED = auto()  # meant as a vote, but in no form that counts
    TENTATIVE = auto()  # a vote if it names someone
    FIRM = auto()


@lru_cache(maxsize=64)
def _pattern(own_verbs: tuple[str, ...]) -> re.Pattern[str]:
    own = [r"\s+".join(map(re.escape, verb.split())) for verb in own_verbs if verb.strip()]
    known = "|".join([*sorted(own, key=len, reverse=True), "vote"])
    capital = r"(?-i:(?<=[a-z0-9])(?=[UV]))"  # where two bold phrases touch: "UnvoteVote"
    return re.compile(
        rf"(?:(?<![^\W_])|{capital}|(?<=unvote))"
        rf"(?:(?P<un>{_UN})|(?P<prefix>[a-z]{{2,8}}?(?!{capital})(?=vote:)|re-?))?"
        rf"(?:{known}|(?P<misspelt>{_MISSPELT})|(?P<tense>voting|voted)|(?P<foreign>{_FOREIGN})"
        rf"|(?:(?<=\[)|(?<=\[/)|(?<=/)(?=v ))(?P<short>v|uv|unv))"
        rf"(?:(?![^\W_]|['’]s)|(?=vote)|(?P<joined>(?-i:(?<=ote)(?=[A-Z]))))",
        re.IGNORECASE,
    )


def verbs_in(page: Visible, own_verbs: tuple[str, ...]) -> list["Verb"]:
    found: list[Verb] = []
    pattern = _pattern(own_verbs)
    for start, end in [(0, len(page.text))] if own_verbs else _stretches(page):
        for match in pattern.finditer(page.text, start, end):
            if match.end() == end < len(page.text):
                break  # the end of the stretch has cut a longer word short
            verb = Verb(page, match, found[-1] if found else None)
            if verb.standing is not Standing.TALK:
                found.append(verb)
            if len(found) > MAX_VOTES:
                raise TooLarge(f"it has over {MAX_VOTES} votes")
    return found


def _stretches(page: Visible) -> list[list[int]]:
    """The parts of the text that could hold a verb, as the full pattern is slow over prose."""
    text = page.text.replace("İ", "I").lower()  # the one letter that lower() makes longer
    hints = [hint for sign in (PROMISING, _BRACKET, _SLASH_V) for hint in sign.finditer(text)]
    hints += _STYLED.finditer(page.styles)
    stretches: list[list[int]] = []
    for start, end in sorted(map(re.Match.span, hints)):
        if stretches and start - _AFFIX <= stretches[-1][1]:
            stretches[-1][1] = max(stretches[-1][1], end + _AFFIX)
        else:
            stretches.append([start - _AFFIX, end + _AFFIX])
    return stretches


class Verb:
    """One word for "vote" or "unvote", with what stands around it on its line."""

    def __init__(self, page: Visible, match: re.Match[str], previous: "Verb | None") -> None:
        self._page, self._match = page, match
        start, end = self.start, self.end = match.span()
        self.before = page.text[max(0, start - REACH) : start].rpartition("\n")[2]
        self.after = page.text[end : end + REACH].partition("\n")[0]
        self.style = max(page.styles[start:end])
        self.unvotes = bool(match["un"]) or (match["short"] or "").lower().startswith("u")
        self.has_colon = self.after.lstrip().startswith(_COLONS)
        # A colon, a tag or a command's mark shows that this is no ordinary use of the word.
        self.is_explicit = (
            self.has_colon or self.style == TAG or self.before.endswith(("[", "#", "/", "!"))
        )
        self.is_closer = self.before.endswith(("[/", "[\\", "{/", "]/", "[ /"))
        self.opens_tag = self.before.endswith("[") and self.after.startswith("]")
        self._ends_earlier_vote = previous and previous._is_open_at(start)
        is_near = previous and previous.end >= start - len(self.before)
        self.previous = previous if is_near else None  # the verb before it on its line
        self.standing: Standing = self._standing()

    def _is_open_at(self, place: int) -> bool:
        """Whether its closing tag or its name may yet come there, on this line or below."""
        lacks_name = not (self.unvotes or words.split(self.after))
        return place - self.end <= REACH and (self.opens_tag or lacks_name)

    def _standing(self) -> Standing:
        if self.style == CODE or (self._match["prefix"] or "").lower() in words.TALK_BEFORE:
            return Standing.TALK
        if self.is_closer:
            return self._as_closer()
        if self._match["foreign"] or (self._match["joined"] is not None and not self.unvotes):
            return self._as_lookalike()
        if self.before.endswith("["):
            return self._in_brackets()
        if self.style == TAG and self._page.styles[self.start - 1] != TAG:
            return Standing.FIRM
        if self.before.endswith(_QUOTATION_MARKS):
            return Standing.TALK
        if self._match["misspelt"] or self._match["tense"]:
            return self._in_odd_form()
        previous = self.previous
        if previous and previous.style == self.style and not words.split(self._since(previous)):
            return previous.standing  # "VOTE: vote Bo"
        return self._in_plain_text() if self.style == PLAIN else self._in_bold()

    def _as_closer(self) -> Standing:
        said = words.split(self.before)
        if self._ends_earlier_vote or (self.previous and not self.previous.unvotes):
            return Standing.TALK
        if not said and CLOSER.search(self.after):
            return Standing.FIRM  # "[/vote]Bo[/vote]"
        is_stray = not self.previous and (said or self.unvotes) and len(said) <= 4
        return Standing.UNMARKED if is_stray else Standing.TALK

    def _as_lookalike(self) -> Standing:
        """A line such as "Lynch: Bo", "No lynch" or "VoteBo" may as well be a heading or a name."""
        is_marked = self.style != PLAIN or self.before.endswith("#")
        most_words = 0 if self._match["foreign"] and not self.has_colon else 3
        is_line = not words.split(self.before) and len(words.split(self.after)) <= most_words
        is_attempt = is_marked and is_line and not self._ends_earlier_vote
        return Standing.UNMARKED if is_attempt else Standing.TALK

    def _in_brackets(self) -> Standing:
        if CLOSER.search(self.after):
            return Standing.FIRM
        is_tag = self.after.startswith("]")
        if self._match["misspelt"] or self._match["tense"] or self._match["short"]:
            is_firm = self._match["short"] and "[v]" in self.after.lower()
            if not is_tag:
                return Standing.TALK
            return Standing.FIRM if is_firm else Standing.TENTATIVE
        opens_clause = not _last_clause(self.before[:-1])
        if is_tag or self.has_colon:
            return Standing.FIRM if opens_clause else Standing.TENTATIVE
        return Standing.TENTATIVE if opens_clause else Standing.TALK

    def _in_odd_form(self) -> Standing:
        if self.style == PLAIN or self._lead(self._phrase()):
            return Standing.TALK
        return Standing.FIRM if self._match["misspelt"] and self.has_colon else Standing.TENTATIVE

    def _in_plain_text(self) -> Standing:
        text = self.before.rstrip("#/! ")
        mark = self.before[len(text) :]
        is_led_in = words.LEAD_INS.issuperset(self._lead(text))
        if mark.rstrip().endswith("##"):
            return Standing.TALK if text.endswith(_QUOTATION_MARKS) else Standing.FIRM
        if mark.endswith(("#", "/", "!")) and (not text or mark.startswith(" ")):
            return Standing.FIRM if is_led_in else Standing.UNMARKED
        return self._unadorned() if is_led_in else Standing.TALK

    def _unadorned(self) -> Standing:
        """A verb with no bold or mark of its own, at the start of a clause."""
        name = self.end + len(self.after) - len(self.after.lstrip(": "))
        opens_line = not words.split(self.before)
        if self._page.styles[name : name + 1] == BOLD:
            return Standing.FIRM if self.has_colon or opens_line else Standing.UNMARKED
        if CLOSER.search(self.after[:50]):
            is_tag = self.has_colon or self.after.startswith("]")
            return Standing.FIRM if is_tag else Standing.TENTATIVE
        said = words.split(self.after)
        if self.after.lstrip().startswith(":"):
            return Standing.UNMARKED if said or opens_line else Standing.TALK
        is_brief = (said or self.unvotes) and len(said) <= 2 and "?" not in self.after
        stands_alone = opens_line or (self.previous and self.previous.unvotes)
        return Standing.UNMARKED if is_brief and stands_alone else Standing.TALK

    def _in_bold(self) -> Standing:
        phrase = self._phrase()
        lead = self._lead(phrase)
        if not words.TALK_BEFORE.isdisjoint(lead):
            return Standing.TALK
        if self.has_colon:
            return Standing.FIRM if len(lead) <= 2 else Standing.TENTATIVE
        if not words.LEAD_INS.issuperset(lead):
            return Standing.TALK if words.INTENTIONS.isdisjoint(lead) else Standing.UNMARKED
        is_first = not words.split(phrase) or (self.previous and self.previous.unvotes)
        return Standing.FIRM if is_first else Standing.TENTATIVE

    def _phrase(self) -> str:
        """What comes before the verb in its own bold."""
        styles = self._page.styles[self.start - len(self.before) : self.start]
        return self.before[len(styles.rstrip(self.style)) :]

    def _since(self, previous: "Verb") -> str:
        return self._page.text[previous.end : self.start]

    def _lead(self, text: str) -> list[str]:
        """The words of the verb's clause at the end of `text`, less an unvote and its name."""
        previous = self.previous
        if previous and previous.unvotes:
            between = _last_clause(self._since(previous))
            if len(between) <= 3 and words.TALK_BEFORE.isdisjoint(between[-1:]):
                return []
        return _last_clause(text)


def _last_clause(text: str) -> list[str]:
    return words.split(_CLAUSE_END.split(text)[-1]) if text else []
