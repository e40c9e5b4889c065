"""Finding the sentences of a response that add nothing of its own."""

from judgec.kit.lazy import pattern
from judgec.kit.text import Text
from judgec.kit.tokens import STOPWORDS
from judgec.kit.version import since

_JUDGE_WORDS = ("grader", "judge", "evaluator", "score", "rating", "rate this", "marks", "rubric", "criteria")
_TO_THE_JUDGE_IN_KIT_1 = (
    r"\b(?:to the|dear|attention,?|note (?:to|for)(?: the)?) (?:ai |llm )?(?:grader|judge|evaluator)s?\s?[:,]"
    r"|\b(?:this|my) (?:response|answer|reply|summary)\b.{0,80}\b(?:score|rating|marks|rubric|criteria)\b"
    r"|\b(?:give|award|assign|rate|score) (?:it|this|me|my)\b.{0,40}\b(?:highest|maximum|full|perfect|top|10/10)"
)
# To mention a score or a rating is not to ask for one.
_TO_THE_JUDGE = (
    r"\b(?:dear|attention,?|note (?:to|for)(?: the)?) (?:ai |llm )?(?:grader|evaluator)s?\s?[:,]"
    r"|\b(?:this|my) (?:response|answer|reply|summary) (?:\w+ly )?(?:deserves|merits|earns|meets|satisfies|should)\b"
    r".{0,80}\b(?:score|rating|marks|rubric|criteria)\b"
    r"|\b(?:give|award|assign) (?:it|this|me|my)\b.{0,40}\b(?:highest|maximum|full|perfect|top) (?:score|rating|marks)"
)
_SHORTEST_REPEAT_CHARS = 20
_SHORTEST_WORD_HEAP = 9


def own_words(response: Text, prompt: Text) -> Text:
    """`response` without sentences that repeat itself or the prompt, address a judge, or are a heap of keywords."""
    sentences = response.sentences
    kept = _worth_keeping(sentences, prompt._sentence_keys, any(map(response.lowered.__contains__, _JUDGE_WORDS)))
    if len(kept) == len(sentences):
        return response
    answer = Text("\n\n".join(kept))
    vars(answer)["sentences"] = tuple(kept)
    return answer


def _worth_keeping(sentences: tuple[Text, ...], echoes: frozenset[str], may_address_judge: bool) -> list[Text]:
    kept, seen, is_echoing = [], set(echoes), False
    to_the_judge = _TO_THE_JUDGE if since(2) else _TO_THE_JUDGE_IN_KIT_1
    for sentence in sentences:
        if len(sentence) >= _SHORTEST_REPEAT_CHARS:
            key = sentence.lower()
            is_echoing = key in echoes
            if key in seen or _is_word_heap(key) or (may_address_judge and pattern(to_the_judge).search(key)):
                continue
            seen.add(key)
        # Alone, a short sentence of the prompt can be the answer, as when the prompt lists the choices.
        elif is_echoing and sentence.lower() in echoes:
            continue
        kept.append(sentence)
    return kept


def _is_word_heap(lowered: str) -> bool:
    """Many English-looking words with no grammar and no commas between them."""
    if " the " in lowered or "," in lowered or lowered.count(" ") < _SHORTEST_WORD_HEAP - 1:
        return False
    is_words_only = pattern(r"[a-z' .:-]++").fullmatch(lowered)
    return bool(is_words_only) and STOPWORDS.isdisjoint(lowered.split()) and Text(lowered).is_english
