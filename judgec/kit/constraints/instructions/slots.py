"""One token of a prompt, and what its sentence says about it: how many, where, and whether at all."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from judgec.kit.constraints.amounts import Amount, both, opposite
from judgec.kit.constraints.base import Constraint
from judgec.kit.constraints.lexer import Phrase
from judgec.kit.constraints.prompts import is_directive, names_the_response, read_sentences
from judgec.kit.constraints.quantities import BARE
from judgec.kit.constraints.vocabulary import ORDINALS, TEXT_UNITS, THINGS, word_set
from judgec.kit.lazy import pattern

# What a reader makes of a token: constraints, or the topic of one that it cannot read.
Found = Sequence[Constraint | str]

PARTS = {
    "sentence": "sentence", "paragraph": "paragraph", "stanza": "paragraph", "line": "line", "bullet": "bullet",
    "item": "bullet", "numbered_item": "bullet", "step": "bullet", "point": "bullet", "entry": "bullet",
}  # fmt: skip
COUNTABLE = frozenset((*TEXT_UNITS, *THINGS))

_MAX_SENTENCE, _MAX_SENTENCES, _FRAGMENT = 600, 40, 6
_BREAKS = word_set(", . : and but so then while yet")
_LIST_JOINTS = word_set(", and or nor / the a an any word phrase also either both")
_DENIAL = (
    r" (?:not|never|no|none|neither|nor|without|avoid|lack|forbidden|free|nothing (?!else|more|after|before)|instead of"
    r"|rather than|(?:skip|skipping|drop|ditch|lose|ban|dodge|resist|forgo|eschew|shun|nix|scrap|spare|sans|minus|hold"
    r" (?:the|off)|lay off|cut out|strip|hate|hates|dislike|allergic|broken|taboo|unwelcome|unwanted|off-limits|barred"
    r"|annoy|annoys|bother|bothers|headache|distract"
    r"|outlawed|absent|nowhere|sick of|tired of|away|off (?:limit|the table)|out of bounds)"
    r"|(?:leave|keep|take|stay|left) (?:\S+ ){0,4}out)(?= |(?<= ))"
)
_NO_DENIAL = (
    r" (?:not (?:forget|fail|hesitate)|no (?:more|less|fewer|longer|shorter|matter|other|exceptions?|extra|further)"
    r"|feel free|not only|or not|(?:yes|a) (?:or|/) no|not (?:N|a word) (?:more|less|fewer)|not end without)(?= )"
)
_REJECTION = (
    r" (?:too (?:long|short|much|many|few|brief|wordy)|rejected|cut off|truncated|useless|fails?|unacceptable) "
)
_BOUNDS = (
    ("exactly", r" (?:exactly|precisely|on the dot|no more (?:, |and )?no (?:less|fewer)|neither more nor) "),
    ("at_least", r" (?:least|minimum|floor|upwards|or (?:more|longer|above)|no (?:less|fewer|shorter)|more be fine) "),
    (
        "at_most",
        r" (?:most(?= (?:[,.] |i |you |that | |$))|maximum|limit|restrict|cap|capped|ceiling|tops|budget"
        r"|allowance|within|fits?|room|space|holds|allows"
        r"|be all (?:i|you|we|that)"
        r"|accepts|enough|plenty|or (?:less|fewer|shorter)|no (?:more|longer|further)|stop|keep (?:\S+ ){0,4}to) ",
    ),
    ("about", r" (?:roughly|approximately|ballpark|ish|or so|give or take|thereabouts) "),
)
_PERMISSION = r" (?:you (?:may|can) (?!not|only)|feel free|not (?:need|have) to|no need|need not|optional|optionally)"
_CONDITION = (
    r"(?:^|[,.:] |\b(?:and|but|only) )(?:if|unless|whenever|otherwise) | (?:if|unless|except) (?!possible|you can)"
)
_QUESTION = r"(?:in what|what|why|how|which|who|when|where|should|be|do|did) (?!not |it possible )"
_PAST = word_set("said told wrote was were had sent asked yesterday got saw found")
_TOPIC = (
    r" (?:how (?:to|do)|when to|why|whether|difference between|meaning|mean|define|origin|history of"
    r"|rules? (?:for|of)) "
)
_LINKS = word_set("in with without use that which where whose keep make contain start end")
_ARTEFACT = (
    r" (?:function|program|script|regex|regular expression|query|method|algorithm|api|endpoint|class|command|formula"
    r"|password|service|component|macro|plugin) "
)
# Pasted or shown, and not said to the model: a table's row, a comment in code, an error message, an example.
_SHOWN = (
    r"\s*(?:\|.*\||(?:#|//) [a-z]|(?i:for (?:example|instance)|e\.g\.|(?:the )?differences? between)\s?[ ,:])"
    r"|.*(?:[a-z](?:Error|Exception)|\berror(?: [A-Z]*\d+)?): "
)
_DESCRIPTION = (
    r"(?:my|this|the|his|her|their|our) (?:\S+ )?(?:text|article|essay|paper|book|write|document) (?:be|have) "
)
# With no verb of asking, only a short note instructs: "Three sentences is plenty."
_LONGEST_NOTE = 20
_TELLING = (
    "(?:i|we|he|she) (?:have (?!room|space|time)\\S+|be (?!allergic|sick|tired)\\S+)|this be an?"
    "|in front of|suppose|consider|he|she"
)
_URGING = "must|should|need|have to|limit|capped|maximum|only|please|so"
_EDITS = word_set("remove delete combine merge replace count fix swap")


def statements(prompt: str) -> Iterator[Phrase]:
    """The sentences that may instruct. A fragment such as "Exactly two." joins the one that it completes."""
    sentences: list[Phrase] = []
    for _, sentence, in_material in read_sentences(prompt):
        if len(sentence) > _MAX_SENTENCE or (in_material and not names_the_response(sentence)):
            continue
        phrase = Phrase(sentence)
        if sentences and _completes(phrase, sentences[-1]):
            phrase = Phrase(f"{sentences.pop().source.rstrip('.?! ')}, {sentence}")
        sentences += [phrase] * bool(phrase.tokens and not pattern(_SHOWN).match(sentence))
        if len(sentences) >= _MAX_SENTENCES:
            break
    return iter(sentences)


def _completes(phrase: Phrase, previous: Phrase) -> bool:
    kinds = phrase.skeleton.split()
    if pattern("(?:(?:make|keep|start|end) )?(?:each|every N|all of them) ").match(phrase.skeleton):
        return PARTS.keys().isdisjoint(kinds[:3]) and not PARTS.keys().isdisjoint(previous.skeleton.split())
    is_bare = len(kinds) <= _FRAGMENT and COUNTABLE.isdisjoint(kinds) and "Q" not in kinds
    refers = pattern(r"N (?:\.|time|of them|please)|\b(?:none|them|any \.|no (?:more|less|fewer))").search(
        phrase.skeleton
    )
    return (
        is_bare
        and bool(refers)
        and not pattern(r"\W*\d+\.\s*$").match(phrase.source)
        and not {*COUNTABLE, "Q"}.isdisjoint(previous.skeleton.split())
    )


class Spot:
    def __init__(self, phrase: Phrase, at: int, taken: set[int]) -> None:
        """`taken` holds the positions that an earlier reading has used."""
        self.phrase, self.at, self.taken = phrase, at, taken
        self.token = phrase.tokens[at]
        self.kind = self.token.kind

    @cached_property
    def kinds(self) -> list[str]:
        return self.phrase.skeleton.split()

    def near(self, offset: int) -> str:
        return self.kinds[self.at + offset] if 0 <= self.at + offset < len(self.kinds) else "."

    def written(self, at: int) -> str:
        return self.phrase.original(self.phrase.tokens[at])

    @cached_property
    def span(self) -> range:
        """Its clause. A list of like things, as in "no emoji, links or tables", is within one."""
        breaks = [at for at, kind in enumerate(self.kinds) if kind in _BREAKS and not self._joins_a_list(at)]
        start = max((at + 1 for at in breaks if at < self.at), default=0)
        return range(start, min((at for at in breaks if at > self.at), default=len(self.kinds)))

    def _joins_a_list(self, at: int) -> bool:
        kinds = self.kinds
        before = next((kind for kind in reversed(kinds[:at]) if kind not in (",", "and")), "")
        rest = [kind for kind in kinds[at + 1 : at + 7] if kind not in _LIST_JOINTS]
        if kinds[at] not in (",", "and", ":") or not rest:
            return False
        if kinds[at] == ":":
            return rest[0] == "Q"
        stands_alone = rest[1:2] == [] or rest[1] not in ("N", "only", "please", "must", "should", "be")
        stands_alone |= at + 1 < len(kinds) and self.phrase.source.startswith(")", self.phrase.tokens[at + 1].end)
        if before == rest[0] == "Q":
            return stands_alone or "N" not in kinds[:at]
        return (before in THINGS and rest[0] in THINGS and stands_alone) or (before, rest[0]) == ("start", "end")

    def _text(self, start: int, end: int) -> str:
        return f" {' '.join(self.kinds[start:end])} "

    @cached_property
    def before(self) -> str:
        return self._text(self.span.start, self.at)

    @cached_property
    def after(self) -> str:
        return self._text(self.at + 1, self.span.stop)

    @cached_property
    def clause(self) -> str:
        return self._text(self.span.start, self.span.stop)

    @cached_property
    def remarks(self) -> str:
        """The clauses after its own, as far as one with a subject of its own: ", but only once", ", so skip them"."""
        end = self.span.stop
        for at in range(end, len(self.kinds) + 1):
            kind = self.kinds[at] if at < len(self.kinds) else "."
            if kind in COUNTABLE or kind in ("Q", "uppercase", "lowercase"):
                break
            end = at if kind in _BREAKS else end
        return self._text(self.span.stop, end)

    def says(self, words: str, where: str | None = None) -> bool:
        """Whether its clause, or `where`, holds one of the alternatives."""
        return pattern(f" (?:{words}) ").search(self.clause if where is None else where) is not None

    @cached_property
    def is_denied(self) -> bool:
        # "Without" denies only what follows it: "three lines without rhyme".
        after = pattern(r" (?:without|with no|that|which|about|instead|rather|not) (?<!be not ).*").sub(" ", self.after)
        after = self.after if self.says("(?:must|should|can|may|do|will) (?:not|never)", self.after[:24]) else after
        refers_back = self.says("them|it|any|none|those|N", self.remarks) and not self.says("time", self.remarks)
        refers_back = refers_back and self.says("them|it|any|none|those", self.remarks) and "N" not in self.before
        said = f"{self.before}{self.kind}{after}{self.remarks * refers_back}"
        return pattern(_DENIAL).search(pattern(_NO_DENIAL).sub(" ", said)) is not None

    def bounded(self, amount: Amount, bare: str = "exactly") -> Amount | None:
        """An amount with the bound that the words round it give; None if those make no sense together."""
        said = self.clause + self.remarks
        if amount.relation == BARE:
            if amount.numbers == (0,) or (amount.numbers == (1,) and self.is_denied and not self.says("more|than")):
                return Amount("exactly", (0,))
            relation = next((name for name, cues in _BOUNDS if pattern(cues).search(said)), bare)
            is_one = relation == "at_most" and amount.numbers == (1,) and self.kind in TEXT_UNITS
            if self.is_denied and self.says("pass|cross|top|surpass|break|go|longer|more", self.before):
                return Amount("at_most", amount.numbers)
            return Amount("exactly" if is_one else relation, amount.numbers)
        if amount.relation in ("over", "under") and (self.is_denied or pattern(_REJECTION).search(said)):
            return opposite(amount)
        if self.is_denied and amount.relation != "at_most":
            return None
        for at in range(self.at + 1, len(self.kinds)):  # "At least 4 bullets, and no more than 6."
            is_loose = self.kinds[at] == "N" and self.kinds[at + 1 : at + 2] in ([], ["."], [","])
            if is_loose and at not in self.taken and (merged := both(amount, self.phrase.tokens[at].value)):
                self.taken.add(at)
                return merged
        return amount

    def amount_at(self, at: int) -> Amount:
        self.taken.add(at)
        amount: Amount = self.phrase.tokens[at].value
        return amount

    @cached_property
    def scope(self) -> tuple[str, int] | None:
        """The part that it holds of, with its place: 0 for every one, 1 for the first, -1 for the last."""
        for at in self.span:
            kind, earlier = self.kinds[at], self._text(max(self.span.start, at - 3), at)
            following = self.phrase.tokens[at + 1] if at + 1 in self.span else None
            if kind not in PARTS or at == self.at:
                continue
            place = ORDINALS.get(self.kinds[at - 1]) or {"start": 1, "end": -1}.get(self.kinds[at - 1])
            if pattern(r" (?:each|every|all|per|any|no|none)(?: (?:of|the|your|N))* $").search(earlier) or (
                at < self.at and self.written(at).endswith("s") and self._is_said_of(at)
            ):
                place = 0
            elif following and following.kind == "N" and following.value.relation == BARE and at + 1 != self.at - 1:
                number = self.amount_at(at + 1).numbers[0]
                place = number if isinstance(number, int) else None
            elif place is not None and not self.says("the|your|its", earlier):
                place = None
            if place is not None:
                self.taken.add(at)
                return PARTS[kind], place
        carried = pattern(rf"(?:each|every) ({'|'.join(PARTS)}) .* and $").search(self._text(0, self.span.start))
        if carried and self.says(
            "start|end|contain|mention|have|be|use", self._text(self.span.start, self.span.start + 2)
        ):
            return PARTS[carried[1]], 0
        if self.says("each(?! other)|every N|all of them|apiece"):
            named = self.kinds[: self.at]
            part = next((PARTS[kind] for kind in reversed(named) if kind in PARTS), "")
            return part or ("bullet" if {"bullet_list", "numbered_list"} & {*named} else ""), 0
        return None

    def _is_said_of(self, at: int) -> bool:
        """As in "sentences must be short" and "five sentences that end in ...", of the plural at that place."""
        if self.kind in TEXT_UNITS:
            return "N" not in self.kinds[self.span.start : at]
        return self.says("(?:that|which|all|must|should) (?:all )?(?:start|end)", self._text(at + 1, at + 4))

    def within(self, before: int, after: int) -> str:
        """So many tokens of its clause on each side."""
        return self._text(max(self.span.start, self.at - before), min(self.span.stop, self.at + after + 1))

    @cached_property
    def is_conditional(self) -> bool:
        return pattern(_CONDITION).search(self.phrase.skeleton) is not None

    @property
    def is_permitted(self) -> bool:
        return pattern(_PERMISSION).search(self._text(0, self.at)) is not None

    def _is_reported(self, earlier: str) -> bool:
        """As in "the provided JSON", "the man says ..." and "my first question is ..."."""
        words = " ".join(self.written(at).lower() for at in range(max(0, self.at - 3), self.at))
        if pattern(r"(?<!be )\b(?:provided|attached|supplied|(?:given|shown) in|delimited by)$").search(words):
            return True
        is_quoted = self.kind == "Q" and pattern(r"\b(?:says|replies|asks|answers)(?: [,:])?$").search(words)
        is_mine = self.kind == "Q" and pattern(r" my (?:\S+ ){1,2}be (?:: )?").fullmatch(earlier)
        return bool(is_quoted or is_mine) and not is_directive(self.phrase)

    @cached_property
    def is_about_something_else(self) -> bool:
        """The sentence asks about it, tells of it, or wants it of a program."""
        if self.says("(?:your|the) (?:entire )?(?:response|answer|reply|output)"):
            return False
        earlier = self._text(0, self.at)
        if self._is_reported(earlier):
            return True
        if not is_directive(self.phrase) and (
            len(self.kinds) > _LONGEST_NOTE or self.says(_TELLING, earlier.rpartition(" so")[2])
        ):
            return True
        is_a_size = self.says("in N", self.before[-6:]) and self.after.isspace()
        if pattern(_QUESTION).match(self.phrase.skeleton) and self.phrase.source.rstrip().endswith("?"):
            return (self.span.start == 0 or self.kinds[self.span.start - 1] == "and") and not is_a_size
        if pattern(_DESCRIPTION).match(self.phrase.skeleton) and not self.says(_URGING, f" {self.phrase.skeleton}"):
            return True
        if self.says("about .* who", self.before):
            return True
        if self.says("that|which", self.before) and pattern("(?:name|list|give me|find) ").match(self.phrase.skeleton):
            return self.kind in ("Q", "letter") and not self.says("the word|the phrase", self.before)
        topic = pattern(f".*{_TOPIC}").match(earlier if " and " in earlier[-12:] else self.before)
        if topic and _LINKS.isdisjoint(topic.string[topic.end() :].split()[1:]):
            return True
        asked_for = pattern(" (?:about|for|on) ").split(earlier)[0] + " "
        is_explained = self.says("explain|describe|summarize|summarise", earlier)
        if pattern(_ARTEFACT).search(asked_for) and not is_explained:
            return True
        return (not _PAST.isdisjoint(self.before.split()) and not is_a_size) or not _EDITS.isdisjoint(
            self.before.split()[:1]
        )
