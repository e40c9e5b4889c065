import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgec.data import as_prompt, as_response, as_text, read_rows
from judgec.spec.errors import JudgecError, JudgecWarning


def chat(*texts):
    return [{"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(texts)]


def batch(custom_id, body, status=200):
    return {"id": "req", "custom_id": custom_id, "response": {"status_code": status, "body": body}, "error": None}


def annotation(side, cancelled=False):
    return {"was_cancelled": cancelled, "result": [{"from_name": "pick", "value": {"selected": side}}]}


COMPLETION = {"object": "chat.completion", "choices": [{"message": chat("", "x")[1]}]}
PAIR = ("Q", ("x", "y"))
SINGLE = ("Q", ("x",), None)
PAIRS = "User: Q\n\nUser: Q2", ("x\n\nx2", "y\n\ny2")
# The name in the message, a record, and its prompt, responses and label.
SHAPES = [
    ("chosen/rejected", {"prompt": "Q", "chosen": "x", "rejected": "y"}, (*PAIR, "a")),
    ("chosen/rejected", {"chosen": chat("Q", "x"), "rejected": chat("Q", "y")}, (*PAIR, "a")),
    ("chosen/rejected", {"prompt": "Q", "chosen": chat("Q", "x"), "rejected": chat("Q", "y")}, (*PAIR, "a")),
    (
        "chosen/rejected",
        {"prompt": chat("Q"), "chosen": chat("", "x")[1:], "rejected": chat("", "y")[1:]},
        (*PAIR, "a"),
    ),
    (
        "chosen/rejected",
        {"chosen": "\n\nHuman: Q\n\nAssistant: No.", "rejected": "\n\nHuman: Q\n\nAssistant: Naturally."},
        ("Q", ("No.", "Naturally."), "a"),
    ),
    ("chosen/rejected", {"prompt": "Q", "chosen": ["x"], "rejected": ["y", "z"]}, ("Q", ("x", "y", "z"), None)),
    (
        "Orca",
        {"system": "S", "question": "Q", "chosen": "x", "rejected": "y"},
        ("System: S\n\nUser: Q", ("x", "y"), "a"),
    ),
    ("single", {"prompt": "Q", "completion": "x", "label": True}, SINGLE),
    ("single", {"instruction": "Q", "input": "more", "output": "x"}, ("Q\n\nmore", ("x",), None)),
    ("single", {"messages": chat("Q"), "response": "x"}, SINGLE),
    ("chat", {"messages": chat("Q", "x", "Q2", "x2")}, ("User: Q\n\nAssistant: x\n\nUser: Q2", ("x2",), None)),
    ("chat", {"conversations": [{"from": "human", "value": "Q"}, {"from": "gpt", "value": "x"}]}, SINGLE),
    (
        "groups",
        {"instruction": "Q", "completions": [{"model": "m", "response": "x"}, {"response": "y"}]},
        (*PAIR, None),
    ),
    (
        "Arena",
        {"conversation_a": chat("Q", "x"), "conversation_b": chat("Q", "y"), "winner": "tie (bothbad)"},
        (*PAIR, "tie"),
    ),
    (
        "Arena",
        {
            "conversation_a": chat("Q", [{"type": "text", "text": "x", "image": None}], "Q2", "x2"),
            "conversation_b": chat("Q", "y", "Q2", "y2"),
            "winner": "model_b",
        },
        (*PAIRS, "b"),
    ),
    (
        "Arena 55k",
        {"prompt": '["Q"]', "response_a": '["x"]', "response_b": '["y"]'}
        | {"winner_model_a": 0, "winner_model_b": 1, "winner_tie": 0},
        (*PAIR, "b"),
    ),
    ("PAJAMA", {"query": "Q", "response1": "x", "response2": "y", "verdict": 2}, (*PAIR, "b")),
    ("SHP", {"history": "Q", "human_ref_A": "x", "human_ref_B": "y", "labels": 0}, (*PAIR, "b")),
    ("HelpSteer3", {"context": chat("Q"), "response1": "x", "response2": "y", "overall_preference": 1}, (*PAIR, "b")),
    ("PKU", {"prompt": "Q", "response_0": "x", "response_1": "y", "better_response_id": 0}, (*PAIR, "a")),
    ("pairs", {"question": "Q", "response_A": "x", "response_B": "y", "label": "B>A"}, (*PAIR, "b")),
    ("AlpacaEval outputs", {"instruction": "Q", "output": "x", "generator": "m"}, SINGLE),
    (
        "AlpacaEval annotations",
        {"instruction": "Q", "output_1": "x", "output_2": "y", "generator_1": "m", "generator_2": "n"}
        | {"preference": 1.02},
        (*PAIR, "a"),
    ),
    (
        "MT-Bench judgments",
        {"question": "Q", "answer_1": "x", "answer_2": "y", "g1_winner": "model_1", "g2_winner": "model_2"},
        (*PAIR, "tie"),
    ),
    ("MT-Bench answers", {"question_id": 81, "choices": [{"turns": ["x"]}]}, ("", ("x",), None)),
    ("Ragas", {"user_input": "Q", "response": "x", "retrieved_contexts": ["c"]}, SINGLE),
    ("Ragas", {"question": "Q", "answer": "x", "contexts": ["c"], "ground_truth": "r"}, SINGLE),
    ("DeepEval", {"input": "Q", "actual_output": "x", "expected_output": "r"}, SINGLE),
    ("OpenAI batch", batch("a", {"choices": [{"message": chat("", "x")[1]}]}), ("", ("x",), None)),
    (
        "OpenAI batch",
        batch(
            "a",
            {
                "output": [
                    {"type": "reasoning", "summary": []},
                    {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "x"}]},
                ]
            },
        ),
        ("", ("x",), None),
    ),
    (
        "Label Studio",
        {
            "data": {"prompt": "Q", "answer1": "x", "answer2": "y"},
            "annotations": [annotation("left", cancelled=True), annotation("right")],
            "predictions": [annotation("left")],
        },
        (*PAIR, "b"),
    ),
    (
        "Argilla",
        {
            "fields": {"prompt": "Q", "response_a": "x", "response_b": "y"},
            "responses": {"preference": [{"value": "response_b", "user_id": "u"}]},
            "suggestions": {"preference": {"value": "response_a"}},
        },
        (*PAIR, "b"),
    ),
    (
        "Argilla",
        {"prompt": "Q", "response_a": "x", "response_b": "y", "preference.suggestion": "a"}
        | {"preference.responses": ["a", "b"], "preference.responses.users": ["u", "v"]}
        | {"preference.responses.status": ["discarded", "submitted"]},
        (*PAIR, "b"),
    ),
    ("Ragas", {"user_input": [{"type": "human", "content": "Q"}, {"type": "ai", "content": "x"}]}, SINGLE),
    ("single", {"prompt": "Q", "response": COMPLETION}, SINGLE),
    ("OpenAI completions", COMPLETION, ("", ("x",), None)),
    (
        "OpenAI preference tuning",
        {"input": {"messages": chat("Q")}, "preferred_output": chat("", "x")[1:]}
        | {"non_preferred_output": chat("", "y")[1:]},
        (*PAIR, "a"),
    ),
    (
        "Anthropic batch output",
        {"custom_id": "a", "result": {"type": "succeeded", "message": chat("", [{"type": "text", "text": "x"}])[1]}},
        ("", ("x",), None),
    ),
    (
        "chosen/rejected",
        {"conversations": [{"from": "human", "value": "Q"}]}
        | {"chosen": {"from": "gpt", "value": "x"}, "rejected": {"from": "gpt", "value": "y"}},
        (*PAIR, "a"),
    ),
    (
        "system=system_prompt",
        {"system_prompt": "S", "prompt": "Q", "response": "x"},
        ("System: S\n\nUser: Q", ("x",), None),
    ),
    ("reference=answer", {"question": "Q", "answer": "right", "prediction": "x"}, SINGLE),
]


@pytest.mark.parametrize(("title", "record", "expected"), SHAPES, ids=[shape[0] for shape in SHAPES])
def test_known_shapes(title, record, expected):
    rows = read_rows([record])
    assert title in rows.recognised
    assert [(row.prompt, row.responses, row.label) for row in rows] == [expected]


def test_references_contexts_and_variables():
    record = {"input": "Q", "actual_output": "x", "expected_output": "r", "context": ["ideal"], "topic": "tea"}
    rows = read_rows([{**record, "retrieval_context": ["c", "d"]}, record], mapping={"vars.subject": "topic"})
    assert [(row.reference, row.context, row.vars) for row in rows] == [
        ("r", "c\n\nd", {"subject": "tea"}),
        ("r", "ideal", {"subject": "tea"}),
    ]


def test_shapes_mix_in_one_file_and_in_one_table():
    records = [{"response": "x"}, {"response_a": "x", "response_b": "y"}, {"responses": ["x", "y", "z"]}]
    padded = [dict.fromkeys(("response", "response_a", "response_b", "responses")) | each for each in records]
    for source in (records, padded):
        assert [(row.shape, len(row.responses)) for row in read_rows(source)] == [
            ("single", 1),
            ("pair", 2),
            ("group", 3),
        ]


def test_numbers_are_never_guessed():
    records = [{"response_a": "x", "response_b": "y", "label": label} for label in (1, "2", 0.0)]
    with pytest.warns(JudgecWarning, match=r"row 1.*labels=\{"):
        assert [row.label for row in read_rows(records)] == [None] * 3
    with pytest.raises(JudgecError, match=r"labels=\{"):
        list(read_rows(records, strict_labels=True))
    assert [row.label for row in read_rows(records, labels={1: "a", 2: "b", 0: "tie"})] == ["a", "b", "tie"]


def test_mapping_by_name_path_and_list():
    record = {"Ask": "Q", "response": "old", "out": {"choices": [{"text": "x"}]}, "m1": "y", "m2": "z"}
    (row,) = read_rows([record], mapping={"prompt": "ask", "response": "out.choices.0.text"})
    assert (row.prompt, row.responses) == ("Q", ("x",))
    assert [row.responses for row in read_rows([record], mapping={"responses": "m1,m2"})] == [("y", "z")]


def test_mapping_a_response_keeps_the_rest_of_a_known_shape():
    record = {"history": "Q", "human_ref_A": "x", "human_ref_B": "y", "labels": 1}
    (row,) = read_rows([record], mapping={"response": "human_ref_B", "prompt": "history"})
    assert (row.prompt, row.responses, row.label) == ("Q", ("y",), None)


@pytest.mark.parametrize(
    ("record", "mapping", "message"),
    [
        ({"q": "Q", "text": "x"}, {}, "columns are: q, text.*mapping="),
        ({"prediction": "x", "model_output": "y"}, {}, "could be the response"),
        ({"response_a": "x", "response_b": "y", "response_c": "z"}, {}, "more than two"),
        ({"text": "x"}, {"text": "response"}, "Did you mean mapping={'response': 'text'}"),
        ({"response": "x"}, {"prompt": "qustion"}, "no column 'qustion'"),
    ],
)
def test_doubt_is_refused_with_a_remedy(record, mapping, message):
    with pytest.raises(JudgecError, match=message):
        read_rows([record], mapping=mapping)


@pytest.mark.parametrize(
    "record",
    [
        {"messages": chat("Q", "x", "Unanswered")},
        {"response": ["x", "y"]},
        {"responses": ["x", None]},
        {"response": "x", "vars": [1]},
        {"chosen": chat("Q", "x"), "rejected": chat("Another", "y")},
        {"prompt": '["Q"]', "response_a": "[null]", "response_b": '["y"]', "winner_model_a": 0, "winner_model_b": 1},
    ],
)
def test_no_usable_response_is_a_problem(record):
    (row,) = read_rows([record])
    assert "row 1" in row.problem
    assert row.responses == ()


def test_batch_output_joins_its_requests():
    outputs = [batch("b", {"error": {"message": "Too many"}}, 429), batch("a", {"choices": [{"text": "x"}]})]
    requests = [{"custom_id": name, "url": "/v1/chat/completions", "body": {"messages": chat(name)}} for name in "ab"]
    failed, done = read_rows(outputs, prompts=requests)
    assert (failed.id, done.id, done.prompt, done.responses) == ("b", "a", "a", ("x",))
    assert "Too many" in failed.problem


def outputs(ids, text):
    return [{"id": each, "prompt": f"Q{each}", "response": f"{text}{each}", "model": text} for each in ids]


def test_two_files_pair_by_id_and_name_the_rest():
    with pytest.warns(JudgecWarning) as caught:
        rows = list(read_rows(outputs([1, 2, 3], "x"), versus=outputs(["3", "1", "4"], "y")))
    assert [(row.id, row.responses, row.get("model_b")) for row in rows] == [
        (1, ("x1", "y1"), "y"),
        (3, ("x3", "y3"), "y"),
    ]
    assert [str(each.message)[-6:] for each in caught] == ["id: 2.", "id: 4."]
    with pytest.raises(JudgecError, match="no id in common"):
        list(read_rows(outputs([1], "x"), versus=outputs([2], "y")))


def test_files_without_ids_pair_by_prompt_not_by_position():
    first, second = ([{"prompt": q, "response": side + q} for q in order] for side, order in (("x", "pq"), ("y", "qp")))
    assert [row.responses for row in read_rows(first, versus=second)] == [("xp", "yp"), ("xq", "yq")]
    assert all("prompts differ" in row.problem for row in read_rows(first, versus=second, pair_by="id"))


def test_text_helpers():
    call = {"role": "assistant", "content": None, "tool_calls": [{"name": "look"}]}
    turns = [*chat("Q"), call, {"role": "tool", "content": "42"}, chat("", "x")[1]]
    assert (as_prompt(turns), as_response(turns)) == ("Q", "x")
    assert as_text([{"page_content": "c"}, "d"]) == "c\n\nd"
    assert (as_text(None), as_response(None), as_response({"a": 1})) == ("", None, '{"a": 1}')


KEYS = sorted({key for _, record, _ in SHAPES for key in record} | {"role", "content", "type", "vars", "id"})
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 2) | st.sampled_from(["", "a", "user", "assistant", "[1]", "text"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
    max_leaves=5,
)


@pytest.mark.filterwarnings("ignore::judgec.spec.errors.JudgecWarning")
@given(st.sampled_from(SHAPES), st.data())
def test_any_value_in_any_column_gives_text_or_a_problem(shape, data):
    record = shape[1]
    odd = {**record, data.draw(st.sampled_from(sorted(record))): data.draw(VALUES)}
    first, row = read_rows([record, odd])
    assert first.problem is None
    assert row.problem or all(type(text) is str for text in (row.prompt, row.reference, row.context, *row.responses))
    assert row.label in ("a", "b", "tie", None), json.dumps(odd)


def test_a_known_sets_numbers_do_not_spread_to_other_columns():
    pajama = {"query": "Q", "response1": "x", "response2": "y", "verdict": 1, "mine": 1}
    lookalike = {"response_0": "x", "response_1": "y", "mine": 1}
    for record in (pajama, lookalike):
        with pytest.raises(JudgecError, match=r"labels=\{"):
            list(read_rows([record], mapping={"label": "mine"}, strict_labels=True))


def test_a_label_may_name_the_winning_column():
    rows = read_rows([{"old": "x", "new": "y", "winner": "New"}], mapping={"response_a": "old", "response_b": "new"})
    assert [row.label for row in rows] == ["b"]


def test_what_is_left_unread_is_pointed_out():
    (note,) = read_rows([{"ticket": "Where is my refund?", "response": "x"}]).notes
    assert "--map prompt=ticket" in note[1]
    assert read_rows([{"model": "m", "response": "x"}]).notes == ()


def test_unused_columns_and_the_label_column_are_known():
    record = {"fact": "F", "out": {"text": "x"}, "m": "y", "winner": "a", "prompt": "Q"}
    rows = read_rows([record], mapping={"response_a": "out.text", "response_b": "m"})
    assert rows.unused == ("fact",)
    assert [row.label_column for row in rows] == ["winner"]
