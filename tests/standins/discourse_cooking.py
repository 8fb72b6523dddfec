"""Turns `raw` into `cooked`, with those of Discourse's features that text can set off."""

import re
from functools import lru_cache
from html import escape

from markdown_it import MarkdownIt

MARKDOWN = MarkdownIt("commonmark", {"breaks": True, "typographer": True, "xhtmlOut": False})
MARKDOWN.enable(["table", "strikethrough", "replacements", "smartquotes"])

QUOTE = (
    '<aside class="quote no-group" data-username="{}"><blockquote>\n\n{}\n\n</blockquote></aside>'
)
BLOCKS = {
    r'^\[quote(?:="?([^,"\]]*)[^\]]*)?\]\n(.*?)\n\[/quote\]$': QUOTE.format(r"\1", r"\2"),
    r'^\[details="?([^"\]]*)"?\]\n(.*?)\n\[/details\]$': (
        r"<details><summary>\1</summary>\n\n\2\n\n</details>"
    ),
    r"^(https?://\S+/t/\S+)$": QUOTE.format("", r"The post at \1"),
}
# As in Discourse, these see the text after its backslashes and entities are resolved.
IN_TEXT = {
    r"(?<![\w/])@(\w[\w.-]*)": r'<a class="mention" href="/u/\1">@\1</a>',
    r"(?<!\S)#(\w+)": r'<span class="hashtag-raw">#\1</span>',
    r"(?<!\w):([a-z_]+):|(?<!\S)[:;]-?\)": r'<img class="emoji" alt=":\1:">',
    r"\[([bius])\](.*?)\[/\1\]": r'<span class="bbcode-\1">\2</span>',
    r"\[spoiler\](.*?)\[/spoiler\]": r'<span class="spoiler">\1</span>',
    r"\[date=(\S+) time=(\S+) timezone=\S+?\]": r'<span class="discourse-local-date">\1T\2Z</span>',
}


def render_text(_renderer, tokens, index, _options, _env):
    text = escape(tokens[index].content, quote=False)
    for pattern, replacement in IN_TEXT.items():
        text = re.sub(pattern, replacement, text)
    return text


MARKDOWN.add_render_rule("text", render_text)


def cook(raw):
    return cook_uncommented(re.sub(r"^<!--.*?-->$", "", raw, flags=re.M))


@lru_cache(maxsize=1000)
def cook_uncommented(raw):
    for pattern, replacement in BLOCKS.items():
        raw = re.sub(pattern, replacement, raw, flags=re.M | re.S)
    return MARKDOWN.render(raw).strip().replace("<pre><code>", '<pre><code class="lang-auto">')


def mentions(cooked):
    unquoted = re.sub(r"<aside.*?</aside>", "", cooked, flags=re.S)
    return set(re.findall(r'class="mention" href="/u/([^"]+)"', unquoted))
