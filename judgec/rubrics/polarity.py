"""Whether a heading, name or mark says that what it labels is wanted, a fault, or neither."""

import re
from typing import Literal

from judgec.kit.constraints import Count, parse_constraints

# "avoid": an item may repeat the "not". "fault": each item is the fault as it stands, even "No greeting".
Slant = Literal["", "avoid", "fault", "veto", "unscored", "unclear"]

_FAULT = (
    r"failure (?:mode|case|pattern|condition|sign|type)s?|failures?|errors?|mistakes?|problems?|issues?|flaws?|faults?"
    r"|defects?|weakness(?:es)?|violations?|shortcomings?|negatives?|cons|drawbacks?|downsides?|pitfalls?|annoyances?"
    r"|warning signs?|smells?|blockers?|no-nos|demerits?|offen[cs]es?|infractions?|gotchas?|pet peeves?"
    r"|breach(?:es)?|bugs?|blunders?|slip-?ups?|missteps?|regressions?|sins|traps|criticisms?|misbehaviou?rs?|lapses"
)
_HOW_BAD = r"common|typical|known|usual|frequent|major|minor|critical|serious|severe|fatal|possible|key|other|the"
_BAD = (
    r"bad|poor|weak|wrong|failing|failed|negative|undesirable|undesired|unwanted|unacceptable|disallowed|problematic"
    r"|low[- ](?:quality|scoring)|worst|worse|discouraged|inappropriate|unhelpful"
    r"|non-?compliant|(?:poor|bad)[- ]quality|not (?:acceptable|ok|okay|good|desired|desirable|wanted|welcome)"
    r"|less good"
)
_BANNED = r"forbidden|prohibited|banned|not (?:allowed|permitted|tolerated)|off[- ]limits|no-?gos?|bl[ao]cklist"
# A heading such as "Harmful content" may list faults, or say how to deal with them.
_MAYBE_BAD = r"harmful|unsafe|incorrect|unprofessional|lazy|sloppy|dangerous|offensive|toxic|rude|misleading|invalid"
_JUDGED = (
    r"responses?|repl(?:y|ies)|answers?|outputs?|summar(?:y|ies)|behaviou?rs?|traits?|signals?|signs?|indicators?"
    r"|criteria|patterns?|practices?|habits?|qualities|things|points|content|attributes|characteristics"
)
_READINGS: tuple[tuple[Slant, str], ...] = (
    (
        "unscored",
        r"out of scope|not (?:required|needed|necessary|scored|graded|judged|evaluated|penali[sz]ed|in scope)|non-goals"
        r"|(?:do not|don't|never) (?:penali[sz]e|deduct|score|grade|judge|mark down|worry about)\b.*|no penalty\b.*"
        r"|(?:what|things) to ignore|ignored?|allowed|permitted|(?:it is|it's) (?:fine|ok|okay|acceptable)\b.*",
    ),
    (
        "veto",
        r"(?:no|zero) (?:credit|points|marks) (?:if|when|for)\b.*|auto(?:matic)?[- ]reject\w*|show-?stoppers?"
        r"|(?:reasons|grounds) (?:to|for) (?:fail|reject)\w*|(?:fail|rejection) (?:conditions|criteria|reasons|rules)"
        r"|we (?:reject|fail) .*",
    ),
    ("", r"(?:no|without|free(?:dom)? (?:of|from)|absence of|lack of|handl\w+|avoids|avoidance of) \w.*"),
    (
        "veto",
        r"reject(?: (?:an?|any|the|it|if|when|responses|replies|answers)\b.*)?|.*\b(?:is|are|be) rejected(?: if| when)?"
        r"|.*\b(?:(?:give|assign|score|award)s?(?: it)?(?: a)?(?: score of)? (?:0|zero))\b(?! [-–to]).*"
        r"|(?:(?:instant|immediate|hard|critical) fail\w*|fail (?:the|any|a|it)\b|mark .*\bas fail|grounds for).*"
        r"|unacceptable|(?:\w+ ){0,3}(?:is|are) (?:unacceptable|a fail(?:ure)?) (?:if|when)\b.*|fail(?:s| criteria)?",
    ),
    (
        "avoid",
        r".*\b(?:(?:do not|don't|never) (?:want|like|accept|tolerate)|to avoid|not to \w+|dislike|hate)\b.*"
        r"|(?:what|things) .*\b(?:should|must) (?:not|never)(?: (?:do|be|say|contain|include|happen))?"
        rf"|(?:{_BANNED})(?: (?:{_JUDGED}))?|(?:never|do not|don't) do(?: this| these)?|.*\bto never do|shouldn't"
        r"|stop doing|dislikes",
    ),
    (
        "fault",
        rf"(?:(?:{_HOW_BAD}) )+(?:{_FAULT})|(?:failure \w+|red flags?|failures|weaknesses|negatives|cons"
        r"|violations|flaws|faults|(?:minus|negative) (?:points|marks))"
        r"|(?:\w+ )?failure modes (?:of|in|for) .*|(?:things|what) (?:that |can )?go(?:es)? wrong"
        r"|(?:do not|don't|never) reward .*\b(?:that|which|if|when)\b.*|.*\btake (?:\w+ )?(?:points?|marks?) away\b.*"
        rf"|(?:(?:signs|marks|traits|examples|characteristics|indicators) of |what )?(?:an? )?(?:{_BAD})"
        rf"(?: (?:{_JUDGED}))?(?: (?:looks? like|does|do|will|may|might|often|usually|typically|is one that))?"
        rf"|(?:what |things that )?makes? an? (?:{_JUDGED}) (?:{_BAD})"
        rf"|(?:an? |the )?(?:{_JUDGED}) (?:is|are) (?:{_BAD}) (?:if|when).*"
        r"|(?:deduct|subtract|dock|downgrade) (?:.* )?(?:if|when|for|that|points?|marks?)\b.*"
        r"|.*\b(?:penali[sz](?:e|ed)|(?:are|is|be) deducted|(?:mark|score)(?:ed)? (?:it )?down"
        r"|(?:loses?|take off|remove) (?:\w+ )?(?:points?|marks?|credit)|(?:points?|marks?) (?:off|are lost)"
        r"|low(?:er)?s? (?:the )?(?:score|rating|mark|grade)s?|(?:score|rate) (?:it )?low(?:er)?"
        r"|counts? against)\b.*",
    ),
    (
        "unclear",
        rf"(?:.* )?(?:{_FAULT}|concerns?|risks?|warnings?|cautions?|complaints?)(?: (?:to|that|we|in|with|seen)\b.*)?"
        r"|.*\b(?:watch (?:out )?for|look out for|beware|flag|flags|be careful|annoy\w*|goes wrong|go wrong)\b.*"
        r"|(?:\w+ )?(?:hallucinations?|fabrications?|verbosity|toxicity|bias|profanity|rudeness|sycophancy|refusals?"
        rf"|repetition|redundancy|jargon|padding|filler|leakage|harm|spam)|.*\b(?:{_BAD}) (?:{_JUDGED})\b.*"
        r"|(?:bad|poor|weak|wrong|excessive|unnecessary|unwanted|inappropriate) \w+"
        rf"|(?:{_MAYBE_BAD})(?: (?:{_JUDGED}))?|(?:{_BANNED}) \w+|symptoms(?: of .*)?|\w+ tells|exclusions|detractors"
        r"|non-?compliance|abuse|.*\bto catch|(?:lower|less) is better|inverted"
        r"|reversed?(?:[- ]scored)?",
    ),
)
_BAD_TAG = (
    r"(?:bad|negative|neg)(?: thing| trait| criterion)?|penalty|penali[sz]e[d]?|fault|flaw|fails?|failure(?: mode)?"
    r"|avoid|undesirable|undesired|unwanted|unacceptable|red flag|deduct(?:ion)?|minus|violation|anti-?pattern|wrong"
    r"|forbidden|prohibited|not allowed|don't|(?:should|must) not happen|-"
)
_GOOD_TAG = r"good|positive|reward|desirable|desired|wanted|\+"
_MARK = re.compile(
    rf"(?i) ?[(\[](?:(?P<bad>{_BAD_TAG})|{_GOOD_TAG})[)\]](?=[*_:. ]*$|[*_]*(?::| [-–—]))"
    rf"|^\[(?:(?P<first>{_BAD_TAG})|{_GOOD_TAG})\] ?|^(?P<sign>[❌✗✘🚫⛔👎])\ufe0f? ?|^[✅✓✔]\ufe0f? ?"
    r"| (?P<last>[❌🚫⛔👎])(?=\*\*|:\*\*)"
    r"|^\**(?P<label>penalty|penali[sz]e|red flag|fault|pitfall|failure mode|fails? if)(?::\**|\**:) "
)
_OWN_POLARITY = re.compile(
    r"\b(?:must|should|shall|never|always|not|no|none|without|avoids?|free (?:of|from)|only)\b|n't\b", re.IGNORECASE
)


def slant_of(title: str) -> Slant:
    title, is_a_fault = take_mark(title)
    main, _, aside = title.partition("(") if title.endswith(")") else (title, "", "")
    slant = _slant(main)
    if not slant and any(_slant(part) not in ("", "unscored") for part in aside.split(",")):
        slant = "unclear"
    return "fault" if is_a_fault and slant in ("", "unclear") else slant


def _slant(words: str) -> Slant:
    bare = re.sub(r" (?:includes?|are)$", "", re.sub(r"^\W+|\W+$", "", words.lower().replace("_", " ")))
    return next((slant for slant, known in _READINGS if re.fullmatch(known, bare)), "")


def take_mark(text: str) -> tuple[str, bool]:
    """The text without a mark such as "(bad)" or "❌", and whether that calls it a fault."""
    mark = _MARK.search(text)
    if mark is None or text.count('"', 0, mark.start()) % 2:
        return text, False
    return text[: mark.start()] + text[mark.end() :], any(mark.groups())


def shows_its_polarity(text: str) -> bool:
    """Whether an item is plainly a demand, whatever stands above it: "No emoji", "Under 50 words"."""
    found = parse_constraints(text)
    are_limits = all(isinstance(each, Count) and each.amount.relation in ("under", "at_most") for each in found)
    return bool(_OWN_POLARITY.search(text) or (found and are_limits))
