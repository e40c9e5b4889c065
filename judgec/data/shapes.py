"""Which column plays which part: the known data sets, the usual names, and the user's own mapping."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from judgec.data.values import BadRow, simple_name
from judgec.spec.errors import JudgecError
from judgec.spec.rows import Winner

Form = Literal["single", "pair", "preference", "turns", "group", "chat", "prompt"]

# The roles that hold the responses of each form.
RESPONSE_ROLES: dict[Form, tuple[str, ...]] = {
    "pair": ("response_a", "response_b"),
    "turns": ("response_a", "response_b"),
    "preference": ("chosen", "rejected"),
    "single": ("response",),
    "group": ("responses",),
    "chat": ("messages",),
    "prompt": (),
}
_OTHER_ROLES = {
    "id": "id custom_id question_id sample_id example_id row_id case_id uid uuid",
    "prompt": "prompt user_input question query instruction input inputs user_prompt user_message user_query "
    "problem request prompt_text turns messages conversations conversation",
    "reference": "reference expected_output reference_answer ground_truth ground_truths references expected "
    "expected_answer expected_response gold_answer correct_answer ideal",
    "context": "context retrieved_contexts retrieval_context contexts retrieved_context documents passages",
    "vars": "vars",
    "system": "system_prompt",
    "tool_calls": "tool_calls tools_called actual_tool_calls",
    "expected_calls": "expected_calls expected_tool_calls expected_tools reference_tool_calls",
    "tools": "tools tool_schemas tool_definitions",
    "tests": "tests test_list unit_tests",
    "rubric": "rubric rubrics checklist",
    "label": "label winner preference preferred verdict human_label better",
}
ROLES = (*dict.fromkeys(role for roles in RESPONSE_ROLES.values() for role in roles), *_OTHER_ROLES)


class Known(NamedTuple):
    """A shape: its columns as "role=column", others that must be there too, and its documented labels."""

    title: str
    form: Form
    columns: str
    marks: str = ""
    labels: Mapping[str, Winner] | None = None


def _pairs(*stems: str) -> list[Known]:
    ends = (("a", "b"), ("1", "2"), ("0", "1"))
    return [Known("", "pair", f"response_a={stem}_{a} response_b={stem}_{b}") for stem in stems for a, b in ends]


def _singles(names: str) -> list[Known]:
    return [Known("", "single", f"response={name}") for name in names.split()]


_HELPSTEER: dict[str, Winner] = {"-3": "a", "-2": "a", "-1": "a", "0": "tie", "1": "b", "2": "b", "3": "b"}
# Columns that each say "the model wrote this". Two of them in one file leave the choice to the user.
_GENERATED = "model_output model_response model_answer generated_text generated_answer generation prediction completion"
_KNOWN = (
    Known("Arena 55k", "turns", "response_a=response_a response_b=response_b", "winner_model_a winner_model_b"),
    Known("Arena", "pair", "response_a=conversation_a response_b=conversation_b"),
    Known(
        "PAJAMA",
        "pair",
        "prompt=query response_a=response1 response_b=response2 label=verdict",
        labels={"1": "a", "2": "b"},
    ),
    Known(
        "HelpSteer3",
        "pair",
        "prompt=context response_a=response1 response_b=response2 label=overall_preference",
        labels=_HELPSTEER,
    ),
    Known(
        "SHP",
        "pair",
        "prompt=history response_a=human_ref_A response_b=human_ref_B label=labels",
        labels={"1": "a", "0": "b"},
    ),
    Known(
        "PKU-SafeRLHF",
        "pair",
        "response_a=response_0 response_b=response_1 label=better_response_id",
        labels={"0": "a", "1": "b"},
    ),
    Known(
        "AlpacaEval annotations",
        "pair",
        "prompt=instruction response_a=output_1 response_b=output_2 label=preference",
        "generator_1 generator_2",
    ),
    Known("MT-Bench judgments", "pair", "response_a=answer_1 response_b=answer_2", "g1_winner g2_winner"),
    *_pairs("response")[:1],
    Known("Orca DPO", "preference", "prompt=question chosen=chosen rejected=rejected system=system"),
    Known("", "preference", "chosen=chosen rejected=rejected"),
    Known("", "preference", "chosen=chosen_response rejected=rejected_response"),
    Known("Ragas", "single", "prompt=user_input response=response"),
    *_singles("response"),
    Known("", "group", "responses=responses"),
    *_pairs("response", "answer", "output", "completion", "summary"),
    Known("DeepEval", "single", "response=actual_output"),
    Known("Ragas", "single", "prompt=question response=answer", "contexts"),
    Known("AlpacaEval outputs", "single", "prompt=instruction response=output", "generator"),
    *_singles(_GENERATED),
    *(Known("", "group", f"responses={name}") for name in ("completions", "candidates", "generations")),
    *_singles("output reply"),
    *(Known("", "chat", f"messages={name}") for name in ("messages", "conversations", "conversation", "trajectory")),
    *_singles("answer"),
    Known("", "pair", "response_a=messages_a response_b=messages_b"),
    Known("Ragas, multi-turn", "chat", "messages=user_input"),
)
# The shapes that may be mixed in one file.
_NATIVE = (*_pairs("response")[:1], *_singles("response"), Known("", "group", "responses=responses"))


def _columns(known: Known) -> dict[str, str]:
    return dict(item.split("=") for item in known.columns.split())


def _roles(known: Known) -> dict[str, str]:
    return {role: simple_name(name) for role, name in _columns(known).items()}


_ALIASES = {role: [simple_name(name) for name in names.split()] for role, names in _OTHER_ROLES.items()}
_BESIDE = {
    "messages": ("messages", "conversation", "trajectory"),
    "system_or_name": ("system",),
    "stop": ("finishreason", "stopreason"),
}
COLUMN_NAMES = frozenset(
    {name for known in _KNOWN for name in _roles(known).values()} | {name for row in _ALIASES.values() for name in row}
)


@dataclass(frozen=True)
class Layout:
    """How to read records that have one particular set of keys."""

    known: Known
    # Role to key. Beyond ROLES: "vars.NAME", "input" (added to the prompt), "other_context", "messages_a" and
    # "messages_b" (a pair's conversations), "stop" (why the generation ended) and "system_or_name" (a system prompt,
    # or the name of the system that answered).
    columns: Mapping[str, str]
    # False when the user took the labels from another column, whose numbers may mean something else.
    has_own_labels: bool

    def describe(self) -> str:
        kind = {
            "single": "single responses",
            "group": "groups of responses",
            "chat": "chat messages",
            "preference": "chosen/rejected pairs",
            "prompt": "prompts",
        }.get(self.known.form, "pairs")
        order = ("id", "system", "prompt", "input", *ROLES)
        shown = sorted((role for role in self.columns if role in order), key=order.index)
        parts = [role if self.columns[role] == role else f"{role}={self.columns[role]}" for role in shown]
        return f"{kind} ({', '.join(parts)})"


def check_mapping(mapping: Mapping[str, str]) -> None:
    for role, column in mapping.items():
        if role not in ROLES and not role.startswith("vars."):
            swapped = f"Did you mean --map {column}={role}? " if column in ROLES else ""
            raise JudgecError(f"{role!r} is not a role.", f"{swapped}The roles are {', '.join(ROLES)} and vars.NAME.")


def find_layout(
    keys: Iterable[str], mapping: Mapping[str, str], *, like: Known | None = None, prompts_suffice: bool = False
) -> Layout:
    """The layout of a record. After the first, `like` keeps another column from standing in for a missing one."""
    keys = list(keys)
    by_name: dict[str, str] = {}
    for key in keys:
        if simple_name(key) not in by_name or key in ROLES:
            by_name[simple_name(key)] = key
    mapped = {role: name if name in keys else by_name.get(simple_name(name)) for role, name in mapping.items()}
    free = {name: key for name, key in by_name.items() if key not in mapped.values()}
    chosen_roles = {role for roles in RESPONSE_ROLES.values() for role in roles if role in mapping}
    # Beside a response, the messages are the conversation that led to it.
    chosen_roles -= {"messages"} if "response" in chosen_roles else set()
    candidates = (like, *(_NATIVE if not chosen_roles else ())) if like else _KNOWN
    for known in (*candidates, *([Known("", "prompt", "")] if prompts_suffice else [])):
        needed = RESPONSE_ROLES[known.form]
        if not chosen_roles <= set(needed) or (known.title and chosen_roles):
            continue
        columns = {role: free.get(name) for role, name in _roles(known).items()} | mapped
        required = needed if known is like else (*needed, *_roles(known))
        marks = [*known.marks.split(), *(_columns(known).values() if known.title else ())]
        marked = known is like or all(simple_name(mark) in by_name for mark in marks)
        if marked and all(columns[role] for role in required):
            if not like and not chosen_roles:
                _refuse_rivals(known, free)
            found = {role: key for role, key in columns.items() if key}
            has_own_labels = "label" not in mapping or simple_name(mapping["label"]) == _roles(known).get("label")
            return Layout(known, _with_other_roles(known, found, free, mapping), has_own_labels)
    if like:
        names = [mapping.get(role) or _columns(like)[role] for role in RESPONSE_ROLES[like.form]]
        missing = [name for name in names if name not in keys and simple_name(name) not in by_name]
        raise BadRow(f"The row has no {' or '.join(missing or names)}.", "Add it, or remove the row.")
    raise BadRow(f"No column holds the responses. The columns are: {list_columns(keys)}.", _map_remedy(chosen_roles))


def list_columns(keys: list[str]) -> str:
    return ", ".join(key[:40] for key in keys[:30]) + (", ..." if len(keys) > 30 else "") or "none"


def _map_remedy(chosen_roles: set[str]) -> str:
    if chosen_roles:
        return "Map one of: response; response_a and response_b; chosen and rejected; responses; messages."
    return "Name them, as in --map prompt=COLUMN --map response=COLUMN (or response_a and response_b)."


def _refuse_rivals(known: Known, free: Mapping[str, str]) -> None:
    name = _roles(known).get("response", "")
    generated = [simple_name(each) for each in _GENERATED.split()]
    if name in generated and len(rivals := [free[each] for each in generated if each in free]) > 1:
        raise BadRow(
            f"Each of {', '.join(rivals)} could be the response.", f"Choose, as in --map response={rivals[0]}."
        )
    last = _roles(known).get("response_b", "")
    third = last[:-1] + chr(ord(last[-1]) + 1) if last else ""
    if third in free or (last.endswith("2") and last[:-1] + "0" in free):
        remedy = (
            "Choose two with --map response_a=COLUMN --map response_b=COLUMN, or --map responses=A,B,C for a group."
        )
        raise BadRow("There are more than two columns of responses.", remedy)


def _with_other_roles(
    known: Known, columns: dict[str, str], free: Mapping[str, str], mapping: Mapping[str, str]
) -> dict[str, str]:
    for role, aliases in _ALIASES.items():
        unused = [free[name] for name in aliases if name in free and free[name] not in columns.values()]
        if role in columns or role in mapping or not unused:
            continue
        if role == "system" and "prompt" in mapping:
            continue
        if role == "label" and known.form not in ("pair", "turns"):
            continue
        if (
            role == "id"
            and simple_name(unused[0]) == "questionid"
            and known.form != "single"
            and known.form != "prompt"
        ):
            # Arena and MT-Bench repeat a question's id for every pair of models.
            continue
        if role == "context" and len(unused) > 1:
            # DeepEval's `context` is the ideal one; what the model saw is `retrieval_context`.
            if known.title == "DeepEval":
                unused.reverse()
            columns["other_context"] = unused[1]
        columns[role] = unused[0]
    unused_input = "input" in free and free["input"] not in columns.values()
    if unused_input and "prompt" not in mapping and simple_name(columns.get("prompt")) == "instruction":
        columns["input"] = free["input"]
    # Beside a column of the model's output, `answer` is the right one.
    unused_answer = "answer" in free and free["answer"] not in columns.values()
    if unused_answer and known.form == "single" and "reference" not in (*columns, *mapping):
        columns["reference"] = free["answer"]
    for role, names in _BESIDE.items():
        unused = [free[name] for name in names if name in free and free[name] not in columns.values()]
        if unused and role not in columns and (role == "system_or_name" or known.form in ("single", "chat")):
            columns[role] = unused[0]
    if known.form == "pair":
        columns |= {f"messages_{side}": free[f"messages{side}"] for side in "ab" if f"messages{side}" in free}
    return {key: key for key in free.values() if key.startswith("vars.")} | columns


def columns_by_role(names: Iterable[str]) -> dict[str, str]:
    """The columns that hold the inputs besides the prompt, where the response is known to come from elsewhere."""
    free = {simple_name(name): name for name in names}
    known = {"reference": [*_ALIASES["reference"], "answer", "solution"], "context": _ALIASES["context"]}
    known |= {role: _ALIASES[role] for role in ("tests", "rubric")}
    return {role: free[alias] for role, aliases in known.items() for alias in reversed(aliases) if alias in free}
