import subprocess
import sys

import pytest

from forumhost import NO_ELIMINATION, VoteCounter
from forumhost.counting.layout import count_lines
from forumhost.errors import UserError
from forumhost.markup import Html, plain
from forumhost.tally import Vote

FIVE = ["Ada", "Bo", "Cy", "Di", "Eve"]


def play(counter, *posts):
    for number, post in enumerate(posts, 1):
        author, _, target = post.partition(">")
        counter.read(number, author, f"<b>Vote: {target}</b>")
    return counter


def test_a_seat_answers_to_all_its_occupants():
    counter = VoteCounter(["Ada", ["Eve", "Bo"], "Di", "Fay"], dead=["Cy"])
    play(counter, "Ada>bo", "Bo>Di", "Cy>Ada", "Guest>Ada")
    assert counter.votes == {"Ada": "Eve", "Eve": "Di"}
    assert [counter.match(typed) for typed in ("ev", "Cy", "Xyzzy")] == ["Eve", None, None]


def test_an_unclear_vote_leaves_the_earlier_one_standing():
    counter = VoteCounter(["Annabel", "Annika", "Bo", "Cy"], dead=["Di"])
    play(counter, "Bo>Cy", "Bo>Ann", "Bo>Di")
    assert counter.votes == {"Bo": "Cy"}
    assert [(vote.number, vote.reason, vote.candidates) for vote in counter.unclear] == [
        (2, "ambiguous", ("Annabel", "Annika")),
        (3, "dead", ("Di",)),
    ]


def test_a_majority_is_final_until_a_reset():
    counter = play(VoteCounter(FIVE), "Ada>Di", "Bo>Di", "Cy>Di", "Cy>unvote", "Eve>Ada")
    counter.remove("Ada")
    assert (counter.majority, counter.majority_post, len(counter.votes)) == ("Di", 3, 3)
    counter.reset()
    assert (counter.majority, counter.votes) == (None, {})


def test_a_vote_withdrawn_in_its_own_post_is_no_hammer():
    counter = play(VoteCounter(FIVE), "Ada>Di", "Bo>Di", "Cy>Di<br>Unvote")
    assert counter.majority is None


def test_a_double_vote_counts_twice_but_does_not_raise_the_threshold():
    assert play(VoteCounter(FIVE, weights={"ada": 2}), "Ada>Di", "Bo>Di").majority == "Di"


@pytest.mark.parametrize(("at_half", "majority"), [(False, None), (True, NO_ELIMINATION)])
def test_no_elimination_at_half(at_half, majority):
    counter = VoteCounter(FIVE[:4], no_elimination_at_half=at_half)
    assert play(counter, "Cy>Ada", "Di>Ada", "Ada>no lynch", "Bo>sleep").majority == majority


def test_a_death_clears_its_own_votes_and_moves_the_threshold():
    counter = VoteCounter([*FIVE, "Fay"])
    play(counter, "Ada>Cy", "Bo>Cy", "Eve>Cy", "Di>Ada", "Fay>Di")
    assert counter.majority is None
    counter.remove("Di")
    assert (counter.votes, counter.majority) == ({"Ada": "Cy", "Bo": "Cy", "Eve": "Cy"}, "Cy")
    assert counter.match("Di") is None


def test_an_author_is_known_however_their_name_was_typed():
    counter = VoteCounter(["Zoe\u0308", "D’Arcy", "Bo", "Cy"])
    play(counter, "ZOË>Bo", "D'Arcy>Cy", "Zoe>Cy", "Bo_>Cy")
    assert counter.votes == {"Zoe\u0308": "Bo", "D’Arcy": "Cy"}


def test_a_post_past_the_limits_is_listed_as_unclear():
    counter = VoteCounter(FIVE)
    counter.read(7, "Ada", "<i>" * 300 + "<b>Vote: Bo</b>")
    assert [(vote.number, vote.reason) for vote in counter.unclear] == [(7, "too_large")]


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"players": ["Ada", "ada"]}, "two seats"),
        ({"players": ["Ada", []]}, "empty"),
        ({"players": "Ada"}, "list"),
        ({"players": FIVE, "weights": {"Adda": 2}}, "did you mean 'Ada'"),
    ],
)
def test_a_mistake_in_setup_is_named(setup, message):
    with pytest.raises(UserError, match=message):
        VoteCounter(**setup)


def test_a_renewed_vote_goes_to_the_back_of_its_wagon():
    counter = play(VoteCounter([*FIVE, "Bramble"]), "Ada>Di", "Bo>Di", "Ada>unvote", "Ada>Di")
    counter.read(5, "Cy", "[v]Brambel[/v]")
    assert plain(*count_lines(counter.standing, str, counter.weight, ["Di", "Eve"])) == (
        "Di (2): Bo, Ada\nBramble (1): Cy\n\n"
        "Not voting (2): Di, Eve\n\n"
        'Read "Brambel" from Cy as Bramble.'
    )


def test_each_voter_links_to_their_vote():
    lines = count_lines([Vote("Tam<3", "Bo", 4, "/p/4")], str, lambda _: 2, [])
    assert '<strong>Bo (2):</strong> <a href="/p/4">Tam&lt;3</a> (×2)' in Html().render(lines)


def test_the_command_line_and_the_layout_load_no_html_parser():
    check = "import sys, forumhost.cli, forumhost.counting.layout; sys.exit('lxml' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
