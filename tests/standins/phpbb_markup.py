"""The stand-in phpBB's HTML: the structure of the prosilver style, and little else."""

import re
import unicodedata
from datetime import UTC, datetime
from html import escape

from werkzeug.wrappers import Response

TAGS = {
    "b": ('<strong class="text-strong">', "</strong>"),
    "i": ('<em class="text-italics">', "</em>"),
    "u": ('<span style="text-decoration:underline">', "</span>"),
    "size": ('<span style="font-size:{}%;line-height:116%">', "</span>"),
    "color": ('<span style="color:{}">', "</span>"),
    "url": ('<a href="{}" class="postlink">', "</a>"),
    "list": ("<ul>", "</ul>"),
    "quote": ('<blockquote class="uncited"><div>', "</div></blockquote>"),
    "code": ('<div class="codebox"><pre><code>', "</code></pre></div>"),
}
TAG = re.compile(rf"\[(/?)({'|'.join(TAGS)}|\*)(?:=([^\]]*))?\]", re.IGNORECASE)
SMILEY = re.compile(r"(?<!\S)(:\)|:D|;\)|8-\))(?!\S)")


class Stop(Exception):
    """Ends a request early with this response."""

    def __init__(self, response):
        self.response = response


def bbcode(text, smilies):
    """As on the real board, a tag left open runs to the end of the post."""
    unclosed = []

    def replace(tag):
        name = tag[2].lower()
        if name == "*":
            return "<li>" if "list" in unclosed else tag[0]
        if not tag[1] and "code" not in unclosed:
            unclosed.append(name)
            return TAGS[name][0].format(tag[3])
        if tag[1] and unclosed[-1:] == [name]:
            return TAGS[unclosed.pop()][1]
        return tag[0]

    html = TAG.sub(replace, escape(unicodedata.normalize("NFC", text.strip()), quote=False))
    if smilies:
        html = SMILEY.sub(r'<img class="smilies" alt="\1">', html)
    return html.replace("\n", "<br>\n") + "".join(TAGS[name][1] for name in reversed(unclosed))


def counted_length(text):
    """phpBB measures a message after escaping it."""
    return len(escape(text, quote=False).replace('"', "&quot;"))


def page(member, body, *, head="", header="", status=200):
    menu = ""
    if member:
        menu = (
            f'<li id="username_logged_in"><span class="username">{escape(member.name)}</span></li>'
        )
        menu += '<li><a href="./mcp.php?i=main&amp;mode=front">MCP</a></li>' * member.moderator
    return Response(
        f'<!DOCTYPE html><html><head><meta charset="utf-8" />{head}</head><body id="phpbb">'
        f'<div id="page-header"><ul>{menu}</ul>{header}</div>{body}</body></html>',
        status,
        mimetype="text/html",
    )


def notice(member, text, status=200, then=""):
    head = f'<meta http-equiv="refresh" content="3; url={escape(then)}" />' if then else ""
    body = f'<div class="panel" id="message"><h2>Information</h2><p>{text}</p></div>'
    return page(member, body, head=head, status=status)


def hidden(fields):
    return "".join(
        f'<input type="hidden" name="{name}" value="{escape(str(value))}" />'
        for name, value in fields.items()
    )


def form(form_id, action, fields, buttons, inside="", error=""):
    pressable = "".join(
        f'<input type="submit" name="{n}" value="{v}" />' for n, v in buttons.items()
    )
    error = error and f'<p class="error">{error}</p>'
    return (
        f'<form id="{form_id}" method="post" action="./{escape(action)}">'
        f"{error}{inside}{hidden(fields)}{pressable}</form>"
    )


def checkbox(name, ticked=False):
    return f'<input type="checkbox" name="{name}"{" checked" * ticked} />'


def editor(action, fields, subject, error, extra=""):
    inside = (
        f'<input type="text" name="subject" value="{escape(subject)}" />'
        f'<textarea name="message"></textarea>{checkbox("disable_bbcode")}'
        f"{checkbox('disable_smilies')}{extra}"
    )
    return form("postform", action, fields, {"preview": "Preview", "post": "Submit"}, inside, error)


def name_link(member):
    return (
        f'<a href="./memberlist.php?mode=viewprofile&amp;u={member.id}" class="username">'
        f"{escape(member.name)}</a>"
    )


def date(time, date_format="c"):
    moment = datetime.fromtimestamp(time, UTC)
    return moment.isoformat() if date_format == "c" else f"{moment:%a %b %d, %Y %I:%M %p}"


def pagination(address, start, size, total):
    onward = f'<a rel="next" href="./{escape(address)}&amp;start={start + size}">Next</a>'
    return f'<div class="pagination">{total} in all {onward * (start + size < total)}</div>'


def byline(post):
    return (
        f'<p class="author">by <strong>{name_link(post.author)}</strong> &raquo; '
        f'<time datetime="{date(post.time)}">some time ago</time></p>'
    )


def post_box(post):
    queue = '<p class="post-notice unapproved">Awaiting approval</p>' * (post.state == "unapproved")
    return (
        f'<div id="p{post.id}" class="post{" deleted" * (post.state == "deleted")}">'
        f'<div class="postbody">{byline(post)}{queue}<div class="content">{post.html}</div>'
        '<div class="signature"><strong class="text-strong">Vote: Signature</strong></div>'
        "</div></div>"
    )


def review_box(post):
    return (
        f'<div class="postbody" id="ppr{post.id}">{byline(post)}'
        f'<div class="content">{post.html}</div></div>'
    )


def topic_row(topic, last, total):
    return (
        f'<dl class="row-item"><dt><a href="./viewtopic.php?t={topic.id}" class="topictitle">'
        f'{escape(topic.title)}</a></dt><dd class="posts">{total - 1} <dfn>Replies</dfn></dd>'
        f'<dd class="lastpost"><a href="./viewtopic.php?p={last}#p{last}">Last</a></dd></dl>'
    )


def pm_row(pm):
    query = "mode=compose&amp;action=delete" if pm.retracted else "mode=view"
    return (
        f'<dl class="row-item"><dt><a href="./ucp.php?i=pm&amp;{query}&amp;p={pm.id}"'
        f' class="topictitle">{escape(pm.subject)}</a></dt><dd class="mark">'
        f'<input type="checkbox" name="marked_msg_id[]" value="{pm.id}" /></dd></dl>'
    )


def pm_box(pm, date_format):
    edited = ""
    if pm.edited:
        edited = (
            f'<div class="notice">Last edited by {name_link(pm.author)} on'
            f" {date(pm.edited, date_format)}, edited 1 time in total.</div>"
        )
    return (
        f'<div id="post-{pm.id}" class="post pm"><div class="postbody">'
        f'<h3>{escape(pm.subject)}</h3><p class="author"><strong>Sent:</strong>'
        f" {date(pm.time, date_format)}<br />"
        f"<strong>From:</strong> {name_link(pm.author)}</p>"
        f'<div class="content">{pm.html}</div>{edited}</div></div>'
    )
