"""Abilities that bring their target something: news, a chat, an item or a new team."""

from dataclasses import dataclass

from msgspec import structs

from forumhost.engine import Seat, names
from forumhost.engine.night import Ability, Action, Night, Step
from forumhost.text import Code, Inline
from forumhost.variants.mafia import teams
from forumhost.variants.mafia.definitions import OWN_KILL, Feature, Passive, Side
from forumhost.variants.mafia.state import Held, Sheet, sheet
from forumhost.variants.mafia.words import say


@dataclass(frozen=True)
class Reveal(Ability):
    name: str = "reveal"

    def perform(self, night: Night, action: Action) -> None:
        actor = action.actor
        night.tell(action.target, say("told.revealed", player=actor.name, team=actor.team))


@dataclass(frozen=True)
class Neighbourise(Ability):
    name: str = "neighbourise"
    step: str = Step.RECRUIT  # after the kills, so that no chat is opened with the dead

    def perform(self, night: Night, action: Action) -> None:
        game, own = night.game, sheet(night.game, action.actor)
        if _is_dying(night, action):
            return
        own.neighbourhood = own.neighbourhood or f"{action.actor.name}'s neighbourhood"
        chat = game.chat(own.neighbourhood)
        members = [game.seats[member] for member in chat.members] if chat else []
        game.open_chat(
            own.neighbourhood, own.neighbourhood, {*members, action.actor, action.target}
        )


@dataclass(frozen=True)
class Recruit(Ability):
    name: str = "recruit"
    step: str = Step.RECRUIT

    def perform(self, night: Night, action: Action) -> None:
        game, target, joining = night.game, action.target, sheet(night.game, action.target)
        # Others have been told for certain that these are town, and that must stay true.
        is_sworn = joining.has(Passive.MASON) or joining.has(Passive.INNOCENT_CHILD)
        if joining.side is not Side.TOWN or is_sworn:
            action.failure = say("failed.unrecruitable", player=target.name)
        elif not _is_dying(night, action):
            target.team, joining.side = action.actor.team, sheet(game, action.actor).side
            teams.open_chats(game)
            team = names(teams.known_allies(game, target))
            night.tell(target, say("told.recruited", team=target.team, members=team))
            night.tell(target, say(f"goal.{joining.side}"))
            if joining.side is Side.MAFIA:
                _share_the_kill(night, target)


def _share_the_kill(night: Night, recruit: Seat) -> None:
    night.tell(recruit, teams.describe_kill(night.game))
    if held := sheet(night.game, recruit).ability("kill"):
        held.command = OWN_KILL
        night.tell(recruit, say("told.own_kill", usage=Code(f"/{OWN_KILL} PLAYER")))


def _is_dying(night: Night, action: Action) -> bool:
    if action.target in night.deaths:
        action.failure = say("failed.dying", player=action.target.name)
    return action.target in night.deaths


@dataclass(frozen=True)
class Give(Ability):
    name: str = "give"

    def perform(self, night: Night, action: Action) -> None:
        held = sheet(night.game, action.actor).ability(self.name)
        assert held, "only its holder acts with it"
        item = held.feature.item
        action.note(say("journal.gave", item=item))
        use = _receive(sheet(night.game, action.target), item, held.feature.grants)
        night.tell(action.target, say("told.given", item=item, use=use))


def _receive(holder: Sheet, item: str, grants: str) -> Inline:
    """Returns what the item is good for."""
    if not grants:
        holder.keepsakes.append(item)
        return say("item.keepsake")
    if grants == Passive.BULLETPROOF:
        holder.passives.append(Held(Feature(grants, shots=1), is_gift=True))
        return say("item.armour")
    command = f"use {item.lower()}"
    while (held := holder.ability(command)) and held.feature.use != grants:
        command = command.replace("use", "use other", 1)
    if held:
        held.feature = structs.replace(held.feature, shots=(held.feature.shots or 0) + 1)
    else:
        holder.abilities.append(Held(Feature(grants, shots=1), command, is_gift=True))
    return say("item.ability")
