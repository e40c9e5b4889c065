"""The reasoning that promptfoo's providers put before a model's answer."""

import re

from judgec.data.values import BadRow

_SIGNED = re.compile(r"(?s)(?:(?:Redacted Thinking: \S*|Thinking: .*?\nSignature: \S*)(?:\n\n|\Z))+")


def without_thinking(output: str) -> str:
    if not output.startswith(("Thinking: ", "Redacted Thinking: ")):
        return output
    if signed := _SIGNED.match(output):
        return output[signed.end() :]
    _, *paragraphs = output.split("\n\n")
    if len(paragraphs) > 1:
        raise BadRow(
            "The output starts with the model's reasoning, and nothing marks where its answer begins.",
            "Set `showThinking: false` in the provider's config.",
        )
    return "".join(paragraphs)
