"""The summary, less any pasted copy of the notes, draws on the decisions more than on the discussion."""

from judgec.kit import STOPWORDS, Case, Phrases, Text, Verdict, share, stem

WORDS = ("decided", "decision", "agreed", "approved", "voted", "chose", "resolved", "rejected",
         "selected", "adopted", "opted", "settled", "will")
DECIDED = Phrases(WORDS)
HEADERS = Phrases("decisions", "outcomes", "resolutions", "agreed")
CUES = frozenset(stem(w) for w in WORDS)


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    decided, discussed, in_section = set(), set(), False
    for line in case.prompt.lines:
        if line.word_count <= 3 and (line.rstrip("*").endswith(":") or line.startswith("#")):
            in_section = bool(HEADERS.count(line))
            continue
        for sentence in line.sentences:
            if in_section or DECIDED.count(sentence):
                decided |= sentence.specifics - CUES
            else:
                discussed |= sentence.specifics
    target = (decided - discussed) or decided or discussed
    if not target or not case.response.is_english:
        return None
    notes = {s.words for s in case.prompt.core.sentences}
    sentences = Text(case.response.replace(case.prompt.strip(), "\n")).core.sentences
    pasted = share(notes, {s.words for s in sentences}) > 0.75
    own = [s for s in sentences if not (pasted and s.words in notes)]
    said = {w for s in own if s.word_count < 6 or s.vocabulary & STOPWORDS for w in s.specifics}
    focus = share(said - CUES, decided or discussed)
    return share(target, said) * (0.7 + 0.3 * focus), f"decision terms left out: {sorted(target - said)[:8]}"
