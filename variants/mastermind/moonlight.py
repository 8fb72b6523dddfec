"""A night in this village: what totems do to actions, and what waits for dawn."""

from collections.abc import Iterable, Sequence

from forumhost.engine import Seat
from forumhost.engine.night import Action, Kill, Night, Shield
from forumhost.text import Inline
from forumhost.variants.mastermind import deaths
from forumhost.variants.mastermind.roles import Extra, Role, Totem
from forumhost.variants.mastermind.state import MindGame, has, living, neighbours, under
from forumhost.variants.mastermind.words import say


def astray(game: MindGame, actor: Seat, target: Seat, purpose: str) -> Seat:
    """One of the target's neighbours, and never the actor."""
    beside = [seat for seat in neighbours(game, target) if seat is not actor]
    return game.random(f"astray {actor.id} {purpose} {target.id}").choice(beside or [target])


class Moonlight(Night):
    game: MindGame

    def __init__(self, game: MindGame, actions: Iterable[Action]) -> None:
        super().__init__(game, actions)
        self.away: dict[Seat, Action] = {}  # each harlot, and her visit
        self.mauled: dict[Seat, Seat] = {}  # killed or turned by the wolves, and by which
        self.turning: list[Seat] = []
        self.exchanges: dict[Seat, Seat] = {}  # each holder of the totem, and who set it off
        self.spells: dict[Seat, list[Totem]] = {}  # in force from dawn
        self.totem_holders: list[Seat] = []
        for seat in living(game):
            if deaths.is_sheltered(game, seat):
                self.shield(seat, Shield(why=say("journal.sheltered", player=seat.name)))
            if has(game, seat, Extra.BLESSED):
                self.shield(seat, Shield(kills=1, why=say("journal.blessed", player=seat.name)))

    def aim(self, action: Action) -> Sequence[Seat]:
        game, actor, targets = self.game, action.actor, action.ordered
        if under(game, actor, Totem.MISDIRECTION):
            targets = [astray(game, actor, target, action.ability.name) for target in targets]
        return [
            astray(game, actor, target, "luck")
            if target is not actor and under(game, target, Totem.LUCK)
            else target
            for target in targets
        ]

    def obstacle(self, action: Action) -> Inline | None:
        if isinstance(action.ability, Kill) and action.target in self.away:
            return say("journal.away", player=action.target.name)
        actor, busy = action.actor, {*self.exchanges, *self.exchanges.values()}
        for target in action.targets if actor.alive and actor not in busy else ():
            if target not in (actor, *busy) and under(self.game, target, Totem.EXCHANGE):
                self.exchanges[target] = actor
                return say("journal.exchange", player=target.name)
        return super().obstacle(action)

    def enchant(self, seat: Seat, *spells: Totem) -> None:
        self.spells.setdefault(seat, []).extend(spells)

    def escapes_wolves(self, action: Action) -> bool:
        """In ways that not even a fallen angel overcomes."""
        target = action.target
        if target in self.away:
            action.note(say("journal.away", player=target.name))
        elif target.role == Role.MONSTER:
            action.note(say("journal.monster", player=target.name))
        elif deaths.is_sheltered(self.game, target):
            action.note(say("journal.sheltered", player=target.name))
        else:
            return False
        return True

    def infect(self, action: Action, *, unstoppable: bool = False) -> None:
        """Turn the target at dawn. Protection stops this as it would a kill."""
        if unstoppable or not self._stop(action, action.target, "night"):
            action.note(say("journal.infected", player=action.target.name))
            self.turning.append(action.target)
            self.mauled[action.target] = action.actor

    def wards_left(self, seat: Seat) -> int:
        return sum(each.kills - each.stopped for each in self.shields.get(seat, ()) if each.kills)
