"""Everything that the daemon keeps, and the questions that it asks of it."""

import secrets

from forumhost.store.connection import Connection
from forumhost.store.rows import (
    AccountRow,
    ConversationRow,
    GameRow,
    InputRow,
    Letter,
    PostRow,
    SnapshotRow,
    VoteRow,
)

_UNSENT = "state in ('waiting', 'sending')"  # spelt as in the index, so that SQLite uses it
_CHANNEL = f"where forum = ? and game = ? and channel = ? and {_UNSENT}"


class Store(Connection):
    def account(self, forum: str) -> AccountRow | None:
        return self.first(AccountRow, "where id = ?", forum)

    def value(self, name: str) -> str:
        """Empty if none is stored."""
        return str(self.scalar("select coalesce(max(value), '') from keys where id = ?", name))

    def set_once(self, name: str, value: str) -> bool:
        """False if the name has a value already, which is kept."""
        sql = "insert or ignore into keys values (?, ?)"
        return self.sqlite.execute(sql, (name, value)).rowcount > 0

    def key(self, purpose: str) -> str:
        """A random secret, made on first use. Only then does it wait for the write lock."""
        if known := self.value(purpose):
            return known
        with self.transaction():
            self.set_once(purpose, secrets.token_hex(32))
            return self.value(purpose)

    def spent(self, forum: str, what: str, since: float) -> int:
        sql = "select count(*) from spending where forum = ? and what = ? and time > ?"
        return int(self.scalar(sql, forum, what, since))

    def game(self, name: str) -> GameRow | None:
        return self.first(GameRow, "where id = ?", name)

    def games(self) -> list[GameRow]:
        return self.select(GameRow, "order by retired, id")

    def live_games(self, forum: str) -> list[GameRow]:
        return self.select(GameRow, "where forum = ? and not retired order by id", forum)

    def votes(self, game: str) -> list[VoteRow]:
        return self.select(VoteRow, "where game = ? order by id", game)

    def snapshots(self, game: str) -> list[SnapshotRow]:
        return self.select(SnapshotRow, "where game = ? order by id", game)

    def latest_snapshot(self, game: str, phase: str) -> SnapshotRow:
        """A phase that was rolled back has several."""
        return self.select(SnapshotRow, "where game = ? and phase = ? order by id", game, phase)[-1]

    # Inputs

    def pending_inputs(self, game: str, up_to: float, limit: int) -> list[InputRow]:
        clause = (
            "where game = ? and not applied and time <= ? order by time, source, ref, id limit ?"
        )
        return self.select(InputRow, clause, game, up_to, limit)

    def earliest_pending(self) -> dict[str, float]:
        """For each game with stamped inputs that are not yet applied."""
        sql = "select game, min(time) from inputs where not applied and time not null group by game"
        return dict(self.sqlite.execute(sql).fetchall())

    def unstamped_inputs(self) -> list[InputRow]:
        return self.select(InputRow, "indexed by inputs_pending where not applied and time is null")

    def has_pm(self, forum: str, pm: int) -> bool:
        return bool(self.scalar("select count(*) from pms where forum = ? and pm = ?", forum, pm))

    def note_pm(self, forum: str, pm: int) -> None:
        self.sqlite.execute("insert into pms values (?, ?)", (forum, pm))

    def has_post(self, game: str, post: int) -> bool:
        return bool(
            self.scalar("select count(*) from posts where game = ? and post = ?", game, post)
        )

    def watch_post(self, game: str, post: int, author_id: int) -> None:
        self.sqlite.execute(
            """update posts indexed by posts_watched set watched = 0
            where game = ? and author_id = ? and watched""",
            (game, author_id),
        )
        self.sqlite.execute(
            "update posts set watched = 1 where game = ? and post = ?", (game, post)
        )

    def watched_posts(self, game: str) -> list[PostRow]:
        return self.select(PostRow, "indexed by posts_watched where game = ? and watched", game)

    # The outbox

    def unsent(self, forum: str) -> list[Letter]:
        return self.select(
            Letter, f"indexed by outbox_unsent where forum = ? and {_UNSENT} order by id", forum
        )

    def unsent_of(self, forum: str, game: str) -> list[Letter]:
        clause = f"indexed by outbox_unsent where forum = ? and game = ? and {_UNSENT} order by id"
        return self.select(Letter, clause, forum, game)

    def unsent_in(self, forum: str, game: str, channel: str) -> list[Letter]:
        clause = f"indexed by outbox_unsent {_CHANNEL} order by id"
        return self.select(Letter, clause, forum, game, channel)

    def retry_now(self, forum: str, game: str, channel: str) -> None:
        self.sqlite.execute(
            f"update outbox indexed by outbox_unsent set not_before = 0 {_CHANNEL} and not_before",
            (forum, game, channel),
        )

    def failed(self, game: str) -> list[Letter]:
        return self.select(Letter, "where game = ? and state = 'failed' order by id", game)

    def letters_after(self, game: str, letter: int) -> list[Letter]:
        clause = "where game = ? and id > ? and state != 'dropped' order by id"
        return self.select(Letter, clause, game, letter)

    def drop_waiting(self, forum: str, game: str, channel: str, slot: str) -> None:
        self.sqlite.execute(
            f"""update outbox indexed by outbox_unsent set state = 'dropped' {_CHANNEL}
            and state = 'waiting' and slot = ?""",
            (forum, game, channel, slot),
        )

    def recent_writes(self, game: str, channel: str, kind: str, since: float) -> tuple[int, float]:
        """How many writes carried this kind of letter, and when the last one did."""
        sql = """select count(distinct mark), coalesce(max(tried), 0) from outbox
        where game = ? and channel = ? and tried > ? and kind = ? and state in ('sent', 'failed')"""
        count, last = self.sqlite.execute(sql, (game, channel, since, kind)).fetchone()
        return count, last

    def last_letter(self) -> int:
        return int(self.scalar("select coalesce(max(id), 0) from outbox"))

    def conversation_at(self, forum: str, place: str) -> ConversationRow | None:
        return self.first(ConversationRow, "where forum = ? and place = ?", forum, place)

    def conversations_had(self, game: str, channel: str) -> int:
        sql = "select count(*) from conversations where game = ? and channel = ?"
        return int(self.scalar(sql, game, channel))

    def conversation_for(self, forum: str, game: str, channel: str) -> ConversationRow | None:
        clause = "where game = ? and channel = ? and forum = ? and current order by id desc"
        return self.first(ConversationRow, clause, game, channel, forum)
