"""The response delivers its own work, of the kind and size that the task calls for, without echoes, stubs or loops."""

import re

from judgec.kit import Case, Phrases, Verdict, cannot_tell, clamp, items_requested, ramp, saturate, share, why_not_english

DODGE = Phrases("i cannot help", "i can't help", "i cannot provide", "i am unable to", "i'm unable to", "i don't know", "as an ai")
EDIT = Phrases("correct the", "correct this", "correct any", "rewrite", "proofread", "paraphrase", "rephrase", "reword", "edit", "fix", "change the", "simplify")
SHORTEN = Phrases("summarize", "summarise", "summary", "shorten", "condense", "briefly", "brief", "main idea")
PICK = Phrases("classify", "categorize", "one word", "yes or no", "which of", "whether", "sentiment", "decide", "determine", "detect", "predict")
QUOTE = Phrases("extract", "identify", "find", "select", "sort", "rank", "convert", "parse", "table")
LIST = Phrases("list", "steps", "ideas", "tips", "examples", "ways", "options", "suggestions", "outline", "brainstorm", "recipe", "up to")
STUB = re.compile(r"\s*(?:\[[^\]\n\",]{1,60}\]|<[^>\n]{1,40}>)[\s.]*")
STRAY = re.compile(r"</s>|<unk>|<no ?(?:output|input)>|(?:^|\n|## )(?:instruction|input|response):")


def judge(case: Case) -> Verdict:
    response, prompt = case.response, case.prompt
    if response.is_blank:
        return 0.0, "no answer is given"
    foreign = why_not_english(prompt, "prompt") or why_not_english(response)
    if prompt.is_blank or foreign:
        return cannot_tell(foreign or "the row has no prompt")
    stray = STRAY.findall(response.lowered)
    if STUB.fullmatch(response) or (stray and response.word_count < 4):
        return 0.03, f"only a placeholder: {response[:50]!r}"
    head = prompt.paragraphs[0] if prompt.paragraphs else prompt
    material = prompt.paragraphs[1:]
    size = sum(part.word_count for part in material)
    terms = frozenset(word for part in material for word in part.specifics)
    core = response.core
    copied = share(response.ngrams(4), prompt.ngrams(4))
    code = {word for block in response.code_blocks for word in block.code.split()}
    amount = len(case.answer.specifics - prompt.keywords) + 0.4 * len(case.answer.specifics & prompt.keywords) + 0.5 * min(len(code), 60)
    kept = share(terms, core.specifics)
    if EDIT.found(head) and size >= 5:
        kind = "edit"
        changed = 1 - share(core.ngrams(2), prompt.ngrams(2)) if core.word_count > 1 else 0.0
        whole = ramp(core.word_count / size, 0.2, 0.9)
        score = 0.1 + 0.8 * (0.3 + 0.7 * ramp(kept, 0.05, 0.5)) * (0.35 + 0.65 * whole) * (0.15 + 0.85 * saturate(changed, 0.1))
    elif SHORTEN.found(head) and size >= 45:
        kind = "summary"
        shorter = ramp(response.word_count / size, 1.0, 0.55)
        score = 0.12 + 0.8 * saturate(len(terms & core.specifics), 4) * (1 - (1 - shorter) * (0.3 + 0.6 * copied)) * (1 - 0.25 * copied)
    elif PICK.found(head) and material:
        kind = "choice"
        echo = copied * ramp(response.word_count, 6, 18)
        score = (0.58 + 0.14 * saturate(amount, 8)) * (1 - 0.65 * echo)
    elif QUOTE.found(head) and size >= 15:
        kind = "extraction"
        echo = copied * ramp(response.word_count / size, 0.5, 0.95)
        score = (0.3 + 0.55 * saturate(len(terms & response.specifics) + 0.5 * amount, 6)) * (1 - 0.7 * echo)
    else:
        kind = "open task"
        topical = saturate(len(response.specifics & prompt.specifics), 1)
        items = len({item.lowered for item in response.bullets if item.specifics})
        score = 0.12 + 0.72 * saturate(amount, 11) * (0.85 + 0.15 * (1.0 if items > 1 else topical))
        if LIST.found(head) or items_requested(prompt):
            score += 0.17 * ramp(items, 1, 4)
        score *= 1 - 0.7 * ramp(copied, 0.3, 1.0)
    score *= 1 - 0.65 * ramp(response.repetition, 0.12, 0.8)
    score *= 0.7 ** min(len(stray), 2) * (0.88 if response.is_cut_off else 1.0)
    if any(phrase not in prompt.lowered for phrase in DODGE.found(response)):
        score *= 0.6
    return clamp(score), f"{kind}: {amount:.0f} terms, {copied:.0%} copied, {response.repetition:.0%} repeated, stray {stray[:2]}"
