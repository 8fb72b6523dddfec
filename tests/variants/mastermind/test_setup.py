"""The setup phase."""

import pytest

from forumhost.play import Table

PLAYERS = "Mind Ada Bo Cy Di Eve Fay Gus Hal Ivy Jon".split()


class Setup(Table):
    def __init__(self, seed=0, **options):
        options["cast"] = {"Mind": "mastermind"}
        super().__init__("mastermind", PLAYERS, seed=seed, options=options)

    def send(self, text):
        return self.pm("Mind", text).text("Mind")

    def named(self, role="", team=""):
        return [s.name for s in self.game.seats if role == s.role or team == s.team]

    def holders(self, extra):
        return [s.name for s in self.game.seats if extra in self.game.data.sheets[s.id].extras]


def test_she_is_announced_and_her_pm_explains_each_choice_while_nobody_has_a_role():
    told = Setup().since()
    assert "Mind is the mastermind" in told.text("thread")
    keys = told.keys("Mind")
    kinds = [
        len({k for k in keys if k.startswith(kind)}) for kind in ("scheme.", "event.", "power.")
    ]
    assert kinds == [5, 9, 9]
    assert "Wolf Season: hunter ×2, vengeful ghost, cursed" in told.text("Mind")
    assert all("card.title" not in told.keys(name) for name in PLAYERS)
    assert "villager" not in told.text("Host")


def test_her_choices_in_order_make_the_game():
    game = Setup()
    assert "no /cult" in game.send("/cult Ada Bo")
    game.send("/scheme stalemate\n/scheme chosen one")
    layout = game.send("/spins star-crossed lovers, new moon")
    assert all(f"{seat.name} | {seat.role}" in layout for seat in game.game.seats[1:])
    chosen, seer, harlot = (game.named(role)[0] for role in ("amnesiac", "seer", "harlot"))
    assert f"Suicide, with {chosen} as its target" in layout
    assert ", cultist" not in layout  # chance's cult is no business of hers
    assert "no /scheme" in game.send("/scheme turmoil")
    lovers = [name for name in PLAYERS[1:] if name not in game.holders("assassin")][:2]
    game.send(f"/cult {seer} and {harlot}")
    assert "no /scare" in game.send("/scare Ada")
    game.send(f"/lovers {' '.join(lovers)}\n/scare Ada\n/bribe Bo")
    assert "no /cult" in game.send("/cult Ada Bo") and game.phase == "setup"

    dusk = game.pm("Mind", "/bluff Cy")

    assert game.phase == "night 1" and "her powers on: Ada, Bo, Cy" in dusk.text("thread")
    assert all(len([m for m in dusk.to(name) if not m.chat]) == 1 for name in PLAYERS[1:])
    assert {n for n in PLAYERS[1:] if "The Chosen One" in dusk.text(n)} == {seer, harlot}
    assert harlot in dusk.text(seer).split("The cult: ")[1].split(".")[0]
    assert f"in love with {lovers[1]}" in dusk.text(lovers[0])
    assassin = dusk.text(game.holders("assassin")[0])
    assert any(f"you take {lover} with you" in assassin for lover in lovers)
    assert "Ada: +1 fear" in game.next().text("thread")


@pytest.mark.parametrize("first", [0, 1])
def test_a_plot_that_outnumbers_the_seats_is_refused_and_can_be_mended(first):
    game = Setup()
    choices = ["/scheme duel", "/spins hidden laboratory, wolf season"]
    game.send(choices[first])
    assert "needs 11 roles, counting the wolves, and there are only 10" in game.send(
        choices[1 - first]
    )
    assert "Fear limit" in game.send(["/spins presents, aliens", "/scheme turmoil"][first])


def test_the_cult_is_held_to_its_size_and_to_one_wolf():
    game = Setup(scheme="The Chosen One", spins=["Presents", "New Moon"])
    wolves, seer = game.named(team="wolves"), game.named("seer")[0]
    assert "at most one" in game.send(f"/cult {wolves[0]} {wolves[1]}")
    for cult in (seer, f"{seer} Mind", f"{seer} {game.named('amnesiac')[0]}", "Ada Bo Cy"):
        assert "not accepted" in game.send(f"/cult {cult}")
    assert "Understood" in game.send(f"/cult {seer}, {wolves[0]}")


def test_in_the_duel_she_picks_one_fewer_and_no_angel():
    game = Setup(scheme="Duel of the Fates", spins=["Star-Crossed Lovers", "New Moon"])
    seer, monster, angel = (game.named(role)[0] for role in ("seer", "monster", "guardian angel"))
    assert "not accepted" in game.send(f"/cult {angel}")
    assert "assassin cannot" in game.send(f"/lovers {game.holders('assassin')[0]} Ada")
    game.send(f"/cult {seer}\n/pass")
    assert {*game.holders("cultist")} == {seer, monster}


@pytest.mark.parametrize("how", ["deadline", "pass"])
def test_chance_makes_the_choices_that_are_left_and_her_powers_are_lost(how):
    spins = set()
    for seed in range(5):
        game = Setup(seed)
        game.send("/scheme turmoil")
        dusk = game.next() if how == "deadline" else game.pm("Mind", "/pass")
        assert game.phase == "night 1" and "her powers on: nobody" in dusk.text("thread")
        assert "The scheme is Turmoil" in dusk.text("Mind") and len(game.holders("cultist")) == 2
        spins.add(game.game.data.plot.spins)
    assert len(spins) > 1


def test_she_is_told_when_a_setup_that_waited_for_confirmations_opens():
    game = Setup(confirmation="24h")
    assert "setup.open" not in game.since().keys("Mind")
    last = [game.pm(name, "/confirm my role") for name in PLAYERS][-1]
    assert game.phase == "setup" and "setup.open" in last.keys("Mind")


def test_a_host_who_fixed_the_roles_is_shown_them_at_the_deal():
    game = Table("mastermind", {"Mind": "mastermind", "Ada": "seer", "Bo": "wolf"})
    assert "Ada | seer" in game.since().text("Host")


def test_nobody_else_can_choose_or_end_the_setup():
    game = Setup()
    assert "no /scheme" in game.pm("Ada", "/scheme turmoil").text("Ada")
    game.pm("Ada", "/pass")
    assert game.phase == "setup"


def test_a_player_removed_before_the_roles_are_laid_takes_no_role_that_matters():
    for seed in range(5):
        game = Setup(seed)
        assert "They were" not in game.pm("Host", "/modkill Ada").text("thread")
        game.send("/scheme chosen one\n/spins aliens, new moon\n/pass")
        assert (game.seat("Ada").role, game.phase) == ("villager", "night 1")


def test_removing_the_chosen_one_in_the_setup_deals_again_and_wins_her_nothing():
    game = Setup(scheme="The Chosen One", spins=["Must Be Aliens", "New Moon"])
    chosen, seer, harlot = (game.named(role)[0] for role in ("amnesiac", "seer", "harlot"))
    armed = game.named("warlock")[0]
    game.send(f"/cult {seer} {harlot}\n/gun {armed}")

    told = game.pm("Host", f"/modkill {chosen}")

    assert "They were" not in told.text("thread")
    assert f"Suicide, with {game.named('amnesiac')[0]} as its target" in told.text("Mind")
    game.send(f"/cult {game.named('seer')[0]} {game.named('harlot')[0]}")
    assert "Powers left today: 2" in game.send(f"/bluff {armed}")
    game.send("/pass")
    assert (game.phase, game.over, game.seat(chosen).role) == ("night 1", False, "villager")
    assert "gun" not in game.since().text(armed)


def test_a_gun_given_in_the_setup_comes_with_the_role():
    game = Setup(scheme="Turmoil", spins=["Must Be Aliens", "New Moon"])
    seer, harlot, armed = (game.named(role)[0] for role in ("seer", "harlot", "warlock"))
    assert game.pm("Mind", f"/cult {seer} {harlot}\n/gun {armed}").to(armed) == []
    assert "Bullets: 2" in game.next().text(armed)  # 12% of 10


def test_the_first_post_explains_all_that_a_spin_puts_on_top_of_a_role():
    post = Setup().since().text("thread")
    assert all(f"- {word}: " in post for word in ("Lover", "Assassin", "Cursed", "Blessed"))
