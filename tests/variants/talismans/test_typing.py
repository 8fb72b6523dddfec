"""Orders as people type them."""

import pytest

from tests.variants.talismans.zodiac import Zodiac


@pytest.fixture
def table():
    return Zodiac(Ada="rooster, bull, snake, sheep, dragon, monkey, tiger", Mel="")


@pytest.mark.parametrize(
    "executor", ["(by Nia)", "by: Nia", ". By Nia", "please by Nia", ", executor @Nia"]
)
def test_a_wrong_shot_kills_the_executor_however_they_were_named(table, executor):
    table.night(Max=f"/shot Ada dog {executor}")
    assert table.dead == ["Nia"]


@pytest.mark.parametrize(
    ("sender", "typed", "understood"),
    [
        ("Max", "/kill Una tonight by Nia", "/kill Una by Nia"),
        ("Max", "/kill Una by me", "/kill Una by Max"),
        ("Max", "/kill Una because Nia said so", "/kill Una"),
        ("Max", "/kill Una\nBy the way, good luck", "/kill Una"),
        ("Max", "/search for the dog talisman by Oz", "/search dog by Oz"),
        ("Max", "/shoot Una nothing", "/shot Una none"),
        ("Max", "/shot Una has the dog", "/shot Una dog"),
        ("Ada", "/tiger me", "/tiger Ada"),
        ("Ada", "/tiger Mel", "/tiger Mel"),
        ("Ada", "/dragon Una. Sorry, Una, I want your pig", "/dragon Una"),
        ("Ada", "/snake watch Una", "/snake visitors Una"),
        ("Ada", "/monkey steal from Una", "/monkey steal Una"),
    ],
)
def test_a_plain_meaning_is_understood(table, sender, typed, understood):
    assert table.pm(sender, typed).text(sender).splitlines()[0] == f"Understood: {understood}"


@pytest.mark.parametrize(
    ("sender", "typed", "advice"),
    [
        ("Max", "/shot Ada dog, Nia shoots", "Choose from"),
        ("Max", "/shot Ada dog (Nia shoots)", "in doubt"),
        ("Max", "/shot Ada dog\nby Nia", "on the same line"),
        ("Max", "/shot Ada dog (and pig)", "also names Pig"),
        ("Max", "/shot Ada dog by Nia, pig", "also names Pig"),
        ("Max", "/kill Una with Nia", "also names Nia"),
        ("Max", "/kill Una and Vic", "in doubt"),
        ("Ada", "/bull Una, Vic", "in doubt"),
        ("Ada", "/dragon Una, no wait, Vic", "in doubt"),
        ("Ada", "/rooster tonight: Una", "also names Una"),
        ("Ada", "/sheep Una", "also names Una"),
    ],
)
def test_no_name_is_passed_over(table, sender, typed, advice):
    assert advice in table.refusal(sender, typed)


@pytest.mark.parametrize("typed", ["/sheep return", "/sheep learn Una", "/sheep message Una Boo"])
def test_an_astral_order_by_the_sheeps_name_does_not_fake_a_death(table, typed):
    assert "Your /astral" in table.refusal("Ada", typed)


def test_a_player_called_me_keeps_the_name():
    table = Zodiac(Ada="dragon", Me="")
    table.night(Ada="/dragon me")
    assert table.dead == ["Me"]
