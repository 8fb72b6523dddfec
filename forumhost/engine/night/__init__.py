"""The night abilities that several variants share, and two ways to put them in order.

A variant turns its orders into actions, resolves them, and lets the dawn come:

    night = Night(game, actions, traits=lambda seat: ROLES[seat.role].traits)
    night.shield(veteran, Shield(kills=1))       # whatever holds before anyone acts
    resolve_naturally(night)                     # or resolve_in_order(night, STEPS)
    night.dawn()                                 # journal, results, deaths in seat order

Nothing in the game changes before `dawn`, so until then a variant may read or edit `night.deaths`
and `night.results`. A Night lives within one call of `Variant.end`, and is never saved.

An `Action` is an actor, an `Ability` and targets. Abilities are frozen values, so a variant renames
one or moves it to a step of its own by making another: `Block("wolf block", step="wolves block")`,
`Protect("guard", kills=1)`, `Kill("lance", unstoppable=True)`.

A new ability is a subclass with a `perform`. It acts through the night's `attack`, `shield`, `tell`
and `die`, and says what came of it with `action.note`:

    @dataclass(frozen=True)
    class See(Investigation):
        def result(self, night: Night, action: Action) -> Inline:
            return say("see.colour", player=action.target.name, colour=colour(action.target))

A trait is any string. `Trait` lists those that this package acts on, and `night.has` tests for
those and a variant's own. For a new status or reaction, subclass `Night` and extend `obstacle`,
`aim`, `attack`, `retaliate` or `die`.

`SharedKill` is a team's one kill: its command, and the order that stands.
"""

from forumhost.engine.night.abilities import (
    Block,
    Bodyguard,
    DetectMotion,
    Investigation,
    Jail,
    Kill,
    Protect,
    Redirect,
    Swap,
    Track,
    Watch,
)
from forumhost.engine.night.actions import Ability, Action, Step, Trait
from forumhost.engine.night.night import Death, Night, Shield
from forumhost.engine.night.resolvers import resolve_in_order, resolve_naturally
from forumhost.engine.night.shared_kill import Plan, SharedKill

__all__ = [
    "Ability",
    "Action",
    "Block",
    "Bodyguard",
    "Death",
    "DetectMotion",
    "Investigation",
    "Jail",
    "Kill",
    "Night",
    "Plan",
    "Protect",
    "Redirect",
    "SharedKill",
    "Shield",
    "Step",
    "Swap",
    "Track",
    "Trait",
    "Watch",
    "resolve_in_order",
    "resolve_naturally",
]
