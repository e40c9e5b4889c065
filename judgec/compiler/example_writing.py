"""Having a model write each criterion's passing and failing examples, before any program exists."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from judgec.compiler.draft import Draft
from judgec.compiler.prompts import examples_request
from judgec.data import read_rows
from judgec.judging.examples import example_faults, verdicts
from judgec.llm import Model, extract_json
from judgec.llm.steps import Call, Steps, ask
from judgec.runtime.sandbox import Program, Sandbox
from judgec.spec.rows import CaseInput
from judgec.spec.rubric import Example

FEWEST_PAIRS = 3
_MOST_PAIRS = 20
_REMINDER = (
    f"Reply with JSON only: at least {FEWEST_PAIRS} pairs, with a different `good` and `bad` text in every pair."
)


def with_examples(model: Model, description: str, draft: Draft, real: Sequence[CaseInput]) -> Steps[Draft]:
    """The draft with more examples. One that needs programs and gets too few examples to test them is given up."""
    request = examples_request(description, draft.criterion, real)
    if draft.programs:
        # These only document a program that is known to be right, so they are not worth a second call.
        (reply,) = yield [Call(model, request)]
        return replace(draft, examples=(*draft.examples, *_agreed_with(draft, _examples_in(reply.text) or [])))
    answer = yield from ask(model, request, _examples_in, _REMINDER)
    draft = replace(draft, examples=(*draft.examples, *(answer.value or ())))
    if _can_test(draft.examples):
        return draft
    return draft.given_up(
        f"the model gave no examples to test programs with ({answer.problem}); "
        f"write {FEWEST_PAIRS} good and {FEWEST_PAIRS} bad ones under the criterion"
    )


def _can_test(examples: Sequence[Example]) -> bool:
    good = sum(example.good for example in examples)
    return min(good, len(examples) - good) >= FEWEST_PAIRS


def _examples_in(reply: str) -> list[Example] | None:
    found = extract_json(reply)
    items = found.get("examples") if isinstance(found, dict) else found
    pairs = {}
    for item in items[:_MOST_PAIRS] if isinstance(items, list) else ():
        if isinstance(item, dict) and (pair := _pair(item)):
            pairs[repr([each.case.trace or each.case.response for each in pair])] = pair
    return [example for pair in pairs.values() for example in pair] if len(pairs) >= FEWEST_PAIRS else None


def _pair(item: dict[str, Any]) -> tuple[Example, Example] | None:
    good, bad = item.get("good"), item.get("bad")
    prompt, reference, context = (item.get(field) or "" for field in ("prompt", "reference", "context"))
    variables = item.get("vars") or None
    are_texts = all(isinstance(text, str) for text in (prompt, reference, context))
    if not are_texts or good == bad or not isinstance(variables, dict | None):
        return None
    case = CaseInput(prompt, "", reference, context, variables)
    passing, failing = _answered(case, good), _answered(case, bad)
    return (Example(passing, True), Example(failing, False)) if passing and failing else None


def _answered(case: CaseInput, reply: Any) -> CaseInput | None:
    """`reply` is a text, or the messages that follow the prompt."""
    if not isinstance(reply, list) or not reply:
        return case._replace(response=reply) if isinstance(reply, str) else None
    is_whole = isinstance(reply[0], dict) and reply[0].get("role") in ("user", "system")
    messages = reply if is_whole else [{"role": "user", "content": case.prompt}, *reply]
    (row,) = read_rows([{"messages": messages}], turns="all")
    trace = row.traces[0] if row.traces else None
    return trace and case._replace(response=row.responses[0], trace=trace._replace(every_turn=False))


def _agreed_with(draft: Draft, examples: list[Example]) -> list[Example]:
    """The grammar counts better than a model does, so where they differ the example goes."""
    with Sandbox([Program("program.py", draft.programs[0].source)]) as sandbox:
        results = verdicts(examples, sandbox.run([example.case for example in examples]), 0)
    return [result.example for result in results if not example_faults("exact", [result])]
