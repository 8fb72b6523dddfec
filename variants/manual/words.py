"""This variant's catalogue."""

from forumhost.wording import Catalogue

say = Catalogue(__package__)
