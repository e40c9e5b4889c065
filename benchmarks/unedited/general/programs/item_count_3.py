"""The counts that the response declares, in its lead-in and numbering, agree to the request and to its entries."""

import re

from judgec.kit import Case, Phrases, Verdict, items_requested

LABEL = re.compile(r"^[#* ]{0,5}(\d{1,3})[.)]\**[ \t]+\S", re.M)
BULLET = re.compile(r"^[-*+•][ \t]+(.+)", re.M)
SERIES = re.compile(r"[,;]\s+(?:and |or )?|\s(?:and|or)\s")
OPEN_ENDED = Phrases("etc", "and so on", "and many more", "and others")
MINIMUM = Phrases("at least", "or more", "no fewer than")
MAXIMUM = Phrases("at most", "up to", "or fewer")


def judge(case: Case) -> Verdict:
    response = case.response
    if response.is_blank:
        return 0.0, "blank response"
    wanted = items_requested(case.prompt)
    if not wanted:
        return 1.0, "no number of items is requested"
    labels = [int(label) for label in LABEL.findall(response)]
    given = len(labels) or len(set(BULLET.findall(response)))
    if not given:
        sentences = case.answer.sentences
        given = len(sentences) if len(sentences) in (0, wanted) else len(SERIES.split(sentences[0].split(": ")[-1]))
    lead = response.lines[0]
    announced = lead.numbers if lead.endswith(":") else frozenset()
    faults = []
    if announced and given not in announced and announced <= case.prompt.numbers:
        faults.append("announces a count it does not give")
    if labels and max(labels) not in (1, len(labels)):
        faults.append("numbering skips or restarts")
    if OPEN_ENDED.found(response.lines[-1]):
        faults.append("trails off instead of naming items")
    met = given == wanted or (given > wanted and MINIMUM.found(case.prompt)) or (0 < given < wanted and MAXIMUM.found(case.prompt))
    score = 1.0 if met else 0.45 * wanted / given + 0.1 if given > wanted else 0.3 * given / wanted
    return score * 0.7 ** len(faults), f"asked for {wanted}, counts {given}; {faults}"
