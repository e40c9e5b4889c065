import sys

import pytest

from judgec.llm import Request, open_model
from judgec.spec.errors import JudgecError

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="module")
def folder():
    """The model's folder, if it has been downloaded; tests fetch nothing."""
    pytest.importorskip("torch")
    cached = pytest.importorskip("huggingface_hub").try_to_load_from_cache(SMALL_MODEL, "model.safetensors")
    if not isinstance(cached, str):
        pytest.skip(f"{SMALL_MODEL} is not downloaded")
    return cached.removesuffix("model.safetensors")


def test_a_batch_is_answered_in_order_with_named_failures_and_cached(folder):
    requests = [
        Request.of("", "What is the capital of France?"),
        Request.of("", "Write a long story about a lighthouse."),
        Request.of("", "word " * 9000),
    ]
    model = open_model(f"hf:{folder}", reply_tokens=16)
    capital, story, long = model.ask(requests)
    assert "Paris" in capital.text
    assert (story.failure, long.failure) == ("cut off", "prompt too long")
    assert "/" not in model.name
    assert open_model(f"hf:{folder}", max_calls=0).ask(requests[:1]) == [capital]


def test_without_the_extra_the_remedy_is_named(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(JudgecError, match="hf extra"):
        open_model(f"hf:{tmp_path}").ask([Request.of("", "Hello")])


def test_a_missing_folder_is_not_looked_up_as_a_name(tmp_path):
    with pytest.raises(JudgecError, match="no folder"):
        open_model(f"hf:{tmp_path / 'absent'}")
