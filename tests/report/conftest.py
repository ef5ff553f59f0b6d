import shutil

import pytest
from support import lacking


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if path is None:
        lacking("Chromium")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens HTML from a file, and fails the test if it fetches anything or logs an error."""
    troubles = []

    def open_page(html, **options):
        path = tmp_path / "page.html"
        path.write_text(html, encoding="utf-8")
        page = browser.new_context(offline=True, **options).new_page()
        page.on(
            "request", lambda request: request.url == path.as_uri() or troubles.append(request.url)
        )
        page.on("console", lambda message: troubles.append(message.text))
        page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert troubles == []
