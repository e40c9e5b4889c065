"""A promptfoo Python assertion. promptfoo starts a process for each row, so this module imports little."""

import json
from collections.abc import Iterator
from typing import Any

from judgec.integrations.hosting import as_judge, asserted, checked_mapping, make_case, score_case, scored_criteria
from judgec.spec.errors import JudgecError


def get_assert(output: Any, context: dict[str, Any]) -> dict[str, Any]:
    """The assertion's `config` gives `judge`, and optionally `threshold`, `allow_unchecked`, `allow_unscored`
    and `mapping`.

    promptfoo has no way to skip a row, so an abstention or an error fails, with that as its reason.
    """
    config, variables = context.get("config") or {}, context.get("vars") or {}
    if "judge" not in config:
        raise JudgecError("The assertion names no judge.", "Add `config: {judge: FOLDER_OR_NAME}` to it.")
    own = [each for each in _assertions((context.get("test") or {}).get("assert")) if each.get("config") == config]
    # promptfoo applies an assertion's own threshold only to turn a pass into a failure.
    thresholds: list[Any] = [config["threshold"]] if "threshold" in config else [each.get("threshold") for each in own]
    threshold = None if not thresholds or None in thresholds else min(map(float, thresholds))
    allowed = {name: config.get(name) is True for name in ("allow_unchecked", "allow_unscored")}
    mapping = checked_mapping(config.get("mapping"))
    case = make_case(
        variables, mapping, prompt=_prompt(context.get("prompt")), response=_answer(output, context), vars=variables
    )
    with as_judge(config["judge"]) as judge:
        result = score_case(judge, case)
    passes, reason = asserted(judge, result, threshold, **allowed)
    is_sure = passes or result.broken or (result.score is not None and not result.unscored) or result.passed is False
    if not is_sure and any(each.get("type") == "not-python" for each in own):
        # promptfoo would invert a failure into a pass, but it never inverts an error.
        raise JudgecError(reason)
    score = result.score if allowed["allow_unscored"] else result.assured
    return {"pass": passes, "score": score or 0.0, "reason": reason, "named_scores": scored_criteria(result)}


def _assertions(listed: Any) -> Iterator[dict[str, Any]]:
    for each in listed or ():
        yield from _assertions(each.get("assert")) if each.get("type") == "assert-set" else [each]


def _answer(output: Any, context: dict[str, Any]) -> Any:
    """Providers put a model's reasoning before its answer, unless they are told not to."""
    provider = context.get("provider")
    is_hidden = isinstance(provider, dict) and (provider.get("config") or {}).get("showThinking") is False
    if is_hidden or not isinstance(output, str) or "Thinking: " not in output:
        return output
    from judgec.data.thinking import without_thinking

    return without_thinking(output)


def _prompt(rendered: Any) -> Any:
    """A chat prompt arrives as the JSON text of its messages."""
    if isinstance(rendered, str) and rendered.lstrip().startswith("["):
        from judgec.data.messages import as_messages

        try:
            messages = json.loads(rendered)
        except (ValueError, RecursionError):
            return rendered
        return messages if as_messages(messages) else rendered
    return rendered
