"""Someone at the console, who reads its pages and fills in its forms with no browser."""

from functools import cache

from lxml import html
from werkzeug.datastructures import MultiDict

from forumhost.console import players
from forumhost.console.app import create_app
from forumhost.console.context import Console
from forumhost.daemon import console_keys
from forumhost.daemon.console_keys import ConsoleKeys, Login

SITE = "http://localhost"
GAME = "/games/spring"


@cache
def _app():
    """Shared, so that the templates are compiled once."""
    return create_app(None)


class Page:
    def __init__(self, response):
        self.status, self.source = response.status_code, response.text
        self.tree = html.fromstring(response.text or "<p></p>")

    def texts(self, xpath):
        return [" ".join(node.text_content().split()) for node in self.tree.xpath(xpath)]

    @property
    def text(self):
        return self.texts("//main")[0]

    @property
    def reply(self):
        return " ".join(self.texts("//*[@id='sent']//*[@class='doc']"))

    @property
    def wagons(self):
        found = self.tree.xpath("//*[@id='count']//ol[@class='wagons']/li[strong]")
        return {li[0].text: li.find_class("voters")[0].text_content().split(", ") for li in found}

    def form(self, button):
        [form] = self.tree.xpath("//form[.//button[normalize-space() = $text]]", text=button)
        return form


class Visitor:
    def __init__(self, venue, **keys):
        self.venue, self.client = venue, _app().test_client()
        self.console = Console(venue.write_config().database, ConsoleKeys(**keys), venue.clock)
        console_keys.set_address(venue.store, SITE)

    def request(self, method, path, **more):
        _app().extensions["console"] = self.console
        return self.client.open(path, method=method, **more)

    def get(self, path, **more):
        return Page(self.request("GET", path, **more))

    def link_for(self, name):
        login = Login("main", self.venue.cast[name].user.id, name) if name else Login()
        return console_keys.login_link(self.venue.store, login)

    def follow(self, link):
        return self.submit(self.get(link).form("Open the console"), action=link)

    def log_in(self, name=""):
        assert self.follow(self.link_for(name)).status == 200
        return self

    def submit(self, form, action="", headers=(), settle=True, **values):
        data = MultiDict(form.form_values())
        for name, value in values.items():
            data.setlist(name, value if isinstance(value, list) else [value])
        response = self.request("POST", action or form.action, data=data, headers=list(headers))
        if settle:
            self.venue.settle()
            self.venue.settle()
        return self.get(response.location) if response.status_code == 303 else Page(response)

    def command(self, name, *parts, **more):
        form = self.get(f"{GAME}/commands").form(f"Send /{name}")
        return self.submit(form, **{f"part{n}": part for n, part in enumerate(parts)}, **more)

    def watch(self, rest="", game="spring"):
        return self.get(players.path(self.venue.store, game) + rest)
