"""Every scheme with every two spins at every size, against the author's tables."""

import re
from collections import Counter
from itertools import combinations

import pytest

from forumhost import plugins
from forumhost.errors import UserError
from forumhost.play import deals
from forumhost.play.table import numbered_players, seed_from, table_options

VARIANT = plugins.variant("mastermind")

# "role 15" is dealt from 15 players, and "+" marks what goes on top of a role.
SCHEMES = {
    "The Chosen One": "amnesiac, +chosen one",
    "Turmoil": "",
    "Duel of the Fates": "guardian angel, guardian angel 15, alpha wolf, monster",
    "Stalemate": "",
    "Precipice of Darkness": "priest, vengeful ghost, vengeful ghost 15, vengeful ghost 20",
}
SPINS = {
    "Star-Crossed Lovers": "+lover, +lover, +assassin, guardian angel, guardian angel 16",
    "The Hidden Laboratory": "mad scientist, lycan, +cursed, +blessed, seer, lycan 16",
    "Presents": "shaman 16, wolf shaman, crazed shaman 13, detective, hunter",
    "New Moon": "warlock, seer, harlot, sorcerer 16, augur 16",
    "Bad Medicine": "doctor, priest, doomsayer, augur 13",
    "Wolf Season": "hunter, hunter, vengeful ghost, +cursed",
    "Must Be Aliens": "clone, clone",
}
WOLVES_FROM = {10: 3, 13: 4, 16: 5, 19: 6, 22: 7}
CULT_FROM = {11: 2, 15: 3, 20: 4}
NAMED_WOLVES = {"alpha wolf", "wolf shaman", "warlock", "sorcerer", "doomsayer"}
EVENTS = {
    "The Chosen One": "2 Murder: killer; 3 Suicide: amnesiac; 4 Serial Murder: any",
    "Turmoil": "1 Calm Before the Storm: villager;"
    "2 Lucky Break: mad scientist/crazed shaman/lycan;"
    "3 Butterfly Effect: any; 4 Butterfly Effect: any",
    "Duel of the Fates": "3 Calm Before the Storm: monster; 4 Conspiracy: villager;"
    "5 Unexpected Windfall: any",
    "Stalemate": "2 Overwhelming Darkness: villager; 3 Calm Before the Storm: wolf;"
    "4 Conspiracy: any; 5 Conspiracy: any",
    "Precipice of Darkness": "2 Overwhelming Darkness: vengeful ghost; 3 Conspiracy: priest;"
    "4 Serial Murder: villager; 5 Butterfly Effect: villager",
}


def at(table, players):
    return table[max(least for least in table if least <= players)]


def expected(scheme, spins, players):
    """The roles, which may outnumber the seats, and what goes on top of them."""
    asked = Counter()
    for text in (SCHEMES[scheme], *(SPINS[spin] for spin in spins)):
        parts = re.findall(r"([+a-z][a-z ]*[a-z]) ?(\d*)", text)
        asked |= Counter(part for part, least in parts if players >= int(least or 0))
    extras = Counter({part[1:]: count for part, count in asked.items() if part[0] == "+"})
    extras += Counter(blessed=extras["chosen one"], cultist=at(CULT_FROM, players))
    roles = Counter({part: count for part, count in asked.items() if part[0] != "+"})
    spare = at(WOLVES_FROM, players) - sum(roles[role] for role in NAMED_WOLVES)
    roles += Counter(mastermind=1, traitor=min(spare, 1), wolf=spare - 1)
    return roles + Counter(villager=players - roles.total()), extras


def deal(players, seed=0, **options):
    names = [[name] for name in numbered_players(players)]
    return deals.deal(VARIANT, table_options(VARIANT, options), names, seed_from(seed))


def check_extras(dealt):
    def holders(extra):
        return [seat for seat in dealt["seats"] if extra in seat["extras"]]

    cult = holders("cultist")
    assert sum(seat["team"] == "wolves" for seat in cult) <= 1
    assert not any(seat["extras"] for seat in dealt["seats"] if seat["role"] == "mastermind")
    assert {seat["role"] for seat in holders("chosen one")} <= {"amnesiac"}
    assert not any("chosen one" in seat["extras"] for seat in cult)
    for seat in holders("assassin"):
        assert seat["role"] != "guardian angel" and "lover" not in seat["extras"]
    if dealt["scheme"] == "Duel of the Fates":
        roles = {seat["role"] for seat in cult}
        assert "monster" in roles and "guardian angel" not in roles


def check_events(dealt):
    seats = {seat["name"]: seat for seat in dealt["seats"]}
    targets = dict(event.removeprefix("day ").split(" on ") for event in dealt["events"])
    assert len({*targets.values()}) == len(targets)
    free = Counter(seat["role"] for seat in dealt["seats"] if seat["role"] != "mastermind")
    groups = {"any": {*free}, "killer": {"wolf", "alpha wolf", "wolf shaman", "doomsayer"}}
    for line in EVENTS[dealt["scheme"]].split(";"):
        event, wanted = line.strip().split(": ")
        roles = groups.get(wanted) or [role for role in wanted.split("/") if free[role]][:1]
        if roles:
            target = seats[targets.pop(event)]
            assert target["role"] in roles
            assert not ("Lucky Break" in event and "cultist" in target["extras"])
            free[target["role"]] -= wanted != "any"
    assert targets == {}


@pytest.mark.parametrize("players", range(11, 25))
def test_every_plot_is_dealt_by_the_tables_or_refused_with_its_reason(players):
    for seed, (scheme, spins) in enumerate((s, p) for s in SCHEMES for p in combinations(SPINS, 2)):
        roles, extras = expected(scheme, spins, players)
        if roles.total() > players:
            reason = f"needs {roles.total() - 1} roles.* only {players - 1} seats"
            with pytest.raises(UserError, match=reason):
                deal(players, scheme=scheme, spins=spins)
            continue
        dealt = deal(players, seed + 1000 * players, scheme=scheme, spins=spins)
        assert Counter(seat["role"] for seat in dealt["seats"]) == roles, (scheme, spins)
        assert Counter(each for seat in dealt["seats"] for each in seat["extras"]) == extras
        assert sum(seat["team"] == "wolves" for seat in dealt["seats"]) == at(WOLVES_FROM, players)
        check_extras(dealt)
        check_events(dealt)


def test_chance_draws_any_mastermind_and_scheme_and_only_plots_that_fit():
    dealt = [deal(11, seed) for seed in range(150)]
    assert {each["scheme"] for each in dealt} == {*SCHEMES}
    assert all(expected(each["scheme"], each["spins"], 11)[0].total() == 11 for each in dealt)
    minds = {s["name"] for each in dealt for s in each["seats"] if s["role"] == "mastermind"}
    assert len(minds) == 11


def test_the_size_of_the_cult_is_an_option():
    assert sum("cultist" in seat["extras"] for seat in deal(11, cult_size=4)["seats"]) == 4


@pytest.mark.parametrize(
    ("players", "options", "error"),
    [
        (10, {}, "11 to 24"),
        (25, {}, "11 to 24"),
        (11, {"scheme": "turmoyl"}, "did you mean 'Turmoil'"),
        (11, {"spins": ["presents"]}, "two different"),
        (11, {"spins": ["presents", "Presents"]}, "two different"),
        (11, {"setup": "turmoil"}, "`scheme` and `spins`"),
        (11, {"cast": {"P1": "seer"}}, "exactly one player must be the mastermind"),
        (11, {"cast": {"P1": "mastermind", "P2": "seer"}}, "P3 has no role"),
        (10, {"cast": {"P1": "mastermind"}}, "11 to 24"),
        (2, {"cast": {"P1": "mastermind", "P2": "sear"}}, "seer"),
        (2, {"cast": {"P1": "mastermind", "P2": "seer, wolf"}}, "more than one role"),
        (2, {"cast": {"P1": "mastermind", "P2": "lover"}}, "two lovers or none"),
        (2, {"cast": {"P1": "mastermind", "P2": "wolf"}, "scheme": "chosen one"}, "lacks: chosen"),
    ],
)
def test_a_hosts_mistake_is_named(players, options, error):
    with pytest.raises(UserError, match=error):
        deal(players, **options)
