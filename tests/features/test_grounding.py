"""Claims, evidence and exact facts, and the `grounded` judge that rests on them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.shop import FAILING, PASSING, SHOP

import judgec
from judgec.kit import Text
from judgec.kit.grounding import claims_in, evidence_for, is_reversed, opposites_in, word_support, wrong_facts


@pytest.fixture(scope="module")
def grounded():
    with judgec.load("grounded") as judge:
        yield judge


@pytest.mark.parametrize("reply", [*PASSING, *FAILING])
def test_grounded(grounded, reply):
    assert grounded.score(reply, prompt="Do you deliver to Portugal?", context=SHOP).passed is (reply in PASSING)


@pytest.mark.parametrize("reply", ["Yes.", "No, we don't.", "Hello! Yes, we do.", "```\nrm -r lamps\n```"])
def test_an_answer_without_a_statement_is_not_a_pass(grounded, reply):
    assert grounded.score(reply, prompt="Do you deliver to islands?", context=SHOP).passed is None


@pytest.mark.parametrize(
    ("response", "claims"),
    [
        ("Hi Sam! Thanks for your order. Is there anything else I can help with?", []),
        ("Great question! I hope this helps, and feel free to reach out. Have a nice day!", []),
        ("I couldn't find any information about Spain, Portugal or France. Please contact customer support.", []),
        ("Unfortunately, the provided context does not mention refunds.", []),
        ("That isn't covered in the documents I have, so I can't say.", []),
        ("I'm sorry to hear about the broken lamp.", []),
        ("Here is what I found:\n- Lamps ship free.\n- Lamps ship free.", ["Lamps ship free."]),
        ("## Delivery options\n\n**Lamps:**\n\n## We ship rugs", ["We ship rugs"]),
        ("I'm sorry that the lamp arrived damaged.", []),
        ("According to the documents, lamps ship free.", ["lamps ship free."]),
        ("I'm not sure, but I think lamps ship free.", ["lamps ship free."]),
        ("The documents don't say, so lamps ship free.", ["lamps ship free."]),
        ("The documents don't say, lamps ship free.", ["lamps ship free."]),
        ("Lamps ship free, but I don't know about rugs.", ["Lamps ship free"]),
        ("Thanks, it is free.", ["it is free."]),
        ("Did you know that lamps ship free?", ["lamps ship free?"]),
        ("The warranty does not cover bulbs.", ["The warranty does not cover bulbs."]),
        ("The team is great, fast and cheap.", ["The team is great, fast and cheap."]),
        ("Please contact support by fax.", ["Please contact support by fax."]),
    ],
)
def test_claims(response, claims):
    assert list(claims_in(Text(response))) == claims


@pytest.mark.parametrize(
    ("source", "claim", "wrong"),
    [
        ("It weighs 2 kg.", "It weighs 2,000 g.", ()),
        ("It weighs 2 kg.", "It weighs 2 g.", ("2",)),
        ("Delivery takes a week.", "Delivery takes 7 days.", ()),
        ("Delivery takes a week.", "Delivery takes two weeks.", ("2",)),
        ("The town has 2.96 million people.", "The town has about 3 million people.", ()),
        ("The town has 2.96 million people.", "The town has 3 million people.", ("3000000",)),
        ("The town has 2,960 people.", "The town has 2.96 people.", ("2.96",)),
        ("Sales were $2.5bn.", "Sales were $2.5 billion.", ()),
        ("It cost 5 mln, or 30, 000 a day.", "It cost 5 million, or 30,000 a day.", ()),
        ("It has 45,700 members.", "It has 45 , 700 members.", ()),
        ("It opened in 1987.", "It opened in about 1950.", ("1950",)),
        ("It opens on Monday.", "It opens on Friday.", ("friday",)),
        ("It opens in March.", "It opens in May.", ("may",)),
        ("It was made in Italy, for the United Kingdom.", "It is an Italian make for the UK.", ()),
        ("It was made in Austria.", "It was made in Australia.", ("australia",)),
    ],
)
def test_wrong_facts(source, claim, wrong):
    assert wrong_facts(Text(claim), Text(source)) == wrong


@pytest.mark.parametrize(
    ("source", "claim", "reversed_"),
    [
        ("Sale items cannot be returned.", "Sale items can be returned.", True),
        ("Sale items can be returned.", "Sale items can't be returned.", True),
        ("Deposits are non-refundable.", "Deposits are refundable.", True),
        ("Deposits are non-refundable.", "Deposits are not refundable.", False),
        ("Prices rose in spring.", "Prices fell in spring.", True),
        ("We ship lamps, but we do not ship rugs.", "We ship lamps.", False),
        ("We ship lamps, but we do not ship rugs.", "We ship rugs.", True),
    ],
)
def test_reversals(source, claim, reversed_):
    assert is_reversed(Text(claim), Text(source)) is reversed_


@pytest.mark.parametrize(
    ("source", "claim", "words"),
    [
        ("The bakery made a profit in spring.", "Spring brought the bakery a loss.", ("loss",)),
        ("Helmets are optional on the tour.", "Helmets are mandatory on the tour.", ("mandatory",)),
        ("The tour is not expensive.", "The tour is cheap.", ()),
        ("The gate opens at dawn and closes at dusk.", "The gate closes at dusk.", ()),
    ],
)
def test_opposites(source, claim, words):
    assert opposites_in(Text(claim), Text(source)) == words


MINUTES = (
    "Ana opened the meeting. The roof of the library leaks, and the builder wants $900 to mend it. "
    "Ben said that the budget has room for that. The members voted for the repair. Work starts on Monday."
)
RETOLD = (
    "At a meeting led by Ana, members backed a $900 repair of the leaking library roof, "
    "after Ben confirmed that the budget could cover the work."
)


@pytest.mark.parametrize(
    ("summary", "passed"),
    [
        (RETOLD, True),
        (RETOLD.replace("$900", "$700"), False),
        (RETOLD.replace("Ben", "Carla"), False),
        (f"{RETOLD} The mayor promised new shelves and computers.", False),
    ],
)
def test_a_summary_may_be_in_new_words(grounded, summary, passed):
    assert grounded.score(summary, prompt="Summarise the meeting.", context=MINUTES).passed is passed


@pytest.mark.parametrize(
    "pleasantry",
    [
        "Howdy, partner!",
        "Sending good vibes your way.",
        "Oh no, that's such a shame!",
        "Top of the morning to you!",
        "What a thoughtful question!",
        "Wishing you a splendid rest of your week.",
        "May your evenings be bright and cosy!",
        "Thanks a million for bearing with me.",
        "I completely understand how annoying a late parcel can be.",
        "That must be really frustrating.",
        "It's been an absolute pleasure chatting with you.",
        "I'd be delighted to help with that.",
        "Let me take a look for you.",
        "Give me a shout if anything else pops up.",
        "Should you need anything further, I'm only a message away.",
        "Good luck with the move, Priya!",
        "Congratulations on the new home!",
        "Our sincerest apologies for the mix-up.",
        "Take care, and happy decorating!",
        "I hope this message finds you in good spirits.",
    ],
)
def test_a_pleasantry_is_no_claim(pleasantry):
    assert claims_in(Text(f"{pleasantry} Lamps ship free.")) == ("Lamps ship free.",)


@pytest.mark.parametrize(
    "claim",
    [
        "We're happy to deliver to islands.",
        "Feel free to return it whenever you like.",
        "Good luck finding a shop with our lifetime warranty.",
        "Congratulations, you have won a lamp!",
        "Congratulations on your upgrade to the gold plan, which is permanent.",
        "Thanks to solar cells the lamp runs all night.",
        "Take care to unplug the lamp before cleaning it.",
        "Let me explain that lamps are waterproof.",
        "Let me explain: lamps are waterproof.",
        "Wishing you joy now that we deliver to islands.",
        "Have a look at the lamps in our Paris branch.",
        "We will gladly send a new one today.",
        "We are happy to send a new one.",
        "Brass is the cheapest choice.",
        "If you have any trouble, a technician visits your home.",
    ],
)
def test_no_claim_hides_in_a_pleasantry(claim):
    assert claim.split()[-1] in claims_in(Text(claim))[-1]


def test_evidence_is_found_deep_in_a_long_source():
    filler = " ".join(f"Shelf {number} holds delivery forms." for number in range(3000))
    evidence = evidence_for(Text("Lamps are under warranty."), Text(f"{filler} {SHOP} {filler}"))
    assert "Lamps have a 1-year warranty." in evidence and evidence.word_count <= 60


@given(*[st.lists(st.sampled_from([*SHOP.split(), *"\n,;-?", "not", "1980s", "é", "```"])).map(" ".join)] * 2)
def test_any_text_is_read(response, source):
    for claim in claims_in(Text(response)):
        assert 0 <= word_support(claim, Text(source)) <= 1
        assert not (is_reversed(claim, claim) or wrong_facts(claim, Text(claim)))


@pytest.mark.parametrize("padding", [MINUTES, " and the ".join(sorted(Text(MINUTES).vocabulary)) + "."])
def test_a_pasted_source_or_its_words_add_nothing_to_a_summarys_coverage(padding):
    summary = "The library gets a repair."
    with judgec.load("summary") as judge:
        scored = (judge.score(each, prompt=MINUTES, reasons=True) for each in (summary, f"{padding}\n\n{summary}"))
        plain, padded = (next(each.score for each in one.reasons if "coverage_1" in each.program) for one in scored)
    assert padded == plain > 0
