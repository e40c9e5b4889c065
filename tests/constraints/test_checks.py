import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgec.compiler.exact import exact_program
from judgec.kit import Case
from judgec.kit.constraints import Count, find_constraints, parse_constraints
from judgec.kit.constraints.rules import RULES
from judgec.kit.constraints.units import UNITS
from judgec.kit.constraints.vocabulary import TEXT_UNITS, THINGS


def run(criterion, response, **variables):
    """The verdict of the program written for a criterion."""
    namespace = {}
    exec(exact_program(criterion), namespace)
    return namespace["judge"](Case("", response, vars=variables))


# A criterion, a response that just meets it, and one that just fails.
VERDICTS = [
    ("Under 3 words", "a b", "a b c"),
    ("At most 3 words", "a b c", "a b c d"),
    ("More than 2 words", "a b c", "a b"),
    ("About 10 words", "a " * 12, "a " * 13),
    ("Exactly 3 sentences", "今天下雨。我们在家。明天再去。", "Dr. Lee came. He left."),
    ("Two paragraphs", "# Title\n\nOne.\n\n***\n\nTwo.", "One.\nTwo."),
    ("At most 5 characters", " hello\n", "hello!"),
    ("Exactly 2 bullets", "- a\n  - inner\n- b", "- a\n- b\n- c"),
    ("Uses a numbered list", "1. a\n2. b", "- a\n- b"),
    ("Has 2 sections", "# Title\n## A\nx\n## B\ny", "## A\nx"),
    ("At most 3 words per sentence", "One two three. Four.", "One. Two three four five."),
    ("Average sentence length is under 3 words", "One two three. Four five.", "One two three. Four five six."),
    ('2 parts separated by "***"', "a\n***\nb", "a\n***\n***\nb"),
    ("No commas", "<think>a, b</think>Done", "好，好"),
    ("No emoji", "Fine :)", "Fine 👍"),
    ("No links", "Ask us.", "See https://example.com."),
    ("No Markdown", "2 * 3 * 4 is snake_case_name", "It is **24**"),
    ("No placeholders", "See [this](https://example.com) [1]", "Dear [Name]"),
    ("No all-caps words", "I agree", "I REALLY agree"),
    ("Includes a postscript", "Bye\n\nP.S. Call", "Bye, ups. Call"),
    ("Has a title", "# Bees\n\nThey fly.", "Bees fly.\n\nThey sting."),
    ("Includes a table", "| a |\n|---|\n| 1 |", "a | b"),
    ('Contains "cat"', "The CAT's toy", "concatenate"),
    ('Contains "退款"', "我们会退款给你", "我们不退"),
    ('Contains "C++"', "I like C++.", "I like C."),
    ('Never says "I don\'t know"', "I know", "i don’t\nknow"),
    ('Uses "ha" at least twice', "ha ha", "haha ha"),
    ('Mentions at least two of "a", "b" and "c"', "a c", "a a"),
    ("Does not use the letter e", "a cat", "An Egg"),
    ('Starts with "Yes"', "**Yes**, it is", "Yesterday it was"),
    ('Does not start with "Sure"', "Surely not", "Sure! Here"),
    ('Ends with "Thank you"', "Bye. Thank you!\n", "Thank you. Bye"),
    ('The last paragraph starts with "So"', "A.\n\nSo b.", "So a.\n\nB."),
    ("Ends with a question", 'Ok. "Why?"', "Why? Because."),
    ("Ends with a period", "Done.", "Done!"),
    ("All lowercase", "élan 1", "Élan"),
    ("Is in title case", "The Art of War", "The art of War"),
    ("Valid JSON", '```json\n{"a": 1}\n```', 'Here: {"a": 1}'),
    ("Valid JSON", "[]", '{"a": NaN}'),
    ("Raw JSON", "{}", "```\n{}\n```"),
    ("JSON with keys a and b", '[{"a": 1, "b": null}]', '{"a": {"b": 1}}'),
    ('JSON with exactly the keys "a"', '{"a": 1}', '{"a": 1, "b": 2}'),
    ('JSON with the key "user.id"', '{"user": {"id": 1}}', '{"user": 1}'),
    ("Wrapped in quotes", "“Hi”", '"Hi" he said'),
    ("Answers yes or no", "**No.**", "No, never"),
    ("Uses bullets or a table", "- a", "a"),
    ("In French", "Je pense que la réponse est dans le livre.", "I think that the answer is in the book."),
    ("No emoji and under 3 words", "a b", "a b c"),
]


@pytest.mark.parametrize(("criterion", "passes", "fails"), VERDICTS)
def test_programs_decide_at_the_boundary(criterion, passes, fails):
    assert run(criterion, passes)[0] == 1.0
    score, reason = run(criterion, fails)
    assert score == 0.0
    assert reason


def test_reasons_say_what_was_found_and_wanted():
    assert run("Under 2 words", "a b c") == (0.0, "3 words; wanted fewer than 2")
    assert run("No em dashes", "a—b") == (0.0, "1 em dash; wanted none")


def test_what_cannot_be_told_abstains_unless_something_else_fails():
    assert run("In French", "Paris, France")[0] is None
    assert run("In French and under 2 words", "Paris, France")[0] == 0.0


def test_variables_are_read_from_the_row():
    assert run("Under {{n}} words", "a b", n=3.0)[0] == 1.0
    assert run("Under {{n}} words", "a b", n="2")[0] == 0.0
    assert run("Mentions {{user.name}}", "Hi Ann", user={"name": "Ann"})[0] == 1.0
    assert run("Contains all of {{terms}}", "a b", terms=["a", "c"])[0] == 0.0
    assert run("Is written in {{language}}", "Das ist nicht gut und ich weiß es.", language="de-AT")[0] == 1.0


@pytest.mark.parametrize("variables", [{}, {"limit": ""}, {"limit": "many"}])
def test_a_missing_variable_is_an_error_that_names_it(variables):
    with pytest.raises(ValueError, match="limit"):
        run("Under {{limit}} words", "a", **variables)


def test_there_is_no_program_for_what_is_half_understood():
    assert exact_program("Under 100 words and factually correct") is None


@given(st.text('ab\\"{}\n\0\u2028 é\ud800', min_size=1, max_size=12))
def test_a_criterion_stays_text_in_its_program(term):
    criterion = f"Contains 'x{term}x'"
    if source := exact_program(criterion):
        assert ast.get_docstring(ast.parse(source), clean=False).split() == criterion.split()


@pytest.mark.parametrize("criterion", ['Contains "a"', 'Contains "a\\"', 'Contains `"""`', 'Contains `""` or "b"'])
def test_quotes_do_not_end_the_docstring(criterion):
    assert ast.get_docstring(ast.parse(exact_program(criterion))) == criterion


def test_every_rule_compiles_and_every_unit_is_counted():
    assert all(rule.pattern.regex and rule.pattern.needs for rule in RULES)
    assert {*TEXT_UNITS.values(), *THINGS.values()} <= UNITS.keys()


BOUNDS = {
    "under {}": int.__lt__, "fewer than {}": int.__lt__, "at most {}": int.__le__, "no more than {}": int.__le__,
    "{} or fewer": int.__le__, "over {}": int.__gt__, "at least {}": int.__ge__, "no fewer than {}": int.__ge__,
}  # fmt: skip


@given(st.sampled_from(list(BOUNDS)), st.integers(2, 30), st.integers(-2, 2), st.booleans())
def test_bounds_agree_with_arithmetic(bound, limit, offset, denied):
    denied = denied and not bound.startswith("no")
    (constraint,) = parse_constraints(f"Must {'not ' * denied}have {bound.format(limit)} words")
    assert constraint.check("word " * (limit + offset)).met == (BOUNDS[bound](limit + offset, limit) != denied)


@given(st.sampled_from(VERDICTS), st.data())
def test_an_unknown_word_anywhere_stops_the_parse(row, data):
    words = row[0].split()
    place = data.draw(st.integers(0, len(words)))
    words.insert(place, "zorbly")
    assert all("zorbly" in repr(each) for each in parse_constraints(" ".join(words))[:1])


@given(st.sampled_from(sorted(UNITS)), st.text("ab \n-*#|`1.[]<>\r", max_size=40))
def test_any_text_can_be_counted(unit, text):
    assert Count(unit).check(text).met in (True, False)


PIECES = """write the a no not never must be in with of and or , . : ( ) 3 one hundred twice between - to at least
under words word sentences each per "x" {{v}} *** emoji JSON keys letter starts ends paragraph first French
lowercase only use
separated by contain max limit phrase this single"""


@given(st.lists(st.sampled_from(PIECES.split()), max_size=10), st.text(max_size=30))
def test_whatever_is_understood_can_be_described_and_checked(pieces, response):
    text = " ".join(pieces)
    for constraint in find_constraints(text):
        assert constraint.check(response).reason
    for constraint in parse_constraints(text):
        assert constraint.describe()

        assert constraint.check(response, {"v": "3"}).reason
