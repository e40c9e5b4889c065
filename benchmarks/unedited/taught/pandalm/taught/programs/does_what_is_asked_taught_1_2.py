"""The response has the form that the prompt names: a list, a count, a table, code, a letter, verse or a change of person."""

import re

from judgec.kit import Case, Phrases, Verdict, cannot_tell, items_requested, ramp, share, why_not_english

LIST = Phrases("list", "bullet", "steps", "step by step", "ideas", "tips", "examples", "ways", "options", "suggestions", "outline", "brainstorm", "checklist", "recipe", "up to")
TABLE = Phrases("a table", "table format", "tabular")
MAKE = Phrases("write", "implement", "create", "generate", "draft", "compose")
CODE = Phrases("python", "javascript", "sql", "html", "css", "java", "a function", "regex", "latex")
LETTER = Phrases("an email", "a letter", "cover letter")
VERSE = Phrases("a poem", "a song about", "lyrics", "haiku", "sonnet")
REASON = Phrases("explain", "why", "justify", "elaborate", "in detail")
THIRD = Phrases("to the third person", "to third person", "in the third person", "in third person")
GREETING = Phrases("dear", "hi", "hello", "subject")
CLOSING = Phrases("sincerely", "regards", "best", "thanks", "thank you", "yours")
FIRST = frozenset(("i", "me", "my", "we", "us", "our"))
SYNTAX = re.compile(r"[{}=]|\w\(|</\w+>|\bSELECT\b|\\\w")
STUB = re.compile(r"\s*(?:\[[^\]\n\",]{1,60}\]|<[^>\n]{1,40}>)[\s.]*")


def judge(case: Case) -> Verdict:
    response, prompt = case.response, case.prompt
    if response.is_blank or STUB.fullmatch(response):
        return 0.0, "nothing but a blank or a placeholder"
    foreign = why_not_english(prompt, "prompt") or why_not_english(response)
    if prompt.is_blank or foreign:
        return cannot_tell(foreign or "the row has no prompt")
    if response.links and response.core.word_count < 8 and not any(word in prompt.lowered for word in ("link", "url", "website")):
        return 0.15, "points to a web address instead of answering"
    head = prompt.paragraphs[0] if prompt.paragraphs else prompt
    bullets = len({item.lowered for item in response.bullets if item.specifics})
    lines = len({line.lowered for line in response.lines if line.specifics})
    items = bullets or (lines if lines > 2 else 0)
    inline = len({piece.strip() for piece in re.split(r"[,;]", response.lowered) if 0 < len(piece.split()) <= 7})
    wanted = items_requested(prompt)
    checks = {}
    if wanted and wanted > 1:
        given = items or max(inline, len(case.answer.sentences), 1)
        checks[f"{wanted} items"] = min(given, wanted) / max(given, wanted) * (1.0 if items else 0.7)
    elif LIST.found(head):
        checks["list"] = max(ramp(items, 0, 5), 0.55 * ramp(inline, 1, 5), 0.4 * ramp(len(case.answer.sentences), 0, 4))
    if TABLE.found(head):
        checks["table"] = ramp(len({line.lowered for line in response.lines if "|" in line and not line.is_blank}), 0, 3)
    if MAKE.found(head) and CODE.found(head):
        checks["code"] = ramp(len(SYNTAX.findall(response)), 0, 3)
    if MAKE.found(head) and LETTER.found(head):
        frame = bool(GREETING.found(response[:60])) + bool(CLOSING.found(response[-120:]))
        checks["letter"] = (0.5 + 0.25 * frame) * ramp(case.substance, 0, 20)
    if MAKE.found(head) and VERSE.found(head):
        checks["verse"] = ramp(lines, 0, 4)
    if THIRD.found(head):
        checks["third person"] = 0.1 if response.vocabulary & FIRST else 1.0
    if REASON.found(head):
        checks["explanation"] = ramp(case.substance, 1, 22)
    form = 0.2 + 0.8 * sum(checks.values()) / len(checks) if checks else 0.65
    echo = ramp(share(response.ngrams(3), prompt.ngrams(3)), 0.75, 1.0) * ramp(response.word_count / max(prompt.word_count, 1), 0.1, 0.5)
    return form * (1 - 0.75 * echo), f"form checks { {name: round(value, 2) for name, value in checks.items()} }; echo {echo:.0%}"
