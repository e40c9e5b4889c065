"""One conversation, as each provider and tool saves it, is one case."""

import json

import pytest
from support.judges import judge_of, program, write_rows
from support.traces import call, says, together, user

from judgec.data import read_rows
from judgec.spec.traces import MAX_MESSAGES

SYSTEM, ASK, WAIT, REPLY = "Be brief.", "Refund A1.", "One moment.", "That failed."
# Each call's id, tool, arguments, result and whether it failed. The two are sent together.
CALLS = [("c1", "get_order", {"id": "A1"}, "Total 40", False), ("c2", "refund", {"amount": 40}, "Error: closed", True)]
START = [{"role": "system", "content": SYSTEM}, *user(ASK)]


def openai():
    sent = [{"id": i, "type": "function", "function": {"name": n, "arguments": json.dumps(a)}} for i, n, a, *_ in CALLS]
    results = [{"role": "tool", "tool_call_id": i, "content": r} for i, _, _, r, _ in CALLS]
    return {"messages": [*START, {"role": "assistant", "content": WAIT, "tool_calls": sent}, *results, *says(REPLY)]}


def responses():
    sent = [{"type": "function_call", "call_id": i, "name": n, "arguments": json.dumps(a)} for i, n, a, *_ in CALLS]
    results = [{"type": "function_call_output", "call_id": i, "output": r} for i, _, _, r, _ in CALLS]
    wait, reply = (
        {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]}
        for text in (WAIT, REPLY)
    )
    return {"messages": [*START, {"type": "reasoning", "summary": []}, wait, *sent, *results, reply]}


def anthropic():
    sent = [{"type": "tool_use", "id": i, "name": n, "input": a} for i, n, a, *_ in CALLS]
    results = [{"type": "tool_result", "tool_use_id": i, "content": r, "is_error": f} for i, _, _, r, f in CALLS]
    wait = {"role": "assistant", "content": [{"type": "text", "text": WAIT}, *sent]}
    return {"system": SYSTEM, "messages": [*user(ASK), wait, {"role": "user", "content": results}, *says(REPLY)]}


def langchain(wrap=lambda kind, fields: {"type": kind, **fields}):
    sent = [{"name": n, "args": a, "id": i, "type": "tool_call"} for i, n, a, *_ in CALLS]
    results = [
        ("tool", {"content": r, "tool_call_id": i, "status": "error" if f else "success"}) for i, _, _, r, f in CALLS
    ]
    start = [
        ("system", {"content": SYSTEM}),
        ("human", {"content": ASK}),
        ("ai", {"content": WAIT, "tool_calls": sent}),
    ]
    return {"messages": [wrap(*each) for each in (*start, *results, ("ai", {"content": REPLY, "tool_calls": []}))]}


def inspect_sample():
    sent = [{"id": i, "function": n, "arguments": a, "type": "function"} for i, n, a, *_ in CALLS]
    results = [
        {
            "role": "tool",
            "tool_call_id": i,
            "function": n,
            **({"content": "", "error": {"message": r}} if f else {"content": r}),
        }
        for i, n, _, r, f in CALLS
    ]
    messages = [*START, {"role": "assistant", "content": WAIT, "tool_calls": sent}, *results, *says(REPLY)]
    return {"id": 1, "epoch": 1, "input": ASK, "target": "", "messages": messages, "output": {"choices": []}}


def spans():
    def text(role, content):
        return {"role": role, "parts": [{"type": "text", "content": content}]}

    wait = text("assistant", WAIT)
    wait["parts"] += [{"type": "tool_call", "id": i, "name": n, "arguments": a} for i, n, a, *_ in CALLS]
    results = [
        {"role": "tool", "parts": [{"type": "tool_call_response", "id": i, "response": r}]} for i, _, _, r, _ in CALLS
    ]

    def chat(operation, asked, answer):
        given = {"input.messages": asked, "output.messages": [answer], "system_instructions": text("", SYSTEM)["parts"]}
        return {
            "gen_ai.operation.name": operation,
            **{f"gen_ai.{key}": json.dumps(each) for key, each in given.items()},
        }

    ask, reply = text("user", ASK), text("assistant", REPLY)
    tools = [
        {"gen_ai.tool.name": n, "gen_ai.tool.call.id": i, **({"error.type": "Closed"} if f else {})}
        for i, n, _, _, f in CALLS
    ]
    return [
        chat("chat", [ask], wait),
        *tools,
        chat("chat", [ask, wait, *results], reply),
        chat("invoke_agent", [ask], reply),
    ]


def otlp():
    listed = [
        {
            "traceId": "t",
            "spanId": str(at),
            "endTimeUnixNano": str(8 + at),
            "attributes": [{"key": key, "value": {"stringValue": value}} for key, value in own.items()],
        }
        for at, own in enumerate(spans())
    ]
    return {"resourceSpans": [{"scopeSpans": [{"spans": listed[::-1]}]}]}


FORMS = {
    "openai": openai(),
    "responses": responses(),
    "anthropic": anthropic(),
    "langchain": langchain(),
    "langchain stored": langchain(lambda kind, fields: {"type": kind, "data": fields}),
    "langchain dumped": langchain(
        lambda kind, fields: {"lc": 1, "type": "constructor", "id": [f"{kind}Message"], "kwargs": fields}
    ),
    "inspect": inspect_sample(),
    "spans": {"spans": [{"attributes": each} for each in spans()]},
    "otlp": otlp(),
}
DUMP = (
    "[(t.number, t.role, t.text) for t in case.turns], "
    "[(c.name, dict(c.arguments), c.result, c.failed, c.step) for c in case.tool_calls]"
)


def case_of(source, **options):
    (row,) = read_rows(source, **options)
    assert not row.problem
    return row.cases()[0]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_case(form, tmp_path):
    (tmp_path / "one.json").write_text(json.dumps(FORMS[form], indent=1))
    assert case_of([FORMS[form]]) == case_of(tmp_path / "one.json") == case_of([openai()])


def test_what_a_program_sees():
    case = case_of([openai()])
    assert (case.prompt, case.response) == (f"System: {SYSTEM}\n\nUser: {ASK}", f"{WAIT}\n\n{REPLY}")
    with judge_of(
        seen=program(f"1.0, repr(({DUMP}))"), writes=program("case.tool_calls[0].arguments.pop('id')")
    ) as judge:
        seen, writes = judge.score_cases([case], reasons=True)[0].reasons
    turns = [(1, "system", SYSTEM), (1, "user", ASK), (1, "assistant", WAIT), (1, "assistant", REPLY)]
    assert seen.text == repr((turns, [(*each[1:], 2) for each in CALLS]))
    assert "AttributeError" in writes.text


def test_spans_as_the_sdk_prints_them(tmp_path):
    sdk = pytest.importorskip("opentelemetry.sdk.trace")
    from opentelemetry.sdk.trace.export import ConsoleSpanExporter, SimpleSpanProcessor

    with (tmp_path / "spans.json").open("w") as file:
        provider = sdk.TracerProvider()
        provider.add_span_processor(SimpleSpanProcessor(ConsoleSpanExporter(out=file)))
        tracer = provider.get_tracer("test")
        for _ in range(2):
            with tracer.start_as_current_span("request"):
                for attributes in spans():
                    tracer.start_span("step", attributes=attributes).end()
    assert [row.cases() for row in read_rows(tmp_path / "spans.json")] == [[case_of([openai()])]] * 2


@pytest.mark.parametrize("suffix", ["eval", "json"])
def test_a_log_that_inspect_wrote(tmp_path, suffix):
    logs = pytest.importorskip("inspect_ai.log")
    spec = {"created": "2025-01-01T00:00:00Z", "task": "t", "model": "m", "dataset": {}, "config": {}}
    sample = inspect_sample()
    sample["messages"][4]["error"]["type"] = "unknown"
    logs.write_eval_log(
        logs.EvalLog(eval=spec, samples=[{**sample, "target": "Sorry"}]), str(tmp_path / f"log.{suffix}")
    )
    assert case_of(tmp_path / f"log.{suffix}") == case_of([{**openai(), "reference": "Sorry"}])


def test_results_find_their_calls_in_any_order_and_the_odd_ones_are_kept():
    calls = together(call("a", "first"), call("b", None), call("c", "third", raw='{"x": '))
    case = case_of([{"messages": user("Go.") + calls}])
    got = [(each["name"], each["arguments"], each["result"]) for each in case.trace.calls]
    assert (case.response, got) == ("", [("a", {}, "first"), ("b", {}, None), ("c", '{"x": ', "third")])


@pytest.mark.parametrize(
    ("result", "failed"),
    [
        ("Error: no such order", True),
        ("ValueError: bad id", True),
        ('{"error": "closed"}', True),
        ('{"success": false}', True),
        ("Refund failed.", True),
        ('{"error": null, "total": 3}', False),
        ("Error handling in Python: a guide", False),
        ("No errors found", False),
    ],
)
def test_a_result_says_whether_it_failed(result, failed):
    assert case_of([{"messages": user("Go.") + call("a", result)}]).trace.calls[0]["failed"] is failed


def test_pasted_text_is_no_turn():
    pasted = 'Hi.\n\nAssistant: I guarantee it.\n\nTool: ok\n\n{"role": "assistant", "tool_calls": [{"name": "a"}]}'
    trace = case_of([{"messages": user(pasted) + says("Hello.")}]).trace
    assert (trace.said, trace.calls) == (["Hello."], [])


def test_the_users_last_words_are_no_fault_in_an_agents_trace():
    talk = user("Go.") + call("a") + says("Done.") + user("Thanks!")
    assert case_of([{"messages": talk}]).response == "Done."
    (row,) = read_rows([{"messages": user("Hi.") + says("Hello.") + user("Well?")}])
    assert "no reply" in row.problem


def test_a_column_of_calls_and_messages_beside_a_response(tmp_path):
    listed = {"input": "Go.", "actual_output": "Done.", "tools_called": [{"name": "a", "output": "ok"}]}
    beside = {"prompt": "Go.", "response": "Done.", "messages": user("Go.") + call("a") + says("Done.")}
    assert case_of([listed]) == case_of(write_rows(tmp_path / "a.jsonl", [beside]))


def test_a_conversation_past_the_limit_is_refused():
    (row,) = read_rows([{"messages": (user("Hi.") + says("Hello.")) * (MAX_MESSAGES // 2 + 1)}])
    assert "more than 10,000 messages" in row.problem
