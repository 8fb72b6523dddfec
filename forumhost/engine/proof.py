"""A deal that players can check: a hash at the start, and what it was made from at the end.

The proof is read back from text copied off a web page, by any later release. So its labels are a
format, kept out of the catalogue, and only its letters and digits carry meaning.
"""

import hashlib
import re
import unicodedata
import zlib
from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

import msgspec

from forumhost.engine.game import AnyGame
from forumhost.engine.words import say
from forumhost.errors import UserError
from forumhost.text import Code, Doc, Spoiler, lines

MAX_RECORD_BYTES = 4_000_000
_BYTES_IN_A_PART = 1024  # a post that is too long can be split between parts
_PRIVATE_OPTIONS = ("chat_links", "flavour")  # and neither bears on the deal
_LINK = re.compile(rb'(?:https?://|discord\.gg/)[^\s"\\]+')  # a role card may hold an invitation


class Record(msgspec.Struct):
    """With the seed, all that decided a deal, and what came of it."""

    variant: str
    rules_version: int
    options: dict[str, Any]
    players: list[Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]]  # each seat's names
    dealt: dict[str, Any]

    @property
    def is_fixed(self) -> bool:
        return bool(self.options.get("cast"))


def seal(game: AnyGame, players: list[tuple[str, ...]]) -> None:
    """Call it straight after the deal. Nothing that happens later changes the record."""
    options = msgspec.structs.asdict(game.options)
    public = {key: value for key, value in options.items() if key not in _PRIVATE_OPTIONS}
    record = Record(
        game.variant.name,
        game.variant.rules_version,
        msgspec.json.decode(_LINK.sub(b"(link)", msgspec.json.encode(public))),
        players,
        game.variant.describe_deal(game),
    )
    game.state.proof = msgspec.json.encode(record).decode()


def fingerprint(seed: str, record: str) -> str:
    return hashlib.sha256((seed + record).encode()).hexdigest()


def promise(game: AnyGame) -> Doc:
    """For the first post and the status post."""
    state = game.state
    if not state.proof:
        return []
    is_fixed = msgspec.json.decode(state.proof, type=Record).is_fixed
    label = Code(f"Deal hash: {fingerprint(state.seed, state.proof)}")
    return [say("proof.fixed" if is_fixed else "proof.drawn", hash=label)]


def disclosure(game: AnyGame) -> Doc:
    """For the last post."""
    state = game.state
    if not state.proof:
        return []
    record = msgspec.json.decode(state.proof, type=Record)
    packed = zlib.compress(state.proof.encode())
    parts = (
        Code(f"Deal record: {packed[at : at + _BYTES_IN_A_PART].hex(' ', -16)} (stop)")
        for at in range(0, len(packed), _BYTES_IN_A_PART)
    )
    proof: Doc = [
        Code(f"Deal seed: {state.seed}"),
        Code(f"Deal hash: {fingerprint(state.seed, state.proof)}"),
        lines(_listing(record.dealt)),
        *parts,
    ]
    return [
        say("proof.was_fixed" if record.is_fixed else "proof.was_drawn"),
        say("proof.how"),
        Spoiler(say("proof.title"), proof),
    ]


def describe(dealt: dict[str, Any]) -> Iterator[str]:
    """`Variant.describe_deal` as lines, such as "Ada: cop, team town"."""
    for key, value in dealt.items():
        if not (isinstance(value, list) and all(isinstance(each, dict) for each in value)):
            yield f"{key}: {_words(value)}"
            continue
        for entry in value:
            facts = [
                _words(fact) if label == "role" else f"{label} {_words(fact)}"
                for label, fact in entry.items()
                if label != "name" and fact not in ("", None, [])
            ]
            yield f"{entry.get('name', key)}: {', '.join(facts) or 'no role'}"


def _words(value: object) -> str:
    return ", ".join(map(_words, value)) if isinstance(value, list | tuple) else str(value)


def _listing(dealt: dict[str, Any]) -> list[str]:
    return ["As dealt:", *describe(dealt), "(stop)"]


class Claim(NamedTuple):
    """What a last post says of its deal."""

    record: Record
    seed: str
    hash: str  # worked out from the seed and the record
    is_intact: bool  # the post states that same hash
    lists_its_record: bool  # the roles that it shows to readers are those in the record


def read(text: str) -> Claim:
    """Takes the last proof in the text, since players' words come earlier in the post."""
    seeds = list(re.finditer(r"dealseed([0-9a-f]{64})", bare := _bare(text)))
    if not seeds:
        raise UserError(
            "it holds no proof of a deal; open “Proof of the deal” in the game's last post, "
            "and copy the whole post"
        )
    seed, rest = seeds[-1][1], bare[seeds[-1].end() :]
    unpacker = zlib.decompressobj()
    try:
        packed = bytes.fromhex("".join(re.findall(r"dealrecord([0-9a-f]+)stop", rest)))
        source = unpacker.decompress(packed, MAX_RECORD_BYTES).decode()
        record = msgspec.json.decode(source if unpacker.eof else "", type=Record)
    except (ValueError, zlib.error, RecursionError):
        raise UserError(
            "its deal record is cut short or altered; copy the whole of the last post again"
        ) from None
    digest = fingerprint(seed, source)
    listing = _bare("".join(_listing(record.dealt)))
    return Claim(record, seed, digest, f"dealhash{digest}" in rest, listing in rest)


def _bare(text: str) -> str:
    """Forums and browsers wrap lines, restyle punctuation and add invisible characters."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())
