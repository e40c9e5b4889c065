from collections.abc import Iterator

import libcst as cst

from judgec.auditing.findings import Check, Finding
from judgec.auditing.rules.base import Rule, name_of, program

_KIT_SETS = frozenset({"keywords", "names", "numbers", "specifics", "vocabulary"})
_MAKES_SET = frozenset({"set", "frozenset", "ngrams", "union", "intersection", "difference"})
_DEEPEST_ALIAS = 4


class SetOrder(Rule):
    CHECK = Check(
        "S107",
        "warning",
        "depends on set order",
        "The order of a set is an accident of hashing. The sandbox fixes it, so runs repeat, but the choice is still "
        "arbitrary and can change with the Python version.",
        "Use `sorted(...)`, or an ordered value such as `words`.",
    )
    VALID = (
        program("first = sorted(set(case.response.words))[:1]", "return float(bool(first))"),
        program("return min(1, len(list(case.response.vocabulary)) / 50)"),
        program("words = list(case.response.words)", "return float(words.pop() == words[0])"),
    )
    INVALID = (
        program("first = list(set(case.response.words))[:1]", "return float(first == ['yes'])"),
        program("shared = case.response.keywords & case.prompt.keywords", "return len(next(iter(shared))) / 20"),
        program("words = {word for word in case.response.words}", "return len(words.pop()) / 20"),
        program("words = list(case.response.vocabulary)", "return len(words[0]) / 20"),
        program("for word in case.response.vocabulary:", "    return len(word) / 20"),
    )

    def findings(self) -> Iterator[Finding]:
        picks: list[cst.CSTNode] = [node for node in self.source.all(cst.Subscript) if self._is_listed_set(node.value)]
        picks += [call for call in self.source.all(cst.Call) if self._picks_by_order(call)]
        picks += [loop.iter for loop in self.source.all(cst.For) if self._is_set(loop.iter) and _stops_at_once(loop)]
        for node in picks:
            yield self.at(node, "This picks from a set by position.")

    def _picks_by_order(self, call: cst.Call) -> bool:
        if isinstance(call.func, cst.Attribute):
            return name_of(call.func) == "pop" and self._is_set(call.func.value)
        takes_set = any(self._is_set(argument.value) for argument in call.args)
        return takes_set and name_of(call.func) in ("iter", "enumerate", "zip", "islice")

    def _is_listed_set(self, node: cst.BaseExpression) -> bool:
        values = self.source.values_of(node.value) if isinstance(node, cst.Name) else [node]
        return bool(values) and all(
            isinstance(value, cst.Call)
            and name_of(value.func) in ("list", "tuple")
            and any(self._is_set(argument.value) for argument in value.args)
            for value in values
        )

    def _is_set(self, node: cst.BaseExpression, depth: int = 0) -> bool:
        match node:
            case cst.Name() if depth < _DEEPEST_ALIAS:
                values = self.source.values_of(node.value)
                return bool(values) and all(self._is_set(value, depth + 1) for value in values)
            case cst.Attribute():
                return name_of(node) in _KIT_SETS
            case cst.Call():
                return name_of(node.func) in _MAKES_SET
            case cst.BinaryOperation():
                return self._is_set(node.left, depth)
        return isinstance(node, cst.Set | cst.SetComp)


def _stops_at_once(loop: cst.For) -> bool:
    lines = [line.body if isinstance(line, cst.SimpleStatementLine) else [line] for line in loop.body.body]
    is_filtered = any(isinstance(line, cst.If) for line in loop.body.body)
    return not is_filtered and any(isinstance(part, cst.Return | cst.Break) for line in lines for part in line)
