"""Ways to break a daemon on purpose, to show that each of the trial's checks can fail."""

from forumhost.daemon import outbox, sending, threads
from forumhost.store.rows import SENT, WAITING


def resend_in_doubt():
    sending.settle = lambda parcel: parcel.set(state=WAITING)


def trust_in_doubt():
    """Only for PMs, so that the game still runs its course."""
    settle = sending.settle
    sending.settle = lambda parcel: settle(parcel) if parcel.in_thread else parcel.set(state=SENT)


def retry_to_the_wrong_reader():
    message_of = outbox.message_of

    def misread(letter):
        message = message_of(letter)
        if letter.attempts:
            message.readers = [type(user)(user.id - 1, user.name) for user in message.readers]
        return message

    outbox.message_of = misread


def skip_a_post_on_starting():
    keep = threads._keep

    def skip(site, hosted, post):
        if "Vote:" not in post.html or post.author == site.me:
            keep(site, hosted, post)
        else:
            threads._keep = keep

    threads._keep = skip
