"""Runs of bot games, short in the tests and long in the benchmark."""

from fractions import Fraction

from forumhost.play.simulation import Summary, play, seeds
from forumhost.play.table import table_options
from forumhost.variants.mafia import VARIANT, samples, setup


def every_role():
    """Each built-in role at least once, beside the samples' teams, modifiers and own roles."""
    usual = {role.name: role.team or "town" for role in setup.choose("").roles.values()}
    seats = {f"{team} {name}": 1 for name, team in usual.items() if name != "recruiter"}
    for sample in (samples.MEDDLERS, samples.RIVALS, samples.POLITICIANS):
        seats |= sample["seats"]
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
