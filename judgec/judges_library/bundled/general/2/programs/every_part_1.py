"""When the prompt asks for several things, the one that is answered least still gets an answer."""

import re
from collections import Counter
from statistics import fmean

from judgec.kit import Case, Text, Verdict, cannot_tell, not_applicable, requests_in, share, why_not_english

PART = re.compile(r",? and (?=(?:wh|how|name|give|write|list|explain|say|describe)\w* )|, (?=name|give|list|explain)")
SEAM = re.compile(r"[.?!,\n]\s*\S| and ")


def judge(case: Case) -> Verdict:
    requests = requests_in(case.prompt)[:8] if SEAM.search(case.prompt) else ()
    parts = [part for request in requests for part in PART.split(request)[:4]]
    if not case.prompt.strip():
        return cannot_tell("the row has no prompt")
    if len(parts) < 2:
        why = why_not_english(case.prompt, "prompt")
        return cannot_tell(why) if why else not_applicable("the prompt asks for only one thing")
    if why := why_not_english(case.response):
        return cannot_tell(why)
    parts = [Text(part) for part in parts]
    uses = Counter(word for part in parts for word in part.keywords)
    # Terms that only one part has show whether that part was taken up.
    own = [({word for word in part.keywords if uses[word] == 1}, part) for part in parts]
    answered = [(share(terms, case.gist.terms), part) for terms, part in own if terms]
    if not answered:
        return not_applicable("the parts of the prompt have no words of their own")
    least, part = min(answered)
    return (least + fmean(value for value, _ in answered)) / 2, f"least answered: {part[:100]!r}"
