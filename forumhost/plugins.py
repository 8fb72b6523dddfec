"""Finds adapters and variants by entry point, ours and third parties' alike."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import TYPE_CHECKING, Any, cast

from forumhost.errors import UserError, unknown

if TYPE_CHECKING:
    from forumhost.engine import Variant
    from forumhost.forum import Adapter


@cache
def _installed(group: str) -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group=f"forumhost.{group}")}


def _load(group: str, what: str, name: str) -> object:
    if name not in _installed(group):
        raise unknown(what, name, _installed(group))
    try:
        return _installed(group)[name].load()
    except Exception as error:
        raise UserError(f"the {what} '{name}' is installed but broken: {error!r}") from error


def adapter_names() -> list[str]:
    return sorted(_installed("adapters"))


def variant_names() -> list[str]:
    return sorted(_installed("variants"))


@cache
def adapter(name: str) -> "Adapter":
    return cast("Adapter", _load("adapters", "forum kind", name))


@cache
def variant(name: str) -> "Variant[Any, Any]":
    return cast("Variant[Any, Any]", _load("variants", "variant", name))
