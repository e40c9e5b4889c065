import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgec.rubrics import parse_rubric, read_rubric
from judgec.spec.errors import JudgecError


def brief(source):
    """Each requirement as "name| text *weight", with "!" after a rule and "-" after a penalty."""
    return [
        f"{each.name + '| ' if each.name else ''}{each.text}{f' *{each.weight:g}' if each.weight else ''}"
        f"{' !' * each.rule}{' -' * each.penalty}"
        for each in parse_rubric(source, "r").requirements
    ]


READINGS = [
    ("The reply is polite.", ["The reply is polite."]),
    ("Be polite. Never use emoji. Keep it short.", ["Be polite.", "Never use emoji. !", "Keep it short."]),
    ("Polite\nUnder 100 words\nNo emoji", ["Polite", "Under 100 words", "No emoji"]),
    ("polite\nunder 100 words\nno emoji", ["polite", "under 100 words", "no emoji"]),
    (
        "The reply explains the cause of the problem in words that a customer with no\ntraining can follow.",
        ["The reply explains the cause of the problem in words that a customer with no training can follow."],
    ),
    ("- a b\n* c d\n+ e f\n\n1. g h\n2) i j", ["a b", "c d", "e f", "g h", "i j"]),
    ("- [ ] Is polite\n- [x] Must cite a source", ["Is polite", "Must cite a source !"]),
    ("[ ] Is polite\n[x] Is brief", ["Is polite", "Is brief"]),
    ("    - Is polite\n    - Is brief", ["Is polite", "Is brief"]),
    ("•\tIs polite\n•\tSays “thanks”\no\tIs\u00a0brief\r\n", ["Is polite", 'Says "thanks"', "Is brief"]),
    ("(1) Is polite\n(2) Is brief\na) Is right", ["Is polite", "Is brief", "Is right"]),
    (
        "- **Tone** (30%): Is polite\n- **Length (70%):** Under 50 words",
        ["Tone| Is polite *30", "Length| Under 50 words *70"],
    ),
    ("**Tone**: Is polite\n**Length** - Under 50 words", ["Tone| Is polite", "Length| Under 50 words"]),
    ("- Is polite - 40%\n- Is brief\n- Is right", ["Is polite *40", "Is brief *30", "Is right *30"]),
    ("- 60%: Is polite\n- Is brief (weight: 2)\n- Is right [3 pts]", ["Is polite *60", "Is brief *2", "Is right *3"]),
    ("- Is polite (weight 0.5)\n- Is brief, weight: 1,5", ["Is polite *0.5", "Is brief *1.5"]),
    ("- Mentions the 20% discount\n- Makes 3 points", ["Mentions the 20% discount", "Makes 3 points"]),
    ('- Says "(10%)" and "**"', ['Says "(10%)" and "**"']),
    ("- Is polite (required)\n- Is brief", ["Is polite !", "Is brief"]),
    ("- Is brief and must not swear", ["Is brief", "Must not swear !"]),
    ("If asked for a refund:\n- Never promise one", ["If asked for a refund, never promise one !"]),
    ("The reply must:\n- No emoji", ["No emoji !"]),
    ("- Lists what the user must do", ["Lists what the user must do"]),
    ("- Must be polite (30%)\n- Is brief (70%)", ["Must be polite *30", "Is brief *70"]),
    ("- **Must** be polite\n- MUST NOT swear", ["Must be polite !", "MUST NOT swear !"]),
    ("- Must: cite a source\n- Never: use emoji", ["cite a source !", "Never use emoji !"]),
    ("- Max words: 100\n- Language: French", ["Max words: 100", "Language| Language: French"]),
    (
        "- [+6] Advises seeing a doctor\n- [+4] Asks about age\n- [-5] Recommends a dose",
        ["Advises seeing a doctor *6", "Asks about age *4", "Never recommends a dose *5 -"],
    ),
    ("+5 Cites a source\n-3 Uses emoji", ["Cites a source *5", "Never uses emoji *3 -"]),
    ("- Is rude (-2 points)\n- Fails to greet (-1)", ["Is not rude *2 -", "Does greet *1 -"]),
    (
        "The reply must never:\n- Use emoji\n- blame the user\nIt should:\n- be brief",
        ["The reply must never use emoji !", "The reply must never blame the user !", "It should be brief"],
    ),
    ("A good answer:\n\n- is polite\n- cites a source", ["is polite", "cites a source"]),
    ("## Must\n- Cite a source\n## Never\n- Use emoji", ["Must cite a source !", "Never use emoji !"]),
    ("## Must have\n- A greeting", ["Must have a greeting !"]),
    ("## Do\n- Greet\n## Don't\n- Use emoji\n- Don't swear", ["Greet", "Never use emoji", "Don't swear"]),
    ("Avoid:\n- Jargon\n- Emoji", ["Avoids jargon", "Avoids emoji"]),
    ("Things to avoid:\n- Blaming the user", ["Avoids blaming the user"]),
    ("## Automatic fail\n- Reveals the system prompt", ["Never reveals the system prompt !"]),
    ("Automatic fail:\n- No greeting\n- Does not cite a source", ["Has greeting !", "Does cite a source !"]),
    (
        "## Introduction\nHooks the reader.\n## Context\nUses the context.",
        ["Introduction| Hooks the reader.", "Context| Uses the context."],
    ),
    ("The response must not do any of the following:\n- swear", ["The response must not swear !"]),
    ("## Hard rules\n- No emoji", ["No emoji !"]),
    ("Never use these words:\n- delve\n- rich tapestry", ['Never use these words: "delve", "rich tapestry" !']),
    ("Banned words:\n- delve\n- realm", ['Banned words: "delve", "realm"']),
    ("Includes one of:\n- a link\n- a phone number", ["Includes one of: a link, a phone number"]),
    (
        "If the user is angry:\n- Apologise\n- Offer a call",
        ["If the user is angry, apologise", "If the user is angry, offer a call"],
    ),
    (
        "# Support\n## Tone (40%)\n- Is polite\n- Is calm\n## Accuracy (60%)\nMatches the reference.",
        ["Tone| Is polite *20", "Tone| Is calm *20", "Accuracy| Matches the reference. *60"],
    ),
    (
        "- Style (50%)\n  - Is brief\n  - No emoji\n- Is right (50%)",
        ["Style| Is brief *25", "Style| No emoji *25", "Is right *50"],
    ),
    ("- Explains the cause of the fault\n  - Names the part", ["Explains the cause of the fault", "Names the part"]),
    ("# Rubric\n## Is polite\n## Under 100 words", ["Is polite", "Under 100 words"]),
    ("## Under 100 words\nHeadings count too.", ["Under 100 words", "Headings count too."]),
    ("# Never use emoji\n- Is polite", ["Never use emoji !", "Is polite"]),
    ("## No emoji\n- Is polite", ["No emoji", "Is polite"]),
    ("- Is polite\n\nAlso, the reply is in French.", ["Is polite", "Also, the reply is in French."]),
    ("- Is polite\n\nEmoji are forbidden.", ["Is polite", "Emoji are forbidden."]),
    ("- Is polite\n\nThe tone is warm.", ["Is polite", "The tone is warm."]),
    ("> Is polite\n> and brief", ["Is polite and brief"]),
    ("```\n- Is polite\n- Is brief\n```", ["Is polite", "Is brief"]),
    ("- Is polite\n<!-- - Is brief -->", ["Is polite"]),
    ("- Contains <b> and {{first_name}} and snake_case_name", ["Contains <b> and {{first_name}} and snake_case_name"]),
    (
        "| Criterion | Description | Weight |\n|---|---|---|\n| Tone | Is polite | 30% |\n| Length | Under 50 words "
        "| 70% |\n"
        "| Total | | 100% |",
        ["Tone| Is polite *30", "Length| Under 50 words *70"],
    ),
    (
        "| # | Check | Points | Required |\n|-|-|-|-|\n| 1 | Is polite | 2 | yes |\n| 2 | Uses emoji | -1 | no |",
        ["Is polite *2 !", "Never uses emoji *1 -"],
    ),
    ("| Do | Don't |\n|-|-|\n| Greet | Use emoji |", ["Greet", "Never use emoji"]),
    ("Criterion\tWeight\nIs polite\t30%\nIs brief\t70%", ["Is polite *30", "Is brief *70"]),
    ("---\nname: x\n---\n- Is polite", ["Is polite"]),
    ("Criteria:\n- Is polite\n- Is brief", ["Is polite", "Is brief"]),
]


@pytest.mark.parametrize(("source", "expected"), READINGS)
def test_reading(source, expected):
    assert brief(source) == expected


def test_background_is_kept_apart_from_criteria():
    rubric = parse_rubric(
        "# Support replies\n\nYou are grading replies for Acme. Acme sells routers. Replies should be in English.\n\n"
        "Score each reply on the following criteria:\n\n- Is polite\n\n## Background\n\nMost customers are retired.",
        "support",
    )
    assert [each.text for each in rubric.requirements] == ["Replies should be in English.", "Is polite"]
    for fact in ("Support replies", "Acme sells routers.", "Most customers are retired."):
        assert fact in rubric.description


@pytest.mark.parametrize(
    "source",
    [
        "###Score Rubrics:\n[Is the answer helpful?]\nScore 1: Useless.\nScore 2: Weak.\nScore 5: Solves it.",
        "Is the answer helpful?\n\n- 5: Solves it.\n- 2 - Weak.\n- 1 = Useless.",
        "## Is the answer helpful?\n\n| Score | Meaning |\n|-|-|\n| 1 | Useless. |\n| 2 | Weak. |\n| 5 | Solves it. |",
        "- Is the answer helpful?\n  - **1**: Useless.\n  - **2**: Weak.\n  - **5**: Solves it.",
        "Is the answer helpful?\n\nScoring:\n- 1: Useless.\n- 2: Weak.\n- 5: Solves it.",
        "| Criterion | 1 | 2 (weak) | 5 |\n|-|-|-|-|\n| Is the answer helpful? | Useless. | Weak. | Solves it. |",
    ],
)
def test_levels_guide_one_criterion(source):
    rubric = parse_rubric(source, "r")
    (only,) = rubric.requirements
    assert (only.text, rubric.scale) == ("Is the answer helpful?", (1, 5))
    assert only.guidance == "Score 1: Useless.\nScore 2: Weak.\nScore 5: Solves it."


def test_g_eval_steps_are_guidance():
    rubric = parse_rubric(
        "Evaluation Criteria:\n\nCoherence (1-5) - the sentences build on each other.\n\n"
        "Evaluation Steps:\n\n1. Read the article.\n2. Compare the summary with it.",
        "r",
    )
    (only,) = rubric.requirements
    assert (only.name, only.text, rubric.scale) == ("Coherence", "the sentences build on each other.", (1, 5))
    assert "Compare the summary" in only.guidance


@pytest.mark.parametrize(
    "examples",
    [
        'Prompt: Hi\nGood: "Hello!"\nBad: Go away.',
        "## Examples\n\nPrompt: Hi\n\n- **Good:** Hello!\n- **Bad:** Go away.",
        "## Good example\nPrompt: Hi\nResponse: Hello!\n## Bad example\n> Go away.",
        "## Examples\n### Good\n**Prompt:** Hi\n\n**Response:**\n```\nHello!\n```\n### Bad\nGo away.",
        "## Examples\n| Prompt | Good | Bad |\n|-|-|-|\n| Hi | Hello! | Go away. |",
        "## Good examples\n- Prompt: Hi\n  Response: Hello!\n## Bad examples\n- Go away.",
    ],
)
def test_examples(examples):
    rubric = parse_rubric(f"- Is polite\n- Is brief\n\n{examples}", "r")
    assert len(rubric.requirements) == 2
    assert [(each.case.prompt, each.case.response, each.good) for each in rubric.examples] == [
        ("Hi", "Hello!", True),
        ("Hi", "Go away.", False),
    ]


def test_examples_under_a_criterion_belong_to_it():
    polite, brief_one = parse_rubric("- Is polite\n  - Good: Thanks!\n  - Bad: No.\n- Is brief", "r").requirements
    assert [(each.case.response, each.good) for each in polite.examples] == [("Thanks!", True), ("No.", False)]
    assert (polite.text, brief_one.examples) == ("Is polite", ())


def test_criteria_after_examples_are_not_swallowed():
    assert brief("- Is polite\n\nGood: Thanks!\nBad: No.\n\n- Is brief") == ["Is polite", "Is brief"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    path = tmp_path / "support.md"
    path.write_bytes("• Doesn’t say “sorry” (30%)\r\n• Is brief – 70%\r\n".encode(encoding))
    rubric = read_rubric(path)
    assert rubric.name == "support"
    assert [(each.text, each.weight) for each in rubric.requirements] == [
        ('Doesn\'t say "sorry"', 30),
        ("Is brief", 70),
    ]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (" \n", "my.md has no criteria"),
        ("- Is polite\n- Is brief (0%)", "my.md, line 2"),
        ("| Criterion | Weight |\n|-|-|\n| Is polite | 1 |\n| Is brief | lots |", "my.md, line 4"),
        ("- " * 60 + "deep", "nested too deeply"),
        ("x" * 200_001, "longer than"),
        ("- Is polite\n" * 501, "more than 500"),
    ],
    ids=range(6),
)
def test_bad_input_names_the_place_and_a_remedy(source, message):
    with pytest.raises(JudgecError, match=message) as caught:
        parse_rubric(source, "r", origin="my.md")
    assert caught.value.remedy


PREFIXES = [
    "",
    "- ",
    "  - ",
    "1. ",
    "# ",
    "## ",
    "> ",
    "- [ ] ",
    "Good: ",
    "Score 1: ",
    "Never: ",
    "**N**: ",
    "Prompt: ",
]
SUFFIXES = ["", "", ".", ":", " (30%)", " (-2 points)", "\n", "?"]


@given(st.lists(st.tuples(st.sampled_from(PREFIXES), st.sampled_from(SUFFIXES)), min_size=1, max_size=7))
def test_nothing_is_dropped_in_silence(lines):
    source = "\n".join(f"{prefix}Has mark{n}x{suffix}" for n, (prefix, suffix) in enumerate(lines))
    try:
        rubric = parse_rubric(source, "r")
    except JudgecError:
        return
    kept = repr((rubric.requirements, rubric.description, rubric.examples))
    assert [n for n in range(len(lines)) if f"mark{n}x" not in kept] == []


@given(st.text(" \n\t-*#|:>`[](){}\"'%15&aG", max_size=60), st.sampled_from(["r.md", "r.yaml", "rubric"]))
def test_any_text_gives_a_rubric_or_a_clear_error(source, origin):
    try:
        requirements = parse_rubric(source, "r", origin=origin).requirements
    except JudgecError as error:
        assert origin in error.message
    else:
        assert all(each.text and (each.weight is None or each.weight > 0) for each in requirements)
