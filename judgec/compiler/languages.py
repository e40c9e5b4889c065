"""The language that responses will be in, and the criteria that cannot read it."""

import re
from collections import Counter
from collections.abc import Iterable

from judgec.kit import Text
from judgec.kit.constraints import Language, parse_constraints
from judgec.kit.language import LANGUAGE_NAMES
from judgec.spec.bundle import Bundle
from judgec.spec.errors import warn
from judgec.spec.manifest import Criterion
from judgec.spec.rows import CaseInput
from judgec.spec.rubric import Rubric

_DECLARES_ENGLISH = re.compile(r"\bwhy_not_english\(|\.is_english\b")


def demanded_language(criteria: Iterable[str]) -> str:
    """The name of a language other than English that one of them demands, or the variable that holds it."""
    found = [each for text in criteria for each in parse_constraints(text) if isinstance(each, Language)]
    return next((LANGUAGE_NAMES.get(each.code, each.code) for each in found if each.code != "en"), "")


def language_of_responses(rubric: Rubric, real: Iterable[CaseInput]) -> str:
    """By the rows, else by what the rubric demands, else by its own language. It is "" for English."""
    seen = Counter(filter(None, (Text(case.response).language for case in real)))
    if not seen and (demanded := demanded_language(each.text for each in rubric.requirements)):
        return demanded
    code = seen.most_common(1)[0][0] if seen else Text(rubric.source).language
    return "" if code in (None, "en") else LANGUAGE_NAMES[code or ""]


def reads_only_english(bundle: Bundle, criterion: Criterion) -> bool:
    return any(_DECLARES_ENGLISH.search(bundle.sources[entry.file]) for entry in criterion.programs)


def warn_of_unread_language(bundle: Bundle) -> None:
    criteria = bundle.manifest.criteria
    limited = [repr(each.text) for each in criteria if reads_only_english(bundle, each)]
    if limited and (language := demanded_language(each.text for each in criteria)):
        warn(
            f"The rubric asks for {language}, but the programs for {', '.join(limited)} read only English, and will "
            "say “cannot tell”. Compile with --model to have programs written for it, or run with --model."
        )
