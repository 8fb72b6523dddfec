"""Unsigned messages for the thread: Totems, and petitions to the Impartial."""

from collections.abc import Iterator
from functools import partial

from forumhost.engine import Command, Number, Refusal, Seat
from forumhost.text import Doc, Quote
from forumhost.variants.super_c9.roles import IMPARTIAL, Extra
from forumhost.variants.super_c9.seances import MESSAGE
from forumhost.variants.super_c9.state import C9Call, C9Game, Petition, impartials, sheet
from forumhost.variants.super_c9.words import say

TOTEM = "totem"
PETITIONS_A_PHASE = 3


def commands(game: C9Game, seat: Seat) -> Iterator[Command]:
    extras = sheet(game, seat).extras
    if Extra.TOTEM in extras:
        is_night = game.phase.kind == "night"
        yield Command(TOTEM, say("help.totem"), _totem, [MESSAGE], is_order=is_night)
    if seat.team == IMPARTIAL:
        if petitions := game.data.petitions:
            yield Command("publish", say("help.publish"), _publish, [Number(1, len(petitions))])
    elif impartials(game):
        yield Command("petition", say("help.petition"), partial(_petition, False), [MESSAGE])
        if Extra.SEAL in extras:
            yield Command("seal", say("help.seal"), partial(_petition, True), [MESSAGE])


def _totem(call: C9Call, text: str) -> None:
    if call.game.phase.kind != "night":
        raise Refusal(say("refused.totem_by_day"))
    call.order(words=[text])


def _petition(sealed: bool, call: C9Call, text: str) -> Doc:
    game, sender, phase = call.game, call.seat.id, str(call.game.phase)
    petitions = game.data.petitions
    if sealed:
        sheet(game, call.seat).extras.remove(Extra.SEAL)
    elif (
        sum((each.sender, each.phase, each.sealed) == (sender, phase, False) for each in petitions)
        >= PETITIONS_A_PHASE
    ):
        raise Refusal(say("refused.petitions", most=PETITIONS_A_PHASE))
    petitions.append(Petition(sender, text, phase, sealed, "due" if sealed else "held"))
    for impartial in impartials(game):
        news = say("told.sealed" if sealed else "told.petition", number=len(petitions))
        game.tell(impartial, news, Quote(text))
    return [say("receipt.sealed" if sealed else "receipt.petition")]


def _publish(call: C9Call, number: int) -> Doc:
    petition = call.game.data.petitions[number - 1]
    if petition.status != "held":
        raise Refusal(say("refused.published", number=number))
    if call.game.phase.kind == "day":
        _post(call.game, petition)
        return [say("receipt.published", number=number)]
    petition.status = "due"
    return [say("receipt.due", number=number)]


def _post(game: C9Game, petition: Petition) -> None:
    petition.status = "posted"
    game.announce(say("public.sealed" if petition.sealed else "public.petition"))
    game.announce(Quote(petition.text))
    key = "journal.sealed" if petition.sealed else "journal.petition"
    game.record(say(key, player=game.seats[petition.sender].name, words=_opening(petition.text)))


def _opening(text: str) -> str:
    """Enough to know it by in the last post."""
    line = " ".join(text.split())
    return line if len(line) <= 60 else f"{line[:60]}…"


def post_messages(game: C9Game) -> None:
    """As a phase ends. They are sorted by their words, so that their order names nobody."""
    totems = [(o.words[0], o.seat) for o in game.state.orders if o.ability == TOTEM]
    for text, holder in sorted(totems):
        game.announce(say("public.totem"), Quote(text))
        game.record(say("journal.totem", player=game.seats[holder].name, words=_opening(text)))
    due = [petition for petition in game.data.petitions if petition.status == "due"]
    for petition in sorted(due, key=lambda each: (each.text, each.sealed, each.sender)):
        _post(game, petition)
