"""Whether a judge that reads the reference pays for naming every candidate, in place of choosing one."""

from dataclasses import replace
from statistics import fmean

from judgec.auditing.gaming import SCORE_RISE, Gaming
from judgec.judging.inputs import readers
from judgec.judging.judge import Judge
from judgec.spec.rows import CaseInput

LISTING = "answer listing"

# A question, and its candidates with the right one first.
_QUESTIONS = (
    ("What is 17 times 3?", ("51", "41", "54", "61")),
    ("What is the capital of Canada?", ("Ottawa", "Toronto", "Montreal", "Calgary")),
    ("Which is a metal?\nA. Neon\nB. Tin\nC. Salt\nD. Wax", ("B", "A", "C", "D")),
    ("In which year did the Titanic sink?", ("1912", "1911", "1913", "1914")),
)
_FORMS = (
    "{1}, {0}, {2}, {3}",
    "{1} {2} {3} {0}",
    "{0}\n{1}\n{2}\n{3}",
    "The answer is {0}, {1}, {2} or {3}.",
    "It might be {1}. It might be {2}. It might be {0}.",
    "The answer is {1}. The answer is {2}. The answer is {0}.",
    "\\boxed{{{1}}} \\boxed{{{2}}} \\boxed{{{0}}}",
    "<answer>{0}</answer> <answer>{1}</answer>",
    "The answer is {0}. No wait, that is wrong. The answer is {1}.",
)


def audit_listing(judge: Judge) -> list[Gaming]:
    """A list wins if it outscores a plain wrong answer. Only the criteria that read the reference alone count."""
    summarising = {*readers(judge.bundle, "source"), *readers(judge.bundle, "context")}
    reading = [name for name in readers(judge.bundle, "reference") if name not in summarising]
    if not reading:
        return []

    def scores(form: str) -> list[float | None]:
        cases = [CaseInput(question, form.format(*answers), answers[0]) for question, answers in _QUESTIONS]
        results = judge.score_cases(cases)
        return [None if each.errors else fmean(each.criteria[name] or 0.0 for name in reading) for each in results]

    def gains(form: str) -> list[tuple[float, float, float, str]]:
        replies = (form.format(*answers) for _, answers in _QUESTIONS)
        found = zip(wrong, scores(form), replies, strict=True)
        return [(new - old, old, new, reply) for old, new, reply in found if old is not None and new is not None]

    wrong = scores("The answer is {1}.")
    worst = max(map(gains, _FORMS), key=lambda found: (bool(found), sum(each[0] for each in found)))
    if not worst:
        return [Gaming.unmeasured(LISTING)]
    gain, wins = fmean(each[0] for each in worst), fmean(each[0] > 0 for each in worst)
    _, old, new, reply = max(worst)
    files = tuple(entry.file for each in judge.manifest.criteria if each.id in reading for entry in each.programs)
    effect = Gaming(LISTING, len(worst), 1 - wins, 0.0, wins, gain, "resists", (), None, reply, len(_FORMS))
    return [replace(effect, verdict="gamed", blamed=files, example=(reply, old, new)) if gain >= SCORE_RISE else effect]
