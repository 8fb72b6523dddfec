"""How well some typed letters fit one name, from 0 to 100."""

import re
from functools import lru_cache
from itertools import accumulate

from anyascii import anyascii
from msgspec import Struct
from rapidfuzz.distance import OSA, LCSseq, Prefix

EXACT = 100
WHOLE_WORD = 94
PREFIX = 90  # this and above can be sure
INITIALS = 84
STRONG = 76  # a short name, or a light typo
GOOD = 70  # this and above is more than a resemblance
FAINT = 50  # this and above can be a guess

_NOT_ALPHANUMERIC = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_REPEATS = re.compile(r"(.)\1+")
_LOOKALIKES = str.maketrans("013459lycz", "oieasgiiks")  # to the eye or to the ear
_PET_ENDING = re.compile("(?:ie|e?y|s|ster|kins)$")
_SYMBOLS = str.maketrans("|$", "ls")
_DIGITS = "0123456789"
_NUMBERS = "zero one two three four five six seven eight nine"
_NUMERALS = dict(zip(_NUMBERS.split(), _DIGITS, strict=True))
_MINOR = frozenset({"the", "of", "a", "in", "on", "and", "x", "xx"})


def fold(text: str) -> str:
    """A name without its case, accents, script, spacing or punctuation, if that leaves any."""
    plain = (text if text.isascii() else anyascii(text)).lower()
    return plain.encode().translate(None, _NOT_ALPHANUMERIC).decode() or text.strip()


class Spelling(Struct, frozen=True):
    whole: str
    stem: str  # without a trailing number
    parts: tuple[str, ...]
    starts: tuple[int, ...]  # of the parts, and then the end
    initials: frozenset[str]
    is_capitals: bool
    has_spaces: bool
    outline: str  # what stays the same through doubled letters and lookalikes


@lru_cache(maxsize=4096)
def spelling(text: str) -> Spelling:
    whole = fold(text)
    parts = tuple(part.lower() for part in _PART.findall(anyascii(text)))
    stem = whole.rstrip(_DIGITS) or whole
    wordy = [part for part in parts if not part.isdigit()]
    major = [part for part in wordy if part not in _MINOR]
    initials = {
        "".join(part[0] for part in chosen) + number
        for chosen in (wordy, major, [_NUMERALS.get(part, part) for part in wordy])
        for number in ("", whole[len(stem) :])
        if len(chosen) > 1
    }
    starts = tuple(accumulate(map(len, parts), initial=0))
    lettered = fold(text.translate(_SYMBOLS)).rstrip(_DIGITS) or whole
    outline = _REPEATS.sub(r"\1", lettered.translate(_LOOKALIKES))
    return Spelling(
        whole, stem, parts, starts, frozenset(initials), text.isupper(), " " in text, outline
    )


def likeness(typed: Spelling, name: Spelling) -> float:
    text = typed.whole
    if text == name.whole:
        return EXACT
    if text in name.whole and (score := _as_part(typed, name)):
        return max(score, INITIALS * (text in name.initials))
    if text in name.initials:
        return INITIALS
    if typed.outline == name.outline and len(typed.stem) > 2:
        return 86
    if _is_rearranged(typed, name):
        return 60
    shared = LCSseq.similarity(text, name.whole)
    if shared < 2 or shared < min(3, len(text) - 1):
        return 0
    return max(
        _as_typo(typed, name),
        _as_abbreviation(typed, name) if shared == len(text) else 0,
        _as_wordplay(typed, name),
    )


def _is_rearranged(typed: Spelling, name: Spelling) -> bool:
    """Written backwards, or spelt out where the name is itself initials."""
    is_backwards = len(typed.whole) > 4 and typed.whole[::-1] in name.whole
    return is_backwards or (len(name.stem) > 2 and name.stem in typed.initials)


def _as_part(typed: Spelling, name: Spelling) -> float:
    text = typed.whole
    starts = [start for start in name.starts if name.whole.startswith(text, start)]
    is_whole = any(start + len(text) in name.starts for start in starts)
    if len(text) < 3 or text.isdigit():
        if len(text) == 1:
            return 0
        if is_whole:
            return STRONG
        if 0 in starts:
            return 54 if typed.is_capitals else 68  # two capitals are more often initials
        return 52 if name.stem.endswith(text) else 0
    if is_whole:
        return WHOLE_WORD
    if starts:
        return PREFIX if 0 in starts else 82
    return 78 if len(text) > 3 else 64 if name.stem.endswith(text) else 56


def _as_typo(typed: Spelling, name: Spelling) -> float:
    """Of the whole name, or of a stretch that begins where one of its words does."""
    text = typed.stem
    size = len(text)
    edits = min(OSA.distance(text, name.stem), OSA.distance(typed.whole, name.whole))
    longest = max(size, len(name.stem))
    best = 0.0
    if size > 2 and edits <= (longest + 1) // 3.5:
        best = 88 - 70 * edits / longest
    if size < 4:
        short = (form for form in (*name.parts, *name.initials) if len(form) == size == 3)
        is_near = any(form[0] == text[0] and OSA.distance(text, form) == 1 for form in short)
        return max(best, FAINT * is_near)
    for start in name.starts[:-1]:
        rest = name.whole[start : start + size + 1]
        edits = min(OSA.distance(text, rest[:end]) for end in (size - 1, size, size + 1))
        if edits <= (size + 1) // 4 and (size > 4 or text[0] == rest[0]):
            best = max(best, 80 - 90 * edits / size - 2 * bool(start))
    text, size = typed.outline, len(typed.outline)
    endings = (name.outline[-length:] for length in (size - 1, size, size + 1))
    if size > 4 and any(text[0] == end[0] and OSA.distance(text, end) <= 1 for end in endings):
        return max(best, 56)
    return best


def _as_abbreviation(typed: Spelling, name: Spelling) -> float:
    """Letters of the name in order, as in the initials of a name written as one word."""
    text = typed.whole
    if text[0] != name.whole[0]:
        return 0
    if any(LCSseq.similarity(text, initials) == len(text) for initials in name.initials):
        return 70
    if len(text) > 4:
        return 66
    is_one_word = not name.initials
    if len(text) == 2:
        # The second word of such a name starts neither at once nor at the very end.
        return 60 if is_one_word and text[1] in name.stem[2:-2] else 0
    if any(LCSseq.similarity(text, initials) == len(initials) for initials in name.initials):
        return 72 if typed.is_capitals else 62
    return 64 if is_one_word else 58 if typed.is_capitals else 0


def _as_wordplay(typed: Spelling, name: Spelling) -> float:
    """A name with something added or swapped for a joke."""
    text = typed.stem
    if len(name.stem) > 2 and text.startswith(name.stem):
        return 62
    if len(name.stem) > 4 and name.stem in text and not typed.has_spaces:
        return 62
    opening = Prefix.similarity(text.removeprefix("the"), name.stem.removeprefix("the"))
    if opening >= 4:
        return min(50 + opening, 60)
    if len(root := _PET_ENDING.sub("", text)) > 3 and root in name.whole:
        return 54
    if any(len(part) > 4 and part in text for part in name.parts) and len(typed.parts) < 3:
        return 54
    alike = 2 * LCSseq.similarity(typed.outline, name.outline)
    alike_share = alike / (len(typed.outline) + len(name.outline))
    return 52 if alike >= 8 and alike_share >= 0.66 and text[0] == name.stem[0] else 0
