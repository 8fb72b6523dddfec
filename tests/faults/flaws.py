"""Ways to break a daemon on purpose, to show that each of the trial's checks can fail."""

from forumhost.daemon import outbox, polling
from forumhost.daemon.sending import Write
from forumhost.store.rows import SENT, WAITING


def resend_in_doubt():
    Write.settle = lambda write: write._set(state=WAITING)


def trust_in_doubt():
    """Only for PMs, so that the game still runs its course."""
    settle = Write.settle
    Write.settle = lambda write: settle(write) if write.in_thread else write._set(state=SENT)


def retry_to_the_wrong_reader():
    message_of = outbox.message_of

    def misread(letter):
        message = message_of(letter)
        if letter.attempts:
            message.readers = [type(user)(user.id - 1, user.name) for user in message.readers]
        return message

    outbox.message_of = misread


def skip_a_post_on_starting():
    keep = polling._keep

    def skip(site, hosted, post):
        if "Vote:" not in post.html or post.author == site.me:
            keep(site, hosted, post)
        else:
            polling._keep = keep

    polling._keep = skip
