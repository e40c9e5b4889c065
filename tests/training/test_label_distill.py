import json

import pytest
from support.host_judges import judgec, make_judge, write_rows

from judgec.data import read_rows
from judgec.spec.bundle import fingerprint
from judgec.training.distill import is_reward_model, score_rows, trained_on


@pytest.fixture
def label(tmp_path):
    judge = make_judge(tmp_path / "judge")

    def label(rows, *options):
        result = judgec("label", judge, write_rows(tmp_path / "in.jsonl", rows), *options)
        return [json.loads(line) for line in result.stdout.splitlines()], result

    return label


def test_pairs_groups_and_scattered_singles(label):
    rows = [
        {"prompt": "single", "response": "two words"},
        {"prompt": "pair", "response_a": "two words", "response_b": "one"},
        {"prompt": "single", "response": "one"},
        {"prompt": "group", "responses": ["two words", "crash", "one", "darn"]},
        {"prompt": "single", "response": "now three words"},
    ]
    assert [(each["prompt"], each["chosen"], each["rejected"]) for each in label(rows)[0]] == [
        ("pair", "one", "two words"),
        ("group", "one", "darn"),
        ("single", "one", "now three words"),
    ]


def test_what_is_dropped_is_counted(label):
    rivals = [("one", "skip"), ("one", "crash"), ("one", "uno"), ("a b c d", "a b c d e"), ("one", "two words")]
    rows = [{"response_a": a, "response_b": b} for a, b in rivals]
    pairs, result = label(rows)
    assert len(pairs) == 1
    assert "1 of 5; 1 abstained, 1 failed, 1 tied, 1 were too close" in result.stderr
    assert len(label(rows, "--min-confidence", 0.5)[0]) == 2
    assert label(rows, "--min-confidence", 0.99)[1].exit_code == 2


def test_length_skew_is_reported(label):
    message = label([{"response_a": "one", "response_b": "two words"}] * 20)[1].stderr
    assert "longer in 0% of pairs; median characters 3 to 9" in message
    assert "learn simply to be short" in message


@pytest.mark.parametrize(("name", "builder"), [("out.jsonl", "from_json"), ("out.parquet", "from_parquet")])
def test_conversations_stay_conversations_and_datasets_loads_them(label, tmp_path, name, builder):
    datasets = pytest.importorskip("datasets")
    turns = [{"role": role, "content": role} for role in ("system", "user", "assistant", "user")]
    rows = [
        {"id": 1, "prompt": turns, "responses": ["a b", "one"]},
        {"id": "x", "prompt": "\ud83d", "responses": ["a b", "c"]},
    ]
    label(rows, "-o", tmp_path / name)
    loaded = getattr(datasets.Dataset, builder)(str(tmp_path / name), cache_dir=tmp_path / "cache")
    assert (loaded[0]["prompt"], loaded[0]["chosen"]) == (turns, [{"role": "assistant", "content": "one"}])
    assert [row.responses for row in read_rows(tmp_path / name)] == [("one", "a b"), ("c", "a b")]


def test_distill_keeps_off_other_folders(tmp_path):
    data = write_rows(tmp_path / "pairs.jsonl", [{"chosen": "a", "rejected": "b"}])
    result = judgec("distill", data, "-o", tmp_path, "--base", tmp_path)
    assert (result.exit_code, "is not a model that judgec trained" in result.stderr) == (2, True)
    assert not is_reward_model(make_judge(tmp_path / "judge"))


@pytest.mark.parametrize("chat_template", [None, "{% for m in messages %}{{ m.content }} [SEP] {% endfor %}"])
def test_a_student_learns_the_judges_taste(label, tmp_path, monkeypatch, chat_template):
    monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")
    pytest.importorskip("trl")
    import transformers

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "darn", "fine", *"abcdefghij"]
    tokenizer = transformers.BertTokenizer(
        vocab={word: at for at, word in enumerate(words)}, chat_template=chat_template
    )
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 16}
    transformers.set_seed(0)
    base = transformers.BertModel(transformers.BertConfig(vocab_size=len(words), max_position_embeddings=32, **sizes))
    for part in (tokenizer, base):
        part.save_pretrained(tmp_path / "base")

    def pairs(letters):
        return [
            {"prompt": f"{p} " * 50, "response_a": f"darn {r}", "response_b": f"fine {r}"}
            for p in letters
            for r in letters
        ]

    data, student = tmp_path / "pairs.jsonl", tmp_path / "student"
    label(pairs("abcdefg"), "-o", data)
    result = judgec("distill", data, "-o", student, "--base", tmp_path / "base", "--epochs", 6, "--learning-rate", 0.01)
    assert (result.exit_code, result.stdout) == (0, "")
    assert is_reward_model(student)
    assert fingerprint("a " * 50) in trained_on(student)
    odd = [{"response_a": "fine", "response_b": "fine"}, {"response_a": None, "response_b": "fine"}]
    verdicts = [result.winner for _, result in score_rows(student, read_rows(pairs("hij") + odd))]
    assert verdicts == ["b"] * 9 + ["tie", None]
