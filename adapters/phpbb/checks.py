"""What `forumhost check` says of a phpBB account."""

from collections.abc import Iterator

from forumhost.adapters.phpbb.browser import Browser
from forumhost.adapters.phpbb.composer import missing_right
from forumhost.adapters.phpbb.mailbox import OUTBOX, Mailbox
from forumhost.forum import Finding, Refused

COMPOSE = "ucp.php?i=pm&mode=compose"
USUAL_PLAYERS = 13


def findings(browser: Browser, mailbox: Mailbox) -> Iterator[Finding]:
    yield from _private_messages(browser, mailbox)
    yield from _preferences(browser)
    yield _locks(browser)
    yield _flood(browser.account.flood_seconds)


def _private_messages(browser: Browser, mailbox: Mailbox) -> Iterator[Finding]:
    screen = browser.open(COMPOSE)
    form = screen.form("postform")
    if form is None:
        yield Finding(
            False,
            f"cannot send PMs: {screen.notice or missing_right(screen)}",
            "let the account send PMs, and take it out of the group Newly Registered Users,"
            " whose posts also wait for approval",
            fatal=True,
        )
        return
    yield Finding(True, "can send PMs; newly registered players cannot until they have posted")
    if "disable_bbcode" not in form.names:
        yield Finding(False, "PMs will show raw BBCode", "allow BBCode in private messages")
    try:
        capacity = next(mailbox.pages_of(OUTBOX)).capacity  # which is the same for every folder
    except Refused as error:
        yield Finding(False, str(error), "let the account read PMs", fatal=True)
        return
    if capacity:
        yield Finding(True, f"the inbox holds {capacity} PMs, and game PMs are deleted once stored")


def _preferences(browser: Browser) -> Iterator[Finding]:
    fields = browser.preferences().fields
    if fields.get("allowpm") == "0":
        text = "the account refuses PMs; allow them in its board preferences"
        yield Finding(False, text, fatal=True)
    if fields.get("dateformat") != "c":
        yield Finding(True, "the account's date format will be set to c, to time PMs to the second")


def _locks(browser: Browser) -> Finding:
    if browser.open("index.php").link("mcp.php", within="page-header"):
        return Finding(True, "is a moderator, and can lock threads in the forums that it moderates")
    return Finding(
        False,
        "cannot lock threads; games still run, and late votes are ignored",
        "make the account a moderator of the games' forum, with 'Can lock topics' (m_lock)",
    )


def _flood(seconds: float) -> Finding:
    if not seconds:
        return Finding(True, "sends posts and PMs with no pause, as flood_seconds is 0")
    return Finding(
        False,
        f"sends one post or PM every {seconds:g} s, shared by all its games:"
        f" {USUAL_PLAYERS} role PMs take {(USUAL_PLAYERS - 1) * seconds / 60:.0f} min",
        "give the account 'Can ignore flood limit' (u_ignoreflood); then set flood_seconds = 0",
    )
