"""Rubrics in Markdown or plain prose."""

import re
from dataclasses import replace
from typing import NamedTuple

from judgec.compiler.clauses import split_sentences
from judgec.compiler.parse import items
from judgec.compiler.parse.examples import is_example_field, read_examples, starts_examples
from judgec.compiler.parse.items import SUBJECT, Place, plain, read_item
from judgec.compiler.parse.levels import Level, describe_levels, is_word_level, read_level, scale_of, stated_scale
from judgec.compiler.parse.outline import Block, attach_lists, read_outline
from judgec.compiler.parse.tables import read_table
from judgec.compiler.parse.weights import share_out
from judgec.spec.rubric import Example, Requirement, Rubric


def _title(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{words})", re.IGNORECASE)


_BACKGROUND = _title(r"background|context|about|overview|purpose|introduction|description|task|scope|audience|product")
_STEPS = _title(r"(?:evaluation|grading|scoring) steps|steps|how to (?:grade|score|evaluate)")
_GENERIC = _title(
    r".*\b(?:rubrics?|criteria|criterion|checklist|requirements|guidelines|scoring|scores?|levels|scale|following)\b.*"
    r"|should|do|dos|do's|nice to haves?|optional|general|other|notes?|.* (?:that|whether|if)"
)
_RULES = _title(
    r"(?:hard |strict )?rules|hard (?:requirements|constraints)|must[- ]haves?|musts|required|mandatory|non-negotiables?"
)
_VETOES = _title(
    r".*\b(?:auto(?:matic(?:ally)?)?[- ]?fail\w*|fails? (?:if|when)|deal[- ]?breakers?|disqualif\w+)\b.*|forbidden|prohibited|not allowed|banned"
)
_FAULTS = _title(
    r".*\b(?:penalt(?:y|ies)|penali[sz]e|deduct\w*|red flags?|mistakes|pitfalls|anti-?patterns|to avoid|not to do)\b.*"
    rf"|avoid|don'?ts|(?:an? )?(?:bad|poor|weak) {SUBJECT}(?: will)?"
)
# A lead-in that its items complete: "The reply must never", "A good answer".
_STEM = _title(
    rf"(?:{SUBJECT} )?(?:must|should|shall|never|always|do not|don't|does not|needs to|has to|cannot)\b.*"
    rf"|(?:{SUBJECT} )?(?:is|are|has|have|includes?|contains?|mentions?|uses?|avoids?|covers?|states?|explains?)"
    r"|(?:if|when|whenever|unless|for) .+|no"
)
_TERM_LIST = _title(r".*\b(?:words|phrases|terms|keywords|keys|fields|labels|(?:one|any|either|two|three|\d) of)\b.*")
_DEMAND = re.compile(
    r"\b(?:must|should|never|always|shall|needs? to|has to|have to|ought|do not|don't|avoid|ensure|make sure|required?"
    r"|at (?:most|least)|no more than|penali[sz]e|expected to|prefer|good|only)\b|\?",
    re.IGNORECASE,
)
_SCENE = re.compile(
    r"(?:you (?:are|will)|your (?:task|job) is|we (?:are|sell|run|make|build|use)|our |this (?:rubric|document|judge|checklist)"
    r"|these (?:criteria|are)|use this|(?:a )?rubric for|the (?:user|customer)s? (?:is|are)|for (?:grading|judging|scoring))",
    re.IGNORECASE,
)
_ABOUT_GRADING = re.compile(
    r"(?:please )?(?:rate|score|grade|evaluate|judge|assess)\b.*\b(?:following|below|these|criteria|rubric|scale)\b[^:]*"
    r"|.*\b(?:weights?|points|scores?) (?:sum|add|total)\b.*|total\b.{0,20}",
    re.IGNORECASE,
)


class Lead(NamedTuple):
    """What a heading or lead-in does to the items under it."""

    stem: str = ""
    faults: bool = False
    rule: bool = False
    name: str = ""

    def apply(self, item: Requirement) -> Requirement:
        text = items.complete(self.stem, item.text) if self.stem else item.text
        if self.faults and not (item.weight is not None and item.weight < 0):
            text = items.forbid(text)
        result = items.finish(replace(item, text=text, name=item.name or self.name, rule=item.rule or self.rule))
        if self.faults and not self.rule and not items.states_a_rule(item.text):
            return replace(result, rule=item.rule, penalty=result.weight is not None)
        return result


def parse_markdown(text: str, rubric: Rubric, origin: str) -> Rubric:
    blocks = read_outline(text, origin)
    reader = _Reader(has_list=_has_list(blocks))
    if (
        len(blocks) == 1
        and blocks[0].number == 1
        and blocks[0].children
        and not _lead(plain(blocks[0].text), Lead())[:3] != ("", False, False)
    ):
        reader.description.append(plain(blocks[0].text))
        found = reader.read(blocks[0].children, Lead(), subject=plain(blocks[0].text))
    else:
        found = reader.read(blocks, Lead())
    return replace(
        rubric,
        requirements=(*rubric.requirements, *found),
        description="\n".join(filter(None, [rubric.description, *reader.description])),
        examples=(*rubric.examples, *reader.examples),
        scale=rubric.scale or scale_of(reader.levels) or stated_scale(text),
    )


def _has_list(blocks: list[Block]) -> bool:
    return any(block.kind in ("item", "table") or _has_list(block.children) for block in blocks)


def _lead(title: str, outer: Lead) -> Lead:
    title = re.sub(r"(?i),? (?:do |meet |satisfy )?(?:(?:all|any|each) of )?the following(?: things)?$", "", title)
    if _VETOES.fullmatch(title):
        return Lead(faults=True, rule=True)
    if _FAULTS.fullmatch(title):
        return Lead(faults=True)
    if _RULES.fullmatch(title):
        return Lead(rule=True)
    if _STEM.fullmatch(title) and not re.search(r"(?i)\b(?:criteria|requirements|rubric|rules)$", title):
        stem = f"{title}," if re.fullmatch(r"(?i)(?:if|when|whenever|unless|for) [^,]+", title) else title
        return outer._replace(stem=items.complete(outer.stem, stem) if outer.stem else stem)
    if _GENERIC.fullmatch(title) or re.fullmatch(SUBJECT, title, re.IGNORECASE):
        return outer._replace(rule=outer.rule or items.states_a_rule(title))
    return outer._replace(name=title) if items.is_name(title) else outer


class _Reader:
    def __init__(self, has_list: bool) -> None:
        self.has_list = has_list
        self.description: list[str] = []
        self.examples: list[Example] = []
        self.levels: list[Level] = []

    def read(self, blocks: list[Block], lead: Lead, subject: str = "") -> list[Requirement]:
        """The requirements in a run of blocks. `subject` is what any levels describe if no criterion precedes them."""
        found: list[Requirement] = []
        blocks = attach_lists(blocks)
        position = 0
        while position < len(blocks):
            block = blocks[position]
            if size := _example_run(blocks[position:]):
                self.examples += read_examples(blocks[position : position + size])
            elif size := _level_run(blocks[position:]):
                self._add_levels(blocks[position : position + size], found, lead, subject)
            elif block.kind == "table":
                self._add_table(block, found, lead, subject)
            elif block.kind == "quote" and found:
                _guide(found, block.text)
            elif block.children or block.kind == "heading":
                self._add_group(block, found, lead)
            elif block.kind == "item":
                found += self._item(block, lead)
            else:
                found += self._prose(block, lead)
            position += size or 1
        return found

    def _item(self, block: Block, lead: Lead) -> list[Requirement]:
        item = read_item(block.text, block.place)
        if item.weight is not None and not item.text:
            raise block.place.error("this weight has no criterion.", "Say what it is the weight of.")
        return [lead.apply(item)] if item.text.strip("[] ") else []

    def _prose(self, block: Block, lead: Lead) -> list[Requirement]:
        text = re.sub(r"^\[([^\[\]]{12,})\]$", r"\1", " ".join(block.text.split()))
        whole = read_item(text, block.place)
        if whole.name and _BACKGROUND.fullmatch(whole.name) and not _DEMAND.search(whole.text):
            self.description.append(plain(text))
            return []
        if whole.name and _GENERIC.fullmatch(whole.name):
            whole, text = replace(whole, name=""), whole.text
        if whole.name or whole.weight is not None or lead.name:
            return [lead.apply(whole)] if whole.text else []
        found = []
        for sentence in split_sentences(text):
            bare = plain(sentence)
            demands = _DEMAND.search(bare) and not _ABOUT_GRADING.fullmatch(bare.rstrip(":."))
            # Beside a list, prose that only says what things are is background.
            describes = (
                self.has_list
                and lead == Lead()
                and re.match(
                    rf"(?i)(?!{SUBJECT} )(?:\S+ ){{1,5}}(?:is|are|was|were|sells?|runs?|helps?|will|gets?|comes?) ",
                    bare,
                )
            )
            if not demands and (describes or _SCENE.match(bare) or _ABOUT_GRADING.fullmatch(bare.rstrip(":."))):
                self.description.append(bare)
            elif (item := read_item(sentence, block.place)).text:
                found.append(lead.apply(item))
        return found

    def _add_group(self, block: Block, found: list[Requirement], outer: Lead) -> None:
        written = re.sub(r"^\d+[.)] ", "", " ".join(block.text.split()))
        if block.kind == "paragraph" and len(sentences := split_sentences(written)) > 1:
            found += self._prose(replace(block, text=" ".join(sentences[:-1])), outer)
            written = sentences[-1]
        head = read_item(re.sub(r" ?\([01] ?[-–] ?\d+\)", "", written), block.place)
        title = head.text.rstrip(": ")
        if _STEPS.fullmatch(title) and found:
            _guide(found, block.flattened())
        elif (
            _BACKGROUND.fullmatch(title)
            and not _DEMAND.search(block.flattened())
            and (block.kind == "heading" and not _has_list(block.children) or title.lower() == "background")
        ):
            self.description.append(plain(block.flattened().partition("\n")[2]))
        elif _TERM_LIST.fullmatch(title) and (joined := _joined_terms(title, block.children)):
            found.append(outer.apply(replace(head, text=joined)))
        else:
            found += self._group(block, replace(head, text=title), outer, found)

    def _group(self, block: Block, head: Requirement, outer: Lead, earlier: list[Requirement]) -> list[Requirement]:
        title = head.text
        lead = _lead(title, outer)
        lead = lead._replace(rule=lead.rule or head.rule, name=head.name or lead.name)
        introduces = block.text.rstrip("*_ ").endswith(":")
        is_label = (
            lead[:3] != outer[:3]
            or lead.name == title
            or _GENERIC.fullmatch(title)
            or re.fullmatch(SUBJECT, title, re.I)
        )
        if _GENERIC.fullmatch(title) and earlier and _level_run(block.children) == len(block.children) > 0:
            self._add_levels(block.children, earlier, outer, "")
            return []
        if block.kind == "item" and not introduces and (head.name or len(title.split()) > 3):
            is_label, lead = False, outer._replace(name=head.name or outer.name)
        elif not is_label and introduces and not _ABOUT_GRADING.fullmatch(title) and not _SCENE.match(title):
            is_label, lead = (
                True,
                outer._replace(stem=items.complete(outer.stem, f"{title}:") if outer.stem else f"{title}:"),
            )
        known = len(self.examples)
        own = [] if is_label or (block.kind != "item" and not _DEMAND.search(title)) else [outer.apply(head)]
        members = own + self.read(block.children, lead, subject=title) if not own else self._under(own, block, lead)
        if not members and not _GENERIC.fullmatch(title) and lead[:3] == outer[:3] and title:
            members = [outer.apply(head)]
        elif not is_label and not own:
            self.description.append(title)
        if len(members) == 1 and len(self.examples) > known:
            members = [replace(members[0], examples=tuple(self.examples[known:]))]
            del self.examples[known:]
        if head.weight is not None and head.weight < 0:
            return [each if each.penalty else replace(each, weight=-head.weight, penalty=True) for each in members]
        if head.weight is None or not members:
            return members
        return share_out(
            head.weight,
            [replace(each, weight=None) if each is own[0] else each for each in members] if own else members,
        )

    def _under(self, own: list[Requirement], block: Block, lead: Lead) -> list[Requirement]:
        """A criterion with what is nested in it: its levels, its examples, or more criteria."""
        size = _level_run(block.children)
        if size:
            self._add_levels(block.children[:size], own, lead, "")
        rest = block.children[size:]
        while rest and (rest[0].kind == "quote" or re.match(r"(?i)e\.g\.|for example|note:|i\.e\.", rest[0].text)):
            _guide(own, rest.pop(0).flattened())
        return own + self.read(rest, lead)

    def _add_levels(self, blocks: list[Block], found: list[Requirement], lead: Lead, subject: str) -> None:
        levels = [level for block in blocks if (level := read_level(block.flattened()))]
        guidance = describe_levels(levels) or "\n".join(plain(block.flattened()) for block in blocks)
        self._add_guidance(levels, guidance, found, lead, subject, blocks[0].place)

    def _add_table(self, block: Block, found: list[Requirement], lead: Lead, subject: str) -> None:
        criteria, levels = read_table(block)
        if criteria:
            self.levels += levels
            found += map(lead.apply, criteria)
        elif levels:
            self._add_guidance(levels, describe_levels(levels), found, lead, subject, block.place)

    def _add_guidance(
        self, levels: list[Level], guidance: str, found: list[Requirement], lead: Lead, subject: str, place: Place
    ) -> None:
        self.levels += levels
        if not found:
            named = subject and not _GENERIC.fullmatch(subject)
            text = subject if named else max(levels)[2] if levels else ""
            if not text:
                raise place.error("these levels describe no criterion.", "Put the criterion on the line above them.")
            found.append(lead.apply(Requirement(text)))
        _guide(found, guidance)


def _guide(found: list[Requirement], guidance: str) -> None:
    found[-1] = replace(found[-1], guidance=f"{found[-1].guidance}\n{guidance}".strip())


def _level_run(blocks: list[Block]) -> int:
    """How many of the first blocks are score levels."""
    size = next((n for n, b in enumerate(blocks) if not (read_level(b.text) or is_word_level(b.text))), len(blocks))
    scores = [level[0] for block in blocks[:size] if (level := read_level(block.text))]
    if any(re.match(r"\d+ (?:points?|pts)", plain(block.text)) for block in blocks[:size]) and 0 not in scores:
        return 0  # A checklist with points.
    return size if size > 1 and len(set(scores)) == len(scores) else 0


def _example_run(blocks: list[Block]) -> int:
    """How many of the first blocks are examples and what goes with them."""
    if not (starts_examples(blocks[0]) or is_example_field(blocks[0])):
        return 0
    size = 0
    for block in blocks:
        if not (starts_examples(block) or is_example_field(block) or block.kind == "quote"):
            break
        size += 1
    shown = any(map(starts_examples, blocks[:size]))
    return size if shown and _level_run(blocks) <= size else 0


def _joined_terms(title: str, children: list[Block]) -> str:
    """One requirement from a lead-in such as "Never uses these words" and its list, if that is what they are."""
    terms = [plain(child.text).rstrip(",;") for child in children]
    choice = re.search(r"(?i)\b(?:one|either|two|three|\d) of\b", title)
    if not terms or any(child.children or child.kind != "item" for child in children):
        return ""
    if all(len(term.split()) <= 3 or term[0] == term[-1] in '"`' for term in terms if term):
        literal = re.search(r"(?i)words|phrases|terms|keys|fields|labels", title)
        quoted = [f'"{term}"' if literal and term[:1] not in "\"`'" else term for term in terms]
        return f"{title}: {', '.join(quoted)}"
    return f"{title}: {'; '.join(terms)}" if choice else ""
