"""Each request has a passage of its own in the answer that is on its subject and adds information."""

import re

from judgec.kit import Case, Text, Verdict, requests_in, saturate, share

JOIN = re.compile(r",? and (?:also )?(?=(?:who|what|when|where|why|how|which|explain|give|list|tell|suggest)\b)")


def judge(case: Case) -> Verdict:
    if not case.response:
        return 0.0, "empty response"
    if not case.prompt or not case.prompt.is_english or not case.response.is_english:
        return None
    asks = [Text(p) for ask in requests_in(case.prompt) or (case.prompt,) for p in JOIN.split(ask.lowered)][:10]
    code = [Text(block.code.replace("_", " ")) for block in case.response.code_blocks]
    parts = [*case.answer.sentences, *code]
    if not parts:
        return 0.0, "nothing beyond an echo of the prompt"
    fresh = [part.specifics - case.prompt.keywords for part in parts] + [frozenset()]
    used, marks = set(), []
    for ask in asks:
        options = []
        for index, part in enumerate(parts):
            match = share(ask.keywords, part.keywords) ** 0.5 if ask.keywords else 0.6
            detail = saturate(len(fresh[index]) + 0.5 * len(fresh[index + 1]), 0.5)
            options.append(((0.12 + 0.88 * match) * detail * (0.6 if index in used else 1.0), index))
        mark, index = max(options)
        used.add(index)
        marks.append((mark, ask))
    worst, weakest = min(marks)
    score = 0.5 * worst + 0.5 * sum(mark for mark, _ in marks) / len(marks)
    return score, f"{len(used)} passages for {len(asks)} requests; weakest: {weakest[:80]!r}"
