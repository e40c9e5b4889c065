"""The answer names figures, proper names and exact terms of its own, and few generalities."""

from judgec.kit import Case, Phrases, Text, Verdict, ramp, saturate

GENERAL = Phrases("various", "things", "stuff", "aspects", "factors", "appropriate", "suitable", "generally", "a number of",
                  "best practices", "a while", "many different", "a variety of", "and so on", "as needed", "nice", "usual way")


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    answer = case.answer
    figures = answer.numbers - case.prompt.numbers
    names = answer.names - case.prompt.vocabulary
    code = Text(" ".join(block.code for block in case.response.code_blocks)).specifics - case.prompt.keywords
    terms = answer.specifics - case.prompt.keywords
    particulars = min(len(figures) + len(names) + 0.4 * len(code) + 0.12 * len(terms), case.substance)
    general = GENERAL.count(case.response.core)
    purity = (particulars + 0.1) / (particulars + 0.1 + general)
    score = saturate(particulars, 2) * purity * (0.4 + 0.6 * ramp(case.response.core.vagueness, 0.6, 0.1))
    return score, f"figures {sorted(figures)[:4]}, names {sorted(names)[:4]}, generalities {list(GENERAL.found(case.response.core))[:4]}"
