"""Short ways to set a table and play a phase."""

from forumhost.play import Table

NAMES = ["Ada", "Bo", "Cy", "Di", "Eve", "Fay", "Gus", "Hal", "Ivy"]


def table(*roles, start="night 1", seats=8, seed=0, **options):
    """The roles go to Ada, Bo, Cy and so on. Vanilla fills the table up."""
    roles += ("town vanilla",) * (seats - len(roles))
    cast = dict(zip(NAMES, roles, strict=False))
    return Table("mafia", cast, start=start, seed=seed, options=options)


def night(game, **orders):
    """Skips to the night if need be. Every order must be accepted. Returns what dawn says."""
    while game.game.phase.kind != "night":
        assert not game.over
        game.next()
    for name, order in orders.items():
        keys = game.pm(name, order).keys(name)
        assert keys.count("command.understood") == len(order.splitlines()), (name, keys)
    return game.next()


def refusal(game, name, order):
    told = game.pm(name, order)
    assert {"command.refused", "command.unknown"} & set(told.keys(name))
    return told.text(name)


def vote(game, target, *voters):
    """By default everyone votes, until the day ends."""
    first, phase = len(game.messages), game.game.phase
    for voter in voters or game.alive:
        if game.game.phase == phase and not game.over:
            game.post(voter, f"**Vote: {target}**")
    return game.since(first)


def card(game, name):
    return game.pm(name, "/role").text(name)
