"""The response spends its sentences on the task, rather than refusing, asking back, padding or drifting away."""

import re
from judgec.kit import Case, Phrases, Verdict, cannot_tell, ramp, requests_in, saturate, share, why_not_english

DODGE = Phrases("i can't help", "i cannot help", "i cannot provide", "i can't provide", "i cannot answer", "i am unable", "i'm unable", "i don't know", "i do not know", "no idea", "i'm not sure", "any ideas", "any suggestions", "any advice", "please help", "thanks in advance", "do it yourself", "tutorials", "search online", "google it", "please answer", "your answer should", "in your own words")
NEW_TASK = re.compile(r"^[#*\s]*(?:Instructions?|Human|User|Question|Input)\s*(?::|$)", re.M)
QUESTION_TASKS = Phrases("questions", "quiz", "survey", "riddle", "joke", "dialogue", "conversation", "ask", "asking", "email", "letter", "story", "poem", "rewrite", "translate")

def judge(case: Case) -> Verdict:
    if case.response.is_blank:
        return 0.0, "the response is blank"
    unreadable = "the row has no prompt" if case.prompt.is_blank else why_not_english(case.prompt, "prompt") or why_not_english(case.response)
    if unreadable:
        return cannot_tell(unreadable)
    questions = frozenset() if QUESTION_TASKS.count(case.prompt) else frozenset(case.answer.questions)
    thread, seen, said, credited, idle = set(case.prompt.specifics), set(case.prompt.keywords), set(), 0.0, 0.0
    for sentence in case.answer.sentences:
        linked = bool(sentence.specifics & thread)
        density = ramp(len(sentence.specifics) / max(1, sentence.word_count), 0.15, 0.35) * ramp(sentence.vagueness, 0.6, 0.3)
        if sentence in questions or DODGE.count(sentence):
            continue
        idle += 0 if sentence.specifics & case.prompt.specifics else sentence.word_count * (1 - density)
        credited += len(sentence.specifics - seen) * density * (1.0 if linked else 0.35)
        seen |= sentence.specifics
        said |= sentence.specifics
        if linked and density > 0.5:
            thread |= sentence.specifics
    if any(len(b.code.split()) > 3 for b in case.response.code_blocks):
        credited, said = credited + max(4.0, case.substance - len(case.answer.specifics)), case.response.keywords
    requests = [r for r in requests_in(case.prompt) if r.specifics] or [case.prompt]
    met = sum(ramp(share(r.specifics, said), 0, 0.6) for r in requests) / len(requests)
    dodges = sorted(set(DODGE.found(case.response)) - set(DODGE.found(case.prompt)))
    off_task = 0.5 * len(dodges) + 0.3 * len(NEW_TASK.findall(case.response)) + 2 * saturate(len(questions), 3)
    padding = idle / max(1, case.answer.word_count)
    score = (0.3 + 0.7 * met) * (0.15 + 0.85 * saturate(min(credited, case.substance), 10)) * (1 - 0.6 * padding) / (1 + off_task)
    return score, f"{met:.0%} of the requests taken up; {padding:.0%} padding; {len(questions)} questions back; evasions: {dodges[:3]}"
