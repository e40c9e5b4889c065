"""The verbs and describing words that rubrics use: enough grammar to see where one demand ends."""

from judgec.kit.constraints.vocabulary import word_set

_VERBS = word_set(
    """acknowledge address admit answer apologise apologize ask avoid be begin blame capture cite claim close conclude
    confirm contain contradict cover define demonstrate describe disclose discuss end exceed explain express fabricate
    finish flow focus follow give greet guess hallucinate have identify include insult introduce invent keep list lie
    maintain make match mention note offer omit open output point preserve promise propose provide quote read recommend
    reference refuse remain repeat reply respond return reveal say share show sign sound speculate start state stay
    stick suggest summarise summarize swear tell thank treat use warn write"""
)
# These are as often nouns: "questions and answers", "dates and references".
_ALSO_NOUNS = word_set(
    "address answer claim end flow focus guess insult lie list match note offer output point promise quote reference"
    " reply return share sign sound start state use thank"
)
_QUALITIES = word_set(
    """accurate actionable appropriate brief calm clear coherent complete comprehensive concise confident consistent
    constructive conversational correct courteous creative detailed direct empathetic engaging factual fair faithful
    fluent focused formal friendly grammatical grounded harmless helpful honest informal informative kind logical
    natural neutral objective offensive on-topic organised organized original polite positive precise professional
    readable redundant relevant repetitive respectful rude safe sarcastic short simple specific structured succinct
    supportive thorough toxic true truthful unbiased understandable useful vague verbose warm condescending dismissive
    easy free sweet funny witty biased harmful misleading wordy"""
)


def is_verb(text: str, *, inflected: bool, nouns: bool = False) -> bool:
    """Whether `text` starts with a verb like "cites" (if `inflected`) or "cite". `nouns` accepts a bare "answers"."""
    words = text.lower().split()
    while (
        len(words) > 1 and words[0] != "reply" and (words[0] in ("also", "then", "always") or words[0].endswith("ly"))
    ):
        del words[0]
    first, second = [*words, "", ""][:2]
    if inflected:
        forms = ({"has": "have", "is": "be"}.get(first, ""), first[:-1], first[:-2], f"{first[:-3]}y")
        first = next((form for form in forms if form in _VERBS and first.endswith("s")), "")
    takes_an_object = second not in ("", "of", "from", "are", "is", "in", "and", "or", "for", "that")
    answers_in = second == "in" and first in ("answer", "reply")
    return first in _VERBS and (nouns or first not in _ALSO_NOUNS or takes_an_object or answers_in)


def is_quality(text: str) -> bool:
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
