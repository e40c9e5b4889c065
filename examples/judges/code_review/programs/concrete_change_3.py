"""The best suggestion has an action, a place in the diff and a replacement, with no hand-waving."""

from judgec.kit import Case, Phrases, Text, Verdict, saturate

ACTIONS = frozenset("add use replace rename remove delete drop move extract wrap pass return check validate close catch "
                    "raise split inline cache switch convert call set change keep store declare escape put open swap make".split())
LEADS = frozenset("please should could can you we i'd would let's so and then just maybe to".split())
GERUNDS = Phrases("consider", "suggest", "recommend", "how about", "what about")
HOW = Phrases("with", "to", "instead", "into", "as", "before", "after", "in", "rather than")
WAVING = Phrases("somehow", "something", "a bit", "better", "improve", "improving", "fix it", "clean up", "rethink", "whatever")


def rate(sentence: Text, diff: Text) -> float:
    words = sentence.words
    acts = any(w in ACTIONS and (i == 0 or words[i - 1] in LEADS) for i, w in enumerate(words))
    if not acts and not GERUNDS.count(sentence):
        return 0.0
    place = bool(sentence.specifics & diff.keywords)
    content = saturate(len(sentence.specifics - diff.keywords - ACTIONS), 1.5)
    return (0.2 + 0.2 * place + 0.15 * bool(HOW.count(sentence)) + 0.45 * content) * 0.45 ** len(WAVING.found(sentence))


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    rated = [(rate(s, case.prompt), str(s)) for s in case.answer.sentences]
    rated += [(0.7, b.code) for b in case.response.code_blocks
              if Text(b.code).vocabulary - case.prompt.vocabulary and Text(b.code).keywords & case.prompt.keywords]
    score, quote = max(rated, default=(0.0, ""))
    return score, f"best suggestion: {quote[:140]!r}" if score else "no suggestion"
