"""Who may tell whom what: chats, the Saint, the Medium, Totems and the Impartial."""

import pytest

from tests.variants.super_c9.playing import card, night, refusal, table, vote


def readers(told):
    return {reader.name for message in told.messages for reader in message.readers}


def test_each_group_of_masons_and_the_pack_know_and_hear_only_their_own():
    game = table("wolf", "wolf seer", "mason a", "mason a", "mason b", "mason b", "saint")
    assert "Bo (wolf seer)" in card(game, "Ada")
    assert "fellow masons: Di." in card(game, "Cy") and "fellow masons: Fay." in card(game, "Eve")
    for speaker, other in (("Ada", "Bo"), ("Cy", "Di"), ("Eve", "Fay")):
        assert readers(game.pm(speaker, "/chat Who is next?")) == {speaker, other, "Host"}
    assert "no /chat" in refusal(game, "Gus", "/chat Who is next?")


def test_a_mason_cannot_tell_that_there_is_a_second_group():
    def told(*roles):
        game = table("wolf", *roles)
        game.pm("Bo", "/help please")
        return [(message.title, game.since().render(message)) for message in game.since().to("Bo")]

    assert told("mason b", "mason b", "mason a", "mason a") == told("mason", "mason")


@pytest.mark.parametrize("send", ["pm", "post"])
def test_a_saint_is_confirmed_once_and_nobody_else_ever(send):
    game = table("wolf", "saint", start="day 1")
    reveal = getattr(game, send)
    assert reveal("Ada", "/reveal me to the town").to("thread") == []
    assert "Bo is town" in reveal("Bo", "/reveal me to the town").text("thread")
    assert reveal("Bo", "/reveal me to the town").to("thread") == []


def test_a_dead_seer_s_result_waits_for_a_medium_who_is_answered_once():
    game = table("wolf", "seer", "medium")
    assert night(game, Ada="/kill Bo", Bo="/see Ada").keys("Bo") == ["death.farewell"]
    assert "no /answer" in refusal(game, "Bo", "/answer Anyone there?")
    dawn = night(game, Cy="/seance Bo What did you see, and why?")
    assert "What did you see, and why?" in dawn.text("Bo") and "Ada reads red." in dawn.text("Bo")
    assert "Cy" not in dawn.text("Bo") and "red" not in dawn.text("Cy")
    assert "Ada is a wolf" in game.pm("Bo", "/answer Ada is a wolf").text("Cy")
    assert "no /answer" in refusal(game, "Bo", "/answer And more")
    assert "reads" not in night(game, Cy="/seance Bo Thank you").text("Bo")


def test_a_seance_needs_the_dead_and_can_be_blocked():
    game = table("wolf roleblocker", "medium")
    assert "dead player" in refusal(game, "Bo", "/seance Ivy Hello there")
    night(game, Ada="/kill Ivy")
    assert night(game, Ada="/block Bo", Bo="/seance Ivy Hello there").to("Ivy") == []


def test_the_answer_to_a_dead_medium_goes_nowhere_and_does_not_say_so():
    game = table("wolf", "medium")
    night(game, Ada="/kill Ivy")
    night(game, Ada="/kill Bo", Bo="/seance Ivy Hello there")
    told = game.pm("Ivy", "/answer Hello to you")
    assert (told.keys("Ivy"), told.to("Bo")) == (["receipt.answer"], [])


def test_totems_and_an_impartial_are_announced_only_if_they_are_in_play():
    plain = table("wolf", start="").since().keys("thread")
    full = table("wolf, totem", "impartial", start="").since()
    assert not {"introduction.totems", "introduction.impartial"} & set(plain)
    assert "There are Totems" in full.text("thread") and "Bo is the Impartial" in full.text(
        "thread"
    )


def test_a_totem_speaks_once_at_each_dawn_though_its_holder_is_blocked_and_killed():
    game = table("wolf roleblocker", "seer, totem", start="")
    posted = night(game, Bo="/totem First words\n/totem Second words").text("thread")
    assert "> Second words" in posted and "First words" not in posted
    assert "speaks at dawn" in refusal(game, "Bo", "/totem Day words")
    dawn = night(game, Ada="/block Bo\n/kill Bo", Bo="/totem Last words")
    assert "> Last words" in dawn.text("thread")


def test_the_order_of_two_totems_names_nobody():
    def dawn(**orders):
        return night(table("wolf, totem", "seer, totem"), **orders).text("thread")

    assert dawn(Ada="/totem Apples", Bo="/totem Pears") == dawn(
        Ada="/totem Pears", Bo="/totem Apples"
    )


def test_an_impartial_has_no_vote_and_is_no_target():
    game = table("wolf", "impartial", "seer", seats=6)
    assert "Impartial" in refusal(game, "Ada", "/kill Bo")
    assert "Impartial" in refusal(game, "Cy", "/see Bo")
    assert "With 5 voting, a majority is 3" in game.next().text("thread")
    assert "cannot be voted for" in vote(game, "Bo", "Cy").text("Cy")
    assert "no vote" in vote(game, "Ada", "Bo").text("Bo")
    vote(game, "Ada", "Cy", "Di", "Eve")
    assert game.winners == ["Bo", "Cy", "Di", "Eve", "Fay"]


def test_an_impartial_counts_toward_no_side_and_wins_with_the_wolves_too():
    game = table("wolf", "impartial", seats=4)
    night(game, Ada="/kill Di")
    assert game.winners == ["Ada", "Bo"]


def test_a_petition_is_unsigned_and_posted_only_if_the_impartial_chooses():
    game = table("wolf", "impartial", start="day 1")
    received = game.pm("Cy", "/petition Look left").text("Bo")
    assert "Look left" in received and "Cy" not in received
    game.pm("Di", "/petition Look right")
    posted = game.pm("Bo", "/publish 2").text("thread")
    assert "Look right" in posted and "Di" not in posted
    assert "has been posted" in refusal(game, "Bo", "/publish 2")
    assert "Look" not in game.next().text("thread")
    assert game.pm("Bo", "/publish 1").to("thread") == []
    assert "Look left" in game.next().text("thread")


def test_a_player_has_three_petitions_a_phase():
    game = table("wolf", "impartial")
    game.pm("Cy", "/petition Hear me\n" * 3)
    assert "3 petitions" in refusal(game, "Cy", "/petition Hear me")
    game.next()
    assert game.pm("Cy", "/petition Hear me").to("Bo")


def test_a_royal_seal_is_spent_on_a_petition_that_is_posted_when_the_phase_ends():
    game = table("wolf", "impartial", "seer, royal seal", start="day 1")
    assert game.pm("Cy", "/seal Ada is red").to("thread") == []
    assert "no /seal" in refusal(game, "Cy", "/seal And more")
    assert "Ada is red" in vote(game, "Cy").text("thread")
    assert "Ada is red" not in game.next().text("thread")
