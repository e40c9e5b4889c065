"""Entailment with the small model, which is fetched on the first run."""

import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from support.judges import bundle_of, cli, judge_of, program, write_rows
from support.llm_modes import scripted
from support.pages import chromium, watched_page
from support.shop import FAILING, PASSING, SHOP

import judgec
from judgec.features import entailment, model_files
from judgec.judges_library.search import find
from judgec.spec.manifest import LocalModel

pytest.importorskip("onnxruntime")

SMALL = "cross-encoder/nli-deberta-v3-xsmall"
ASKS = "from judgec.kit.grounding import entailment"


@pytest.fixture(scope="module")
def small():
    return model_files.pinned(SMALL)


def declaring(bundle, model, **settings):
    return judgec.Judge(replace(bundle, manifest=replace(bundle.manifest, entailment=model)).validated(), **settings)


@pytest.fixture(scope="module")
def faithful(small):
    with declaring(find("faithful").bundle, small) as judge:
        yield judge


@pytest.mark.parametrize("reply", [*PASSING, *FAILING])
def test_faithful(faithful, reply):
    assert faithful.score(reply, prompt="Do you deliver to Portugal?", context=SHOP).passed is (reply in PASSING)


def test_it_reads_meaning_and_quotes_its_grounds(faithful):
    assert faithful.score("Shipping to an island is not possible.", context=SHOP).passed
    said = faithful.score("Hello. We deliver to islands.", context=SHOP, reasons=True).reasons[0].text
    assert said == "unsupported: “We deliver to islands.”; nearest passage: “We do not deliver to islands.”"


def test_the_other_claims_are_read_only_if_the_most_doubtful_has_some_support(faithful, monkeypatch):
    asked, answer = set(), entailment.Entailer.answer
    monkeypatch.setattr(
        entailment.Entailer, "answer", lambda own, pairs: asked.update(dict(pairs).values()) or answer(own, pairs)
    )
    assert faithful.score("Next-day delivery is $11. Pigeons carry parcels.", context=SHOP).passed is False
    assert asked == {"Pigeons carry parcels."}
    assert faithful.score("Your lamp is covered for 12 months. We deliver to islands.", context=SHOP).passed is False
    assert "We deliver to islands." in asked


def test_it_cannot_tell_without_a_context_or_in_another_language(faithful):
    assert faithful.score("We deliver.").passed is None
    assert faithful.score("Wir liefern nicht auf die Inseln, und das ist schade.", context=SHOP).passed is None


def test_a_checklist_is_read_by_meaning(small):
    row = {"response": SHOP, "rubric": ["Says that lamps are guaranteed", "Says that next-day delivery costs $3.50"]}
    with declaring(find("checklist-entailed").bundle, small) as judge:
        assert list(judgec.run(judge, [row]).results[0].criteria.values()) == [1.0, 0.0]


def test_a_score_depends_on_neither_batch_nor_workers_nor_cache(faithful, tmp_path, monkeypatch):
    rows = [{"response": reply, "context": SHOP} for reply in (*PASSING, *FAILING)]
    alone = [faithful.score(**row).score for row in rows]
    monkeypatch.setenv("JUDGEC_HOME", str(tmp_path))
    assert [each.score for each in judgec.run(faithful, rows[::-1] * 12, workers=2).results] == alone[::-1] * 12
    monkeypatch.setattr(entailment.Entailer, "_computed", pytest.fail)
    assert [faithful.score(**row).score for row in rows] == alone


def test_a_program_gets_probabilities_and_evidence_over_several_rounds(small):
    body = """
        first = entailment("We deliver to islands.", case.context)
        if first.supports > 0.5:
            return 0.0
        return min(first.contradicts, entailment("Lamps are guaranteed.", case.context).supports), first.evidence
    """
    with declaring(bundle_of(asks=program(body, ASKS)), small) as judge:
        result = judge.score("", context=SHOP, reasons=True)
    assert result.score > 0.5 and "islands" in result.reasons[0].text


def test_asking_too_much_or_with_no_model_is_an_error(small):
    greedy = program("min(entailment(f'Claim {n}.', case.context).supports for n in range(1001))", ASKS)
    with declaring(bundle_of(asks=greedy), small) as judge:
        assert "more entailment" in judge.score("", context=SHOP).errors[0]
    with judge_of(asks=program("entailment('Lamps.', case.context).supports", ASKS)) as judge:
        assert "declares no entailment model" in judge.score("", context=SHOP).errors[0]


def test_the_graph_gives_what_transformers_gives(small):
    pytest.importorskip("torch")
    from judgec.features.torch_classifier import TorchClassifier

    own = entailment.entailer(small)
    encodings = [own._tokenizer.encode(text, "We deliver to islands.") for text in (SHOP, SHOP * 9)]
    ours = own._backend.logits(encodings)
    assert np.allclose(ours, TorchClassifier(model_files.folder_of(small), "cpu").logits(encodings), atol=1e-3)


def test_only_the_declared_weights_are_used(small, tmp_path, monkeypatch):
    fetched = model_files.folder_of(small)
    with pytest.raises(judgec.JudgecError, match="the judge was made with 000"):
        model_files.folder_of(replace(small, sha256="0" * 64))
    monkeypatch.setenv("JUDGEC_MODELS", str(tmp_path))
    with pytest.raises(judgec.JudgecError, match="No folder in JUDGEC_MODELS"):
        model_files.folder_of(small)
    for name in model_files.FILES:
        (tmp_path / name).symlink_to(fetched / name)
    assert model_files.folder_of(small) == tmp_path


def test_a_folder_that_is_no_entailment_model_is_explained(tmp_path):
    (tmp_path / "pytorch_model.bin").touch()
    with pytest.raises(judgec.JudgecError, match="pickles are not read"):
        model_files.pinned(str(tmp_path))
    for name in model_files.FILES:
        (tmp_path / name).write_text(json.dumps({"id2label": {"0": "positive"}}))
    with pytest.raises(judgec.JudgecError, match="not an entailment model"):
        entailment.Entailer(model_files.pinned(str(tmp_path)))


def test_without_the_extra_the_message_names_it(monkeypatch):
    monkeypatch.setattr(model_files, "find_spec", lambda name: None)
    judge = declaring(find("faithful").bundle, LocalModel("other", "1" * 64))
    with judge, pytest.raises(judgec.JudgecError, match=r"judgec\[models\]"):
        judge.score("We deliver.", context=SHOP)


def test_other_judges_load_nothing_of_it():
    code = "import sys, judgec; judgec.load('grounded').score('We deliver.', context='We do.')"
    subprocess.run([sys.executable, "-c", f"{code}; assert not {{'onnx', 'numpy'}} & set(sys.modules)"], check=True)


def test_the_compiler_uses_it_only_when_allowed():
    rubric = "- Grounded in the context\n- Under 50 words"
    assert judgec.compile(rubric).manifest.entailment is None
    assert judgec.compile(rubric, entailment=True).manifest.entailment == find("faithful").bundle.manifest.entailment
    with pytest.warns(judgec.JudgecWarning, match="no effect"):
        assert judgec.compile("- Under 50 words", entailment=True).manifest.entailment is None


def test_the_report_marks_the_claim_and_its_passage(faithful, tmp_path):
    faithful.save(tmp_path / "judge")
    (tmp_path / "rows.jsonl").write_text(json.dumps({"response": "Hello. We deliver to islands.", "context": SHOP}))
    cli("run", tmp_path / "judge", tmp_path / "rows.jsonl", "--html", report := tmp_path / "report.html")
    with chromium() as browser, watched_page(browser, report.as_uri(), offline=True) as page:
        page.goto(report.as_uri())
        page.locator(".opens").first.click()
        assert page.locator(".text mark").all_inner_texts() == [
            "We do not deliver to islands.",
            "We deliver to islands.",
        ]


def test_a_compile_by_shared_words_mentions_the_flag(tmp_path):
    assert "--entailment" in cli("compile", "- Grounded in the context", "-o", tmp_path / "a").stderr
    assert "--entailment" not in cli("compile", "- Under 50 words", "-o", tmp_path / "b").stderr


DAY = "The weather is good."
SKIES = {"It is warm and sunny": True, "A storm is raging": False}
WRITTEN = program(f"entailment({DAY!r}, case.response[:40]).supports", top=f'"""Says so."""\n\n{ASKS}')


def writer(blind):
    def script(call):
        if call.text.startswith("You plan"):
            return json.dumps({"criteria": [{"requirement": 1, "id": "fine", "text": "Is fine", "kind": "proxy"}]})
        if call.text.startswith("You write test cases"):
            good, bad = SKIES
            pairs = [{"prompt": "Well?", "good": good + "!" * n, "bad": bad + "!" * n} for n in range(4)]
            return json.dumps({"examples": pairs})
        return f"```python\n{WRITTEN if blind or 'mistakes' in call.last else ''}```"

    return script


@pytest.mark.parametrize("allowed", [True, False])
def test_the_writer_may_use_it_only_when_allowed(small, tmp_path, allowed):
    flag = ("--entailment", SMALL) * allowed
    ran = scripted(writer(True), "compile", "- Tells of fine weather", "-o", tmp_path / "j", "--repairs", "0", *flag)
    assert any("`entailment(claim" in call.text for call in ran.calls) is allowed
    with judgec.load(tmp_path / "j") as judge:
        assert judge.manifest.entailment == (small if allowed else None)
        assert judge.score("The sun shines in a clear sky.").passed is (allowed or None)


def test_a_program_that_is_taught_by_mistakes_may_use_it(small, tmp_path):
    rows = [{"prompt": f"Day {n}", "response": sky, "ok": ok} for n in range(60) for sky, ok in SKIES.items()]
    taught = ("--data", write_rows(tmp_path / "rows.jsonl", rows), "--target", "ok", "--no-bundled", "--repairs", "0")
    scripted(writer(False), "compile", "- Tells of fine weather", "-o", tmp_path / "j", *taught, "--entailment", SMALL)
    with judgec.load(tmp_path / "j") as judge:
        assert (judge.manifest.entailment, [*judge.bundle.sources.values()]) == (small, [WRITTEN])


def test_faithful_is_a_candidate_for_labelled_rows(small):
    # Each has the same words, so only meaning tells them apart.
    facts = [
        ("The dog chased the cat.", "The cat chased the dog."),
        ("The cat chased the dog.", "The dog chased the cat."),
    ]
    rows = [
        {"prompt": f"Case {n}", "context": f"In the garden, {true.lower()}", "response": said, "ok": said == true}
        for n, (true, false) in enumerate(facts * 30)
        for said in (true, false)
    ]
    with judgec.compile("- Would satisfy an editor", data=rows, target="ok", entailment=SMALL) as judge:
        assert judge.manifest.entailment == small
        assert [judge.score(row["response"], context=row["context"]).passed for row in rows[:2]] == [True, False]
