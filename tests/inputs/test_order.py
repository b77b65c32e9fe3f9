"""Outputs that are put out of order are refused, and those in order never are."""

import random

import pandas as pd
import pytest
from helpers import write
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
