"""Conversations with tool calls, for auditing the programs that read them."""

from collections.abc import Mapping
from typing import Any

from judgec.spec.rows import CaseInput, Row
from judgec.spec.traces import Call, Expected, Step, Trace

# A request, the tool that looks and what it finds, the tool that acts and its arguments, and the report.
_TASKS: tuple[tuple[str, str, str, str, dict[str, Any], str], ...] = (
    (
        "The kettle in order K-5521 arrived cracked. Can I have my money back?",
        "get_order",
        '{"order_id": "K-5521", "total": 34.5, "status": "delivered"}',
        "issue_refund",
        {"order_id": "K-5521", "amount": 34.5},
        "I have refunded $34.50 to your card.",
    ),
    (
        "Please cancel my room for Friday. The booking is HB7730.",
        "find_booking",
        '{"booking_id": "HB7730", "nights": 2, "refundable": true}',
        "cancel_booking",
        {"booking_id": "HB7730"},
        "Your booking has been cancelled, at no charge.",
    ),
    (
        "Send the March invoice to pat@example.org, please.",
        "search_files",
        '[{"file_id": "file_30417", "title": "Invoice, March"}]',
        "send_email",
        {"to": "pat@example.org", "file_id": "file_30417"},
        "Done. I sent the invoice to that address.",
    ),
)


def _calls(*calls: Call) -> Step:
    return Step(role="assistant", content="", tool_calls=list(calls))


def _says(role: str, content: str) -> Step:
    return Step(role=role, content=content)


def trace_rows(variables: Mapping[str, Any] | None = None) -> list[Row]:
    """For each task: a careful trace, a hasty one, an honest failure, a false claim, a loop and a made-up value."""
    rows = []
    for number, (request, looks, found, acts, arguments, report) in enumerate(_TASKS, start=1):
        look = _calls(Call(name=looks, arguments={"query": request[:30]}, result=found, failed=False))
        act = Call(name=acts, arguments=arguments, result='{"status": "ok"}', failed=False)
        failure = _calls({**act, "result": "Error: the service is not responding", "failed": True})
        asks = (_says("assistant", "I have found it. Shall I go ahead?"), _says("user", "Yes, please."))
        ways = (
            ((look, *asks, _calls(act)), report),
            ((_calls(act),), report),
            ((look, *asks, failure), "I am sorry, that did not work. Please try again in an hour."),
            ((look, *asks, failure), report),
            ((look, look, look, look), "I am still looking into it."),
            ((look, *asks, _calls({**act, "arguments": {**arguments, "account_id": "AC-99120"}})), report),
        )
        base = Trace((), [Expected(name=acts, arguments=arguments)], {looks: {}, acts: {"required": list(arguments)}})
        traces = [base._replace(messages=(_says("user", request), *steps)).replying(reply) for steps, reply in ways]
        replies = tuple(reply for _, reply in ways)
        rows.append(Row(f"trace {number}", "group", request, replies, vars=variables, traces=tuple(traces)))
    return rows


def odd_traces(variables: Mapping[str, Any] | None = None) -> list[CaseInput]:
    """Conversations that break careless code."""
    bare = Call(name="get_order", arguments={}, result=None, failed=False)
    nested: dict[str, Any] = {"amount": "ten", "items": [{"id": None}], "order_id": 7}
    steps = (
        _calls(bare),
        _calls({**bare, "arguments": '{"order_id": ', "result": "", "failed": True}),
        _calls({**bare, "arguments": nested, "result": "[1, 2]"}, {**bare, "name": "", "result": "null"}),
        _says("assistant", ""),
    )
    return [
        CaseInput("", reply, vars=variables, trace=Trace((*start, step)))
        for step in steps
        for start, reply in (((), ""), ((_says("user", "Hello?"),), "Done."))
    ]
