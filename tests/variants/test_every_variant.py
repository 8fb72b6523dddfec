"""What must hold for every installed variant, so a new one is covered as soon as it is listed."""

import copy
import hashlib
from contextlib import contextmanager, suppress
from random import Random
from typing import get_args

import msgspec
import pytest

from forumhost import plugins
from forumhost.engine import BotStyle, Command, Refusal
from forumhost.errors import UserError
from forumhost.play import Table, bots
from forumhost.play.table import table_options
from tests.play import audits

EVERY_COUNT_UP_TO = 24
LARGE_COUNTS = (35, 60)


@pytest.fixture(params=plugins.variant_names())
def variant(request):
    return plugins.variant(request.param)


def counts(variant, options):
    """The numbers of players that these options can seat."""
    for count in variant.player_counts:
        if count <= EVERY_COUNT_UP_TO or count in LARGE_COUNTS:
            with suppress(UserError):
                variant.validate(options, count)
                yield count


@contextmanager
def game(variant, sample, players, seed, kind=Table):
    """A failure inside it says how to play the game again."""
    try:
        options = table_options(variant, variant.sample_options[sample])
        players = players or variant.default_players(options)
        yield kind(variant, players, seed=seed, options=options), Random(seed)
    except Exception as error:
        error.add_note(f"{variant.name}: seed {seed}, {players} players, sample_options[{sample}]")
        raise


def usual_games(variant, number, kind=Table):
    """At least this many, shared among the variant's sample options."""
    samples = len(variant.sample_options)
    for seed in range(max(number, samples)):
        yield game(variant, seed % samples, None, seed, kind)


def test_games_end_at_each_player_count(variant):
    playable = list(counts(variant, table_options(variant, variant.sample_options[0])))
    assert playable
    for players in playable:
        with game(variant, 0, players, players, audits.Watchful) as (table, rng):
            assert bots.play_out(table, rng)
            audits.check_proof(table)


@pytest.mark.parametrize("style", get_args(BotStyle))
def test_games_end_however_the_bots_vote_and_every_message_renders(variant, style):
    for each in usual_games(variant, 2):
        with each as (table, rng):
            assert bots.play_out(table, rng, style)
            audits.check_rendering(table)


def test_each_living_seat_gets_one_pm_at_the_deal_and_at_each_dawn(variant):
    for each in usual_games(variant, 10, audits.Watchful):
        with each as (table, rng):
            assert bots.play_out(table, rng)


def test_saving_and_loading_at_any_step_changes_nothing(variant):
    for each in usual_games(variant, 4, audits.Recording):
        with each as (table, rng):
            audits.check_saving(table, rng)


def test_the_order_of_different_players_pms_changes_no_result(variant):
    for each in usual_games(variant, 8):
        with each as (table, rng):
            audits.check_shuffling(table, rng)


def test_every_usage_is_long_enough_to_post(variant):
    for each in usual_games(variant, 3):
        with each as (table, rng):
            audits.check_usages(table, rng)


def test_a_meddling_host_breaks_nothing(variant):
    for each in usual_games(variant, 16):
        with each as (table, rng):
            audits.check_meddling(table, rng)
            audits.check_proof(table)


def compare_twins(variant):
    pairs = 0
    for each in usual_games(variant, 3):
        with each as (table, rng):
            pairs += audits.check_secrecy(table, rng)
    return pairs


def test_no_seat_can_tell_twin_states_apart(variant):
    assert compare_twins(variant) > 0


def secrets_of(game):
    hidden = [game.data, [(seat.role, seat.team, seat.alive) for seat in game.seats]]
    return hashlib.sha256(msgspec.json.encode(hidden)).hexdigest()


def leak_in_the_card(leaky, honest):
    leaky.role_card = lambda game, seat: [*honest.role_card(game, seat), secrets_of(game)]


def leak_in_a_refusal(leaky, honest):
    def peek(call):
        raise Refusal(secrets_of(call.game))

    command = Command("peek", "look around", peek)
    leaky.commands = lambda game, seat: [*honest.commands(game, seat), command]


def leak_in_the_thread(leaky, _honest):
    leaky.on_post = lambda game, seat, said: game.announce(secrets_of(game))


@pytest.mark.parametrize("plant", [leak_in_the_card, leak_in_a_refusal, leak_in_the_thread])
def test_a_planted_leak_is_caught(variant, plant):
    leaky = copy.copy(variant)
    plant(leaky, variant)
    with pytest.raises(audits.Leak):
        compare_twins(leaky)
