"""Hosts play-by-post games on forums."""
