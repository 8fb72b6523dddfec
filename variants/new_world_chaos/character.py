"""What a character is, one use of its ability, and the one place where abilities malfunction."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cache, cached_property
from random import Random

from forumhost.engine import Command, Order, Param, Refusal, Seat
from forumhost.engine.square import circle
from forumhost.text import Inline
from forumhost.variants.new_world_chaos.state import Chaos, Page, page, say


class Kind(StrEnum):
    TOWNSFOLK = "townsfolk"
    OUTSIDER = "outsider"
    MINION = "minion"
    DEMON = "demon"
    TRAVELLER = "traveller"


GOOD_KINDS = Kind.TOWNSFOLK, Kind.OUTSIDER
EVIL_KINDS = Kind.MINION, Kind.DEMON
RESIDENT_KINDS = *GOOD_KINDS, *EVIL_KINDS


class Step(Enum):
    """The night order. `at_nightfall` hooks run in it too, before anyone has had to choose."""

    TRAVELLERS = auto()
    LIBERTINE = auto()
    CHAIRMAN = auto()
    AGITPROP = auto()
    MAD_MAN = auto()
    DEMON = auto()
    ACTIVIST = auto()
    TRUTHER = auto()
    INFORMATION = auto()


SCRIPT: dict[str, "Character"] = {}


class Character:
    """Keeps no state. A subclass that has a name joins the script."""

    name: str
    kind: Kind
    family = ""  # what its player is told, where two characters share one card
    step = Step.INFORMATION
    first_night = False
    verb = ""  # its night command, if it makes a choice
    day_verb = ""
    usage = ""  # its entry in the catalogue, where the verb does not tell how it is typed
    extra_outsiders = 0
    is_dealt = True  # otherwise players can only register as it
    is_lendable = False  # another character may be dealt this ability
    is_deluded = False  # its player goes through the motions of the character on their card
    is_optional = False  # bots do not use it every night
    needs_a_human = False  # nothing stands in for the Storyteller's judgement of it
    outlives = False  # works even while dead
    ignores_the_drunk = False

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            SCRIPT[cls.name] = cls()

    def equip(self, act: "Act") -> None:
        """On entering play: draw whatever the host has not fixed."""

    def brief(self, act: "Act") -> None:
        """Starting information, once every character is equipped."""

    def choice(self, act: "Act") -> Sequence[Param]:
        """The parts of its night command, by what the player knows."""
        return ()

    def day_commands(self, act: "Act") -> Iterable[Command]:
        return ()

    def later(self, act: "Act", arguments: list[int | str]) -> None:
        """The work that `Act.defer` left."""

    def at_dusk(self, act: "Act") -> Seat | None:
        """Before the verdict. Return a player to execute in its place."""
        return None

    def on_execution(self, act: "Act", executed: Seat, accuser: int | None) -> None:
        """Just before the player dies of it, unless they are dead already."""

    def on_loss(self, act: "Act", cause: str) -> None:
        """Its player has died of this cause, or is about to "change" character."""

    def at_nightfall(self, act: "Act") -> None:
        """What needs no choice, and must be known before choices are made."""

    def at_night(self, act: "Act") -> None:
        pass


@cache
def characters(*kinds: Kind) -> tuple[str, ...]:
    """Those that can be in play."""
    return tuple(n for kind in kinds for n in sorted(SCRIPT) if _is_dealt_as(SCRIPT[n], kind))


def _is_dealt_as(character: Character, kind: Kind) -> bool:
    return character.is_dealt and character.kind is kind


@cache
def title(name: str) -> str:
    return name.title().replace("Mad-", "MAD-").replace("'S", "'s")


def card_of(name: str) -> str:
    """What a player with this character is told that it is."""
    return SCRIPT[name].family or name


def kind_of(seat: Seat) -> Kind:
    return SCRIPT[seat.role].kind


def residents(game: Chaos) -> list[Seat]:
    return [seat for seat in game.seats if kind_of(seat) is not Kind.TRAVELLER]


def abilities(game: Chaos, seat: Seat) -> list[str]:
    """All that the seat goes through the motions of, working or not."""
    own = page(game, seat)
    imagined = [own.shown] if own.shown and SCRIPT[seat.role].is_deluded else []
    return [seat.role, *imagined, *own.borrowed]


def malfunctions(game: Chaos, seat: Seat, ability: str) -> bool:
    grimoire, own = game.data, page(game, seat)
    if not seat.alive and ability in own.last_words:
        return not own.last_words[ability]
    return (
        ability == own.faulty
        or (ability != seat.role and SCRIPT[seat.role].is_deluded)
        or (seat.id == grimoire.drunk and not SCRIPT[ability].ignores_the_drunk)
        or seat.id in grimoire.today.broken
        or any(seat.id == breaker for _, breaker in grimoire.today.breaches)
        or seat.id in grimoire.poisoned
    )


def has_working(game: Chaos, seat: Seat, ability: str) -> bool:
    return seat.alive and ability in abilities(game, seat) and not malfunctions(game, seat, ability)


@dataclass
class Act:
    """One seat's use of one ability."""

    game: Chaos
    seat: Seat
    character: Character
    again: bool = False  # the second use, for one who acts twice

    @property
    def works(self) -> bool:
        return not malfunctions(self.game, self.seat, self.character.name)

    @property
    def page(self) -> Page:
        return page(self.game, self.seat)

    @property
    def is_in_effect(self) -> bool:
        """Death, or a change of character earlier in the night, may have taken it away."""
        name = self.character.name
        lasts = self.seat.alive or self.character.outlives or name in self.page.last_words
        return lasts and name in abilities(self.game, self.seat)

    @property
    def command_name(self) -> str:
        return self.character.verb + " again" * self.again

    @property
    def order(self) -> Order | None:
        orders = self.game.orders_of(self.seat)
        return next((order for order in orders if order.ability == self.command_name), None)

    @property
    def target(self) -> Seat | None:
        order = self.order
        return self.game.seats[order.targets[0]] if order and order.targets else None

    @property
    def word(self) -> str:
        order = self.order
        return order.words[0] if order and order.words else ""

    @property
    def whispered(self) -> list[Seat]:
        partners = self.game.state.square.today.whispered_with(self.seat.id)
        return [self.game.seats[partner] for partner in partners]

    @property
    def others(self) -> list[Seat]:
        return [seat for seat in circle.seated(self.game) if seat is not self.seat]

    @cached_property
    def rng(self) -> Random:
        return self.game.random(f"{self.character.name} {self.seat.id} {self.again}")

    def headed(self, what: Inline) -> Inline:
        """For the Storyteller and the last post."""
        key = ("act.healthy" if self.works else "act.malfunctioning") + "_again" * self.again
        return say(key, player=self.seat.name, ability=title(self.character.name), what=what)

    def record(self, what: Inline) -> None:
        self.game.record(self.headed(what))

    def learn(self, what: Inline) -> None:
        self.game.tell(self.seat, what)
        self.record(say("act.learned", what=what))

    def use_for_today(self) -> None:
        """Raises Refusal if today's use is spent."""
        used, entry = self.game.data.today.used, (self.seat.id, self.character.name)
        if used.count(entry) > (self.game.data.encore == self.seat.id):
            raise Refusal(say("refuse.used_today"))
        used.append(entry)

    def defer(self, *arguments: int | str) -> None:
        self.game.defer("act", self.seat.id, self.character.name, *arguments)


def acts_of(game: Chaos, seat: Seat, twice: bool = False) -> Iterator[Act]:
    for name in abilities(game, seat):
        for again in (False, True)[: 1 + (twice and game.data.encore == seat.id)]:
            if (act := Act(game, seat, SCRIPT[name], again)).is_in_effect:
                yield act


def all_acts(game: Chaos) -> Iterator[Act]:
    for seat in game.seats:
        yield from acts_of(game, seat)
