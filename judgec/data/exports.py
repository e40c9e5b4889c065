"""Exports that bury their text: each is flattened to ordinary columns before its shape is looked for."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from judgec.data import eval_logs, spans
from judgec.data.text import as_text, completion_replies, is_completion
from judgec.data.values import BadRow, follow, structured

Record: TypeAlias = dict[str, Any]
_OF_OPENAI = {"choices", "object"}


class Export(NamedTuple):
    title: str
    matches: Callable[[Record], bool]
    flatten: Callable[[Record], Record]


def _batch_output(record: Record) -> Record:
    body, status = follow(record, "response.body"), follow(record, "response.status_code")
    if record.get("error") or status not in (200, None) or not isinstance(body, dict):
        reason = follow(record, "error.message") or follow(body, "error.message") or f"status {status}"
        raise BadRow(f"The request failed ({str(reason)[:200]}).", "Send it again.")
    return {**_completion(body), "id": record.get("custom_id")}


def _completion(body: Record) -> Record:
    replies = completion_replies(body)
    flat = {"id": body.get("id"), "model": body.get("model"), **({"tools": body["tools"]} if body.get("tools") else {})}
    flat |= {key: body[key] for key in ("prompt", "reference", "context") if isinstance(body.get(key), str)}
    return {**flat, "response": replies[0]} if len(replies) == 1 else {**flat, "responses": replies}


def _anthropic_batch(record: Record) -> Record:
    result = record["result"]
    if result["type"] != "succeeded":
        raise BadRow(f"The request did not succeed ({str(result['type'])[:200]}).", "Send it again.")
    return {"id": record["custom_id"], "model": result["message"].get("model"), "response": [result["message"]]}


def _preference_tuning(record: Record) -> Record:
    sides = {"chosen": record["preferred_output"], "rejected": record["non_preferred_output"]}
    return {"prompt": record["input"]["messages"], **sides}


def _batch_request(record: Record) -> Record:
    body = record.get("body") or record["params"]
    asked = body.get("messages") or body.get("input") or body["prompt"]
    system = body.get("system") or body.get("instructions")
    return {"id": record["custom_id"], "system_prompt": system, "prompt": asked, "tools": body.get("tools")}


def _anthropic_message(record: Record) -> Record:
    return {"id": record.get("id"), "model": record.get("model"), "response": [record]}


def _mt_bench_answer(record: Record) -> Record:
    turns = record["choices"][0]["turns"]
    if "$ERROR$" in turns:
        raise BadRow("The model call failed ($ERROR$).", "Generate the answer again.")
    return {**record, "response": as_text(turns)}


def _label_studio(record: Record) -> Record:
    """People's annotations count; cancelled ones and a model's predictions do not."""
    answers: dict[str, list[Any]] = {}
    sides = []
    for annotation in record["annotations"]:
        for result in [] if annotation.get("was_cancelled") else annotation.get("result") or []:
            value = result.get("value") or {}
            answer = next((value[key] for key in ("selected", "choices", "rating", "number") if key in value), None)
            answer = answer[0] if isinstance(answer, list) and len(answer) == 1 else answer
            if answer is not None:
                answers.setdefault(result["from_name"], []).append(answer)
                sides += [answer] if "selected" in value else []
    pooled = {name: _pool(votes) for name, votes in answers.items()}
    return {"id": record.get("id"), **record["data"], **pooled, **({"label": sides} if sides else {})}


def _argilla(record: Record) -> Record:
    """Submitted responses count; suggestions do not."""
    pooled = {
        question: _pool([vote["value"] for vote in votes if vote.get("status") in (None, "submitted")])
        for question, votes in (record["responses"] or {}).items()
    }
    return {"id": record.get("id"), **(record.get("metadata") or {}), **record["fields"], **pooled}


def _flat_argilla(record: Record) -> Record:
    """A question's votes are in `Q.responses`, beside their `Q.responses.status`."""
    pooled = {}
    for key in record:
        if key.endswith(".responses"):
            votes = _listed(record[key])
            states = _listed(record.get(f"{key}.status")) or ["submitted"] * len(votes)
            submitted = [vote for vote, state in zip(votes, states, strict=False) if state == "submitted"]
            pooled[key.removesuffix(".responses")] = _pool(submitted)
    return {**record, **pooled}


def _listed(value: Any) -> list[Any]:
    return list(structured(value) or ())


def _pool(votes: list[Any]) -> Any:
    """One vote is itself. Several stay a list: their mean could turn two labels into a third."""
    return votes[0] if len(votes) == 1 else votes or None


EXPORTS = (
    Export(
        "OpenAI batch output",
        lambda record: "custom_id" in record and bool(follow(record, "response.body") or record.get("error")),
        _batch_output,
    ),
    Export("OpenAI batch requests", lambda record: {"custom_id", "url", "body"} <= record.keys(), _batch_request),
    Export(
        "OpenAI completions", lambda record: is_completion(record) and bool(record.keys() & _OF_OPENAI), _completion
    ),
    Export("saved API answers", is_completion, _completion),
    Export("OpenAI preference tuning", lambda record: "non_preferred_output" in record, _preference_tuning),
    Export(
        "Anthropic batch output",
        lambda record: "custom_id" in record and follow(record, "result.type") is not None,
        _anthropic_batch,
    ),
    Export("Anthropic batch requests", lambda record: record.keys() == {"custom_id", "params"}, _batch_request),
    Export(
        "Anthropic messages",
        lambda record: (record.get("type"), record.get("role")) == ("message", "assistant"),
        _anthropic_message,
    ),
    Export("promptfoo results", eval_logs.is_promptfoo_result, eval_logs.promptfoo_result),
    Export("Inspect samples", eval_logs.is_inspect_sample, eval_logs.inspect_sample),
    Export(spans.SPANS, spans.has_spans, spans.conversation),
    Export("MT-Bench answers", lambda record: follow(record, "choices.0.turns") is not None, _mt_bench_answer),
    Export(
        "Label Studio", lambda record: isinstance(record.get("data"), dict) and "annotations" in record, _label_studio
    ),
    Export("Argilla", lambda record: isinstance(record.get("fields"), dict) and "responses" in record, _argilla),
    Export("Argilla", lambda record: any(key.endswith(".responses.users") for key in record), _flat_argilla),
)


def find_export(record: Record) -> Export | None:
    return next((export for export in EXPORTS if export.matches(record)), None)


def flatten(export: Export, record: Record) -> Record:
    try:
        return export.flatten(record)
    except (LookupError, TypeError, AttributeError, RecursionError):
        raise BadRow(f"The row is not laid out as {export.title}, as others are.", "Export it again.") from None
