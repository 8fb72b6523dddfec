"""Counts a day's votes with no game, account or config."""
