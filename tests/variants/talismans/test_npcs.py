"""Lo Pei and Super Moose."""

from tests.variants.talismans.zodiac import Zodiac


def summoned(npc, **roles):
    table = Zodiac(Ada="rat", **roles)
    table.night(Ada=f"/rat {npc}", Max="/kill Zed")
    return table


def test_an_npc_takes_the_rat_and_has_no_seat_or_vote():
    table = summoned("Lo Pei")
    assert table.holds("Ada") == set() and table.place_of("rat") == "Lo Pei"
    assert "Lo Pei" not in table.alive
    assert "not counted" in table.post("Una", "**Vote: Lo Pei**").text("Una")


def test_an_npc_counts_for_neither_side():
    table = Zodiac(alone=True, Ada="rat", Bo="", Max="mafia")
    table.night(Ada="/rat moose", Max="/kill Bo")
    assert table.winners == ["Max"]


def test_lo_pei_uses_all_three_scrolls_before_any_again():
    table = summoned("lopei")
    table.night(Ada="/lopei energy Una")
    table.night(Ada="/lopei immobility Max")
    table.dusk()
    assert "his other scrolls" in table.refusal("Ada", "/lopei energy Vic")
    table.night(Ada="/lopei flight")
    table.dusk()
    assert "two nights running" in table.refusal("Ada", "/lopei flight")
    table.night(Ada="/lopei energy Vic")
    assert table.dead == ["Una", "Vic", "Zed"]


def test_he_obeys_a_dead_summoner_and_keeps_the_rat_and_his_loot():
    table = summoned("lopei", Bo="dog, tiger", Cy="pig")
    assert "Lo Pei obeys you" in table.vote(Una="Ada").text("Ada")
    dawn = table.night(Ada="/lopei energy Cy")
    assert "He carries the Rat, the Pig" in dawn.text("Ada")


def test_blocking_the_summoner_does_not_stop_him():
    table = summoned("lopei", Bo="bull")
    table.night(Ada="/lopei energy Una", Bo="/bull Ada")
    assert "Una" in table.dead


def test_his_death_returns_the_rat_and_he_cannot_be_summoned_again():
    table = summoned("lopei", Cy="pig")
    table.night(Ada="/lopei energy Cy", Max="/kill Una")
    dawn = table.night(Max="/kill lopei")
    assert "Lo Pei was destroyed" in dawn.text("thread")
    assert (table.holds("Ada"), table.holds("Max")) == ({"rat"}, {"pig"})
    table.dusk()
    assert "summoned already" in table.refusal("Ada", "/rat lopei")
    assert "Super Moose has come to life" in table.night(Ada="/rat moose").text("thread")


def test_with_his_summoner_dead_the_rat_goes_to_his_killer():
    table = summoned("lopei")
    table.vote(Una="Ada")
    table.night(Max="/shot Lo Pei rat")
    assert table.holds("Max") == {"rat"}
    table.dusk()
    assert "You have no /lopei" in table.refusal("Ada", "/lopei flight")


def test_super_moose_takes_every_kill_and_survives_one():
    table = summoned("moose", Bo="dragon")
    dawn = table.night(Ada="/moose Una", Max="/kill Una", Bo="/dragon Una")
    assert "Una" in table.alive and "Super Moose was destroyed" in dawn.text("thread")


def test_an_npc_can_be_healed_burned_and_robbed():
    table = summoned("lopei", Bo="horse", Cy="pig", Di="monkey")
    dawn = table.night(
        Max="/kill Lo Pei", Bo="/horse Lo Pei", Cy="/pig Lo Pei", Di="/monkey steal Lo Pei"
    )
    assert "Lo Pei was burned" in dawn.text("thread") and table.holds("Di") == {"monkey", "rat"}
    table.night(Ada="/lopei energy Una")
    assert "Una" in table.dead


def test_a_player_called_moose_keeps_the_name():
    table = summoned("moose", Moose="")
    table.dusk()
    assert "/kill Moose" in table.pm("Max", "/kill moose").text("Max")
    assert "/kill Super Moose" in table.pm("Max", "/kill super moose").text("Max")


def test_a_summoner_whom_the_host_removes_gives_no_more_orders():
    table = summoned("lopei")
    table.pm("Host", "/modkill Ada")
    table.dusk()
    assert "You have no /lopei" in table.refusal("Ada", "/lopei flight")
