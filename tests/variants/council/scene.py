"""A village with every role in it, for tests that play single rules."""

from forumhost.play import Table

STREETS = [
    [
        ("Agnes", "seer", "beige", 2),
        ("Bruno", "mad scientist", "indigo", 2),
        ("Clover", "mad scientist", "grey", 3),
        ("Duncan", "oracle", "yellow", 3),
        ("Edith", "wolf", "indigo", 3),
        ("Fergus", "villager", "beige", 3),
    ],
    [
        ("Greta", "detective", "yellow", 2),
        ("Hector", "augur", "grey", 2),
        ("Isolde", "mystic", "beige", 2),
        ("Jasper", "hunter", "indigo", 2),
        ("Kester", "vigilante", "yellow", 3),
        ("Lucian", "guardian angel", "grey", 3),
    ],
    [
        ("Mabel", "priest", "beige", 3),
        ("Nigel", "fool", "yellow", 2),
        ("Oswin", "wolf", "grey", 2),
        ("Percy", "warlock", "indigo", 3),
        ("Quentin", "sorcerer", "beige", 2),
        ("Rufus", "hag", "yellow", 3),
        ("Sybil", "cultist", "indigo", 2),
    ],
]
VILLAGE = [
    [dict(zip(("name", "role", "colour", "chimneys"), house, strict=True)) for house in street]
    for street in STREETS
]
CAST = {"Ada": "councillor", "Bo": "councillor", "Cy": "councillor", "Zed": "betrayer"}


def scene(start="night 1", seed=0, cast=CAST, **options):
    return Table("council", cast, start=start, seed=seed, options={"village": VILLAGE, **options})


def night(table, **visits):
    """Everyone else passes. Returns what is said at dawn."""
    assert table.phase.startswith("night")
    for name in table.alive:
        told = table.pm(name, f"/visit {visits[name]}" if name in visits else "/pass tonight")
        assert "Understood" in told.text(name)
    return told


def hang(table, name):
    for voter in table.alive[: len(table.alive) // 2 + 1]:
        told = table.post(voter, f"/vote {name}, for the good of all")
    return told


def dead(table):
    return [character.name for character in table.game.data.characters if not character.alive]
