"""What providers and other tools save around a text is never what is judged."""

import csv
import io
import json
import re
import zipfile

import pyarrow
import pytest
from support.judges import cli, write_rows

from judgec.data import open_results, read_results, read_rows
from judgec.evaluation.labelled_set import LabelledSet

PROMPTFOO = {"prompt": {"raw": "Greet me.", "label": "greeting"}, "response": {"output": "Hello.", "cached": True}}
ASK = {"role": "user", "content": "Greet me."}


def one(record, **options):
    (row,) = read_rows([record], **options)
    return row


def texts(row):
    return row.problem or (row.prompt, *row.responses)


def batch_line(content, finish_reason):
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}
    return {
        "custom_id": "a",
        "response": {"status_code": 200, "body": {"object": "chat.completion", "choices": [choice]}},
    }


def said(text, **more):
    return {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}], **more}


def test_a_promptfoo_row_and_its_whole_file(tmp_path):
    assert texts(one(PROMPTFOO)) == ("Greet me.", "Hello.")
    assert texts(one({**PROMPTFOO, "response": {"output": "Thinking: be brief\n\nHello."}})) == ("Greet me.", "Hello.")
    failed_assertion = {**PROMPTFOO, "error": "Expected Hi", "failureReason": 1, "vars": {"name": "Ada"}}
    chat = {**PROMPTFOO, "prompt": {"raw": json.dumps([ASK])}, "response": {"output": {"a": 1}}}
    down = {"prompt": PROMPTFOO["prompt"], "error": "Rate limit", "failureReason": 2}
    whole = {"evalId": "e", "results": {"version": 3, "results": [failed_assertion, chat, down]}, "config": {}}
    (tmp_path / "results.json").write_text(json.dumps(whole, indent=2))
    first, second, third = read_rows(tmp_path / "results.json")
    assert (texts(first), first.vars) == (("Greet me.", "Hello."), {"name": "Ada"})
    assert texts(second) == ("Greet me.", '{"a": 1}')
    assert "The provider failed (Rate limit)" in third.problem


def test_an_inspect_sample_keeps_its_target():
    output = {"model": "m", "choices": [{"message": {"role": "assistant", "content": "Hello."}, "stop_reason": "stop"}]}
    row = one({"id": 7, "epoch": 1, "input": "Greet me.", "target": "Hi.", "output": output})
    assert (row.id, texts(row), row.reference) == (7, ("Greet me.", "Hello."), "Hi.")


def test_anthropic_blocks_give_their_text_as_written():
    cited = [{"type": "web_search_result_location", "url": "https://example.org"}]
    found = [{"type": "web_search_result", "title": "Tides", "encrypted_content": "QUJD"}]
    document = {"type": "document", "source": {"type": "base64", "data": "QUJD"}}
    reply = [
        {"type": "server_tool_use", "id": "s", "name": "web_search", "input": {"query": "tide"}},
        {"type": "web_search_tool_result", "tool_use_id": "s", "content": found},
        {"type": "text", "text": "High tide is "},
        {"type": "text", "text": "at noon", "citations": cited},
        {"type": "text", "text": "."},
    ]
    asked = {"role": "user", "content": [document, {"type": "text", "text": "When?"}]}
    row = one({"messages": [asked, {"role": "assistant", "content": reply}]})
    assert texts(row) == ("When?", "High tide is at noon.")
    assert "QUJD" not in str(row.traces) and "Tides" in row.traces[0].calls[0]["result"]
    assert one({"prompt": "When?", "response": reply}).responses == row.responses


def test_the_responses_api_gives_its_final_answer():
    output = [{"type": "reasoning", "summary": []}, said("Looking.", phase="commentary"), said("Hello.")]
    for record in ({"object": "response", "output": output}, {"prompt": "Greet me.", "output": output}):
        assert one(record).responses == ("Hello.",)


@pytest.mark.parametrize(
    ("record", "problem"),
    [
        (batch_line("", "content_filter"), "filter"),
        (batch_line(None, "content_filter"), "filter"),
        (batch_line(None, "length"), "token limit"),
        (batch_line("<think>First,", "length"), "token limit"),
        ({"response": "", "finish_reason": "length"}, "token limit"),
        ({"type": "message", "role": "assistant", "content": [], "stop_reason": "max_tokens"}, "token limit"),
        ({"object": "response", "output": [], "incomplete_details": {"reason": "max_output_tokens"}}, "token limit"),
        ({"response": {"candidates": [{"finishReason": "SAFETY"}]}}, "filter"),
        ({"response": {"promptFeedback": {"blockReason": "OTHER"}}}, "filter"),
        ({"response": [{"generated_text": "Hello."}]}, "COLUMN.0.generated_text"),
        ({"response": {"output": "Hello.", "cached": True}}, "response.*COLUMN.output"),
        ({"messages": [ASK, {"role": "assistant", "content": [{"type": "hologram"}]}]}, "hologram.*not understood"),
    ],
)
def test_what_holds_no_answer_is_an_error_row(record, problem):
    assert re.search(problem, one(record).problem)


def test_a_cut_answer_is_flagged_and_an_answer_in_json_is_kept():
    assert one(batch_line("Hel", "length")).notes == ("The response was cut at its token limit.",)
    assert one(batch_line("Hello.", "stop")).notes == ()
    assert one({"response": {"name": "Ada", "text": "Hi"}}).responses == ('{"name": "Ada", "text": "Hi"}',)


@pytest.mark.parametrize(
    "asked",
    [
        {"custom_id": "a", "params": {"system": [{"type": "text", "text": "Be brief."}], "messages": [ASK]}},
        {"custom_id": "a", "url": "/v1/responses", "body": {"instructions": "Be brief.", "input": "Greet me."}},
    ],
)
def test_a_request_keeps_its_system_prompt(asked):
    row = one(batch_line("Hello.", "stop"), prompts=[asked])
    assert texts(row) == ("System: Be brief.\n\nUser: Greet me.", "Hello.")
    assert [step["role"] for step in row.traces[0].messages] == ["system", "user", "assistant"]


def test_a_system_column_is_a_prompt_unless_it_is_a_name():
    messages = [ASK, {"role": "assistant", "content": "Hello."}]
    for record in ({"messages": messages}, {"prompt": "Greet me.", "response": "Hello."}):
        assert one({**record, "system": "Be brief."}).prompt == "System: Be brief.\n\nUser: Greet me."
        assert one({**record, "system": "GPT-2 (tag)"}).prompt == "Greet me."


def test_alpaca_evals_zero_is_a_tie(tmp_path):
    sides = {"output_1": "x", "output_2": "y", "generator_1": "old", "generator_2": "new"}
    rows = [{"instruction": f"Q{at}", **sides, "preference": int(each)} for at, each in enumerate("2200112222")]
    assert "70" in cli("rank", write_rows(tmp_path / "a.jsonl", rows), "--column", "preference").output


def test_an_arrow_map_in_memory():
    variables = pyarrow.array([[("name", "Ada")]], pyarrow.map_(pyarrow.string(), pyarrow.string()))
    assert [row.vars for row in read_rows(pyarrow.table({"response": ["Hi"], "vars": variables}))] == [{"name": "Ada"}]


@pytest.mark.parametrize("has_positions", [True, False])
def test_an_error_cell_in_a_sheet_with_prefixes(tmp_path, has_positions):
    book, plain = pytest.importorskip("openpyxl").Workbook(), io.BytesIO()
    for row in (["prompt", "response"], ["q", "#NAME?"], ["q", "fine"]):
        book.active.append(row)
    book.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(tmp_path / "a.xlsx", "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if "worksheets/" in name:
                content = re.sub(rb"<(/?)(?=\w)", rb"<\1x:", content).replace(b"xmlns=", b"xmlns:x=")
                content = content if has_positions else re.sub(rb' r="\w+"', b"", content)
            target.writestr(name, content)
    broken, fine = read_rows(tmp_path / "a.xlsx")
    assert "a cell in error" in broken.problem and fine.responses == ("fine",)


@pytest.mark.parametrize("text", ["x;=2+2", "x;'=2", 'x;"=2', "x\t@a", "x\n=2", "x; +1;-2"])
def test_no_formula_wherever_a_spreadsheet_splits(tmp_path, text):
    written = [{"id": text, "status": "ok", "why": [text]}]
    with open_results(tmp_path / "r.csv") as writer:
        writer.write(written[0])
    assert list(read_results(tmp_path / "r.csv")) == written
    lines = (tmp_path / "r.csv").read_text("utf-8-sig").splitlines()
    cells = [cell for mark in ",;\t" for row in csv.reader(lines, delimiter=mark) for cell in row]
    assert not [cell for cell in cells if cell.lstrip(' "')[:1] in tuple("=+-@")]


def test_the_order_of_rows_does_not_choose_the_label():
    records = [{"response": "x", "score": 0.2}, {"response": "y", "score": 0.4, "rating": 5}]
    assert [LabelledSet.read(read_rows(each)).source for each in (records, records[::-1])] == ["rating", "rating"]


@pytest.mark.parametrize(
    "answer",
    [
        {
            "candidates": [
                {"content": {"role": "model", "parts": [{"text": "Hm", "thought": True}, {"text": "Hello."}]}}
            ]
        },
        {"output": {"message": {"role": "assistant", "content": [{"text": "Hello."}]}}, "stopReason": "end_turn"},
        {"model": "m", "message": {"role": "assistant", "content": "Hello."}, "done": True},
        batch_line("Hello.", "stop")["response"]["body"],
    ],
)
def test_any_providers_saved_answer_gives_its_text(answer):
    for record in ({"response": answer}, answer):
        assert texts(one({"prompt": "Greet me.", **record})) == ("Greet me.", "Hello.")


def test_a_gemini_request_keeps_its_system_prompt():
    request = {
        "systemInstruction": {"parts": [{"text": "Be brief."}]},
        "contents": [{"role": "user", "parts": [{"text": "Hi"}]}],
    }
    assert one({"request": request, "response": "Hello."}).prompt == "System: Be brief.\n\nUser: Hi"
