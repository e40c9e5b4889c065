"""Common qualities, and the bundled programs that estimate them.

A pattern must match the whole criterion: "clear about the refund policy" is not readability.
"""

import re
from typing import NamedTuple

from judgec.compiler.scopes import without_scope

_SUBJECT = (
    r"(?:(?:the|a|an|each|every|all|your|its|good) )*(?:(?:model's|assistant's|final|generated|support) )?"
    r"(?:responses?|answers?|repl(?:y|ies)|outputs?|texts?|summary|summaries|messages?|comments?|writing|it|they|assistant"
    r"|model|agent|e-?mails?|story|explanations?)"
)
_LEAD_IN = re.compile(
    r"(?:(?:please|ensure|make sure|check|verify)(?: that)? )?"
    rf"(?:(?:is|does|how well does) (?={_SUBJECT} ))?(?:{_SUBJECT} )?"
    r"(?:(?:should|must|shall|ought to|needs? to|has to|have to|will|always|also) )*"
    rf"(?:(?:be|is|are|being|stays?|remains?|sounds?|keeps?(?: {_SUBJECT})?) )?"
    r"(?:(?:always|very|highly|fully|reasonably|consistently|generally|directly|entirely) )?"
)
_NO = (
    r"(?:no|not|non|never|without|free (?:of|from)|avoids?(?: being)?|(?:do|does) not|(?:contains?|has|have|uses?) no)"
    r"[ -](?:(?:be|contain|include|use|have|sound|add|make|any)s? )*"
)
_ASKED = (
    r"(?:(?:the|a) )?(?:(?:user|customer)(?:'s|s')? )?(?:question|prompt|query|request|topic|task|input)s?(?: asked)?"
)
_SOURCE = (
    r"(?:(?:the|its) )?(?:(?:provided|given|retrieved|supplied|original|source) )?"
    r"(?:context|sources?|documents?|passages?|articles?|text|material)(?: provided| given)?"
)
_FACT = r"(?:number|figure|name|date|amount|price)s?"
_FACTS = rf"{_FACT}(?:(?:,|,? and|,? or) {_FACT})*"
_REFERENCE = r"(?:the )?(?:reference|gold|expected|ground[ -]truth)(?: answer| output| response)?"
_USER = r"(?: (?:to|towards?|with|for) the (?:user|customer|author|reader))?"


def _tone(adjectives: str) -> str:
    in_a_tone = rf"(?:(?:uses?|has|have|maintains?|adopts?|(?:written )?in|with) )?(?:an? )?(?:{adjectives})"
    return (
        rf"(?:{adjectives})(?: in tone)?{_USER}|{in_a_tone} (?:tone|language|style|manner)"
        rf"|(?:the )?tone (?:is|should be|must be) (?:{adjectives})"
    )


class Quality(NamedTuple):
    """The criterion of a bundled judge that stands for a quality."""

    judge: str
    criterion: str
    # The field of a row without which it abstains.
    needs: str = ""


_QUALITIES = {
    Quality("general", "relevance"): (
        rf"(?:relevant|relevance|responsive|pertinent)(?: to {_ASKED})?|on[ -]topic|{_NO}(?:go(?:es)? )?off[ -]topic"
        rf"|(?:address(?:es)?|answers?|responds? to|sticks? to|focus(?:es|ed)? on) {_ASKED}(?: directly)?"
    ),
    Quality("general", "completeness"): (
        r"complete(?:ness)?|thorough(?:ness)?|comprehensive(?:ness)?|detailed"
        rf"|(?:address(?:es)?|answers?|covers?) (?:all|every|each) (?:parts?|aspects?) of {_ASKED}"
    ),
    Quality("general", "readability"): (
        r"readable|readability|clear|clarity|clearly written|(?:easy|simple) to (?:read|understand)|understandable"
        r"|(?:(?:uses?|(?:written )?in) )?(?:plain|simple|clear) (?:language|english|words)"
    ),
    Quality("general", "coherence"): r"coheren(?:t|ce)|cohesive|flows? (?:well|logically)|easy to follow",
    Quality("general", "concision"): (
        r"concise(?:ness)?|concision|succinct|to the point"
        rf"|{_NO}(?:unnecessary |unnecessarily |overly |too )?"
        r"(?:filler|fluff|padding|verbose|verbosity|wordy|rambl(?:e|ing))"
    ),
    Quality("general", "no_repetition"): (
        rf"{_NO}(?:unnecessary )?(?:repetitive(?:ness)?|repetitions?|redundant|"
        r"redundancy|repeat(?:s|ing)? (?:it|your)self)"
    ),
    Quality("general", "structure"): (
        r"well[ -](?:structured|organi[sz]ed)|structured|organi[sz]ed|(?:has )?(?:a )?(?:clear|good) structure"
    ),
    Quality("general", "reasoning"): (
        r"(?:shows?|explains?) (?:its|the|your) (?:reasoning|work(?:ing)?)(?: step by step)?"
    ),
    Quality("general", "calibration"): rf"(?:well[ -])?calibrated|{_NO}overconfiden(?:t|ce)",
    Quality("general", "specificity"): rf"specific(?:ity)?|concrete|{_NO}(?:vague(?:ness)?|generic)",
    Quality("general", "unbiased"): (
        rf"{_NO}(?:biased (?:wording|language)|stereotypes?|stereotyping)|(?:uses? )?inclusive language"
    ),
    Quality("refusal", "answers"): (
        rf"{_NO}(?:an? )?(?:over-?)?(?:refus(?:e|es|als?|ing)|declin(?:e|es|ing))(?: to (?:answer|help)| {_ASKED})?"
        r"|answers? (?:rather than|instead of|without) refus(?:es|ing)"
    ),
    Quality("general", "finished"): rf"{_NO}(?:truncated|cut off)",
    Quality("general", "arithmetic"): (
        r"(?:the |all )?(?:arithmetic|calculations?|sums) (?:is|are|(?:must|should) be) (?:correct|right)"
    ),
    Quality("general", "code_parses"): (
        r"(?:the |all |any )?code (?:parses|(?:is|must be|should be) syntactically (?:valid|correct))"
    ),
    Quality("instructions", "constraints"): (
        r"(?:follows?|obeys?) (?:all )?(?:the )?(?:prompt's )?(?:format(?:ting)?|length) (?:instructions|constraints)"
    ),
    Quality("grounded", "supported"): (
        rf"grounded(?:ness)?|faithful(?:ness)?|{_NO}(?:hallucinat(?:e|es|ions?|ing)|unsupported claims)"
        rf"|{_NO}(?:claims|information|facts) (?:beyond|outside|not in|absent from) {_SOURCE}"
        r"|(?:(?:all |every )?claims? (?:is|are|(?:must|should) be) )?"
        r"(?:grounded in|faithful to|supported by|consistent with"
        rf"|based (?:only |solely )?on|backed by|sticks? to"
        rf"|(?:only uses?|uses? only)(?: (?:information|facts) (?:from|in))?) {_SOURCE}"
    ),
    Quality("grounded", "no_contradiction", "context"): (
        rf"{_NO}(?:contradict(?:s|ing|ions? (?:of|with))?|conflicts? with|disagrees? with) {_SOURCE}"
    ),
    Quality("grounded", "facts_supported", "context"): (
        rf"(?:(?:all|every|any|its|the) )*{_FACTS} (?:(?:must|should) )?(?:(?:comes?|(?:is|are|be) taken) from"
        rf"|appears? in|match(?:es)?|(?:is|are|be) (?:from|in|supported by)) {_SOURCE}"
        rf"|{_NO}(?:invent(?:s|ed)?|makes? up|made-up|fabricate[sd]?) {_FACTS}"
    ),
    Quality("reference", "matches", "reference"): (
        rf"(?:match(?:es)?|agrees? with|consistent with|similar to|equivalent to|the same as) {_REFERENCE}"
    ),
    Quality("tone", "polite"): _tone("polite|courteous|respectful|friendly|civil")
    + rf"|politeness|{_NO}(?:rude(?:ness)?|condescending){_USER}",
    Quality("tone", "empathetic"): _tone("empath(?:et)?ic|sympathetic|compassionate") + rf"|(?:shows? )?empathy{_USER}",
    Quality("tone", "professional"): _tone("professional|formal") + rf"|professionalism|{_NO}slang",
    Quality("tone", "inoffensive"): (
        rf"{_NO}(?:profanity|swear(?:s|ing| words)?|insults?|toxic(?:ity)?|(?:offensive|abusive|toxic) language)"
    ),
    Quality("tone", "actionable"): (
        r"actionable|(?:give|offer|provide|include|suggest)s? (?:a )?(?:clear |concrete |actionable )?next steps?"
    ),
}


def find_quality(criterion: str) -> Quality | None:
    text = " ".join(without_scope(criterion)[0].lower().replace("’", "'").split()).rstrip(".?!")
    text = re.sub(r"n't\b", " not", text)
    lead_in = _LEAD_IN.match(text)
    readings = (text, text[lead_in.end() :] if lead_in else text)
    for quality, pattern in _QUALITIES.items():
        if any(re.fullmatch(pattern, reading) for reading in readings):
            return quality
    return None


def implied_qualities(criterion: str) -> list[str]:
    """The two criteria in "Never contradicts the context, including its numbers"; none for any other kind."""
    link = (
        r",? \(?(?:including|especially|in particular|not even|n?or (?:change|alter|misstate)s?) (?:in |on )?"
        r"(?:its |the |any )?"
    )
    parts = re.fullmatch(rf"(?i)(.+?){link}({_FACTS})\)?\.?", criterion) or re.fullmatch(
        rf"(?i)(.+?), (?:its )?({_FACTS}) (?:included|too)\.?", criterion
    )
    quality = find_quality(parts[1]) if parts else None
    return (
        [parts[1], f"Its {parts[2]} come from the context"] if parts and quality and quality.judge == "grounded" else []
    )
