"""A variant and an adapter for forumhost, as a package of their own."""
