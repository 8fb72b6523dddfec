"""forumhost deal and forumhost simulate."""

import json
from collections import Counter
from pathlib import Path

import pytest

from forumhost.play import Table, bots, simulation
from forumhost.play.simulation import interval

MOUNTAINOUS = ("mafia", "--setup", "mountainous", "--players", 9)


def test_deal_prints_a_line_a_game_and_a_seed_repeats_them(run):
    words = ("deal", *MOUNTAINOUS, "--games", 20, "--json", "--seed")
    lines = run(*words, 1).output.splitlines()
    assert len(lines) == 20 and len(set(lines)) > 10
    assert lines == run(*words, 1).output.splitlines()
    assert lines[1:] != run(*words, 2).output.splitlines()[:-1]
    for line in lines:
        seats = json.loads(line)["seats"]
        assert [seat["name"] for seat in seats] == [f"P{n}" for n in range(1, 10)]
        assert Counter(seat["team"] for seat in seats) == {"town": 7, "mafia": 2}


def test_deal_shows_the_deal_that_a_game_would_have(run):
    table = Table("mafia", 9, seed=5, options={"setup": "newd3"})
    output = run("deal", "mafia", "--setup", "newd3", "--seed", 5).output
    assert all(f"{seat.name}: {seat.role}, team {seat.team}" in output for seat in table.game.seats)


def test_many_deals_of_a_setup_file_are_summed_up(run):
    Path("cards.toml").write_text('cards = [{ name = "Seer" }, { name = "Sheep", count = 3 }]')
    rows = run("deal", "manual", "--setup", "cards.toml", "--games", 5).output.splitlines()
    assert [row.split() for row in rows[-2:]] == [
        ["sheep", "100.0%", "3.00"],
        ["seer", "100.0%", "1.00"],
    ]


def test_simulate_finds_the_exact_odds_of_random_play(run):
    result = json.loads(run("simulate", *MOUNTAINOUS, "--games", 400, "--seed", 1, "--json").output)
    assert (result["games"], result["stuck"], sum(result["wins"].values())) == (400, 0, 400)
    assert result["wins"]["town"] / 400 == pytest.approx(0.298, abs=0.075)  # 3.3 standard errors
    assert set(result["lengths"]) == {"2", "3", "4"}


def test_simulate_prints_intervals_and_lengths(run):
    output = run("simulate", "manual", "--players", 4, "--games", 10).output
    assert "100.0%  72.2% to 100.0%" in output and "Mean length" in output


def test_sharing_the_games_among_processes_changes_no_figure(run, monkeypatch):
    words = ("simulate", *MOUNTAINOUS, "--games", 50, "--seed", 3)
    alone = run(*words).output
    monkeypatch.setattr(simulation, "GAMES_WORTH_SHARING", 1)
    assert run(*words).output == alone


def test_a_stuck_game_gives_its_seed(run, monkeypatch):
    monkeypatch.setattr(bots, "MAX_PHASES", 1)
    assert "--seed 7 --games 1" in run("simulate", *MOUNTAINOUS, "--seed", 7, "--games", 2).output
    assert json.loads(run("simulate", *MOUNTAINOUS, "--games", 2, "--json").output)["stuck"] == 2


def test_options_are_toml_or_bare_text(run):
    keys = ["day=20:00", "night=12h", "daytalk=false", "cast.P1=old owl", 'cast.P2="fox"']
    output = run("deal", "manual", "--players", 2, *(f"--option={key}" for key in keys)).output
    assert "P1: old owl\nP2: fox" in output


@pytest.mark.parametrize("command", ["deal", "simulate"])
@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["mafya"], "did you mean 'mafia'"),
        (["mafia", "--setup", "newd4"], "newd4"),
        (["mafia", "--setup", "absent.toml"], "absent.toml"),
        (["manual", "--players", 10**12], "2 to 200 players"),
        (["manual", "--option", "flips"], "KEY=VALUE"),
        (["manual", "--option", "flip=team"], "did you mean 'flips'"),
    ],
)
def test_a_mistake_is_named(run, command, words, complaint):
    result = run(command, *words)
    assert (result.exit_code, result.stdout) == (2, "") and complaint in result.stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the setup file is empty"),
        ("# To do\n", "the setup file is empty"),
        ('```toml\nfill = "town"\n```', "marks a block of code on a web page; delete it"),
        ('fill = "town"\n```\n', "marks a block of code"),
        ('[code]\nfill = "town"\n[/code]', "marks a block of code"),
        ("[seats]\ntown 1-shot cop = 1", "a name with a space needs quotes"),
        ("[roles.night nurse]", "a name with a space needs quotes"),
        ("fill = “town”", "curly quotes"),
        ("a" + ".a" * 990 + " = 1", "nested too deeply"),
        ("a" + ".a" * 3000 + " = 1", "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_slip_in_a_setup_file_is_named(run, text, cause):
    Path("mine.toml").write_text(text, encoding="utf-8")
    result = run("deal", "mafia", "--setup", "mine.toml")
    assert result.exit_code == 2 and "mine.toml" in result.stderr and cause in result.stderr


def test_the_interval_is_wilson_s():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
