"""The sentences are crafted and varied in build, rather than a string of bare or tentative pronoun-led statements."""

import re
from judgec.kit import Case, Verdict, cannot_tell, not_applicable, ramp, saturate, why_not_english

BARE = re.compile(r"\W*(?:(?:also|and|but|so|then|well|maybe),? )?(?:i|you|we|they|it|he|she|there)(?:'[a-z]+)? ")
TENTATIVE = re.compile(r"\b(?:could|might|can|should) (?:also|just|try|maybe|possibly|probably)\b|\b(?:maybe|perhaps|i think|i guess|a lot|a bit|or something|things like|stuff)\b")
BUILDS = (
    re.compile(r"^\W*(?:to|by|when|while|once|if|as|after|before|with|given|although) [^,]{8,90}, "),
    re.compile(r", [a-z]{3,}ing "),
    re.compile(r", [^,]{2,40}, (?:and|or) "),
    re.compile(r"[a-z][:;] +\w"),
    re.compile(r"\b[a-z]{3,}-[a-z]{3,}\b"),
    re.compile(r"\b[a-z]{4,}(?:ive|ful|ous|ent|able|al) and [a-z]{5,}"),
)


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    sentences = [s for s in case.response.core.sentences[:150] if s.word_count]
    if not sentences:
        return not_applicable("the response holds no prose")
    full = [s.lowered for s in case.answer.sentences[:150] if len(s.specifics) >= 4 and s.vagueness < 0.3 and s.word_count <= 45]
    builds = sum(any(pattern.search(s) for s in full) for pattern in BUILDS)
    bare = sum(bool(BARE.match(s.lowered)) for s in sentences)
    tentative = TENTATIVE.findall(case.response.core.lowered)
    craft = 0.3 + 0.7 * ramp(builds, 0, 5)
    plain = (0.45 + 0.55 * ramp(bare / max(3, len(full)), 1.0, 0.0)) * (1 - 0.6 * saturate(len(tentative), 2.5))
    sound = 0.3 + 0.7 * ramp(sum(s.word_count for s in sentences if s[:1].islower()), 25, 0)
    sound *= 0.4 + 0.6 * ramp(max(s.word_count for s in sentences), 90, 50)
    sound *= 0.4 + 0.6 * ramp(sum(s.word_count <= 2 and s.endswith(".") for s in sentences), 9, 2)
    return craft * plain * sound, f"{builds} kinds of sentence build; {bare} bare openings; tentative wording {tentative[:3]}"
