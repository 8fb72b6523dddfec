"""What a host writes for a game that they resolve themselves."""

from typing import Annotated

from msgspec import Meta, Struct

from forumhost import settings
from forumhost.engine import Game, Options
from forumhost.errors import UserError
from forumhost.settings import Settings
from forumhost.text import Inline


class Card(Settings, frozen=True):
    name: str
    text: str = ""
    team: str = ""
    count: Annotated[int, Meta(ge=1, le=200)] = 1
    chat: str = ""  # everyone whose card names the same chat is in it


class Setup(Settings, frozen=True):
    cards: list[Card] = []


class ManualOptions(Options, frozen=True, kw_only=True):
    counts_only: bool = False
    wait_for_host: bool = True
    opens_at_night: bool = False
    dead: list[str] = []  # already, in an adopted game
    weights: dict[str, Annotated[int, Meta(ge=0)]] = {}  # hidden
    chats: dict[str, list[str]] = {}

    @property
    def leaves_deaths_to_host(self) -> bool:
        return self.wait_for_host or self.counts_only


class Notes(Struct):
    cards: dict[int, str] = {}  # seat to the text of its card
    chats: dict[int, str] = {}
    pms: list[Inline] = []
    results: list[tuple[int, str]] = []  # held until dawn
    condemned: list[int] = []
    flipped: list[int] = []  # those whose role the host has chosen to show


ManualGame = Game[Notes, ManualOptions]


def cards_of(options: ManualOptions) -> list[Card]:
    if isinstance(options.setup, str):
        if options.setup:
            raise UserError(
                f"setup: manual has no setup named '{options.setup}'; give a .toml file of cards"
            )
        return []
    return settings.load(Setup, options.setup, "setup").cards
