"""What is wrong with the syntax of YAML, XML or Python. Only judges that ask load these parsers."""

import ast
from textwrap import dedent
from typing import Any
from xml.parsers import expat

import yaml

from judgec.kit.lazy import pattern


def syntax_fault(language: str, source: str) -> str:
    return {"YAML": _yaml_fault, "XML": _xml_fault, "Python": _python_fault}[language](dedent(source).strip())


class _Loader(yaml.BaseLoader):
    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        keys = [key.value for key, _ in node.value if isinstance(key, yaml.ScalarNode) and key.value != "<<"]
        if len(set(keys)) < len(keys):
            raise yaml.YAMLError("a key appears twice in one mapping")
        return node


def _yaml_fault(source: str) -> str:
    try:
        documents = list(yaml.compose_all(source, _Loader))
    except yaml.MarkedYAMLError as error:
        return f"{error.problem}, at line {error.problem_mark.line + 1 if error.problem_mark else 1}"
    except yaml.YAMLError as error:
        return str(error)
    # To YAML, any plain sentence is a string.
    return "" if any(isinstance(each, yaml.CollectionNode) for each in documents) else "it holds no mapping or list"


def _xml_fault(source: str) -> str:
    try:
        expat.ParserCreate(namespace_separator=" ").Parse(source, True)
    except (expat.ExpatError, UnicodeError) as error:
        return str(error)
    return ""


def _python_fault(source: str) -> str:
    try:
        tree = ast.parse(source)
        # Some errors, such as `return` outside a function, are found only after parsing.
        compile(tree, "<response>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return f"{error.msg}, at line {error.lineno}"
    except ValueError as error:
        return str(error)
    # "Sorry", "Not now" and "Answer: none" are Python too, but nobody means them as code.
    idle = (
        (isinstance(each, ast.Expr) and not any(isinstance(node, ast.Call | ast.Lambda) for node in ast.walk(each)))
        or (isinstance(each, ast.AnnAssign) and each.value is None)
        for each in tree.body
    )
    is_a_formula = pattern(r"[\[{]|\w ?[-+*/%] ?\d").search(source) and not source.startswith(("#", '"', "'"))
    return "it holds no code" if all(idle) and not is_a_formula else ""
