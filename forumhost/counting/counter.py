"""`VoteCounter`: one day's votes, read post by post."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final
from unicodedata import normalize

from msgspec import Struct

from forumhost import tally
from forumhost.errors import UserError, unknown
from forumhost.reading import Certainty, Entry, Intent, Roster, TooLarge, find_votes
from forumhost.tally import Vote

NO_ELIMINATION: Final = "No elimination"

Seat = str | Sequence[str]  # one name, or a seat's names with its newest occupant first


def account_key(name: str) -> str:
    """Forums tell accounts apart by neither case nor the way that a character was typed."""
    return name.lower() if name.isascii() else normalize("NFKC", name).replace("’", "'").casefold()


class Uncounted(Struct, frozen=True):
    """Something that looked like a vote and was not counted."""

    number: int
    voter: str
    typed: str
    reason: str  # "ambiguous", "unknown", "dead", "format" or "too_large"
    candidates: tuple[str, ...] = ()
    url: str = ""


class VoteCounter:
    """Players are known by the first name of their seat. Mistakes in setup raise `UserError`."""

    def __init__(
        self,
        players: Iterable[Seat],
        dead: Iterable[Seat] = (),
        weights: Mapping[str, int] | None = None,
        no_elimination_at_half: bool = False,
        *,
        aliases: Mapping[str, str] | None = None,
        verbs: Iterable[str] = (),
        hammers: bool = True,
    ) -> None:
        """`aliases` maps nicknames to players. Without `hammers`, no majority is ever declared."""
        if isinstance(players, str) or isinstance(dead, str):
            raise UserError("players and dead each take a list of names")
        self.majority: str | None = None
        self.majority_post: int | None = None
        self.standing: list[Vote[str]] = []
        self.unclear: list[Uncounted] = []
        self._at_half, self._hammers = no_elimination_at_half, hammers
        self._verbs = tuple(verbs)
        self._names: dict[str, tuple[str, ...]] = {}
        self._seat_of: dict[str, str] = {}
        self.living = [self._add_seat(names) for names in map(_names_of, players)]
        for names in map(_names_of, dead):
            if account_key(names[0]) not in self._seat_of:
                self._add_seat(names)
            elif (player := self._player(names[0])) in self.living:
                self.living.remove(player)
        for nickname, name in (aliases or {}).items():
            self._names[self._player(name)] += (nickname,)
        self._weights = {self._player(name): worth for name, worth in (weights or {}).items()}
        self._roster = self._build_roster()

    @property
    def votes(self) -> dict[str, str]:
        """Voter to target, in the order cast."""
        return {vote.voter: vote.target for vote in self.standing}

    def weight(self, player: str) -> int:
        return self._weights.get(player, 1)

    def seat_of(self, author: str) -> str | None:
        """The player, living or dead, whose seat this account holds or held."""
        return self._seat_of.get(account_key(author))

    def match(self, typed: str) -> str | None:
        """The living player meant, or `NO_ELIMINATION`. None if unclear or dead."""
        found = self._roster.match(typed)
        return None if found.certainty is Certainty.DEAD else found.key

    def read(self, number: int, author: str, html: str, url: str = "") -> None:
        """Count a post. Those by anyone but a living player, or after a majority, do nothing."""
        voter = self._seat_of.get(account_key(author))
        if voter is None or self.majority is not None:
            return
        try:
            intents = find_votes(html, self._verbs)
        except TooLarge as error:
            self.unclear.append(Uncounted(number, voter, str(error), "too_large", url=url))
            return
        if intents and voter in self.living:
            noted = len(self.unclear)
            for intent in intents:
                self._apply(intent, voter, number, url)
            self.unclear[noted:] = dict.fromkeys(self.unclear[noted:])
            self._look_for_majority(number)

    def remove(self, player: str) -> None:
        """A death by day: it clears their vote and the votes on them, and moves the threshold."""
        player = self._player(player)
        if player in self.living:
            self.living.remove(player)
            self._roster = self._build_roster()
            if self.majority is None:
                tally.remove_player(self.standing, player)
                self._look_for_majority(max((vote.number for vote in self.standing), default=0))

    def reset(self) -> None:
        """Clear every vote and any majority, as for a new day."""
        self.standing, self.unclear = [], []
        self.majority = self.majority_post = None

    def restate(self, votes: Mapping[str, str], was: "VoteCounter", number: int, url: str) -> None:
        """Take a host's own count as the truth. Votes that it confirms keep their posts."""
        cast_in = {(vote.voter, vote.target): vote for vote in was.standing}
        majority, majority_post = was.majority, was.majority_post
        self.reset()
        for author, typed in votes.items():
            if typed and (voter := self.seat_of(author)) and voter in self.living:
                self._apply(Intent("vote", typed), voter, number, url)
        for vote in self.standing:
            if confirmed := cast_in.get((vote.voter, vote.target)):
                vote.number, vote.url = confirmed.number, confirmed.url
        self._look_for_majority(number)
        if self.majority == majority:
            self.majority_post = majority_post

    def _add_seat(self, names: tuple[str, ...]) -> str:
        player = names[0]
        if account_key(player) in map(account_key, self._names) or player == NO_ELIMINATION:
            raise UserError(f"two seats are named '{player}'")
        self._names[player] = names
        self._seat_of = {account_key(name): player for name in names} | self._seat_of
        self._seat_of[account_key(player)] = player
        return player

    def _player(self, name: str) -> str:
        if (player := self.seat_of(name)) is None:
            raise unknown("player", name, self._names)
        return player

    def _build_roster(self) -> Roster[str]:
        entries = (Entry(key, names, key in self.living) for key, names in self._names.items())
        return Roster(entries, NO_ELIMINATION)

    def _apply(self, intent: Intent, voter: str, number: int, url: str) -> None:
        if intent.kind == "unvote":
            tally.withdraw(self.standing, voter)
            return
        if intent.kind == "unreadable":
            self.unclear.append(Uncounted(number, voter, intent.typed, "format", url=url))
            return
        found = self._roster.read(intent, voter)
        if found.key is None:
            if found.certainty is not Certainty.IGNORED:
                reason = "ambiguous" if found.candidates else "unknown"
                self.unclear.append(
                    Uncounted(number, voter, intent.typed, reason, found.candidates, url)
                )
        elif found.certainty is Certainty.DEAD:
            self.unclear.append(Uncounted(number, voter, intent.typed, "dead", (found.key,), url))
        else:
            guess = intent.typed if found.certainty is Certainty.GUESS else ""
            tally.cast(self.standing, Vote(voter, found.key, number, url, guess))

    def _look_for_majority(self, number: int) -> None:
        if not self._hammers:
            return
        for target, total in tally.totals(self.standing, self.weight).items():
            at_half = self._at_half and target == NO_ELIMINATION
            if total >= (tally.half_of if at_half else tally.majority_of)(len(self.living)):
                self.majority, self.majority_post = target, number
                return


def _names_of(seat: Seat) -> tuple[str, ...]:
    names = (seat,) if isinstance(seat, str) else tuple(seat)
    if not names or not all(name.strip() for name in names):
        raise UserError("a player's name is empty")
    return names
