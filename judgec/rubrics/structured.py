"""Rubrics in YAML or JSON: our own fields, and those of Prometheus, Ragas, G-Eval, promptfoo and HealthBench."""

import difflib
import re
from dataclasses import replace

from judgec.kit.constraints.vocabulary import word_set
from judgec.rubrics import items, promptfoo
from judgec.rubrics.fields import as_flag, as_list, as_text, read_examples, read_levels, rename
from judgec.rubrics.leads import Lead, read_title
from judgec.rubrics.levels import Level, describe_levels, scale_of
from judgec.rubrics.markdown import parse_markdown
from judgec.rubrics.pass_marks import read_pass_mark
from judgec.rubrics.polarity import take_mark
from judgec.rubrics.weights import share_out
from judgec.rubrics.yaml_source import Node
from judgec.spec.rubric import Requirement, Rubric

# Lists of criteria, and what their key does to each.
_LISTS = {
    "criteria": Lead(), "should": Lead(), "rules": Lead(rule=True), "must": Lead(rule=True),
    "never": Lead(faults=True, rule=True), "must_not": Lead(faults=True, rule=True), "avoid": Lead(faults=True),
    "should_not": Lead(faults=True), "penalties": Lead(faults=True, literal=True),
}  # fmt: skip
_EXAMPLES = ("examples", "good", "bad")
_DETAILS = ("name", "text", "description", "weight", "rule", "penalty", "guidance", "levels", "scale", "type")
# Settings of other tools, and bookkeeping: none of them says what a good response is.
_IGNORED = word_set(
    """tags id version author metadata pass_mark strict_mode evaluation_params model provider async_mode verbose_mode
    rubricPrompt prompt prompt_id example_tags ideal_completions_data canary instruction orig_instruction orig_response
    orig_reference_answer orig_feedback orig_score config kind $schema"""
)
_KNOWN = (*_LISTS, *_EXAMPLES, *_DETAILS)


def parse_structured(root: Node, rubric: Rubric, origin: str) -> Rubric:
    if isinstance(root.value, str):
        return parse_markdown(root.value, rubric, origin)
    reader = _Reader()
    if isinstance(root.value, list):
        found = reader.entries(root, Lead())
        return reader.finished(replace(rubric, requirements=tuple(found), scale=scale_of(reader.levels)))
    fields = rename(promptfoo.read_config(root.value) or root.value)
    while (
        set(fields) == {"criteria"}
        and isinstance(inner := fields["criteria"].value, dict)
        and "criteria" in rename(inner)
    ):
        fields = rename(inner)
    name, description = as_text(fields.get("name")), ""
    examples = read_examples(fields)
    mark = fields.get("pass_mark")
    fields = {key: node for key, node in fields.items() if key not in (*_EXAMPLES, "pass_mark")}
    if _is_one_criterion(fields):
        found = reader.criterion(fields, root, Lead())
    else:
        description = "\n".join(filter(None, (as_text(fields.get(key)) for key in ("description", "guidance"))))
        reader.levels += read_levels(fields)
        description = f"{description}\n{describe_levels(reader.levels)}".strip()
        found = reader.members(
            {key: node for key, node in fields.items() if key not in _DETAILS or key == "text"}, Lead()
        )
    rubric = replace(
        rubric,
        name=name or rubric.name,
        requirements=tuple(found),
        description=description,
        examples=tuple(examples),
        scale=_scale(fields.get("scale")) or scale_of(reader.levels),
    )
    if mark and mark.value:
        rubric = replace(rubric, pass_mark=read_pass_mark(as_text(mark), rubric, mark.place))
    return reader.finished(rubric)


def _is_one_criterion(fields: dict[str, Node]) -> bool:
    """Prometheus and G-Eval put one sentence under `criteria`, with its levels or steps beside it."""
    if not fields.keys() & _LISTS.keys():
        return bool(fields.keys() & {"text", "levels", "guidance"})
    said = fields.get("criteria")
    return said is not None and isinstance(said.value, str) and bool(fields.keys() & {"levels", "guidance"})


def _scale(node: Node | None) -> tuple[float, float] | None:
    if node is None:
        return None
    ends = [float(number) for number in re.findall(r"(?<![\d.])-?\d+(?:\.\d+)?", str(node.plain()))]
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise node.place.error("the scale is not a lowest and a highest score.", "Write it as [1, 5].")
    return ends[0], ends[1]


class _Reader:
    def __init__(self) -> None:
        self.levels: list[Level] = []
        self.has_assertions = False

    def finished(self, rubric: Rubric) -> Rubric:
        return promptfoo.with_every_assertion_needed(rubric) if self.has_assertions else rubric

    def members(self, fields: dict[str, Node], lead: Lead) -> list[Requirement]:
        """The criteria under the keys of a mapping: known lists, or else one criterion for each key."""
        has_lists = bool(fields.keys() & _LISTS.keys())
        found: list[Requirement] = []
        for key, node in fields.items():
            if key in _LISTS or key == "text":
                own = _LISTS.get(key, Lead())
                found += self.entries(
                    node, (own if own.faults else lead)._replace(rule=lead.rule or own.rule, name=lead.name)
                )
            elif key not in _IGNORED:
                if has_lists or difflib.get_close_matches(key, ["criteria"], cutoff=0.8):
                    raise _unknown(key, node)
                found += self._named(key, node, lead)
        return found

    def entries(self, node: Node, lead: Lead) -> list[Requirement]:
        if isinstance(node.value, dict):
            if rename(node.value).keys() & {"text", "levels", *_LISTS}:
                return self.criterion(rename(node.value), node, lead)
            return [found for key, entry in node.value.items() for found in self._named(key, entry, lead)]
        if isinstance(node.value, str) and "\n" in node.value.strip() and lead == Lead():
            return self._block(node)
        return [found for entry in as_list(node) for found in self._entry(entry, lead)]

    def _block(self, node: Node) -> list[Requirement]:
        text = "\n" * node.place.line + as_text(node)
        return list(parse_markdown(text, Rubric("", "", ()), node.place.origin).requirements)

    def _entry(self, node: Node, lead: Lead) -> list[Requirement]:
        if isinstance(node.value, str):
            return lead.read(node.value, node.place)
        if isinstance(node.value, list):
            return self.entries(node, lead)
        fields = rename(node.value)
        if fields.keys() & set(_KNOWN):
            return self.criterion(fields, node, lead)
        return [found for key, entry in node.value.items() for found in self._named(key, entry, lead)]

    def _named(self, key: str, node: Node, lead: Lead) -> list[Requirement]:
        """`Tone: Is polite`, `Is polite: 30%`, or a name above its details or its list."""
        if _gives_a_schema(key, node):
            text = f"{key.replace('_', ' ')}: {promptfoo.schema_text(node)}"
            return self._entry(Node(text, node.place), lead)
        if isinstance(node.value, str):
            if re.fullmatch(r"[+-]?[\d.]+ ?%?", node.value) and not re.search(r"(?i)max|min|limit|count|words$", key):
                weight = items.read_weight(node.value, node.place)
                return [lead.apply(replace(items.read_item(key, node.place), weight=weight))]
            label = key.replace("_", " ")
            return self._entry(node._replace(value=f"{label}: {node.value}" if node.value else label), lead)
        if isinstance(node.value, dict):
            return self.criterion({"name": Node(key, node.place)} | rename(node.value), node, lead)
        listed = "".join(f"\n- {' '.join(entry.value.split())}" for entry in node.value if isinstance(entry.value, str))
        if listed.count("\n") == len(node.value) and lead == Lead():
            return self._block(Node(f"{key.replace('_', ' ')}:{listed}", node.place._replace(line=node.place.line - 1)))
        role, under = read_title(key.replace("_", " "), lead, has_colon=True)
        return self.entries(node, under if role == "lead" and under.faults else lead._replace(name=key))

    def criterion(self, fields: dict[str, Node], node: Node, lead: Lead) -> list[Requirement]:
        if "schema" in fields and "text" not in fields:
            text = f"Valid JSON matching this schema: {promptfoo.schema_text(fields['schema'])}"
            fields = {key: value for key, value in fields.items() if key != "schema"} | {"text": Node(text, node.place)}
        for key, value in fields.items():
            if key not in _KNOWN and key not in _IGNORED:
                raise _unknown(key, value)
        name, said = as_text(fields.get("name")), fields.get("text")
        lists = {key: value for key, value in fields.items() if key in _LISTS}
        if said is None and "criteria" in lists and isinstance(lists["criteria"].value, str):
            said = lists.pop("criteria")
        flags = [
            key for key in ("must", "never") if key in lists and str(lists[key].value).lower() in ("true", "false")
        ]
        forced = {key: as_flag(lists.pop(key)) for key in flags}
        lead = lead._replace(
            name=name or lead.name,
            rule=lead.rule or any(forced.values()) or as_flag(fields.get("rule")),
            faults=lead.faults or forced.get("never", False) or as_flag(fields.get("penalty")),
            literal=lead.literal or as_flag(fields.get("penalty")),
        )
        is_assertion = promptfoo.is_assertion(fields.get("type"))
        self.has_assertions |= is_assertion
        weight = _weight(fields["weight"], may_be_zero=is_assertion) if "weight" in fields else None
        if as_text(fields.get("type")) == "assert-set" and "pass_mark" in fields:
            raise node.place.error("this set has a threshold of its own.", "Make it a rubric of its own.")
        if "type" in fields and (exact := promptfoo.exact_assertion(fields["type"], said)):
            return [replace(exact, name=lead.name, weight=weight, rule=lead.rule)]
        levels = read_levels(fields)
        self.levels += levels
        text = promptfoo.assertion_text(fields["type"], said) if "type" in fields else as_text(said)
        notes = [as_text(fields.get("description")), as_text(fields.get("guidance")), describe_levels(levels)]
        if not text and not lists:
            text = notes[0] or name or (max(levels)[2] if levels else notes[1])
        if not text and not lists:
            raise node.place.error("this criterion has no text.", 'Add "text:" and what a good response does.')
        found = self.members(lists, lead)
        if re.search(r"(?m)^\s*(?:[-*]|\d+\.|Score \d:) ", text) and not lead.faults:
            found += self._block(Node(text, node.place))
        elif text:
            item = items.read_item(re.sub(r"^\[([^\[\]]+)\]$", r"\1", text), node.place)
            name, is_a_fault = take_mark(name)
            lead = lead._replace(faults=lead.faults or is_a_fault)
            own = lead.apply(
                replace(item, name=name or item.name, weight=item.weight if found else weight or item.weight)
            )
            found.insert(0, replace(own, rule=False) if "rule" in fields and not lead.rule else own)
        guidance = "\n".join(note for note in notes if note and note != text)
        if len(found) > 1 or (found and found[0].weight is None):
            found = share_out(weight, found) if weight and weight > 0 else found
        found = [replace(each, weight=0.0) for each in found] if weight == 0 else found
        examples = tuple(read_examples(fields))
        return [
            replace(each, guidance=f"{each.guidance}\n{guidance}".strip(), examples=each.examples + examples)
            for each in found
        ]


def _weight(node: Node, *, may_be_zero: bool) -> float:
    """An assertion of weight 0 is reported, and counts for nothing."""
    return 0.0 if may_be_zero and node.value in ("0", "0.0") else items.read_weight(node.value, node.place)


def _gives_a_schema(key: str, node: Node) -> bool:
    return key.lower().endswith("schema") and isinstance(node.value, dict) and not rename(node.value).keys() & {"text"}


def _unknown(key: str, node: Node) -> Exception:
    close = difflib.get_close_matches(key, _KNOWN, n=1)
    remedy = (
        f'Did you mean "{close[0]}"?' if close else f'Move it under "criteria", or use one of: {", ".join(_KNOWN)}.'
    )
    return node.place.error(f'"{key[:60]}" is not a field of a rubric.', remedy)
