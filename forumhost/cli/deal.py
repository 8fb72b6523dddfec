"""`forumhost deal`."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any

import click

from forumhost.cli.terminal import show
from forumhost.cli.trials import Trial, columns, takes_a_trial
from forumhost.engine import proof
from forumhost.play import deals
from forumhost.play.simulation import seeds
from forumhost.play.table import numbered_players, seed_from


@click.command("deal")
@takes_a_trial(games=1)
def command(trial: Trial, as_json: bool) -> None:
    """Deal a variant's roles, to see what a setup gives.

    With --games, it shows how often each role comes up. With --json, it prints each deal on a line.

    \b
    Examples:
      forumhost deal mafia --setup newd3
      forumhost deal super-c9 --games 1000 --seed 1
    """
    players = [[name] for name in numbered_players(trial.players)]
    dealt = (
        deals.deal(trial.variant, trial.options, players, seed_from(seed))
        for seed in seeds(trial.seed, trial.games)
    )
    if as_json:
        for each in dealt:
            click.echo(json.dumps(each))
    elif trial.games == 1:
        show(trial.heading("deal"), "", *proof.describe(next(dealt)))
    else:
        show(trial.heading("deal"), "", *_frequencies(trial.with_progress(dealt), trial.games))


def _frequencies(dealt: Iterable[dict[str, Any]], games: int) -> list[str]:
    holders: Counter[str] = Counter()
    appearances: Counter[str] = Counter()
    for each in dealt:
        roles = [
            (seat["role"] or "no role") + f" ({seat['team']})" * bool(seat["team"])
            for seat in each["seats"]
        ]
        holders.update(roles)
        appearances.update(dict.fromkeys(roles, 1))
    rows = [
        [role, f"{appearances[role] / games:.1%}", f"{count / games:.2f}"]
        for role, count in holders.most_common()
    ]
    return columns([["Role", "In deals", "Per deal"], *rows])
