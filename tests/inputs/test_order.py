"""Outputs that are put out of order are refused, and those in order never are."""

import random

import pandas as pd
import pyarrow
import pytest
from helpers import write, write_jsonl
from real_systems import real_systems

import robo_cli
from robo_cli import RoboError
from robo_cli.documents.model import Document
from robo_cli.inputs.model import Input
from robo_cli.inputs.order_texts import MIN_ROWS, require_matching_texts

DISORDERS = {
    "shuffled": lambda texts: random.Random(0).sample(texts, len(texts)),
    "sorted by length": lambda texts: sorted(texts, key=len),
    "sorted": sorted,
    "shifted": lambda texts: texts[1:] + texts[:1],
    "shifted back": lambda texts: texts[-1:] + texts[:-1],
}


def is_refused(summaries, texts, kind):
    column = [(text if kind == "references" else Document("1", text),) for text in texts]
    try:
        made = Input("made", len(summaries), summaries={"made": summaries})
        require_matching_texts(made, Input("gold", len(texts), **{kind: column}), kind)
    except RoboError:
        return True
    return False


def samples(data, size):
    """Each real system's first rows, with its references and with its sources."""
    for outputs in real_systems(data):
        for kind in "references", "sources":
            if len(texts := getattr(outputs, kind)) >= size:
                yield f"{outputs.name}, {kind}", outputs.summaries[:size], texts[:size], kind


@pytest.mark.slow
@pytest.mark.parametrize("size", [MIN_ROWS, 50, 100, 199])
def test_no_real_system_in_order_is_refused(data, size):
    found = {name: is_refused(*sample) for name, *sample in samples(data, size)}
    print(f"{size} rows in order: {sum(found.values())} of {len(found)} refused")
    assert found and not any(found.values())


@pytest.mark.slow
@pytest.mark.parametrize("size", [10, MIN_ROWS, 50, 100, 199])
def test_real_systems_out_of_order_are_refused(data, size, monkeypatch):
    monkeypatch.setattr("robo_cli.inputs.order_texts.MIN_ROWS", 0)
    passed, total = [], 0
    for name, summaries, texts, kind in samples(data, size):
        for disorder in DISORDERS.values():
            total += 1
            passed += [] if is_refused(disorder(summaries), texts, kind) else [name]
    print(f"{size} rows out of order: {total - len(passed)} of {total} refused")
    if size >= 50:
        # These extracts of a story ignore its questions, and so fit no answer even when in order.
        assert [n for n in passed if not (n.startswith("squality") and "references" in n)] == []
    assert (len(passed) < 0.1 * total) == (size >= MIN_ROWS)


@pytest.fixture
def outputs(data):
    return real_systems(data)[0]


def test_a_bad_an_empty_or_a_constant_system_is_scored(outputs):
    chance, vocabulary = random.Random(0), " ".join(outputs.references).split()
    systems = [
        [" ".join(chance.choices(vocabulary, k=30)) for _ in outputs.summaries],
        [" ".join(summary.split()[:3]) for summary in outputs.summaries],
        [summary if chance.random() < 0.3 else "" for summary in outputs.summaries],
        [f"Sorry, I cannot help with request {number}." for number in range(100)],
        [outputs.summaries[0]] * 100,
        [""] * 100,
    ]
    assert not any(is_refused(system, outputs.references, "references") for system in systems)


def test_the_command_tests_each_system_and_the_user_has_the_last_word(robo, outputs):
    for name, texts in {
        "gold": outputs.references,
        "good": outputs.summaries,
        "late": DISORDERS["shifted back"](outputs.summaries),
    }.items():
        write(f"{name}.txt", "\n".join(texts))
    command = "score", "good.txt", "late.txt", "--reference=gold.txt", "--line-by-line"
    message = robo.error(*command)
    assert "summaries of late" in message and "--pair-by order" in message
    summary, better = (int(word) for word in message.split() if word.isdigit())
    assert summary == better + 1
    assert "late" in robo(*command, "--pair-by=order").stdout


def test_tables_and_series_are_tested_but_plain_lists_are_not(outputs):
    shuffled = DISORDERS["shuffled"](outputs.summaries)
    robo_cli.score(shuffled, outputs.references)
    for made, gold in (
        (pd.Series(shuffled), pd.Series(outputs.references)),
        (pd.DataFrame({"prediction": shuffled}), pd.DataFrame({"gold": outputs.references})),
        (pyarrow.table({"prediction": shuffled}), pyarrow.table({"gold": outputs.references})),
        (pyarrow.table({"prediction": shuffled}), outputs.references),
    ):
        with pytest.raises(RoboError, match="`pair_by=order`"):
            robo_cli.score(made, gold)
        robo_cli.score(made, gold, pair_by="order")
    ids = list(range(100))
    made, gold = {"id": ids, "prediction": shuffled}, {"id": ids, "gold": outputs.references}
    robo_cli.score(pd.DataFrame(made), pd.DataFrame(gold))  # Ids that agree settle the matter.


def test_a_shuffle_shows_among_far_more_rows_than_are_sampled():
    chance = random.Random(0)
    references = [" ".join(f"w{chance.randrange(5000)}" for _ in range(30)) for _ in range(5000)]
    summaries = [" ".join(chance.sample(text.split(), 10)) for text in references]
    assert not is_refused(summaries, references, "references")
    assert is_refused(DISORDERS["shuffled"](summaries), references, "references")


def as_data_set(outputs):
    pairs = enumerate(outputs.references)
    rows = [{"id": f"a{n}x{n}", "article": "Rain.", "highlights": text} for n, text in pairs]
    return write_jsonl("data.jsonl", rows)


def test_the_references_that_are_used_are_tested(robo, outputs):
    pairs = list(zip(outputs.summaries, outputs.references, strict=True))
    rows = [{"prediction": summary, "reference": f"{gold} Own."} for summary, gold in pairs]
    command = "score", "made.jsonl", "--corpus", as_data_set(outputs)
    write_jsonl("made.jsonl", rows)
    robo(*command)
    write_jsonl("made.jsonl", DISORDERS["shuffled"](rows))
    assert "fit other rows" in robo.error(*command)


def test_a_system_that_borrows_another_ones_references_is_tested(robo, outputs):
    pairs = zip(outputs.summaries, outputs.references, strict=True)
    first = [{"system": "a", "prediction": summary, "gold": gold} for summary, gold in pairs]
    second = [{"system": "b", "prediction": summary} for summary in outputs.summaries]
    robo("score", write_jsonl("both.jsonl", first + second))
    write_jsonl("both.jsonl", first + DISORDERS["shuffled"](second))
    assert "summaries of b fit other rows" in robo.error("score", "both.jsonl")


@pytest.mark.parametrize("option", ["--reference", "--corpus"])
def test_a_log_with_ids_of_its_own(robo, outputs, option):
    rows = [
        {"custom_id": f"request-{n}", "doc": {"id": f"a{n}x{n}"}, "output": summary}
        for n, summary in enumerate(outputs.summaries)
    ]
    command = "score", write_jsonl("log.jsonl", rows), option, as_data_set(outputs)
    assert "if the rows already line up" in robo.error(*command)
    in_order = robo(*command, "--pair-by=order").stdout.splitlines()[2:4]
    write_jsonl("log.jsonl", DISORDERS["shuffled"](rows))
    assert "counts its rows out of order" in robo.error(*command)
    assert robo(*command, "--id-column=doc.id").stdout.splitlines()[2:4] == in_order
    assert "no field doc.di" in robo.error(*command, "--id-column=doc.di")


def test_lines_that_repeat_their_inputs_are_refused(robo, outputs):
    write("gold.txt", "\n".join(outputs.references * 3))
    write("samples.txt", "\n".join(outputs.summaries * 3))
    command = "score", "samples.txt", "--reference=gold.txt", "--line-by-line"
    assert "a file for each run" in robo.error(*command)
    assert "300 clusters" in robo(*command, "--pair-by=order").stdout
