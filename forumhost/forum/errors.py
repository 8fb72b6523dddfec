"""The ways a forum says no, sorted by what the caller should do next.

Each message is fit to show a host, and holds no secret.
"""


class ForumError(Exception):
    pass


class Unavailable(ForumError):
    """Nothing was written. Try again later."""


class RateLimited(Unavailable):
    """Nothing was written. Only this kind of call must wait, unless `everything` is set."""

    def __init__(self, message: str, wait: float, *, everything: bool = False) -> None:
        super().__init__(message)
        self.wait = wait
        self.everything = everything


class LoginFailed(Unavailable):
    """The forum rejects the credentials. Trying again soon could lock the account."""


class Doubt(ForumError):
    """The write may have landed. Look for it before writing anything else."""


class Refused(ForumError):
    """Nothing was written, and the same call would be refused again."""


class TooManyInARow(Refused):
    """The account may not reply until someone else does. It may still edit its last post."""


class Queued(ForumError):
    """The post awaits a moderator's approval. It must not be sent again."""
