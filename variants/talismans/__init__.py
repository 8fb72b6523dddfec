"""Uranium235's game of the twelve zodiac talismans."""

from forumhost.variants.talismans.rules import Talismans

VARIANT = Talismans()
