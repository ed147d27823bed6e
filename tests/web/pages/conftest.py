"""Real Chromium. A script's error, a breach of the policy or a request elsewhere fails the test."""

import shutil
from contextlib import ExitStack
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect, sync_playwright

LAPTOP = {"width": 1440, "height": 860}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")  # Playwright's event loop must not outlive these tests
def chromium():
    executable = shutil.which("chromium") or shutil.which("chromium-browser")
    if executable is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def idle(chromium):
    """Windows between tests. Opening one costs more than most of what a test does in it."""
    return []


@pytest.fixture
def visit(chromium, idle, serve):  # after `serve`, so that pages leave before their server does
    """`visit(served, name, path)` gives a page in a browser of that user's own."""
    faults = []

    def note(message):
        # A refusal's own status is logged too.
        if message.type == "error" and "status of 4" not in message.text:
            faults.append(message.text)

    def put_away(page, url):
        page.context.clear_cookies()
        page.goto(f"{url}/sign-in")  # which runs nothing by itself
        idle.append(page)

    def open_page(served, name, path="/", viewport=LAPTOP):
        page = idle.pop() if idle else chromium.new_page()
        stack.callback(put_away, page, served.url)
        page.set_viewport_size(viewport)
        if name:
            page.context.add_cookies([served.cookie(name)])
        listeners = {
            "console": note,
            "pageerror": lambda error: faults.append(error),
            "request": lambda sent: sent.url.startswith(served.url) or faults.append(sent.url),
        }
        for event, listener in listeners.items():
            page.on(event, listener)
            stack.callback(page.remove_listener, event, listener)
        page.goto(urljoin(served.url, path))
        return page

    with ExitStack() as stack:
        yield open_page
    assert faults == []
