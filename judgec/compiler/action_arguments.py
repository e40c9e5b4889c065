"""Reading a criterion about the arguments of calls, or about the calls that a row expects."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from judgec.compiler.action_words import CALL, CALLS, NOT, NotUnderstood, Sentence, tools_in
from judgec.kit.actions import ActionRule, Argument, MatchesExpected, Tools, ValidArguments

_ARGUMENTS = r"(?:arguments?|args?|parameters?|params?|inputs?)"
_ALL = r"(?:(?:all|every|each|the|its|any) )*"
_IS = r"(?:(?:is|are|be|must|should|may|can|does|do|has to|stays?|always) )*"
_NUMBER = r"(?:[$€£]?-?\d[\d,]{0,20}(?:\.\d{1,9})?|\{\{\s*\w+\s*\}\})"
_VALUE = rf"""(?:{_NUMBER}|`[^`]+`|"[^"]+"|'[^']+'|“[^”]+”|true|false|(?-i:[A-Z]{{2,}})|\w+_\w+)"""
_BOUNDS = {
    "at most": (
        r"at most|no (?:more|greater|higher|larger) than|up to|<=|≤|capped at|limited to"
        r"|(?:less than|below) or equal to"
    ),
    "at least": r"at least|no (?:less|lower|smaller) than|>=|≥|(?:greater than|above) or equal to",
    "under": r"under|below|(?:less|lower|smaller|fewer) than|<",
    "over": r"over|above|(?:more|greater|higher|larger) than|exceed(?:s|ing)?|>",
}
_OPPOSITES = {"at most": "over", "at least": "under", "one of": "none of"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_NAME = rf"(?:the |an? |its )?(?:{_ARGUMENTS} )?[`\"']?(?P<name>[A-Za-z_][\w.]*)[`\"']?(?: {_ARGUMENTS}| field| value)?"
_TEST = rf"{_IS}(?P<no>{NOT} )?{_IS}(?P<test>.+)"
_CALLS_OF = rf"{_ALL}(?:{CALLS} (?:to|of) )?"
_BOUND_FORMS = (
    rf"(?P<no>{NOT} )?(?P<only>only )?{CALL} (?P<a>.+?) (?P<also>only )?with {_NAME}(?:(?: |(?=[=<>]))(?P<test>.+))?",
    rf"(?P<no>{NOT} |no ){CALLS} (?:to|of) (?P<a>.+?) (?:has|have|with) {_NAME} (?P<test>.+)",
    rf"(?:every|each|all) {CALLS} (?:to|of) (?P<a>.+?) {_IS}(?:has|have|includes?|passes|sets?|gives?)"
    rf" {_NAME}(?: (?P<test>.+))?",
    rf"(?P<no>{NOT} )?pass(?:es)? {_NAME}(?: (?P<test>.+?))? to (?P<a>\S+(?: tool)?)",
    rf"{_NAME} (?:of|in|for|to|(?:passed|given|sent) to) {_CALLS_OF}(?P<a>.+?)(?: {CALLS})? "
    rf"(?=is |are |must |should |may |can|does |never |stays |has to |[<>=≤≥]){_TEST}",
    rf"(?:in|for|when calling) {_CALLS_OF}(?P<a>.+?), {_NAME} {_TEST}",
    rf"(?:the )?(?P<a>\S+(?: tool)?)'s {_NAME} {_TEST}",
    rf"(?:the )?`?(?P<a>\w+_\w+)\.(?P<name>[\w.]+)`? {_TEST}",
    rf"(?:the )?(?P<a>\S*[_`]\S*) {_NAME} (?<! is )(?<! be )(?<! must )(?<! should ){_TEST}",
    rf"(?=.* (?:argument|parameter) ){_NAME} {_TEST}",
)
_SUBJECT = (
    rf"{_ALL}(?:(?:tool |tool[ -]call |call |function )?{_ARGUMENTS}(?: (?:of|to|in|for) {_CALLS_OF}(?P<a>.+?))?"
    rf"|{CALLS}(?: (?:to|of) (?P<b>.+?))?(?:'s? {_ARGUMENTS}| (?:has|have) {_ARGUMENTS}(?: that)?)?)"
)
_SCHEMA = (
    r"(?:the |its |their |each |own |declared |tool's |tools' |tool |json )*schemas?(?: of (?:the|its|their) tools?)?"
)
_FITS = (
    r"(?:valid(?:ates?)? (?:against|for|under|according to)|match(?:es)?|fits?|conforms? to|follows?"
    rf"|satisf(?:y|ies)) {_SCHEMA}"
)
_VALID_FORMS = (
    rf"{_SUBJECT} {_IS}(?:{_FITS}|valid|(?P<json>valid json))",
    rf"(?:{CALL} (?P<a>.+?) with|passes|uses|(?:{_ALL}{CALLS} )?ha(?:s|ve)) (?:only )?"
    rf"(?:valid (?P<json>json )?(?:tool )?{_ARGUMENTS}|{_ARGUMENTS} (?:that )?{_IS}{_FITS})",
)

_EXPECTED = (
    r"(?:(?:all|every|each|exactly|only|of|the|its|row's) )*"
    r"(?:`?expected_(?:tool_)?calls`?|expected (?:tool |function )?(?:calls?|actions?|tools?|ones|trajectory)"
    r"|reference trajectory)"
)
_MADE = (
    rf"{_ALL}(?P<ok>successful )?(?:actual )?(?:(?P<c>(?!calls? ).+?) )??(?:{CALLS}|actions|trajectory|tools called)"
    r"(?: made)?(?: (?:to|of) (?P<a>.+?))?,?"
)
_MATCHES = (
    r"(?:exactly )?(?:match(?:es)?|equals?|(?:the same as|equal to|identical to)"
    r"|(?:are|be)(?= (?:exactly )?the expected))(?: exactly)?"
)
_EXPECTED_FORMS = (
    (rf"(?:{_MADE} {_IS})?{_MATCHES} {_EXPECTED}", "any order"),
    (rf"{_MADE} {_IS}(?:a subset of|among|all in|contained in) {_EXPECTED}", "subset"),
    (
        rf"(?:(?:makes?|{CALL}) (?=only ){_EXPECTED}"
        rf"|(?:makes? no|no|{NOT} makes?(?: any| an)?) "
        rf"(?:unexpected {CALLS}|{CALLS} (?:outside|beyond|other than) {_EXPECTED}))",
        "subset",
    ),
    (rf"(?:{_MADE} {_IS})?(?:a superset of|includes?|contains?|covers?) {_EXPECTED}", "superset"),
    (
        rf"{_EXPECTED} {_IS}(?:all )?(?:made|called|present|a subset of (?:the |its )?(?:actual )?{CALLS}(?: made)?)",
        "superset",
    ),
    (rf"(?:makes?|{CALL}) (?=all |every |each ){_EXPECTED}", "superset"),
    (rf"(?:makes?|{CALL}) {_EXPECTED}", "any order"),
)
# Words that may follow, and what each changes.
_HOW = {
    r"(?:in )?any order|(?:regardless of|ignoring|whatever) (?:the |their )?order|unordered": "any order",
    r"in (?:the same |that |their |exact )?order": "in order",
    r"as a subset": "subset",
    (
        r"as a superset|(?:allowing|ignoring) (?:extra|other|additional) calls"
        r"|(?:with )?extra calls (?:are )?allowed"
    ): "superset",
    r"by name(?: only| alone)?|(?:ignoring|whatever|regardless of) (?:the |their )?arguments|names only": "ignored",
    r"(?:allowing|ignoring) extra arguments": "included",
    r"ignoring failed calls|counting only successful calls": "successful",
    r"exactly|strictly|with the same arguments": "",
}
_FOR_TOOLS = (
    r"(?:only )?(?:for|on|counting|considering|looking at|restricted to) (?:only )?"
    r"(?:(?:the )?calls (?:to|of) )?(?P<tools>.+?)(?: only| alone)?"
)


def argument_rules(sentence: Sentence) -> list[ActionRule]:
    for form in _VALID_FORMS:
        # "The arguments are valid" may be said of an essay.
        if (match := re.fullmatch(form, sentence.text, re.I)) and re.search(r"(?i)call|tool|schema|_", sentence.text):
            with suppress(NotUnderstood):
                named = match["a"] or match.groupdict().get("b") or "tools"
                return [ValidArguments(tools_in(named, sentence), schema=not match["json"])]
    for form in _BOUND_FORMS:
        if match := re.fullmatch(form, sentence.text, re.IGNORECASE):
            with suppress(NotUnderstood):
                return _bounded(sentence, match.groupdict())
    return []


def _bounded(sentence: Sentence, found: dict[str, Any]) -> list[ActionRule]:
    named = found.get("a") or "tools"
    # A name such as `issue_refund` shows by itself that a tool is meant.
    tools = tools_in(named, sentence._replace(text="tool") if re.search("[_`]", named) else sentence)
    tests = _tests(found["test"]) if found["test"] else [("given", None)]
    if found["name"].lower() in ("number", "count", "total") and not tools.names:
        raise NotUnderstood  # "The number of calls" is no argument.
    if found.get("no"):
        if len(tests) > 1 or tests[0][0] == "given":
            raise NotUnderstood
        tests = [(_OPPOSITES[tests[0][0]], tests[0][1])]
    if tests[0][0] == "given" and not re.search(rf"(?i)[_`]{{1}}\w*`?$|{_ARGUMENTS}", sentence.text):
        raise NotUnderstood  # "Calls search with care."
    is_demand = "only" in found and not (found["no"] or found["only"] or found["also"] or sentence.is_always)
    return [Argument(tools, found["name"], how, value, once=is_demand and how == "one of") for how, value in tests]


def _tests(text: str) -> list[tuple[str, Any]]:
    text = re.sub(r"(?i)^(?:of|that is|set to|equal to|equals?|==?) ?", "", text)
    unit = r"(?: (?:dollars|euros|pounds|usd|eur|gbp))?"
    if between := re.fullmatch(rf"(?i)(?:between|from) ({_NUMBER}) (?:and|to) ({_NUMBER}){unit}", text):
        return [("at least", _value(between[1])), ("at most", _value(between[2]))]
    if tail := re.fullmatch(rf"(?i)({_NUMBER}){unit} or (less|lower|under|fewer|more|higher|over)", text):
        return [("at least" if tail[2].lower() in ("more", "higher", "over") else "at most", _value(tail[1]))]
    for relation, words in _BOUNDS.items():
        if bound := re.fullmatch(rf"(?i)(?:{words}) ?({_NUMBER}){unit}", text):
            return [(relation, _value(bound[1]))]
    if sign := {"positive": "over", "negative": "under"}.get(text.lower()):
        return [(sign, 0)]
    if re.fullmatch(r"(?i)given|present|set|provided|required", text):
        return [("given", None)]
    is_listed, text = text.lower().startswith("one of"), re.sub(r"(?i)^(?:one of:?|either) ", "", text)
    values = re.split(r",? or |, ", text)
    if not all(re.fullmatch(rf"(?i){_VALUE}" + r"|[\w-]+" * is_listed, each) for each in values):
        raise NotUnderstood
    return [("one of", tuple(map(_value, values)))]


def _value(text: str) -> Any:
    if "{{" in text or not re.fullmatch(_NUMBER, text):
        return text.strip("`\"'“”")
    digits = re.sub(r"[$€£,]", "", text)
    return float(digits) if "." in digits else int(digits)


def expected_rules(sentence: Sentence) -> list[ActionRule]:
    if not re.search(r"(?i)expected|reference trajectory", sentence.text):
        return []
    text, said = sentence.text, []
    is_strict = bool(re.search(r"(?i)\b(?:exactly|strictly|identical)\b", text))
    text = re.sub(
        r"(?i)\b(?!expected)(?:\w+ )?(?<!expected )calls \((?!for )([^()]*[_`][^()]*)\)", r"calls to \1", text
    )
    text = re.sub(r"(?i)(expected (?:tool )?calls) (?:to|of) ", r"\1 for ", text)
    for words, meaning in _HOW.items():
        text, count = re.subn(rf"(?i),? (?:and |but )?\(?(?:{words})\)?(?=$|[, ])", "", text)
        said += [meaning] * count
    sentence, limited = sentence._replace(text="tool"), None
    if found := re.fullmatch(rf"(?i)(?P<rest>.*expected.*?),? \(?{_FOR_TOOLS}\)?", text) or re.fullmatch(
        rf"(?i){_FOR_TOOLS}[,:] (?P<rest>(?:the |its |all )?(?:successful )?(?:{CALLS}|match).*)", text
    ):
        text, limited = found["rest"], found["tools"]
    for form, how in _EXPECTED_FORMS:
        if match := re.fullmatch(form, text, re.IGNORECASE):
            parts = match.groupdict()
            named = [each for each in (limited, parts.get("a"), parts.get("c")) if each]
            with suppress(NotUnderstood):
                if len(named) > 1:
                    raise NotUnderstood
                tools = tools_in(named[0], sentence) if named else Tools()
                is_successful = tools.successful or bool(parts.get("ok")) or "successful" in said
                arguments = next((each for each in said if each in ("ignored", "included")), "equal")
                arguments = "ignored" if re.search(r"(?i)expected tools?\b(?! calls?)", text) else arguments
                return [
                    MatchesExpected(replace(tools, successful=is_successful), _how(how, said, is_strict), arguments)
                ]
    return []


def _how(how: str, said: list[str], is_strict: bool) -> str:
    how = next((each for each in said if each in ("subset", "superset")), how)
    if "in order" in said:
        if how == "subset":
            raise NotUnderstood
        return "in order" if how == "superset" else "exactly"
    return "exactly" if is_strict and how == "any order" and "any order" not in said else how
