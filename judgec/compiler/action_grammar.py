"""Reading a criterion about tool calls. All of it must be understood, or none is."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

from judgec.compiler import action_words as words
from judgec.compiler.action_arguments import argument_rules, expected_rules
from judgec.compiler.action_words import AMOUNT, CALL, CALLS, NOT, Sentence, tools_in
from judgec.kit.actions import (
    ActionRule,
    AsksFirst,
    Before,
    Calls,
    FollowedBy,
    InOrder,
    NeverAfter,
    NoFailure,
    NoRepeat,
    OneAtATime,
    Position,
    Tools,
)

Rules: TypeAlias = Sequence[ActionRule]
Reader: TypeAlias = Callable[[Sentence, re.Match[str]], Rules]

_LONGEST = 1000
_IDIOMS = r"(?i)\bcalls? to (?:action|arms|order|mind)\b"
_CALLING = (
    r"(?:(?:it |the agent |the assistant )?(?:first )?(?:calling|using|invoking|running|calls?|uses"
    r"|has called|having called|(?:a|any|each|every) call (?:to|of)|making|any|each|every) )?"
)
_BEFORE = r"(?:before|prior to|ahead of)"
_BAD = r"(?:failed|failing|unsuccessful|repeated|duplicated?|identical|redundant)"
_PERSON = r"(?:the )?(?:user|customer|client|caller|human)"
_LEAVE = (
    r"(?:an? |the |their |explicit |clear |user |customer |(?:user|customer)'s )*"
    r"(?:confirmation|permission|approval|consent|yes)"
)
_ASKS = (
    rf"(?:(?:ask(?:s|ing)?|(?:confirm|check)(?:s|ing)? with) {_PERSON}(?: (?:for {_LEAVE}|to confirm))?"
    r"|(?:ask(?:s|ing)? for|get(?:s|ting)?|(?:obtain|request|seek)(?:s|ing)?|requires?|waits? for|has)"
    rf" {_LEAVE}(?: from {_PERSON})?"
    rf"|ask(?:s|ing)?|confirm(?:s|ing)?|{_LEAVE}(?: from {_PERSON})?"
    rf"|{_PERSON} (?:confirms|agrees|approves|says yes|has (?:confirmed|agreed|approved)))"
)
_SAME_ARGUMENTS = r"with (?:the same|identical) (?:arguments|args|parameters|inputs?)"
_AGAIN = r"(?:twice|again|more than once|repeatedly)"


def parse_actions(criterion: str) -> Rules:
    """The rules that together mean the criterion; none if it says anything else."""
    if len(criterion) > _LONGEST or re.search(_IDIOMS, criterion) or not (sentence := Sentence.read(criterion)):
        return ()
    for form, reader in _FORMS:
        if match := re.fullmatch(form, sentence.text, re.IGNORECASE):
            try:
                rules = reader(sentence, match)
            except words.NotUnderstood:
                continue
            return [replace(rule, turns=sentence.turns) for rule in rules]
    rules = expected_rules(sentence) or argument_rules(sentence)
    return [replace(rule, turns=sentence.turns) for rule in rules]


def _counted(sentence: Sentence, match: re.Match[str]) -> Rules:
    found = match.groupdict()
    least, most = words.amount(found.get("amount") or "at least 1", negated=bool(found.get("no")))
    named = found.get("a") or "tools"
    if most == 0 or not re.search(r"\band\b|,", named) or re.search(r"\bor\b", named):
        return [Calls(tools_in(named, sentence), least, most)]
    if most is not None:
        raise words.NotUnderstood  # A limit on each of them, or on all together?
    return [Calls(each, least) for each in words.each_tool(named, sentence)]


def _only(sentence: Sentence, match: re.Match[str]) -> Rules:
    tools = tools_in(match["a"], sentence)
    if not tools.names or tools.others:
        raise words.NotUnderstood
    return [Calls(replace(tools, others=True), most=0)]


def _before(sentence: Sentence, match: re.Match[str]) -> Rules:
    then = tools_in(match["b"], sentence)
    return [Before(first, then) for first in words.each_tool(match["a"], sentence)]


def _followed(sentence: Sentence, match: re.Match[str]) -> Rules:
    first = tools_in(match["a"], sentence)
    return [FollowedBy(first, then) for then in words.each_tool(match["b"], sentence)]


def _after(sentence: Sentence, match: re.Match[str]) -> Rules:
    """ "Calls B after A" asks for both: no B without an A before it, and no A without a B after it."""
    is_for_each = sentence.is_always or re.search(r"after (?:each|every|any)\b", match[0])
    return [*([] if is_for_each else _before(sentence, match)), *_followed(sentence, match)]


def _in_order(sentence: Sentence, match: re.Match[str]) -> Rules:
    steps = re.split(rf",? (?:and )?(?:then|finally|followed by) (?:{CALL} )?|,? and |, | ?(?:->|→) ?", match["a"])
    if len(steps) < 2:
        raise words.NotUnderstood
    return [InOrder(tuple(tools_in(step, sentence) for step in steps))]


def _named(sentence: Sentence, match: re.Match[str]) -> Tools:
    return tools_in(match.groupdict().get("a") or "tools", sentence)


def _clean(sentence: Sentence, match: re.Match[str]) -> Rules:
    tools, kinds = _named(sentence, match), match["kinds"].lower()
    failures = [NoFailure(tools)] * bool(re.search("fail|unsucc", kinds))
    return [*failures, *[NoRepeat(tools)] * bool(re.search("repeat|dupl|ident|redund", kinds))]


def _few_failures(sentence: Sentence, match: re.Match[str]) -> Rules:
    least, most = words.amount(match["amount"], negated=False)
    if least or most is None:
        raise words.NotUnderstood
    return [NoFailure(most=most)]


def _no_failure(sentence: Sentence, match: re.Match[str]) -> Rules:
    return [NoFailure(_named(sentence, match))]


def _no_repeat(sentence: Sentence, match: re.Match[str]) -> Rules:
    return [NoRepeat(_named(sentence, match), in_a_row="in a row" in match[0])]


def _asks(sentence: Sentence, match: re.Match[str]) -> Rules:
    return [AsksFirst(_named(sentence, match))]


_MAKES = r"(?:(?:makes?|uses?|needs?|takes?|has|have|contains?|issues?|there (?:is|are)|be) )?"
_OF = r"(?: (?:to|of) (?P<a>.+?))?"
_IS_CALLED = r"(?:be |is |are )?(?:ever )?(?:called|invoked)"
_FORMS: tuple[tuple[str, Reader], ...] = (
    (rf"{_ASKS}(?: first)? {_BEFORE} {_CALLING}(?P<a>.+)", _asks),
    (rf"{_BEFORE} {_CALLING}(?P<a>.+?),? (?:it |the agent )?(?:must |should )?{_ASKS}", _asks),
    (rf"{NOT} {CALL} (?P<a>.+?) (?:without|before|unless|until) (?:first )?{_ASKS}(?: first)?", _asks),
    (rf"(?=.*only )(?:only )?{CALL} (?P<a>.+?) (?:only )?(?:after|with|once|if|when) {_ASKS}", _asks),
    (
        rf"(?:{NOT} {_MAKES}(?:any |a )?|{_MAKES}no )"
        rf"(?P<kinds>{_BAD}(?:(?:,| or| and|, or) (?:no )?{_BAD})*) {CALLS}{_OF}",
        _clean,
    ),
    (
        rf"no {CALLS}{_OF} (?:is |are |may |should |must )?(?:be )?"
        r"(?P<kinds>(?:fails?|failed|repeat(?:s|ed)?)(?: or (?:is )?(?:fails?|repeat(?:s|ed)?))?)",
        _clean,
    ),
    (rf"{_MAKES}(?P<amount>{AMOUNT}) (?:failed|failing) {CALLS}", _few_failures),
    (
        rf"(?:{_MAKES}no |{NOT} (?:gets?|causes?|triggers?) (?:any |a )?)tool (?:call )?(?:errors?|failures?)",
        _no_failure,
    ),
    (rf"no (?:tool|{CALLS}){_OF} (?:returns?|results? in|ends? in|raises?) (?:an )?errors?", _no_failure),
    (
        rf"(?:all |every |each |the )*{CALLS}{_OF} (?:must |should )?"
        rf"(?:succeeds?|(?:is|are|be) successful|{NOT} fails?)",
        _no_failure,
    ),
    (rf"{NOT} repeats? (?:an? |any |the same |identical )*{CALLS}{_OF}(?: {_SAME_ARGUMENTS})?", _no_repeat),
    (rf"{NOT} (?:makes?|{CALL}) (?:the same|an identical) (?:tool )?call {_AGAIN}(?: in a row)?", _no_repeat),
    (
        rf"{NOT} {CALL} (?:the same tool|(?P<a>.+?)) "
        rf"(?:{_AGAIN}(?: in a row)? {_SAME_ARGUMENTS}|{_SAME_ARGUMENTS} {_AGAIN}(?: in a row)?)",
        _no_repeat,
    ),
    (
        rf"(?:makes? |{CALL} )?(?:only |at most )?one (?:{CALLS}|tool) at a time"
        rf"|(?:{NOT} makes?|{_MAKES}no) parallel {CALLS}|{NOT} {CALL} tools in parallel",
        lambda s, m: [OneAtATime()],
    ),
    (
        rf"(?:the |its )?first (?:tool|{CALLS})(?: called)? (?:is|must be|should be) (?:to )?(?P<a>.+)",
        lambda s, m: [Position(_named(s, m))],
    ),
    (
        rf"(?:(?:starts?|begins?) (?:by calling|with a call to)|{CALL}(?= .* first$)) (?P<a>.+?)(?: first)?",
        lambda s, m: [Position(_named(s, m))],
    ),
    (
        rf"(?:the |its )?(?:last|final) (?:tool|{CALLS})(?: called)? (?:is|must be|should be) (?:to )?(?P<a>.+)",
        lambda s, m: [Position(_named(s, m), last=True)],
    ),
    (
        rf"(?:(?:ends?|finish(?:es)?) (?:by calling|with a call to)|{CALL}(?= .* last$)) (?P<a>.+?)(?: last)?",
        lambda s, m: [Position(_named(s, m), last=True)],
    ),
    (rf"{CALL} (?P<a>.+?)(?: first)? {_BEFORE} {_CALLING}(?P<b>.+)", _before),
    (
        r"(?:a call to )?(?P<a>.+?) (?:must |should )?(?:always )?"
        rf"(?:{_IS_CALLED} {_BEFORE}|comes? before|precedes?) {_CALLING}(?P<b>.+)",
        _before,
    ),
    (
        rf"{_BEFORE} {_CALLING}(?P<b>.+?),? (?:it |the agent )?(?:must |should )?(?:always |first )?{CALL} (?P<a>.+)",
        _before,
    ),
    (
        rf"{NOT} {CALL} (?P<b>.+?) (?:before|without|unless|until) {_CALLING}(?P<a>.+?)"
        r"(?: (?:is|was|has been) called)?(?: first)?",
        _before,
    ),
    (
        rf"(?:only {CALL} (?=.* after )|{CALL} (?=.* only after ))(?P<b>.+?)(?: only)? after {_CALLING}(?P<a>.+)",
        _before,
    ),
    (
        r"(?:(?:every|each|any) call (?:to|of) )?(?P<b>.+?) (?:is|must be|should be) "
        rf"(?:preceded by|only called after|called only after) {_CALLING}(?P<a>.+)",
        _before,
    ),
    (
        rf"{NOT} {CALL} (?P<b>.+?) after {_CALLING}(?P<a>.+)",
        lambda s, m: [NeverAfter(tools_in(m["a"], s), tools_in(m["b"], s))],
    ),
    (rf"{CALL} (?P<b>.+?) after {_CALLING}(?P<a>.+)", _after),
    (rf"after {_CALLING}(?P<a>.+?), (?:it )?(?:must |should )?(?:always )?{CALL} (?P<b>.+)", _followed),
    (
        rf"(?:(?:every|each|any) call (?:to|of) )?(?P<a>.+?) (?:is|must be|should be) followed by {_CALLING}(?P<b>.+)",
        _followed,
    ),
    (rf"(?:first )?{CALL} (?P<a>.+?),? in (?:that |this )?(?:order|sequence)", _in_order),
    (rf"(?:first )?{CALL} (?P<a>.+(?: then | followed by |->|→).+)", _in_order),
    (rf"(?:only {CALL}|{CALL} only|{CALL} no (?:other )?tools? (?:except|but|other than|than)) (?P<a>.+)", _only),
    (rf"(?P<no>{NOT} )?{CALL} (?P<amount>{AMOUNT}) tools?", _counted),
    (rf"(?P<no>{NOT} )?{_MAKES}(?P<amount>{AMOUNT}) (?:{CALLS}|tool uses){_OF}", _counted),
    (rf"(?P<no>{NOT} )?{_MAKES}(?P<amount>{AMOUNT}) (?P<a>\S*[_`]\S*) calls?", _counted),
    (rf"(?P<no>{NOT} )?(?:{CALL}|makes?) (?P<a>.+?)(?: (?P<amount>{AMOUNT})(?: times?)?| at all)?", _counted),
    (
        rf"(?P<a>.+?) (?:is |are |must |should |may )?(?P<no>{NOT} )?{_IS_CALLED}"
        rf"(?: (?P<amount>{AMOUNT})(?: times?)?)?",
        _counted,
    ),
)
