"""Clocktower's town square: nominations, exiles, whispers and notes between neighbours.

The engine's state imports this package's, so nothing is exported from here.
"""
