"""The roles that take up the abilities of the dead: the backups and the Morph."""

from collections.abc import Iterable

from forumhost.engine import Command, Player, Refusal, Seat
from forumhost.text import Doc, Items
from forumhost.variants.super_c9 import cards
from forumhost.variants.super_c9.roles import RESERVE, ROLES, TOWN, Quirk
from forumhost.variants.super_c9.state import C9Call, C9Game, Power, has, sheet, the_dead
from forumhost.variants.super_c9.words import say


def copy_of(game: C9Game, seat: Seat, shots: int | None = None) -> list[Power]:
    """Its role's abilities, unused, whatever it had spent of them."""
    own = (power for power in sheet(game, seat).powers if not power.is_gift)
    return [Power(power.name, shots or power.shots) for power in own]


def call_up_backups(game: C9Game, dead: Iterable[Seat]) -> None:
    """Every waiting backup follows the first of these who was a town power role."""
    roles = (seat for seat in dead if seat.team == TOWN and ROLES[seat.role].category != RESERVE)
    if not (source := next((seat for seat in roles if copy_of(game, seat)), None)):
        return
    for backup in game.living:
        if has(backup, Quirk.BACKUP) and not copy_of(game, backup):
            gained = copy_of(game, source, ROLES[backup.role].shots)
            sheet(game, backup).powers[:0] = gained
            game.record(say("journal.backup", player=backup.name, dead=source.name))
            news = say("told.backup", player=source.name)
            game.tell(backup, news, Items([cards.power_line(power) for power in gained]))


def shapes(game: C9Game, morph: Seat) -> list[Seat]:
    """Whom it may copy. The flips have shown who was town."""
    copied = sheet(game, morph).copied
    return [seat for seat in the_dead(game) if seat.team == TOWN and seat.id not in copied]


def morph_command(game: C9Game, morph: Seat) -> Command:
    can = sheet(game, morph).shape is None and bool(shapes(game, morph))
    target = Player(the_dead(game), say("refused.living"))
    return Command("morph", say("help.morph"), _morph, [target], is_order=can)


def _morph(call: C9Call, dead: Seat) -> Doc:
    """Final, since the reply shows a dead player's ability."""
    game, own = call.game, sheet(call.game, call.seat)
    if own.shape is not None:
        raise Refusal(say("refused.morphed", player=game.seats[own.shape].name))
    if dead not in shapes(game, call.seat):
        raise Refusal(say("refused.shape", player=dead.name))
    gained = copy_of(game, dead, shots=1)
    own.shape, own.copied, own.powers = dead.id, [*own.copied, dead.id], gained + own.powers
    if not gained:
        return [say("receipt.empty_shape", player=dead.name)]
    lines = [cards.power_line(power) for power in gained]
    return [say("receipt.shape", player=dead.name), Items(lines)]


def shed_shapes(game: C9Game) -> None:
    """Once the night's orders have become actions."""
    for seat in game.seats:
        own = sheet(game, seat)
        if own.shape is not None:
            key = "journal.morph" if copy_of(game, seat) else "journal.empty_morph"
            game.record(say(key, player=seat.name, dead=game.seats[own.shape].name))
            own.shape, own.powers = None, [power for power in own.powers if power.is_gift]
