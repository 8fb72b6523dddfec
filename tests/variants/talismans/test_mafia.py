"""The mafia's kill, search and extra shot."""

import pytest

from tests.variants.talismans.zodiac import Zodiac


def test_only_the_mafia_have_a_chat_and_know_what_is_hidden():
    table = Zodiac(Ada="rooster, bull, snake, sheep", Bo="rabbit, dragon, rat, horse, dog")
    assert "Still hidden: the Pig, the Monkey, the Tiger." in table.since().text("Max")
    assert "Members: Max, Nia, Oz" in table.since().text("Oz")
    assert not {"brief.hidden", "chat.members", "card.mafia"} & set(table.since().keys("Ada"))
    assert "Choose from: pig, monkey, tiger" in table.refusal("Max", "/search dog")


def test_the_named_executor_kills_and_takes_the_loot():
    table = Zodiac(Ada="pig, tiger", Bo="bull")
    dawn = table.night(Max="/kill Ada by Nia", Bo="/bull Max")
    assert table.holds("Nia") == {"pig", "tiger"}
    assert "Nia holds the Pig, the Tiger" in dawn.text("Max")
    assert "Ada died in the night. They were: town." in dawn.text("thread")
    assert "Pig" not in dawn.text("thread")


def test_the_mafia_kill_or_search_but_not_both():
    table = Zodiac()
    table.night(Max="/kill Una\n/search the Dog by Oz")
    assert table.dead == [] and table.holds("Oz") == {"dog"}


def test_the_choice_of_most_stands_and_the_chat_is_told():
    table = Zodiac()
    table.order(Max="/kill Una")
    outvoted = table.pm("Nia", "/search dog")
    assert "order.outvoted" in outvoted.keys("Nia") and not outvoted.to("Oz")
    assert "/search dog by Nia" in table.pm("Oz", "/search dog").text("Max")
    assert "/kill Una by Max" in table.pm("Oz", "/cancel search").text("Nia")
    table.night()
    assert table.dead == ["Una"] and table.place_of("dog") == "hidden"


def test_another_executor_does_not_get_round_the_rule_against_repeats():
    table = Zodiac(Ada="dog")
    table.night(Max="/kill Ada")
    table.dusk()
    assert "aimed at Ada last night" in table.refusal("Nia", "/kill Ada")


def test_the_kill_counts_toward_its_executors_targets_and_the_shot_does_not():
    table = Zodiac(Nia="mafia bull, pig")
    table.order(Nia="/bull Una\n/pig Vic")
    assert "Nia may have at most 2" in table.refusal("Max", "/kill Wes by Nia")
    table.order(Max="/kill Vic by Nia")
    assert "at most 2" in table.refusal("Nia", "/pig Wes")
    table.night(Nia="/shot Wes none")
    assert table.dead == ["Vic", "Wes"]


@pytest.mark.parametrize(
    ("guess", "dead"),
    [
        ("dog, pig", "Ada"),
        ("the Pig and the Dog please", "Ada"),
        ("pig dog by Max", "Ada"),
        ("dog", "Max"),
        ("dog pig tiger", "Max"),
        ("none", "Max"),
        ("none by Oz", "Oz"),
    ],
)
def test_the_shot_needs_the_exact_set(guess, dead):
    table = Zodiac(Ada="dog, pig")
    table.night(Max=f"/shot Ada {guess}")
    assert table.dead == [dead]


@pytest.mark.parametrize("guess", ["", "dog, wombat", "none, dog", "dog or pig", "dog by Ada"])
def test_a_doubtful_guess_is_refused(guess):
    assert "not accepted" in Zodiac(Ada="dog").refusal("Max", f"/shot Ada {guess}")


def test_a_wrong_shot_leaves_its_executors_talismans_to_the_target_and_cancels_their_kill():
    table = Zodiac(Ada="pig", Max="mafia dog")
    table.night(Max="/shot Ada none\n/kill Una")
    assert table.dead == ["Max"] and table.holds("Ada") == {"pig", "dog"}


def test_the_shot_is_neither_blocked_nor_isolated_and_compares_what_was_held_at_dusk():
    table = Zodiac(Ada="monkey", Bo="bull, rooster", Cy="tiger", Di="dog", start="day 1")
    table.vote(Ada="Cy")
    table.night(Max="/shot Ada monkey tiger", Bo="/bull Max\n/rooster Max", Ada="/monkey steal Di")
    assert table.dead == ["Ada", "Cy"] and table.holds("Max") == {"monkey", "tiger"}


def five_town(**roles):
    cast = dict.fromkeys(["Ada", "Bo", "Cy", "Di", "Eve"], "") | roles
    return Zodiac(alone=True, start="day 1", Max="mafia", **cast)


def test_the_shot_goes_by_the_town_alive_at_the_start_of_the_day():
    table = five_town()
    table.vote(Bo="Ada")
    table.night(Max="/shot Bo none")
    assert table.dead == ["Ada", "Bo"]
    table.dusk()
    assert "needs 5 townspeople" in table.refusal("Max", "/shot Cy none")


def test_whether_the_shot_is_taken_does_not_tell_a_projection_from_a_death():
    projected, killed = five_town(Ada="sheep"), five_town(Ada="sheep", Bo="dragon")
    projected.night(Ada="/sheep")
    killed.night(Bo="/dragon Ada")
    receipts = []
    for table in (projected, killed):
        table.dusk()
        receipts.append(table.pm("Max", "/shot Cy none").text("Max"))
        table.next()
    assert receipts[0] == receipts[1] and "will do nothing unless" in receipts[0]
    assert (projected.dead, killed.dead) == (["Cy"], ["Ada"])


def test_an_order_whose_executor_is_removed_does_not_stand():
    table = Zodiac()
    table.order(Max="/kill Una by Nia")
    table.pm("Host", "/modkill Nia")
    table.night()
    assert table.dead == ["Nia"]
