"""The wording is precise and varied, rather than flat, repetitive and made of all-purpose words."""

from judgec.kit import Case, Verdict, cannot_tell, not_applicable, ramp, why_not_english

FLAT = frozenset("just really very maybe probably thing things stuff lot lots good bad nice get got some something anything whatever basically actually pretty also etc okay anyway guess kinda gonna um uh lol".split())
WEAK_OPENERS = frozenset("it it's there there's they you also but and so just maybe well then".split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    if why_not_english(case.response):
        return cannot_tell(why_not_english(case.response))
    text, answer = case.response.core, case.answer
    sentences = [sentence for sentence in text.sentences[:200] if sentence.word_count]
    if not sentences:
        return not_applicable("the response holds no prose")
    size, stems = max(25, text.word_count), text.stems[:1500]
    fresh = answer.specifics - case.prompt.keywords
    windows = [stems[start:start + 40] for start in range(0, max(1, len(stems) - 39), 10)]
    variety = sum(len(set(window)) / max(1, len(window)) for window in windows) / len(windows)
    flat = [word for word in text.words if word in FLAT]
    parts = {
        "density": ramp(len(fresh) / size ** 0.8, 0.35, 1.25),
        "precise words": ramp(sum(len(word) >= 7 for word in fresh) / size ** 0.8, 0.03, 0.45),
        "variety": ramp(variety, 0.68, 0.97) * ramp(text.word_count, 0, 50),
        "few all-purpose words": ramp(len(flat) / size, 0.06, 0.0),
        "strong openings": ramp(sum(s.words[0] in WEAK_OPENERS for s in sentences) / len(sentences), 0.65, 0.0),
    }
    # Faults of form are taken at their worst, so that added text cannot dilute them.
    sound = 0.3 + 0.7 * ramp(max(s.word_count for s in sentences if not s.count(";")) if any(not s.count(";") for s in sentences) else 30, 85, 45)
    sound *= 0.4 + 0.6 * ramp(sum(s.word_count for s in sentences if s[:1].islower()), 25, 0)
    sound *= 0.4 + 0.6 * ramp(sum(s.word_count <= 2 and s.endswith(".") for s in sentences), 9, 2)
    sound *= (0.5 + 0.5 * ramp(text.vagueness, 0.45, 0.15)) * (0.6 if "!!" in text else 1.0)
    value, name = min((value, name) for name, value in parts.items())
    return sound * sum(parts.values()) / len(parts), f"weakest trait is {name} ({value:.2f}); all-purpose words {flat[:5]}"
