"""Chromium at the practice forum and the console."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from forumhost.console.app import create_app, serving
from forumhost.demo.site import create_site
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

        for _ in range(20):
            if page.locator("h1").inner_text() == "Game over":
                break
            if page.locator("#move select").count():
                page.get_by_label("Vote for").select_option(index=1)
                press(page, "Vote")
            if page.get_by_role("button", name="Skip to the deadline").count():
                press(page, "Skip to the deadline")

        expect(page.locator(".post").last).to_contain_text("The game is over")
        page.get_by_role("link", name="Votes", exact=True).click()
        page.get_by_role("link", name="Day 1", exact=True).click()
        expect(page.locator(".history")).to_contain_text("<i>Robin")
        expect(page.locator(".chart circle").first).to_be_visible()
        assert fits(page)


def test_a_storyteller_settles_a_decision(page, tmp_path):
    site = create_site(tmp_path, "new-world-chaos", seed=1)
    page.on("dialog", lambda dialog: dialog.accept())
    with serving(site, threads=1) as url:
        page.goto(url)
        press(page, "Host the game")
        press(page, "Start the game")
        troupe = site.extensions["practice"].sitting.troupe
        for _ in range(12):
            if page.get_by_text("decision").count():
                break
            press(page, "Skip to the deadline")
        page.get_by_role("link", name="The game is waiting for").click()
        expect(page.get_by_role("heading", name="The Grimoire")).to_be_visible()
        decision = next(d for d in tasks.open_decisions(troupe.game) if len(d.options) > 1)
        answer = next(option for option in decision.options if option != decision.suggestion)

        card = page.locator(".decision", has_text=f"Decision {decision.number} ")
        card.get_by_role("button", name=answer, exact=True).click()

        expect(page.locator("#sent")).to_contain_text(f"Decision {decision.number}: {answer}")
        assert decision.key not in [each.key for each in tasks.open_decisions(troupe.game)]
        assert fits(page)


def test_the_console_keeps_itself_fresh_and_keeps_what_is_being_typed(page, game):
    console = Visitor(game.venue, listen="127.0.0.1:0")
    with serving(create_app(console.console)):
        page.goto(console.link_for("Host"))
        press(page, "Open the console")
        page.get_by_role("link", name="The spring game").click()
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
