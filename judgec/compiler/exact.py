"""Programs for the criteria that the grammar of constraints understands in full."""

import re
import textwrap
from collections.abc import Iterator

from judgec.compiler.action_programs import action_program
from judgec.compiler.final_answers import final_answer_program
from judgec.compiler.scopes import without_scope
from judgec.kit import constraints as grammar
from judgec.kit.constraints.base import VARIABLE
from judgec.spec.errors import JudgecError

_WIDTH = 100
_MAY_NOT_TELL = frozenset(("Language", "Python", "Xml", "Yaml"))
_PROGRAM = """{docstring}

from judgec.kit import Case, Verdict, {no_score}
from judgec.kit.constraints import {names}

REQUIRED = {constraint}


def judge(case: Case) -> Verdict:
    met, reason = REQUIRED.check(case.response, case.vars)
    if met is None:
        return {no_score}(reason)
    return (1.0 if met else 0.0), reason
"""


def exact_program(criterion: str) -> str | None:
    """The source of a program that decides `criterion`, or None unless all of it is understood."""
    if source := action_program(criterion) or final_answer_program(criterion):
        return f"{_docstring(criterion)}\n\n{source}"
    found = grammar.parse_constraints(without_scope(criterion)[0])
    if not found:
        return None
    _check_literals(criterion, found)
    constraint = found[0] if len(found) == 1 else grammar.AllOf(found)
    source = repr(constraint)
    if len(found) > 1 and len(source) > _WIDTH - len("REQUIRED = "):
        source = "AllOf(\n    (\n{}    )\n)".format("".join(f"        {part!r},\n" for part in found))
    names = sorted(set(_names(constraint)))
    # Any other constraint is silent only when the response has no bullet, sentence or letter for it to check.
    no_score = "cannot_tell" if _MAY_NOT_TELL.intersection(names) else "not_applicable"
    return _PROGRAM.format(
        docstring=_docstring(criterion), names=", ".join(names), constraint=source, no_score=no_score
    )


def _check_literals(criterion: str, value: object) -> None:
    """A broken schema or expression would otherwise fail on every row."""
    try:
        if isinstance(value, grammar.Schema) and not re.fullmatch(VARIABLE, value.schema):
            from judgec.kit.constraints.schemas import validator

            validator(value.schema)
        elif isinstance(value, grammar.Regex) and not re.search(VARIABLE, value.source):
            value.compiled()
    except ValueError as error:
        raise JudgecError(f"In the criterion {textwrap.shorten(criterion, 70)!r}: {error}", "Correct it.") from None
    for part in value if isinstance(value, tuple) else ():
        _check_literals(criterion, part)


def _names(value: object) -> Iterator[str]:
    """What the printed form of a constraint calls."""
    if isinstance(value, grammar.Amount):
        yield value.relation
    elif isinstance(value, tuple):
        defaults = getattr(value, "_field_defaults", {})
        if (fields := getattr(value, "_fields", None)) is not None:
            yield type(value).__name__
        for position, item in enumerate(value):
            if not fields or defaults.get(fields[position]) != item:
                yield from _names(item)


def _docstring(criterion: str) -> str:
    text = " ".join(criterion.split()).replace("\\", "\\\\")
    text = "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)
    # Only a quote that could join others into the closing three needs escaping.
    text = re.sub(r'"(?="|$)', r'\\"', text)
    return f'"""{textwrap.fill(text, _WIDTH, break_long_words=False, break_on_hyphens=False)}"""'
