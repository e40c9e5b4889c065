"""Rubrics in Markdown or plain prose."""

import re
from dataclasses import replace

from judgec.kit.constraints.literals import with_literals_fenced
from judgec.rubrics import judge_notes, prose
from judgec.rubrics.clauses import split_sentences
from judgec.rubrics.examples import count_example_blocks, read_examples
from judgec.rubrics.items import Place, forbid, plain, read_item, starts_with_verb
from judgec.rubrics.leads import Lead, Role, introduces_criteria, read_title
from judgec.rubrics.levels import Level, count_level_blocks, describe_levels, read_level, scale_of, stated_scale
from judgec.rubrics.outline import Block, attach_lists, read_outline
from judgec.rubrics.pass_marks import read_pass_mark, states_a_pass_mark
from judgec.rubrics.tables import grades_in, read_table
from judgec.rubrics.tidy import straighten, tidy_lists
from judgec.rubrics.weights import share_out
from judgec.spec.rubric import Example, Requirement, Rubric

_STEPS = re.compile(r"(?:evaluation|grading|scoring) steps|how to (?:grade|score|evaluate)", re.IGNORECASE)
_ASIDE = re.compile(r"e\.g\.|for example|note:|i\.e\.", re.IGNORECASE)
_FOR_WHOM = "it may be meant for the judge or for the response"
_SCALE = re.compile(r" ?\([01] ?[-–] ?\d{1,3}\)( [-–—])?")


def parse_markdown(text: str, rubric: Rubric, origin: str) -> Rubric:
    blocks = read_outline(tidy_lists(with_literals_fenced(straighten(text))), origin)
    reader = _Reader(has_list=_has_list(blocks), is_a_prompt=judge_notes.has_a_persona(text))
    found = reader.read_document(blocks)
    rubric = replace(
        rubric,
        requirements=(*rubric.requirements, *found),
        description="\n".join(filter(None, [rubric.description, *reader.description])),
        examples=(*rubric.examples, *reader.examples),
        scale=rubric.scale or scale_of(reader.levels) or stated_scale(text),
        not_scored=(*rubric.not_scored, *reader.not_scored),
    )
    marks = {read_pass_mark(said, rubric, place): place for said, place in reader.pass_marks}
    if len(marks) > 1:
        raise max(marks.values()).error("this pass mark differs from an earlier one.", "Keep one for the whole rubric.")
    return replace(rubric, pass_mark=next(iter(marks), rubric.pass_mark))


def _has_list(blocks: list[Block]) -> bool:
    return any(block.kind in ("item", "table") or _has_list(block.children) for block in blocks)


def _guide(found: list[Requirement], guidance: str) -> None:
    found[-1] = replace(found[-1], guidance=f"{found[-1].guidance}\n{guidance}".strip())


class _Reader:
    def __init__(self, has_list: bool, is_a_prompt: bool) -> None:
        self.has_list, self.is_a_prompt = has_list, is_a_prompt
        # Only there may a plain statement be background.
        self.before_the_list = has_list
        self.not_scored: list[str] = []
        self.pass_marks: list[tuple[str, Place]] = []
        self.description: list[str] = []
        self.examples: list[Example] = []
        self.levels: list[Level] = []

    def read_document(self, blocks: list[Block]) -> list[Requirement]:
        if len(blocks) == 1 and blocks[0].kind == "heading" and blocks[0].number == 1 and blocks[0].children:
            title = plain(blocks[0].text)
            if read_title(title, Lead(), has_colon=False)[0] in ("name", "description", "label"):
                self.description.append(title)
                subject = re.sub(r"(?i) ?\b(?:scor\w+ )?(?:rubric|criteria)\b:?", "", title).strip()
                return self.read(blocks[0].children, Lead(), [], subject)
        return self.read(blocks, Lead(), [])

    def read(self, blocks: list[Block], lead: Lead, found: list[Requirement], subject: str = "") -> list[Requirement]:
        """`found` with the requirements in a run of blocks. Levels that follow none of them describe `subject`."""
        blocks = attach_lists(blocks)
        while blocks:
            block = blocks[0]
            if size := count_level_blocks(blocks):
                self._add_levels(blocks[:size], found, lead, subject)
            elif size := count_example_blocks(blocks):
                self.examples += read_examples(blocks[:size])
            elif block.kind == "table":
                self._add_table(block, found, lead, subject)
            elif found and (block.kind == "quote" or _ASIDE.match(block.text)) and not prose.is_demand(block.text):
                _guide(found, block.flattened())
            elif block.children or block.kind == "heading":
                self._add_group(block, found, lead)
            elif block.kind == "item":
                self.before_the_list = False
                found += self._item(block.text, block.place, lead)
            else:
                found += self._prose(block, lead)
            blocks = blocks[size or 1 :]
        return found

    def _item(self, text: str, place: Place, lead: Lead) -> list[Requirement]:
        return [] if self._set_aside(text, place) else lead.read(text, place)

    def _set_aside(self, text: str, place: Place) -> bool:
        """Keep a pass mark or a note to the judge, if that is what a line is."""
        bare = plain(text)
        label, colon, rest = bare.partition(": ")
        if states_a_pass_mark(bare) or states_a_pass_mark(rest):
            self.pass_marks.append((bare if states_a_pass_mark(bare) else rest, place))
        elif (colon and judge_notes.is_a_title_for_the_judge(label, rest)) or judge_notes.speaks_to_the_judge(bare):
            self._note(bare)
        else:
            return False
        return True

    def _note(self, note: str) -> None:
        (self.not_scored if judge_notes.is_about_form(note) else self.description).append(note)

    def _prose(self, block: Block, lead: Lead) -> list[Requirement]:
        text = " ".join(block.text.split())
        text = _SCALE.sub(lambda scale: ":" if scale[1] else "", re.sub(r"^\[([^\[\]]{12,})\]$", r"\1", text))
        if len(split_sentences(text)) == 1 and self._set_aside(text, block.place):
            return []
        whole = read_item(text, block.place)
        if prose.BACKGROUND_TITLE.fullmatch(whole.name) and not prose.could_be_a_criterion(whole.text):
            self.description.append(plain(text))
            return []
        if whole.name and whole.weight is None and read_title(whole.name, lead, has_colon=True)[0] == "label":
            text = whole.text
        elif whole.name or whole.weight is not None:
            return self._item(text, block.place, lead)
        found = []
        for sentence in split_sentences(text):
            bare = plain(sentence)
            if self._set_aside(sentence, block.place):
                continue
            is_a_fact = self.before_the_list and lead == Lead() and prose.states_a_fact(bare)
            if is_a_fact or prose.sets_the_scene(bare) or prose.is_about_grading(bare):
                self.description.append(bare)
            elif self.is_a_prompt and judge_notes.orders_a_mark(bare):
                self.not_scored.append(bare)
            elif self.has_list and (
                judge_notes.orders_a_mark(bare) or (self.is_a_prompt and judge_notes.orders_output(bare))
            ):
                found += [replace(each, doubt=_FOR_WHOM) for each in lead.read(sentence, block.place)]
            else:
                found += lead.read(sentence, block.place)
        return found

    def _add_group(self, block: Block, found: list[Requirement], outer: Lead) -> None:
        written = _SCALE.sub("", re.sub(r"^\d+[.)] ", "", " ".join(block.text.split())))
        if block.kind == "paragraph" and len(sentences := split_sentences(written)) > 1:
            found += self._prose(replace(block, text=" ".join(sentences[:-1])), outer)
            written = sentences[-1]
        if self._is_unscored(plain(written).rstrip(": "), block, outer):
            return
        head = read_item(written, block.place)
        has_colon, head = head.text.endswith(":"), replace(head, text=head.text.rstrip(": "))
        role, lead = read_title(head.text, outer, has_colon=has_colon)
        if block.kind == "item" and not has_colon and (role == "description" or head.name):
            role, lead = "criterion", outer
        if _STEPS.fullmatch(head.text) and found:
            _guide(found, block.flattened())
        elif head.weight is None and _is_background(head.text, block):
            self.description += [plain(child.flattened()) for child in block.children]
        elif joined := _joined_terms(head.text, block.children):
            found.append(outer.apply(replace(head, text=joined)))
        elif role == "label" and found and _holds_only_levels(block):
            self.read(block.children, outer, found)
        else:
            lead = lead._replace(rule=lead.rule or head.rule, name=head.name or lead.name)
            members = _weighted(self._members(block, head, role, lead), head.weight)
            is_unclear = self.is_a_prompt and judge_notes.is_about_output(head.text) and head.text.lower() != "format"
            found += [replace(each, doubt=_FOR_WHOM) for each in members] if is_unclear else members

    def _is_unscored(self, title: str, block: Block, outer: Lead) -> bool:
        """Keep a section that holds a pass mark, notes to the judge or things that do not count."""
        lines = [plain(child.flattened()) for child in block.children]
        if len(lines) == 1 and states_a_pass_mark(f"{title}: {lines[0]}"):
            self.pass_marks.append((f"{title}: {lines[0]}", block.place))
        elif judge_notes.is_a_title_for_the_judge(title, " ".join(lines)) and not _holds_criteria(title, block):
            for line in lines:
                if not self._set_aside(line, block.place):
                    (self.not_scored.append if "output" in title.lower() else self._note)(line)
        elif read_title(title, outer, has_colon=True)[0] == "unscored" and lines:
            self.description.append(f"{title}: {'; '.join(lines)}")
        else:
            return False
        return True

    def _members(self, block: Block, head: Requirement, role: Role, lead: Lead) -> list[Requirement]:
        known = len(self.examples)
        own = lead.apply(replace(head, weight=None))
        subject = head.text if role in ("name", "description") else ""
        members = self.read(block.children, lead, [own] if role == "criterion" else [], subject)
        if not members and head.text and role != "label" and (role != "lead" or lead.stem.endswith(":")):
            members = [own] if role == "name" else [lead._replace(stem="").apply(replace(head, weight=None))]
        elif role == "description":
            self.description.append(head.text)
        if len(members) == 1 and len(self.examples) > known:
            members = [replace(members[0], examples=tuple(self.examples[known:]))]
            del self.examples[known:]
        return members

    def _add_levels(self, blocks: list[Block], found: list[Requirement], lead: Lead, subject: str) -> None:
        levels = [level for block in blocks if (level := read_level(block.flattened()))]
        in_words = len(levels) < len(blocks)
        guidance = "\n".join(plain(block.flattened()) for block in blocks) if in_words else describe_levels(levels)
        self._describe(levels, found, lead, subject, blocks[0].place)
        _guide(found, guidance)

    def _add_table(self, block: Block, found: list[Requirement], lead: Lead, subject: str) -> None:
        self.before_the_list = False
        if grades := grades_in(block):
            self._describe([], found, lead, subject, block.place)
            _guide(found, grades)
            return
        criteria, levels = read_table(block, lead)
        if criteria:
            self.levels += levels
            found += criteria
        elif levels:
            self._describe(levels, found, lead, subject, block.place)
            _guide(found, describe_levels(levels))

    def _describe(self, levels: list[Level], found: list[Requirement], lead: Lead, subject: str, place: Place) -> None:
        """Note the levels, and see that there is a criterion for them: failing all else, the best level."""
        self.levels += levels
        if not found and not subject and not levels:
            raise place.error("these levels describe no criterion.", "Put the criterion on the line above them.")
        if not found:
            found.append(lead.apply(Requirement(subject or max(levels)[2])))


def _weighted(members: list[Requirement], weight: float | None) -> list[Requirement]:
    """The members of a group that states a weight. Negative points make each of them a fault."""
    if weight is None or not members:
        return members
    if weight > 0:
        return share_out(weight, members)
    return [each if each.penalty else _fault(each, -weight) for each in members]


def _fault(member: Requirement, points: float) -> Requirement:
    return replace(member, text=forbid(member.text), weight=points, penalty=True, rule=False)


def _is_background(title: str, block: Block) -> bool:
    lines = [plain(child.flattened()) for child in block.children]
    if not prose.BACKGROUND_TITLE.fullmatch(title) or any(child.kind == "heading" for child in block.children):
        return False
    if title.lower() in ("background", "about", "overview"):
        return not any(prose.is_demand(line) or starts_with_verb(line) for line in lines)
    return bool(lines) and all(prose.sets_the_scene(line) or not prose.could_be_a_criterion(line) for line in lines)


def _holds_criteria(title: str, block: Block) -> bool:
    """Under "Criteria for the judge", what follows is for the judge and about the response."""
    is_named_so = re.search(r"(?i)\b(?:criteria|rubric|checklist|requirements)\b", title)
    return bool(is_named_so) or introduces_criteria(title) or any(child.kind == "heading" for child in block.children)


def _holds_only_levels(block: Block) -> bool:
    if [child.kind for child in block.children] == ["table"]:
        return bool(grades_in(block.children[0])) or not read_table(block.children[0], Lead())[0]
    return count_level_blocks(block.children) == len(block.children) > 0


def _joined_terms(title: str, children: list[Block]) -> str:
    """One requirement from a lead-in such as "Never uses these words" and its list, if that is what they are."""
    terms = [plain(child.text).rstrip(",;") for child in children]
    if not terms or not all(terms) or any(child.children or child.kind != "item" for child in children):
        return ""
    is_short = all(len(term.split()) <= 3 or term[0] == term[-1] in '"`' for term in terms)
    if is_short and re.search(r"(?i)\b(?:(?:key)?words|phrases|terms|keys|fields|labels)\b", title):
        if re.fullmatch(r"(?i)(?:words|phrases|terms) to avoid", title):
            title = "Avoids these words"
        return f"{title}: " + ", ".join(term if term[0] in "\"`'" else f'"{term}"' for term in terms)
    is_a_choice = re.search(r"(?i)\b(?:one|either|two|three|\d) of\b", title)
    return f"{title}: {(', ' if is_short else '; ').join(terms)}" if is_a_choice else ""
