"""The requests that read topics, public or private."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING

from forumhost.adapters.discourse.wire import Batch, Entry, Listing, PostIds, Row, Topic

if TYPE_CHECKING:
    from forumhost.adapters.discourse.api import Api

PAGE_SIZE = 20
IDS_PER_REQUEST = 300  # keeps the address under nginx's 8 kB
LIST_SIZE, LONGEST_LIST = 30, 100
END = 99_999_999


class Topics:
    def __init__(self, api: "Api") -> None:
        self._api = api

    def around(self, topic: int | str, number: int = END) -> Topic:
        """The topic, with the posts on either side of a number."""
        return self._api.read(Topic, f"t/{topic}/{number}.json")

    def after(self, topic: int, number: int) -> list[Entry]:
        # Discourse starts after the post nearest to the number, so 0 would skip post 1.
        return self._batch(topic, {"post_number": number, "asc": "true"} if number else {})

    def ids_after(self, topic: int, number: int) -> list[int]:
        return self._api.read(PostIds, f"t/{topic}/post_ids.json", {"post_number": number}).post_ids

    def with_ids(self, topic: int, ids: Sequence[int]) -> Iterator[list[Entry]]:
        """Batches of those that exist."""
        for start in range(0, len(ids), IDS_PER_REQUEST):
            wanted = set(ids[start : start + IDS_PER_REQUEST])
            found: list[Entry] = []
            while wanted:
                batch = self._batch(topic, {"post_ids[]": sorted(wanted)})
                batch = [entry for entry in batch if entry.id in wanted]
                found += batch
                wanted -= {entry.id for entry in batch}
                if len(batch) < PAGE_SIZE:  # a longer answer may have been cut short
                    break
            yield sorted(found, key=lambda entry: entry.post_number)

    def backwards(self, topic: int | str, author: str = "", start: int = END) -> Iterator[Entry]:
        """From about `start`, with `raw`, fetching only as far as the caller goes."""
        query = {"include_raw": 1, "username_filters": author or None}
        batch = self._api.read(Batch, f"t/{topic}/{start}.json", query).post_stream.posts
        while batch:
            yield from sorted(batch, key=lambda entry: -entry.post_number)
            oldest = min(entry.post_number for entry in batch)
            if oldest == 1:
                return
            earlier = self._batch(topic, {**query, "post_number": oldest, "asc": "false"})
            batch = [entry for entry in earlier if entry.post_number < oldest]

    def first(self, topic: int) -> Entry:
        """With `raw`."""
        return self._api.read(Entry, f"posts/by_number/{topic}/1.json")

    def rows(self, topics: Collection[int]) -> dict[int, Row]:
        """Unlisted and muted topics are left out."""
        found: dict[int, Row] = {}
        wanted = sorted(topics)
        while wanted:
            asked, wanted = wanted[:LONGEST_LIST], wanted[LONGEST_LIST:]
            query = {"topic_ids": ",".join(map(str, asked)), "per_page": LONGEST_LIST}
            listed = self._api.read(Listing, "latest.json", query).topic_list.topics
            rows = {row.id: row for row in listed if row.id in asked}
            found |= rows
            if len(rows) == LIST_SIZE:  # older releases ignore per_page
                wanted += [topic for topic in asked if topic not in rows]
        return found

    def bumped_since(self, path: str, since: float) -> Iterator[Row]:
        """From a list that has the latest activity first."""
        for page in count():
            rows = self._api.read(Listing, path, {"page": page}).topic_list.topics
            yield from (row for row in rows if row.bumped_at.timestamp() >= since)
            if len(rows) < LIST_SIZE or rows[-1].bumped_at.timestamp() < since:
                return

    def _batch(self, topic: int | str, query: dict[str, object]) -> list[Entry]:
        return self._api.read(Batch, f"t/{topic}/posts.json", query).post_stream.posts
