import pytest


@pytest.fixture
def table(square):
    table = square(nominating=False, dead=["Cy"])
    table.post("Ada", "/whisper Cy, may I have a word?")
    table.post("Cy", "/accept Ada, of course")
    return table


def test_an_accepted_whisper_reaches_the_pair_and_the_host_even_with_a_dead_player(table):
    told = table.pm("Cy", "/whisper Ada I was the cook")
    assert [user.name for user in told.to("Ada")[0].readers] == ["Ada", "Cy", "Host"]
    assert "I was the cook" in told.text("Ada") and not told.to("thread")
    assert "Whispered today: Ada & Cy" in table.pm("Di", "/count").text("Di")


def test_a_whisper_must_be_asked_for_and_accepted_in_public(table):
    assert "whisper.not_asked" in table.post("Di", "/accept Eve").keys("Di")
    table.post("Di", "/whisper Eve")
    assert not table.pm("Di", "/whisper Eve psst").to("Eve")
    assert "whisper.open" in table.post("Eve", "/whisper Di").keys("Di")


def test_it_ends_when_either_posts_and_the_host_hears_of_later_messages(table):
    table.post("Bo", "Others may talk all they like.")
    assert table.pm("Cy", "still here", chat="whisper-1-3").to("Ada")
    assert "whisper of Ada & Cy is over" in table.post("Ada", "Hello, everyone.").text("Cy")
    assert not table.pm("Cy", "one more thing", chat="whisper-1-3").to("Ada")


def test_a_pair_reuses_its_chat_and_is_recorded_once(table):
    table.post("Cy", "/whisper Ada")
    assert "whisper.open" in table.post("Ada", "**I accept**").keys("Cy")
    assert len(table.game.state.chats) == 1
    assert table.game.state.square.today.whispers == [(0, 2)]


def test_it_outlasts_a_stage_but_not_the_day(table):
    assert not table.next().to("Cy")
    assert "whisper.dusk" in table.next().keys("Cy")
    assert not table.pm("Ada", "/whisper Cy at night").to("Cy")
    table.next()
    assert "Whispered" not in table.pm("Di", "/count").text("Di")


def test_each_neighbour_gets_fifteen_words_a_day_and_that_is_no_whisper(table):
    assert "neighbour.who" in table.pm("Ada", "/neighbour Di hello").keys("Ada")
    assert table.pm("Ada", "/neighbour Fay" + " word" * 14).to("Fay")
    assert not table.pm("Ada", "/neighbour Fay two-words").to("Fay")
    assert "> one" in table.pm("Ada", "/neighbor Fay one").text("Fay")
    assert table.pm("Ada", "/neighbour Bo" + " word" * 15).to("Bo")
    assert table.game.state.square.today.whispered_with(0) == [2]
