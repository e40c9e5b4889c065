"""The speaker's own words have a spoken register: personal, everyday, and not laid out as a document."""

import re

from judgec.kit import Case, Phrases, Verdict, ramp, saturate, share

PERSONAL = frozenset("i me my mine we us our you your yours".split())
CONTRACTED = ("n't", "'m", "'re", "'ve", "'ll", "'d", "it's", "that's", "let's", "there's")
LABEL = re.compile(r"^\w{1,12}:\s", re.MULTILINE)
STIFF = Phrases(
    "furthermore", "moreover", "additionally", "therefore", "thus", "hence", "consequently",
    "in conclusion", "in summary", "it is important", "it should be noted", "with regard to",
    "prior to", "pursuant", "utilize", "as an ai", "language model", "assist you",
)


def judge(case: Case) -> Verdict:
    text = case.response
    if not text.words:
        return 0.0, "empty response"
    if not text.is_english:
        return None
    own = [s for s in case.answer.sentences if s.lowered not in case.prompt.lowered]
    words = [w for s in own for w in s.words]
    if not words:
        return 0.0, "says nothing of its own"
    spoken = sorted({w for w in words if w in PERSONAL or w.endswith(CONTRACTED)})
    heavy = [w for w in words if len(w) >= 10 and w not in text.names]
    stiff = STIFF.found(text)
    layout = len(text.headings) + len(text.bullets) + len(text.bold) + len(text.citations)
    layout += 3 * (text.table_count + len(text.code_blocks)) + len(LABEL.findall(text))
    score = (0.4 + 0.6 * saturate(len(spoken), 1)) * ramp(len(heavy) / len(words), 0.4, 0.03)
    score *= 1 - saturate(len(stiff) + layout, 1.5)
    score *= (1 - text.repetition) * ramp(text.word_count, 250, 40) ** 0.5
    score *= 0.3 + 0.7 * saturate(len({k for s in own for k in s.specifics}), 1.5)
    score *= 1 - share(text.ngrams(4), case.prompt.ngrams(4))
    return score, f"spoken forms: {spoken[:5]}; stiff: {(list(stiff) + heavy)[:5]}; {layout} layout marks"
