"""Checking a reply against golds that are names, phrases or dates."""

from judgec.kit.answers import mentions
from judgec.kit.answers.dates import Date, find_dates, read_date
from judgec.kit.answers.finding import FinalAnswer
from judgec.kit.answers.maths import Finding, asks_for_order
from judgec.kit.answers.names import PART, WHOLE, Match, find_gold, spellings, words_of
from judgec.kit.answers.notation import plain
from judgec.kit.lazy import pattern
from judgec.kit.text import Text
from judgec.kit.tokens import stem

_READ_CHARS, _MOST_MENTIONS = 3000, 6
# A phrase can be put in other words, which a name cannot.
_MAY_BE_REWORDED = 0.1
_LESS_EXACT_DATE = 0.55
_CONCLUDES = r"(?i)\W*(?:so|thus|therefore|hence|in conclusion|overall)\b"


class Reply:
    """A reply that is read once for all the golds."""

    def __init__(self, answer: FinalAnswer, golds: list[str], prompt: Text) -> None:
        text = answer.text
        self.text = plain(text if len(text) <= 2 * _READ_CHARS else f"{text[:_READ_CHARS]}\n{text[-_READ_CHARS:]}")
        self._words = words_of(self.text)
        self._golds = golds
        self._prompt = prompt
        self._asked = frozenset(stem(word.key) for word in words_of(prompt[-_READ_CHARS:]))

    def check(self, gold: str) -> Finding:
        if not words_of(gold):
            return float(self.text.replace(" ", "").rstrip(".") == gold.replace(" ", "")), self.text
        if (ordered := self._check_order(gold)) is not None:
            return ordered, self.text
        matches = self._matches(gold, self.text)
        if not matches:
            is_phrase = (
                sum(not (word.is_capital or word.is_minor) and word.key.isalpha() for word in words_of(gold)) > 1
            )
            return _MAY_BE_REWORDED * is_phrase, self.text
        findings = [self._weigh(match) for match in matches[:_MOST_MENTIONS]]
        if findings[-1][1].endswith(mentions.DENIED) and len(self.text) < 200:
            return findings[-1]
        return best(findings)

    def _matches(self, gold: str, text: str) -> list[Match]:
        if date := read_date(gold):
            return [
                Match(score, start, end) for start, end, found in find_dates(text) if (score := _agree(found, date))
            ]
        if decade := pattern(r"(?:in )?(?:the )?(\d{3})0s").fullmatch(gold):
            years = pattern(rf"\b{decade[1]}\ds?\b").finditer(text)
            return [Match(WHOLE if year[0].endswith("s") else _LESS_EXACT_DATE, *year.span()) for year in years]
        words = self._words if text is self.text else words_of(text)
        found = [find_gold(wanted, words, self._asked) for each in spellings(gold) if (wanted := words_of(each))]
        return max(found, key=lambda matches: matches[0].score if matches else 0.0)

    def _is_gold(self, item: str) -> bool:
        return any(match.score >= 0.5 for gold in self._golds for match in self._matches(gold, item)) or any(
            item.lower() in gold.lower() for gold in self._golds
        )

    def _weigh(self, match: Match) -> Finding:
        said = self.text[match.start : match.end]
        if match.score < 0.5:
            return (None if match.score >= PART else match.score), f"only {said}"
        if flaw := mentions.flaw(self.text, match.start, match.end, self._prompt, self._is_gold):
            return (None if flaw == mentions.UNCLEAR else 0.0), f"{said}, {flaw}"
        spans = mentions.sentence_spans(self.text)
        at = sum(end <= match.start for _, end in spans)
        sentence = self.text[slice(*spans[at])]
        if sentence.rstrip().endswith("?") and len(spans) > 1:
            return 0.0, f"{said}, only in a question"
        if at == 0 or pattern(_CONCLUDES).match(sentence):
            return match.score, said
        if match.score < WHOLE and 2 < at < len(spans) - 1:
            return _MAY_BE_REWORDED, f"{said}, only in passing"
        if pattern(_CONCLUDES).match(self.text, spans[-1][0]) and not self._is_gold(self.text[spans[-1][0] :]):
            return None, f"{said}, but not in the conclusion"
        return 0.5 + (match.score - 0.5) * (0.8 if at == 1 else 0.5), said

    def _check_order(self, gold: str) -> float | None:
        """For a gold that is a sequence, whether the reply ends on its items in their order."""
        wanted = [word.key for word in words_of(gold) if word.key != "and"]
        is_list = gold.count(",") > 1 or (len(wanted) > 2 and gold.islower() and set(wanted) <= set(self._prompt.words))
        if not is_list or not (gold[0] in "[(" or asks_for_order(self._prompt)):
            return None
        given = [word.key for word in self._words if word.key in wanted]
        return WHOLE if given[-len(wanted) :] == wanted else 0.0


def best(findings: list[Finding]) -> Finding:
    """A pass if there is one, else "cannot tell" if there is one, else the nearest miss."""
    return max(findings, key=lambda finding: 0.499 if finding[0] is None else finding[0])


def _agree(given: Date, gold: Date) -> float:
    shared = [(one, other) for one, other in zip(given, gold, strict=True) if one and other]
    if not shared or any(one != other for one, other in shared):
        return 0.0
    missing = sum(bool(other) and not one for one, other in zip(given, gold, strict=True))
    return (WHOLE, _LESS_EXACT_DATE, 0.45)[missing]
