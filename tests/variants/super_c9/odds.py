"""Kaiveran's tables, copied out afresh, and the exact chance of everything in a deal.

It shares nothing with the variant, so that each checks the other.
"""

from collections import Counter, defaultdict
from functools import cache
from itertools import product
from math import comb

LAST_FACE = dict(zip("CTDMEKRAS", (60, 85, 110, 140, 155, 170, 180, 190, 200), strict=True))

# By the number of the letter, from 1. "/" is a coin flip, and "1" a one-shot role.
TOWN = {
    "T": "1seer; tracker/seer; seer,1seer; seer,tracker; seer,tracker,1seer;"
    "tracker,tracker,1seer,1seer; seer,tracker,tracker,1seer",
    "D": "1guardian; watcher/guardian; guardian,1guardian; guardian,watcher;"
    "guardian,watcher,1guardian; watcher,watcher,1guardian,1guardian;"
    "guardian,watcher,watcher,1guardian",
    "M": "saint; mason,mason; saint,mason,mason; mason,mason,mason;"
    "mason a,mason a,mason b,mason b; saint,mason a,mason a,mason b,mason b",
    "E": "1roleblocker; roleblocker; roleblocker,1roleblocker; roleblocker,roleblocker;"
    "roleblocker,roleblocker,1roleblocker; roleblocker,roleblocker,roleblocker",
    "K": "kamikaze/1vigilante; vigilante; vigilante,kamikaze/bodyguard,1vigilante;"
    "vigilante,kamikaze,1vigilante; vigilante,bodyguard,kamikaze;"
    "vigilante,vigilante,bodyguard,kamikaze",
    "R": "1backup; morph; universal backup,1backup; universal backup,morph",
    "A": "inventor; mage; inventor,mage; mage,elemental",
    "S": "medium; medium,totem,totem; medium,impartial,royal seal,royal seal,royal seal",
}

# By the number of Cs, from 0: the pack, the Killer's threshold, and its extra powers.
THREATS = [
    ("master wolf,wolf seer,wolf roleblocker,brutal wolf", 100, 2),
    ("master wolf,wolf seer,wolf roleblocker,wolf lancer", 70, 2),
    ("master wolf,wolf roleblocker,brutal wolf,wolf", 40, 2),
    ("wolf seer,wolf roleblocker,wolf,wolf", 150, 2),
    ("wolf seer,wolf lancer,wolf,wolf", 110, 1),
    ("wolf roleblocker,wolf,wolf,wolf", 70, 1),
    ("master wolf,wolf roleblocker,wolf seer", 170, 1),
    ("master wolf,wolf seer,wolf lancer", 135, 1),
    ("master wolf,wolf roleblocker,wolf", 100, 0),
    ("alpha wolf,wolf lancer,wolf", 175, 0),
    ("alpha wolf,wolf,wolf", 150, 0),
    ("alpha wolf,wolf,d0 mark", 200, 0),
]
POWERS = {"T": "investigation immunity", "K": "omnibane", "D": "juggernaut", "E": "strong will"}
NOT_SEATS = {"totem", "royal seal", "d0 mark", *POWERS.values()}


@cache
def _row(letter, count):
    """The coin's choices."""
    text = TOWN[letter].split(";")[count - 1].strip().replace("1", "one-shot ")
    return [choice.split(",") for choice in text.split("/")] if count else [[]]


def is_rolled_again(counts):
    if any(counts[letter] > rows.count(";") + 1 for letter, rows in TOWN.items()):
        return True
    # Every row of these letters holds a night ability, and so does every row of K but a Kamikaze.
    return counts["R"] > 0 and not any(counts[letter] for letter in "TDEKAS")


def _towns(counts):
    blockers = [one + other for one in _row("D", counts["D"]) for other in _row("E", counts["E"])]
    if counts["D"] == counts["E"] == 2:
        blockers = [["wizard"]]
    elif counts["D"] == counts["E"] and counts["D"] in (1, 3):
        blockers.append(["wizard"] * (2 if counts["D"] == 3 else 1))
    rows = [blockers, *(_row(letter, counts[letter]) for letter in "TMKRAS")]
    return [[role for roles in chosen for role in roles] for chosen in product(*rows)]


def deals_for(counts):
    """Each list of roles and extras that these letters give, with its chance."""
    if is_rolled_again(counts):
        return
    pack, threshold, powers = THREATS[counts["C"]]
    ranked = sorted("TKDE", key=lambda letter: (-counts[letter], "TKDE".index(letter)))
    killer = ["serial killer", "omnibane", *(POWERS[letter] for letter in ranked[:powers])]
    towns = _towns(counts)
    for town in towns:
        if counts["R"] and "kamikaze" in town and sum(counts[each] for each in "TDEKAS") == 1:
            continue
        for loner, faces in (([], threshold), (killer, 200 - threshold)):
            cards = [*town, *pack.split(","), *loner]
            vanilla = 15 - sum(card not in NOT_SEATS for card in cards)
            if faces:
                yield sorted(cards + ["vanilla human"] * vanilla), faces / 200 / len(towns)


def rolls(letters="CTDMEKRAS", dice=11, first_face=1):
    """Every count of the letters, with its chance."""
    letter, last_face = letters[0], LAST_FACE[letters[0]]
    each = (last_face - first_face + 1) / 200
    if len(letters) == 1:
        yield {letter: dice}, each**dice
        return
    for count in range(dice + 1):
        for rest, chance in rolls(letters[1:], dice - count, last_face + 1):
            yield {letter: count, **rest}, comb(dice, count) * each**count * chance


@cache
def exact():
    """The chance of each count of a letter or card, as ("C", 3) or ("mason", 2), after re-rolls."""
    chances, kept = defaultdict(float), 0
    for counts, rolled in rolls():
        stands = 0
        for cards, drawn in deals_for(counts):
            stands += rolled * drawn
            for fact in Counter(cards).items():
                chances[fact] += rolled * drawn
        for fact in counts.items() if stands else ():
            chances[fact] += stands
        kept += stands
    return {fact: chance / kept for fact, chance in chances.items()}
