"""Runs of bot games, short in the tests and long in the benchmark."""

from fractions import Fraction

from forumhost.play.simulation import Summary, play, seeds
from forumhost.play.table import table_options
from forumhost.variants.mafia import VARIANT, samples, setup


def every_role():
    """All the samples at one table, with each built-in role that none of their seats names."""
    seats = samples.MEDDLERS["seats"] | samples.RIVALS["seats"] | samples.POLITICIANS["seats"]
    for role in setup.choose("").roles.values():
        if not any(f" {role.name} " in f" {seat} " for seat in seats):
            seats[f"{role.team or 'town'} {role.name}"] = 1
    return samples.RIVALS | {"seats": seats}


def usual_players(given):
    return VARIANT.default_players(table_options(VARIANT, {"setup": given}))


def simulate(given, games):
    """In this process alone, so that its CPU time is the whole cost."""
    options, players = table_options(VARIANT, {"setup": given}), usual_players(given)
    return Summary(play("mafia", options, players, seed) for seed in seeds(1, games))


def town_chance(town, mafia):
    """Exactly, from dawn, if anyone may be eliminated and a townie dies each night."""
    if not mafia or mafia >= town:
        return Fraction(not mafia)
    hit = Fraction(mafia, town + mafia)
    return hit * town_chance(town - 1, mafia - 1) + (1 - hit) * town_chance(town - 2, mafia)


def is_within_sampling_error(simulation, chance):
    error = (chance * (1 - chance) / simulation.games) ** 0.5
    return abs(simulation.wins["town"] / simulation.games - chance) < 3 * error
