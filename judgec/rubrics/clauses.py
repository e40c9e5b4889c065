"""Splitting a requirement into criteria that each stand alone. When unsure, it does not split."""

import re
from typing import NamedTuple

from judgec.kit.constraints import parse_constraints
from judgec.rubrics.word_classes import is_quality, is_verb

_MAX_CHARACTERS = 1000
_MAX_PARTS = 12


_AUXILIARY = r"(?:must|should|shall|will|can|may|does|do|is|are|has to|needs to|cannot|\w+n['’]t)"
_SUBJECT = (
    r"(?:(?:the|a|an|each|every|your|good) )*(?:response|reply|replies|answer|output|summary|summaries|text|message"
    r"|email|comment|review|story|essay|explanation|assistant|model|agent|bot|tone|it)s?"
)
_HEAD = re.compile(
    rf"(?P<subject>{_SUBJECT} (?=\S))?(?P<modal>(?:{_AUXILIARY} )?(?:always |not |never )?)(?P<be>be )?", re.IGNORECASE
)
_QUESTION = re.compile(rf"(is|are|does|do) ({_SUBJECT}) (.+)\?", re.IGNORECASE)
_CONDITION = re.compile(
    r"(?:if|when|whenever|unless|where|for|in case|in (?=[\w ]{3,16} (?:turn|reply),))\b[^,]+, (?:then )?",
    re.IGNORECASE,
)
# After one of these words, an "and" may belong to the inner clause.
_SUBORDINATE = re.compile(
    r"\b(?:if|when|whenever|unless|that|which|who|whether|how|why|what|where|because|while|except|either|both|between"
    r"|such as|like|including|e\.g|rather than|instead of|so|by|without)\b",
    re.IGNORECASE,
)
_TRAILING_CONDITION = re.compile(r"\b(?:if|when|whenever|unless|except|where|only for)\b", re.IGNORECASE)
_PROTECTED = re.compile(
    r"""`[^`]*`|"[^"]*"|“[^”]*”|(?<!\w)['‘][^'‘’]*['’](?!\w)|\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}+|\b(?:e\.g|i\.e|etc|vs|max|min|approx|Mr|Mrs|Dr)\."""
)
_JOINT = re.compile(r",? (?:and also|and|but also|but|yet|as well as|or|nor|&) |, ", re.IGNORECASE)
_SENTENCE_BREAK = re.compile(r"(?<=[^\W\d][^\W\d][.!?])\s+(?=[A-Z])|(?<=[\d\0][.!?])\s+(?=[A-Z])|;\s+")
_LEANS_BACK = re.compile(
    r"\b(?:this|that|these|those|they|them|such|otherwise|instead|however|then|so|for example|for instance|if not|else"
    r"|there|same|each|one)\b|(?<!^)(?<!keep )(?<!make )\bit\b",
    re.IGNORECASE,
)
_LIMIT = re.compile(r"(?:under|over|at (?:most|least)|(?:fewer|less|more) than|between|exactly|max|up to) |\d", re.I)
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
    """A quality with a limit beside it, as in "Is concise (under 100 words)", is two criteria."""
    gloss = re.fullmatch(r"([^()]+) \(([^()]+)\)", clause) or re.fullmatch(r"([^:]+)(?::| [-–—]) (.+)", clause)
    if gloss and is_quality(gloss[1].split()[-1]) and not _NEGATION.search(gloss[1]):
        return [gloss[1], gloss[2]] if parse_constraints(gloss[2]) else [clause]
    return [clause]


def _split_list(body: str) -> list[str]:
    masked = _mask(body)
    joints = list(_JOINT.finditer(masked))
    if not joints or len(joints) > 2 * _MAX_PARTS or _TRAILING_CONDITION.search(masked) or "not only" in masked.lower():
        return [body]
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
        if (carried := _lead_of_next(_Clause.read(left), rights, word)) is not None:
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


class _Clause(NamedTuple):
    """A clause in parts: "The reply | must not | be | rude". Each part but the last keeps its space."""

    text: str
    subject: str
    modal: str
    be: str
    rest: str

    @classmethod
    def read(cls, text: str) -> "_Clause":
        masked = _mask(text)
        head = _HEAD.match(masked)
        assert head is not None
        return cls(text, head["subject"] or "", head["modal"], head["be"] or "", masked[head.end() :])

    @property
    def head(self) -> str:
        return self.subject + self.modal + self.be

    @property
    def is_exact(self) -> bool:
        return bool(parse_constraints(self.text))

    @property
    def denies_its_verb(self) -> bool:
        return _NEGATION.search(self.modal) is not None

    @property
    def is_negative(self) -> bool:
        return _NEGATION.search(self.modal + self.rest) is not None

    @property
    def has_a_verb(self) -> bool:
        return is_verb(self.rest, inflected=True, nouns=True) or is_verb(self.rest, inflected=False, nouns=True)

    @property
    def describes(self) -> bool:
        return is_quality(self.rest) or self.is_exact

    @property
    def is_a_predicate(self) -> bool:
        return bool(self.modal) or is_verb(self.rest, inflected=True, nouns=True) or self.describes


def _lead_of_next(left: _Clause, rights: list[str], conjunction: str) -> str | None:
    """The words that the next part must borrow to stand alone, or None if it is not a part of its own.

    `rights` is what follows the joint: up to the next joint, then up to each later one.
    """
    right = _Clause.read(rights[0])
    if not left.rest.strip() or not right.rest.strip():
        return None
    if (":" in left.rest or _SUBORDINATE.search(left.rest)) and not left.is_exact:
        return None
    if conjunction in ("or", "nor"):
        # Only a negation spreads over "or": "never swears or lies" is two demands, "apologises or refunds" one.
        return _shared_denial(left, right) if left.is_negative and not right.modal else None
    if right.subject and (right.modal or is_verb(right.rest, inflected=True)):
        return ""
    if right.subject[:2].lower() in ("a ", "an", "th"):
        return None  # "A title and a summary under 50 words" limits the summary.
    if right.modal and not right.subject:
        return _lead_of_a_modal(left, right)
    if is_verb(right.text, inflected=True) and left.is_a_predicate:
        return left.subject
    if left.denies_its_verb:
        return None  # "Does not lie and cheat" could forbid each, or only both at once.
    if right.text.lower().startswith("no ") and (left.is_a_predicate or left.rest.lower().startswith("no ")):
        return ""
    if is_verb(right.text, inflected=False) and (left.be or is_verb(left.rest, inflected=False, nouns=True)):
        return left.subject + left.modal
    # Beside a limit, a lone word describes the response even if it is not a known quality: "witty and under 50 words".
    is_a_limit = _LIMIT.match(right.text) and any(map(parse_constraints, rights))
    if is_a_limit and (left.is_a_predicate or " " not in left.rest):
        return "" if left.has_a_verb or left.is_negative else left.head
    if is_quality(right.text) or (" " not in right.text and left.is_exact and _LIMIT.match(left.rest)):
        return None if not left.describes else "" if left.has_a_verb or left.is_negative else left.head
    return _shared_denial(left, right) if left.is_negative else _shared_verb(left, right, rights)


def _lead_of_a_modal(left: _Clause, right: _Clause) -> str | None:
    """For "... and does not swear", "... but not verbose"."""
    adverb = right.modal.lower()
    if adverb not in ("not ", "never ", "always ") or is_verb(right.rest, inflected=True):
        return left.subject
    if left.denies_its_verb or (adverb == "not " and not is_quality(right.rest)):
        return None  # "Uses metric units, not imperial."
    return left.subject + left.modal


def _shared_denial(left: _Clause, right: _Clause) -> str | None:
    if left.denies_its_verb:
        same_form = any(
            is_verb(right.text, inflected=form) and is_verb(left.be or left.rest, inflected=form, nouns=True)
            for form in (True, False)
        )
        if same_form:
            return left.subject + left.modal
        if is_quality(right.text) and is_quality(left.rest):
            return left.head
    verb = re.match(
        r"(?i)(?:(?:contains?|uses?|has|have|includes?) )?no |avoids? |contains? |uses? |includes? ", left.rest
    )
    if (
        not verb
        or len(left.rest[verb.end() :].split()) > 2
        or not re.fullmatch(r"[^\W\d][\w-]*(?: [\w-]+){0,2}", right.text)
    ):
        return None
    # Only a list with an exact item is worth taking apart: "no emoji or jargon".
    shared = left.head + verb[0]
    qualified = re.search(r" (?:to|in|of|for|from|on|about) ", right.text)
    return shared if not qualified and (left.is_exact or parse_constraints(shared + right.text)) else None


def _shared_verb(left: _Clause, right: _Clause, rights: list[str]) -> str | None:
    if left.describes and not left.has_a_verb and any(parse_constraints(left.head + text) for text in rights):
        return left.head  # "Is polite and in French."
    verb = re.match(r"(?i)(?:contains?|includes?|has|have|uses?) ", left.rest)
    is_a_thing = re.match(r"(?i)(?:an?|the|some) \D*$", right.text)
    return left.head + verb[0] if verb and is_a_thing and left.is_exact else None
