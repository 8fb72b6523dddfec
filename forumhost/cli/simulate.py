"""`forumhost simulate`."""

import json
from statistics import fmean

import click

from forumhost.cli.terminal import show
from forumhost.cli.trials import Trial, columns, takes_a_trial
from forumhost.play.simulation import Summary, interval, play_many


@click.command("simulate")
@takes_a_trial(games=1000)
def command(trial: Trial, as_json: bool) -> None:
    """Play many games with bots, and show who wins.

    The bots make random legal moves, and each day they eliminate a player drawn evenly. They never
    reason or claim, so the figures compare setups; they do not forecast a real game.

    \b
    Examples:
      forumhost simulate mafia --setup mountainous --players 9
      forumhost simulate mafia --setup cop9 --games 200 --option flips=nothing --json
    """
    games = play_many(trial.variant.name, trial.options, trial.players, trial.seed, trial.games)
    results = Summary(trial.with_progress(games))
    if as_json:
        click.echo(json.dumps(_as_data(results, trial.seed)))
        return
    show(trial.heading("game"), "", *_wins(results), "", *_lengths(results))
    for seed in results.stuck:
        show(f"Stuck: the game with --seed {seed} --games 1 never ended.")


def _as_data(results: Summary, seed: int) -> dict[str, object]:
    return {
        "games": results.games,
        "wins": dict(results.wins.most_common()),
        "stuck": len(results.stuck),
        "stuck_seeds": results.stuck,
        "lengths": dict(sorted(results.lengths.items())),
        "seed": seed,
    }


def _wins(results: Summary) -> list[str]:
    rows = [["Winner", "Games", "Share", "95% interval"]]
    for team, wins in results.wins.most_common():
        low, high = interval(wins, results.games)
        rows.append([team, f"{wins:,}", f"{wins / results.games:.1%}", f"{low:.1%} to {high:.1%}"])
    return columns(rows)


def _lengths(results: Summary) -> list[str]:
    if not results.lengths:
        return []
    rows = [
        [f"{days} day{'s' * (days != 1)}", f"{games:,}", f"{games / results.games:.1%}"]
        for days, games in sorted(results.lengths.items())
    ]
    mean = fmean(results.lengths.elements())
    return [*columns([["Length", "Games", "Share"], *rows]), f"Mean length: {mean:.1f} days"]
