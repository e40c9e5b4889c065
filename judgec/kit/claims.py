"""What a response asserts, without its greetings, questions and admissions that it does not know."""

import textwrap

from judgec.kit.lazy import once_per_text, pattern
from judgec.kit.pleasantries import is_pleasantry
from judgec.kit.text import Text
from judgec.kit.tokens import stem

# A clause is small talk only if it has no other content word, so that no claim can hide in one.
_SMALL_TALK = frozenset(
    map(
        stem,
        """absolutely afraid afternoon agree amazing answer anything apologies apologise apologize appreciate ask assist
        assistance awesome best bye certainly cheers clarification clarify confusion contact cool course day dear
        definitely details directly else enjoy evening exactly excellent feel fun further get glad good goodbye great
        haha happy hear hello help helpful hesitate hey hi hope inconvenience information interesting kind know let like
        lol look love lovely morning need nice oh ok okay patience please pleasure point problem question reach really
        recommend regards right see service sincerely sorry sounds suggest support sure team thank thanks think today
        touch true understand unfortunately want warm welcome well wishes wonderful worries wow yeah yep yes""".split(),  # noqa: SIM905
    )
)
_IS_POLITE = r"(?i)\b(?:feel free|contact|reach out|let (?:me|us) know|hope|hesitate|thanks?|sorry|glad|happy|please)\b"
_DOCUMENT = (
    r"(?:documents?|docs|documentation|context|sources?|passages?|text|articles?|information|materials?|excerpts?"
    r"|knowledge base|records|notes)"
)
_NOT = r"(?:n't| not| never)"
_ADMISSION = (
    rf"(?i)\b(?:the|my|our|these|this|those|provided|given|available|retrieved|supplied|^) ?{_DOCUMENT}"
    rf"(?: \w+){{0,4}}? "
    rf"(?:(?:do|does|did){_NOT}(?: \w+ly)? (?:cover|contain|include|provide|address|list|give|tell|have|answer)"
    r"|(?:contains?|has|have|gives?|provides?|makes?) (?:no|nothing)|(?:is|are) silent)\b"
    rf"|^(?:\w+ ){{1,6}}(?:(?:do|does|did){_NOT}(?: \w+ly)? (?:say|mention|specify|state|indicate|explain)"
    r"|(?:says?|mentions?) nothing)\b"
    rf"|(?:{_NOT} |\bun)clear (?:from|whether|if)\b"
    rf"|\bI(?:'m| am)(?: not| un) ?(?:\w+ )?(?:sure|certain|able to (?:find|say|tell|confirm|answer|determine))\b"
    rf"|\bI (?:(?:do|did|could){_NOT}|can't|cannot|was unable to) (?:know|find|see|say|tell|confirm|answer|determine)\b"
    r"(?! you how)"
    rf"|\b(?:(?:I|we) do{_NOT} have|(?:I|we) have no|there(?: is|'s) (?:no|not enough))(?: \w+){{0,2}}? "
    r"(?:information|details?|mention|idea)\b"
    rf"|{_NOT} (?:mentioned|specified|stated|covered|provided|given|addressed|available|found|included) "
    rf"(?:in|by) (?:\w+ ){{0,2}}{_DOCUMENT}"
)
_FEELING = r"(?i)(?:I (?:\w+ly |do |just )?(?:love|like|enjoy|hate|wish|hope)|I(?:'d| would) (?:love|like))\b"
_GREETING = (
    r"(?:(?i:hi|hello|hey|dear|thanks|thank you|good (?:morning|afternoon|evening)),?(?: [A-Z][\w.]*+){1,2}\W*+)"
)
_THANKS = (
    r"(?i)(?:thanks|thank you|(?:I'm |we're |I am |we are )?(?:so |very )?sorry)(?: so much)? "
    r"(?:for|about|to hear(?: that)?|that(?= the| your))"
    r"(?: (?!(?:is|are|will|we|that|and)\b)[\w'-]++){1,7}\W*+"
)
_YES_OR_NO = (
    r"(?i)(?:sorry, )?(?:(?:yes|yeah|yep|no(?! problem| worries)|nope|absolutely|definitely)\b"
    r"|(?:it|we|you|they) \w+(?:'t| not)?\W*$)"
)
_FORMULA = (
    r"(?i)(?:(?:please|(?:I|we)(?:'d| would)? (?:recommend|suggest)|you (?:can|may|might|could)(?: want to)?) "
    r"(?:contact|check|reach|ask|get)\w* (?:with |out to |in touch with )?"
    r"(?:\w+ ){0,3}?(?:team|support|service|staff|us)"
    r"(?: directly)?(?: (?:for|to) (?:more |further )?(?:details|information|help|assistance|confirm\w*)"
    r"(?: (?:on|about)(?: \w+){1,3})?)?"
    r"|welcome(?: back)? to(?: \w+){1,3}|(?:have|enjoy) (?:a|your)(?: \w+){1,2})\W*+"
)
_SIGN_OFF = r"(?im)^(?:\w+ )?(?:regards|wishes|sincerely|best|cheers),? *\n+[^\d\n.!?]{1,40}\Z"
_ASKS_ASSENT = r"(?i)\d|did you know|, (?:right|ok|okay|\w+n't \w+)\W*$"
_LEADS_IN = r"(?i)(?:here(?:'s| is| are)|below|the following)\b"
_OPENING = (
    r"(?i)(?:(?:yes|yeah|no|sure|well|oh|ok|okay|hi|hello|sorry|also|however|actually|unfortunately|in short|of course"
    r"|in summary|additionally|overall) ?[,:!] *+|(?:but|and|so|well|yes|yeah) "
    rf"|(?:according to|based on|from|as (?:stated|mentioned) in) (?:\w+ ){{0,2}}{_DOCUMENT}(?: provided| given)?,? "
    rf"|the (?:\w+ )?{_DOCUMENT} (?:says?|states?|mentions?|notes?) that "
    r"|(?:I (?:do |did )?(?:know|think|believe|heard|remember|can tell you)"
    r"|did you know|please note|note)(?: that)? )++"
)
_BETWEEN_CLAUSES = (
    r"(?i)( ?[,;:] (?:(?:but|so|and|however,?|though|although|because) )?| (?:but|because|and I) | ?[—–] ?| - )"
)
_SPLIT_CONTRACTION = r"(?<=\w) ' ?(?=(?:s|t|m|re|ve|ll|d)\b)| (?=n't\b)"
_STATES = r"(?i)\b(?:we|you|it|they|is|are|was|has|have|can|will|no|not|free|all|every)\b"
_LONGEST_CLAIM, _LONGEST_ASIDE, _LONGEST_TITLE = 500, 9, 4


@once_per_text
def claims_in(response: Text) -> tuple[Text, ...]:
    """The distinct statements of a response, each a sentence or part of one. Greetings, questions, offers of help and
    "the documents do not say" are left out, but not a claim in the same sentence as one of those."""
    found = []
    for sentence in Text(pattern(_SIGN_OFF).sub("", response.core)).sentences:
        if (sentence in response.headings or sentence.endswith(":")) and _is_title(sentence):
            continue
        for statement in _statements(pattern(_SPLIT_CONTRACTION).sub(lambda gap: gap[0].strip(), sentence)):
            found += textwrap.wrap(statement, _LONGEST_CLAIM) if len(statement) > _LONGEST_CLAIM else [statement]
    return tuple(map(Text, dict.fromkeys(found)))


def is_bare_answer(response: Text) -> bool:
    """Whether it answers as "Yes.", "No, we don't." or code does, where `claims_in` finds no statement."""
    return bool(response.code_blocks) or any(pattern(_YES_OR_NO).match(each) for each in response.core.sentences)


def _statements(sentence: str) -> list[str]:
    if sentence.rstrip("\"'”’) ").endswith("?") and not pattern(_ASKS_ASSENT).search(sentence):
        return []
    pieces = pattern(_BETWEEN_CLAUSES).split(sentence)
    runs: list[list[str]] = [[]]
    is_admitting = False
    for joint, piece in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        clause = Text(piece.replace("’", "'"))
        # "...whether we deliver to Spain, Portugal or France" goes on past its commas.
        is_admitting = _admits(clause) or (is_admitting and joint.strip() == "," and _is_listed(clause))
        is_edge = not runs[-1] or joint.strip() != "," or pattern(_IS_POLITE).search(clause) or is_pleasantry(clause)
        is_addressee = joint == ", " and not runs[-1] and pattern(r"[A-Z][a-z]++\W*+").fullmatch(clause)
        if (
            is_admitting
            or (is_addressee and (pattern(_THANKS).match(sentence) or is_pleasantry(Text(pieces[0]))))
            or (is_edge and _is_aside(clause, sentence))
        ):
            runs.append([])
        else:
            runs[-1] += [joint, piece] if runs[-1] else [piece]
    bare = (_without_opening("".join(run)).strip() for run in runs)
    return [each for each in bare if Text(each).stems]


def _is_title(line: Text) -> bool:
    has_statement = line.numbers or pattern(_STATES).search(line)
    return line.word_count <= _LONGEST_TITLE and not has_statement


def _is_listed(clause: Text) -> bool:
    return clause.word_count <= 1 or (clause.word_count <= 5 and "or" in clause.vocabulary)


def _admits(clause: Text) -> bool:
    found = pattern(_ADMISSION).search(clause)
    # What comes before it must be only its subject, and no second statement may follow.
    return bool(
        found
        and not pattern(r"\d| (?:and|while|yet) ").search(clause, 0, found.start())
        and not pattern(r"(?i) (?:and|yet|while) (?:\w+ ){1,3}(?:is|are|costs?|has|have|will|can)\b").search(clause)
    )


def _is_aside(clause: Text, sentence: str) -> bool:
    if pattern(r"\d").search(clause):
        return False
    own = clause.keywords - _SMALL_TALK
    if is_pleasantry(clause) or any(pattern(each).fullmatch(clause) for each in (_GREETING, _THANKS, _FORMULA)):
        return True
    if pattern(_IS_POLITE).search(clause):
        return own <= {"fre", "customer"} and ("fre" not in own or "feel free" in clause.lowered)
    if not own:
        return not pattern(r"(?i)\b(?:service|support|day|today|team)\b").search(clause) or "have a" in clause.lowered
    if pattern(_LEADS_IN).match(clause) and sentence.endswith(":"):
        return True
    is_feeling = pattern(_FEELING).match(_without_opening(clause)) and clause.word_count <= _LONGEST_ASIDE
    return bool(is_feeling)


def _without_opening(text: str) -> str:
    opening = pattern(_OPENING).match(text)
    return text[opening.end() :] if opening else text
