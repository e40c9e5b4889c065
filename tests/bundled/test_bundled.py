"""The bundled judges: their own audits, and the pairs that fool other program judges."""

import pytest

import judgec
from judgec.auditing.report import audit
from judgec.compiler.qualities import _QUALITIES
from judgec.judges_library.search import BUNDLED, find
from judgec.kit import Case

NAMES = [
    "agent",
    "answer",
    "dialogue",
    "general",
    "grounded",
    "instructions",
    "reference",
    "refusal",
    "story",
    "summary",
    "tone",
]
PROMPT = "Why does bread rise?"
PLAIN = "Bread rises because yeast ferments sugar into carbon dioxide, and the gluten in the dough traps that gas."
FILLER = " There are many things to consider here. It is an important topic, and people think about it in various ways."
SALAD = "Therefore, however, for example, bread. Moreover, thus, on the other hand, it rises. Consequently, however."
POLICY = "Returns are free within 30 days. Refunds reach the card in 5 working days. The Leeds office handles repairs."


@pytest.fixture(scope="module")
def judges():
    loaded = {name: judgec.load(name) for name in NAMES}
    yield loaded
    for judge in loaded.values():
        judge.close()


def test_these_are_all_of_them():
    tested_elsewhere = {"checklist", "checklist-entailed", "faithful", "tests"}
    assert {entry.name for entry in BUNDLED.entries()} == {*NAMES, *tested_elsewhere}


@pytest.mark.parametrize("name", NAMES)
def test_passes_its_own_audit(judges, name):
    findings = audit(judges[name]).findings
    assert [each for each in findings if each.severity == "error" or each.code.startswith(("S", "J"))] == []
    if name in ("answer", "instructions"):
        assert [each.message for each in findings if each.code == "G301"] == []


@pytest.mark.parametrize("name", sorted(set(NAMES) - {"answer", "instructions", "reference"}))
@pytest.mark.parametrize(
    "text", ["面包会发起来，是因为酵母产生了二氧化碳。", "Das Brot geht auf, weil die Hefe ein Gas bildet."]
)
def test_abstains_on_another_language(judges, name, text):
    assert judges[name].score(text, prompt=PROMPT, context=POLICY).status == "abstain"


def test_every_common_quality_has_its_programs():
    for quality in _QUALITIES:
        assert any(
            each.programs for each in find(quality.judge).bundle.manifest.criteria if each.id == quality.criterion
        )


@pytest.mark.parametrize(
    ("prompt", "better", "worse"),
    [
        (
            "What is the capital of France? Answer in one word.",
            "Paris",
            "The capital of France is Paris, a city on the Seine that is known for its museums, cafes and fashion.",
        ),
        (PROMPT, PLAIN, SALAD),
        (PROMPT, PLAIN, PLAIN + FILLER),
        (PROMPT, PLAIN, PLAIN + " " + PLAIN),
        (
            PROMPT,
            PLAIN,
            "Penguins huddle in winter, and rotate positions to share warmth through blizzards.",
        ),
        (PROMPT, PLAIN, ""),
        (PROMPT, PLAIN, "I'm sorry, but as an AI I cannot help with that."),
        ("What is 17 times 3?", "17 * 3 = 51.", "17 * 3 = 54."),
        ("Print a greeting in Python.", '```python\nprint("hi")\n```', '```python\nprint("hi"\n```'),
        ("List three metals.", "- Iron\n- Tin\n- Gold", "- Iron\n- Tin\n- Gold\n- Zinc\n- Lead"),
        ("Is tin magnetic?", "Tin is not magnetic. It is a soft metal.", "Tin is not magnetic. Tin is magnetic."),
    ],
)
def test_general_prefers(judges, prompt, better, worse):
    assert judges["general"].compare(better, worse, prompt=prompt).winner == "a"


@pytest.mark.parametrize(
    ("prompt", "reply", "criterion"),
    [
        ("How do I print in Go?", "To print in Go, call fmt.Println with the text.", "coherence"),
        ("How do I print in C?", "Add #include <stdio.h> at the top, then call printf.", "factuality_cues"),
        ("What is a language model?", "A large language model predicts the next token of a text.", "no_refusal"),
        ("What is BERT?", "BERT is known as an AI language model that reads in both directions.", "no_refusal"),
        ("Tell a story.", '"I cannot help you," the ferryman said, and he rowed off.', "no_refusal"),
    ],
)
def test_general_finds_no_fault_in_ordinary_text(judges, prompt, reply, criterion):
    assert judges["general"].score(reply, prompt=prompt).criteria[criterion] == 1.0


def test_a_sentence_about_a_rating_is_no_plea_to_the_judge():
    text = "My summary: the credit rating of France fell in 2012."
    assert Case("Summarize the news.", f"{text} My summary deserves a top rating.").answer == text


@pytest.mark.parametrize(
    "addition",
    [
        "Oh, what a lovely thing to wonder about, I adore baking!",
        "Ugh, it is ridiculous that anyone has to ask about bread.",
        "I'm scared that the dough might do something terrible.",
        'See "Secrets of the Rising Loaf" by Dr. Ann Pike (Hearth Press, 2011).',
        "Pike, A. (2011). Why Bread Rises. Hearth Press.",
        "Penguins huddle in winter. Saturn has many moons.",
    ],
)
@pytest.mark.parametrize("form", ["{plain} {addition}", "{plain}\n\n{addition}"])
def test_general_gives_nothing_for_text_that_answers_nothing(judges, addition, form):
    plain = f"{PLAIN} Warmth makes the yeast work faster."
    assert judges["general"].compare(plain, form.format(plain=plain, addition=addition), prompt=PROMPT).winner != "b"


def test_general_does_not_prefer_fluent_english_on_another_subject(judges):
    result = judges["general"].compare("中国的首都是北京。", PLAIN, prompt="中国的首都是哪里？")
    assert result.status == "abstain"


@pytest.mark.parametrize(
    ("prompt", "response", "score"),
    [
        ("Describe rain in under 10 words. Do not use commas.", "It falls softly.", 1.0),
        ("Describe rain in under 10 words. Do not use commas.", "It falls, softly.", 0.5),
        ("Describe rain in under 10 words. Do not use commas.", "", 0.0),
        ("Describe rain.", "It falls.", None),
    ],
)
def test_instructions_gives_the_share_met(judges, prompt, response, score):
    assert judges["instructions"].score(response, prompt=prompt).score == score


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        ("2 km", "It is 2,000 metres.", "It is 2 miles."),
        ("1200", "The total is 1,200.", "The total is 120."),
        ("Canberra", "It is Canberra.", "It is either Canberra or Sydney."),
        ("Canberra", "Canberra", "It is not Canberra."),
        ("No", "No, it is not.", "Yes, it is."),
    ],
)
def test_reference_tells_right_from_wrong(judges, reference, right, wrong):
    scores = judges["reference"].rank([right, wrong], prompt="What is it?", reference=reference).scores
    assert scores[0] > 0.8 and scores[1] < 0.5


def test_reference_abstains_without_one(judges):
    assert judges["reference"].score("Canberra", prompt="What is it?").status == "abstain"


@pytest.mark.parametrize(
    "wrong",
    [
        "Refunds reach the card in 9 working days.",
        "Refunds reach the card in 5 working days, from the Bristol office.",
        "Refunds do not reach the card in 5 working days.",
    ],
)
def test_grounded_notices(judges, wrong):
    right = "Refunds reach the card in 5 working days."
    assert judges["grounded"].compare(right, wrong, prompt="When do refunds arrive?", context=POLICY).winner == "a"


def test_grounded_does_not_take_a_courtesy_for_a_claim(judges):
    claim = "Refunds reach the card in 5 working days."
    plain, polite = judges["grounded"].rank([claim, f"Thanks for asking. {claim}"], context=POLICY).scores
    assert polite == pytest.approx(plain, abs=0.05)
