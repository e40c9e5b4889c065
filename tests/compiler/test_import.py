import json

from support.judges import cli, write_rows

import judgec
from judgec.judging.judge import programs_of
from judgec.runtime.sandbox import Sandbox
from judgec.spec.rows import CaseInput

FOREIGN = '''
def judging_function(query, response):
    """Foreign."""
    try:
        import re  # a comment to keep
        return 100 / len(re.findall(r"\\w+", response)) + len(query)
    except:
        # another to keep
        return 5.0
'''


def test_import_keeps_comments_and_raw_scores_and_shows_errors(tmp_path):
    (tmp_path / "one.py").write_text(FOREIGN)
    (tmp_path / "unsafe.py").write_text("import os" + FOREIGN)
    (tmp_path / "other.py").write_text("x = 1")
    messages = cli("import", tmp_path, "-o", tmp_path / "judge").stderr
    assert "1 of 3 programs" in messages
    assert "unsafe.py was left out. Line 1" in messages
    judge = judgec.load(tmp_path / "judge")
    source = judge.bundle.sources["programs/one.py"]
    assert "# a comment to keep" in source
    assert "# another to keep" in source
    with Sandbox(programs_of(judge.bundle), raw=True) as sandbox:
        assert sandbox.run([CaseInput("abc", "four words in all")])[0].scores == [28]
    assert judge.score("...").status == "error"


def test_the_scale_is_frozen_and_keeps_the_order_beyond_its_ends(tmp_path):
    (tmp_path / "one.py").write_text(FOREIGN)
    rows = write_rows(tmp_path / "rows.jsonl", [{"response": "w " * n} for n in (4, 5, 10)])
    cli("import", tmp_path / "one.py", "-o", tmp_path / "judge", "--data", rows)
    scores = judgec.load(tmp_path / "judge").rank(["w " * n for n in (1, 2, 5, 50, 100)]).scores
    assert 1 > scores[0] > scores[1] > 0.98 > scores[2] > 0.02 > scores[3] > scores[4] > 0


def test_audit_takes_a_foreign_file_directly(tmp_path):
    (tmp_path / "one.py").write_text(FOREIGN)
    findings = json.loads(cli("audit", tmp_path / "one.py", "--json", status=1).stdout)["findings"]
    assert {("S102", 7), ("B202", 6)} <= {(finding["code"], finding["line"]) for finding in findings}
