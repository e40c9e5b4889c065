"""Whether a program that relies on English words has grounds to judge a text."""

from judgec.kit.language import LANGUAGE_NAMES
from judgec.kit.lazy import pattern
from judgec.kit.text import Text
from judgec.kit.tokens import STOPWORDS

# Greek is left to the detector, since a lone Greek letter is mathematics.
_OTHER_SCRIPT = "[^\\W\\d_\x00-\u03ff\u1d00-\u2e7f\U0001d400-\U0001d7ff]"
# Not a name, and not the accents of English's own loan words, such as "café" and "naïve".
_FOREIGN_WORD = r"\b[a-zà-ž]*[ßà-æìíòóõ-ž]|[¿¡]"
_SAMPLE = 600


def why_not_english(text: Text, name: str = "response") -> str:
    """A reason for `cannot_tell` if the text is in another language, else "". Unlike `is_english`, it also notices
    a few words of another script. `name` is what the reason calls the text."""
    if text._is_plainly_english:
        return ""
    if text.language is None and not text.isascii() and _looks_foreign(text):
        return f"the {name} is not in English, and this check reads only English"
    if text.is_english:
        return ""
    return f"the {name} is in {LANGUAGE_NAMES[text.language or '']}, and this check reads only English"


def _looks_foreign(text: Text) -> bool:
    sample = text.prose[:_SAMPLE]
    if 2 * len(pattern(_OTHER_SCRIPT).findall(sample)) > len(pattern("[A-Za-z]").findall(sample)):
        return True
    return STOPWORDS.isdisjoint(text.vocabulary) and bool(pattern(_FOREIGN_WORD).search(sample))
