"""Markup that the forum left as text, because it lacks the tag or the author switched tags off."""

import re

from forumhost.reading.visible import BOLD, CODE, DOUBTFUL, PLAIN, REACH, Visible

_EXCLUDING = ("quote", "spoiler", "details", "code", "s", "strike", "~~")
_BOLDING = ("b", "bold", "strong", "**")
_MARK = re.compile(
    r"[\[<](?P<closing>/)?(?P<name>quote|spoiler|details|code|s|strike|b|bold|strong"
    r"|i|u|color|size|font|center)(?:=[^\]\n]{0,120})?[\]>]"
    r"|(?P<fence>\*\*|~~)\*?(?=(?P<touches>\S)?)",
    re.IGNORECASE,
)


def apply_literal_markup(page: Visible) -> Visible:
    """Blank each mark out, and style what it encloses. Half a pair acts on its own line."""
    if not any(sign in page.text for sign in "[<*~"):
        return page
    marks = [mark for mark in _MARK.finditer(page.text) if page.styles[mark.start()] != CODE]
    text, styles = list(page.text), list(page.styles)
    spans: dict[str, list[tuple[int, int]]] = {BOLD: [], DOUBTFUL: [], CODE: []}
    opened: dict[str, list[int]] = {}
    for mark in marks:
        name = (mark["name"] or mark["fence"]).lower()
        starts = opened.setdefault(name, [])
        if starts and (mark["closing"] or not mark["name"]):
            if name in _EXCLUDING or name in _BOLDING:
                spans[BOLD if name in _BOLDING else CODE].append((starts.pop(), mark.end()))
        elif mark["closing"] or (not mark["name"] and not mark["touches"]):
            # Inside a vote's own tag it is a slip for that tag's end, and no sign of a quote.
            if name == "quote" and page.styles[mark.start()] == PLAIN:
                spans[DOUBTFUL].append(_line_up_to(page.text, mark.start()))
            continue  # no markup, or left in place as the sign of a broken tag
        else:
            starts.append(mark.start())
        text[mark.start() : mark.end()] = " " * len(mark[0])
    for name, style in (("b", BOLD), ("quote", DOUBTFUL)):
        spans[style] += (_line_from(page.text, start) for start in opened.get(name, ()))
    for style, enclosed in spans.items():
        done = 0
        for start, end in sorted(enclosed):
            for index in range(max(start, done), end):
                styles[index] = max(styles[index], style)
            done = max(done, end)
    return Visible("".join(text), "".join(styles))


def _line_from(text: str, start: int) -> tuple[int, int]:
    return start, start + len(text[start : start + REACH].partition("\n")[0])


def _line_up_to(text: str, end: int) -> tuple[int, int]:
    return end - len(text[max(0, end - REACH) : end].rpartition("\n")[2]), end
