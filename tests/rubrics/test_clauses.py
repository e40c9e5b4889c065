import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgec.rubrics.clauses import split_clauses

SPLIT = [
    ("under 100 words and factually correct", ["under 100 words", "factually correct"]),
    ("clear, concise and polite", ["clear", "concise", "polite"]),
    ("Is clear, concise, and polite.", ["Is clear", "Is concise", "Is polite"]),
    ("Is punchy and under 50 words", ["Is punchy", "Is under 50 words"]),
    ("Under 100 words and punchy", ["Under 100 words", "Punchy"]),
    ("Cites a source and under 100 words", ["Cites a source", "Under 100 words"]),
    ("Keep it short: 50 words max", ["Keep it short", "50 words max"]),
    ("Polite and under 100 words", ["Polite", "Under 100 words"]),
    ("The reply must be polite and under 80 words.", ["The reply must be polite", "The reply must be under 80 words"]),
    ("Is between 50 and 100 words and easy to read", ["Is between 50 and 100 words", "Is easy to read"]),
    ("Greets the customer and offers a next step", ["Greets the customer", "Offers a next step"]),
    ("Must cite a source and avoid jargon", ["Must cite a source", "Must avoid jargon"]),
    ("Must not blame the user or promise a refund", ["Must not blame the user", "Must not promise a refund"]),
    (
        "Never swears, insults the user, or reveals secrets",
        ["Never swears", "Never insults the user", "Never reveals secrets"],
    ),
    ("Is not rude or sarcastic", ["Is not rude", "Is not sarcastic"]),
    ("Does not apologise and offers a fix", ["Does not apologise", "Offers a fix"]),
    ("Is friendly but not verbose", ["Is friendly", "Is not verbose"]),
    ("Is polite and does not use emoji", ["Is polite", "Does not use emoji"]),
    ("No emoji or jargon", ["No emoji", "No jargon"]),
    ("No jargon and no emoji", ["No jargon", "No emoji"]),
    ("Does not use slang or emoji", ["Does not use slang", "Does not use emoji"]),
    ("No emoji, links or tables", ["No emoji", "No links", "No tables"]),
    (
        "Valid JSON with keys a, b and c, and under 200 characters",
        ["Valid JSON with keys a, b and c", "Under 200 characters"],
    ),
    ('Mentions "a" and "b" and is polite', ['Mentions "a" and "b"', "Is polite"]),
    ("Includes a link and a friendly greeting", ["Includes a link", "Includes a friendly greeting"]),
    ("Is concise (under 100 words)", ["Is concise", "Under 100 words"]),
    ("Under 100 words. No emoji.", ["Under 100 words.", "No emoji."]),
    ("Is polite; cites a source", ["Is polite", "cites a source"]),
    ("Is the reply clear and polite?", ["Is the reply clear?", "Is the reply polite?"]),
    ("Keep it under 50 words and use a friendly tone", ["Keep it under 50 words", "Use a friendly tone"]),
    (
        "If the user is upset, apologises and offers a refund",
        ["If the user is upset, apologises", "If the user is upset, offers a refund"],
    ),
    (
        "The answer is relevant, grounded in the context, and at most 3 sentences",
        ["The answer is relevant", "The answer is grounded in the context", "The answer is at most 3 sentences"],
    ),
]
WHOLE = [
    "between 50 and 100 words",
    "At least 50 but no more than 100 words",
    'mentions "a" and "b"',
    "JSON with keys a, b and c",
    "Lists the pros and cons",
    "pros and cons",
    "Covers terms and conditions",
    "Uses clear and concise language",
    "Clear and concise language",
    "Includes questions and answers",
    "Gives dates and references",
    "Is polite or brief",
    "Apologises or offers a refund",
    'Says "thanks, and goodbye"',
    "Explains how to reset the router and confirm the fix",
    "Apologises and offers a refund if the order is late",
    "Uses a code block if there is code. Otherwise, uses plain text.",
    "Cites sources, e.g. papers and books",
    "Uses metric units, not imperial",
    "Does not lie and cheat",
    "Mentions the price, the date and the place",
    "Includes a title and a summary under 50 words",
    "Is not only correct but also kind",
    "Avoids words like delve, tapestry and realm",
]


@pytest.mark.parametrize(("text", "clauses"), SPLIT)
def test_separate_demands_are_split(text, clauses):
    assert split_clauses(text) == clauses


@pytest.mark.parametrize("text", WHOLE)
def test_one_demand_stays_whole(text):
    assert split_clauses(text) == [text]


WORDS = """is not never no and or but , . ; if must be clear polite uses cites emoji links under 100 words "a" ( ) the
reply jargon does avoid ?"""


@given(st.lists(st.sampled_from(WORDS.split()), max_size=14))
def test_no_word_that_matters_is_lost(words):
    text = " ".join(words).replace(" ,", ",")
    kept = " ".join(split_clauses(text)).lower()
    assert all(word in kept for word in words if word not in ("and", "or", "but") and word[0].isalnum())
