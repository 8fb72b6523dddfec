"""The rules of `manual`, such as they are."""

from collections.abc import Iterator
from random import Random

from forumhost.engine import (
    Call,
    Command,
    Outcome,
    Phase,
    Player,
    Said,
    Seat,
    Text,
    Variant,
    VotingRule,
    Where,
    Words,
)
from forumhost.errors import UserError, unknown
from forumhost.text import Doc, Heading, Inline, Items
from forumhost.variants.manual import samples
from forumhost.variants.manual.seats import check_names, give_card, open_chats, seat_named
from forumhost.variants.manual.setup import Card, ManualGame, ManualOptions, Notes, cards_of
from forumhost.variants.manual.votes import voting_rule
from forumhost.variants.manual.words import say

TWILIGHT = "awaiting the host"


class Manual(Variant[Notes, ManualOptions]):
    name = "manual"
    data = Notes
    options = ManualOptions
    player_counts = range(2, 201)
    usual_players = 9
    quiet_cycles_to_draw = None
    voting_rules = (*Variant.voting_rules, "nominations")
    sample_options = samples.OPTIONS

    def validate(self, options: ManualOptions, players: int | None) -> None:
        super().validate(options, players)
        cards = sum(card.count for card in cards_of(options))
        if cards and players is not None and cards != players:
            raise UserError(f"setup: there are {cards} cards for {players} players")

    def default_players(self, options: ManualOptions) -> int:
        return sum(card.count for card in cards_of(options)) or self.usual_players

    def deal(self, game: ManualGame) -> None:
        deck = [card for card in cards_of(game.options) for _ in range(card.count)]
        game.random("deal").shuffle(deck)
        for seat, card in zip(game.seats, deck, strict=False):
            give_card(game, seat, card)
        check_names(game)

    def cast(self, game: ManualGame, roles: dict[Seat, str]) -> None:
        super().cast(game, roles)
        check_names(game)

    def assign(self, game: ManualGame, seat: Seat, role: str) -> None:
        cards = {card.name.lower(): card for card in cards_of(game.options)}
        if cards and role not in cards:
            raise unknown("card", role, cards)
        former = game.chat(game.data.chats.get(seat.id, ""))
        give_card(game, seat, cards.get(role, Card(role)))
        if former:
            former.members = []
        if game.is_dealt:
            open_chats(game)

    def prepare(self, game: ManualGame) -> None:
        for name in game.options.dead:
            seat = seat_named(game, name)
            seat.alive = seat.shown_alive = False
        open_chats(game)

    def role_card(self, game: ManualGame, seat: Seat) -> Doc:
        if not seat.role:
            return []
        return [say("card", role=self.true_role(game, seat)), game.data.cards.get(seat.id, "")]

    def introduction(self, game: ManualGame) -> Doc:
        return [say("introduction")]

    def first_phase(self, game: ManualGame) -> Phase:
        return Phase("night", 0) if game.options.opens_at_night else Phase("day", 1)

    def length(self, game: ManualGame) -> str:
        waits = game.phase.stage == TWILIGHT or game.options.counts_only
        return "" if waits else super().length(game)

    def thread_is_open(self, game: ManualGame) -> bool:
        return game.options.counts_only or (
            game.phase.stage != TWILIGHT and super().thread_is_open(game)
        )

    def may_lock(self, game: ManualGame) -> bool:
        return not game.options.counts_only

    def writes_to_every_seat(self, game: ManualGame) -> bool:
        return game.options.wait_for_host and not game.options.counts_only

    def ends_when_all_have_acted(self, game: ManualGame) -> bool:
        return False

    def voting(self, game: ManualGame) -> VotingRule | None:
        return (
            voting_rule(game) if game.phase.kind == "day" and game.phase.stage != TWILIGHT else None
        )

    def end(self, game: ManualGame) -> Phase:
        phase, options = game.phase, game.options
        following = (
            Phase("night", phase.number) if phase.kind == "day" else Phase("day", phase.number + 1)
        )
        if phase.stage == TWILIGHT or (options.counts_only and phase.kind == "night"):
            _hand_over_pms(game, even_if_none=False)
            for seat_id, text in game.data.results:
                game.tell(game.seats[seat_id], say("result", text=text))
            game.data.results = []
            return following
        waits = options.leaves_deaths_to_host
        if phase.kind == "night":
            _hand_over_pms(game, even_if_none=True)
        elif waits:
            verdict = voting_rule(game).verdict(game)
            game.announce(verdict.why)
            game.tell_hosts(verdict.why)
            game.data.condemned = verdict.eliminated
        else:
            voting_rule(game).eliminate(game)
        if not waits:
            return following
        game.tell_hosts(say("your_turn", phase=str(phase).capitalize()))
        return Phase(phase.kind, phase.number, TWILIGHT)

    def on_talk(self, game: ManualGame, seat: Seat, said: Said) -> Inline | None:
        if said.chat or game.phase.kind != "night" or game.phase.stage:
            return None
        game.data.pms.append(say("pm", player=seat.name, text="\n".join(said.body.lines)))
        return say("pm_kept", phase=str(game.phase))

    def takes_any_order(self, game: ManualGame) -> bool:
        return game.phase.kind == "night" and not game.phase.stage

    def host_commands(self, game: ManualGame) -> Iterator[Command]:
        params = [Player(game.living, exact=True), Words(500, "ROLE")]
        yield Command("flip", say("help_flip"), _flip, params, Where.ANYWHERE)
        if game.phase.kind == "night" and game.phase.stage and self.writes_to_every_seat(game):
            yield Command("tell", say("help_tell"), _tell_at_dawn, [Player(game.seats), Text()])

    def host_notes(self, game: ManualGame) -> Doc:
        return [Items(game.data.pms)]

    def shown_role(self, game: ManualGame, seat: Seat) -> Inline:
        # With nominations the dead play on, so only the host's /flip gives a role away.
        is_secret = game.options.voting == "nominations" and seat.id not in game.data.flipped
        return "" if is_secret else super().shown_role(game, seat)

    def flip(self, game: ManualGame, seat: Seat, cause: str) -> Inline:
        # Here a modkill is how every death is entered, so it is worded by when it falls.
        if cause == "modkill" and seat.id in game.data.condemned:
            cause = "vote"
        elif cause == "modkill":
            cause = "night" if game.phase.kind == "night" else "day"
        return super().flip(game, seat, cause)

    def begin(self, game: ManualGame) -> None:
        if game.phase.stage != TWILIGHT:
            game.data.condemned = []

    def outcome(self, game: ManualGame) -> Outcome | None:
        return None

    def bot_host(self, game: ManualGame, rng: Random) -> Iterator[str]:
        living = game.living
        if len(living) <= 2:
            yield (
                f"/winners {', '.join(seat.name for seat in living)}" if living else "/declare draw"
            )
        elif game.phase.stage == TWILIGHT:
            victims = (
                [game.seats[s] for s in game.data.condemned]
                if game.phase.kind == "day"
                else [rng.choice(living)]
            )
            yield from (f"/modkill {seat.name}" for seat in victims if seat.alive)
            yield "/next"

    def twins(self, game: ManualGame, seat: Seat, rng: Random) -> bool:
        others = [other for other in game.shown_living if other is not seat]
        for other in others:
            other.role = game.data.cards[other.id] = f"role {rng.random()}"
        return bool(others)


def _hand_over_pms(game: ManualGame, even_if_none: bool) -> None:
    if game.data.pms or even_if_none:
        heading = Heading(say("pms", phase=str(game.phase)))
        game.tell_hosts(heading, *game.data.pms or [say("no_pms")])
        for entry in game.data.pms:
            game.record(entry)
        game.data.pms = []


def _tell_at_dawn(call: Call[Notes, ManualOptions], seat: Seat, text: str) -> Doc:
    call.game.data.results.append((seat.id, text))
    return [call.receipt, say("result_held")]


def _flip(call: Call[Notes, ManualOptions], seat: Seat, role: str) -> None:
    seat.role, seat.team = role, ""
    call.game.data.flipped.append(seat.id)
    call.game.kill(seat, "modkill")
