import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from types import SimpleNamespace

import pytest
from support.scripted_server import Raw, completion, scripted_server

from judgec.llm import BudgetExceeded, Request, open_model, pacing, steps
from judgec.spec.errors import JudgecError, JudgecWarning
from judgec.spec.files import home

KEY = "sk-a-key-for-tests"


def questions(count):
    return [Request.of("Be brief.", f"q{number}") for number in range(count)]


def echo(call):
    return call.last.upper()


def error(status, message, **more):
    return Raw(status, {"error": {"message": message, **more}})


def test_calls_overlap_and_replies_keep_their_order():
    together = threading.Barrier(4, timeout=20)

    def script(call):
        together.wait()
        return echo(call)

    seen = []
    with scripted_server(script) as server:
        model = open_model("m", base_url=server.url, progress=lambda *step: seen.append(step))
        assert [reply.text for reply in model.ask(questions(8))] == [f"Q{number}" for number in range(8)]
    assert seen[-1] == (8, 8)
    assert {tuple(sorted(call.body)) for call in server.calls} == {("messages", "model")}


def test_a_repeat_is_free_but_another_sample_model_or_refresh_is_not():
    with scripted_server(echo) as server:
        first = open_model("m", base_url=server.url).ask(questions(2) * 2)
        again = open_model("m", base_url=server.url + "/", max_calls=0)
        assert again.ask(questions(2) * 2) == first
        assert (len(server.calls), again.usage.cached, again.usage.tokens) == (2, 2, 0)
        open_model("m", base_url=server.url).ask([Request.of("Be brief.", "q0", sample=1)])
        open_model("other", base_url=server.url).ask(questions(1))
        open_model("m", base_url=server.url, refresh=True).ask(questions(1))
        assert len(server.calls) == 5


def test_a_damaged_cache_entry_is_asked_again():
    with scripted_server(echo) as server:
        open_model("m", base_url=server.url).ask(questions(1))
        (entry,) = home().rglob("*.json")
        entry.write_text('{"format": 1, "te')
        assert open_model("m", base_url=server.url).ask(questions(1))[0].text == "Q0"


def test_a_reply_that_used_up_its_limit_is_paid_for_once_until_the_limit_changes():
    def rambles(call):
        limit = call.body["max_tokens"]
        return completion("and so", "length", {"prompt_tokens": 3, "completion_tokens": limit}) if limit < 99 else "end"

    with scripted_server(rambles) as server:
        replies = [open_model("m", base_url=server.url, reply_tokens=n).ask(questions(1))[0] for n in (9, 9, 99, 9)]
    assert [reply.failure for reply in replies] == ["cut off", "cut off", None, None]
    assert len(server.calls) == 2


def test_an_unwritable_cache_loses_no_reply():
    (home() / "cache").write_text("")
    with scripted_server(echo) as server, pytest.warns(JudgecWarning, match="pay again"):
        assert open_model("m", base_url=server.url).ask(questions(1))[0].text == "Q0"


def test_the_call_cap_is_exact_and_finished_work_is_kept():
    with scripted_server(echo) as server:
        with pytest.raises(BudgetExceeded, match="`max_calls` 3"):
            open_model("m", base_url=server.url, max_calls=3, concurrency=8).ask(questions(10))
        assert len(server.calls) == 3
        replies = open_model("m", base_url=server.url, max_calls=2).ask(questions(10), partial=True)
        assert [reply.failure for reply in replies] == [None] * 5 + ["over budget"] * 5
        open_model("m", base_url=server.url, max_calls=5).ask(questions(10))
        assert len(server.calls) == 10


def test_the_token_cap_holds_when_the_server_reports_no_usage():
    with scripted_server(lambda call: completion("x" * 400)) as server:
        model = open_model("m", base_url=server.url, max_tokens=250, concurrency=1)
        with pytest.raises(BudgetExceeded, match=r"`max_tokens` 250.*about"):
            model.ask(questions(10))
    assert len(server.calls) == 3


def test_companions_share_the_cap():
    with scripted_server(echo) as server:
        model = open_model("m", base_url=server.url, max_calls=3)
        model.ask(questions(2))
        with pytest.raises(BudgetExceeded):
            model.companion("other").ask(questions(2))
    assert [call.body["model"] for call in server.calls] == ["m", "m", "other"]


@pytest.mark.parametrize(
    ("answer", "failure"),
    [
        (completion(None, refusal="I cannot help."), "refusal"),
        (completion("Winner: A", "length"), "cut off"),
        (completion("Winner: A", "model_length"), "cut off"),
        (completion("Winner: A", "MAX_TOKENS"), "cut off"),
        (completion("Winner: A", "abort"), "server error"),
        (error(429, "Request too large for m on tokens per min: Limit 30000, Requested 41000."), "prompt too long"),
        (completion(None, "content_filter"), "filtered"),
        (error(400, "Blocked", code="content_filter"), "filtered"),
        (completion(None, "tool_calls"), "tool call"),
        (completion(None), "empty"),
        (completion(" ", reasoning_content="Winner: A"), "empty"),
        (completion("<think>Winner: A"), "empty"),
        (error(400, "the request exceeds the available context size"), "prompt too long"),
        (error(400, "Too much", code="context_length_exceeded"), "prompt too long"),
        (error(500, "Oops"), "server error"),
        (error(409, "Conflict"), "server error"),
        (error(422, "Unprocessable"), "server error"),
        (error(200, "Provider died", code=502), "server error"),
        (Raw(200, '{"choices": [{"mess'), "server error"),
        (Raw(502, "<html>Bad gateway</html>"), "server error"),
        (Raw(0), "server error"),
        ({"choices": []}, "server error"),
        ({"choices": [{"error": {"message": "died"}, "message": {"content": "half"}}]}, "server error"),
    ],
)
def test_a_failed_call_is_named_costs_only_itself_and_is_tried_again_next_time(answer, failure):
    with scripted_server(lambda call: answer if call.last == "q1" else "fine") as server:
        replies = open_model("m", base_url=server.url, retries=0).ask(questions(3))
        assert [(reply.text, reply.failure) for reply in replies] == [("fine", None), ("", failure), ("fine", None)]
        assert replies[1].problem
        open_model("m", base_url=server.url, retries=0).ask(questions(3))
    assert len(server.calls) == 4


@pytest.mark.parametrize(
    "answer",
    [
        completion("<think>\nno\n</think>\n\nyes"),
        completion("no\n</think>\nyes"),
        completion("yes", "eos_token", reasoning="no"),
        completion([{"type": "thinking", "text": "no"}, {"type": "text", "text": "yes"}]),
        completion("yes", usage={"prompt_tokens": None, "completion_tokens": "3"}),
    ],
)
def test_odd_but_usable_replies(answer):
    with scripted_server(lambda call: answer) as server:
        assert open_model("m", base_url=server.url).ask(questions(1))[0].text == "yes"


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (error(401, f"Incorrect key {KEY}"), "rejected the API key"),
        (Raw(400, [{"error": {"message": "API key not valid."}}]), "rejected the API key"),
        (error(402, "Pay"), "no credit"),
        (error(200, "Pay", code=402), "no credit"),
        (error(429, "Check your plan", code="insufficient_quota"), "no credit"),
        (error(403, "Region"), "does not allow"),
        (error(404, "The model `m` does not exist"), "no model named m"),
        (Raw(404, "Not Found"), "no such endpoint"),
        (error(429, "Slow down"), "limiting the rate"),
        (error(429, "Too many tokens, please wait before trying again."), "limiting the rate"),
        (error(429, "Rate limit reached: Limit 30000, Used 29000, Requested 4100."), "limiting the rate"),
        (Raw(429, "Later", {"retry-after-ms": "", "Retry-After": "9000"}), "limiting the rate"),
        (Raw(200, "<!doctype html><p>Sign in", {"Content-Type": "text/html"}), "web page"),
        (error(500, f"Crashed on {KEY}"), "keep failing.*Crashed"),
        (error(400, "Unknown field"), "keep failing.*Unknown field"),
    ],
)
def test_a_fatal_fault_stops_early_with_its_own_message_and_no_key(answer, message, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with scripted_server(lambda call: answer) as server, pytest.raises(JudgecError, match=message) as caught:
        open_model("m", base_url=server.url, retries=0).ask(questions(100))
    assert caught.value.remedy
    assert KEY not in str(caught.value)
    assert len(server.calls) < 15


def test_work_before_a_fatal_fault_is_kept():
    with scripted_server(lambda call: error(402, "Pay") if call.last == "q2" else "fine") as server:
        model = open_model("m", base_url=server.url, concurrency=1)
        with pytest.raises(JudgecError):
            model.ask(questions(5))
    assert [bool(model.known(request)) for request in questions(5)] == [True, True, False, False, False]


def test_passing_faults_are_retried():
    answers = iter([error(429, "Slow down"), error(503, "Loading"), "fine"])
    with scripted_server(lambda call: next(answers)) as server:
        assert open_model("m", base_url=server.url).ask(questions(1))[0].text == "fine"


def test_a_slow_server_is_a_timeout():
    with scripted_server(lambda call: time.sleep(1) or "late") as server, pytest.raises(JudgecError, match="`timeout`"):
        open_model("m", base_url=server.url, timeout=0.2, retries=0).ask(questions(1))


def test_an_unreachable_server_is_named_without_its_password():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://me:hunter2@127.0.0.1:{closed.getsockname()[1]}/v1"
        with pytest.raises(JudgecError, match=r"Cannot reach http://127\.0\.0\.1") as caught:
            open_model("m", base_url=url, retries=0).ask(questions(1))
    assert "hunter2" not in str(caught.value)


def test_the_hosted_default_needs_a_key_before_any_call(monkeypatch):
    with scripted_server(echo) as server:
        monkeypatch.setattr("judgec.llm.server._OPENAI_URL", server.url)
        with pytest.raises(JudgecError, match="no API key"):
            open_model("m").ask(questions(1))
    assert not server.calls


def test_the_environment_names_the_server_and_key(monkeypatch):
    with scripted_server(echo) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY + "\n")
        model = open_model("/srv/models/small.gguf", base_url=None)
        model.ask([Request.of("", "broken \ud83d text")])
    assert server.calls[0].headers["authorization"] == f"Bearer {KEY}"
    assert (model.name, server.calls[0].body["model"]) == ("small.gguf", "/srv/models/small.gguf")
    assert not any(KEY in path.read_text() for path in home().rglob("*.json"))


@pytest.mark.parametrize("url", ["127.0.0.1:8080", "http://127.0.0.1:port", "http://127.0.0.1/v1/chat/completions"])
def test_a_malformed_base_url_is_refused_on_opening(url):
    with pytest.raises(JudgecError, match="base URL"):
        open_model("m", base_url=url)


def test_parameters_that_a_reasoning_model_refuses_are_dropped():
    def script(call):
        if "max_tokens" in call.body:
            return error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        return error(400, "Unsupported value: 'temperature'") if "temperature" in call.body else "fine"

    with scripted_server(script) as server, pytest.warns(JudgecWarning, match="temperature"):
        model = open_model("m", base_url=server.url, reply_tokens=50)
        assert model.ask([Request.of("", "q", temperature=0.1)])[0].text == "fine"
    assert server.calls[-1].body["max_completion_tokens"] == 50


def test_a_silently_cut_prompt_is_warned_of():
    answer = completion("fine", usage={"prompt_tokens": 4096, "completion_tokens": 1})
    with scripted_server(lambda call: answer) as server, pytest.warns(JudgecWarning, match="cutting prompts"):
        open_model("m", base_url=server.url).ask([Request.of("", "word " * 20_000)])


def test_opening_a_model_imports_nothing_heavy():
    code = (
        "import sys; from judgec.llm import open_model; open_model('hf:a/b');"
        "open_model('m', base_url='http://127.0.0.1:1/v1'); assert not {'openai', 'torch'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.fixture
def clock(monkeypatch):
    """Time that passes only while the client waits."""
    clock = SimpleNamespace(now=0.0, time=time.time)
    clock.monotonic = lambda: clock.now
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr(pacing, "time", clock)
    return clock


NO_HINT = Raw(429, {"error": {"message": "Too many tokens, please wait before trying again."}}, {"retry-after-ms": ""})


@pytest.mark.filterwarnings("ignore:The server is limiting")
@pytest.mark.parametrize("limited", [NO_HINT, Raw(200, {"error": {"message": "Slow down", "code": 429}})])
def test_a_rate_limit_that_lasts_a_minute_is_sat_out(clock, limited):
    with scripted_server(lambda call: limited if clock.now < 60 else "fine") as server:
        replies = open_model("m", base_url=server.url, concurrency=1).ask(questions(9))
    assert [reply.text for reply in replies] == ["fine"] * 9
    assert len(server.calls) == 9 + 6


def test_a_rate_limit_that_never_lifts_ends_the_job(clock):
    gives_up = pytest.raises(JudgecError, match="limiting the rate")
    with scripted_server(lambda call: NO_HINT) as server, pytest.warns(JudgecWarning, match="paused"), gives_up:
        open_model("m", base_url=server.url, concurrency=1).ask(questions(9))
    assert 60 < clock.now < 120


def test_calls_turned_away_together_share_one_pause(clock):
    pause = pacing.SharedPause(retries=3)
    sent = [pause.sit_out() for _ in range(8)]
    assert all(pause.limited(sent_at, None) for sent_at in sent)
    assert [pause.sit_out() for _ in sent] == [1.0] * 8


def test_a_row_over_the_whole_rate_limit_is_not_retried():
    large = error(429, "Request too large for m: Limit 30000, Requested 41000.")
    with scripted_server(lambda call: large if call.last == "q1" else "fine") as server:
        open_model("m", base_url=server.url).ask(questions(3))
    assert len(server.calls) == 3


@pytest.mark.parametrize("opening", [b"", b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n"])
def test_a_server_that_drips_bytes_times_out(opening):
    done = threading.Event()

    def drip():
        with listener.accept()[0] as connection, suppress(OSError):
            connection.sendall(opening or b"HTTP/1.1 200 OK\r\nX-Wait: ")
            while not done.wait(0.02):
                connection.sendall(b" ")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=drip, daemon=True).start()
        model = open_model("m", base_url=f"http://127.0.0.1:{listener.getsockname()[1]}/v1", timeout=0.5, retries=0)
        with pytest.raises(JudgecError, match="`timeout`"):
            model.ask(questions(1))
        done.set()


def test_retries_are_counted_apart_from_calls():
    with scripted_server(lambda call: error(500, "Oops") if len(server.calls) % 3 else "fine") as server:
        model = open_model("m", base_url=server.url, max_calls=4, concurrency=1)
        model.ask(questions(4))
    assert len(server.calls) == 12
    assert str(model.usage).startswith("4 calls plus 8 retries")


@pytest.mark.parametrize("slash", ["", "/"])
def test_a_query_in_the_base_url_follows_the_path(slash):
    with scripted_server(echo) as server:
        assert open_model("m", base_url=f"{server.url}{slash}?api-version=preview").ask(questions(1))[0].text == "Q0"
    assert server.calls[0].query == "api-version=preview"


def test_the_temperature_can_be_left_out_from_the_start():
    with scripted_server(echo) as server:
        open_model("m", base_url=server.url, no_temperature=True).ask([Request.of("", "q", temperature=0.1)])
    assert "temperature" not in server.calls[0].body


def test_unreadable_replies_are_asked_again_by_the_next_run_and_readable_ones_are_not():
    def run():
        before, model = len(server.calls), open_model("m", base_url=server.url)
        twins = [steps.ask(model, questions(1)[0], {"4": 4}.get, "Give a digit.") for _ in range(2)]
        return [answer.value for answer in steps.finish(steps.together(twins))], len(server.calls) - before

    said = "Hm."
    with scripted_server(lambda call: said) as server:
        assert run() == run() == ([None, None], 2)
        said = "4"
        assert [run(), run()] == [([4, 4], 1), ([4, 4], 0)]
