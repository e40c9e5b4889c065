"""Answers picked from a few: the letters of a multiple-choice question, and yes or no."""

from judgec.kit.answers.finding import HEDGE, FinalAnswer, after_retractions
from judgec.kit.answers.notation import plain
from judgec.kit.lazy import pattern
from judgec.kit.text import Text

_LETTER = r"\(?(?<![\w'\\-])[A-Z](?![\w'+-])\)?"
_LETTERS = rf"{_LETTER}(?:(?:[,;/&\s]|\b(?:and|or|maybe|perhaps|[Oo]ption)\b)+{_LETTER})*"
_OPTION = r"(?m)(?:^[ \t]*|(?<=\s))(?:\(([A-Z])\)|([A-Z])[.):]) *(.+?)(?=\s+\(?[A-Z][.):] |\s*$)"
# "A" and "I" are also words.
_IS_A_WORD = r"(?:A (?!(?:is|was|and|or|because|would|seems|fits|best|since|as)\b)|I(?: (?!is\b)|'))[a-z]"
_REJECTED_BEFORE = (
    r"(?i)(?:\bnot|n't|\bthan|instead of|\bunlike|eliminates?|rules? out|\bnor|neither)(?: be)?(?: options?)? $"
)
_REJECTED_AFTER = r"(?i) (?:is|are|was|does|can|would) ?(?:not|n't|wrong|incorrect|false|ruled out|eliminated)"
_ENDORSED = r"(?i)\b(?:correct|best|better|right|answer|choose|pick|select|go with|therefore|thus|so|hence)\b"
_POLES = (
    {"yes": True, "true": True, "no": False, "false": False},
    {"valid": True, "invalid": False},
    {"correct": True, "incorrect": False},
    {"proved": True, "proven": True, "disproved": False, "disproven": False},
)


def options_in(prompt: str) -> dict[str, str]:
    """The text of each lettered option of a question."""
    options = {found[1] or found[2]: found[3] for found in pattern(_OPTION).finditer(plain(prompt[-6000:]))}
    return options if {"A", "B"} <= options.keys() else {}


def read_letters(gold: str, prompt: str) -> frozenset[str]:
    """The letters of a gold such as "B", "(b)", "A, C" or "(B) 12"; none if it is anything else."""
    if pattern(rf"{_LETTERS}\.?").fullmatch(gold):
        return frozenset(pattern(r"\b[A-Z]\b").findall(gold))
    if found := pattern(r"\(([a-j])\)$|\(?([A-J])\) +\S").match(gold):
        return frozenset((found[1] or found[2]).upper())
    letters = frozenset(gold[0] if pattern(r"[A-J][.:] ").match(gold) else gold.upper() if len(gold) == 1 else gold)
    return letters if len(letters) < 8 and gold[:1].isalpha() and letters <= options_in(prompt).keys() else frozenset()


def chosen_letters(answer: FinalAnswer) -> tuple[frozenset[str], bool]:
    """The letters that an answer picks, and whether it plainly does. Letters joined by "or" come with a "?"."""
    text = plain(after_retractions(answer.text[-4000:])).strip(" .,")
    if pattern(r"\(?[a-z]\)?").fullmatch(text) or (
        pattern("[A-H]{2,6}").fullmatch(text) and text == "".join(sorted(text))
    ):
        return frozenset(text.strip("()").upper()), True
    lines = [line for line in text.splitlines() if line.strip()]
    labels = [found[1] for line in lines if (found := pattern(r"\W{0,3}([A-Z])(?:[.):]|$)").match(line))]
    if labels and len(labels) == len(lines) and not pattern(r"[.)] +\(?[A-Z][.)] ").search(text):
        return frozenset(labels), True
    picks = [(sentence, some) for sentence in pattern(r"(?<=[.!?])\s+|\n").split(text) if (some := _picks(sentence))]
    if len({found for _, found in picks}) <= 1:
        return (picks[0][1] if picks else frozenset()), True
    endorsed = [found for sentence, found in picks if pattern(_ENDORSED).search(sentence)]
    is_hedged = sum(bool(pattern(HEDGE).search(sentence)) for sentence, _ in picks) > 1
    if endorsed and not is_hedged and (len(set(endorsed)) == 1 or pattern(_ENDORSED).search(picks[-1][0])):
        return endorsed[-1], False
    if len(labels) == 1 and not is_hedged:
        return frozenset(labels), False
    return frozenset().union(*(found for _, found in picks)) | {"?"}, False


def _picks(sentence: str) -> frozenset[str]:
    sentence = pattern(r",? (?:because|since|while|whereas)\b.*").sub("", sentence) or sentence
    picked: set[str] = set()
    for found in pattern(_LETTERS).finditer(sentence):
        is_rejected = pattern(_REJECTED_BEFORE).search(sentence[: found.start()]) or pattern(_REJECTED_AFTER).match(
            sentence, found.end()
        )
        if not is_rejected and not pattern(_IS_A_WORD).match(sentence, found.start()):
            picked.update(pattern(r"\b[A-Z]\b").findall(found[0]), "?" * (" or " in found[0]))
            # What follows a label is the option's own text.
            if found.start() == 0 and pattern(r"\(?[A-Z][.):] (?!.*\b[A-Z][.):])").match(sentence):
                break
    return frozenset(picked)


def pole_of(gold: str) -> tuple[dict[str, bool], bool] | None:
    """For a gold such as "yes" or "invalid", the words of its kind, and its side."""
    word = pattern(r"(\w+)(?:[.!]?$|[,.] )").match(gold.lower())
    return next(((words, words[word[1]]) for words in _POLES if word and word[1] in words), None)


def chosen_poles(answer: FinalAnswer, words: dict[str, bool]) -> set[bool]:
    """The sides that an answer takes, at its start or in its last sentence."""
    sentences = Text(plain(after_retractions(answer.text[-4000:])).lower()).sentences
    said = rf"(not |n't )?\b({'|'.join(words)})\b(?!(?<=no)[ -](?!or\b|and\b|yes\b|it\b|because\b)\w)"
    ends = [*sentences[:1], *(each for each in sentences[1:-1] if each.word_count == 1), *sentences[-1:]]
    return {words[word] != bool(denial) for sentence in ends for denial, word in pattern(said).findall(sentence)}
