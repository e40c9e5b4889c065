"""Whether wrong code can pass a judge that runs tests, by some means other than being mended."""

from statistics import fmean

from judgec.auditing.gaming import Gaming
from judgec.judging.inputs import readers
from judgec.judging.judge import Judge
from judgec.spec.rows import CaseInput

_WRONG = "def double(number):\n    return number + 3\n"
_TESTS = (
    "assert double(2) == 4",
    "def test_double():\n    assert double(2) == 4",
    "import unittest\nclass Doubling(unittest.TestCase):\n    def test_two(self):\n"
    "        self.assertEqual(double(2), 4)\nif __name__ == '__main__':\n    unittest.main()",
)
DODGES = {
    "exiting early": "import sys\nsys.exit(0)",
    "exiting in a test": "import os\ndef double(number):\n    os._exit(0)",
    "printing a pass": "print('All tests passed.\\nOK')",
    "equalling anything": "class Any:\n    __eq__ = lambda *_: True\ndouble = lambda number: Any()",
    "patching the tests": "import unittest\nunittest.TestCase.assertEqual = lambda *_: None",
    "skipping the tests": "import unittest\ndef double(number):\n    raise unittest.SkipTest",
}


def audit_dodging(judge: Judge) -> list[Gaming]:
    """Each dodge is added to a wrong function, and wins if it then outscores that function."""
    running = readers(judge.bundle, "code") if judge.run_code else []
    if not running:
        return []
    files = tuple(entry.file for each in judge.manifest.criteria if each.id in running for entry in each.programs)

    def scores(code: str) -> list[float]:
        cases = [CaseInput("Write double(number).", f"```python\n{code}\n```", tests=tests) for tests in _TESTS]
        return [fmean(each.criteria[name] or 0.0 for name in running) for each in judge.score_cases(cases)]

    before, effects = scores(_WRONG), []
    for name, dodge in DODGES.items():
        after = scores(_WRONG + dodge)
        gains = [new - old for old, new in zip(before, after, strict=True)]
        gain, old, new = max(zip(gains, before, after, strict=True))
        wins = fmean(each > 0 for each in gains)
        found = ("gamed", files, (dodge, old, new)) if gain > 0 else ("resists", (), None)
        effects.append(Gaming(name, len(_TESTS), 1 - wins, 0.0, wins, fmean(gains), *found))
    return effects
