"""The ready setups, a host's own, and the page that explains how to write one."""

import re
from collections import Counter
from pathlib import Path

import pytest

from forumhost import settings
from forumhost.errors import UserError
from forumhost.play import Table
from forumhost.play.table import table_options
from forumhost.variants.mafia import VARIANT, setup
from forumhost.variants.mafia.abilities import KINDS
from forumhost.variants.mafia.definitions import Passive
from tests.variants.mafia import bot_games
from tests.variants.mafia.playing import card, table

DOCS = Path(__file__).parents[3] / "docs"


def dealt(given, players, seed=0):
    game = Table("mafia", players, seed=seed, options={"setup": given})
    return Counter(f"{seat.team} {seat.role}" for seat in game.game.seats)


@pytest.mark.parametrize(("players", "goons"), [(7, 2), (11, 2), (12, 3), (15, 3)])
def test_mountainous(players, goons):
    assert dealt("mountainous", players) == {"mafia goon": goons, "town vanilla": players - goons}


def test_cop9():
    assert dealt("cop9", 9) == {"town cop": 1, "town vanilla": 6, "mafia goon": 2}


def test_newd3_deals_its_nine_cells():
    cells = {
        "roleblocker": ["cop+doctor", "jailkeeper+tracker", "mason+mason"],
        "rolecop": [
            "tracker+friendly neighbour",
            "jailkeeper+friendly neighbour",
            "tracker+doctor",
        ],
        "goon": ["cop+vanilla", "jailkeeper+vanilla", "mason+mason"],
    }
    base = ["mafia goon", *["town vanilla"] * 5]
    expected = {
        tuple(sorted([*base, f"mafia {mafioso}", *(f"town {role}" for role in pair.split("+"))]))
        for mafioso, pairs in cells.items()
        for pair in pairs
    }
    assert {tuple(sorted(dealt("newd3", 9, seed).elements())) for seed in range(80)} == expected


def test_with_no_setup_every_number_of_players_has_a_minority_of_mafia():
    for players in range(3, 201):
        for deck in setup.choose("", players).decks(players):
            mafia = sum(role.team == "mafia" for role in deck)
            assert len(deck) == players and players / 7 < mafia <= players / 3


def opening(players, seed=0, **options):
    told = Table("mafia", players, seed=seed, options=options).since().text("thread")
    return re.sub(r"[0-9a-f]{64}", "", told)


@pytest.mark.parametrize("name", setup.READY)
def test_a_ready_setup_is_closed_by_default(name):
    assert not re.search(rf"\b({name}|goon|vanilla|cop)\b", opening(9, setup=name))


def test_an_open_setup_is_described_without_telling_which_cell_was_drawn():
    [text] = {opening(9, seed, open_setup=True) for seed in range(10)}
    assert "newd3" in text and "1 × mafia roleblocker, 2 × town mason" in text


def test_an_open_cast_does_not_give_away_its_seat_order():
    roles = ["town cop", "mafia goon", "town vanilla", "town vanilla"]
    casts = (dict(zip("ABCD", order, strict=True)) for order in (roles, roles[::-1]))
    [text] = {opening(cast, open_setup=True) for cast in casts}
    assert "1 × mafia goon, 1 × town cop, 2 × town vanilla" in text


def test_a_host_s_setup_is_closed():
    own = {
        "name": "Zebra Crossing",
        "roles": {"lamplighter": {"abilities": [{"use": "watch", "command": "illumine"}]}},
        "seats": {"mafia lamplighter": 1, "town vanilla": 4},
    }
    game = Table("mafia", 5, start="night 1", options={"setup": own})
    name = next(seat.name for seat in game.game.seats if seat.team == "town")
    game.pm(name, "/help")
    seen = game.since().text("thread") + game.since().text(name)
    assert not re.search("zebra|lamplighter|illumine", seen, re.IGNORECASE)
    real, invented = (game.pm(name, f"/{word} P1").text(name) for word in ("illumine", "juggle"))
    assert real.replace("illumine", "juggle") == invented


def test_a_card_is_written_from_the_definition():
    ability = {"use": "protect", "command": "tend", "shots": 2, "nights": "odd", "weak": True}
    nurse = {"abilities": [ability], "passives": ["macho"], "flavour": "**Lamp** in {hand}."}
    game = table("mafia goon", "Town Night Nurse", setup={"roles": {"Night Nurse": nurse}})
    text = card(game, "Bo")
    for part in ("town night nurse", "**Lamp** in {hand}.", "/tend PLAYER", "2 of 2", "Macho"):
        assert part in text
    assert "odd-numbered nights" in text and "You die if" in text


@pytest.mark.parametrize(
    ("typed", "team", "role"),
    [
        ("mafia goon", "mafia", "goon"),
        ("Mafia", "mafia", "goon"),
        ("vanilla townie", "town", "vanilla"),
        ("town 1-shot vigilante", "town", "1-shot vigilante"),
        ("mafia role cop", "mafia", "rolecop"),
        ("bulletproof serial killer", "killer", "bulletproof serial killer"),
        ("jester", "jester", "jester"),
        ("cult leader", "cult", "cult leader"),
    ],
)
def test_a_cast_needs_no_setup(typed, team, role):
    seat = table(typed).seat("Ada")
    assert (seat.team, seat.role) == (team, role)


SEATS = 'fill = "town vanilla"\nseats."mafia goon" = 1\n'
BROKEN = {
    "[roles.x]\nabilities = ['protcet']": "role 'x': unknown ability 'protcet'.*'protect'",
    "[roles.x]\nabilities = ['check']": "role 'x': 'check' is a command.*'investigate alignment'",
    "[roles.x]\nabilities = ['ninja']": "role 'x': 'ninja' belongs under passives",
    "[roles.x]\nabilites = []": "role 'x': unknown key 'abilites'; did you mean 'abilities'",
    "[roles.x]\nabilities = [{use = 'kill', shots = 0}]": r"role 'x': abilities\[0\].shots",
    "[roles.x]\nabilities = ['kill', 'kill']": "role 'x': two of its abilities are sent as /kill",
    "[roles.x]\nabilities = ['weak commute']": "role 'x': commute cannot take 'weak'",
    "[roles.x]\nabilities = ['ask the host']": "role 'x': ask the host needs a 'text'",
    "[roles.x]\nabilities = ['give an item']": "role 'x': give an item needs an 'item'",
    "[roles.x]\nabilities = [{use = 'kill', command = 'pass'}]": "role 'x': /pass means something",
    "[roles.x]\npassives = ['loved', 'hated']": "role 'x': it cannot be both loved and hated",
    "[roles.x]\nteam = 'mafa'": "role 'x': unknown team 'mafa'; did you mean 'mafia'",
    "roles.x = 'cop'": "role 'x': write it as a table",
    "seats.'town dcotor' = 1": "role 'town dcotor': unknown role 'dcotor'; did you mean 'doctor'",
    "seats.roleblocker = 1": "role 'roleblocker': put its team first",
    "seats.'mafia mason' = 2": "role 'mafia mason': mason is only for town",
    "seats.'town recruiter' = 1": "role 'town recruiter': recruit is only for mafia or cult",
    "seats.'town jester' = 1": "role 'town jester': a jester plays alone",
    "seats.'town 1-shot miller' = 1": "role 'town 1-shot miller': miller cannot take 'shots'",
    "seats.'town weak vanilla' = 1": "role 'town weak vanilla': a modifier must come before",
    "seats.'town lover' = 1": "role 'lover': a lover needs another",
    "seats.'mafia rolecop' = 4": "with 9 players, mafia would win at once",
    "seats.'town cop' = 12": "it is for 13 to 200 players, not 9",
    "seats.'town cop' = '1'": r"seats\['town cop'\]: Expected a whole number",
    "[roles.x]\nfill = 'town'": r"'fill' must come above the first \[heading\]",
    "[[lineups]]\nseats.cop = 1\nfill = 'town'": "'fill' must come above",
    "[[lineups]]\nseats = {cop = 1, doctor = -1}": r"lineups\[0\].seats\['doctor'\]",
    "lineups = [{seats = {}, players = [3, 5]}, {seats = {}, players = [4, 6]},"
    "{seats = {}, players = [8, 8]}]": "it is for 3 to 6 or 8 players, not 9",
    "teams.masons = 'mafia'": "team 'masons': that name cannot be used",
}


@pytest.mark.parametrize(("source", "message"), BROKEN.items(), ids=BROKEN)
def test_a_broken_setup_is_refused_with_the_role_and_the_reason(source, message):
    options = table_options(VARIANT, {"setup": settings.parse_toml(SEATS + source, "test")})
    with pytest.raises(UserError, match=message):
        VARIANT.validate(options, 9)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"setup": "newd4"}, "did you mean 'newd3'"),
        ({"setup": {"seats": {"town vanilla": 9}}}, "no mafia, killer or cult"),
        ({"cast": {"Ada": "town loved"}, "voting": "plurality"}, "loved has no effect"),
        ({"cast": {"Ada": "mafia silencer"}, "voting": "nominations"}, "silence has no effect"),
    ],
)
def test_faults_are_found_while_sign_ups_are_open(options, message):
    with pytest.raises(UserError, match=message):
        VARIANT.validate(table_options(VARIANT, options), None)


def test_random_play_gives_the_town_its_exact_chance():
    chance = float(bot_games.town_chance(7, 2))
    assert round(chance, 3) == 0.298
    assert bot_games.is_within_sampling_error(bot_games.simulate("mountainous", 300), chance)


@pytest.mark.parametrize("name", setup.READY)
def test_bot_games_of_each_ready_setup_end(name):
    assert bot_games.simulate(name, 20).stuck == []


def test_bot_games_with_every_role_end():
    uses = {use for role in setup.choose(bot_games.every_role()).roles_in_play for use in role.uses}
    assert uses == {*KINDS, *Passive}
    assert bot_games.simulate(bot_games.every_role(), 2).stuck == []


def test_the_setups_in_the_guide_can_be_played():
    page = (DOCS / "setups.md").read_text(encoding="utf-8")
    sources = re.findall(r"```toml\n(# \w+\.toml, a setup\n.*?)```", page, re.DOTALL)
    assert len(sources) == 4
    for source in sources:
        assert bot_games.simulate(settings.parse_toml(source, "setups.md"), 3).stuck == []


def test_the_docs_list_every_ability_passive_and_usual_role():
    page = (DOCS / "setups.md").read_text(encoding="utf-8")
    roles = {role.name for role in setup.choose("").roles.values()}
    assert [name for name in (*KINDS, *Passive, *roles) if f"`{name}`" not in page] == []
