"""Sends posts and PMs, which share one form and one flood timer."""

import math
from collections.abc import Mapping

from forumhost.adapters.phpbb import links
from forumhost.adapters.phpbb.bbcode import invisible
from forumhost.adapters.phpbb.browser import TOKEN_SECONDS, Browser
from forumhost.adapters.phpbb.screen import Form, Screen
from forumhost.forum import Doubt, Draft, ForumError, RateLimited, Refused, Unavailable

REVIEWS = 5
SHORTEST_FLOOD_WAIT = 5
# Otherwise a player's name could turn into a smiley or a link.
AS_WRITTEN = {"disable_smilies": "on", "disable_magic_url": "on"}


class Composer:
    def __init__(self, browser: Browser) -> None:
        self.browser = browser
        self.flood_seconds = browser.account.flood_seconds
        self._last_sent = -math.inf

    def send(self, path: str, purpose: str, draft: Draft, extra: Mapping[str, str]) -> str:
        """Fill in the form at `path`, once the flood timer allows. Returns where it led."""
        clock = self.browser.clock
        clock.sleep(self._last_sent + self.flood_seconds - TOKEN_SECONDS - clock.monotonic())
        try:
            destination = self.rewrite(path, purpose, draft, extra)
        except Doubt:
            self._last_sent = clock.monotonic()
            raise
        self._last_sent = clock.monotonic()
        return destination

    def rewrite(self, path: str, purpose: str, draft: Draft, extra: Mapping[str, str]) -> str:
        """As `send`, for edits, which the flood timer ignores."""
        form = self._form(path, purpose)
        self.browser.let_ripen(form)
        mark = invisible(draft.mark)
        ours = {**form.token, **AS_WRITTEN, **extra, "message": draft.text + mark}
        for _ in range(REVIEWS):
            if "lock_topic" in form.names:
                # The box overwrites the lock, so it must not be older than a moment.
                form = self._form(path, purpose)
            fields = form.fields | ours
            fields.pop("disable_bbcode", None)
            answer = self.browser.submit(form.action, {**fields, "post": "1"}, writes=True)
            if answer.destination:
                return answer.destination
            again = answer.form("postform")
            if again is None:
                raise self._failure(answer, purpose)
            if again.error:
                raise self._objection(form, fields, again.error, purpose)
            # The review screen: others posted meanwhile. One could be an earlier try of ours.
            if landed := self._own_copy(answer, mark):
                return links.post_link("", landed)
            form = again
        raise Unavailable(f"could not {purpose}: the board keeps showing the form again")

    def _form(self, path: str, purpose: str) -> Form:
        screen = self.browser.open(path)
        if form := screen.form("postform"):
            return form
        if said := missing_right(screen):
            raise Refused(f"could not {purpose}: {said}")
        raise self.browser.refusal(screen, purpose)

    def _failure(self, answer: Screen, purpose: str) -> ForumError:
        if answer.notice or answer.status >= 400:
            return self.browser.refusal(answer, purpose)
        return Doubt(f"tried to {purpose}, and {self.browser.board} answered with an unknown page")

    def _objection(
        self, form: Form, fields: dict[str, str], error: str, purpose: str
    ) -> ForumError:
        """A preview makes every check but the flood timer's, which tells it in any language."""
        preview = self.browser.submit(form.action, {**fields, "preview": "1"}).form("postform")
        message = f"could not {purpose}: {error}"
        if preview and preview.error:
            return Refused(message)
        return RateLimited(message, max(self.flood_seconds, SHORTEST_FLOOD_WAIT))

    def _own_copy(self, review: Screen, mark: str) -> int:
        path = (
            "string(//div[starts-with(@id,'ppr')][contains(.//div[@class='content'],$mark)]"
            "[.//p[@class='author']//a[substring-after(@href,'&u=')=$me]]/@id)"
        )
        box = review.root.xpath(path, mark=mark, me=str(self.browser.user_id))
        return int(box.removeprefix("ppr") or 0)


def missing_right(screen: Screen) -> str:
    """An account that may not send PMs gets an empty folder, and this, in place of the form."""
    return str(screen.root.xpath("normalize-space(//form[@id='viewfolder']//p/strong)"))
