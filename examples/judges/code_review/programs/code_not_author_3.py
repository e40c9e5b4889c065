"""The comment's fault-finding is aimed at the code's behaviour rather than at character or skill."""

from judgec.kit import Case, Phrases, Verdict, saturate, share, stem

CHARACTER = frozenset(stem(w) for w in (
    "idiot idiotic moron stupid dumb fool careless sloppy incompetent amateur clueless ignorant hopeless pathetic "
    "shame ashamed embarrassing brain talent hired rookie noob monkey toddler"
).split())
SKILL = Phrases("understand", "know", "learn", "basic", "basics", "programmer", "developer", "bother", "bothered",
                "always", "ever", "even", "lazy", "useless", "job", "school", "attention", "thinking", "terrible")
PERSON = Phrases("you", "you're", "you've", "yourself", "author", "whoever", "too lazy", "so lazy")
CIVIL = Phrases("could you", "you could", "can you", "you can", "you might", "you may", "thank you", "if you", "let me know")
CODE = Phrases("function", "method", "variable", "name", "line", "loop", "query", "call", "code", "test", "value",
               "list", "block", "parameter", "check", "error", "exception", "file", "input", "guard", "condition")


def judge(case: Case) -> Verdict:
    if not case.response.word_count:
        return 0.0, "empty response"
    if not case.response.is_english:
        return None
    jabs = [s for s in case.response.plain.sentences
            if (s.keywords & CHARACTER) - case.prompt.keywords or (PERSON.count(s) > CIVIL.count(s) and SKILL.count(s))]
    technical = {w for s in case.answer.sentences if s not in jabs and (CODE.count(s) or s.specifics & case.prompt.keywords)
                 for w in s.specifics}
    focus = share(case.response.core.specifics, technical)
    score = (0.4 + 0.4 * focus + 0.2 * saturate(len(technical), 3)) * 0.25 ** len(jabs)
    return score, f"{focus:.0%} is about the code; aimed at the author: {jabs[:2]}"
