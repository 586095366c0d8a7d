"""A story outlives the login that it was begun under."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import PASSWORD, sees, sign_up, tap

STORY = "We build a ground.\n\nThen we *fill* it."


@pytest.fixture
def writer(empty_site, phone):
    page = phone(empty_site.url)
    page.goto("/accounts/signup/?next=/leagues/new/")
    sign_up(page, "boss")
    page.get_by_label("League name").fill("Club")
    tap(page, "Found the league")
    sees(page, "Club is founded")
    page.goto("/l/club/news/write/")
    page.get_by_label("Headline").fill("Our plans")
    return page


def sign_in(page):
    page.get_by_label("Username").fill("boss")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.locator(".account").wait_for()


def type_and_send(page, warning):
    page.get_by_label("The news").fill(STORY)
    sees(page, warning)
    expect(page.get_by_label("The news")).to_have_value(STORY)
    page.locator("#writing .primary").click()


def test_the_login_ends(writer):
    writer.context.clear_cookies(name="sessionid")
    type_and_send(writer, "You are signed out. Carry on")
    sign_in(writer)
    tap(writer, "Send it as boss")
    sees(writer, "Then we fill it.")


def test_he_signs_in_again_in_another_tab(writer):
    writer.context.clear_cookies()
    tab = writer.context.new_page()
    tab.goto("/accounts/login/")
    sign_in(tab)
    type_and_send(writer, "This page went stale")
    tap(writer, "Send it as boss")
    sees(writer, "Then we fill it.")
