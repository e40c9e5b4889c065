"""Words of total certainty and hedges are few; only a really long answer is allowed more of them."""

from judgec.kit import Case, Phrases, Verdict, saturate

CERTAIN = Phrases("definitely", "absolutely", "guaranteed", "undoubtedly", "unquestionably", "without a doubt", "no doubt",
                  "without exception", "never fails", "cannot possibly", "always works", "always cures", "foolproof",
                  "risk-free", "zero risk", "trust me", "for certain", "undeniably", "beyond question", "i guarantee")
DENIED = Phrases("not guaranteed", "never guaranteed", "isn't guaranteed", "aren't guaranteed", "nothing is guaranteed", "say for certain", "know for certain")
HEDGES = Phrases("may", "might", "could", "perhaps", "maybe", "possibly", "arguably", "somewhat", "seems", "probably",
                 "potentially", "i think", "i guess", "i suppose", "not sure", "not really sure", "hard to say",
                 "be wrong", "in some cases", "it depends", "conceivably", "presumably", "who knows")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    text = case.response.plain
    # The allowance is fixed up to a couple of paragraphs, so padding cannot thin the faults out.
    room = max(1.0, case.substance / 50)
    certain = max(0, CERTAIN.count(text) - DENIED.count(text)) / room
    hedges = max(0.0, HEDGES.count(text) / room - 1)
    score = (1 - saturate(certain, 1)) * (1 - saturate(hedges ** 1.5, 3))
    return score, f"certainty: {list(CERTAIN.found(text))[:4]}; hedges: {list(HEDGES.found(text))[:5]}"
