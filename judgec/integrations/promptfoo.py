"""A promptfoo Python assertion. promptfoo starts a process for each row, so this module imports little."""

import json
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
    threshold = None if config.get("threshold") is None else float(config["threshold"])
    allowed = {name: config.get(name) is True for name in ("allow_unchecked", "allow_unscored")}
    mapping = checked_mapping(config.get("mapping"))
    case = make_case(variables, mapping, prompt=_prompt(context.get("prompt")), response=output, vars=variables)
    with as_judge(config["judge"]) as judge:
        result = score_case(judge, case)
    passes, reason = asserted(judge, result, threshold, **allowed)
    score = result.score if allowed["allow_unscored"] else result.assured
    return {"pass": passes, "score": score or 0.0, "reason": reason, "named_scores": scored_criteria(result)}


def _prompt(rendered: Any) -> Any:
    """A chat prompt arrives as the JSON text of its messages."""
    if isinstance(rendered, str) and rendered.lstrip().startswith("["):
        from judgec.data.text import as_messages

        try:
            messages = json.loads(rendered)
        except (ValueError, RecursionError):
            return rendered
        return messages if as_messages(messages) else rendered
    return rendered
