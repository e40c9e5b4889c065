"""Candidates to chosen/rejected data, in the forms that TRL's trainers load."""

import re
import statistics
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from judgec.data.messages import Message
from judgec.data.text import prompt_messages
from judgec.judging.judge import Judge
from judgec.spec.results import Comparison, Ranking, Score
from judgec.spec.rows import Row

LABEL_FORMAT = 1
DEFAULT_CONFIDENCE = 0.6

Style = Literal["standard", "conversational"]
_Candidate = tuple[str, Score]
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass
class LabelReport:
    """What was kept and dropped, and how far the labels lean on length."""

    dropped: Counter[str] = field(default_factory=Counter)
    chosen_lengths: "array[int]" = field(default_factory=lambda: array("L"))
    rejected_lengths: "array[int]" = field(default_factory=lambda: array("L"))
    unchecked: set[str] = field(default_factory=set)
    first_error: str = ""
    # Among kept pairs that came with a label of a or b, how many agree with it.
    labelled: int = 0
    agreeing: int = 0

    @property
    def kept(self) -> int:
        return len(self.chosen_lengths)

    @property
    def chosen_longer(self) -> float:
        """The share of pairs whose chosen response has more characters; equal lengths count half."""
        pairs = zip(self.chosen_lengths, self.rejected_lengths, strict=True)
        return sum((chosen > rejected) + (chosen == rejected) / 2 for chosen, rejected in pairs) / self.kept

    @property
    def median_lengths(self) -> tuple[float, float]:
        return statistics.median(self.chosen_lengths), statistics.median(self.rejected_lengths)


def label_rows(
    judge: Judge,
    rows: Any,
    report: LabelReport,
    *,
    min_confidence: float = DEFAULT_CONFIDENCE,
    style: Style | None = None,
) -> Iterator[dict[str, Any]]:
    """The best response against the worst, for each pair, group, or set of single responses to one prompt.

    With no `style`, the output is conversational if the first prompt was a conversation.
    """
    for row, candidates in _contests(judge.run(rows), report):
        turns = prompt_messages(row)
        style = style or ("conversational" if turns else "standard")
        scored = [candidate for candidate in candidates if candidate[1].score is not None]
        if len(scored) < 2:
            statuses = {score.status for _, score in candidates}
            failed = row.problem or "error" in statuses
            report.dropped["failed" if failed else "abstained" if "abstain" in statuses else "had no rival"] += 1
            continue
        (chosen, best), (rejected, worst) = max(scored, key=_value), min(scored, key=_value)
        confidence = judge.combiner.compare(best, worst).p_a or 0.5
        if best.score == worst.score or confidence < min_confidence:
            report.dropped["tied" if best.score == worst.score else "were too close"] += 1
            continue
        report.chosen_lengths.append(len(chosen))
        report.rejected_lengths.append(len(rejected))
        report.unchecked.update(best.unchecked)
        if row.label in ("a", "b"):
            report.labelled += 1
            report.agreeing += chosen == row.responses["ab".index(row.label)]
        yield {
            **_texts(row.prompt, turns, chosen, rejected, style),
            "id": _writable(str(row.id)),
            "confidence": confidence,
            "score_chosen": best.score,
            "score_rejected": worst.score,
            **judge.stamp,
            "format": LABEL_FORMAT,
        }


def _contests(judged: Iterable[tuple[Row, Any]], report: LabelReport) -> Iterator[tuple[Row, list[_Candidate]]]:
    """Single responses to one prompt may lie anywhere in the input, so the two extremes of each wait for its end."""
    waiting: dict[tuple[str, ...], tuple[Row, list[_Candidate]]] = {}
    for row, result in judged:
        if result.errors and not report.first_error:
            report.first_error = f"row {row.id}: {result.errors[0]}"
        if row.problem:
            yield row, []
        elif isinstance(result, Comparison | Ranking):
            scores = result.results if isinstance(result, Ranking) else filter(None, (result.a, result.b))
            yield row, list(zip(row.responses, scores, strict=True))
        elif not row.prompt:
            yield row, [(row.responses[0], result)]
        else:
            _, rivals = waiting.setdefault((row.prompt, row.context, row.reference, repr(row.vars)), (row, []))
            rivals.append((row.responses[0], result))
            if len(rivals) > 2:
                scored = [rival for rival in rivals if rival[1].score is not None]
                rivals[:] = (
                    [max(scored, key=_value), min(scored, key=_value)] if len(scored) > 1 else scored or rivals[:1]
                )
    yield from waiting.values()


def _value(candidate: _Candidate) -> float:
    return candidate[1].score or 0.0


def _texts(prompt: str, turns: list[Message] | None, chosen: str, rejected: str, style: Style) -> dict[str, Any]:
    if style == "standard":
        return {"prompt": _writable(prompt), "chosen": _writable(chosen), "rejected": _writable(rejected)}
    parts = {
        "prompt": turns or [Message("user", prompt)],
        "chosen": [Message("assistant", chosen)],
        "rejected": [Message("assistant", rejected)],
    }
    return {
        key: [{"role": turn.role, "content": _writable(turn.text or "")} for turn in part]
        for key, part in parts.items()
    }


def _writable(text: str) -> str:
    """Arrow, and so `datasets`, refuses a whole file over half a surrogate pair."""
    return _LONE_SURROGATE.sub("\ufffd", text)
