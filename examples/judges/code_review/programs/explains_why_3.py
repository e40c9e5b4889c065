"""Once instructions are set aside, a clause names a harm, or an effect on the program or those who depend on it."""

import re

from judgec.kit import Case, Phrases, Verdict, saturate, stem

SPLIT = re.compile(r"\b(?:because|since|otherwise|so that|so|or else|which|to avoid|to prevent)\b")
ORDER = re.compile(r"\W*(?:(?:also|then|just|and|maybe|first|nit)\W+)*(?:(?:please|add|use|return|pass|put|wrap|move"
                   r"|replace|rename|remove|delete|await|call|check|make|change|fix|consider|try|set|close|bind|extract)\b"
                   r"|(?!(?:without|with|if|when|once|on|in|for|as|after|now|then|\w+ing)\b)\w+ (?:it|them|the|an?)\b)")
CHAT = Phrases("i", "i'd", "i'm", "me", "my", "please", "thanks", "could you", "can you", "you should", "you can",
               "we should", "should be", "looks good", "can stay", "can remain", "can go", "as is", "as they are")
EFFECT = Phrases("will", "would", "can", "could", "may", "if", "when", "every", "without", "lets", "allows", "causes", "makes")
HARM = Phrases(("crash crashes crashing raises throws fails fail breaks broken leak leaks leaked silently attacker injection "
                "exhaust corrupt lost lose stale slow hang hangs undefined exposes race misleading confusing hides").split())
SYSTEM = frozenset(stem(w) for w in ("user caller server service request query database memory thread file page input output "
                                     "error exception bug test production data log loop client password secret latency").split())
EMPTY = frozenset(stem(w) for w in ("important matter better bad good best practice really needed necessary problem "
                                    "issue code change fix thing critical essential serious line rest review").split())


def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "blank response"
    if not case.response.is_english:
        return None
    best = (0.0, "")
    for sentence in case.answer.sentences:
        for part in re.split(r"[;—]", sentence.lowered):
            for position, clause in enumerate(SPLIT.split(part)):
                harm = bool(HARM.count(clause))
                if CHAT.count(clause) or (ORDER.match(clause) and not (position and harm)):
                    continue
                detail = ({stem(w) for w in re.findall(r"\w+", clause)} & sentence.specifics) - EMPTY
                on_topic = harm or detail & SYSTEM or detail & case.prompt.keywords  # other talk explains nothing
                weight = (0.6 if on_topic and (position or EFFECT.count(clause)) else 0.0) + 0.7 * harm
                best = max(best, (weight * min(len(detail - case.prompt.keywords), 6), clause.strip()))
    return saturate(best[0], 2.0), f"explains: {best[1][:90]!r}" if best[0] else "states no effect on the program"
