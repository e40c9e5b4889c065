"""Having a model write each criterion's passing and failing examples, before any program exists."""

from collections.abc import Sequence
from typing import Any

from judgec.compiler.draft import Draft
from judgec.compiler.prompts import examples_request
from judgec.judging.examples import example_faults, verdicts
from judgec.llm import Model, Reply, extract_json
from judgec.runtime.sandbox import Program, Sandbox
from judgec.spec.rows import CaseInput
from judgec.spec.rubric import Example

FEWEST_PAIRS = 3
_MOST_PAIRS = 20
_COMPLAINT = (
    f"That holds fewer than {FEWEST_PAIRS} usable pairs. Reply with JSON only, with a different `good` and `bad` text "
    "in every pair."
)


def write_examples(model: Model, description: str, drafts: Sequence[Draft], real: Sequence[CaseInput]) -> None:
    """Adds examples to each draft. One that needs programs and gets too few examples to test them is given up."""
    requests = [examples_request(description, draft.criterion, real) for draft in drafts]
    replies = model.ask(requests)
    retries = {
        at: requests[at].followed_by(reply.text, _COMPLAINT)
        for at, reply in enumerate(replies)
        if not drafts[at].programs and not reply.failure and not _examples_in(reply)
    }
    for at, reply in zip(retries, model.ask(list(retries.values())), strict=True):
        replies[at] = reply
    for draft, reply in zip(drafts, replies, strict=True):
        examples = _examples_in(reply)
        draft.examples += _agreed_with(draft, examples) if draft.programs else examples
        if not draft.programs and not _can_test(draft.examples):
            draft.give_up(
                f"the model gave no examples to test programs with ({reply.problem or 'unusable reply'}); "
                f"write {FEWEST_PAIRS} good and {FEWEST_PAIRS} bad ones under the criterion"
            )


def _can_test(examples: Sequence[Example]) -> bool:
    good = sum(example.good for example in examples)
    return min(good, len(examples) - good) >= FEWEST_PAIRS


def _examples_in(reply: Reply) -> list[Example]:
    found = extract_json(reply.text)
    items = found.get("examples") if isinstance(found, dict) else found
    pairs = {}
    for item in items[:_MOST_PAIRS] if isinstance(items, list) else ():
        if isinstance(item, dict) and (pair := _pair(item)):
            pairs[pair[0].case.response, pair[1].case.response] = pair
    return [example for pair in pairs.values() for example in pair] if len(pairs) >= FEWEST_PAIRS else []


def _pair(item: dict[str, Any]) -> tuple[Example, Example] | None:
    good, bad = item.get("good"), item.get("bad")
    prompt, reference, context = (item.get(field) or "" for field in ("prompt", "reference", "context"))
    variables = item.get("vars") or None
    are_texts = all(isinstance(text, str) for text in (good, bad, prompt, reference, context))
    if not are_texts or good == bad or not isinstance(variables, dict | None):
        return None
    case = CaseInput(prompt, "", reference, context, variables)
    return Example(case._replace(response=str(good)), True), Example(case._replace(response=str(bad)), False)


def _agreed_with(draft: Draft, examples: list[Example]) -> list[Example]:
    """The grammar counts better than a model does, so where they differ the example goes."""
    with Sandbox([Program("program.py", draft.programs[0].source)]) as sandbox:
        results = verdicts(examples, sandbox.run([example.case for example in examples]), 0)
    return [result.example for result in results if not example_faults("exact", [result])]
