"""Games played by bots through the real daemon."""
