"""Times `forumhost count` on generated phpBB pages, and reading on odd posts of growing size."""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bs4 import BeautifulSoup

from forumhost import VoteCounter

POSTS, PER_PAGE = 10_000, 25
PLAYERS = [
    f"{tree} {bird}" for tree in ("Ash", "Elm", "Fir", "Oak") for bird in ("Jay", "Owl", "Kite")
]
PROSE = (
    "I think that the wagon on him is poor and his vote was worse but we have some time left today"
)
ODD_POSTS = {
    "prose": "I may vote for him later. ",
    "votes on one line": "<b>Vote: Elm Jya and more</b> ",
    "verbs alone": "[vote]unvote ",
    "unclosed marks": "[b][quote]** ~~a ",
    "brackets": "[",
    "one long word": "vote:x",
    "line breaks": "<br>[",
    "stray closing tags": "</b></div>vote: ",
}

# The parts of a prosilver post, in their usual proportions.
POST = """<div id="p{id}" class="post has-profile bg1"><div class="inner">
<dl class="postprofile" id="profile{id}"><dt class="no-profile-rank no-avatar">
<div class="avatar-container"></div>{user}</dt>
<dd class="profile-posts"><strong>Posts:</strong> <a href="./search.php?author_id={uid}">7</a></dd>
<dd class="profile-joined"><strong>Joined:</strong> Thu Jan 01, 2026 9:00 am</dd></dl>
<div class="postbody"><div id="post_content{id}">
<h3><a href="./viewtopic.php?p={id}#p{id}">Re: A long game</a></h3>
<ul class="post-buttons"><li><a href="./posting.php?mode=quote&amp;p={id}" title="Quote"
class="button button-icon-only"><i class="icon fa-quote-left fa-fw" aria-hidden="true"></i>
<span class="sr-only">Quote</span></a></li></ul>
<p class="author"><a class="unread" href="./viewtopic.php?p={id}#p{id}" title="Post">
<i class="icon fa-file fa-fw icon-md" aria-hidden="true"></i><span class="sr-only">Post</span></a>
<span class="responsive-hide">by <strong>{user}</strong> &raquo; </span>
<time datetime="2026-01-02T10:00:00+00:00">Fri Jan 02, 2026 10:00 am</time></p>
<div class="content">{body}</div></div></div>
<div class="back2top"><a href="#top" class="top" title="Top">
<i class="icon fa-chevron-circle-up fa-fw icon-gray" aria-hidden="true"></i>
<span class="sr-only">Top</span></a></div></div></div><hr class="divider">"""
PAGE = """<!DOCTYPE html><html><head><meta charset="utf-8"></head><body id="phpbb">
<h2 class="topic-title"><a href="./viewtopic.php?t=1&amp;start={start}">A long game</a></h2>
<div class="pagination">{total} posts</div>{posts}</body></html>"""


def write_thread(folder: Path) -> dict[str, str]:
    """Returns the final votes. Each player votes a neighbour, so nobody is ever hammered."""
    draw = random.Random(1)
    votes, posts = {}, []
    for number in range(1, POSTS + 1):
        seat = draw.randrange(len(PLAYERS))
        body = "<br>\n".join(
            " ".join(draw.choices(PROSE.split(), k=draw.randrange(5, 45)))
            for _ in range(draw.randrange(1, 4))
        )
        if draw.random() < 0.4:
            body = f"<blockquote><div><cite>Ash Jay wrote:</cite>{PROSE}</div></blockquote>{body}"
        if draw.random() < 0.1:
            votes[PLAYERS[seat]] = target = PLAYERS[seat - draw.randrange(1, 4)]
            body += f'<br>\n<strong class="text-strong">Vote: {target}</strong>'
        profile = f"./memberlist.php?mode=viewprofile&amp;u={seat + 2}"
        user = f'<a href="{profile}" class="username">{PLAYERS[seat]}</a>'
        posts.append(POST.format(id=number, uid=seat + 2, user=user, body=body))
    for start in range(0, POSTS, PER_PAGE):
        page = PAGE.format(start=start, total=POSTS, posts="".join(posts[start : start + PER_PAGE]))
        (folder / f"{start}.html").write_text(page, encoding="utf-8")
    return votes


def time_pages() -> None:
    with tempfile.TemporaryDirectory() as folder:
        votes = write_thread(Path(folder))
        pages = list(Path(folder).iterdir())
        command = [sys.executable, "-c", "from forumhost.cli import main; main()", "count"]
        options = ["--players", ",".join(PLAYERS), "--format", "json"]
        found = json.loads(subprocess.check_output([*command, *pages, *options]))
        ours = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        start = time.process_time()
        for page in pages:
            BeautifulSoup(page.read_bytes(), "lxml")
        soup = time.process_time() - start
    if (found["posts"], found["votes"]) != (POSTS, votes):
        sys.exit("the count is wrong")
    print(f"{POSTS:,} posts on {len(pages)} pages, in CPU seconds")
    print(f"forumhost count, start-up included {ours:8.2f}")
    print(f"BeautifulSoup, parsing alone       {soup:8.2f}")
    print(f"times as fast (target: 8)          {soup / ours:8.1f}")


def time_odd_posts() -> None:
    sizes = (10_000, 100_000, 1_000_000)
    print(f"\n{'ms to read a post of characters':34}" + "".join(f"{size:11,}" for size in sizes))
    for name, unit in ODD_POSTS.items():
        row = ""
        for size in sizes:
            counter, html = VoteCounter(PLAYERS), unit * (size // len(unit))
            start = time.process_time()
            counter.read(1, PLAYERS[0], html)
            row += f"{1000 * (time.process_time() - start):11.1f}"
        print(f"{name:34}{row}")


if __name__ == "__main__":
    time_pages()
    time_odd_posts()
