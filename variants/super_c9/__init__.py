"""Super C9++, by Kaiveran: fifteen players, and a setup rolled from public tables."""

from forumhost.variants.super_c9.rules import SuperC9

VARIANT = SuperC9()
