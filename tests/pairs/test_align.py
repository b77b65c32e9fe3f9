import json

import pytest
from helpers import ARTICLES, csv_rows, write, write_all

import robo_cli


def test_align(robo):
    output = robo("align", "The cat is not here", "The old dog is here").stdout
    assert [line.split()[1:] for line in output.splitlines()[:4]] == [
        ["the", "-", "cat", "is", "not", "here"],
        ["the", "old", "dog", "is", "-", "here"],
        ["keep", "insert", "replace", "keep", "delete", "keep"],
        ["0", "1", "1.5", "0", "1", "0"],
    ]
    assert "distance 3.5000" in output and "every word weighs 1" in output


def test_align_with_the_users_idf(robo):
    pair = "La digue a cédé", "La girafe a cédé"
    found = json.loads(
        robo("align", *pair, "--idf-from", write_all("news", ARTICLES), "--format=json").stdout
    )
    expected = robo_cli.distance(*pair, weights=robo_cli.idf("".join(ARTICLES).splitlines()))
    assert (
        found["distance"] == pytest.approx(expected) == sum(edit["cost"] for edit in found["edits"])
    )


def test_signs_are_edits_and_have_their_own_idf(robo):
    write("prices.txt", "It costs $4.\nIt costs $5.\nIt costs €6.")
    output = robo("align", "It costs $4", "It costs €4", "--idf-from=prices.txt", "--format=csv")
    [edit] = [row for row in csv_rows(output.stdout) if row["operation"] != "keep"]
    weights = robo_cli.idf(["$", "$", "€"])
    assert (edit["a"], edit["b"]) == ("$", "€")
    assert float(edit["cost"]) == pytest.approx(0.75 * (weights["$"] + weights["€"]))


def test_a_sentence_may_start_with_a_minus(robo):
    assert "distance 1.5000" in robo("align", "--", "-18 degrees", "18 degrees").stdout


def test_k_is_honoured_and_reading_options_need_a_text_to_read(robo):
    assert "distance 1.0000" in robo("align", "a", "b", "--k=1").stdout
    assert "--idf-from" in robo.error("align", "a", "b", "--encoding=cp1252")
