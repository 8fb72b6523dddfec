"""A night of Mafia: orders become actions, and passives and modifiers have their say."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from forumhost.engine import Seat, names
from forumhost.engine.night import (
    Action,
    Jail,
    Kill,
    Night,
    Plan,
    Shield,
    Step,
    Trait,
    resolve_naturally,
)
from forumhost.text import Inline
from forumhost.variants.mafia import cards, deaths, orders, teams
from forumhost.variants.mafia.abilities import KINDS
from forumhost.variants.mafia.abilities.absences import Absence, Hide
from forumhost.variants.mafia.abilities.contacts import Give
from forumhost.variants.mafia.definitions import THREATS, Passive
from forumhost.variants.mafia.state import Held, MafiaGame, sheet
from forumhost.variants.mafia.words import say

WEAK, LOYAL = "weak", "loyal"
_SHARED_TRAITS: dict[str, str] = {Passive.NINJA: Trait.UNSEEN, Passive.BOMB: Trait.EXPLODES}


def resolve(game: MafiaGame) -> None:
    poisoned = [seat for seat in game.living if seat.id in game.data.poisoned]
    game.data.poisoned, game.data.silenced, game.data.thefts = [], [], []
    actions = [*_team_kills(game), *(a for seat in game.living for a in _own_actions(game, seat))]
    night = MafiaNight(game, actions, poisoned)
    resolve_naturally(night)
    night.wear_out_passives()
    night.explain_gifts()
    night.settle_deaths()
    night.dawn()
    for remark in night.remarks:
        game.record(remark)
    for seat in game.seats:
        if seat in night.deaths:
            deaths.follow(game, seat)


def _team_kills(game: MafiaGame) -> Iterator[Action]:
    for team in teams.mafias(game):
        kill = teams.shared_kill(game, team)
        plan = kill.plan()
        is_owed = game.options.compulsory_kill and not plan
        if is_owed and (strangers := [seat for seat in game.living if seat.team != team]):
            rng = game.random(f"compulsory kill {team}")
            plan = Plan(rng.choice(strangers), rng.choice(kill.members))
            for member in kill.members:
                news = say("told.kill_drawn", carrier=plan.carrier.name, target=plan.target.name)
                game.tell(member, news)
        if plan:
            yield Action(plan.carrier, Kill(f"{team} kill"), [plan.target])


def _own_actions(game: MafiaGame, seat: Seat) -> Iterator[Action]:
    for held in orders.timely(game, seat):
        targets = None if orders.why_not_now(game, held) else _targets(game, seat, held)
        if targets is not None:
            orders.spend(game, held, targets)
            feature = held.feature
            ability = replace(KINDS[feature.use].ability, name=held.command)
            traits = [WEAK] * feature.weak + [LOYAL] * feature.loyal
            yield Action(seat, ability, targets, traits=traits)


def _targets(game: MafiaGame, seat: Seat, held: Held) -> list[Seat] | None:
    slot = orders.slot_of(game, seat, held)
    if order := next((order for order in game.orders_of(seat) if order.slot == slot), None):
        return [game.seats[t] for t in order.targets] if order.ability == held.command else None
    if not held.feature.compulsive:
        return None
    drawn = orders.draw_targets(game, seat, held, game.random(f"{seat.id} {held.command}"))
    if drawn is not None:
        key = "told.compelled_to" if drawn else "told.compelled"
        game.tell(seat, say(key, command=held.command, targets=names(drawn)))
    return drawn


class MafiaNight(Night):
    def __init__(self, game: MafiaGame, actions: Sequence[Action], poisoned: list[Seat]) -> None:
        number = game.phase.number
        self.passives = [
            (seat, held)
            for seat in game.living
            for held in sheet(game, seat).passives
            if held.is_in_season(number) and not held.is_spent
        ]
        traits: dict[Seat, set[str]] = {}
        for seat, held in self.passives:
            use = held.feature.use
            traits.setdefault(seat, set()).add(_SHARED_TRAITS.get(use, use))
        super().__init__(game, actions, lambda seat: traits.get(seat, ()))
        self.poisoned = poisoned
        self.remarks: list[Inline] = []  # for the journal, after the actions
        self.away: set[Seat] = set()
        self.armour: list[tuple[Held, Shield]] = []
        for seat, held in self.passives:
            if held.feature.use == Passive.BULLETPROOF:
                shots = held.feature.shots
                self.armour.append((held, Shield(kills=shots and shots - held.used)))
                self.shield(seat, self.armour[-1][1])
        for action in self.actions:
            if action.ability.step == Step.KILL and self.has(action, Passive.STRONGMAN):
                action.traits = [*action.traits, Trait.UNSTOPPABLE, Trait.UNBLOCKABLE]

    def obstacle(self, action: Action) -> Inline | None:
        for target in action.ability.visited(action.targets):
            if why := self._resistance(action, target):
                return say(f"failed.{why}", player=target.name)
        return super().obstacle(action)

    def _resistance(self, action: Action, target: Seat) -> str | None:
        step = action.ability.step
        if target in self.away:
            return "away"
        if step != Step.KILL and self.has(target, Passive.ASCETIC):
            return "ascetic"
        if step == Step.PROTECT and self.has(target, Passive.MACHO):
            return "macho"
        if LOYAL in action.traits and not teams.are_allies(self.game, action.actor, target):
            return "loyal"
        return None

    def shield(self, seat: Seat, shield: Shield) -> None:
        if shield.by is None or not self.has(seat, Passive.MACHO):
            super().shield(seat, shield)

    def resolve(self, actions: Sequence[Action]) -> None:
        if any(action.ability.step == Step.RECRUIT for action in actions):
            self.settle_deaths()  # or someone could die on a team that they never knew of
        super().resolve(actions)
        for action in actions:
            if action.failure is not None:
                continue
            if isinstance(action.ability, Absence):
                self.away.add(action.actor)
            if isinstance(action.ability, Jail) and self.has(action.target, Passive.MACHO):
                action.note(say("journal.block_only", player=action.target.name))
            if WEAK in action.traits and self._meets_a_threat(action):
                action.note(say("journal.weak", player=action.actor.name))
                self.die(action.actor)

    def _meets_a_threat(self, action: Action) -> bool:
        return any(
            sheet(self.game, target).side in THREATS
            and not teams.are_allies(self.game, action.actor, target)
            for target in action.ability.visited(action.targets)
        )

    def wear_out_passives(self) -> None:
        for held, shield in self.armour:
            held.used += shield.stopped
        for seat, held in self.passives:
            if held.feature.use == Passive.NINJA:
                held.used += any(action.actor is seat for action, _ in self.visits())
            elif held.feature.use == Passive.STRONGMAN:
                held.used += any(
                    action.actor is seat and Trait.UNSTOPPABLE in action.traits
                    for action in self.actions
                )

    def explain_gifts(self) -> None:
        gifts = (action for action in self.actions if isinstance(action.ability, Give))
        for seat in dict.fromkeys(gift.target for gift in gifts if gift.failure is None):
            for held in sheet(self.game, seat).abilities:
                if held.is_gift and not held.is_spent:
                    self.tell(seat, cards.ability(self.game, seat, held))

    def settle_deaths(self) -> None:
        """Those that no attack causes."""
        self._take_hiders()
        self.remarks += [*self._take_the_poisoned(), *self._take_lovers()]

    def _take_hiders(self) -> None:
        killed = {seat for seat, death in self.deaths.items() if death.killer}
        for action in self.actions:
            is_hiding = isinstance(action.ability, Hide) and action.failure is None
            if is_hiding and action.target in killed and action.actor not in self.deaths:
                action.note(say("journal.found", player=action.actor.name))
                self.die(action.actor)

    def _take_the_poisoned(self) -> Iterator[Inline]:
        """Last night's poison kills, unless someone protects its victim tonight."""
        poisoned, self.poisoned = self.poisoned, []
        for seat in poisoned:
            if any(shield.by and not shield.sacrifice for shield in self.shields.get(seat, ())):
                self.tell(seat, say("told.cured"))
                yield say("journal.cured", player=seat.name)
            else:
                self.die(seat)
                yield say("journal.poison", player=seat.name)

    def _take_lovers(self) -> Iterator[Inline]:
        """Before dawn, so that the order and wording of the deaths tell nothing."""
        for seat in list(self.deaths):
            for lover in teams.partners(self.game, seat, Passive.LOVER):
                if lover.alive and lover not in self.deaths:
                    self.die(lover)
                    yield say("journal.grief", player=lover.name, lover=seat.name)
