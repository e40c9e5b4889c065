"""Uses exact terms, for which long particular words stand in, and backs them with examples."""

from judgec.kit import Case, Phrases, Verdict, cannot_tell, ramp, saturate, why_not_english

EXAMPLES = Phrases("such as", "for example", "for instance", "including", "e.g")


def judge(case: Case) -> Verdict:
    answer = case.answer
    if why := why_not_english(case.response):
        return cannot_tell(why)
    said = answer.specifics
    terms = len([word for word in said if len(word) > 5 or word[0].isdigit()])
    plainness = min(1, case.substance / max(1, len(said)))
    has_examples = len(said) > 8 and EXAMPLES.count(answer) > 0 and answer.vagueness < 0.3
    score = 0.5 * saturate(plainness * terms, 12) + 0.3 * ramp(terms / (answer.word_count + 10), 0, 0.3)
    return score + 0.2 * has_examples, f"{terms} exact terms; examples: {has_examples}"
