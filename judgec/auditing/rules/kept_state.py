from collections.abc import Iterator

import libcst as cst

from judgec.auditing.findings import Check, Finding
from judgec.auditing.rules.base import Rule, name_of, program, walk

_MUTATORS = frozenset(
    {"add", "append", "appendleft", "clear", "discard", "extend", "insert", "pop", "popitem", "remove", "setdefault"}
    | {"sort", "subtract", "update"}
)


class KeptState(Rule):
    CHECK = Check(
        "S106",
        "warning",
        "state kept between calls",
        "Every case starts from a freshly loaded program, so that no score depends on row order. A program that tries "
        "to remember earlier cases does not do what it appears to do.",
        "Keep what changes in local variables.",
    )
    VALID = (
        program("seen = set()", "seen.add(case.response)", "return float(len(seen))"),
        program("return float(case.response in KNOWN)", top="KNOWN = set()\nKNOWN.add('yes')"),
        program("words = []", "words.append(case.response)", "return 1.0", top="words = ['a']"),
    )
    INVALID = (
        program("SEEN.add(case.response)", "return 1 / len(SEEN)", top="SEEN = set()"),
        program("global calls", "calls += 1", "return 1 / calls", top="calls = 0"),
        program("COUNTS[case.response] += 1", "return 1.0", top="from collections import Counter\nCOUNTS = Counter()"),
        "def judge(case, seen=[]):\n    seen.append(case.response)\n    return 1 / len(seen)\n",
    )

    def findings(self) -> Iterator[Finding]:
        for statement in self.source.all(cst.Global):
            yield self.at(statement, "`global` tries to carry a value to the next case.")
        top_level = self.source.module.body
        shared = {name for line in top_level if isinstance(line, cst.SimpleStatementLine) for name in _assigned(line)}
        for function in (node for node in top_level if isinstance(node, cst.FunctionDef)):
            parameters = walk(function.params, cst.Param)
            lasting = shared - _assigned(function) - {parameter.name.value for parameter in parameters}
            lasting |= {each.name.value for each in parameters if each.default and name_of(each.default) != "None"}
            for changed in _changed_in(function):
                if isinstance(changed, cst.Name) and changed.value in lasting:
                    yield self.at(changed, f"`{changed.value}` outlives the call, and is changed in it.")


def _assigned(scope: cst.CSTNode) -> set[str]:
    targets = [node.target for kind in (cst.AssignTarget, cst.AnnAssign, cst.For) for node in walk(scope, kind)]  # type: ignore[attr-defined]
    plain = [target for target in targets if not isinstance(target, cst.Subscript)]
    return {name.value for target in plain for name in walk(target, cst.Name)}


def _changed_in(function: cst.FunctionDef) -> Iterator[cst.BaseExpression]:
    for call in walk(function.body, cst.Call):
        if isinstance(call.func, cst.Attribute) and name_of(call.func) in _MUTATORS:
            yield call.func.value
    targets = [node.target for node in walk(function.body, cst.AssignTarget)]
    for target in targets + [node.target for node in walk(function.body, cst.AugAssign)]:
        if isinstance(target, cst.Subscript):
            yield target.value
