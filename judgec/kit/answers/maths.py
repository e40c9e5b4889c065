"""Checking a reply against a gold that is a number or other mathematics."""

from fractions import Fraction

from judgec.kit.answers.comparing import compare
from judgec.kit.answers.dates import without_dates
from judgec.kit.answers.finding import HEDGE, FinalAnswer, after_retractions
from judgec.kit.answers.notation import in_digits, plain
from judgec.kit.answers.values import Amount, Collection, Named, Value, read_value
from judgec.kit.lazy import pattern
from judgec.kit.text import Text
from judgec.kit.tokens import STOPWORDS

Finding = tuple[float | None, str]

_SYMBOLIC = r"\S*[\d\\=^+<>≤≥∪∈]\S*|[-*/≈(){}\[\]&]+|\(?-?[b-zB-HJ-Z][),]*"
_CONCLUDES = r"(?i)\b(?:so|thus|therefore|hence|in total|altogether|finally|that leaves|we get|answer|result)\b"
_LEADS_TO_VALUE = r"(?i)(?:\b(?:is|are|be|equals?|get|gives|of)|:) (?:(?:about|approximately|exactly|equal to) )?$"
_DENIED = r"(?i)(?:\bnot|n't|\bnever|\bthan|instead of|\bat (?:least|most)|\bneither|\bnor)(?: be| equal(?: to)?)? $"
_ASIDE = (
    r"\s\((?=[^()]*[a-z]{3})(?![^()]*\b(?:or|maybe|perhaps)\b)[^()]*\)|,? (?:because|since|which|as|where|when)\b.*"
)
_ASKS_FOR_ORDER = r"(?i)\b(?:order(?:ed)?|sort(?:ed)?|arrange|respectively|sequence|ascending|descending)\b"
_FIRST_OF_SEVERAL, _LATER_OF_SEVERAL = 0.75, 0.6
_MOST_STATEMENTS, _LONGEST_QUESTION_OF_FACT = 40, 80


def asks_for_order(prompt: str) -> bool:
    return bool(pattern(_ASKS_FOR_ORDER).search(prompt))


def check_value(answer: FinalAnswer, gold: Value, prompt: Text) -> Finding:
    in_order = asks_for_order(prompt)
    text = in_digits(plain(answer.text[-4000:]))
    if not pattern(r"[a-z]{2} [a-z]+ [a-z]{2}").search(text) and (whole := read_value(text)) and _is_value(text):
        return compare(whole, gold, in_order=in_order), text
    if pattern(r"(?m)\A(?:.*:\n+)?(?:[ \t]*(?:[-*•] |\d+[.)] )?\S+[ \t]*(?:\n+|\Z)){3,}\Z").match(text):
        items = read_value(
            ", ".join(line.split()[-1] for line in text.splitlines() if line.strip() and ":" not in line)
        )
        return (compare(items, gold, in_order=in_order) if items else 0.0), text
    if answer.how == "boxed" and not (_is_number(gold) and len(_spans(text)) == 1):
        return (None if _spans(text) and not _is_number(gold) else 0.0), text
    return _check_prose(after_retractions(text), gold, prompt, is_stated=answer.how != "unmarked")


def last_value(text: str) -> Value | None:
    """The value that a worked solution ends on, if its last sentence has just one."""
    sentences = Text(plain(text[-1000:])).sentences
    spans = _spans(sentences[-1]) if sentences else []
    return read_value(spans[0][1]) if len(spans) == 1 and pattern(r"=|\d.*\d|\d$").search(text[:-20]) else None


def _is_value(text: str) -> bool:
    """Short words, such as "no", also read as products of letters."""
    return not pattern(r"[A-Za-z]{2,}(?: [A-Za-z]+)*\W*|.*\b(?:is|it|of|to|was|not)\b.*").fullmatch(text)


def _is_number(value: Value) -> bool:
    value = value.value if isinstance(value, Named) else value
    return isinstance(value, Amount) and isinstance(value.tree, Fraction)


def _check_prose(text: str, gold: Value, prompt: Text, *, is_stated: bool) -> Finding:
    is_year = isinstance(gold, Amount) and isinstance(gold.tree, Fraction) and 1000 <= gold.tree <= 2100
    is_worked = "=" in text or (len(prompt.numbers) > 1 and len(prompt) > _LONGEST_QUESTION_OF_FACT)
    sentences = Text(text if is_year or is_worked else without_dates(text)).sentences[-_MOST_STATEMENTS:]
    offers = [(sentence, found) for sentence in sentences if (found := _offered(sentence, gold, prompt))]
    if not offers:
        return (0.0 if _is_number(gold) or not pattern(r"[\\=^]").search(text) else None), text
    scored = [
        [(compare(value, gold, in_order=asks_for_order(prompt)), span) for span, value in found] for _, found in offers
    ]
    every = [score for found in scored for score, _ in found]
    first, last = scored[0][0], scored[-1][0 if is_stated else -1]
    if min(every) >= 0.5:
        return last
    if max(every) < 0.5:
        return max(every), last[1]
    hedged = [found for (sentence, _), found in zip(offers, scored, strict=True) if pattern(HEDGE).search(sentence)]
    frames = [pattern(r"[\d.,]+").sub("", sentence) for sentence, _ in offers if "=" not in sentence]
    is_listed = (hedged and (not is_worked or hedged[-1] is scored[-1])) or (frames and frames.count(frames[-1]) > 2)
    if is_listed and any(score < 0.5 for found in hedged or scored for score, _ in found):
        return 0.0, f"one of several: {last[1]}"
    is_concluded = pattern(_CONCLUDES).search(offers[-1][0])
    if offers[0][0] is sentences[0] and sentences[0].word_count <= 3 and len(scored[0]) == 1 and not is_concluded:
        return first
    if is_worked or is_concluded or is_stated or not prompt:
        return last
    # A question of fact is answered first, and explained afterwards.
    if first[0] >= 0.5:
        return _FIRST_OF_SEVERAL, first[1]
    if len(prompt.numbers) < 2 and len(scored[0]) <= 3 and (best := max(scored[0]))[0] >= 0.5:
        return _LATER_OF_SEVERAL, best[1]
    return (None if max(scored[0])[0] >= 0.5 or last[0] >= 0.5 else 0.0), first[1]


def _offered(sentence: Text, gold: Value, prompt: Text) -> list[tuple[str, Value]]:
    """The values that a sentence puts forward: not those it denies, asks about, or repeats from the question."""
    if sentence.endswith("?"):
        return []
    main = pattern(_ASIDE).sub("", sentence)
    text = main if _spans(main) else sentence
    found = []
    for start, span in _spans(text):
        value = read_value(span) or read_value(span.rpartition("=")[2])
        is_denied = pattern(_DENIED).search(text[:start]) or pattern(r" is(?: not|n't)").match(text, start + len(span))
        if value is None and pattern(r"[\d. ]+").fullmatch(span):
            value = Collection(",", tuple(filter(None, map(read_value, span.split()))))
        if value and not is_denied:
            found.append((span, value, bool(pattern(_LEADS_TO_VALUE).search(text[:start])) or "=" in span))
    if len(found) > 1 or not _is_number(gold):
        found = [each for each in found if not (_is_number(each[1]) and _is_given(each[1], prompt))] or found[-1:]
    if not pattern(HEDGE).search(text) and ("=" in text or not 0 < len(prompt) <= _LONGEST_QUESTION_OF_FACT):
        found = [each for each in found if each[2]] or found
    return [(span, value) for span, value, _ in found]


def _is_given(value: Value, prompt: Text) -> bool:
    return isinstance(value, Amount) and value.tree in prompt.numbers


def _spans(sentence: str) -> list[tuple[int, str]]:
    """Where each run of mathematics starts, and its text with any unit. A list of values is one run."""
    spans, words = [], list(pattern(r"\S+").finditer(sentence))
    is_maths = [bool(pattern(_SYMBOLIC).fullmatch(word[0].rstrip(".!:") or "?")) for word in words] + [False]
    at = 0
    while at < len(words):
        start = end = at
        while is_maths[end] or (
            end > start and end < len(words) and words[end][0] in ("or", "and") and is_maths[end + 1]
        ):
            end += 1
        at = end + 1
        if end == start or not pattern(r"[\d\\=^+]").search(sentence, words[start].start(), words[end - 1].end()):
            continue
        for word in words[end : end + 3]:
            is_unit = word[0].rstrip(".,;!").replace("/", "").isalpha() and word[0].rstrip(".,") not in STOPWORDS
            if not is_unit or words[end - 1][0][-1] in ".,;:":
                break
            end += 1
        spans.append((words[start].start(), sentence[words[start].start() : words[end - 1].end()].rstrip(".,;:!")))
    return spans
