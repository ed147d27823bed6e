"""Real Chromium. A script's error, a breach of the policy or a request elsewhere fails the test."""

import shutil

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
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def visit(chromium):
    """`visit(served, name, path)` gives a page in a browser of that user's own."""
    contexts, faults = [], []

    def note(message):
        # A refusal's own status is logged too.
        if message.type == "error" and "status of 4" not in message.text:
            faults.append(message.text)

    def open_page(served, name, path="/", viewport=LAPTOP):
        context = chromium.new_context(base_url=served.url, viewport=viewport)
        contexts.append(context)
        if name:
            context.add_cookies([served.cookie(name)])
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith(served.url) or faults.append(sent.url))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
