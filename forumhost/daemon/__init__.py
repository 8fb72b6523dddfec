"""Connects games to forums: one worker for each account, which reads, applies and sends."""
