import json
import shutil

import pytest
from support.scripted_server import Raw, answer_files, completion

from judgec.llm import BudgetExceeded, Request, open_model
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


def test_an_expired_request_is_asked_again(tmp_path):
    wait(tmp_path, QUESTIONS[:1])
    (request,) = lines(tmp_path / "requests-1.jsonl")
    expired = {"custom_id": request["custom_id"], "response": None, "error": {"code": "batch_expired"}}
    (tmp_path / "replies-1.jsonl").write_text(json.dumps(expired))
    assert "requests-2.jsonl" in wait(tmp_path, QUESTIONS[:1])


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
