"""Gathers a thread's posts from its address or from saved pages, whatever the kind of forum."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

from forumhost import plugins
from forumhost.errors import UserError
from forumhost.forum import Adapter, Archive, ForumError
from forumhost.posts import Post

MAX_FILE_MEGABYTES = 100
SMALLEST_PAGE = 10  # a shorter gap between saved pages is taken for deleted posts

Progress = Callable[[int, int, str], None]  # done, total, of what


@dataclass(frozen=True)
class Thread:
    posts: Sequence[Post]  # those to count, in order, and never none
    opener: Callable[[], str | None]  # who started it, if that is known; may cost a request
    earlier: Sequence[Post] = ()  # saved, but before the first to count
    missing: Sequence[tuple[int, int]] = ()  # runs of post numbers that no saved page has


def adapters() -> Iterator[Adapter]:
    for name in plugins.adapter_names():
        with suppress(UserError):  # one broken plug-in should not stop a count on another forum
            yield plugins.adapter(name)


def read_thread(sources: Sequence[str], first: str, last: str, progress: Progress) -> Thread:
    """`first` and `last` are each a post's number, a link to it, or empty."""
    first, last = _bound(first, "--from"), _bound(last, "--to")
    if first.isdecimal() and last.isdecimal() and int(first) > int(last):
        raise UserError(f"--from {first} comes after --to {last}")
    if not any(map(_is_link, sources)):
        return _read_saved(sources, first, last, progress)
    if len(sources) > 1:
        raise UserError("give one thread's address, which covers all its pages, or saved pages")
    return _read_live(sources[0], first, last, progress)


def _archives() -> Iterator[Archive]:
    return (adapter.archive for adapter in adapters() if adapter.archive)


def _is_link(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def _bound(post: str, option: str) -> str:
    post = post.strip().removeprefix("#")
    if post and not (post.isdecimal() and len(post) < 10) and not {"/", "?"} & set(post):
        raise UserError(f"{option} takes a post's number or a link to it, not '{post}'")
    return post


@contextmanager
def _blaming(source: str) -> Iterator[None]:
    try:
        yield
    except ForumError as error:
        raise UserError(f"cannot read {source}: {error}") from error
    except OSError as error:
        raise UserError(f"cannot read {source}: {error.strerror}") from error


def _read_live(url: str, first: str, last: str, progress: Progress) -> Thread:
    archive = next((archive for archive in _archives() if archive.recognises(url)), None)
    if archive is None:
        raise UserError(
            f"{url} is not the address of a thread on a known kind of forum; "
            "try the link in a post's heading, or save the thread's pages and count those"
        )
    found: dict[int, Post] = {}
    with _blaming(url):
        for batch, total in archive.read(url, first, last):
            found.update((post.id, post) for post in batch)
            progress(len(found), total, "posts")
    if not found:
        raise UserError(f"{url} has no posts" + " between --from and --to" * bool(first or last))
    posts = list(found.values())
    if first:
        return Thread(posts, partial(_fetch_opener, archive, url))
    return Thread(posts, partial(_opener_among, posts))


def _fetch_opener(archive: Archive, url: str) -> str | None:
    with _blaming(url):
        return _opener_among([post for batch, _ in archive.read(url, "", "1") for post in batch])


def _opener_among(posts: Sequence[Post]) -> str | None:
    return posts[0].author.name if posts and posts[0].number <= 1 else None


def _read_saved(files: Sequence[str], first: str, last: str, progress: Progress) -> Thread:
    archive: Archive | None = None
    found: dict[int, Post] = {}
    spans = []
    # Where pages overlap, the one saved last has each post as it now stands.
    for done, file in enumerate(sorted(set(files), key=_saved_at), 1):
        archive, page = _parse(file, archive)
        found.update((post.id, post) for post in page)
        spans.append((page[0].number, page[-1].number))
        progress(done, len(files), "pages")
    assert archive
    posts = _in_order(list(found.values()))
    start = _index_of(first, posts, archive, is_last=False) if first else 0
    end = start + _index_of(last, posts[start:], archive, is_last=True) + 1 if last else len(posts)
    if start >= end:
        span = f"{posts[0].number} to {posts[-1].number}"
        raise UserError(f"no posts lie between --from and --to; the saved pages hold posts {span}")
    chosen = posts[start:end]
    numbers = [post.number for post in chosen]
    if first.isdecimal():
        numbers.insert(0, int(first) - 1)
    if last.isdecimal() and end < len(posts):
        numbers.append(int(last) + 1)
    missing = [
        (a + 1, b - 1)
        for a, b in pairwise(numbers)
        if b - a > SMALLEST_PAGE and not any(low <= a and b <= high for low, high in spans)
    ]
    return Thread(chosen, partial(_opener_among, posts), posts[:start], missing)


def _saved_at(file: str) -> tuple[float, str]:
    with _blaming(file):
        return Path(file).stat().st_mtime, file


def _parse(file: str, known: Archive | None) -> tuple[Archive, Sequence[Post]]:
    """Once one page has shown the kind of forum, the rest must be of that kind."""
    with _blaming(file):
        path = Path(file)
        if path.stat().st_size > MAX_FILE_MEGABYTES * 1_000_000:
            raise UserError(f"{file} is over {MAX_FILE_MEGABYTES} MB, too large for a saved page")
        saved = path.read_bytes()
        for archive in [known] if known else _archives():
            if posts := archive.parse(saved):
                return archive, posts
    if known:
        raise UserError(f"{file} has no posts, or is from another kind of forum than the rest")
    raise UserError(
        f"{file} has no posts that can be read; save a phpBB thread's page as HTML, "
        "or a Discourse topic as JSON (add .json to its address)"
    )


def _in_order(posts: list[Post]) -> list[Post]:
    """By number, unless numbers start again in a sequel or a deletion has shifted them."""
    posts.sort(key=lambda post: post.number)
    if any(a.number == b.number or 0 < b.time < a.time for a, b in pairwise(posts)):
        posts.sort(key=lambda post: post.id)
    return posts


def _index_of(bound: str, posts: Sequence[Post], archive: Archive, is_last: bool) -> int:
    """A number whose post is gone stands for the nearest post inside the range."""
    if bound.isdecimal():
        beyond = (i for i, post in enumerate(posts) if post.number >= int(bound) + is_last)
        return next(beyond, len(posts)) - is_last
    if post := archive.locate(bound, posts):
        return posts.index(post)
    raise UserError(f"the saved pages do not hold {bound}" + ", after --from" * is_last)
