"""The command itself, driven in Chromium."""

import json
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support.judges import cli, program
from support.llm_modes import read_lines
from support.pages import MARKUP, assert_inert, chromium, watched_page
from support.scripted_server import scripted_server

import judgec


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@contextmanager
def serving(*arguments):
    command = [sys.executable, "-m", "judgec", "studio", "judge", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()


@contextmanager
def studio(browser, *arguments):
    with serving(*arguments) as (process, address), watched_page(browser, address) as page:
        page.goto(address)
        yield page, process


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)
    assert_inert(page)


def click(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).first.click()
    assert_inert(page)


def texts(page):
    return page.locator(".candidates .text").all_inner_texts()


def test_pairs_are_labelled_by_key_and_survive_a_kill(browser, project):
    with studio(browser, "pairs.jsonl") as (page, process):
        assert page.url.startswith("http://127.0.0.1:")
        for _ in range(12):
            left, right = texts(page)
            assert left.endswith(MARKUP) and "secret" not in page.content()
            press(page, "ArrowLeft" if left > right else "ArrowRight")
        shown = texts(page)
        press(page, "t")
        press(page, "u")
        assert texts(page) == shown
        press(page, "s")
        assert texts(page) != shown and page.inner_text("#progress") == "12 of 120 labelled"
        process.kill()
    labels = read_lines(project / "pairs.labels.jsonl")
    assert [row["label"] for row in labels] == ["ab"[row["response_a"] < row["response_b"]] for row in labels]
    assert [row["drawn"] for row in labels].count("random") == 4
    cli("fit", "judge", "pairs.labels.jsonl", "-o", "fitted")
    assert json.loads((project / "fitted/judge.json").read_text())["voting"]["rows"] == 12


def test_responses_are_rated_by_digit_and_a_held_key_rates_one(browser, project):
    with studio(browser, "singles.jsonl", "--scale", "1", "5") as (page, process):
        press(page, "4")
        with page.expect_navigation():
            page.keyboard.down("2")
        page.keyboard.down("2")
        assert "busy" not in (page.get_attribute("html", "class") or "")
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
    assert [row["label"] for row in read_lines(project / "singles.labels.jsonl")] == [4, 2]


def test_refit_edit_rewrite_and_save(browser, project):
    rewritten = program("0.5 + int(case.response[:1].isdigit()) / 100", "# by the model")
    with (
        scripted_server(lambda call: f"```python\n{rewritten}```") as server,
        studio(browser, "labelled.jsonl", "--model", "scripted", "--base-url", server.url) as (page, _),
    ):
        press(page, "r")
        before, after = (
            float(row.locator("td").nth(1).inner_text().split("%")[0]) for row in page.locator("#steps tbody tr").all()
        )
        assert before < 90 < after
        press(page, "o")
        page.keyboard.press("e")
        source = page.input_value("textarea")
        assert source == (project / "judge/programs/first_1.py").read_text()
        page.fill("textarea", source.replace("int(case.response[0])", "(9 - int(case.response[0]))"))
        press(page, "Control+Enter")
        page.get_by_role("button", name="now wrong").click()
        page.locator(".opens").first.click()
        assert [each.split()[0] for each in page.locator(".reading > header").all_inner_texts()] == [
            "Before",
            "After",
        ] * 2

        with page.expect_navigation():
            page.locator(".listing").get_by_text("second_1").click()
        page.get_by_label("What should change").fill("Ignore the second digit.")
        press(page, "Enter")
        assert "Ignore the second digit." in server.calls[0].last and "B205" in page.inner_text("#findings")
        click(page, "Apply")
        press(page, "g")
        press(page, "r")
        page.get_by_label("Name in the library").fill("mine")
        click(page, "Save")
        assert "Saved as mine@1" in page.inner_text("main")
    saved = judgec.load("mine@1").bundle
    assert saved.sources["programs/first_1.py"] == source and "by the model" in saved.sources["programs/second_1.py"]
    assert [entry.author for entry in saved.manifest.programs] == ["hand", "model:scripted"]
    assert saved.manifest.voting.labelled and not saved.weights_are_stale


def test_a_page_from_another_site_cannot_label_even_with_the_token(browser, project):
    handler = partial(SimpleHTTPRequestHandler, directory=project)
    with serving("pairs.jsonl") as (_, address), ThreadingHTTPServer(("127.0.0.1", 0), handler) as other:
        threading.Thread(target=other.serve_forever, args=(0.01,), daemon=True).start()
        page = browser.new_page()
        page.goto(address)
        form = page.locator("form.choices").evaluate("form => form.outerHTML")
        (project / "other.html").write_text(form.replace('action="/', f'action="{address}'))
        page.goto(f"http://127.0.0.1:{other.server_port}/other.html")
        with page.expect_navigation() as navigation:
            page.get_by_role("button", name="Tie").click()
        other.shutdown()
        assert navigation.value.status == 403
    assert not (project / "pairs.labels.jsonl").exists()


def test_a_checked_edit_survives_links_and_the_back_button(browser, project):
    with studio(browser, "labelled.jsonl") as (page, _):
        press(page, "o")
        page.keyboard.press("e")
        page.get_by_label("Source").fill(program("len(case.response) % 2  # mine"))
        press(page, "Control+Enter")
        press(page, "g")
        page.go_back()
        assert "# mine" in page.inner_text(".editor .code")
        press(page, "l")
        press(page, "o")
        assert "# mine" in page.inner_text(".editor .code") and page.locator("#apply").is_visible()
