"""Each audit fails on the fault that it looks for. Planted leaks are tried on every variant."""

from random import Random

import pytest

from forumhost.engine import Command, Phase
from forumhost.play import Table, bots
from tests.engine.oddity import Oddity
from tests.play import audits


class FirstComeFirstServed(Oddity):
    def commands(self, game, seat):
        def grab(call):
            game.data.idols.setdefault("holder", seat.id)

        yield Command("grab", "take the idol", grab, is_order=True)

    def end(self, game):
        game.announce(game.data.idols.pop("holder", "nobody"))
        return super().end(game)


class KeepsStateOutsideTheGame(Oddity):
    phases_seen = 0

    def begin(self, game):
        self.phases_seen += 1
        game.announce(self.phases_seen)


class WritesTwiceAtDawn(Oddity):
    def begin(self, game):
        if game.phase.number == 2:
            game.write_to(game.living[0].users, "You were visited.")


class NeverEnds(Oddity):
    def end(self, game):
        return Phase("day", 1, "motions")


@pytest.mark.parametrize(
    ("variant", "kind", "audit", "complaint"),
    [
        (FirstComeFirstServed, Table, audits.check_shuffling, "/grab"),
        (KeepsStateOutsideTheGame, audits.Recording, audits.check_saving, "Tick"),
        (WritesTwiceAtDawn, audits.Watchful, bots.play_out, "got 2 PMs"),
        (NeverEnds, Table, audits.check_usages, "stuck"),
    ],
)
def test_a_planted_fault_is_caught(monkeypatch, variant, kind, audit, complaint):
    monkeypatch.setattr(bots, "MAX_PHASES", 50)
    with pytest.raises(AssertionError, match=complaint):
        audit(kind(variant(), 7), Random(0))
