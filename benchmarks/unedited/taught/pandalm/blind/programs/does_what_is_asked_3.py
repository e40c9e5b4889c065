"""Each request in the prompt is worked on, not echoed, declined or handed back."""

from judgec.kit import Case, Phrases, Verdict, cannot_tell, ramp, requests_in, saturate, share, why_not_english

DODGE = Phrases("i cannot help", "i can't help", "i cannot provide", "i am unable to", "i'm unable to", "i don't know", "as an ai")
REWORK = Phrases("correct", "rewrite", "proofread", "paraphrase", "rephrase", "summarize", "summarise", "convert", "edit", "fix")
PICK = Phrases("classify", "categorize", "one word", "yes or no", "extract", "which of", "whether", "sentiment")


def judge(case: Case) -> Verdict:
    response, prompt = case.response, case.prompt
    if response.is_blank or "<nooutput>" in response.lowered:
        return 0.0, "no answer is given"
    foreign = why_not_english(prompt, "prompt") or why_not_english(response)
    if prompt.is_blank or foreign:
        return cannot_tell(foreign or "the row has no prompt")
    head = prompt.paragraphs[0] if prompt.paragraphs else prompt
    factor = 0.4 if any(phrase not in prompt.lowered for phrase in DODGE.found(response)) else 1.0
    if PICK.found(head) and response.word_count <= 8:
        return factor * 0.8, f"makes a choice: {response[:50]!r}"
    linked = [part for part in response.core.sentences if part.specifics & prompt.specifics]
    copied = share(frozenset(linked), frozenset(part for part in linked if part.word_count > 5 and part.lowered in prompt.lowered))
    own = 1.0 if PICK.found(head) else 1 - 0.8 * copied
    if REWORK.found(head) and len(prompt.paragraphs) > 1:
        material = frozenset(word for part in prompt.paragraphs[1:] for word in part.specifics)
        prose = [part for part in linked if part.word_count > 1.2 * len(part.stems) and share(part.specifics, material) >= 0.25]
        kept = share(material, frozenset(word for part in prose for word in part.specifics))
        focus = sum(part.word_count for part in prose) / max(response.core.word_count, 1)
        return factor * own * (0.2 + 0.75 * ramp(kept, 0, 0.7) * (0.6 + 0.4 * focus)), f"reworks {kept:.0%}; {copied:.0%} copied"
    said = case.answer.specifics
    parts = [part for part in (requests_in(prompt) or (head,)) + prompt.paragraphs[1:6] if part.specifics]
    touched = [saturate(len(part.specifics & said), 0.8) for part in parts] or [0.5]
    coverage = 0.6 * max(touched) + 0.4 * sum(touched) / len(touched)
    if response.code_blocks or response.table_count or response.startswith(("def ", "function ", "SELECT ", "import ")):
        coverage = max(coverage, 0.75 if response.keywords & prompt.keywords else 0.4)
    return factor * own * (0.3 + 0.7 * coverage), f"covers {coverage:.0%} of {len(parts)} request parts; {copied:.0%} copied"
