import re
from contextlib import contextmanager

import pytest
from support.judges import cli, write_rows
from support.llm_modes import analyst, scripted
from support.pages import MARKUP, chromium, watched_page

from judgec.reports.html.explorer import MOST_DETAILED


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def report(browser, project, tmp_path, monkeypatch):
    monkeypatch.chdir(project)
    path = tmp_path / "report.html"

    @contextmanager
    def opened(*arguments, status=0, **options):
        if arguments:
            cli(*arguments, "--html", path, status=status)
        with watched_page(browser, path.as_uri(), offline=True, **options) as page:
            page.goto(path.as_uri())
            yield page

    opened.path = path
    return opened


@pytest.mark.parametrize("data", ["singles.jsonl", "pairs.jsonl", "groups.jsonl"])
@pytest.mark.parametrize("command", ["run judge", "eval judge", "rank judge", "diff judge stricter --data"])
def test_a_verdict_leads_to_its_criterion_reason_and_source_all_as_text(report, command, data):
    with report(*command.split(), data, viewport={"width": 400, "height": 800}) as page:
        page.locator(".opens").first.click()
        assert page.locator(".response > .text").first.inner_text().endswith(MARKUP)
        criterion = page.locator(".criterion", has_text="high_1.py").first
        assert criterion.locator("header > span").first.inner_text() == MARKUP
        assert "saw " in criterion.locator("p").inner_text()
        criterion.get_by_text("high_1.py").click()
        assert page.locator("dialog .code .k").all_inner_texts() == ["def", "return"]
        assert "</script></textarea>" in page.locator("dialog .code").inner_text()
        assert page.evaluate("document.documentElement.scrollWidth") == 400


def test_the_audit_marks_the_line_at_fault(report, tmp_path):
    source = f"def judge(case):\n    {MARKUP!r}\n    return 1 / len(case.response)\n"
    (tmp_path / "faulty.py").write_text(source)
    with report("audit", tmp_path / "faulty.py", "--data", "pairs.jsonl", status=1) as page:
        assert "B201" in page.locator(".finding").first.inner_text()
        assert page.locator(".finding .code > .error").first.inner_text().strip() == "return 1 / len(case.response)"
        assert page.locator("#gaming tbody tr").count() > 10


def test_issues_can_be_filtered_by_type(report, tmp_path):
    faults = ["rude", "<img/src=x>", "rude", "fine"]
    data = write_rows(
        tmp_path / "rows.jsonl", [{"response": f"{fault} {MARKUP} {at}"} for at, fault in enumerate(faults)]
    )
    assert scripted(analyst, "issues", data, "--html", report.path).code == 0
    with report() as page:
        assert page.locator("#types tbody td.number").all_inner_texts() == ["2", "1"]
        page.get_by_role("button", name="<img/src=x> 1").click()
        page.locator(".opens").click()
        assert "Looked closely." in page.locator(".facts").inner_text()


def test_the_theme_follows_the_system_and_can_be_switched(report):
    def brightness(page):
        return int(page.evaluate("getComputedStyle(document.body).backgroundColor").split(",")[1])

    with report("run", "judge", "singles.jsonl", color_scheme="dark") as page:
        assert brightness(page) < 50
        page.locator(".theme").click()
        assert brightness(page) > 200


def test_a_large_run_lists_every_row_but_draws_one_screenful(report, tmp_path):
    rows = [{"id": f"row-{at}", "response": f"{2 + at % 8} {'padding ' * 50}"} for at in range(4 * MOST_DETAILED)]
    rows[3210]["response"] = "1 the worst"
    rows[3211]["response"] = "unscorable"
    data = write_rows(tmp_path / "rows.jsonl", rows)
    with report("run", "judge", data, "-o", tmp_path / "out.jsonl") as page:
        assert page.locator(".opens").count() == 25
        assert page.get_by_role("status").inner_text() == "1–25 of 4,000"
        page.get_by_role("button", name="score", exact=True).click()
        assert "1 the worst" in page.locator(".opens").first.inner_text()
        page.get_by_role("button", name="Next").click()
        assert page.get_by_role("status").inner_text() == "26–50 of 4,000"
        page.get_by_role("searchbox").fill("row-3999")
        assert page.locator(".opens").count() == 1
        page.get_by_role("searchbox").fill("")
        page.get_by_role("button", name="errors 1").click()
        page.locator(".opens").press("Enter")
        assert "ValueError" in page.locator(".facts").inner_text()
    assert report.path.stat().st_size < data.stat().st_size


def test_a_list_of_rows_does_not_trap_the_keyboard(report):
    with report("run", "judge", "singles.jsonl") as page:
        rows = page.locator(".opens")

        def focused():
            return rows.evaluate_all("rows => rows.indexOf(document.activeElement)")

        rows.first.focus()
        for key, place in (("Tab", 1), ("ArrowDown", 2), ("ArrowUp", 1), ("Shift+Tab", 0)):
            page.keyboard.press(key)
            assert focused() == place
        page.keyboard.press("Space")
        assert page.locator(".opened").count() == 1


def test_a_score_reads_the_same_in_the_list_and_opened(report, tmp_path):
    (tmp_path / "edge.py").write_text("def judge(case):\n    return 0.70504\n")
    with report("run", tmp_path / "edge.py", "singles.jsonl") as page:
        page.locator(".opens").first.click()
        for part in (".opens", ".opened"):
            assert set(re.findall(r"0\.7\d", page.locator(part).first.inner_text())) == {"0.71"}
