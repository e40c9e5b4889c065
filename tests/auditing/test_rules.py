import json

import pytest
from support.judges import cli

from judgec.auditing.report import CHECKS
from judgec.auditing.rules import RULES
from judgec.auditing.source import audit_source


def examples(kind):
    return [
        pytest.param(rule.CHECK.code, source, id=f"{rule.CHECK.code}-{number}")
        for rule in RULES
        for number, source in enumerate(getattr(rule, kind))
    ]


@pytest.mark.parametrize(("code", "source"), examples("VALID"))
def test_valid_examples(code, source):
    assert code not in {finding.code for finding in audit_source("p.py", source)}


@pytest.mark.parametrize(("code", "source"), examples("INVALID"))
def test_invalid_examples(code, source):
    assert code in {finding.code for finding in audit_source("p.py", source)}


@pytest.mark.parametrize("code", CHECKS)
def test_every_code_is_explained(code):
    assert CHECKS[code].title in cli("audit", "--explain", code.lower()).stdout


def test_a_finding_has_file_line_caret_and_remedy(tmp_path):
    path = tmp_path / "p.py"
    path.write_text("def judge(case):\n    return open(case.response)  # \x1b[31m\n")
    output = cli("audit", path, status=1).stdout
    assert (
        f"--> {path}:2:12\n   2 |     return open(case.response)  # \\x1b[31m\n     |            ^^^^\n  help:"
        in output
    )
    (finding,) = json.loads(cli("audit", path, "--json", status=1).stdout)["findings"]
    assert (finding["code"], finding["severity"], finding["file"], finding["line"]) == ("S101", "error", str(path), 2)
