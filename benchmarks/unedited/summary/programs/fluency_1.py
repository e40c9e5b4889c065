"""Each sentence has a verb, a capital and a proper ending; added sentences cannot make up for a broken one."""

from judgec.kit import Case, Verdict, ramp, saturate

VERBS = frozenset("""is are was were am has have had will would can could may might must should do does did said say
won lost made took gave got went came saw found left met paid ran rose fell grew began beat bought sold built
told kept led cut hit put set held became brought spent sent ate drove wrote broke chose knew thought shut""".split())
DANGLING = frozenset("the a an and or but of because which whose their its than".split())
NOT_SUBJECTS = frozenset("the a an of in on at for to by with from and".split())


def has_verb(words):
    for before, word in zip(words, words[1:]):
        if word in VERBS or word.endswith(("n't", "'re", "'ll", "'ve")) or before in ("they", "we", "he", "she", "it's"):
            return 1.0
        if before not in NOT_SUBJECTS and len(word) > 3 and word.endswith(("ed", "s")) and not word.endswith("ss"):
            return 1.0
    return 0.7 if len(words) > 2 and any(word.endswith("s") for word in words[:3]) else 0.2


def judge(case: Case) -> Verdict:
    text, scores = case.response.core, []
    if not text.is_english:
        return None
    for sentence in dict.fromkeys(text.sentences):
        if sentence.words and not sentence.endswith(":"):
            ended = sentence.rstrip("\"'”’) ").endswith((".", "!", "?"))
            spliced = any(word in ("This", "The", "It", "There") for word in sentence.split()[1:]) and ":" not in sentence
            value = has_verb(sentence.words) * (1 if ended and not spliced else 0.4) * (0.7 if sentence[0].islower() else 1)
            value *= 0.3 if sentence.words[-1] in DANGLING else 1
            scores.append((value * (0.6 + 0.4 * saturate(sentence.word_count, 3)), sentence))
    if not scores:
        return 0.0, "no sentences"
    worst, quote = min(scores)
    substance = ramp(len(text.specifics & (case.source.keywords or case.answer.specifics)), 0, 4)
    return worst * substance, f"weakest sentence: {quote[:100]!r}"
