import json
import shutil

import pytest
from support.scripted_server import Raw, answer_files, completion

from judgec.llm import BudgetExceeded, Request, open_model, steps
from judgec.spec.errors import JudgecError, JudgecWarning, WaitingForReplies

QUESTIONS = [Request.of("Be brief.", f"q{number}", temperature=0.5) for number in range(3)]


def ask(folder, requests=QUESTIONS, **options):
    return open_model(f"files:{folder}", **options).ask(requests)


def wait(folder, requests=QUESTIONS, **options):
    with pytest.raises(WaitingForReplies) as caught:
        ask(folder, requests, **options)
    return str(caught.value)


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def echo(call):
    return call.last.upper()


def test_a_round_trip_in_batch_format_even_after_the_folder_moves(tmp_path):
    assert "replies-1.jsonl" in wait(tmp_path / "here", batch_model="gpt", reply_tokens=9)
    first = lines(tmp_path / "here/requests-1.jsonl")[0]
    assert (first["method"], first["url"]) == ("POST", "/v1/chat/completions")
    assert first["body"] == {"model": "gpt", "messages": QUESTIONS[0].chat(), "temperature": 0.5, "max_tokens": 9}
    shutil.move(tmp_path / "here", tmp_path / "there")
    answer_files(tmp_path / "there", echo)
    model = open_model(f"files:{tmp_path / 'there'}", batch_model="gpt", reply_tokens=9)
    assert [reply.text for reply in model.ask(QUESTIONS)] == ["Q0", "Q1", "Q2"]
    assert model.name == "files:there"


def test_pending_requests_are_not_written_twice(tmp_path):
    wait(tmp_path, QUESTIONS[:2])
    wait(tmp_path, QUESTIONS[:2])
    message = wait(tmp_path)
    assert "requests-1.jsonl" in message and "requests-2.jsonl" in message
    assert [len(lines(path)) for path in sorted(tmp_path.iterdir())] == [2, 1]


def test_missing_and_damaged_replies_are_asked_again(tmp_path):
    wait(tmp_path)
    answer_files(tmp_path, echo)
    replies = tmp_path / "replies-1.jsonl"
    whole, cut, _ = replies.read_text().splitlines()
    replies.write_text(f"{whole}\r\n\r\n{cut[:30]}", encoding="utf-16")
    with pytest.warns(JudgecWarning, match="line 3"):
        wait(tmp_path)
        assert len(answer_files(tmp_path, echo)) == 2
        assert [reply.text for reply in ask(tmp_path)] == ["Q0", "Q1", "Q2"]


def test_a_server_error_is_asked_once_more_and_a_refusal_is_final(tmp_path):
    answers = {"q0": "fine", "q1": Raw(500, {"error": {"message": "Oops"}}), "q2": completion(None, refusal="No")}
    for expected in (3, 1):
        wait(tmp_path)
        assert len(answer_files(tmp_path, lambda call: answers[call.last])) == expected
    assert [reply.failure for reply in ask(tmp_path)] == [None, "server error", "refusal"]


@pytest.mark.parametrize("code", ["batch_expired", "batch_cancelled"])
def test_a_request_that_was_never_run_is_asked_again_however_often(tmp_path, code):
    wait(tmp_path, QUESTIONS[:1])
    (request,) = lines(tmp_path / "requests-1.jsonl")
    expired = {"custom_id": request["custom_id"], "response": None, "error": {"code": code}}
    for number in (1, 2, 3):
        (tmp_path / f"replies-{number}.jsonl").write_text(json.dumps(expired))
        assert f"requests-{number + 1}.jsonl" in wait(tmp_path, QUESTIONS[:1])


@pytest.mark.parametrize("change", [{"refresh": True}, {"token_field": "max_completion_tokens"}, {"no_temperature": 1}])
def test_a_final_failure_is_asked_again_when_something_changes(tmp_path, change):
    for _ in range(2):
        wait(tmp_path, reply_tokens=9)
        answer_files(tmp_path, lambda call: Raw(400, {"error": {"message": "No"}}) if call.last == "q1" else "fine")
    assert ask(tmp_path, reply_tokens=9)[1].failure == "server error"
    wait(tmp_path, reply_tokens=9, **change)
    assert [call.last for call in answer_files(tmp_path, echo)] == ["q1"]
    assert [reply.text for reply in ask(tmp_path, reply_tokens=9, **change)] == ["fine", "Q1", "fine"]


@pytest.mark.filterwarnings("ignore:The model refused a temperature")
def test_refused_parameters_are_dropped_for_later_requests_too(tmp_path):
    def script(call):
        if "max_tokens" in call.body:
            return Raw(400, {"error": {"message": "'max_tokens' is not supported. Use 'max_completion_tokens'."}})
        return Raw(400, {"error": {"message": "Unsupported: 'temperature'"}}) if "temperature" in call.body else "fine"

    for requests in (QUESTIONS[:1], QUESTIONS[:1], QUESTIONS):
        wait(tmp_path, requests, reply_tokens=9)
        answer_files(tmp_path, script)
    assert [reply.text for reply in ask(tmp_path, reply_tokens=9)] == ["fine"] * 3


def test_a_pending_file_is_written_anew_without_the_temperature(tmp_path):
    wait(tmp_path)
    assert "requests-1" not in wait(tmp_path, no_temperature=True)
    assert not any("temperature" in line["body"] for line in lines(tmp_path / "requests-2.jsonl"))


def test_the_waiting_message_tells_of_an_unnamed_model(tmp_path):
    assert "`default`" in wait(tmp_path) and "batch_model" in wait(tmp_path)
    assert "batch_model" not in wait(tmp_path, batch_model="gpt")


def test_unreadable_replies_are_final_until_refreshed(tmp_path):
    def run(**options):
        model = open_model(f"files:{tmp_path}", **options)
        return steps.finish(steps.ask(model, QUESTIONS[0], {"4": 4}.get, "Give a digit.")).value

    for said, options in (("Hm.", {}), ("Hm.", {}), ("4", {"refresh": True})):
        if options:
            assert run() is None
        with pytest.raises(WaitingForReplies):
            run(**options)
        answer_files(tmp_path, lambda call, said=said: said)
    assert run() == run(refresh=True) == 4


def test_replies_in_another_format_are_explained(tmp_path):
    wait(tmp_path)
    shutil.copy(tmp_path / "requests-1.jsonl", tmp_path / "replies-1.jsonl")
    with pytest.raises(JudgecError, match="Batch output format") as caught:
        ask(tmp_path)
    assert caught.value.exit_code == 2


def test_a_cap_holds_over_all_rounds(tmp_path):
    wait(tmp_path, max_calls=2)
    assert len(answer_files(tmp_path, echo)) == 2
    with pytest.raises(BudgetExceeded):
        ask(tmp_path, max_calls=2)
    assert not (tmp_path / "requests-2.jsonl").exists()
