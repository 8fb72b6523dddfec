import json
from pathlib import Path

import pytest

from forumhost.cli.rehearse import command

CAST = """
[cast]
Ada = "town doctor"
Bo = "town vanilla"
Cy = "mafia goon"
"Di: 9 pm" = "mafia goon"
Eve = "town cop"
Flo = "town vanilla"
"""


@pytest.fixture
def rehearse(run):
    def rehearse(script, *flags, start="night 1", rest=CAST):
        text = f'variant = "mafia"\nstart = "{start}"\nscript = """\n{script}\n"""\n{rest}'
        Path("plan.toml").write_text(text, encoding="utf-8")
        return run("rehearse", "plan.toml", *flags)

    return rehearse


@pytest.fixture
def play(rehearse):
    return lambda script, **keys: json.loads(rehearse(script, "--json", **keys).output)


def said(result, line):
    return [message for message in result["messages"] if message["line"] == line]


def test_a_night_is_resolved_and_each_message_names_its_readers(play):
    result = play("Cy pm: /kill Bo\nEve pm: /check Cy\nnext")
    assert (result["phase"], result["dead"], result["winners"]) == ("day 2", ["Bo"], [])
    assert result["alive"] == ["Ada", "Cy", "Di: 9 pm", "Eve", "Flo"]
    dawn = {str(message["to"]): message["text"] for message in said(result, 3)}
    assert "Bo died" in dawn["thread"] and "Cy" in dawn["['Eve']"] and "Cy" not in dawn["['Ada']"]


def test_winners_are_players_with_their_teams_beside_them(play):
    result = play("Host: /modkill Cy\nHost pm: /modkill Di: 9 pm\nnext")
    assert (result["winners"], result["teams"]) == (["Ada", "Bo", "Eve", "Flo"], ["town"])


def test_the_example_in_the_help_runs_and_says_why_the_kill_failed(run):
    Path("night.toml").write_text(command.help.partition("night.toml\n")[2])
    output = run("rehearse", "night.toml").output
    why = output.partition("What happened, and why:")[2].partition("  To ")[0]
    assert "Cy" in why and "protect" in why and "Dead: nobody" in output


def test_the_example_in_the_manual_runs(run):
    page = (Path(__file__).parents[2] / "docs/trying-setups.md").read_text(encoding="utf-8")
    Path("night.toml").write_text(page.partition("```toml")[2].partition("```")[0])
    output = run("rehearse", "night.toml").output
    assert "Cy (1): Bo" in output and "Dead: nobody" in output


def test_a_line_carries_on_over_indented_lines(play):
    script = """
        # Quoted votes do not count.
        ada: > **Vote: Bo**

            I disagree.
            **Vote: Cy**
         Host pm: /count
    """
    [count] = said(play(script, start="day 1"), 7)
    assert count["to"] == ["Host"] and "Cy (1): Ada" in count["text"]


def test_a_chat_reaches_its_members_and_the_host(play):
    [message] = said(play("Di: 9 pm in mafia: Who shall it be?"), 1)
    assert message["to"] == ["Cy", "Di: 9 pm", "Host"] and "Who shall it be?" in message["text"]


def test_each_post_shows_the_deadline_as_it_then_stood(play):
    result = play("Host pm: /extend 2h\nHost pm: /pause\nHost pm: /status")
    assert "2 Jan 2027, 12:00" in str(said(result, 0))
    assert "2 Jan 2027, 14:00" in str(said(result, 1))


def test_a_post_too_large_to_read_is_set_aside_as_in_a_live_game(play):
    result = play("Ada: " + "[v]Bo[/v] " * 201, start="day 1")
    assert [message["to"] for message in said(result, 1)] == [["Host"], ["Ada"]]


def test_a_substitute_can_speak(play):
    assert play("Host: /replace Cy with Zed\nZed pm: /kill Flo\nnext")["dead"] == ["Flo"]


def test_a_setup_file_is_found_beside_the_rehearsal(run):
    Path("games").mkdir()
    Path("games/cards.toml").write_text('cards = [{ name = "Seer", text = "You see far." }]')
    Path("games/plan.toml").write_text(
        'variant = "manual"\nscript = ""\ncast.Ada = "seer"\noptions.setup = "cards.toml"'
    )
    assert "You see far." in run("rehearse", "games/plan.toml").output


@pytest.mark.parametrize(
    ("script", "rest", "complaint"),
    [
        ("next\n\nAdda pm: /pass", CAST, "line 3 (Adda pm: /pass): unknown speaker 'Adda'; did"),
        ("next\nnxt", CAST, "line 2 (nxt): a line is"),
        ("Cy in masons: Hello", CAST, "line 1 (Cy in masons: Hello): unknown chat 'masons'"),
        ("Cy pm:", CAST, "line 1 (Cy pm:): Cy says nothing"),
        ("next", CAST.replace("doctor", "docter"), "docter"),
        ("next", CAST + "[options]\nflip = 'team'", "did you mean 'flips'"),
        ("next", CAST + "start = 'day 1'", "must come above [cast]"),
        ("next", "[cast]", "name each player"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_played(rehearse, script, rest, complaint):
    result = rehearse(script, rest=rest)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "plan.toml" in result.stderr and complaint in result.stderr


def test_a_script_cannot_steer_the_terminal(rehearse):
    assert "\a" not in rehearse(r"Host: /say Ring \u0007 ring").output
