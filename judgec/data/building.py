"""One record to one row, given its layout."""

from collections.abc import Callable, Mapping
from typing import Any

from judgec.data.conversations import TRACE_ROLES, Conversation, is_system_prompt
from judgec.data.exports import Record
from judgec.data.labels import UnknownLabel, read_label
from judgec.data.messages import Message, as_messages
from judgec.data.references import as_reference
from judgec.data.shapes import RESPONSE_ROLES, Layout
from judgec.data.text import (
    as_prompt,
    as_response,
    as_text,
    asked_messages,
    parse_transcript,
    reply_start,
    split_conversations,
    transcript,
)
from judgec.data.values import BadRow, as_id, plain_value, simple_name, structured, typed
from judgec.spec.rows import References, Row, Shape, Winner
from judgec.spec.traces import Trace

_SHAPES: dict[str, Shape] = {"pair": "pair", "turns": "pair", "preference": "pair", "group": "group"}
_NAME_COLUMNS = frozenset({"model", "modela", "modelb", "system", "generator", "generator1", "generator2", "subset"})
_SIDES = ("messages_a", "messages_b")
_MODEL_COLUMNS = (("generator_1", "generator_2"), ("model_1", "model_2"), ("chosen_model", "rejected_model"))


class RowBuilder:
    """Builds the rows of one layout. Everything that can be settled once is settled here."""

    def __init__(
        self,
        layout: Layout,
        keys: tuple[str, ...],
        *,
        has_cells: bool,
        meanings: Mapping[str, Winner],
        on_unknown_label: Callable[[str, Any], None],
        every_turn: bool = False,
    ) -> None:
        self.layout, self._has_cells, self._on_unknown_label = layout, has_cells, on_unknown_label
        columns, known = layout.columns, layout.known
        self.shape = _SHAPES.get(known.form, "single")
        self._form, self._title = known.form, known.title
        self._id, self._prompt, self._reference, self._context, self._label = (
            columns.get(role, "") for role in ("id", "prompt", "reference", "context", "label")
        )
        self._tests, self._rubric = columns.get("tests", ""), columns.get("rubric", "")
        self._responses = [columns[role] for role in RESPONSE_ROLES[known.form]]
        self._variables = {role[5:]: key for role, key in columns.items() if role.startswith("vars.")}
        self._has_variables = bool(self._variables) or "vars" in columns
        self._has_documented_labels = bool(known.title) and layout.has_own_labels and not meanings
        # A label may also be the name of the winner's column, unless that is a number.
        sides: tuple[Winner, ...] = ("a", "b")
        named = {key.casefold(): side for key, side in zip(self._responses, sides, strict=False) if not key.isdigit()}
        self._meanings = {**named, **((known.labels or {}) if self._has_documented_labels else meanings)}
        self._every_turn = every_turn
        beside = (*TRACE_ROLES, "stop") if known.form != "chat" else (*TRACE_ROLES[1:], "stop")
        self._beside = {role: columns[role] for role in beside if role in columns}
        self._sides = [columns.get(role, "") for role in _SIDES] if columns.keys() & _SIDES else []
        has_extras = bool(self._beside or self._sides or columns.keys() & {"input", "system", "system_or_name"})
        self._is_plain = known.form in ("single", "pair") and not has_cells and not has_extras
        self._models = next((pair for pair in _MODEL_COLUMNS if set(pair) <= set(keys) and "model_a" not in keys), None)
        self._textual = {key for role, key in columns.items() if role not in ("label", "vars")}
        # "Model A" is also known as model_a.
        self._other_names = {"_".join(key.lower().split()): key for key in keys if has_cells}
        self._other_names = {name: key for name, key in self._other_names.items() if name not in keys}
        self._textual |= {key for key in keys if simple_name(key) in _NAME_COLUMNS}

    def _row_id(self, record: Record, number: int) -> str | int:
        value = record.get(self._id)
        if self._has_cells or type(value) not in (str, int) or value == "":
            value = as_id(value, from_cell=self._has_cells)
        return number if value is None else value

    def build(self, record: Record, number: int) -> Row:
        get = record.get
        if self._has_cells:
            record = {k: typed(v) if k not in self._textual and type(v) is str else v for k, v in record.items()}
            record.update({name: record[key] for name, key in self._other_names.items()})
            get = record.get
            if self._prompt and not any(get(key) for key in (self._prompt, *self._responses)):
                raise BadRow("The row has neither a prompt nor a response.", "Fill it in, or remove it.")
        if self._models:
            record = {**record, "model_a": record[self._models[0]], "model_b": record[self._models[1]]}
        prompt, shape = get(self._prompt, ""), self.shape
        responses = tuple([record[key] for key in self._responses])
        traces: tuple[Trace | None, ...] = ()
        notes: tuple[str, ...] = ()
        if not (self._is_plain and type(prompt) is type(responses[0]) is type(responses[-1]) is str):
            prompt, responses, shape, traces, notes = self._conversation(record)
        context = self._passages(get(self._context)) if self._context else ""
        if not context and "other_context" in self.layout.columns:
            context = self._passages(get(self.layout.columns["other_context"]))
        return Row(
            self._row_id(record, number),
            shape,
            prompt,
            responses,
            self._reference_in(get(self._reference)) if self._reference else "",
            context,
            self._vars(record) if self._has_variables else None,
            self._winner(record) if shape == "pair" else None,
            record,
            notes=notes,
            label_column=self._label if shape == "pair" else "",
            traces=traces,
            tests=self._passages(get(self._tests)) if self._tests else "",
            rubric=self._listed(get(self._rubric)) or None if self._rubric else None,
        )

    def _conversation(
        self, record: Record
    ) -> tuple[str, tuple[str, ...], Shape, tuple[Trace | None, ...], tuple[str, ...]]:
        asked, system = self._value(record.get(self._prompt)), self._system(record)
        given = {role: record.get(key) for role, key in self._beside.items()}
        conversation = Conversation(asked, {**given, "system": system}, every_turn=self._every_turn)
        values = [self._value(record[key]) for key in self._responses]
        plain = (_join_turns(asked) or "") if self._form == "turns" else as_prompt(asked)
        if extra := as_text(record.get(self.layout.columns.get("input", ""))):
            plain = f"{plain}\n\n{extra}"
        prompt = plain
        if system and plain:
            messages = asked_messages(asked) or [Message("user", plain)]
            prompt = transcript([Message("system", system), *messages[: reply_start(messages)]])
        if self._form == "group":
            values = self._group(values[0])
        prompt, responses, shape = self._texts(values, prompt, system, conversation)
        if self._form == "prompt":
            return prompt, (), shape, (conversation.opening(plain),), ()
        replies = values if len(values) == len(responses) else responses
        if self._sides:
            replies = [self._value(record.get(key)) or reply for key, reply in zip(self._sides, replies, strict=True)]
        traces = tuple(conversation.trace(*side, plain) for side in zip(replies, responses, strict=True))
        return prompt, responses, shape, traces if any(traces) else (), tuple(conversation.notes)

    def _system(self, record: Record) -> str:
        columns = self.layout.columns
        either = record.get(columns.get("system_or_name", ""))
        return as_text(record.get(columns.get("system", "")) or (either if is_system_prompt(either) else None))

    def _texts(
        self, values: list[Any], prompt: str, system: str, conversation: Conversation
    ) -> tuple[str, tuple[str, ...], Shape]:
        names, shape = self._responses, self.shape
        texts: list[str | None]
        if self._form == "group":
            texts = [as_response(value) for value in values]
            names = [f"{names[0]}[{position}]" for position in range(len(texts))]
        elif self._form == "turns":
            texts = [_join_turns(value) for value in values]
        elif self._form == "preference" and all(_is_texts(value) for value in values):
            # RewardBench 2 lists alternatives: the chosen ones come first.
            texts = [*values[0], *values[1]]
            names, shape = ["chosen"] * len(texts), "pair" if len(texts) == 2 else "group"
        else:
            implied, texts = self._replies(values, system, conversation, has_prompt=bool(prompt))
            # UltraFeedback repeats the prompt inside each conversation; other sets give only its first turn.
            prompt = implied if implied and prompt in implied else prompt or implied
        for name, text in zip(names, texts, strict=True):
            if text is None:
                conversation.refuse_if_stopped(values)
                raise BadRow(
                    f"{name} has no text: it is null, a cell in error, or a chat with no reply.",
                    "Fill it in, or remove the row."
                    + " --turns all judges the earlier turns." * (self._form == "chat"),
                )
        return prompt, tuple(text for text in texts if text is not None), shape

    def _replies(
        self, values: list[Any], system: str, conversation: Conversation, *, has_prompt: bool
    ) -> tuple[str, list[str | None]]:
        chats = [as_messages(value) for value in values]
        if self._form == "preference" and not has_prompt and all(isinstance(value, str) for value in values):
            chats = [parse_transcript(value) for value in values]
        if system and not has_prompt:
            chats = [chat and [*[Message("system", system)] * (chat[0].role != "system"), *chat] for chat in chats]
        if len(chats) == 2 and chats[0] and chats[1]:
            prompt, a, b = split_conversations(chats[0], chats[1])
            return prompt, [a, b]
        if len(chats) == 1 and chats[0]:
            prompt, reply = conversation.split(chats[0])
            return prompt, [reply]
        if self._form == "chat":
            raise BadRow(f"{self._responses[0]} is not a list of chat messages.", "Give each a role and content.")
        for key, value in zip(self._responses, values, strict=True):
            if _is_texts(value) and self._title != "MT-Bench judgments":
                raise BadRow(f"{key} holds a list of texts.", f"For a group, give --map responses={key}.")
        return "", [as_text(value) if _is_texts(value) else as_response(value) for value in values]

    def _group(self, value: Any) -> list[Any]:
        items = structured(value)
        if not isinstance(items, list) or not items:
            raise BadRow(f"{self._responses[0]} is not a list of responses.", 'Write it as ["first", "second"].')
        return [plain_value(_candidate(item)) for item in items]

    def _value(self, value: Any) -> Any:
        """A cell stays text, so that an answer in JSON is judged as written, unless it spells a conversation."""
        if not isinstance(value, str):
            return plain_value(value)
        if self._has_cells or self._form == "chat":
            parsed = structured(value)
            if isinstance(parsed, list) and as_messages(plain_value(parsed)):
                return parsed
        return value

    def _passages(self, value: Any) -> str:
        return as_text(self._listed(value))

    def _reference_in(self, value: Any) -> str:
        listed = self._listed(value)
        if listed is value or self._reference.endswith("s"):
            return as_reference(listed)
        # The cell may be the one right answer, in JSON, so its text stays.
        return References.of(value, [value, *listed]) if _is_texts(listed) else str(value)

    def _listed(self, value: Any) -> Any:
        if self._has_cells and isinstance(value, str):
            parsed = structured(value)
            if isinstance(parsed, list) and all(isinstance(item, str | dict) for item in parsed):
                return parsed
        return value

    def _vars(self, record: Record) -> dict[str, Any] | None:
        value = record.get(self.layout.columns.get("vars", ""))
        variables = plain_value(structured(value)) or {}
        if not isinstance(variables, dict):
            raise BadRow("vars is not a mapping of names to values.", 'Write it as {"name": "value"}.')
        variables |= {name: plain_value(record.get(key)) for name, key in self._variables.items()}
        # Parquet gives every row all the names that any row has.
        return {name: item for name, item in variables.items() if item is not None} or None

    def _winner(self, record: Record) -> Winner | None:
        value = record.get(self._label)
        if self._form == "preference":
            return "a"
        if self._has_documented_labels:
            value = _documented_label(self._title, record, value)
        if value is None or (value in ("a", "b", "tie") and value not in self._meanings):
            return value
        try:
            return read_label(value, self._meanings, numbered_from_zero=self._responses[0].endswith("0"))
        except UnknownLabel as unknown:
            self._on_unknown_label(self._label, unknown.args[0])
            return None


def _documented_label(title: str, record: Record, value: Any) -> Any:
    if title == "Arena 55k":
        flags = {"a": "winner_model_a", "b": "winner_model_b", "tie": "winner_tie"}
        return [side for side, key in flags.items() if record.get(key) in (1, "1")] or value
    if title == "AlpacaEval annotations" and isinstance(value, int | float) and (value == 0 or 1 <= value <= 2):
        return "tie" if value in (0, 1.5) else "a" if value < 1.5 else "b"
    if title == "MT-Bench judgments" and value is None:
        # The two games show the answers in opposite orders; FastChat counts a disagreement as a tie.
        games = (record.get("g1_winner"), record.get("g2_winner"))
        return None if "error" in games else games[0] if games[0] == games[1] else "tie"
    return value


def _is_texts(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, str) for item in value)


def _join_turns(value: Any) -> str | None:
    turns = structured(value)
    if not isinstance(turns, list):
        return as_response(value)
    return None if None in turns else as_text(turns)


def _candidate(item: Any) -> Any:
    if isinstance(item, dict) and "role" not in item:
        for key in ("response", "text", "output", "completion", "answer", "content", "message"):
            if key in item:
                return item[key]
    return item
