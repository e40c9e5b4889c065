"""What surrounds the heart of a constraint: "The reply must never include | emoji | anywhere"."""

from typing import NamedTuple

from judgec.kit.constraints.patterns import Pattern
from judgec.kit.lazy import pattern

RESPONSE = "response|reply|answer|output|completion|generation"
GENRE = (
    "text|message|summary|email|essay|story|poem|article|post|review|comment|explanation|description|tweet|letter|note"
    "|report|result|content|translation|rewrite|compose|speech|song|joke|blog|pitch|abstract|ad|riddle|haiku|proposal"
)
NEGATORS = frozenset(("not", "never", "no", "without", "avoid", "lack", "neither", "nor", "forbidden", "free", "none"))

_PARTS = {
    "subject": f"""[the|your|a|an|each|every|all|this|my] (entire|full|final|good|overall|total|generated|model|model's
        |assistant's|blog|cover|of)* ({RESPONSE}|{GENRE}|thing|body)|it|you|everything|there|this
        |[the] (model|assistant|bot|chatbot|agent|ai)""",
    "opener": """please|also|and|but|so|then|finally|additionally|furthermore|moreover|however|importantly|,
        |(note|important|format|length|language|constraint|requirement|rule) :|(make|be) sure [that|to]|ensure [that]
        |(remember|note) (to|that|,|:)|try to|be careful to|take care to|do not forget to|(can|could|would) you
        |(check|verify|determine|assess|evaluate|confirm) (that|if|whether)|i (want|need|would like) [you to]
        |it be (important|require|essential|mandatory|crucial) (that|to)""",
    "auxiliary": """must|should|will|do|can|may|always|ever|strictly|also|still|not|never|neither|to|only|just
        |[be] (need|have|require|expected|supposed|allowed|forbidden) to|be (not|never) allowed to|be forbidden from
        |aim (to|for)|try to|at_all""",
    "verb": """have|contain|use|provide|add|give|put|show|mention|say|state|be|write|respond|reply|answer|return|output
        |produce|format|express|deliver|stay|remain|keep|limit|restrict|capped|fit|consist|comprise|composed|make [up]
        |go|run|come|span|take|parse|avoid|lack|equal|match|separate|communicate|speak|generate""",
    "preposition": "in|as|into|with|without|use|of|to|at|like|free",
    "adverb": "entirely|only|strictly|always|just|not|never|back|out",
    "link": "(<verb> [<subject>|me|us|yourself]|<preposition>|<adverb>)* [no [use]|neither|all [in]]",
    "after": """[of any (kind|sort|type|form)|in total|total|altogether|overall|long|in length|anywhere|somewhere|at_all
        |throughout|only|verbatim|exactly|[,] please|ever|at all time|always|format|each time|mark
        |, case insensitive|, in any case]""",
    "place": (
        f"(in|from|throughout|within|of|to|for) [the|your|its|each|every] [entire|final] ({RESPONSE}|{GENRE})|in it"
    ),
    "passive": """(must|should|can|may|do|will|be|not|never|to|always|have to)*
        (allowed|forbidden|require|use|avoid|contain|appear|present|mention|format|exist|mandatory|free)
        |(must|should|can) [not|never] be in [the|your] (response|reply|answer|output)""",
}

_BEFORE = Pattern("<opener>* [<auxiliary>|be] [<subject>] (<auxiliary>|be (not|never))* <link>", _PARTS)
_LINK = Pattern("(<auxiliary>|<verb> [<subject>|me|us|yourself]|<preposition>|<adverb>)* [no|neither|all] END", _PARTS)
_AFTER = Pattern("<after> [<place>] $passive([<passive>]) <after> [<place>] <after>", _PARTS)
# "Need not" and "may" permit; they require nothing.
_PERMISSIONS = ("not need ", "need not ", "not have to ", "not require ", "not always ", "not only ", "not just ")
_SUBJECT = (
    rf"(?:the|your|an?|each|every|all|this|my) (?:\S+ )??(?:{RESPONSE}) |(?:{RESPONSE}) (?=must|should|be|have"
    r"|contain|do|use)"
)
# "Includes a summary under 50 words" limits a part of the response.
_A_PART = r"\b(?:contain|have|add|mention) (?:an?|the) (?!$)"
_SHAPING = frozenset(("keep", "limit", "restrict", "capped", "fit", "go", "run", "take", "match", "separate", "parse"))
_HOLDING = frozenset(("have", "contain", "provide", "add", "give", "put", "show", "mention", "say", "state"))
_BEING = frozenset(("be", "in", "as", "into", "return", "output", "equal", "match", "format", "produce", "parse"))


class Frame(NamedTuple):
    """How a constraint is tied to the response: the tokens of its verbs and prepositions, and whether it is denied."""

    words: frozenset[str]
    negated: bool
    # "May have": it permits, which says something only of an upper limit.
    optional: bool = False

    @property
    def shapes(self) -> bool:
        """Its verb does something to what follows, as in "limits emoji", and does not just say that it is there."""
        reshapes = "format" in self.words and self.words.isdisjoint(("as", "in", "with", "use", "into"))
        return reshapes or not (_SHAPING.isdisjoint(self.words) or {"avoid", "in", "into", "free"} & self.words)

    @property
    def holds(self) -> bool:
        """It speaks of something inside the response: "contains JSON", unlike "is JSON"."""
        return not _HOLDING.isdisjoint(self.words) and self.words.isdisjoint(("in", "as"))

    @property
    def equates(self) -> bool:
        """It speaks of the whole response."""
        return not _BEING.isdisjoint(self.words) and not self.holds and self.words.isdisjoint(("without", "avoid"))


def read_frame(before: str, passive: str = "") -> Frame | None:
    """The frame made by the tokens on each side, or None if they do not plainly require or forbid."""
    said = pattern(_SUBJECT).sub("", f"{before}{passive}".replace("do not forget to ", ""))
    if any(permission in said for permission in _PERMISSIONS) or pattern(_A_PART).search(said):
        return None
    words = said.split()
    denials = sum(word in NEGATORS for word in words)
    optional = not denials and ("may" in words or "allowed" in words or ("can" in words and "can you" not in said))
    if denials > 1:
        return None
    ties = frozenset(said.replace("have to ", "must ").split())
    return Frame(ties - {"be", "in"} if passive else ties, denials == 1, optional and "only" not in words)


def opens_a_requirement(before: str) -> bool:
    """Whether the tokens before the heart of a constraint are all subject, modal, negation and linking verb."""
    return not before or _BEFORE.regex.fullmatch(before) is not None


def linking_words(before: str) -> str:
    """The modals, negations and linking verbs that `before` ends with."""
    recent = " ".join(before.rsplit(" ", 11)[-11:])
    match = _LINK.regex.search(f"{recent}END ")
    return match[0].removesuffix("END ") if match else ""


def read_closing(skeleton: str, start: int) -> tuple[str, int]:
    """Any passive verb among the words that only round off a constraint ("is allowed anywhere"), and where they end."""
    if skeleton[start : start + 4].partition(" ")[0] in (".", "and", "or", "but", ""):
        return "", start
    match = _AFTER.regex.match(skeleton, start)
    return (match["passive"], match.end()) if match else ("", start)
