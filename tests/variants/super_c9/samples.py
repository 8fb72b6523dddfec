"""Runs of deals, short in the tests and long in the benchmark."""

from collections import Counter
from math import sqrt

from forumhost.play import deals
from forumhost.play.simulation import seeds
from forumhost.play.table import numbered_players, seed_from, table_options
from forumhost.variants.super_c9 import VARIANT
from tests.variants.super_c9 import odds

OPTIONS = table_options(VARIANT, {})
FEWEST_EXPECTED = 10  # below this, a count is too far from normal for its error to mean much


def deal(seed):
    """What `forumhost deal --json` prints."""
    return deals.deal(VARIANT, OPTIONS, [[name] for name in numbered_players(15)], seed_from(seed))


def letters_of(dealt):
    return {letter: dealt["letters"].count(letter) for letter in odds.LAST_FACE}


def cards_of(dealt):
    roles = [f"{seat['role']} {seat.get('group', '')}".strip() for seat in dealt["seats"]]
    return sorted(roles + [extra for seat in dealt["seats"] for extra in seat.get("extras", ())])


def count_facts(games):
    """Each deal must be one that its letters can give."""
    seen = Counter()
    for seed in seeds(1, games):
        letters, cards = letters_of(dealt := deal(seed)), cards_of(dealt)
        assert cards in [allowed for allowed, _ in odds.deals_for(letters)], f"seed {seed}"
        seen.update([*letters.items(), *Counter(cards).items()])
    return seen


def errors(seen, games):
    """How many standard errors each fact's count is from its exact figure."""
    return {
        fact: (seen[fact] - games * chance) / sqrt(games * chance * (1 - chance))
        for fact, chance in odds.exact().items()
        if games * chance >= FEWEST_EXPECTED
    }
