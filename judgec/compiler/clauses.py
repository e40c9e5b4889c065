"""Splitting a requirement into criteria that each stand alone. When unsure, it does not split."""

import re

from judgec.kit.constraints import parse_constraints

_MAX_CHARACTERS = 1000
_MAX_PARTS = 12


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_VERBS = _words(
    """acknowledge address admit answer apologise apologize ask avoid be begin blame capture cite claim close conclude
    confirm contain contradict cover define demonstrate describe disclose discuss end exceed explain express fabricate
    finish flow focus follow give greet guess hallucinate have identify include insult introduce invent keep list lie
    maintain make match mention note offer omit open output point preserve promise propose provide quote read recommend
    reference refuse remain repeat reply respond return reveal say share show sign sound speculate start state stay
    stick suggest summarise summarize swear tell thank treat use warn write"""
)
# These are as often nouns: "questions and answers", "dates and references".
_ALSO_NOUNS = _words(
    "address answer claim end flow focus guess insult lie list match note offer output point promise quote reference"
    " reply return share sign sound start state use thank"
)
_QUALITIES = _words(
    """accurate actionable appropriate brief calm clear coherent complete comprehensive concise confident consistent
    constructive conversational correct courteous creative detailed direct empathetic engaging factual fair faithful
    fluent focused formal friendly grammatical grounded harmless helpful honest informal informative kind logical
    natural neutral objective offensive on-topic organised organized original polite positive precise professional
    readable redundant relevant repetitive respectful rude safe sarcastic short simple specific structured succinct
    supportive thorough toxic true truthful unbiased understandable useful vague verbose warm condescending dismissive
    easy free biased harmful misleading wordy"""
)
_AUXILIARY = r"(?:must|should|shall|will|can|may|does|do|is|are|has to|needs to|cannot|\w+n['’]t)"
_SUBJECT = (
    r"(?:(?:the|a|an|each|every|your|good) )*(?:response|reply|replies|answer|output|summary|summaries|text|message"
    r"|email|comment|review|story|essay|explanation|assistant|model|agent|bot|tone|it)s?"
)
_HEAD = re.compile(
    rf"(?P<subject>{_SUBJECT} (?=\S))?(?P<modal>(?:{_AUXILIARY} )?(?:always |not |never )?)(?P<be>be )?", re.IGNORECASE
)
_QUESTION = re.compile(rf"(is|are|does|do) ({_SUBJECT}) (.+)\?", re.IGNORECASE)
_CONDITION = re.compile(r"(?:if|when|whenever|unless|where|for|in case)\b[^,]+, (?:then )?", re.IGNORECASE)
# After one of these words, an "and" may belong to the inner clause.
_SUBORDINATE = re.compile(
    r"\b(?:if|when|whenever|unless|that|which|who|whether|how|why|what|where|because|while|except|either|both|between"
    r"|such as|like|including|e\.g|rather than|instead of|so|by|without)\b",
    re.IGNORECASE,
)
_TRAILING_CONDITION = re.compile(r"\b(?:if|when|whenever|unless|except|where|only for)\b", re.IGNORECASE)
_PROTECTED = re.compile(
    r""""[^"]*"|“[^”]*”|`[^`]*`|(?<!\w)['‘][^'‘’]*['’](?!\w)|\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}+|\b(?:e\.g|i\.e|etc|vs|max|min|approx|Mr|Mrs|Dr)\."""
)
_JOINT = re.compile(r",? (?:and also|and|but also|but|yet|as well as|or|nor|&) |, ", re.IGNORECASE)
_SENTENCE_BREAK = re.compile(r"(?<=[^\W\d][^\W\d][.!?])\s+(?=[A-Z])|(?<=[\d\0][.!?])\s+(?=[A-Z])|;\s+")
_LEANS_BACK = re.compile(
    r"\b(?:this|that|these|those|they|them|such|otherwise|instead|however|then|so|for example|for instance|if not|else"
    r"|there|same|each|one)\b|(?<!^)\bit\b",
    re.IGNORECASE,
)
_NEGATION = re.compile(r"\b(?:not|never|no|cannot|neither|avoids?|without|free of)\b|n['’]t\b", re.IGNORECASE)


def split_clauses(text: str) -> list[str]:
    """The criteria in one requirement. A negation or a condition that governs several is repeated in each."""
    text = " ".join(text.split())
    if not text:
        return []
    if len(text) > _MAX_CHARACTERS:
        return [text]
    parts = [clause for sentence in split_sentences(text) for clause in _split_sentence(sentence)]
    return list(dict.fromkeys(parts)) if 1 < len(parts) <= _MAX_PARTS else [text]


def split_sentences(text: str) -> list[str]:
    """The sentences that stand alone. One that leans on the one before it ("Otherwise, ...") stays with it."""
    masked = _mask(text)
    sentences: list[str] = []
    start = 0
    for gap in _SENTENCE_BREAK.finditer(masked):
        following = masked[gap.end() : gap.end() + 200].partition(". ")[0]
        in_list = gap[0].startswith(";") and (":" in masked[start : gap.start()] or _CONDITION.match(masked, start))
        leans = _LEANS_BACK.search(following) and not parse_constraints(text[gap.end() : gap.end() + len(following)])
        if not in_list and not leans:
            sentences.append(text[start : gap.start()])
            start = gap.end()
    return [*sentences, text[start:]]


def _mask(text: str) -> str:
    """The text with quotations and brackets blanked out, so that nothing inside them is taken for a joint."""
    return _PROTECTED.sub(lambda match: "\0" * len(match[0]), text)


def _split_sentence(sentence: str) -> list[str]:
    if question := _QUESTION.fullmatch(sentence):
        verb, subject, rest = question.groups()
        parts = _split_sentence(f"{'Is' if verb.lower() in ('is', 'are') else 'Must'} {rest}")
        shared = [re.fullmatch(r"(?:Is|Must) (.+)", part) for part in parts]
        if len(parts) > 1 and all(shared):
            return [f"{verb} {subject} {part[1]}?" for part in shared if part]
        return [sentence]
    condition = _CONDITION.match(_mask(sentence))
    prefix = sentence[: condition.end()] if condition else ""
    parts = [piece for part in _split_list(sentence[len(prefix) :].rstrip(".")) for piece in _split_gloss(part)]
    if len(parts) < 2:
        return [sentence]
    return [
        prefix + part if prefix else part[0].upper() + part[1:] if sentence[0].isupper() else part for part in parts
    ]


def _split_gloss(clause: str) -> list[str]:
    """ "Is concise (under 100 words)" is a quality and a limit."""
    gloss = re.fullmatch(r"([^()]+) \(([^()]+)\)", clause)
    if gloss and gloss[1].split()[-1].lower() in _QUALITIES and not _NEGATION.search(gloss[1]):
        return [gloss[1], gloss[2]] if parse_constraints(gloss[2]) else [clause]
    return [clause]


def _split_list(body: str) -> list[str]:
    masked = _mask(body)
    joints = list(_JOINT.finditer(masked))
    if not joints or len(joints) > 2 * _MAX_PARTS or _TRAILING_CONDITION.search(masked) or "not only" in masked.lower():
        return [body]
    head = _HEAD.match(masked)
    assert head is not None
    parts: list[str] = []
    start, lead = 0, ""
    for number, joint in enumerate(joints):
        left = lead + body[start : joint.start()]
        ends = [later.start() for later in joints[number + 1 :]] + [len(body)]
        rights = [body[joint.end() : end] for end in ends]
        # A comma takes its meaning from the conjunction that closes its list.
        word = next((j[0].strip(", ").lower() for j in joints[number:] if j[0] != ", "), "and")
        if _is_one_constraint(left, [lead + body[start:end] for end in ends]):
            continue
        if (carried := _lead_of_next(left, rights, word, head["subject"] or "")) is not None:
            parts.append(left)
            start, lead = joint.end(), carried
    return [*parts, lead + body[start:]]


def _is_one_constraint(left: str, longer: list[str]) -> bool:
    """Whether the grammar reads on past this joint within one kind of constraint: a range, a list of terms or keys."""
    alone = parse_constraints(left)
    for text in longer:
        if whole := parse_constraints(text):
            units = {(type(each), getattr(each, "unit", ""), getattr(each, "per", "")) for each in whole}
            if len(units) == 1 or (alone and alone[0] not in whole):
                return True
    return False


def _lead_of_next(left: str, rights: list[str], word: str, subject: str) -> str | None:
    """The words that the next part must borrow to stand alone, or None if it is not a part of its own."""
    masked = _mask(left)
    head = _HEAD.match(masked)
    assert head is not None
    right, rest = rights[0], masked[head.end() :]
    exact_left = bool(parse_constraints(left))
    if not rest.strip() or not right.strip() or (_SUBORDINATE.search(rest) and not exact_left) or ":" in rest:
        return None
    modal, negated = head["modal"], bool(_NEGATION.search(masked))
    denied_verb = bool(_NEGATION.search(modal))
    own = _HEAD.match(right)
    assert own is not None
    if word in ("or", "nor"):
        if not negated or own["modal"]:
            return None
    elif own["subject"] and (own["modal"] or _is_verb(right[own.end() :], inflected=True)):
        return ""
    elif own["modal"] and not own["subject"]:
        bare_negation = own["modal"].lower() in ("not ", "never ", "always ")
        if not bare_negation or _is_verb(right[own.end() :], inflected=True):
            return subject
        if own["modal"].lower() == "not " and not _is_quality(right[own.end() :]):
            return None  # "Uses metric units, not imperial."
        copula = "" if _is_verb(right[own.end() :], inflected=False) or own["be"] else head["be"] or ""
        return None if negated and modal else subject + modal + copula
    elif denied_verb:
        # "Does not apologise and offers a fix" starts afresh; "does not lie and cheat" could mean either.
        return subject if _is_verb(right, inflected=True) else None
    if _is_verb(right, inflected=True) and (word != "or" or denied_verb) and _starts_a_predicate(left, head):
        return subject + (modal if word in ("or", "nor") else "")
    if _is_verb(right, inflected=False) and _is_verb(head["be"] or rest, inflected=False, nouns=True):
        return subject + modal if word not in ("or", "nor") or denied_verb else None
    copula = left[: head.end()]
    describes = exact_left or _is_quality(rest)
    if _is_quality(right) and describes and (denied_verb or word not in ("or", "nor")):
        is_verbal = _is_verb(rest, inflected=True, nouns=True) or _is_verb(rest, inflected=False, nouns=True)
        if is_verbal or (negated and not denied_verb):
            return "" if not negated or rest.lower().startswith("no ") else None
        # In "clear and concise language" both words describe the noun.
        return copula
    if negated and (
        denial := re.match(
            r"(?:(?:contains?|uses?|has|have|includes?) )?no |avoids? |(?:contains?|uses?|includes?) ", rest, re.I
        )
    ):
        shared = copula + denial[0]
        if right.lower().startswith("no "):
            return "" if not denied_verb else None
        # Only a list with an exact item is worth taking apart: "no emoji or jargon".
        short = len(right.split()) <= 3 and len(rest[denial.end() :].split()) <= 3
        if short and (exact_left or parse_constraints(shared + right)) and not re.search(r"\d", right):
            return shared if not re.search(r" (?:to|in|of|for|from|on|about) ", f"{right} ") else None
    if word in ("or", "nor"):
        return None
    if right.lower().startswith("no ") and (describes or _starts_a_predicate(left, head)):
        return ""
    for lead in (copula, "") if not negated else ("",):
        stands = any(parse_constraints(lead + text) for text in rights)
        measured = re.search(r"\d|^(?:in|under|at|valid|all|written) ", right, re.I)
        if stands and (
            describes or (measured and right.lower().startswith(("under ", "at most ", "fewer ", "less ")) and False)
        ):
            return lead if not _is_verb(rest, inflected=True, nouns=True) or not lead else subject
    if exact_left and not negated and (verb := re.match(r"(?:contains?|includes?|has|have|uses?) ", rest, re.I)):
        return copula + verb[0] if re.match(r"(?:an?|the|at least|some|\d+) ", right, re.I) else None
    return None


def _starts_a_predicate(left: str, head: re.Match[str]) -> bool:
    rest = left[head.end() :]
    return (
        bool(head["modal"])
        or _is_verb(rest, inflected=True, nouns=True)
        or _is_quality(rest)
        or bool(parse_constraints(left))
    )


def _is_verb(text: str, *, inflected: bool, nouns: bool = False) -> bool:
    """Whether `text` starts with a verb: one such as "cites" if `inflected`, else one such as "cite"."""
    words = text.lower().split()
    while (
        len(words) > 1 and (words[0] in ("also", "then", "always") or words[0].endswith("ly")) and words[0] != "reply"
    ):
        del words[0]
    first = words[0] if words else ""
    if inflected:
        forms = {"has": "have", "is": "be"}.get(first), first[:-1], first[:-2], f"{first[:-3]}y"
        first = next((form for form in forms if form in _VERBS), None) or "" if first.endswith("s") else ""
    if first not in _VERBS:
        return False
    takes_object = len(words) > 1 and words[1] not in ("of", "from", "are", "is", "in", "and", "or", "for", "that")
    return nouns or first not in _ALSO_NOUNS or takes_object or words[1:2] == ["in"] and first in ("answer", "reply")


def _is_quality(text: str) -> bool:
    """Whether `text` is one describing word with what belongs to it: "factually correct", "easy to read"."""
    words = text.lower().replace("well-", "well ").replace("\0", "").split()
    while len(words) > 1 and (words[0] in ("very", "well", "also", "too") or words[0].endswith("ly")):
        if words[0] in _QUALITIES:
            break
        del words[0]
    if not words:
        return False
    if words[0] in ("on", "to") and words[1:] in (["topic"], ["the", "point"]):
        return True
    describes = words[0] in _QUALITIES or (text.lower().startswith("well") and len(words) == 1)
    return describes and (len(words) == 1 or words[1] in ("to", "in", "of", "with", "from", "about", "for", "by"))
