"""Who gets in, what they see, and what other sites can make their browser do."""

import re
import time

import pytest

from forumhost import settings
from forumhost.daemon import console_keys
from forumhost.daemon.console_keys import ConsoleKeys
from forumhost.errors import UserError
from tests.console.visitor import GAME, Visitor

TABS = ("", "/seats", "/seats?roles", "/seats/0", "/secrets", "/commands", "/outbox?private")


def is_paused(game):
    return game.game.state.status == "paused"


def test_every_page_of_the_hosts_needs_a_login(stranger):
    for path in ("/", "/games/none", *(GAME + tab for tab in TABS)):
        page = stranger.get(path)
        assert (page.status, "Alder" in page.source) == (401, False), path
        assert "/console please" in page.text


def test_a_host_gets_a_link_by_pm_and_a_player_does_not(game, stranger):
    game.pm("Alder", "/console please")
    game.pm("Host", "/console please")

    assert "/login/" not in "".join(game.pms("Alder"))
    link = re.search(r"http://\S+", game.pms("Host")[-1])[0]
    assert "The spring game of Mafia" in stranger.follow(link).text


def test_a_link_outlives_a_preview_and_works_once(game, stranger):
    link = stranger.link_for("Host")
    previewer = Visitor(game.venue)
    form = previewer.get(link).form("Open the console")
    assert previewer.get("/").status == 401

    assert stranger.follow(link).status == 200

    assert previewer.submit(form, action=link).status == 401
    assert previewer.get("/").status == 401


def test_links_and_logins_expire(host, monkeypatch):
    link, now = host.link_for("Host"), time.time()
    monkeypatch.setattr(time, "time", lambda: now + 2 * 3600 + 5)
    assert (host.get(link).status, host.get("/").status) == (401, 200)
    monkeypatch.setattr(time, "time", lambda: now + 30 * 86400 + 5)
    assert host.request("GET", "/").status_code == 401


def test_an_altered_link_is_refused_and_a_cookie_is_no_link(game, stranger):
    own, operators = stranger.link_for("Host"), stranger.link_for("")
    spliced = operators.rpartition(".")[0] + "." + own.rpartition(".")[2]
    cookie = console_keys.seal(game.store, "cookie", console_keys.Login())
    assert [stranger.get(link).status for link in (spliced, f"/login/{cookie}")] == [401, 401]


def test_logging_out_voids_a_copy_of_the_cookie(game, stranger):
    link = stranger.link_for("Host")
    token = stranger.get(link).form("Open the console").fields["token"]
    cookie = stranger.request("POST", link, data={"token": token}).headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie
    copy = Visitor(game.venue)
    copy.client.set_cookie(*cookie.partition(";")[0].split("=", 1))
    assert copy.get("/").status == 200

    stranger.submit(stranger.get("/").form("Log out"))

    assert (stranger.get("/").status, copy.get("/").status) == (401, 401)


def test_revoking_ends_every_login_but_keeps_the_players_page(game, host):
    link, page = host.link_for("Host"), host.get(GAME).tree.xpath("//p[@class='foot']//@href")[-1]
    console_keys.revoke_all(game.store)
    assert [host.get(path).status for path in ("/", link, page)] == [401, 401, 200]


def test_a_host_sees_only_their_own_games(game, venue):
    autumn = venue.open("autumn", hosts=["Alder"], players=["Ivy", "Jo", "Kit"], start=False)
    autumn.pm("Alder", "/start the game")
    alder = Visitor(venue).log_in("Alder")  # who plays in the spring game

    assert alder.get("/").texts("//*[@class='over']") == ["The autumn game of Mafia"]
    assert {alder.get(GAME + tab).status for tab in TABS} == {404}
    form = alder.get("/games/autumn").form("Pause")
    assert alder.submit(form, action=f"{GAME}/send/overview").status == 404
    assert not is_paused(game) and not is_paused(autumn)
    assert len(Visitor(venue).log_in().get("/").texts("//*[@class='over']")) == 2


def test_a_member_of_another_forum_with_the_hosts_id_is_no_host(game, stranger):
    twin = console_keys.Login("other", game.actors["Host"].user.id, "Host")
    stranger.follow(console_keys.login_link(game.store, twin))
    assert stranger.get(GAME).status == 404


def test_a_game_with_no_host_keeps_its_secrets_from_the_operator(venue):
    venue.open(variant="council", hosts=[], players=["Ada"], autostart=True, start=False)
    operator = Visitor(venue).log_in()
    statuses = [operator.get(GAME + tab).status for tab in ("", "/seats?roles", "/secrets")]
    assert statuses == [200, 403, 403]


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "http://localhost:81", "null"])
def test_a_form_sent_from_another_site_does_nothing(game, host, origin):
    form = host.get(GAME).form("Pause")
    assert host.submit(form, headers=[("Origin", origin)]).status == 403
    assert not is_paused(game)


def test_a_form_needs_its_own_visitors_token(game, host):
    form = host.get(GAME).form("Pause")
    anothers = Visitor(game.venue).log_in("Host").get(GAME).form("Pause").fields["token"]
    assert [host.submit(form, token=token).status for token in ("", "é", anothers)] == [403] * 3
    assert not is_paused(game)

    host.submit(form, headers=[("Origin", "http://localhost")])
    assert is_paused(game)


def test_only_the_consoles_own_names_are_answered(game):
    visitor = Visitor(game.venue, url="https://console.example.org")

    def status(name):
        return visitor.request("GET", "/", headers={"Host": name}).status_code

    assert {status(n) for n in ("console.example.org", "127.0.0.1:8350", "[::1]:8350")} == {401}
    assert {status(n) for n in ("rebound.example", "localhost.rebound.example", "[", "")} == {400}


def test_pages_are_not_cached_framed_or_given_outside_scripts(host):
    headers = host.request("GET", f"{GAME}/secrets").headers
    assert headers["Cache-Control"] == "no-store"
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ({"listen": "8350"}, "not an address"),
        ({"listen": "localhost:99999"}, "not an address"),
        ({"listen": "0.0.0.0:8350"}, "also give the 'url'"),
        ({"url": "console.example.org"}, "url: give a site"),
        ({"url": "https://example.org/console"}, "no path"),
    ],
)
def test_a_mistake_in_the_console_table_is_named(table, complaint):
    with pytest.raises(UserError, match=complaint):
        settings.load(ConsoleKeys, table, "host.toml")
