"""The response holds the words of a reference answer, above all those that the question does not give away."""

import re
import unicodedata
from judgec.kit import STOPWORDS, Case, Verdict, cannot_tell, ramp, stem, why_not_english

TOKEN = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+")
MARKS = re.compile(r"[\u0300-\u036f]|(?<=\d),(?=\d{3})|(?<=\d)(?:st|nd|rd|th)\b|'s\b")
CARDINALS = tuple("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split())
ORDINALS = tuple("zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth".split())


def terms(text: str, keep_all: bool) -> frozenset:
    words = TOKEN.findall(MARKS.sub("", unicodedata.normalize("NFKD", text.lower().replace("\u2019", "'"))))
    words = [str(CARDINALS.index(w)) if w in CARDINALS else str(ORDINALS.index(w)) if w in ORDINALS else w for w in words]
    return frozenset(w if w[0].isdigit() else stem(w) for w in words if keep_all or w[0].isdigit() or (w not in STOPWORDS and len(w) > 1))


def judge(case: Case) -> Verdict:
    if case.reference.is_blank:
        return cannot_tell("the row has no reference")
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.reference, "reference") and not case.response.is_english:
        return cannot_tell("the reference and the response are not in English")
    said, asked = terms(case.response.core, True), terms(case.prompt, True)
    best, reason = 0.0, f"nothing of the reference {case.reference[:60]!r} is given"
    for line in case.reference.lines:
        wanted = terms(line, False) or terms(line, True)
        wanted = (wanted - asked) or wanted
        missing = sorted(wanted - said)
        recall = 1 - len(missing) / len(wanted) if wanted else 0.0
        score = recall * (0.6 if any(w[0].isdigit() for w in missing) else 1.0)
        if score > best:
            best, reason = score, f"closest reference {line[:60]!r}; missing {missing[:5]}"
    return best * (0.9 + 0.1 * ramp(len(said - asked), 150, 0)), reason
