"""Each sentence is tied to the prompt or to an earlier one, and no other text is run on."""

import re

from judgec.kit import Case, Verdict, cannot_tell, ramp, why_not_english

# Where one text ends and another is run on: a sentence with no space before it, or the next turn of a transcript.
SPLICE = re.compile(r"\.(?<=[a-z)]\.)(?:The|It|In|This|For|A|I|If|You|We|What|How|There|They|But|As|He|She) [a-z]")
NEXT_TURN = re.compile(r"\n(?:Instruction|Input|Human|User|Question|Q) ?:")


def judge(case: Case) -> Verdict:
    if why := why_not_english(case.response):
        return cannot_tell(why)
    if case.response.is_blank:
        return 0.0, "empty"
    run_on = SPLICE.search(case.response.prose) or NEXT_TURN.search(case.response.prose)
    if run_on and run_on[0].strip() not in case.prompt:
        return 0.1, f"another text is run on, at {run_on[0]!r}"
    return ramp(case.gist.stray, 0.8, 0.25), f"{case.gist.stray:.0%} of it is tied to nothing before it"
