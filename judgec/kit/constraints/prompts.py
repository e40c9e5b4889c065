"""The sentences of a prompt that speak to the model: not code, quotations or the material to work on."""

from collections.abc import Iterator

from judgec.kit.constraints.frames import RESPONSE
from judgec.kit.constraints.lexer import Phrase
from judgec.kit.constraints.vocabulary import word_set
from judgec.kit.lazy import pattern

# Instructions come before or after the material, so the middle of a very long prompt is not read.
_HEAD, _TAIL = 4000, 2000
_FENCED = r'(?s)```.*?(?:```|\Z)|""".*?"""|<(\w{1,20})>.*?</\1>'
_QUOTATION = r"""(?:["“”][^"“”]{0,1500}+["”]|(?<!\w)'[^'\n]{1,200}+')"""
# A quotation is skipped, unless its own full stop ends the sentence; so is a colon with a quotation on the next line.
_SKIPPED_OR_END = (
    rf"""(?=[.!?\n"“”':])(?:(?P<quoted>{_QUOTATION})|:\s*+(?=["“'])"""
    r"|(?P<end>\n|[!?](?!\S)|\.(?<!\b\w\.\w\.)(?<![Mm]ax\.)(?!\S)))"
)
_MATERIAL = (
    "(?:text|article|passage|document|e-?mail|message|story|review|transcript|conversation|dialogue|essay|paragraph"
    "|sentence|letter|post|excerpt|context|input|code|source|note|poem|snippet|content)"
)
_ANNOUNCES_MATERIAL = (
    rf"(?:following|this|these|given|attached|here is|here's|here are) (?:[\w-]++ ){{0,2}}?{_MATERIAL}s?\b"
    r"[^\n:.]{0,120}+(?::|\.? *+\n)|below\b[^\n:.]{0,120}+[:.] *+\n"
    rf"|\n[#* ]*+{_MATERIAL}\**+:"
)

_COMMANDS = word_set(
    """write rewrite give keep make use contain avoid answer respond reply return output provide add put start end wrap
    format limit restrict ensure explain describe summarize summarise tell create generate list produce compare discuss
    outline suggest recommend expand edit revise rephrase paraphrase translate convert turn elaborate craft prepare help
    come plan design develop imagine pretend act highlight bold italic separate mention say state name define analyze
    analyse critique evaluate review classify extract identify find show offer continue complete shorten condense stay
    try aim remember be do never always only no please send mark express sum brainstorm propose argue solve
    capitalize"""
)
_OPENERS = word_set(
    ", : also and but so then now finally first next lastly additionally however just simply kindly . •"
)
_OBJECTS = word_set("me us a an my this these")
_NOT_VERBS = word_set(
    """be do have was were did had can could in on at for with from to of by after before
    during when while once if since
    because although though and but so what how why where which who that such quite then now today yesterday here there
    not like got saw read found wrote made N Q"""
)
_ADDRESS = (
    r"^(?:let's|we need|(?:can|could|may) i (?:get|have)|(?:must|should) (?:be|have|contain)) |(?:task|job) be to |"
    r"(?:can|could|would|will) (?:you|u) |\bi (?:really |just |also )?(?:want|need|would like|be looking for|do not"
    r" want) "
    r"|(?<!\bi )(?<!\bwe )(?<!they )(?<!he )(?<=\S )(?:must|should|need to|have to|can not|can only|may not|may"
    r" only) (?!i |we )"
    r"|be (?:not |only )?(?:allowed|forbidden)|you be (?:require|to) |(?:what|how|why|who|which) .* in N "
)


def read_sentences(prompt: str) -> Iterator[tuple[int, str, bool]]:
    """Each sentence, with where it starts and whether it follows words such as "Summarize this article:"."""
    if len(prompt) > _HEAD + _TAIL:
        head = prompt[: max(prompt.rfind("\n", 0, _HEAD), prompt.rfind(". ", 0, _HEAD)) + 1]
        prompt = "\n".join([head, *pattern(r"\n|\. ").split(prompt[-_TAIL:], maxsplit=1)[1:]])
    if "```" in prompt or '"""' in prompt or "</" in prompt:
        prompt = pattern(_FENCED).sub(lambda block: "\n".ljust(len(block[0])), prompt)
    material = _start_of_material(prompt)
    for start, end in ((0, material), (material, len(prompt))):
        in_material = start > 0
        if in_material and not names_the_response(prompt[start:]):
            return
        for mark in pattern(_SKIPPED_OR_END).finditer(prompt, start, end):
            quoted = mark["quoted"]
            if mark["end"] or (
                quoted and quoted[-2] in ".!?" and prompt[mark.end() : mark.end() + 2].strip().isupper()
            ):
                yield start, prompt[start : mark.end()], in_material
                start = mark.end()
        yield start, prompt[start:end], in_material


def _start_of_material(prompt: str) -> int:
    if ":" not in prompt and "\n" not in prompt:
        return len(prompt)
    announcement = pattern(_ANNOUNCES_MATERIAL).search(f"\n{prompt.lower()}")
    if not announcement:
        return len(prompt)
    # Material in quotation marks or a fence (blank by now) ends where they close.
    rest = prompt[announcement.end() - 1 :]
    closed = pattern(_QUOTATION).match(rest.lstrip()) or rest.lstrip("\n").startswith(" " * 6)
    return len(prompt) if closed else announcement.end() - 1


def names_the_response(text: str) -> bool:
    """Whether it says "your answer", "the summary" or "Reply ...", as material seldom does."""
    naming = (
        rf"(?:your|the) (?:entire |whole |final )?(?:{RESPONSE}|summary)\b|(?:^|[\n.] ?)(?:please )?(?:answer"
        r"|respond|reply) "
    )
    return pattern(naming).search(text.lower().lstrip()) is not None


def is_directive(phrase: Phrase) -> bool:
    """Whether a sentence tells the model to do something, rather than describing something."""
    first, second = [*phrase.skeleton.split(" ", 2), ""][:2]
    if second in _OBJECTS and first.isalpha() and first not in _NOT_VERBS:  # Any verb will do: "Convince me ...".
        opening = phrase.original(phrase.tokens[0]).lower()
        if opening.isalpha() and _is_imperative(opening) and not opening.endswith("ly"):
            return True
    opens = True
    for token in phrase.tokens:
        if opens and token.kind in _COMMANDS and _is_imperative(phrase.original(token).lower()):
            return True
        opens = token.kind in _OPENERS
    return pattern(_ADDRESS).search(phrase.skeleton) is not None


def _is_imperative(verb: str) -> bool:
    inflected = verb in ("are", "been", "written", "given") or verb.endswith(("ed", "ing", "s"))
    return not inflected or verb in ("discuss", "express", "always")
