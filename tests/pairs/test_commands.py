import csv
import io
import json

import pytest
from helpers import ARTICLES, csv_rows, write, write_all, write_jsonl
from scipy.stats import spearmanr

import robo_cli

PAIRS = [
    ("A cat sleeps, at last.", "A cat sleeps.", 4.5),
    ('"No" she said', "She said yes", 2.0),
    ("Été chaud; hiver froid", "Un été très chaud et sec à Nîmes", 3.25),
    ("Dogs bark", "Rain falls here", 0.0),
    ("The train is late", "The train is not late", 2.5),
]


def table(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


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


def test_match_within_and_across(robo):
    copied = ARTICLES[1].splitlines()[2]
    write_all("news", ARTICLES)
    write("news/essay.txt", f"Voici mon devoir. {copied.replace('peu après', 'après')}")
    [within] = csv_rows(robo("match", "news", "--format=csv").stdout)
    [across] = json.loads(robo("match", "news/essay.txt", "news", "--format=json").stdout)
    assert (within["file_a"], within["position_a"], within["text_a"]) == ("news/1.txt", "3", copied)
    assert (across["file_a"], across["position_a"], across["file_b"]) == (
        "news/essay.txt",
        2,
        "news/1.txt",
    )
    assert len(robo("match", "news", "--threshold=0.3", "--top=3").stdout.splitlines()) == 6
    assert "lower --threshold" in robo("match", "news", "--threshold=1").stderr
    assert "from 0 to 1" in robo.error("match", "news", "--threshold=80")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.csv", table(PAIRS)),
        (
            "p.csv",
            table(
                [("Score", "Sentence 1", "Sentence 2", "id"), *((v, a, b, 7) for a, b, v in PAIRS)]
            ).encode("utf-8-sig"),
        ),
        (
            "p.csv",
            "sep=;\nMy pairs;;\n\n"
            + table(
                [
                    ("gauche", "droite", "note"),
                    *((a, b, str(v).replace(".", ",")) for a, b, v in PAIRS),
                ],
                ";",
            )
            + ";;\n",
        ),
        ("p.txt", table(PAIRS, "\t").encode("utf-16")),
        ("p.tsv", "".join(f"{a}\t{b}\t{v}\n" for a, b, v in PAIRS)),
        (
            "p.jsonl",
            "".join(
                json.dumps({"sentence1": a, "sentence2": b, "label": v}) + "\n" for a, b, v in PAIRS
            ),
        ),
    ],
    ids=range(6),
)
def test_pairs_as_people_save_them(robo, name, content):
    weights = robo_cli.idf(text for pair in PAIRS for text in pair[:2])
    expected = spearmanr(
        [robo_cli.similarity(a, b, weights=weights) for a, b, _ in PAIRS], [v for *_, v in PAIRS]
    )
    first, second = csv_rows(
        robo("evaluate-pairs", write(name, content), "--measure=robo", "--format=csv").stdout
    )
    assert (first["measure"], first["metric"], second["metric"]) == ("robo", "spearman", "pearson")
    assert float(first["value"]) == pytest.approx(expected.statistic)


def test_unclear_pairs_are_refused(robo):
    wide = write("wide.csv", table((1, a, b, v) for a, b, v in PAIRS))
    assert "--columns" in robo.error("evaluate-pairs", wide)
    assert "5 pairs" in robo("evaluate-pairs", wide, "--columns", 2, 3, 4).stdout
    assert "line 6: 'high'" in robo.error(
        "evaluate-pairs", write("a.csv", table([*PAIRS, ("a", "b", "high")]))
    )
    assert "line 6: 4 fields" in robo.error(
        "evaluate-pairs", write("a.csv", table(PAIRS) + "a,b,4,5\n")
    )
    total = write("a.csv", table([*PAIRS, ("Total", "", 12)]))
    assert "line 6: a sentence is missing" in robo.error("evaluate-pairs", total)
    assert "holds no pairs" in robo.error("evaluate-pairs", write("a.csv", "\n"))
    same = write_jsonl("a.jsonl", [{"a": "x", "b": "y", "label": True}] * 2)
    assert "two different labels" in robo.error("evaluate-pairs", same)


def test_paws_and_stsb_as_they_ship(robo, data):
    output = robo(
        "evaluate-pairs",
        data / "paws" / "dev.tsv",
        "--measure=robo",
        "--measure=cosine",
        "--format=csv",
    ).stdout
    auc = {
        row["measure"]: float(row["value"]) for row in csv_rows(output) if row["metric"] == "auc"
    }
    assert auc["robo"] >= 0.8 and auc["cosine"] < 0.55
    table = robo("evaluate-pairs", data / "stsb" / "stsb-fr-dev.csv", "--measure=robo").stdout
    assert "1,500 pairs" in table and "language:fr" in table


def test_stems_find_their_vectors(robo):
    write("a.txt", "Happy days.\nMerry days.")
    write("v.vec", "happy 1 0\nmerry 1 0\nmerry 0 1\n")
    assert robo("match", "a.txt", "--vectors=v.vec", "--stem", "--language=en").stdout.startswith(
        "1.000"
    )


def test_the_first_row_is_neither_lost_nor_invented(robo):
    assert "5 pairs" in robo("evaluate-pairs", write("a.csv", table([(0, 1, 2), *PAIRS]))).stdout
    for first in ("a", "", 1), ("a", "b", "N/A"):
        assert "line 1" in robo.error("evaluate-pairs", write("a.csv", table([first, *PAIRS])))


@pytest.mark.parametrize("index", ["idx", ""])
def test_row_numbers_are_not_ratings(robo, index):
    rows = "".join(f"{n},a cat {n},a dog\n" for n in range(5))
    assert "--columns" in robo.error(
        "evaluate-pairs", write("p.csv", f"{index},sentence1,sentence2\n{rows}")
    )


def test_a_first_pair_with_no_value_is_not_a_title(robo):
    path = write("p.csv", "a cat sleeps,a dog sleeps,\n" + "A b.,A c.,1\nA b.,D e.,0\n" * 2)
    assert "line 1" in robo.error("evaluate-pairs", path)


def test_pairs_are_judged_at_each_setting_given_and_name_the_rest(robo):
    path = write("p.csv", "a b,a c,paraphrase\na b,d e,not_paraphrase\n" * 2)
    output = robo(
        "evaluate-pairs", path, "--measure=robo", "--k=1", "--k=2", "--ngram=2", "--format=csv"
    )
    rows = csv_rows(output.stdout)
    assert {row["measure"] for row in rows} == {"robo k=1", "robo k=2"}
    assert rows[0]["file"] == "p.csv" and rows[0]["settings"].startswith("ngram:2|")
