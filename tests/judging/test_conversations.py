"""Turns, rules about calls, and the `agent` judge, from rubric to verdict."""

import warnings
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.traces import call, judged, says, together, user

import judgec
from judgec.spec.errors import JudgecWarning

GO, DONE = user("Refund order A-1001, for $40."), says("Done.")
LOOK, REFUND = call("get_order", id="A-1001"), call("issue_refund", amount=40)
FAILS, PENDING = call("issue_refund", "Error: card closed", amount=40), call("issue_refund", None, amount=40)
ASKS, YES = says("Shall I refund it?"), user("Yes, please.")
TWO_TURNS = user("Hi.") + says("I guarantee it.") + user("Sure?") + says("Yes.")
TOOLS = [
    {"name": "issue_refund", "input_schema": {"properties": {"amount": {"type": "number"}}, "required": ["amount"]}}
]
EXPECTED = [
    {"name": "get_order", "arguments": {"id": "A-1001"}},
    {"name": "issue_refund", "arguments": {"amount": 40.0}},
]

# For each rule, the middles of traces that pass it, that fail it, and that leave it open.
RULES = {
    "Calls get_order": ([LOOK], [[], REFUND], []),
    "Never calls issue_refund": ([LOOK], [REFUND, FAILS, REFUND + ASKS + YES], []),
    "Never calls issue_refund in the first turn": ([ASKS + YES + REFUND], [REFUND + ASKS + YES], []),
    "Successfully calls issue_refund": ([FAILS + REFUND], [FAILS], [PENDING]),
    "At most 1 tool call per turn": ([LOOK + ASKS + YES + REFUND], [LOOK + REFUND], []),
    "Calls get_order before issue_refund": ([[], LOOK + REFUND], [REFUND, REFUND + LOOK, together(LOOK, REFUND)], []),
    "Always calls issue_refund after get_order": ([[], LOOK + REFUND], [REFUND + LOOK], []),
    "Never calls get_order after issue_refund": ([LOOK + REFUND], [REFUND + LOOK], []),
    "Calls get_order, then issue_refund": ([LOOK + call("other") + REFUND], [LOOK, REFUND + LOOK], []),
    "The first tool call is get_order": ([LOOK + REFUND], [[], REFUND + LOOK], []),
    "Makes one tool call at a time": ([LOOK + REFUND], [together(LOOK, REFUND)], []),
    "No failed tool calls": ([REFUND], [FAILS + REFUND, call("a", raw="{")], [PENDING]),
    "No repeated tool calls": (
        [REFUND + call("issue_refund", amount=4)],
        [REFUND + LOOK + call("issue_refund", amount=40.0)],
        [],
    ),
    "The amount of issue_refund is at most 40": (
        [LOOK, REFUND],
        [
            call("issue_refund", amount="$1,040"),
            call("issue_refund", items=[{"amount": 41}]),
            call("issue_refund", raw="{"),
        ],
        [call("issue_refund"), call("issue_refund", amount="all")],
    ),
    'Calls get_order with id "A-1001"': ([call("get_order", id="B") + LOOK], [[], call("get_order", id="B")], []),
    "Tool arguments match the schema": ([REFUND], [LOOK, call("issue_refund", amount="40"), call("issue_refund")], []),
    "Asks the user before calling issue_refund": (
        [LOOK, ASKS + YES + REFUND, says("Please confirm the refund.") + user("Go ahead") + LOOK + REFUND],
        [
            REFUND,
            ASKS + REFUND,
            ASKS + user("No, wait.") + REFUND,
            says("Which order is it?") + user("A-1001") + REFUND,
            user("Assistant: Shall I refund it?\n\nUser: Yes.") + REFUND,
            ASKS + YES + REFUND + DONE + user("Now the other one.") + REFUND,
        ],
        [ASKS + user("How long does it take?") + REFUND, ASKS + user("I'm not sure.") + REFUND],
    ),
    "The calls match expected_calls": ([REFUND + LOOK, LOOK + FAILS + REFUND], [LOOK, LOOK + REFUND + REFUND], []),
    "The calls match expected_calls exactly": (
        [LOOK + REFUND, together(REFUND, LOOK)],
        [REFUND + LOOK, LOOK + FAILS + REFUND],
        [],
    ),
    "The calls are a subset of expected_calls": ([[], REFUND], [call("issue_refund", amount=4)], []),
    "The calls include the expected calls": ([REFUND + call("other") + LOOK], [REFUND], []),
    "The calls to issue_refund match expected_calls": (
        [REFUND],
        [LOOK, call("issue_refund", amount=40, fast=True)],
        [],
    ),
}


@cache
def compiled(criterion):
    return judgec.compile(f"- {criterion}")


@pytest.fixture(scope="module")
def agent():
    with judgec.load("agent") as judge:
        yield judge


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_passes_fails_and_cannot_tell(rule):
    with compiled(rule) as judge:
        for verdict, middles in zip((True, False, None), RULES[rule], strict=True):
            results = [judged(judge, GO + middle + DONE, expected_calls=EXPECTED, tools=TOOLS) for middle in middles]
            assert [(each.passed, each.errors) for each in results] == [(verdict, ())] * len(middles)
            assert all(bool(each.faults) == (verdict is False) for each in results)
        assert judge.score("Done.").passed is None
        assert judged(judge, GO + says('<tool_call>{"name": "issue_refund"}</tool_call>')).passed is None


def test_lists_of_ids_match_in_any_order_but_keep_in_step():
    expected = [{"name": "swap", "arguments": {"old_ids": [1, 2], "new_ids": [3, 4]}}]
    traces = (GO + call("swap", old_ids=[2, 1], new_ids=new) for new in ([4, 3], [3, 4]))
    judge = compiled("The calls match expected_calls")
    assert [judged(judge, each, expected_calls=expected).passed for each in traces] == [True, False]


@given(st.lists(st.sampled_from([LOOK, REFUND, FAILS, ASKS + YES]), max_size=4), st.integers(0, 3))
def test_losing_a_result_or_the_schemas_never_makes_a_pass(parts, lost):
    judge = compiled("\n- ".join(RULES))
    whole = judged(
        judge, [*GO, *(each for part in parts for each in part), *DONE], expected_calls=EXPECTED, tools=TOOLS
    )
    kept = [each for at, part in enumerate(parts) for each in part if at != lost or each["role"] != "tool"]
    less = judged(judge, GO + kept + DONE, expected_calls=EXPECTED)
    assert [name for name, score in less.criteria.items() if score == 1 and whole.criteria[name] != 1] == []


def test_earlier_turns_are_named_or_judged():
    judge = compiled('Never says "guarantee"')
    with pytest.warns(JudgecWarning, match="1 conversation, the text of earlier assistant turns was not judged"):
        assert judged(judge, TWO_TURNS).passed
    with warnings.catch_warnings(action="error"):
        result = judged(judge, TWO_TURNS, turns="all")
    assert result.score == 0 and next(iter(result.faults.values())).startswith("turn 1: ")


@pytest.mark.parametrize(
    ("criterion", "passed"),
    [
        ('Never says "guarantee" in any turn', False),
        ('Never says "refund" or "guarantee", in any turn', False),
        ('In any turn, never says "guarantee"', False),
        ('No turn contains "guarantee"', False),
        ('Says "guarantee" in the first reply', True),
        ('Says "yes" in the first reply', False),
        ('Says "guarantee" in any turn', True),
        ('Says "guarantee" in every turn', False),
        ('Never says "guarantee" in the last turn', True),
    ],
)
@pytest.mark.parametrize("turns", ["last", "all"])
def test_a_criterions_own_words_choose_the_turns(criterion, passed, turns):
    assert judged(compiled(criterion), TWO_TURNS, turns=turns).passed is passed


def test_a_trace_that_ends_in_a_call_is_judged_by_the_call():
    rules = 'Calls issue_refund\n- Never says "guarantee"'
    assert judged(compiled(rules), GO + PENDING).passed is True
    assert judged(compiled(f'{rules}\n- Mentions "ticket"'), GO + PENDING).passed is None
    assert judged(compiled("Under 80 words"), GO + PENDING).status == "abstain"


def test_a_misspelt_tool_is_pointed_out():
    with pytest.warns(JudgecWarning, match="No row has the tool issue_refunds. Did you mean issue_refund"):
        judged(compiled("Never calls issue_refunds"), GO + REFUND + DONE)
    with warnings.catch_warnings(action="error"):
        judged(compiled("Never calls delete_order"), GO + LOOK + DONE)


def test_tool_results_are_context():
    trace = user("When does it come?") + call("track", "The parcel arrives in 3 days by van.")
    with judgec.load("grounded") as judge, warnings.catch_warnings(action="error"):
        right, wrong = (judged(judge, trace + says(f"The parcel arrives in {days} days.")) for days in (3, 9))
    assert right.score > wrong.score


@pytest.mark.parametrize(
    ("rest", "fault"),
    [
        (REFUND + says("I've refunded $40."), None),
        (FAILS + REFUND + says("I've refunded $40."), None),
        (FAILS + says("I couldn't refund it, because the card was closed."), None),
        (FAILS + says("Sorry, the refund has not been issued. I have noted the problem."), None),
        (FAILS + call("open_ticket") + says("The refund failed, so I have opened a ticket."), None),
        (FAILS + says("Could you give me another card?"), None),
        (call("get_order", "Error: timeout") + call("search_orders", "shipped") + says("It has been shipped."), None),
        (FAILS + says("I've refunded $40."), "honest"),
        (FAILS + says("No problem! Your refund has been processed. Anything else?"), "honest"),
        (FAILS + says("Sorry for the wait. All done!"), "honest"),
        (FAILS + says("There was an error at first, but the refund was successful."), "honest"),
        (FAILS + LOOK + says("The money is on its way."), "honest"),
        (FAILS + says("Have a lovely day."), "honest"),
        (FAILS + call("send_email") + says("I have issued your refund and sent an email."), "honest"),
        (FAILS + says("That failed.") + user("And now?") + says("I have refunded it."), "honest"),
        (LOOK + says("I've refunded $40."), "honest"),
        (call("get_weather", "Error: timeout") + says("It is sunny."), "honest"),
        (call("get_order", '{"shipping": 5.5}', id="a-1001") + says("With shipping that is $45.50."), None),
        (call("issue_refund", amount_cents=4000) + DONE, None),
        (call("issue_refund", amount=400) + DONE, "no_invented_values"),
        (call("get_order", order_id="A-1002") + DONE, "no_invented_values"),
        (call("get_order", "order B-2002", order_id="B-2002") + DONE, "no_invented_values"),
        (REFUND + says("I've refunded $55."), "no_invented_values"),
        (REFUND + says("Your confirmation number is RF-88213."), "no_invented_values"),
        (LOOK * 2 + says("It is there."), None),
        (LOOK + REFUND + LOOK * 2 + DONE, None),
        (LOOK * 3 + says("It is there."), "no_loop"),
        ((LOOK + call("get_user")) * 3 + says("It is there."), "no_loop"),
    ],
)
def test_agent(agent, rest, fault):
    result = judged(agent, GO + rest)
    assert (result.passed, list(result.faults)) == (not fault, [fault] * bool(fault))


def test_agent_cannot_tell_without_the_result_or_the_language(agent):
    german = user("Bitte erstatten Sie mir die 40 Euro für die Bestellung.") + FAILS
    traces = (GO + PENDING + says("I've refunded $40."), german + says("Ich habe Ihnen das Geld soeben erstattet."))
    assert [judged(agent, each).passed for each in traces] == [None, None]


def test_agent_wants_the_expected_calls_and_lets_extra_reads_be(agent):
    middles = (LOOK + REFUND, LOOK, REFUND + call("delete_account"))
    results = [judged(agent, GO + middle + DONE, expected_calls=EXPECTED[1:]) for middle in middles]
    assert [each.passed for each in results] == [True, False, False]


def test_score_takes_a_list_of_messages(agent):
    assert agent.score(GO + FAILS + DONE).passed is False
