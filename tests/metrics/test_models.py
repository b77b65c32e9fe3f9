"""entailment and bertscore, on the smallest models that will do."""

import json
import operator
import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

import pytest
from helpers import ARTICLES, ROOT, scores_of, write
from hypothesis import given
from hypothesis import strategies as st

import robo_cli
from robo_cli import models
from robo_cli.checking.checkers import NliChecker, checker_of
from robo_cli.checking.findings import examine
from robo_cli.checking.sources import Sources
from robo_cli.documents.model import Document
from robo_cli.errors import holding_notices, missing_extra
from robo_cli.settings import Settings, names_in

NLI = "cross-encoder/nli-MiniLM2-L6-H768"
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
SOURCE = (
    "A storm hit the coast on Monday. The harbour bridge will stay closed until Friday. "
    "Firefighters rescued two children from a flooded house."
)


@pytest.fixture
def extra(require):
    require(find_spec("transformers"), "the models extra")


@pytest.fixture
def read(extra, monkeypatch):
    """Each pair that the model is given."""
    pairs, encode = [], models.Network.encode

    def recording(network, premises, hypotheses):
        pairs.extend(zip(premises, hypotheses, strict=True))
        return encode(network, premises, hypotheses)

    monkeypatch.setattr(models.Network, "encode", recording)
    return pairs


def entailed(summary, source=SOURCE, **settings):
    return robo_cli.check(summary, source, entailment_model=NLI, language="en", **settings)


def test_the_model_prefers_a_paraphrase_and_refuses_an_opposite(extra):
    summary = "Two kids were saved from a home. The harbour bridge will stay open until Friday."
    rephrased, opposite = entailed(summary).sentences
    assert rephrased.support < 0.5 < rephrased.score and rephrased.verdict == "unsure"
    assert entailed("Firefighters saved two children from a flooded house.").verdict == "supported"
    assert opposite.score < 0.5 < opposite.support and opposite.verdict == "unsupported"


def test_the_default_model_on_each_kind_of_claim_in_one_table(extra):
    lines = (ROOT / "tests/checking/cases/claims.jsonl").read_text("utf-8").splitlines()
    rows = [row for row in map(json.loads, lines) if row["source"].isascii()]
    found = robo_cli.check(rows, checker="nli", workers=1)
    verdicts = {row["id"]: one.verdict for row, one in zip(rows, found, strict=True)}
    wrong = [row["id"] for row in rows if row["kind"] in ("changed", "one word swapped")]
    assert [verdicts[id] for id in wrong] == [*["unsupported"] * 3, "unsure", *["unsupported"] * 2]
    same = [row["id"] for row in rows if row["kind"] in ("same value", "no negation", "citation")]
    assert len(same) == 10 and {verdicts[id] for id in same} == {"supported"}


def test_a_probability_is_what_transformers_own_pipeline_gives(extra):
    from transformers import pipeline

    pairs = [
        (SOURCE, "Nobody was rescued."),
        (SOURCE, "The weather was bad."),
        ("It rains.", "It is wet."),
    ]
    classify = pipeline("text-classification", NLI, top_k=None)
    labelled = [classify({"text": text, "text_pair": claim}) for text, claim in pairs]
    expected = [row["score"] for rows in labelled for row in rows if row["label"] == "entailment"]
    checker = checker_of(Settings(entailment_model=NLI))
    assert checker.probabilities([pair[::-1] for pair in pairs], 1) == pytest.approx(
        expected, abs=1e-4
    )


def test_no_pair_is_read_twice_and_a_copy_is_not_read(read):
    summaries = [
        "The coast had a storm. The coast had a storm.",
        "A storm hit the coast on Monday.",
    ]
    for _ in range(2):
        systems = {"a": summaries, "b": summaries}
        run = robo_cli.score(
            systems, sources=[SOURCE] * 2, metric="entailment", entailment_model=NLI
        )
    assert [claim for _, claim in read] == ["The coast had a storm."]
    assert run.frame()["value"].tolist() == [entailed(summaries[0]).score, 1] * 2


def test_the_evidence_reaches_the_model_from_the_end_of_a_long_source(read):
    filler = " ".join(f"Bus {n} waited for the children in the rain." for n in range(500))
    entailed("Two children were rescued by firefighters.", f"{filler} {SOURCE}")
    [(premise, _)] = read
    assert premise.endswith("flooded house.") and len(premise.split()) < 50


def test_threads_share_a_model(extra):
    claims = [f"The bridge is shut for {n} days." for n in range(3, 11)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda claim: entailed(claim).sentences[0], claims))
    fresh = NliChecker(models.find_model(NLI, "test"), "float32")
    pairs = [(sentence.text, sentence.evidence[0].text) for sentence in together]
    assert [s.probability for s in together] == pytest.approx(
        fresh.probabilities(pairs, 1), abs=1e-4
    )


def test_the_signature_names_the_revision_or_the_folders_content(extra, tmp_path):
    from huggingface_hub import model_info

    def signature(model):
        options = {"metric": "entailment", "entailment_model": model}
        return robo_cli.score(["It rained."], sources=[SOURCE], **options).signature

    model = models.find_model(NLI, "test")
    commit = model_info(NLI).sha
    assert f"nli:{NLI}@{commit[:12]}" in signature(NLI)
    assert signature(f"{NLI}@{commit}") == signature(NLI)
    folder = shutil.copytree(model.folder, tmp_path / "model")
    before = signature(folder)
    write(folder / "README.md", "Edited.")
    assert "nli:folder@" in before and str(tmp_path) not in before
    assert signature(folder) != before


def test_text_in_another_language_gets_a_notice(extra, robo):
    write("summary.txt", "La crue a fait des dégâts.")
    arguments = "check", "summary.txt", "source.txt", "--entailment-model", NLI
    write("source.txt", ARTICLES[0])
    assert "the text is in fr, but" in robo(*arguments).stderr
    write("source.txt", SOURCE * 2)
    assert robo(*arguments).stderr == ""


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"metric": "entailment", "entailment_model": ENCODER}, "not an NLI model"),
        ({"metric": "entailment", "entailment_model": "./nowhere"}, "not the folder of a model"),
        ({"metric": "entailment", "entailment_model": "no such name"}, "cannot load the model"),
        ({"metric": "bertscore", "bertscore_model": ENCODER, "bertscore_layer": 7}, "has 6 layers"),
    ],
)
def test_a_wrong_model_is_refused(extra, options, message):
    with pytest.raises(robo_cli.RoboError, match=message):
        robo_cli.score(["A cat."], ["The cat."], sources=[SOURCE], **options)


def test_a_folder_without_its_tokenizer_is_refused(extra):
    write(
        "bare/config.json",
        (models.find_model(NLI, "test").folder / "config.json").read_text("utf-8"),
    )
    with pytest.raises(robo_cli.RoboError, match="bare has no tokenizer"):
        robo_cli.check("A cat.", SOURCE, entailment_model="bare")


@pytest.fixture
def tiny(extra):
    """A RoBERTa with no classifier, whose tokenizer knows no longest text."""
    import transformers

    folder = models.find_model(NLI, "test").folder
    sizes = {"num_hidden_layers": 2, "hidden_size": 24, "intermediate_size": 24}
    config = transformers.AutoConfig.from_pretrained(folder, **sizes)
    transformers.AutoModel.from_config(config).save_pretrained("tiny")
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, model_max_length=10**30)
    tokenizer.save_pretrained("tiny")
    return Path("tiny")


def bertscore(summary, **settings):
    return scores_of(robo_cli.score([summary], [SOURCE], metric="bertscore", **settings))


def test_a_folder_without_its_classifier_is_refused(tiny):
    with pytest.raises(robo_cli.RoboError, match="has no weights for classifier"):
        robo_cli.check("A cat.", SOURCE, entailment_model=tiny)


def test_a_folders_layer_is_asked_for(tiny):
    with pytest.raises(robo_cli.RoboError, match=r"bertscore_layer.*from 1 to 2"):
        bertscore("A cat.", bertscore_model=tiny)


def test_a_roberta_with_no_stated_limit_reads_512_tokens(tiny):
    def score(count):  # Two more tokens open and close a text.
        return bertscore("cat " * count, bertscore_model=tiny, bertscore_layer=2)

    assert score(900) == score(510) != score(509)


def test_a_models_own_code_is_never_run(tiny):
    write(tiny / "own.py", "open('ran', 'w')\nclass Layer: ...")
    write(tiny / "modules.json", '[{"idx": 0, "name": "0", "path": "", "type": "own.Layer"}]')
    with pytest.raises(robo_cli.RoboError, match="cannot load the model"):
        robo_cli.similarity("a cat", "a dog", vectors=str(tiny))
    assert not Path("ran").exists()


@pytest.mark.parametrize(("listed", "notices"), [("[nb, nn]", 0), ("[en, no]", 0), ("[en, sv]", 1)])
def test_a_card_may_name_a_language_by_another_code(extra, listed, notices):
    write("model/README.md", f"---\nlanguage: {listed}\n---\n")
    with holding_notices() as held:
        models.find_model("model", "test").check_language("no", "")
    assert len(held) == notices


def test_the_cache_answers_first_and_a_silent_hub_is_given_up(extra):
    stamp = models.find_model(NLI, "test").stamp
    code = f"""
from robo_cli import RoboError, models
models._HUB_TIMEOUT = 10_000
print(models.find_model({NLI!r}, "").stamp, models.find_model({stamp!r}, "").stamp)
models._HUB_TIMEOUT = 0.2
try:
    models.find_model("absent/model", "")
except RoboError as error:
    print(error)
"""
    with socket.create_server(("127.0.0.1", 0)) as hub:  # It is connected to, and never answers.
        address = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.getsockname()[1]}", "no_proxy": "*"}
        command = [sys.executable, "-c", code]
        printed = subprocess.check_output(command, env=os.environ | address, text=True, timeout=120)
    assert printed.startswith(f"{stamp} {stamp}\ncannot load the model absent/model")
    assert "timed out" in printed


@pytest.mark.parametrize(
    ("receipt", "command"),
    [
        ("pipx_metadata.json", "pipx install --force"),
        ("uv-receipt.toml", "uv tool install --force"),
        ("pyvenv.cfg", "-m pip install"),
    ],
)
def test_a_missing_extra_is_installed_as_robo_was(monkeypatch, tmp_path, receipt, command):
    write(receipt, "")
    write("robo_cli-1.dist-info/direct_url.json", json.dumps({"url": "file:///my%20code/robo"}))
    write("robo_cli-1.dist-info/INSTALLER", "pip")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    quoted = r'"\my code\robo[models]"' if sys.platform == "win32" else "'/my code/robo[models]'"
    assert str(missing_extra("This", "models")).endswith(f"{command} {quoted}")


@pytest.mark.parametrize("metric", ["entailment", "bertscore"])
def test_a_missing_extra_is_named(monkeypatch, metric):
    monkeypatch.setattr(models, "find_spec", lambda name: None)
    with pytest.raises(robo_cli.RoboError, match=f"{metric} needs robo's `models` extra"):
        robo_cli.score(["A cat."], ["The cat."], sources=[SOURCE], metric=metric)


# One model splits words as BERT does, and the other as RoBERTa does.
@pytest.mark.parametrize(("model", "layer"), [(ENCODER, 4), (NLI, 2)])
def test_bertscore_is_the_packages(extra, require, model, layer):
    require(find_spec("bert_score"), "bert-score")
    import bert_score
    from transformers import AutoTokenizer

    summaries = [" A storm closed the bridge.\n", "Kids were saved!", SOURCE * 30, "été 水"]
    references = [[SOURCE, "The bridge is shut."], [SOURCE], ["Storm.", SOURCE], [ARTICLES[0]]]
    # Under transformers 4, where published numbers were made, the package gives RoBERTa's first
    # word a space. Version 5 ignores that request, so the tokenizer is saved with it.
    shutil.copytree(models.find_model(model, "test").folder, "copy")
    if model == NLI:
        AutoTokenizer.from_pretrained("copy", add_prefix_space=True).save_pretrained("copy")
    expected = bert_score.score(summaries, references, model_type="copy", num_layers=layer)
    options = {"bertscore_model": model, "bertscore_layer": layer}
    run = robo_cli.score([*summaries, ""], [*references, "A."], metric="bertscore", **options)
    for statistic, theirs in zip(("precision", "recall", "f1"), expected, strict=True):
        assert run.frame()[statistic].tolist() == pytest.approx([*theirs.tolist(), 0], abs=1e-4)
    assert f"-L{layer}{'-spaced' * (model == NLI)}|" in run.signature


@pytest.mark.parametrize("name", names_in("entailment", "bertscore", "models"))
def test_a_sweep_of_a_models_setting_equals_its_points(extra, tmp_path, name):
    contrary = tmp_path / "contrary"
    if name == "entailment-model":  # a second model: the same, with two labels swapped
        shutil.copytree(models.find_model(NLI, "test").folder, contrary)
        config = json.loads((contrary / "config.json").read_text("utf-8"))
        config["id2label"] |= {"0": "entailment", "1": "contradiction"}
        write(contrary / "config.json", json.dumps(config))
    values, others = {
        "checker": (
            [lambda *_: 0.5, operator.contains],
            {"metric": "entailment"},
        ),
        "entailment-model": ([NLI, contrary], {"metric": "entailment"}),
        "bertscore-model": ([NLI, ENCODER], {"metric": "bertscore"}),
        "bertscore-layer": ([1, 2], {"metric": "bertscore", "bertscore_model": ENCODER}),
        "model-precision": (
            ["float32", "bfloat16"],
            {"metric": "entailment", "entailment_model": NLI},
        ),
    }[name]

    def run(value):
        corpus = [{"documents": [SOURCE], "references": ["A storm shut the bridge."]}]
        return robo_cli.evaluate(
            corpus, method=lambda *_: "The bridge is shut.", **others, **{name: value}
        )

    sweep, alone = run(values), [scores_of(run(value)) for value in values]
    assert [scores_of(sweep, 0), scores_of(sweep, 1)] == alone and alone[0] != alone[1]


@given(st.lists(st.integers(1, 512), max_size=200))
def test_batches_hold_each_input_once_with_little_padding(lengths):
    batches = list(models.batches_by_length(lengths))
    assert sorted(number for batch in batches for number in batch) == list(range(len(lengths)))
    for batch in batches:
        longest = max(lengths[number] for number in batch)
        assert longest * len(batch) <= min(2_048, sum(lengths[n] for n in batch) / 0.9 + 1e-6)


def test_the_weakest_evidence_goes_first_where_the_window_is_too_small(extra):
    def long(topic, count):
        return f"The council {topic} " + ", ".join(f"ward {n}x{n}" for n in range(count)) + "."

    claim = "The council approved the harbour bridge, discussed schools and debated parks."
    source = [long("discussed schools in", 70), long("debated parks in", 70)]
    source.append("The council approved the new harbour bridge.")
    [finding] = examine(
        Document("s", claim), Sources([Document("1", " ".join(source))], "en", "auto"), "auto"
    )
    pair = finding.to_read(checker := checker_of(Settings()))
    assert len(finding.claim.evidence) == 3 and checker.fits(pair) and source[-1] in pair[1]
