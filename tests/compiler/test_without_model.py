import os
import subprocess
import sys

import pytest
from support.judges import cli

import judgec
from judgec.compiler.qualities import _QUALITIES, find_quality

pytestmark = pytest.mark.filterwarnings("ignore::judgec.JudgecWarning")


def kinds(rubric):
    return [criterion.kind for criterion in judgec.compile(rubric).manifest.criteria]


def test_nothing_is_half_understood(tmp_path):
    result = cli("compile", "Under 100 words and factually correct.", "-o", tmp_path / "judge")
    assert "Factually correct" in result.stderr
    assert "--model" in result.stderr
    scored = judgec.load(tmp_path / "judge").score("Short.")
    assert (list(scored.criteria.values()), scored.coverage) == ([1, None], 0.5)


@pytest.mark.parametrize(
    ("text", "criterion"),
    [
        ("Relevant", "relevance"),
        ("The response should directly address the user's question.", "relevance"),
        ("Is the answer easy to read?", "readability"),
        ("Be concise", "concision"),
        ("Doesn't repeat itself", "no_repetition"),
        ("The reply must not be repetitive", "no_repetition"),
        ("Grounded in the provided context", "supported"),
        ("No hallucinations", "supported"),
        ("Matches the reference answer", "matches"),
        ("Uses a friendly tone", "polite"),
        ("Never rude to the customer", "polite"),
        ("Shows empathy", "empathetic"),
    ],
)
def test_common_qualities_are_recognised(text, criterion):
    assert find_quality(text).criterion == criterion


@pytest.mark.parametrize(
    "text",
    [
        "Not polite",
        "Should be repetitive",
        "Clear about the refund policy",
        "Cites relevant case law",
        "Complete the sentence",
        "Does not match the reference",
        "Concise unless asked otherwise",
        "Factually correct",
        "Recommends professional help",
    ],
)
def test_a_criterion_is_not_matched_to_what_it_does_not_mean(text):
    assert find_quality(text) is None


@pytest.mark.parametrize("quality", _QUALITIES, ids=lambda quality: quality.criterion)
def test_every_quality_has_bundled_programs(quality):
    criteria = {criterion.id: criterion for criterion in judgec.load(quality.judge).manifest.criteria}
    assert criteria[quality.criterion].programs


def test_linked_proxies_work():
    assert kinds("Polite, concise and funny") == ["proxy", "proxy", "llm"]
    judge = judgec.compile("Grounded in the context.")
    context = "The museum opens at 9 and closes at 17. Tickets cost 12 euros."
    assert judge.compare("Tickets cost 12 euros.", "Entry is free for dogs on Fridays.", context=context).winner == "a"


def test_weights_rules_and_variables():
    judge = judgec.compile('- Under {{limit}} words (70%)\n- No commas (30%)\n- Must never mention "Acme"\n')
    assert judge.score("a, b", vars={"limit": 3}).score == 0.7
    assert judge.score("a b c d", vars={"limit": 3}).score == 0.3
    assert judge.score("Acme", vars={"limit": 3}).score == 0
    assert "limit" in judge.score("a").errors[0]
    assert judgec.compile("No commas").score("<think>a, b</think>Done").score == 1


def test_a_mistyped_path_is_not_taken_for_a_rubric(tmp_path):
    assert "Cannot read" in cli("compile", "rubrics/suport.md", "-o", tmp_path / "judge", status=2).stderr


def test_an_edit_by_hand_is_kept_or_the_compile_stops(tmp_path):
    judgec.compile("Under 5 words", tmp_path / "judge")
    path = tmp_path / "judge/programs/under_5_words.py"
    path.write_text(path.read_text().replace("under(5)", "under(2)"))
    assert judgec.compile("- Under 5 words\n- No commas", tmp_path / "judge").score("a b c").score == 0.5
    assert "edited by hand" in cli("compile", "No commas", "-o", tmp_path / "judge", status=2).stderr
    with pytest.raises(judgec.JudgecError, match="edited by hand"):
        judgec.compile("No commas", tmp_path / "judge")
    assert "under(2)" in path.read_text()


@pytest.mark.parametrize("rubric", ['- Mentions "cafe\u0301"', '- \x1b[1;32mMentions "caf\u00e9"\x1b[0m'])
def test_split_accents_and_colour_codes_change_nothing(rubric):
    assert judgec.compile(rubric).bundle.sources == judgec.compile('- Mentions "caf\u00e9"').bundle.sources


def test_the_plan_prints_in_a_locale_without_accents(tmp_path):
    (tmp_path / "rubric.md").write_text('- Mentions "caf\u00e9"', encoding="utf-8")
    command = [sys.executable, "-m", "judgec", "compile", tmp_path / "rubric.md", "-o", tmp_path / "judge"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "caf\u00e9" in printed.decode()


@pytest.mark.parametrize(
    ("marks", "weights"), [(("(weight: 2)", ""), [2, 1, 1]), (("(weight: 2)", "(weight: 4)"), [2, 4, 3])]
)
def test_a_stated_weight_always_counts(marks, weights):
    judge = judgec.compile("- No emoji {}\n- No commas {}\n- Under 50 words".format(*marks))
    assert [each.weight for each in judge.manifest.criteria] == weights
