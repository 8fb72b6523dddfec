"""Chromium at the practice forum and the console."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from forumhost.console.app import create_app, serving
from forumhost.demo.site import create_site
from forumhost.demo.stage import NAMES
from forumhost.engine import tasks
from tests.console.visitor import Visitor

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        stop = pytest.fail if os.environ.get("FORUMHOST_NEEDS_BROWSER") else pytest.skip
        stop("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def page(browser):
    """On a phone. A script's error, or anything that the page's policy blocks, fails the test."""
    page, errors = browser.new_page(viewport=PHONE), []
    page.on("pageerror", errors.append)
    page.on("console", lambda message: errors.append(message.text))
    yield page
    page.close()
    assert errors == []


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).first.click()
    assert fits(page)


def test_a_person_plays_council_to_the_end(page, tmp_path):
    site = create_site(tmp_path, "council", seed=1)
    with serving(site, threads=1) as url:
        page.goto(url)
        page.get_by_label("Your name").fill("<i>Robin")
        press(page, "Take a seat")
        expect(page.locator("#latest")).to_contain_text("You are")

        page.locator("#move input[name=part0]").fill("seer dark")
        press(page, "Send /visit")
        expect(page.locator("h1")).to_have_text("Day 1")
        expect(page.locator("#latest")).to_contain_text("seer")

        page.get_by_label("Reply").fill("It is **not** <b>me</b>")
        press(page, "Post")
        expect(page.locator(".post", has_text="It is not <b>me</b>")).to_contain_text("<i>Robin")

        page.get_by_label("Vote for").select_option(index=1)
        press(page, "Vote")
        for _ in range(12):  # the council has six days
            if page.get_by_role("button", name="Skip to the deadline").count():
                press(page, "Skip to the deadline")

        expect(page.locator(".post").last).to_contain_text("The game is over")
        page.get_by_role("link", name="Votes", exact=True).click()
        page.get_by_role("link", name="Day 1", exact=True).click()
        expect(page.locator(".history")).to_contain_text("<i>Robin")
        expect(page.locator(".chart circle").first).to_be_visible()
        assert fits(page)


def test_a_person_hosts_the_bots(page, tmp_path):
    page.on("dialog", lambda dialog: dialog.accept())
    with serving(create_site(tmp_path, "mafia", seed=1), threads=1) as url:
        page.goto(url)
        press(page, "Host the game")
        press(page, "Start the game")
        expect(page.locator("#count .wagons .target").first).to_be_visible()
        press(page, "Skip to the deadline")
        expect(page.locator("h1")).to_have_text("Night 1")


@contextmanager
def logged_in(page, venue):
    console = Visitor(venue, listen="127.0.0.1:0")
    with serving(create_app(console.console)):
        page.goto(console.link_for("Host"))
        press(page, "Open the console")
        page.get_by_role("link", name="The spring game").click()
        yield


def test_a_storyteller_settles_a_decision(page, venue):
    roles = ["jurist", "seclorum", "agitprop", "diplomat", "activist", "blacklister", "templar"]
    cast = dict(zip(NAMES, roles, strict=False))
    game = venue.open(variant="new-world-chaos", players=list(cast), cast=cast)
    game.pm("Alder", "/check Dahlia")
    game.reach_deadline()
    [decision] = tasks.open_decisions(game.game)  # what false character the Jurist is shown
    answer = next(option for option in decision.options if option != decision.suggestion)

    with logged_in(page, venue):
        page.get_by_role("link", name="waiting for 1 decision").click()
        expect(page.get_by_role("heading", name="The Grimoire")).to_be_visible()
        press(page, answer)
        game.settle()
        game.settle()

        expect(page.locator("#sent")).to_contain_text(f"Decision {decision.number}: {answer}")
        expect(page.locator("h1")).to_have_text("Day 1")
        expect(page.locator(".decision")).to_have_count(0)
    assert answer in game.pms("Alder")[-1]


def test_the_console_keeps_itself_fresh_and_keeps_what_is_being_typed(page, game):
    with logged_in(page, game.venue):
        for tab in ("Seats", "Secrets", "Outbox", "Commands"):
            page.get_by_role("link", name=tab).click()
            assert fits(page)

        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("button", name="End now").click()
        page.once("dialog", lambda dialog: dialog.accept())
        press(page, "Pause")
        expect(page.locator("#sent")).to_contain_text("Waiting for its turn")
        page.locator("#command-say summary").click()
        page.locator("#command-say textarea").fill("Half a thought")
        game.settle()
        game.settle()

        expect(page.locator("#sent")).to_contain_text("Understood: /pause")
        expect(page.locator("#banner")).to_contain_text("Day 1 Paused")
        expect(page.locator("#command-say textarea")).to_have_value("Half a thought")
