"""Each page's `sh` and `python` blocks run in order, in a folder that holds only examples/."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
RUNNERS = {"sh": ["bash", "-euc"], "python": [sys.executable, "-c"]}


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def blocks(page, languages):
    return [token for token in tokens(page) if token.type == "fence" and token.info in languages]


def run_page(page, folder):
    shutil.copytree(ROOT / "examples", folder / "examples")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    printed = ""
    for block in blocks(page, RUNNERS):
        command = [*RUNNERS[block.info], block.content]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
        assert done.returncode == 0, f"{page.name}, line {block.map[0] + 1}:\n{done.stderr}"
        printed += done.stdout + done.stderr
    return printed


@pytest.mark.parametrize("page", [page for page in PAGES[1:] if blocks(page, RUNNERS)], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path):
    if page.name == "rag.md":
        pytest.importorskip("onnxruntime")
    run_page(page, tmp_path)


def test_the_readme_shows_the_real_rubric_program_and_result(tmp_path):
    printed = run_page(PAGES[0], tmp_path)
    certificate, rubric, result, program = (block.content for block in blocks(PAGES[0], ("markdown", "py", "text")))
    assert rubric in (ROOT / "examples/quickstart/rubric.md").read_text(encoding="utf-8")
    assert program in [path.read_text(encoding="utf-8") for path in (tmp_path / "support/programs").iterdir()]
    assert certificate in printed and result in printed and "look unlike" not in printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    inline = [child for token in tokens(page) for child in token.children or ()]
    for link in filter(None, (child.attrs.get("href") or child.attrs.get("src") for child in inline)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", target.read_text(encoding="utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings], link
