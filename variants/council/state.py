"""What a host may set, and what a game remembers."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from forumhost.engine import Game, Options
from forumhost.settings import Settings
from forumhost.text import Inline
from forumhost.variants.council.words import say

COUNCILLOR, BETRAYER = "councillor", "betrayer"
COUNCIL, WOLVES = "council", "wolves"
TEAMS = {COUNCILLOR: COUNCIL, BETRAYER: WOLVES}

Colour = Literal["beige", "yellow", "indigo", "grey"]
Chimneys = Literal[2, 3]
SHADES: dict[Colour, str] = {"beige": "light", "yellow": "light", "indigo": "dark", "grey": "dark"}
CHIMNEYS: tuple[Chimneys, ...] = (2, 3)
STREETS = ("1st", "2nd", "3rd", "4th")


class House(Settings, frozen=True):
    """One house of a village's plan. What it leaves out is drawn."""

    role: str
    name: Annotated[str, Meta(max_length=40)] = ""
    colour: Colour | None = None
    chimneys: Chimneys | None = None


class CouncilOptions(Options, frozen=True, kw_only=True):
    betrayer_chance: Annotated[float, Meta(ge=0, le=1)] = 0.48
    days: Annotated[int, Meta(ge=1, le=50)] | None = None
    village: list[list[str | House]] = []  # street by street; text is a role

    early_dawn: bool = True
    night_talk: bool = True
    no_elimination: bool | list[int] = False


class Character(Struct, eq=False, omit_defaults=True):
    name: str
    role: str
    street: int  # from 1
    house: int  # from 1
    colour: Colour
    chimneys: Chimneys
    died: str = ""  # the phase
    marked: bool = False
    blessed: bool = False
    last_granted: tuple[int, str] | None = None  # the night and the request

    @property
    def alive(self) -> bool:
        return not self.died

    @property
    def address(self) -> tuple[int, int]:
        return self.street, self.house

    @property
    def unmasked(self) -> Inline:
        return say("unmasked", name=self.name, role=self.role)


class Note(Struct):
    """What one player learned on one night."""

    seat: int
    night: int
    role: str
    answer: Inline
    granted: str | None = None  # the request, if the role carried one out


class Village(Struct):
    characters: list[Character] = []  # in order of address
    days: int = 0
    silenced: dict[str, int] = {}  # role to the last night on which it is silent
    notes: list[Note] = []
    defeat: Inline = ""  # why the council has lost, once it has

    @property
    def living(self) -> list[Character]:
        return [character for character in self.characters if character.alive]

    def named(self, name: str) -> Character:
        return next(character for character in self.characters if character.name == name)

    def holders(self, role: str) -> list[Character]:
        """The living who have the role."""
        return [character for character in self.living if character.role == role]

    def neighbours(self, of: Character) -> list[Character]:
        """Those who live, and live next door."""
        next_door = ((of.street, of.house - 1), (of.street, of.house + 1))
        return [character for character in self.living if character.address in next_door]


CouncilGame = Game[Village, CouncilOptions]
