"""A page that the board has sent, with its forms and notices."""

from functools import cached_property

from bs4 import BeautifulSoup, Tag
from bs4.filter import SoupStrainer
from msgspec import Struct

from forumhost.adapters.phpbb import pages

_NOT_SENT_UNLESS_PRESSED = {"submit", "button", "reset", "file", "image"}


class Form(Struct, frozen=True):
    action: str
    fields: dict[str, str]  # what a browser would send if nobody touched it
    buttons: dict[str, str]  # their labels are translated, and some are checked
    names: set[str]  # of every control, unticked boxes too
    error: str

    @property
    def token(self) -> dict[str, str]:
        return {k: v for k, v in self.fields.items() if k in ("creation_time", "form_token")}


class Screen:
    def __init__(self, content: bytes, status: int = 200, location: str = "") -> None:
        self.content = content
        self.status = status
        self.location = location

    @cached_property
    def root(self) -> pages.Element:
        return pages.parse(self.content)

    @property
    def notice(self) -> str:
        return pages.notice_in(self.root)

    @property
    def destination(self) -> str:
        """Where the board sends a browser next: at once, or after showing a notice."""
        refresh = self.root.xpath("string(head/meta[@http-equiv='refresh']/@content)")
        return self.location or str(refresh)

    def link(self, containing: str, within: str = "") -> str:
        """The first such address, in the element with the id `within` if one is given."""
        scope = "//*[@id=$within]" if within else ""
        path = f"string({scope}//a[contains(@href,$part)]/@href)"
        return str(self.root.xpath(path, part=containing, within=within))

    def form(self, form_id: str) -> Form | None:
        wanted = SoupStrainer("form", id=form_id)
        form = BeautifulSoup(self.content, "lxml", parse_only=wanted, from_encoding="utf-8").form
        if form is None:
            return None
        named = form.find_all(["input", "select", "textarea"], attrs={"name": True})
        controls = [(control, str(control["name"])) for control in named]
        return Form(
            action=str(form.get("action", "")),
            fields={n: v for c, n in controls if (v := _value(c)) is not None},
            buttons={n: str(c.get("value")) for c, n in controls if _is_button(c)},
            names={name for _, name in controls},
            error=" ".join(e.get_text(" ", strip=True) for e in form.find_all(_is_error)),
        )


def _is_button(control: Tag) -> bool:
    return control.get("type") == "submit"


def _is_error(tag: Tag) -> bool:
    # A form also holds the thread's latest posts, and some hints in spans of this class.
    return tag.name in ("p", "div") and tag.get("class") == ["error"]


def _value(control: Tag) -> str | None:
    kind = control.get("type")
    if control.name == "textarea":
        return control.get_text()
    if control.name == "select":
        option = control.find("option", selected=True) or control.find("option")
        return str(option.get("value", "")) if option else None
    if kind in ("checkbox", "radio"):
        return str(control.get("value", "on")) if control.has_attr("checked") else None
    return None if kind in _NOT_SENT_UNLESS_PRESSED else str(control.get("value", ""))
