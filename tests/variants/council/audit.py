"""A second referee, written from the rules and sharing no code with the variant.

It knows only the deal's JSON and what the bots type, and judges the text that they are sent. The
tests run it on a few games, and benchmarks/council.py on thousands.
"""

import re
from collections import Counter
from random import Random

from forumhost.engine import Where, dealing
from forumhost.play import Table, bots

# Streets, houses in each, days, and the roles as the author lists them.
SETUPS = {
    1: (2, 6, 5, "2 wolf, sorcerer, cultist, seer, oracle, hunter, mad scientist, 4 villager"),
    2: (2, 7, 5, "2 wolf, sorcerer, 2 cultist, seer, oracle, hunter, mad scientist, fool, "
        "4 villager"),
    3: (3, 6, 6, "2 wolf, warlock, sorcerer, hag, 2 cultist, seer, oracle, mystic, hunter, "
        "guardian angel, mad scientist, fool, 4 villager"),
    4: (3, 7, 6, "2 wolf, warlock, sorcerer, hag, 3 cultist, seer, oracle, detective, mystic, "
        "hunter, vigilante, guardian angel, mad scientist, fool, 4 villager"),
    5: (4, 6, 7, "3 wolf, warlock, sorcerer, hag, 3 cultist, seer, oracle, detective, augur, "
        "mystic, hunter, vigilante, priest, guardian angel, mad scientist, fool, 4 villager"),
    6: (4, 7, 7, "3 wolf, warlock, sorcerer, hag, 4 cultist, seer, oracle, detective, augur, "
        "mystic, hunter, vigilante, priest, guardian angel, 2 mad scientist, 2 fool, 5 villager"),
}  # fmt: skip
COUNTERS = ["seer", "oracle", "detective", "augur"]
SPECIAL = [*COUNTERS, "mystic", "hunter", "vigilante", "guardian angel", "priest"]
WOLF_POWERS = ["wolf", "warlock", "sorcerer", "hag"]
ALIGNMENTS = {
    "village": [*SPECIAL, "villager"],
    "neutral": ["mad scientist", "fool"],
    "wolf": [*WOLF_POWERS, "cultist"],
}
TYPES = {
    "investigative": [*COUNTERS, "mystic", "sorcerer"],
    "killer": ["hunter", "vigilante", "mad scientist", "wolf"],
    "manipulative": ["guardian angel", "priest", "fool", "warlock", "hag"],
    "none": ["villager", "cultist"],
}
VISIT = re.compile(rf"/visit ({'|'.join(SPECIAL + WOLF_POWERS)}) ?(.*)")
DEATH = re.compile(r"^(\w+), of house .* Their role: ([\w ]+)\.$", re.MULTILINE)


def deal_of(table):
    return table.game.variant.describe_deal(table.game)


def next_door(characters, of):
    return [
        other
        for other in characters
        if other["street"] == of["street"] and abs(other["house"] - of["house"]) == 1
    ]


def check_village(players, seed):
    """Returns the number of betrayers."""
    table = Table("council", players, seed=seed, start=None)
    dealing.deal(table.game)
    deal = deal_of(table)
    characters = deal["characters"]
    streets, houses, _, roles = SETUPS[players]
    listed = re.findall(r"(\d?) ?([a-z][a-z ]+)", roles)
    assert Counter(c["role"] for c in characters) == {role: int(n or 1) for n, role in listed}
    assert [(c["street"], c["house"]) for c in characters] == [
        (street + 1, house + 1) for street in range(streets) for house in range(houses)
    ]
    assert len({(c["street"], c["colour"], c["chimneys"]) for c in characters}) == len(characters)
    assert {c["colour"] for c in characters} <= {"beige", "yellow", "indigo", "grey"}
    assert {c["chimneys"] for c in characters} == {2, 3}
    assert len({c["name"][:2] for c in characters}) == len(characters)
    for scientist in (c for c in characters if c["role"] == "mad scientist"):
        beside = {c["role"] for c in next_door(characters, scientist)}
        assert "wolf" not in beside and beside & set(SPECIAL)
    betrayers = [seat["role"] for seat in deal["seats"]].count("betrayer")
    assert betrayers <= (players >= 3)
    return betrayers


def has_trait(character, trait):
    shade = "light" if character["colour"] in ("beige", "yellow") else "dark"
    street = ["1st", "2nd", "3rd", "4th"][character["street"] - 1]
    chimneys = f"{character['chimneys']} chimneys"
    return trait in (shade, chimneys, f"{street} street", character["colour"])


class Referee:
    def __init__(self, deal):
        self.players = {seat["name"]: seat["role"] for seat in deal["seats"]}
        self.living = {character["name"]: character for character in deal["characters"]}
        self.marked, self.blessed, self.spent = set(), set(), set()
        self.last_night = {}  # role to the request that it granted
        self.reports = Counter()

    def holders(self, role):
        return [name for name, character in self.living.items() if character["role"] == role]

    def night(self, visits, dawn):
        """`visits` maps a player to a role and a request."""
        told = {player: dawn.text(player).rpartition("your visit to")[2] for player in visits}
        granted = {}
        for role in sorted({role for role, _ in visits.values()}):
            asked = {player: request for player, (to, request) in visits.items() if to == role}
            request = self.granted(role, asked, told)
            if request is not None:
                granted[role] = request
        self.marked.add(granted.get("warlock"))
        self.blessed.add(granted.get("priest"))
        self.spent |= {"hunter", "priest"} & set(granted)
        safe = self.blessed | {granted.get("guardian angel")}
        dead, foiled = self.kills(granted, safe)
        for player, (role, _) in visits.items():
            if role in granted:
                answers = self.answers(role, granted[role], player, visits, dead, foiled)
                assert any(answer in told[player] for answer in answers), (told[player], answers)
                self.reports[role] += 1
        self.last_night = granted
        self.bury(dead, dawn)

    def granted(self, role, asked, told):
        """The request that the role carried out, if any."""
        if self.last_night.get("hag") == role or role in self.spent:
            assert all("no answer" in told[player] for player in asked)
            self.reports["no answer"] += len(asked)
            return None
        lots = {
            player: re.search(rf"the lot fell on theirs: {role} (.*)\.", told[player])
            for player in asked
        }
        drawn = {lot[1] if lot else asked[player] for player, lot in lots.items()}
        assert len(drawn) == 1 and drawn <= set(asked.values()), (asked, drawn)
        request = drawn.pop()
        if role in ("guardian angel", "hag") and self.last_night.get(role) == request:
            assert all("two nights running" in told[player] for player in asked)
            self.reports["repeat"] += len(asked)
            return None
        return request

    def kills(self, granted, safe):
        """The dead, and the (attacker, target) of each attack that was stopped."""
        killers = [role for role in ("hunter", "vigilante", "wolf") if role in granted]
        blows = {("a wolf" if r == "wolf" else self.holders(r)[0], granted[r]) for r in killers}
        victim = granted.get("vigilante")
        if victim and victim not in safe and self.living[victim]["role"] not in ALIGNMENTS["wolf"]:
            blows.add((self.holders("vigilante")[0],) * 2)
        return self.spread(blows, safe)

    def spread(self, blows, safe):
        while True:
            dead = {target for _, target in blows} - safe
            blasts = {
                (name, neighbour["name"])
                for name in dead & set(self.holders("mad scientist"))
                for neighbour in next_door(self.living.values(), self.living[name])
            }
            if blasts <= blows:
                return dead, [blow for blow in blows if blow[1] in safe]
            blows |= blasts

    def answers(self, role, request, player, visits, dead, foiled):
        """What a report may say. There is more than one only where a wolf is drawn."""
        if role in COUNTERS:
            return [self.count(role, request)]
        if role == "mystic":
            homes = self.holders(visits[request][0]) if request in visits else []
            colours = [f"{request} to a house painted {self.living[n]['colour']}" for n in homes]
            return colours or [f"{request}, who visited nobody"]
        if role == "sorcerer":
            seen = [
                f"{other} visited {f'the {visits[other][0]}' if other in visits else 'nobody'}"
                for other in self.players
                if other != player
            ]
            return [f"shows that {'; '.join(seen)}."]
        if role == "guardian angel":
            attackers = {attacker for attacker, target in foiled if target == request}
            options = [
                sorted({wolf if name == "a wolf" else name for name in attackers})
                for wolf in self.holders("wolf")
            ]
            saved = [f"{request}, and saved them from {', '.join(names)}." for names in options]
            return saved if attackers else [f"{request}, and no attack came"]
        if role in TYPES["killer"]:
            return [f"{request}, who is dead" if request in dead else f"{request}, but"]
        verb = {"priest": "blessed", "warlock": "marked", "hag": "silenced the"}[role]
        return [f"{verb} {request},"]

    def count(self, role, trait):
        inside = [c for c in self.living.values() if has_trait(c, trait)]
        # A wolf is both wolf-aligned and a killer, which is just how the marked appear.
        fooled = self.marked if role in ("seer", "oracle") else ()
        roles = ["wolf" if c["name"] in fooled else c["role"] for c in inside]
        groups = ALIGNMENTS if role in ("seer", "augur") else TYPES
        labels = {"village": "village-aligned", "wolf": "wolf-aligned"}
        totals = [
            f"{sum(each in members for each in roles)} {labels.get(group, group)}"
            for group, members in groups.items()
        ]
        names = ", ".join(c["name"] for c in inside) or "nobody"
        return f"({names}), the {role} counts {', '.join(totals)}."

    def day(self, votes, dusk):
        """Returns the role of whoever was hanged."""
        hanged = re.search(r"^(\w+), of house .* is hanged", dusk.text("thread"), re.MULTILINE)[1]
        role = self.living[hanged]["role"]
        leaders = Counter(votes).most_common(2)
        if leaders and (len(leaders) == 1 or leaders[0][1] > leaders[1][1]):
            assert hanged == leaders[0][0]
        else:
            assert role != "wolf"
        self.bury(self.spread({("the mob", hanged)}, set())[0], dusk)
        return role

    def bury(self, dead, told):
        expected = [(name, self.living.pop(name)["role"]) for name in sorted(dead)]
        assert sorted(DEATH.findall(told.text("thread"))) == expected


def play_phase(table, moves):
    """Returns the moves that were made, and all that was said."""
    first, phase, made = len(table.messages), table.phase, []
    for move in moves:
        bots.make(table, move)
        made.append((move.seat.name, move.text))
    if table.phase == phase and not table.over:
        table.next()
    told = table.since(first)
    assert not any("not accepted" in told.text(name) for name, _ in made)
    return made, told


def check_game(players, seed):
    """Follows one bot game to its end, and returns how many reports of each kind it checked."""
    table, rng = Table("council", players, seed=seed), Random(seed)
    referee, hanged = Referee(deal_of(table)), None
    for number in range(1, SETUPS[players][2] + 1):
        assert (table.phase, table.over) == (f"night {number}", False)
        made, dawn = play_phase(table, bots.player_moves(table.game, rng))
        visits = {name: found.groups() for name, text in made if (found := VISIT.match(text))}
        referee.night(visits, dawn)
        if not referee.holders("wolf"):
            break
        assert (table.phase, table.over) == (f"day {number}", False)
        style = rng.choices(["decisive", "tying", "silent"], [8, 1, 1])[0]
        made, dusk = play_phase(table, bots.player_moves(table.game, rng, style))
        hanged = referee.day([text[6:] for _, text in made if text.startswith("/vote")], dusk)
        if hanged == "fool" or not referee.holders("wolf"):
            break
    winner = "betrayer" if referee.holders("wolf") else "councillor"
    assert table.over
    assert table.winners == [name for name, role in referee.players.items() if role == winner]
    return referee.reports


def check_secrecy(players, seed):
    """Plays one game twice, with and without a betrayer who does only what anyone may do."""
    names = [f"P{n + 1}" for n in range(players)]
    rng = Random(seed)
    suspect = rng.choice(names)
    loyal = dict.fromkeys(names, "councillor")
    honest = Table("council", loyal, seed=seed)
    betrayed = Table("council", {**loyal, suspect: "betrayer"}, seed=seed)
    audiences = ["thread", *(name for name in names if name != suspect)]
    first = 0
    while not honest.over:
        for who in audiences:
            assert _seen(honest, first, who) == _seen(betrayed, first, who), who
        first, phase = len(honest.messages), honest.phase
        for move in bots.player_moves(honest.game, rng, rng.choice(["decisive", "tying"])):
            if move.seat.name == suspect and re.match("/visit (hunter|vigilante)", move.text):
                move = move._replace(text="/pass tonight")
            prying = move._replace(where=Where.PM, text="/visit wolf\n/help\n/role")
            for table in (honest, betrayed):
                bots.make(table, prying)
                bots.make(table, move)
        if honest.phase == phase and not honest.over:
            honest.next()
            betrayed.next()
    assert betrayed.over


def _seen(table, first, who):
    # The hash seals the deal, roles included, with a secret seed. It tells a reader nothing.
    return re.sub(r"Deal hash: \w+", "", table.since(first).text(who))
