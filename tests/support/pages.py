"""Headless Chromium, and text that would run or break the page if it were ever taken for markup."""

import shutil
from contextlib import contextmanager

import pytest

MARKUP = (
    '</script></textarea></title><script>window.ran = 1</script><img src=x onerror="window.ran = 1">'
    '<b class="planted">{{ 7 * 7 }}</b>" onmouseover="window.ran = 1 <!--<script>&amp;'
)


@contextmanager
def chromium():
    """Keep it to one module: Playwright holds the thread's event loop for as long as it is open."""
    playwright = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium") or pytest.skip("Chromium is not installed.")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@contextmanager
def watched_page(browser, allowed, **options):
    """A page that must end with no script error, no planted element, and no request outside `allowed`."""
    page, faults = browser.new_page(**options), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith((allowed, "data:")) or faults.append(request.url))
    yield page
    assert_inert(page)
    page.close()
    assert not faults


def assert_inert(page):
    assert page.evaluate("window.ran") is None
    assert page.locator(".planted, img, [onmouseover]").count() == 0
