"""Times `forumhost count` on generated phpBB pages, and a game on very long posts."""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from bs4 import BeautifulSoup

from forumhost.play import Table
from forumhost.reading import TooLarge, read_body

POSTS, PER_PAGE = 10_000, 25
PLAYERS = [
    f"{tree} {bird}" for tree in ("Ash", "Elm", "Fir", "Oak") for bird in ("Jay", "Owl", "Kite")
]
MAFIA = {PLAYERS[-1]: "mafia goon"}
PROSE = (
    "I think that the wagon on him is poor and his vote was worse but we have some time left today"
)
# Each is a piece, and how often it is repeated at 1x. Ten times that is near a limit.
LONG_POSTS = {
    "many votes": (f"{PROSE}<br><b>Vote: Elm Jya</b><br>", 20),
    "many quotes": (f"<blockquote><b>Vote: Oak Owl</b><br>{PROSE}</blockquote>{PROSE}", 400),
    "one very long line": (f"{PROSE}, so I may <b>not</b> vote. ", 800),
    "many short lines": ("Fir Kite: town<br>", 5000),
    "many commands": (f"/count<br>{PROSE}<br>", 3),
    "unclosed marks": ("[b][quote]** ~~a ", 5000),
    "brackets": ("[", 90_000),
    "stray closing tags": ("</b></div>so I vote ", 4000),
}
REFUSED_POSTS = {
    "10,000,000 characters": "word " * 2_000_000,
    "nested 50,000 deep": "<blockquote>" * 50_000,
    "30,000 votes": "<b>Vote: Elm Jay</b><br>" * 30_000,
    "30,000 commands": "/count<br>" * 30_000,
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


def milliseconds(html: str, public: bool) -> float:
    """For a game to read a player's post or PM and answer it. The best of three."""
    times = []
    for _ in range(3):
        table = Table("mafia", dict.fromkeys(PLAYERS, "town vanilla") | MAFIA, start="day 1")
        start = time.process_time()
        with suppress(TooLarge):
            table.say(table.user(PLAYERS[0]), read_body(html), public=public)
        times.append(1000 * (time.process_time() - start))
    return min(times)


def time_long_posts() -> None:
    titles = ("characters", "post, 1x", "10x", "PM, 1x", "10x")
    print(f"\n{'CPU ms to read and answer':26}" + "".join(f"{title:>12}" for title in titles))
    for name, (piece, count) in LONG_POSTS.items():
        html = piece * count
        times = (milliseconds(html * n, public) for public in (True, False) for n in (1, 10))
        print(f"{name:26}{len(html):12,}" + "".join(f"{each:12.1f}" for each in times))
    print("\nCPU ms to refuse a post")
    for name, html in REFUSED_POSTS.items():
        print(f"{name:26}{milliseconds(html, True):12.1f}")


if __name__ == "__main__":
    time_pages()
    time_long_posts()
