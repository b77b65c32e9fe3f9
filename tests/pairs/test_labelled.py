import csv
import io
import json

import pytest
from helpers import csv_rows, write, write_jsonl
from scipy.stats import spearmanr
from sklearn.metrics import accuracy_score, roc_auc_score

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


LABELLED = [("a b", "a c", 1), ("a b", "d e", 0), ("a b", "a b", 1), ("f", "g", 0), ("h", "h i", 1)]


@pytest.mark.parametrize("copies", [1, 40])
@pytest.mark.parametrize("stray", [-1, 2, 0.5])
def test_a_stray_value_does_not_turn_labels_into_ratings(robo, copies, stray):
    path = write("p.csv", table([*LABELLED[:4], ("x", "y", stray), *LABELLED * copies]))
    assert f"line 5: {stray} is neither of the labels 0 and 1" in robo.error("evaluate-pairs", path)
    assert "spearman" in robo("evaluate-pairs", path, "--measure=robo", "--ratings").stdout


def test_ratings_on_a_short_scale_are_not_strays(robo):
    path = write("p.csv", table([*LABELLED, ("x y", "x y", 2), ("x z", "x z", 2)]))
    assert "spearman" in robo("evaluate-pairs", path, "--measure=robo").stdout


def test_few_rows_with_one_repeated_rating_are_ratings(robo):
    rows = [(a, b, value) for (a, b, _), value in zip(PAIRS, [5, 5, 5, 2, 0], strict=True)]
    assert "spearman" in robo("evaluate-pairs", write("p.csv", table(rows))).stdout


def test_equal_scores_tie_however_they_were_rounded(robo):
    rows = [(f"a{n} b{n} " * n, f"a{n} c{n} " * n, n > 10) for n in range(1, 20)]
    output = robo("evaluate-pairs", write("p.csv", table(rows)), "--measure=robo", "--format=csv")
    assert csv_rows(output.stdout)[0]["value"] == "0.5"


@pytest.mark.parametrize(("yes", "no"), [("yes", "no"), (2, 1)])
def test_labels_give_the_auc_and_accuracy_of_scikit_learn(robo, yes, no):
    rows = [(a, b, yes if value > 3 else no) for a, b, value in PAIRS]
    weights = robo_cli.idf(text for pair in PAIRS for text in pair[:2])
    scores = [robo_cli.similarity(a, b, weights=weights) for a, b, _ in rows]
    truth = [label == yes for *_, label in rows]
    output = robo("evaluate-pairs", write("p.csv", table(rows)), "--measure=robo", "--format=csv")
    auc, accuracy = csv_rows(output.stdout)
    assert float(auc["value"]) == pytest.approx(roc_auc_score(truth, scores))
    guesses = [score >= float(accuracy["threshold"]) - 1e-9 for score in scores]
    assert float(accuracy["value"]) == pytest.approx(accuracy_score(truth, guesses))


def test_signs_count_in_labelled_pairs(robo):
    path = write("p.csv", "It was -18.,It was 18.,0\nIt was 18.,It was 18.,1\n")
    output = robo("evaluate-pairs", path, "--measure=robo", "--format=csv").stdout
    assert csv_rows(output)[0]["value"] == "1.0"


def test_an_option_that_no_measure_reads_gets_a_notice(robo):
    path = write("p.csv", table(LABELLED))
    assert "--k has no effect" in robo("evaluate-pairs", path, "--measure=jaro", "--k=2").stderr
    assert "--k" not in robo("evaluate-pairs", path, "--k=2").stderr
    assert "no documents" in robo.error("evaluate-pairs", path, "--idf=documents")
