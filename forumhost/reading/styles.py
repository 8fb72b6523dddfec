"""What an HTML element does to the text inside it, on any of the forums that we know."""

import re
from enum import Enum, auto
from functools import lru_cache


class Effect(Enum):
    NONE = auto()
    BOLD = auto()
    VOTE_TAG = auto()
    INLINE_CODE = auto()
    CODE_BLOCK = auto()
    WHITE = auto()  # invisible on most themes, but not on all
    EXCLUDED = auto()  # hidden, withdrawn or someone else's
    EMOJI = auto()
    PREVIEW = auto()  # a link whose text the forum took from its target
    ALIVE = auto()
    VOTECOUNT = auto()


def _table(words: dict[Effect, str]) -> dict[str, Effect]:
    return {word: effect for effect, listed in words.items() for word in listed.split()}


_BY_TAG = _table(
    {
        Effect.BOLD: "b strong h1 h2 h3 h4 h5 h6",
        Effect.INLINE_CODE: "code kbd tt samp",
        Effect.CODE_BLOCK: "pre",
        Effect.EXCLUDED: "blockquote q cite aside details del script style template noscript "
        "textarea select button svg iframe video audio title",
    }
)
_BY_CLASS = _table(
    {
        Effect.BOLD: "bbcode-b noboldsig",
        Effect.VOTE_TAG: "vote bbvote",
        Effect.CODE_BLOCK: "codebox codecontent",
        Effect.EXCLUDED: "quote quotetitle quotecontent codetitle bbcode-s signature onebox poll "
        "inline-attachment attachbox lightbox-wrapper hidden",
        Effect.EMOJI: "emoji smilies",
        Effect.PREVIEW: "inline-onebox",
        Effect.ALIVE: "alive",
        Effect.VOTECOUNT: "votecount",
    }
)
_BLOCK = re.compile(
    "p|div|br|hr|h[1-6]|[uod]l|li|d[dt]|table|tr|pre|blockquote|aside|details|fieldset|legend|center"
)
_DECLARATION = re.compile(r"(?:^|;)\s*([a-z-]+)\s*:([^;!]*)")
_HIDING = re.compile(
    r"display:none|visibility:hidden|opacity:0(\.0\d*)?|text-decoration(-line)?:.*line-through.*"
    r"|color:(transparent|#[0-9a-f]{3}0|#[0-9a-f]{6}00|rgba\(.*,0\))"
    r"|font-size:(0|[12]?\d(\.\d+)?%|[0-3](\.\d+)?p[xt]|0?\.[0-2]\d*r?em)"
)
_BOLD = re.compile("bold|bolder|[6-9]00")
_WHITE = re.compile("white|#fff|#ffffff")


@lru_cache(maxsize=2048)
def effect_of(tag: str, classes: str, style: str) -> tuple[Effect, bool]:
    """The effect, and whether the element stands on lines of its own."""
    css = {key: value.replace(" ", "") for key, value in _DECLARATION.findall(style.lower())}
    is_block = bool(_BLOCK.fullmatch(tag)) and not css.get("display", "").startswith("inline")
    effects = [*map(_BY_CLASS.get, classes.split()), _by_css(css), _BY_TAG.get(tag)]
    if Effect.EXCLUDED in effects or "spoil" in classes:
        return Effect.EXCLUDED, is_block
    return next(filter(None, effects), Effect.NONE), is_block


def _by_css(css: dict[str, str]) -> Effect | None:
    colour, background = css.get("color", ""), css.get("background", css.get("background-color"))
    if colour == background or any(_HIDING.fullmatch(f"{key}:{css[key]}") for key in css):
        return Effect.EXCLUDED
    if _WHITE.fullmatch(colour) and not background:
        return Effect.WHITE
    return Effect.BOLD if _BOLD.fullmatch(css.get("font-weight", "")) else None
