"""A row's reference, which may be a list of answers of which any is right."""

from typing import Any

from judgec.data.text import as_text
from judgec.data.values import plain_value
from judgec.spec.rows import References

# Where verl, SQuAD, TriviaQA and their like keep the answers, when the reference is a mapping.
_ANSWER_KEYS = ("target", "targets", "answer", "answers", "ground_truth", "text", "value", "aliases")


def as_reference(value: Any) -> str:
    if isinstance(value, References):
        return value
    text = as_text(value)
    answers = [] if isinstance(value, str) else _answers(plain_value(value))
    return References.of(text, answers) if answers and answers != [text] else text


def _answers(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [] if "role" in value else [each for key in _ANSWER_KEYS for each in _answers(value.get(key))]
    if isinstance(value, list):
        return [each for item in value for each in ([as_text(item)] if _is_tuple(item) else _answers(item))]
    return [text] if (text := as_text(value)).strip() else []


def _is_tuple(item: Any) -> bool:
    return isinstance(item, list) and len(item) > 1 and all(isinstance(each, int | float) for each in item)
