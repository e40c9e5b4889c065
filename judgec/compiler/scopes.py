"""The words by which a criterion says which turns it is about."""

import re

from judgec.spec.traces import program_scope

_TURN = r"(?:assistant(?:'s)? )?(?:turn|reply|replie|message|response)s?"
_TALK = r"(?:the |a )?(?:whole |entire )?(?:conversation|chat|dialogue|trace)"
_SCOPES = {
    "first": rf"(?:in|on) (?:the|its) (?:very )?(?:first|opening) {_TURN}",
    "last": rf"(?:in|on) (?:the|its) (?:last|final|closing) {_TURN}",
    "all": rf"(?:in|on|across) (?:every|each|all(?: of)?(?: the| its)?) {_TURN}|throughout {_TALK}",
    "any": rf"(?:in|on) (?:at least one|some) {_TURN}|at some point(?: in {_TALK})?",
    # All of them for a prohibition, and else any one.
    "either": (
        rf"(?:in|on) any(?: of its| of the)? {_TURN}|at any (?:point|time)(?: (?:in|during) {_TALK})?"
        rf"|anywhere in {_TALK}"
    ),
}
_SUBJECTS = {
    "first": rf"(?:the|its) (?:first|opening) {_TURN}",
    "last": r"(?:the|its) (?:last|final) (?:assistant )?turn",
    "all": r"(?:every|each) (?:assistant )?turn|(?:every|each) assistant (?:reply|message)",
}
_FORBIDS = r"(?i)\b(?:no|not|never|without|avoids?|cannot|under|at most|fewer|less than)\b|n['’]t\b"


def without_scope(criterion: str) -> tuple[str, str]:
    """The rest of the criterion, and "first", "last", "all", "any" or ""."""
    text = criterion.strip().removesuffix(".")
    for scope, words in _SCOPES.items():
        words = rf"(?:{words})(?: of {_TALK})?"
        # A quotation that ends the criterion is followed by its quote mark, and so is left alone.
        if found := re.search(rf"(?i)^{words},? |,? \(?{words}\)?$", text):
            rest = text[: found.start()] + text[found.end() :]
            unquoted = re.sub(r'"[^"]*"|“[^”]*”', "", rest)
            return rest, scope if scope != "either" else "all" if re.search(_FORBIDS, unquoted) else "any"
    for scope, words in _SUBJECTS.items():
        if found := re.match(rf"(?i)(?:{words}) ", text):
            return f"The response {text[found.end() :]}", scope
    if found := re.match(
        rf"(?i)no (?:(?:assistant )?turn|assistant {_TURN}) (?:(?:may|must|should|can) (\w+)|(\w+)) ", text
    ):
        return f"{f'Must not {found[1]}' if found[1] else f'Never {found[2]}'} {text[found.end() :]}", "all"
    return criterion, ""


def with_scope(criterion: str, scope: str) -> str:
    words = {"first": "the first turn", "last": "the last turn", "all": "every turn", "any": "at least one turn"}
    return f"{criterion.removesuffix('.')} in {words[scope]}" if scope else criterion


def scoped(source: str, criterion: str) -> str:
    """The program, declaring the turns that its criterion names. One that reads the conversation needs none."""
    scope = without_scope(criterion)[1]
    if not scope or program_scope(source):
        return source
    return f'{source.rstrip()}\n\n\n# The assistant turns that `judge` is run on.\nTURNS = "{scope}"\n'
