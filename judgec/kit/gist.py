"""Reading a response once, sentence by sentence, for what it says on the prompt's subject."""

from itertools import pairwise
from typing import NamedTuple

from judgec.kit import commentary
from judgec.kit.evidence import NEGATIONS
from judgec.kit.generic import GENERIC_STEMS
from judgec.kit.lazy import WordCache, once_per_text, pattern
from judgec.kit.ornaments import without_references
from judgec.kit.text import Text
from judgec.kit.tokens import CONTENT_STEMS

# Marks become words, so that one split finds both.
_STOP, _BANG, _QUERY, _TRAIL, _LISTED = "\x01", "\x02", "\x03", "\x04", "\x05"
_ENDS = frozenset({_STOP, _BANG, _QUERY, _TRAIL})
_FOLD = bytes(
    ord(each.lower()) if each.isalnum() or each in "'\n" or each in {*_ENDS, _LISTED} else 32
    for each in map(chr, range(128))
).ljust(256)
_TYPOGRAPHY = (("’", "'"), ("—", " "), ("–", " "), ("…", "..."), ("\xa0", " "))
# A heading says nothing yet, and a list's numbers are not content.
_HEADING, _LIST_MARK = r"\n#{1,6} .*", r"\n[ \t]*+(?:[-*•] |\**\d{1,3}[.)](?!\d))"
_FULL_STOP = r"\.(?:\n|[\"”*)]*+\s(?<!\b[A-Zp]\. )(?<![DM]r\. )(?<!\b(?:al|pp|vs)\. )(?<!\.[eg]\. )(?<!Prof\. ))"

_SPEAKER, _EXCLAIMED, _REASON, _EXAMPLE, _DENIAL = "<i>", "<oh>", "<so>", "<eg>", "<not>"
_ROLES = (
    dict.fromkeys(commentary.SPEAKER, _SPEAKER)
    | dict.fromkeys(commentary.EXCLAIMED, _EXCLAIMED)
    | dict.fromkeys(("because", "since", "so", "therefore", "thus", "means", "due", "whereas", "gives"), _REASON)
    | dict.fromkeys(("such", "example", "instance", "including"), _EXAMPLE)
    | dict.fromkeys(NEGATIONS, _DENIAL)
    | {end: end for end in (*_ENDS, _LISTED)}
)
_VOICE = frozenset({_SPEAKER, _BANG, _QUERY, _TRAIL})
_MARKS = commentary.FEELING_STEMS | commentary.AUTHORITY_STEMS | _VOICE | {_EXCLAIMED}
_VAGUE = GENERIC_STEMS | commentary.VAGUE_STEMS
_SAYS_NOTHING = GENERIC_STEMS | {"", *_ROLES.values()}
_NOT_NEWS = _MARKS | _VAGUE

# What a sentence's new terms count for: if none of its terms was met before; if one was, or it is in a list.
_UNTIED, _LOOSELY_TIED = 0.5, 0.6
_LONGEST_ITEM, _SHORTEST_HEAP, _LONGEST_STATEMENT = 4, 8, 14
_WORDS_PER_FEELING = 2
_NEWS_PER_MARK, _LITTLE_NEWS, _STATEMENTS_RECALLED = 3, 2, 40
_PLAIN_LOAD, _WORDINESS_COST = 26.0, 2.5


def _key(word: str) -> str:
    word = word.strip("'")
    return _ROLES.get(word) or ("" if len(word) < 2 and not word.isdigit() else CONTENT_STEMS[word])


_KEYS = WordCache(_key)
_IS_EXACT = WordCache(lambda term: len(term) > 5 or term[0].isdigit())


class Gist(NamedTuple):
    """What a response says on the prompt's subject. A sentence counts only if it adds terms, and is not about feelings,
    the speaker, the reply or an authority; it counts in full only if it is tied to the prompt or to what came before.
    `amount` is the number of new terms so weighed: about 8 for a sentence and 70 for a page, and less in wordy prose.
    `own` leaves out the prompt's terms, and `exact` the short words. `breadth` and `exact_breadth` count the terms of
    all but the asides in full, so they are easier to pad.
    `terms` are those of the tied sentences, `opening`
    those of the first, `later` those of their second half, and `topic` the prompt's. `density` is terms to a word.
    `reasons` and `examples` count sentences that give one. `wasted` is the share of words in asides and repeats, and
    `stray` that in sentences tied to nothing. `load` is as `Text.sentence_load`. `restates` tells whether a sentence
    is an earlier one but for a denial or one term. `is_cut_off` overlooks a closing list of references.
    `text` is the prose as bare words, for `Phrases` and `.repetition`."""

    text: Text
    topic: frozenset[str]
    terms: frozenset[str]
    opening: frozenset[str]
    later: frozenset[str]
    amount: float
    own: float
    exact: float
    breadth: float
    exact_breadth: float
    density: float
    reasons: int
    examples: int
    wasted: float
    stray: float
    load: float
    restates: bool
    is_cut_off: bool


class _Subject(NamedTuple):
    keys: frozenset[str]
    terms: frozenset[str]
    # Whether the prompt asks for writing in which feelings, questions and "I" belong.
    is_personal: bool


def _folded(text: str) -> str:
    if not text.isascii():
        for mark, plain in _TYPOGRAPHY:
            text = text.replace(mark, plain)
    return text.encode("ascii", "ignore").translate(_FOLD).decode()


@once_per_text
def _subject_of(prompt: Text) -> _Subject:
    keys = frozenset(map(_KEYS.__getitem__, _folded(prompt).split()))
    terms = keys - _SAYS_NOTHING
    return _Subject(terms | keys & GENERIC_STEMS, terms, not commentary.WRITING.isdisjoint(keys))


def _sentences(prose: str) -> list[list[str]]:
    text = pattern(_LIST_MARK).sub(f"\n{_LISTED} ", f"\n{without_references(prose)}\n")
    text = pattern(_HEADING).sub("", text) if "#" in text else text
    text = text.replace("...", f" {_TRAIL} ")
    text = pattern(_FULL_STOP).sub(f" {_STOP}\n", text)
    text = text.replace("!", f" {_BANG}\n").replace("?", f" {_QUERY}\n")
    return [words for words in map(str.split, _folded(text).split("\n")) if words and words[0] not in _ENDS]


def read_gist(response: Text, prompt: Text, context: Text) -> Gist:
    subject, sentences = _subject_of(prompt), _sentences(response.prose)
    topic, last, key_of = subject.terms, len(sentences) - 1, _KEYS.__getitem__
    said: set[str] = set()
    met: set[str] = set()
    tied: list[set[str]] = []
    statements: list[tuple[set[str], bool]] = []
    every_word: list[str] = []
    # By weight, the terms that sentences brought.
    brought: dict[float, list[str]] = {0.0: [], _UNTIED: [], _LOOSELY_TIED: [], 1.0: []}
    own = dense = 0.0
    wasted = stray = counted = counted_words = reasons = examples = 0
    restates, is_ended, was_tied = False, False, True
    for at, words in enumerate(sentences):
        keys = set(map(key_of, words))
        if is_ended := words[-1] in _ENDS:
            del words[-1]
        if is_listed := words[0] == _LISTED:
            del words[0]
        if not words:
            continue
        every_word += words
        size, terms = len(words), keys - _SAYS_NOTHING
        is_item = size <= _LONGEST_ITEM and not is_ended
        if marked := keys & _MARKS:
            # One short line, or an item of a list, may well be the answer: "Happy", "Dr. No".
            is_exempt = size <= _LONGEST_ITEM and (not last or (is_item and (is_listed or 0 < at < last)))
            if not is_exempt and (cost := _as_aside(words, marked, terms, subject)) is not None:
                wasted += cost
                continue
            if not is_exempt and (unasked := (terms & marked) - subject.keys):
                terms -= unasked
                wasted += 0 if subject.is_personal else _WORDS_PER_FEELING * len(unasked & commentary.FEELING_STEMS)
        met |= terms
        fresh = terms - said
        known, news = len(terms), len(fresh - topic)
        if is_ended and size <= _LONGEST_STATEMENT and known > 1:
            restates = restates or (news < 2 and _restates(terms, _DENIAL in keys, statements))
            statements.append((terms, _DENIAL in keys))
        if size >= _SHORTEST_HEAP and "" not in keys and len(terms & topic) > 2:
            wasted += size
            continue
        if news <= _LITTLE_NEWS or context:
            is_echo = not news and known > 3 and (bool(tied) or last > 0) and terms <= topic
            if is_echo or (not fresh and known > 2):
                wasted += size * bool(tied)
                continue
            if size >= _SHORTEST_HEAP and known > 4 and _is_heap(words, terms, prompt, context):
                wasted += size
                continue
        vague = len(keys & _VAGUE) if last and news < 8 else 0
        if vague > 1 and vague > 1.5 * len(terms - topic - _NOT_NEWS):
            continue
        ties = known - news
        if ties > 1 or is_item or not last or (ties and not tied):
            weight = 1.0
        elif ties or is_listed:
            weight = _LOOSELY_TIED
        else:
            # Padding gathers at the ends, and one loose sentence after another is another text.
            weight = _UNTIED if was_tied and (0 < at < last or last == 1) else 0.0
        was_tied = bool(ties or is_item or is_listed or (weight and not tied))
        brought[weight] += fresh
        own += weight * news
        dense += weight * known
        counted += 1
        counted_words += size
        if was_tied:
            said |= fresh
            tied.append(terms)
            if ties > 1 and (_REASON in keys or _EXAMPLE in keys) and len(terms - topic) > 4:
                reasons, examples = reasons + 1, examples + (_EXAMPLE in keys)
        else:
            stray += size
    total = len(every_word)
    load = counted_words * (1 + 3 * response.prose.count(", ") / (total or 1)) / (counted or 1)
    plainness = (_PLAIN_LOAD / load) ** _WORDINESS_COST if load > _PLAIN_LOAD else 1.0
    amount = exact = 0.0
    for weight, fresh_terms in brought.items():
        if weight and fresh_terms:
            amount += weight * plainness * len(fresh_terms)
            exact += weight * plainness * sum(map(_IS_EXACT.__getitem__, fresh_terms))
    blocks = response.code_blocks
    in_code = _new_in_code(response, said, topic) if blocks else 0
    return Gist(
        _bare_text(tuple(every_word)),
        topic,
        frozenset(said),
        frozenset(tied[0] if tied else ()),
        frozenset().union(*tied[len(tied) // 2 :]),
        amount + in_code,
        own * plainness + in_code,
        exact,
        len(met) * plainness + in_code,
        sum(map(_IS_EXACT.__getitem__, met)) * plainness,
        dense / (total + 3),
        reasons,
        examples,
        min(1.0, wasted / (total or 1)),
        stray / (total or 1),
        load,
        restates,
        (not is_ended or bool(blocks)) and response.is_cut_off,
    )


def _bare_text(words: tuple[str, ...]) -> Text:
    """Its words are known already, and every judge of a gist asks for these."""
    text, vocabulary, runs = Text(" ".join(words)), frozenset(words), len(words) - 2
    # A run of three comes again only if three words do.
    may_repeat = runs > 0 and len(vocabulary) <= len(words) - 3
    repetition = 1 - len(set(zip(words, words[1:], words[2:], strict=False))) / runs if may_repeat else 0.0
    text.__dict__ = {"words": words, "word_count": len(words), "vocabulary": vocabulary, "repetition": repetition}
    return text


def _restates(terms: set[str], is_denial: bool, earlier: list[tuple[set[str], bool]]) -> bool:
    return any(
        denies != is_denial if other == terms else len(other - terms) <= 1 >= len(terms - other)
        for other, denies in earlier[-_STATEMENTS_RECALLED:]
    )


def _as_aside(words: list[str], marked: set[str], terms: set[str], subject: _Subject) -> int | None:
    """The words that a sentence wastes if it is an aside, of which a courtesy wastes none. None if it is no aside."""
    unasked = marked - subject.keys
    feelings = len(unasked & commentary.FEELING_STEMS) + 2 * (_EXCLAIMED in marked)
    appeals = len(unasked & commentary.AUTHORITY_STEMS)
    if words[0] in commentary.COURTESIES and feelings < 2:
        if not subject.terms.isdisjoint(terms) and _QUERY not in marked:
            return None
        if _news_in(terms, subject) < _NEWS_PER_MARK:
            return 0
    if _QUERY in marked and not subject.is_personal:
        return len(words)
    marks = (feelings + len(marked & _VOICE)) * (0.5 if subject.is_personal else 1) + 2 * appeals
    if marks < 1 or (marks < 3 and marks * _NEWS_PER_MARK <= _news_in(terms, subject)):
        return None
    return len(words) if feelings + appeals and not subject.is_personal else 0


def _news_in(terms: set[str], subject: _Subject) -> int:
    return len(terms - subject.keys - _NOT_NEWS)


def _is_heap(words: list[str], terms: set[str], prompt: Text, context: Text) -> bool:
    """Whether it is the row's own words, without the grammar that joined them there."""
    unseen = terms - _subject_of(prompt).terms - _subject_of(context).terms
    if 5 * len(unseen) > len(terms):
        return False
    source = " ".join(_folded(f" {prompt[-4000:]} {context[:4000]} ").split())
    joined = sum(f"{first} {second}" in source for first, second in pairwise(words[:40]))
    return 6 * joined < len(words[:40]) or len(terms) > 0.85 * len(words)


def _new_in_code(response: Text, said: set[str], topic: frozenset[str]) -> int:
    """Code that names nothing of the prompt or the prose counts for little."""
    code = _folded(" ".join(block.code for block in response.code_blocks))
    terms = set(map(_KEYS.__getitem__, code.split())) - _SAYS_NOTHING
    return min(len(terms), 5) if terms.isdisjoint(topic) and terms.isdisjoint(said) else len(terms - said)
