"""The database's tables. A released migration never changes: add a new one below it."""

from sqlite_utils import Database, Migrations

MIGRATIONS = Migrations("forumhost")


@MIGRATIONS()
def first_tables(db: Database) -> None:
    statements = """
    create table accounts (
        id text primary key, url text not null, user_id integer not null, session text not null,
        inbox_cursor text not null, polled real not null, trouble text not null, since real not null
    );
    create table keys (id text primary key, value text not null);
    create table spending (
        id integer primary key, forum text not null, what text not null, time real not null
    );
    create index spending_by_time on spending (forum, what, time);
    create table games (
        id text primary key, forum text not null, config blob not null, by_pm integer not null,
        created real not null, adopted integer not null,
        thread text not null, url text not null, cursor text not null,
        state blob not null, hosts blob not null, people blob not null, fault text not null,
        retired integer not null, status_post integer not null, status_text text not null,
        status_phase text not null, last_post integer not null, last_text text not null,
        lock_timer real
    );
    create table inputs (
        id integer primary key, game text not null references games, time real,
        source integer not null, ref integer not null, content blob not null,
        applied integer not null
    );
    create index inputs_pending on inputs (game, time, source, ref) where not applied;
    create table posts (
        id integer primary key, game text not null references games, post integer not null,
        number integer not null, author_id integer not null, author text not null,
        time real not null, html text not null, url text not null, watched integer not null,
        unique (game, post)
    );
    create index posts_watched on posts (game, author_id) where watched;
    create index posts_by_author on posts (game, author_id, number);
    create table pms (forum text not null, pm integer not null, primary key (forum, pm));
    create table votes (
        id integer primary key, game text not null references games, phase text not null,
        time real not null, voter text not null, target text, number integer not null,
        url text not null
    );
    create index votes_by_game on votes (game);
    create table snapshots (
        id integer primary key, game text not null references games, phase text not null,
        state blob not null, last_letter integer not null
    );
    create index snapshots_by_game on snapshots (game);
    create table outbox (
        id integer primary key, forum text not null, game text not null, channel text not null,
        kind text not null, slot text not null, message blob not null, state text not null,
        not_before real not null, attempts integer not null, mark text not null,
        place text not null, text text not null, tried real not null, note text not null
    );
    create index outbox_unsent on outbox (forum, game, channel)
        where state in ('waiting', 'sending');
    create index outbox_by_channel on outbox (game, channel, tried);
    create table conversations (
        id integer primary key, forum text not null, place text not null, game text not null,
        channel text not null, readers blob not null, current integer not null
    );
    create index conversations_by_place on conversations (forum, place);
    create index conversations_by_channel on conversations (game, channel)
    """
    for statement in statements.split(";"):
        db.execute(statement)
