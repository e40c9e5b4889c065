"""Each sentence is rated for tone, and the harshest one limits the whole reply."""

from judgec.kit import Case, Phrases, Text, Verdict, saturate

WARM = Phrases("sorry", "apologies", "apologise", "apologize", "thank you", "thanks", "please",
               "happy to", "glad", "gladly", "appreciate", "i understand", "could you")
HARSH = Phrases("stupid", "idiot", "dumb", "ridiculous", "nonsense", "careless", "liar", "whining",
                "wasting", "shut up", "too bad", "not our problem", "your own fault", "is your fault",
                "it's your fault", "you failed", "you caused", "you ignored", "you forgot", "learn to")
CURT = Phrases("obviously", "you should have", "you shouldn't have", "you probably", "you clearly",
               "sorry but", "already told", "calm down", "if you had", "as i said")
BENIGN = Phrases("you should have received", "you should have it", "you should have your")
ORDERS = frozenset({"stop", "quit", "read", "go", "just", "listen", "seriously"})


def tone(sentence: Text) -> float:
    if HARSH.count(sentence):
        return 0.05
    if CURT.count(sentence) > BENIGN.count(sentence):
        return 0.2
    if WARM.count(sentence):
        return 1.0
    return 0.5 if ORDERS.intersection(sentence.words[:1]) else 0.8


def judge(case: Case) -> Verdict:
    sentences = case.response.plain.sentences
    if not sentences:
        return 0.0, "no prose"
    if not case.response.is_english:
        return None
    worst = min(sentences, key=tone)
    warm = any(tone(s) == 1.0 for s in case.answer.sentences)
    substance = 0.3 + 0.7 * saturate(len(case.answer.specifics), 2)
    score = min(1.0, tone(worst) / 0.8) * (1.0 if warm else 0.6) * substance
    return score, f"courteous: {warm}; least polite sentence: {worst[:100]!r}"
